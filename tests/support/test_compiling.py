"""Compiled code, and its cache."""

import math
import os
import subprocess
import sys

import pytest

from crewsolve.support import compile_cache, machine_code, sources
from crewsolve.support.compiling import entry_point

FOR_SITE = os.environ | {"CREWSOLVE_TARGET": "browser"}  # So importing compiles nothing.
PROGRAM = """
import math, sys
from typing import Annotated
from crewsolve.model.bits import highest, lowest_index, members, size
from crewsolve.support.compiling import Struct, compiled, entry_point, struct

@struct
class Box(Struct):
    bits: int

@struct
class Shelf(Struct):
    boxes: Annotated[list[Box], 3]

@compiled
def facts(bits: int) -> int:
    total = 0
    for index in members(bits):
        total += index
    return total + 100 * size(bits) + 1000 * lowest_index(bits) + 10000 * highest(bits)

@entry_point
def of_box(box: Box, more: int) -> int:
    assert more >= 0
    return facts(box.bits | more)

@entry_point
def of_array(shelf: Shelf, factor: float) -> float:
    shelf.boxes[len(shelf.boxes) - 1] = shelf.boxes[0]
    return math.tanh(factor * shelf.boxes[2].bits)

shelf = Shelf()
box = shelf.boxes[0]
box.bits = 0b1010
assert of_box(box, 0b100000) == facts(0b101010) == 321309
assert math.isclose(of_array(shelf, 0.1), math.tanh(1))
try:
    of_box(box, -1)
except RuntimeError:
    print("compiled" if "numba" in sys.modules else "loaded")
"""


def test_code_is_loaded_without_numba_and_rebuilt_when_damaged(tmp_path):
    (tmp_path / "own").mkdir()
    (tmp_path / "own" / "search.py").write_text(PROGRAM)

    def run():
        command = [sys.executable, "-c", f"import sys; sys.path.append({str(tmp_path)!r}); import own.search"]
        env = os.environ | {"CREWSOLVE_CACHE": str(tmp_path / "cache")}
        return subprocess.run(command, env=env, stdout=subprocess.PIPE, text=True, check=True).stdout.strip()

    assert [run(), run()] == ["compiled", "loaded"]
    zeroed, cut_short = sorted(tmp_path.glob("cache/*/of_*"))
    data = zeroed.read_bytes()
    zeroed.write_bytes(data[:200] + bytes(len(data) - 400) + data[-200:])
    cut_short.write_bytes(cut_short.read_bytes()[:10])
    assert [run(), run()] == ["compiled", "loaded"]


def test_a_later_solve_loads_neither_numba_nor_numpy():
    if compile_cache.cache_folder() is None:
        pytest.skip("the cache is switched off")
    script = """
import sys, crewsolve
from crewsolve.analysis.engines import needs_compiling
assert not needs_compiling()
print(crewsolve.solve(crewsolve.deal(9, seed=1)).verdict, *{"numba", "numpy"} & set(sys.modules))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["winnable"]


@pytest.mark.parametrize(
    "reaching",
    [
        "from own.far import LIMIT",
        "from own import (  # Both.\n    near,\n    far as other,\n)",
        "def late():\n    import own.far",
        "from own.package import LIMIT",
    ],
)
def test_the_key_changes_with_all_that_is_imported_and_with_nothing_else(tmp_path, reaching):
    def key(far, apart):
        files = {"entry": "from own.near import *", "near": reaching, "far": far, "apart": apart}
        root = tmp_path / f"{len(list(tmp_path.iterdir()))}"
        (root / "own" / "package").mkdir(parents=True)
        for name, text in (files | {"__init__": "", "package/__init__": "from own.far import LIMIT"}).items():
            (root / "own" / f"{name}.py").write_text(text)
        return sources.digest_of_imports("own.entry", root)

    assert key("LIMIT = 3", "") == key("LIMIT = 3", "OTHER = 1") != key("LIMIT = 4", "")


@pytest.mark.parametrize("module", sources.modules_with_entry_points())
def test_the_key_covers_every_module_that_python_loads_for_an_entry_point(module, monkeypatch):
    read, text = set(), sources._text.__wrapped__
    monkeypatch.setattr(sources, "_text", lambda file: read.add(str(file)) or text(file))
    sources.digest_of_imports(module, sources.ROOT)
    files = "(m.__file__ for name, m in sys.modules.items() if name.startswith('crewsolve'))"
    script = f"import sys, {module}, crewsolve.support.compiler; print(*{files}, sep='\\n')"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True, env=FOR_SITE).splitlines()
    assert {file for file in loaded if not file.endswith("__init__.py")} <= read


def test_another_processor_gets_another_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("CREWSOLVE_CACHE", str(tmp_path))
    here = compile_cache.cache_folder.__wrapped__()
    monkeypatch.setattr(machine_code, "processor", lambda: "one without AVX")
    assert compile_cache.cache_folder.__wrapped__() != here


def test_code_that_would_need_numba_to_run_is_refused():
    def gamma(number: float) -> float:
        return math.gamma(number)

    with pytest.raises(TypeError, match="needs numba_gamma"):
        entry_point(gamma)


def test_there_is_no_cache_where_nothing_can_be_written(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("CREWSOLVE_CACHE", str(tmp_path / "file"))
    assert compile_cache.cache_folder.__wrapped__() is None
