"""Print the lowest versions that pyproject.toml allows, as constraints for pip."""

import re
import tomllib
from itertools import chain
from pathlib import Path

declared = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8"))
project = declared["project"]
lists = (
    declared["build-system"]["requires"],
    project["dependencies"],
    *project["optional-dependencies"].values(),
)
for requirement in chain(*lists):
    if found := re.fullmatch(r"([\w.-]+)(?:\[.*\])?>=([\d.]+)(?:[,;].*)?", requirement):
        print(f"{found[1]}=={found[2]}")
    elif requirement in project["dependencies"]:
        raise SystemExit(f"{requirement} declares no lowest version.")
