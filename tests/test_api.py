"""The public API. What is pinned here is promised to programs that use it."""

import inspect
from dataclasses import replace
from pathlib import Path

import pytest

import crewsolve
from crewsolve import BadInput, Card, Verdict

EXAMPLES = Path(__file__).parents[1] / "examples"


def test_every_public_name_is_there_and_documented():
    for name in crewsolve.__all__:
        assert inspect.getdoc(getattr(crewsolve, name))
    assert not hasattr(crewsolve, "solve_valid")


@pytest.mark.parametrize("form", ["text", "json"])
def test_a_solution_reads_back_as_won(form):
    result = crewsolve.solve(crewsolve.deal(23, players=5, seed=4))
    assert result.verdict is Verdict.WINNABLE
    written = crewsolve.loads(crewsolve.dumps(result.solution, form=form))
    assert written == result.solution
    assert crewsolve.review(written).outcome == "won"


def test_review_takes_an_attempt_a_path_or_text():
    path = EXAMPLES / "lost.crew"
    for source in (crewsolve.load(path), path, str(path), path.read_text()):
        assert crewsolve.review(source, samples=0).mistake.card is Card.Y4


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: crewsolve.solve(crewsolve.deal(1), engine="fast"), "There is no engine 'fast'"),
        (lambda: crewsolve.solve(crewsolve.deal(1), timeout=0), "timeout cannot be 0"),
        (lambda: crewsolve.solve(replace(crewsolve.deal(1), tasks=())), "number of tasks"),
        (lambda: crewsolve.solve(crewsolve.deal(12), engine="cpsat"), "only with its draw given"),
        (lambda: crewsolve.deal(), "either a mission or"),
        (lambda: crewsolve.deal(51), "no mission 51"),
        (lambda: crewsolve.deal(1, draft="wise"), "There is no draft 'wise'"),
        (lambda: crewsolve.dumps(crewsolve.deal(1), form="xml"), "no form 'xml'"),
        (lambda: crewsolve.review("nowhere.crew"), "nowhere.crew"),
    ],
)
def test_bad_arguments_name_the_cause(call, message):
    with pytest.raises(BadInput, match=message):
        call()
