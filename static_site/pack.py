"""Runs in Pyodide. It starts the engine from /sources, and writes what the browser's Python needs to /out.

Compiling would be most of a start, so all that a start imports is shipped as bytecode.
"""

import gzip
import importlib.util
import json
import marshal
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

SOURCES, OUT = Path("/sources"), Path("/out")
_NOT_CHECKED = (1).to_bytes(4, "little") + bytes(8)  # The header of bytecode that has no source beside it.


def _bytecode(name: str, source: bytes) -> bytes:
    code = compile(source, name, "exec", dont_inherit=True)
    return importlib.util.MAGIC_NUMBER + _NOT_CHECKED + marshal.dumps(code)


def _start_engine() -> None:
    sys.path.insert(0, str(SOURCES))
    from crewsolve.browser.engine import Engine
    from crewsolve.support.encoding import decode

    (OUT / "first-answers.json").write_text(Engine("/campaign").first_answers() or "")
    decode("Zoë".encode())


def _pack_standard_library() -> None:
    path = next(each for each in sys.path if each.endswith(".zip"))
    imported = {getattr(module, "__file__", None) for module in sys.modules.values()}
    with ZipFile(path) as whole, ZipFile(OUT / "python_stdlib.zip", "w") as packed:
        for name in whole.namelist():
            data = whole.read(name)
            if f"{path}/{name}" in imported:
                name, data = f"{name}c", _bytecode(name, data)
            packed.writestr(ZipInfo(name), data, ZIP_DEFLATED, 9)  # With no date, so that builds repeat.


def _pack_package() -> None:
    """As browser/static/browser/python.js reads it."""
    files: dict[str, bytes] = {}
    for file in sorted(filter(Path.is_file, SOURCES.rglob("*"))):
        name, data = file.relative_to(SOURCES).as_posix(), file.read_bytes()
        files |= {f"{name}c": _bytecode(name, data)} if file.suffix == ".py" else {name: data}
    lengths = json.dumps([(name, len(data)) for name, data in files.items()]).encode()
    (OUT / "package.bin").write_bytes(gzip.compress(b"".join([lengths, b"\n", *files.values()]), mtime=0))


_start_engine()
_pack_standard_library()
_pack_package()
