"""Compiled code, and its cache."""

import os
import subprocess
import sys

import pytest

from crewsolve.support import compile_cache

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
    zeroed.write_bytes(data[:400] + bytes(len(data) - 800) + data[-400:])
    cut_short.write_bytes(cut_short.read_bytes()[:10])
    assert [run(), run()] == ["compiled", "loaded"]


def test_a_later_solve_loads_neither_numba_nor_numpy():
    if compile_cache.cache_folder("search") is None:
        pytest.skip("the cache is switched off")
    script = """
import sys, crewsolve
from crewsolve.analysis.engines import needs_compiling
assert not needs_compiling()
print(crewsolve.solve(crewsolve.deal(9, seed=1)).verdict, *{"numba", "numpy"} & set(sys.modules))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["winnable"]


def test_other_sources_and_another_processor_each_get_a_new_cache(tmp_path, monkeypatch):
    (tmp_path / "search" / "bounds").mkdir(parents=True)
    monkeypatch.setattr(compile_cache, "_ROOT", tmp_path)
    monkeypatch.setenv("CREWSOLVE_CACHE", str(tmp_path / "cache"))
    folders = set()
    for text in ("old", "new"):
        (tmp_path / "search" / "bounds" / "callee.py").write_text(text)
        folders.add(compile_cache.cache_folder.__wrapped__("search"))
    monkeypatch.setattr(compile_cache, "processor", lambda: "one without AVX")
    assert len(folders | {compile_cache.cache_folder.__wrapped__("search")}) == 3


def test_there_is_no_cache_where_nothing_can_be_written(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("CREWSOLVE_CACHE", str(tmp_path / "file"))
    assert compile_cache.cache_folder.__wrapped__("search") is None
