"""Every stage heeds the time limit. The clock here counts function calls, so nothing is timed."""

import sys
from contextlib import contextmanager

import pytest

from crewsolve.analysis.engines import decide, load_engine
from crewsolve.analysis.review import reviewing
from crewsolve.analysis.review.findings import Stage
from crewsolve.analysis.review.reviewing import review
from crewsolve.crew.simulator import Simulator
from crewsolve.formats.files import load_record
from crewsolve.model.answer import Verdict
from crewsolve.records.readings import TooVague
from crewsolve.report.review.json import review_to_json
from crewsolve.support.deadline import Deadline
from tests.analysis.review.games import INPUTS
from tests.analysis.review.running import lines, run

LIMIT = 300_000
MOST_OVER = 150_000  # To finish a step and wind down. An unheeded limit is passed by millions.
CALLS_PER_GAME = 200
SLOW = {
    "sixteen-open-tasks": {Stage.CORE},
    "thirty-six-tasks": {Stage.MOST_TASKS},
    "four-forgotten-tricks": {Stage.READINGS},
    "two-blunders": {Stage.HINDSIGHT, Stage.CURVE},
}


@contextmanager
def counting_calls(monkeypatch, on_call):
    """Make the clock tick once with each call of a Python function.

    Compiled code makes no calls. So a search is kept short, and the crew's games are charged for.
    """
    calls = 0

    def count(frame, event, argument):
        nonlocal calls
        if event == "call":
            calls += 1
            on_call(calls)

    def clock():
        return calls

    def few_nodes(attempt, deadline, **options):
        return decide(attempt, deadline, **options | {"max_nodes": 20_000})

    def charged_games(simulator, options, deals, roll_out=Simulator.roll_out):
        nonlocal calls
        calls += CALLS_PER_GAME * deals * len(options)
        return roll_out(simulator, options, deals)

    load_engine()
    monkeypatch.setattr("crewsolve.analysis.review.budget.decide", few_nodes)
    monkeypatch.setattr(Simulator, "roll_out", charged_games)
    monkeypatch.setattr("crewsolve.support.deadline.perf_counter", clock)
    sys.setprofile(count)
    try:
        yield
    finally:
        sys.setprofile(None)


@pytest.mark.parametrize("name", SLOW)
def test_a_slow_stage_stops_at_the_limit_and_is_named(name, monkeypatch):
    def within_bounds(calls):
        assert calls < LIMIT + MOST_OVER

    record = load_record(INPUTS / f"{name}.crew")
    with counting_calls(monkeypatch, within_bounds):
        found = review(record, timeout=LIMIT, samples=10**12)
    answer = review_to_json(found)
    assert SLOW[name] <= set(answer["left_out"])
    assert answer["summary"][-1].startswith("The time limit cut short")


@pytest.mark.parametrize("name", SLOW)
def test_ctrl_c_is_never_swallowed(name, monkeypatch):
    def interrupt(calls):
        if calls >= LIMIT // 10:
            raise KeyboardInterrupt

    record = load_record(INPUTS / f"{name}.crew")
    with pytest.raises(KeyboardInterrupt), counting_calls(monkeypatch, interrupt):
        review(record, timeout=LIMIT, samples=10**12)


def test_a_cancelled_review_returns_without_an_answer():
    deadline = Deadline()
    deadline.cancel()
    found = review(load_record(INPUTS / "two-blunders.crew"), deadline=deadline)
    assert (found.start, found.timed_out, found.mistake) == (Verdict.UNKNOWN, True, None)


def test_no_time_to_find_a_reading_is_unknown_and_not_bad_input(monkeypatch):
    def none_found(record, **options):
        raise TooVague("No attempt that fits was found.")

    monkeypatch.setattr(reviewing, "readings_of", none_found)
    path = INPUTS / "four-forgotten-tricks.crew"
    hurried = run("review", path, "--json", "--timeout", 1e-9)
    assert (hurried.exit_code, lines(hurried)[0]["start"], lines(hurried)[0]["readings"]) == (3, "unknown", 0)
    assert "Time ran out" in run("review", path, "--timeout", 1e-9).stdout
    assert run("review", path).exit_code == 2
