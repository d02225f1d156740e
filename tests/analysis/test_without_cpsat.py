"""Where OR-Tools has no wheel, the search answers alone."""

import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

import crewsolve
from crewsolve.analysis import engines
from tests.commands.support import run

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.without_cpsat


@pytest.fixture(autouse=True)
def no_ortools(monkeypatch):
    monkeypatch.setattr(engines, "has_cpsat", lambda: False)
    monkeypatch.setattr(engines, "HAND_OVER_NODES", 1)
    monkeypatch.setattr(engines, "_loaded", {})


def test_the_search_goes_on_where_it_would_have_handed_over():
    result = crewsolve.solve(crewsolve.load(ROOT / "examples" / "deal.crew"), moves=True)
    assert (result.verdict, result.engine, "unknown" in result.moves.values()) == (
        "winnable",
        "search",
        False,
    )
    assert crewsolve.review(ROOT / "examples" / "lost.crew", samples=0).mistake.trick == 2


@pytest.mark.parametrize("command", ["solve --verify", "solve --engine cpsat", "check"])
def test_what_needs_cpsat_says_so_in_one_line(command):
    result = run(*command.split(), ROOT / "examples" / "batch.jsonl")
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert "OR-Tools is not installed" in result.stderr


@pytest.mark.parametrize(
    ("python", "system", "machine", "has_wheel"),
    [
        ("3.11", "linux", "x86_64", True),
        ("3.14", "linux", "aarch64", True),
        ("3.13", "darwin", "arm64", True),
        ("3.13", "win32", "AMD64", True),
        ("3.13", "win32", "ARM64", False),
        ("3.15", "linux", "x86_64", False),
    ],
)
def test_ortools_is_required_only_where_it_has_a_wheel(python, system, machine, has_wheel):
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    (ortools,) = (each for each in map(Requirement, needed) if each.name == "ortools")
    place = {"python_version": python, "sys_platform": system, "platform_machine": machine}
    assert ortools.marker.evaluate(place) == has_wheel
