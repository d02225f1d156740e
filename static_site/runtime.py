"""The site's python/ folder: Pyodide, and the package with its kernels, data and libraries."""

import json
import shutil
import subprocess
import sys
from importlib import import_module, metadata
from pathlib import Path
from tempfile import TemporaryDirectory

from crewsolve.support.compiling import SIDE_MODULE
from crewsolve.support.package import data_folder
from crewsolve.support.sources import ROOT
from static_site.kernels import side_module

PYODIDE = ROOT / "node_modules" / "pyodide"
_AS_THEY_ARE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
_LEFT_OUT = shutil.ignore_patterns(".*", "__pycache__", "static", "templates", "commands", "cpsat")


def build_runtime(out: Path) -> None:
    out.mkdir()
    libraries = _libraries()  # First, since compiling imports more.
    for name in _AS_THEY_ARE:
        shutil.copy(PYODIDE / name, out)
    # It lists Pyodide's own packages, of which none is used.
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    (out / "pyodide-lock.json").write_text(json.dumps(lock))
    with TemporaryDirectory() as folder:
        package = Path(shutil.copytree(ROOT / "crewsolve", Path(folder, "crewsolve"), ignore=_LEFT_OUT))
        shutil.copytree(data_folder(), package / "data", ignore=_LEFT_OUT)
        (package / "data" / SIDE_MODULE).write_bytes(side_module())
        for library in libraries:
            for file in library.files or ():
                if file.suffix == ".py":  # Compiled speed-ups are for this machine.
                    Path(folder, file).parent.mkdir(parents=True, exist_ok=True)
                    Path(folder, file).write_bytes(file.read_binary())
        run_node("python.mjs", folder, out)
    for built in out.iterdir():
        built.chmod(0o644)
    (out / "licences.txt").write_text(_licences(libraries), encoding="utf-8")


def run_node(script: str, *arguments: object) -> None:
    subprocess.run(["node", str(Path(__file__).with_name(script)), *map(str, arguments)], check=True)


def _libraries() -> list[metadata.Distribution]:
    """Those that the app's routes import. The build fails if one of them cannot do without compiled code."""
    before = set(sys.modules)
    import_module("crewsolve.browser.engine")
    import_module("crewsolve.support.encoding").decode("Zoë".encode())
    homes = metadata.packages_distributions()
    names = {name for module in sys.modules.keys() - before for name in homes.get(module, ())}
    return [metadata.distribution(name) for name in sorted(names - {"crewsolve"})]


def _licences(libraries: list[metadata.Distribution]) -> str:
    pyodide = json.loads((PYODIDE / "package.json").read_bytes())
    parts = [
        f"crewsolve\n\n{(ROOT / 'LICENSE').read_text(encoding='utf-8')}",
        f"Pyodide {pyodide['version']} is under the {pyodide['license']} licence, and the Python in it under "
        f"the PSF licence. Their sources and texts are at {pyodide['homepage']} and https://www.python.org.\n",
    ]
    for library in libraries:
        texts = [file.read_text("utf-8") for file in library.files or () if file.name.startswith("LICENSE")]
        parts.append("\n\n".join([f"{library.name} {library.version}", *texts]))
    return "\n\n".join(parts)
