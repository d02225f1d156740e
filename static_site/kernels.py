"""Every compiled entry point of the package, as one WebAssembly module that Pyodide's ctypes can load."""

import subprocess
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from crewsolve.support.compiling import SITE_ENTRY_POINTS, object_file_of, symbol_of
from crewsolve.support.sources import modules_with_entry_points

# What the module lacks, such as `exp` and `memcpy`, Pyodide supplies when it loads it.
_AS_SIDE_MODULE = ["-shared", "--experimental-pic", "--unresolved-symbols=import-dynamic", "--strip-all"]


def side_module() -> bytes:
    for module in modules_with_entry_points():
        import_module(module)
    with TemporaryDirectory() as folder:
        linked, arguments = Path(folder, "linked.wasm"), []
        for function in SITE_ENTRY_POINTS:
            (file := Path(folder, f"{symbol_of(function)}.o")).write_bytes(object_file_of(function))
            arguments += [str(file), f"--export={symbol_of(function)}"]
        # Zig's package is the way to get LLVM's linker from PyPI, on any system.
        linker = [sys.executable, "-m", "ziglang", "wasm-ld"]
        subprocess.run([*linker, *_AS_SIDE_MODULE, *arguments, "-o", str(linked)], check=True)
        return linked.read_bytes()
