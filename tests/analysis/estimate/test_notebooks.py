import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import crewsolve
from tests.optional import need

NOTEBOOKS = Path(__file__).parents[3] / "notebooks"
SMALL = {
    "deal-and-review": ("SAMPLES = 20", "North played Y4; Y8 Y9 kept the win"),
    "difficulty": ("DEALS, CURVE_DEALS, WALKS = 40, 2, 4", "bits_high"),
    "own-bot": ("GAMES = 10", "Chance to win"),
}


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", [path.stem for path in sorted(NOTEBOOKS.glob("*.ipynb"))])
def test_a_notebook_runs_at_a_small_size(name, tmp_path):
    need("nbclient", "ipykernel", "pandas", "matplotlib")
    (size, words), notebook, copy = SMALL[name], read(NOTEBOOKS / f"{name}.ipynb"), tmp_path / "small.ipynb"
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell["outputs"] = []
        if "parameters" in cell["metadata"].get("tags", ()):
            cell["source"] = size
    copy.write_text(json.dumps(notebook))
    execute = [sys.executable, "-c", "from nbclient.cli import main; main()", "--inplace", str(copy)]
    done = subprocess.run(execute, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    assert words in json.dumps([cell.get("outputs") for cell in read(copy)["cells"]])


@pytest.mark.parametrize("name", SMALL)
def test_a_notebook_uses_only_the_public_api_and_its_outputs_are_clean(name):
    cells = [cell for cell in read(NOTEBOOKS / f"{name}.ipynb")["cells"] if cell["cell_type"] == "code"]
    code = "\n".join("".join(cell["source"]) for cell in cells)
    assert "from crewsolve" not in code
    assert set(re.findall(r"crewsolve\.(\w+)", code)) <= set(crewsolve.__all__)
    outputs = [output for cell in cells for output in cell["outputs"]]
    assert outputs
    assert all(output["output_type"] != "error" and output.get("name") != "stderr" for output in outputs)
