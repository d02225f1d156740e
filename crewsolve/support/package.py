"""The files of this copy of crewsolve."""

import hashlib
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]


def data_folder() -> Path:
    """A wheel carries the data inside the package; a checkout has it beside."""
    return _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent / "data"


@cache
def fingerprint() -> str:
    """The same for two copies whose code and data are the same, however and wherever they are installed."""
    files = _files(_PACKAGE, _PACKAGE) | _files(data_folder(), data_folder().parent)
    digest = hashlib.sha256()
    for name, file in sorted(files.items()):
        content = file.read_bytes().replace(b"\r\n", b"\n")  # Git on Windows may change line ends.
        digest.update(f"{name} {len(content)}\n".encode() + content)
    return digest.hexdigest()[:12]


def _files(folder: Path, root: Path) -> dict[str, Path]:
    """By their names from `root`, without what Python, editors and file managers leave about."""
    named = {file.relative_to(root): file for file in folder.rglob("*") if file.is_file()}
    return {
        name.as_posix(): file
        for name, file in named.items()
        if not any(part == "__pycache__" or part.startswith(".") or part.endswith("~") for part in name.parts)
    }
