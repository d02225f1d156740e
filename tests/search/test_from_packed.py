"""The two ways to fill in a problem agree."""

from dataclasses import replace

import pytest

from crewsolve.analysis.engines import decide
from crewsolve.model.answer import Verdict
from crewsolve.model.game import Game
from crewsolve.model.packed_deal import packed_deal
from crewsolve.search.lazy import solver
from crewsolve.search.lazy.encode import encode
from crewsolve.search.lazy.entry_points import begin, begin_packed
from crewsolve.search.lazy.workspace import Workspace
from crewsolve.support.deadline import Deadline
from crewsolve.support.dice import Dice
from crewsolve.support.errors import IllegalSolution
from tests.search.planted import planted_win


def packable():
    attempts = (planted_win(Dice("packed", index)).with_plays([]) for index in range(600))
    return [
        each for each in attempts if packed_deal(each) and not (each.jarvis or each.distress or each.draw)
    ]


def test_a_packed_deal_gives_the_problem_that_encode_does():
    encoded, read, attempts = Workspace().search, Workspace().search, packable()
    for attempt in attempts:
        encode(encoded, Game(attempt), None)
        begin(encoded, 1, 0)
        begin_packed(read, 1, packed_deal(attempt), attempt.seats)
        for part in "start", "deal", "goals":
            assert bytes(getattr(read, part)) == bytes(getattr(encoded, part)), attempt
    assert {attempt.seats for attempt in attempts} == {3, 4, 5}
    assert sum(any(task.token for task in attempt.tasks) for attempt in attempts) > 10


def test_a_wrong_line_from_a_packed_deal_is_refused(monkeypatch):
    attempt = replace(packable()[0], mission=None, roles={})
    plays = decide(attempt, Deadline()).solution.plays
    monkeypatch.setattr(solver, "solve_packed", lambda *_: solver.Found(Verdict.WINNABLE, plays[:-1], 0))
    with pytest.raises(IllegalSolution, match="does not win"):
        decide(attempt, Deadline())
