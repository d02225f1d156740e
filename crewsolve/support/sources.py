"""Which source files can end up in a module's compiled code: all that it imports, directly or not."""

import hashlib
import os
import re
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[2]

# Parsing would take longer than a solve. To find too much does no harm.
_FROM_IMPORT = re.compile(r"from ([\w.]+) import (\([^)]*\)|.*)")
_OTHER_IMPORTS = re.compile(r"import ([a-z_]\w*\.[\w.]+)"), re.compile(r'"(crewsolve\.[\w.]+)"')


def modules_with_entry_points(package: str = "crewsolve") -> list[str]:
    files = sorted(ROOT.joinpath(*package.split(".")).rglob("*.py"))
    found = [file.relative_to(ROOT) for file in files if "\n@entry_point\n" in _text(str(file))]
    return [".".join(file.with_suffix("").parts) for file in found]


def digest_of_imports(module: str, root: Path) -> str:
    """Changes with the module, which lies under `root`, and with all that it imports.

    That is from crewsolve and from its own package. Libraries are covered by their versions.
    """
    roots = {module.partition(".")[0]: str(root), "crewsolve": str(ROOT)}

    def file_of(name: str) -> str | None:
        home = roots.get(name.partition(".")[0])
        return home and _file(home, name)

    texts, waiting = {}, [module]
    while waiting:
        if (name := waiting.pop()) not in texts and (file := file_of(name)):
            texts[name] = _text(file)
            for home, names in _imports(file):
                is_package = (file_of(home) or "").endswith("__init__.py")
                members = [f"{home}.{each}" for each in re.findall(r"\w+|\*", names)] if is_package else []
                waiting += members if members and all(map(file_of, members)) else [home, *members]
    return hashlib.sha256("\0".join(texts[name] for name in sorted(texts)).encode()).hexdigest()


@cache
def _text(file: str) -> str:
    with open(file, encoding="utf-8") as opened:
        return opened.read()


@cache
def _file(root: str, module: str) -> str | None:
    path = os.path.join(root, *module.split("."))  # Paths as objects would double the time.
    return next(filter(os.path.isfile, (f"{path}.py", os.path.join(path, "__init__.py"))), None)


@cache
def _imports(file: str) -> list[tuple[str, str]]:
    """Each module, with the names that are taken from it, which may be modules too."""
    text = _text(file)
    return _FROM_IMPORT.findall(text) + [(name, "") for each in _OTHER_IMPORTS for name in each.findall(text)]
