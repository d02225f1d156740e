"""Where compiled code is kept between runs."""

import hashlib
import importlib.util
import inspect
import json
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from crewsolve.support.machine_code import MachineCode, processor

_READY = "ready"
_ROOT = Path(__file__).parents[1]
_SHARED = ("model/bits.py", "support/compiling.py", "support/compiler.py", "support/references.py")
# For each package with compiled code, the files whose functions and constants can end up in it.
_SOURCES = {
    "search": ("search/**/*.py", "model/conditions.py", "model/quick_referee.py", "model/sheet.py", *_SHARED),
    "model": ("model/sheet.py", *_SHARED),
    "crew": ("crew/compiled/*.py", *_SHARED),
}
_DIGEST_BYTES = hashlib.sha256().digest_size


@cache
def cache_folder(package: str) -> Path | None:
    """A folder for just these sources, this compiler and this processor, or None if it cannot be written."""
    settings = sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_"))
    digest = hashlib.sha256(f"{sys.version} {processor()} {settings}".encode())
    for tool in ("numba", "llvmlite"):
        if (spec := importlib.util.find_spec(tool)) and spec.origin:
            digest.update(Path(spec.origin).with_name("_version.py").read_bytes())
    for file in sorted(file for pattern in _SOURCES[package] for file in _ROOT.glob(pattern)):
        digest.update(file.name.encode() + file.read_bytes())
    home = os.environ.get("CREWSOLVE_CACHE") or user_cache_path("crewsolve")
    folder = Path(home, digest.hexdigest()[:16])
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder if os.access(folder, os.W_OK) else None


def load(function: Callable[..., object]) -> MachineCode | None:
    """The function's code, unless it is missing or fails its checksum: damaged code would crash."""
    with suppress(OSError):
        if file := _file(function):
            data = file.read_bytes()
            checksum, body = data[:_DIGEST_BYTES], data[_DIGEST_BYTES:]
            if checksum == hashlib.sha256(body).digest():
                header, _, object_file = body.partition(b"\n")
                symbol, imports = json.loads(header)
                return MachineCode(symbol, imports, object_file)
    return None


def save(function: Callable[..., object], code: MachineCode) -> None:
    """A file that is cut short or mixed, by a full disk or a second process, fails its checksum."""
    body = json.dumps([code.symbol, code.imports]).encode() + b"\n" + code.object_file
    with suppress(OSError):
        if file := _file(function):
            file.write_bytes(hashlib.sha256(body).digest() + body)


def _file(function: Callable[..., object]) -> Path | None:
    """The name covers the function's own file, which need not be one of its package's sources."""
    folder = cache_folder(function.__module__.split(".")[1])
    source = hashlib.sha256(Path(inspect.getfile(function)).read_bytes()).hexdigest()[:16]
    return folder and folder / f"{function.__name__}-{source}"


def is_compiled(package: str) -> bool:
    folder = cache_folder(package)
    return folder is not None and (folder / _READY).exists()


def mark_compiled(package: str) -> None:
    if (folder := cache_folder(package)) and not is_compiled(package):
        with suppress(OSError):
            (folder / _READY).touch()
