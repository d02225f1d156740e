"""Budgets, the table, the cache of compiled code, and the hand-over to CP-SAT."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from crewsolve.analysis import engines
from crewsolve.analysis.engines import decide
from crewsolve.analysis.solve import chance
from crewsolve.formats.mission_file import logbook_mission
from crewsolve.model.answer import Answer, Engine, Verdict
from crewsolve.model.cards import Card
from crewsolve.model.conditions import Balance, NeverWinWith, WinsTricks
from crewsolve.model.dealing import deal
from crewsolve.model.goals.algebra import DealtTo
from crewsolve.model.mission import Mission
from crewsolve.search.lazy import kernel, solver, workspace
from crewsolve.search.lazy.entry_points import advance
from crewsolve.search.lazy.state import MAX_PATTERNS, RANK_ID_BITS, STACK_SIZE
from crewsolve.search.results import LOST, UNSETTLED, WON
from crewsolve.support.deadline import Deadline
from crewsolve.support.errors import IllegalSolution
from tests.corpus import corpus
from tests.search.probes import load, look_up_start, search, store_start

DEALS = {attempt.id: attempt for attempt, _ in corpus("missions")}
HARD_AND_DOOMED = DEALS["missions-610"]


@pytest.mark.parametrize("limits", [{"deadline": Deadline(0)}, {"deadline": Deadline(), "max_nodes": 1_000}])
def test_a_spent_budget_is_unknown(limits):
    assert solver.solve(HARD_AND_DOOMED, **limits).verdict is Verdict.UNKNOWN


def test_running_out_of_rank_sets_proves_nothing():
    results = []
    for attempt in list(DEALS.values())[400:700]:
        load(attempt)
        search.ranks.count = (1 << RANK_ID_BITS) - 1
        result = advance(search, 10**4)
        results += [result] * search.overflowed
    assert UNSETTLED in results
    assert LOST not in results


def test_running_out_of_stack_proves_nothing():
    load(HARD_AND_DOOMED)
    search.height = STACK_SIZE - 5
    search.stack[search.height - 1] = search.stack[0]
    assert advance(search, 10**6) == UNSETTLED
    assert search.overflowed
    assert search.height < STACK_SIZE - 1


def test_full_shelves_are_cleared_and_the_proof_goes_on():
    load(HARD_AND_DOOMED)
    advance(search, 1_000)
    search.shelves.patterns_used = MAX_PATTERNS - 100
    assert advance(search, 10**7) == LOST
    assert search.shelves.patterns_used < MAX_PATTERNS // 2


def test_auto_hands_a_stubborn_deal_to_cpsat(monkeypatch):
    assert decide(HARD_AND_DOOMED, Deadline())[:3] == (Verdict.DOOMED, None, Engine.SEARCH)
    monkeypatch.setattr(engines, "HAND_OVER_NODES", 1_000)
    assert decide(HARD_AND_DOOMED, Deadline())[:3] == (Verdict.DOOMED, None, Engine.CPSAT)


def test_answers_depend_on_neither_earlier_solves_nor_other_threads():
    attempts = list(DEALS.values())[500:620]
    alone = [solver.solve(attempt, Deadline()) for attempt in attempts]
    with ThreadPoolExecutor(3) as pool:
        assert (
            list(pool.map(lambda attempt: solver.solve(attempt, Deadline()), attempts[::-1])) == alone[::-1]
        )


def test_the_table_tells_every_field_apart_and_survives_growing():
    load(DEALS["missions-1"])
    first_buckets, start = search.transpositions.buckets, search.start

    def visit(number):
        start.live, start.ranks, start.counters = number % 7, number // 7 % 11, number // 77 % 5 << 55
        start.leader, start.trick = number // 385 % 5, number // 1925

    for number in range(0, 20_000, 2):
        visit(number)
        store_start(search, WON if number % 3 else LOST)
    kept = 0
    for number in range(20_000):
        visit(number)
        stored = UNSETTLED if number % 2 else WON if number % 3 else LOST
        assert look_up_start(search) in (stored, UNSETTLED)
        kept += look_up_start(search) != UNSETTLED
    assert kept > 9_000
    assert search.transpositions.buckets > first_buckets
    load(DEALS["missions-1"])
    visit(19_998)
    assert look_up_start(search) == UNSETTLED


class AfterLooks(Deadline):
    """Passes once it has been looked at so many times."""

    def __init__(self, looks):
        super().__init__()
        self.looks = looks

    @property
    def passed(self):
        self.looks -= 1
        return self.looks < 0

    def share(self, fraction):
        return self


HOPELESS = (NeverWinWith(frozenset({Card.R4})),)  # With four hands, R4 is played and wins.


def test_the_clock_is_read_while_every_pass_is_refuted():
    attempt = deal(Mission(conditions=(*HOPELESS, Balance())), 4, 1)
    assert solver.solve(attempt, Deadline(), must_pass=True) == (Verdict.DOOMED, None, 0)
    assert solver.solve(attempt, AfterLooks(2), must_pass=True).verdict is Verdict.UNKNOWN


def test_the_clock_is_read_while_every_opening_loses_at_once():
    nobody = tuple(WinsTricks(DealtTo(Card.R4, offset), (1,)) for offset in (0, 1))
    attempt = deal(Mission(tasks=10, draw=True, conditions=nobody), 5, 1)
    assert chance.decide_before_draw(attempt, AfterLooks(5))[0].verdict is Verdict.UNKNOWN


def test_a_seat_that_must_own_an_open_task_but_can_take_none_is_seen_at_once():
    attempt = deal(logbook_mission(17), 3, 0, 5)  # Both tasks are 9s in the hand of a seat that drafts one.
    assert solver.solve(attempt, Deadline(), max_nodes=1_000).verdict is Verdict.DOOMED


def test_the_odds_are_shown_when_time_runs_out_before_the_draws_do():
    decision, odds = chance.decide_before_draw(deal(logbook_mission(12), 4, 3, 2), AfterLooks(2_000))
    assert decision.verdict is Verdict.UNKNOWN
    assert odds.sampled
    assert 0 < odds.winning <= odds.draws < 100


def test_a_win_that_gets_no_line_is_an_error_and_no_verdict(monkeypatch):
    """The kernel's top is run as Python here, so that a fault can be put into it."""
    monkeypatch.setattr(kernel, "write_line", lambda search: False)
    monkeypatch.setattr(workspace, "advance", kernel.run_rounds)
    with pytest.raises(AssertionError, match="Real cards fit"):
        decide(deal(1, 4, 0), Deadline(), engine=Engine.SEARCH)


def test_nor_is_a_win_without_a_line_believed(monkeypatch):
    monkeypatch.setattr(solver, "solve", lambda *_, **__: Answer(Verdict.WINNABLE))
    with pytest.raises(IllegalSolution, match="no line"):
        decide(deal(1, 4, 0), Deadline(), within=9)
