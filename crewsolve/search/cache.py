"""Where the compiled engine is kept between runs. Importing this does not load Numba."""

import hashlib
import importlib.util
import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

_READY = "ready"


@cache
def cache_folder() -> Path | None:
    """A folder that only this very engine uses, or None if it cannot be written.

    Numba notices an edit to a function's own file but not to its callees', so the name covers them all.
    """
    numba = importlib.util.find_spec("numba")
    files = [*sorted(Path(__file__).parent.rglob("*.py")), Path((numba and numba.origin) or __file__)]
    digest = hashlib.sha256(f"{sys.version} {os.environ.get('NUMBA_BOUNDSCHECK')}".encode())
    for file in files:
        digest.update(f"{file!r} {file.stat().st_mtime_ns}".encode() + file.read_bytes())
    home = os.environ.get("CREWSOLVE_CACHE") or user_cache_path("crewsolve")
    folder = Path(home, digest.hexdigest()[:16])
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder if os.access(folder, os.W_OK) else None


def is_compiled() -> bool:
    folder = cache_folder()
    return folder is not None and (folder / _READY).exists()


def mark_compiled() -> None:
    if (folder := cache_folder()) and not is_compiled():
        with suppress(OSError):
            (folder / _READY).touch()
