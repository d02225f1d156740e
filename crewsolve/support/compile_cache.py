"""Where compiled code is kept between runs. Importing this does not load Numba."""

import hashlib
import importlib.util
import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

_READY = "ready"
_ROOT = Path(__file__).parents[1]
_SHARED = ("model/bits.py", "support/compiling.py")
# For each package with compiled code, the files whose functions and constants can end up in it.
_SOURCES = {"search": ("search/**/*.py", *_SHARED), "crew": ("crew/compiled/*.py", *_SHARED)}


@cache
def cache_folder(package: str) -> Path | None:
    """A folder that only this very version of the package uses, or None if it cannot be written.

    Numba notices an edit to a function's own file but not to its callees', so the name covers them all.
    """
    numba = importlib.util.find_spec("numba")
    sources = sorted(file for pattern in _SOURCES[package] for file in _ROOT.glob(pattern))
    files = [*sources, Path((numba and numba.origin) or __file__)]
    digest = hashlib.sha256(f"{sys.version} {os.environ.get('NUMBA_BOUNDSCHECK')}".encode())
    for file in files:
        digest.update(f"{file!r} {file.stat().st_mtime_ns}".encode() + file.read_bytes())
    home = os.environ.get("CREWSOLVE_CACHE") or user_cache_path("crewsolve")
    folder = Path(home, digest.hexdigest()[:16])
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder if os.access(folder, os.W_OK) else None


def is_compiled(package: str) -> bool:
    folder = cache_folder(package)
    return folder is not None and (folder / _READY).exists()


def mark_compiled(package: str) -> None:
    if (folder := cache_folder(package)) and not is_compiled(package):
        with suppress(OSError):
            (folder / _READY).touch()
