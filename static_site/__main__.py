"""Build the app as static files, which any host can serve from any path: npm run site -- FOLDER"""

import argparse
import importlib.util
import os
import re
import shutil
import sys
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

os.environ["CREWSOLVE_TARGET"] = "browser"  # Before crewsolve is imported.

from static_site.pages import add_scripts, contents, top_files
from static_site.runtime import PYODIDE, build_runtime

_VERSION = re.compile("v-[0-9a-f]{12}")


def main() -> None:
    parser = argparse.ArgumentParser("npm run site --", description=__doc__)
    parser.add_argument("folder", type=Path, help="a new or empty folder, or that of an earlier build")
    folder = Path(os.environ.get("INIT_CWD", "."), parser.parse_args().folder)  # npm has changed the folder.
    if not PYODIDE.is_dir() or not importlib.util.find_spec("ziglang"):
        sys.exit('The build needs its tools. Run: npm install && pip install -e ".[site]"')
    try:
        folder.mkdir(parents=True, exist_ok=True)
        earlier = [each for each in folder.iterdir() if _VERSION.fullmatch(each.name)]
        if not earlier and any(not each.name.startswith(".") for each in folder.iterdir()):
            sys.exit(f"{folder} holds other files, and is left as it is. Choose a new folder.")
        version = _build(folder)
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}.")
    for each in earlier:
        if each.name != version:
            shutil.rmtree(each)
    print(f"Built {version} in {folder}")


def _build(folder: Path) -> str:
    print("Building. The first time, compiling the engines takes a minute or two.", file=sys.stderr)
    with TemporaryDirectory() as scratch:
        build_runtime(Path(scratch, "python"))
        add_scripts(Path(scratch))
        digests = {name: sha256(data).digest() for name, data in contents(Path(scratch)).items()}
        version = f"v-{sha256(repr(digests).encode()).hexdigest()[:12]}"
        shutil.copytree(scratch, folder / version, dirs_exist_ok=True)
    (folder / version).chmod(0o755)  # A temporary folder is private.
    for name, text in top_files(folder / version).items():
        (folder / name).write_text(text, encoding="utf-8")
    return version


main()
