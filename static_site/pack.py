"""Runs in Pyodide. It starts the engine from /sources, and writes what the browser's Python needs to /out.

Compiling would be most of a start, so all that a start imports is shipped as bytecode.
"""

import gzip
import importlib.util
import json
import marshal
import re
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

SOURCES, OUT = Path("/sources"), Path("/out")
_NOT_CHECKED = (1).to_bytes(4, "little") + bytes(8)  # The header of bytecode that has no source beside it.

# Large parts of the standard library that the app has no use for. One that a start does import is kept.
_UNUSED = re.compile(
    r"(email|multiprocessing|xml|xmlrpc|http|html|urllib|wsgiref|_pyrepl|unittest|sqlite3)/"
    r"|(pdb|bdb|doctest|pydoc|tarfile|_pyio|_pydatetime|argparse|optparse|pickletools|imaplib|mailbox|smtplib)\."
    r"|encodings/(?!utf|ascii|latin|cp1252|cp437|charmap|unicode|raw)"
)


def _bytecode(name: str, source: bytes) -> bytes:
    """Libraries do without their docstrings and assertions. Pyodide reads its own docstrings."""
    is_whole = name.startswith(("crewsolve/", "pyodide/", "_pyodide/"))
    code = compile(source, name, "exec", dont_inherit=True, optimize=0 if is_whole else 2)
    return importlib.util.MAGIC_NUMBER + _NOT_CHECKED + marshal.dumps(code)


def _start_engine() -> set[str]:
    """The files that it imports."""
    sys.path.insert(0, str(SOURCES))
    from crewsolve.browser.engine import Engine
    from crewsolve.support.encoding import decode

    (OUT / "first-answers.json").write_text(Engine("/campaign").first_answers() or "")
    decode("Zoë".encode())
    return {getattr(module, "__file__", "") for module in sys.modules.values()}


def _pack_standard_library(imported: set[str]) -> None:
    path = next(each for each in sys.path if each.endswith(".zip"))
    with ZipFile(path) as whole, ZipFile(OUT / "python_stdlib.zip", "w") as packed:
        for name in whole.namelist():
            data = whole.read(name)
            if f"{path}/{name}" in imported:
                name, data = f"{name}c", _bytecode(name, data)
            elif _UNUSED.match(name):
                continue
            packed.writestr(ZipInfo(name), data, ZIP_DEFLATED, 9)  # With no date, so that builds repeat.


def _pack_package(imported: set[str]) -> None:
    """As browser/static/browser/python.js reads it."""
    files: dict[str, bytes] = {}
    for file in sorted(filter(Path.is_file, SOURCES.rglob("*"))):
        name, data = file.relative_to(SOURCES).as_posix(), file.read_bytes()
        is_wanted = file.suffix == ".py" and (str(file) in imported or name.startswith("crewsolve/"))
        files |= {f"{name}c": _bytecode(name, data)} if is_wanted else {name: data}
    lengths = json.dumps([(name, len(data)) for name, data in files.items()]).encode()
    (OUT / "package.bin").write_bytes(gzip.compress(b"".join([lengths, b"\n", *files.values()]), mtime=0))


_pack_standard_library(_imported := _start_engine())
_pack_package(_imported)
