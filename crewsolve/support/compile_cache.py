"""Where compiled code is kept between runs."""

import hashlib
import importlib.util
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

from crewsolve.support import sources
from crewsolve.support.target import FOR_BROWSER, IN_BROWSER

_DIGEST_BYTES = hashlib.sha256().digest_size


@cache
def cache_folder() -> Path | None:
    """A folder for just this compiler and this processor, or None if it cannot be written."""
    from platformdirs import user_cache_path

    from crewsolve.support.machine_code import processor

    settings = sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_"))
    digest = hashlib.sha256(f"{sys.version} {sys.flags.optimize} {processor()} {settings}".encode())
    for tool in ("numba", "llvmlite"):
        if (spec := importlib.util.find_spec(tool)) and spec.origin:
            digest.update(Path(spec.origin).with_name("_version.py").read_bytes())
    home = os.environ.get("CREWSOLVE_CACHE") or user_cache_path("crewsolve")
    folder = Path(home, digest.hexdigest()[:16])
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder if os.access(folder, os.W_OK) else None


def load(function: Callable[..., object]) -> bytes | None:
    """The function's code, unless it is missing or fails its checksum: damaged code would crash."""
    with suppress(OSError):
        if file := _file(function):
            data = file.read_bytes()
            checksum, code = data[:_DIGEST_BYTES], data[_DIGEST_BYTES:]
            if checksum == hashlib.sha256(code).digest():
                return code
    return None


def save(function: Callable[..., object], code: bytes) -> None:
    """A file that is cut short or mixed, by a full disk or a second process, fails its checksum."""
    with suppress(OSError):
        if file := _file(function):
            file.write_bytes(hashlib.sha256(code).digest() + code)


def _file(function: Callable[..., object]) -> Path | None:
    module, folder = function.__module__, cache_folder()
    root = Path(function.__code__.co_filename).parents[module.count(".")]
    return folder and folder / f"{function.__name__}-{_key(module, root)}"


@cache
def _key(module: str, root: Path) -> str:
    return sources.digest_of_imports(module, root)[:16]


@cache
def _mark(package: str) -> Path | None:
    """A file that is there once the package's entry points, as they are now, have been compiled."""
    keys = [
        _key(module, sources.ROOT) for module in sources.modules_with_entry_points(f"crewsolve.{package}")
    ]
    folder = cache_folder()
    return folder and folder / f"ready-{hashlib.sha256(repr(keys).encode()).hexdigest()[:16]}"


def is_compiled(package: str) -> bool:
    return IN_BROWSER or bool((mark := _mark(package)) and mark.exists())


def mark_compiled(package: str) -> None:
    if not FOR_BROWSER and (mark := _mark(package)) and not mark.exists():
        with suppress(OSError):
            mark.touch()
