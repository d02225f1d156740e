"""One search for all the legal cards of a position."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from crewsolve.analysis import engines
from crewsolve.analysis.engines import decide, decide_cards
from crewsolve.formats.mission_file import logbook_mission
from crewsolve.model.answer import Engine, Verdict, checked_solution
from crewsolve.model.choices import settlements
from crewsolve.model.dealing import deal
from crewsolve.model.game import Game
from crewsolve.search.lazy import workspace
from crewsolve.support.deadline import Deadline
from crewsolve.support.dice import Dice
from tests.corpus import corpus
from tests.small_games import can_win, late_position, small_deal

POSITIONS = [attempt for attempt, _ in corpus("positions")]
HARD = next(attempt for attempt, _ in corpus("missions") if attempt.id == "missions-610")


def verdicts(attempt, deadline=None, **options):
    decisions = decide_cards(attempt, deadline or Deadline(), **options)
    return {card: decision.verdict for card, decision in decisions.items()}


def compare(attempts, is_winnable):
    """Returns how many cards won and lost."""
    seen = []
    for attempt in attempts:
        decisions = decide_cards(attempt, Deadline(), engine=Engine.SEARCH)
        assert list(decisions) == Game(attempt).legal_cards()
        for card, decision in decisions.items():
            after = attempt.with_plays([*attempt.plays, card])
            assert decision.verdict == ("winnable" if is_winnable(after) else "doomed"), (attempt, card)
            if decision.solution and Game(attempt).outcome == "unfinished":
                assert checked_solution(after, decision.solution) == decision.solution
            seen.append(decision.verdict)
    return seen.count("winnable"), seen.count("doomed")


@pytest.mark.parametrize("first_run", [250, 2])
def test_each_card_of_a_late_position_agrees_with_brute_force(first_run, monkeypatch):
    monkeypatch.setattr(workspace, "_FIRST_RUN", first_run)
    assert min(compare((late_position(Dice("turn", first_run, n)) for n in range(200)), can_win)) > 50


def test_each_card_of_a_small_deal_agrees_with_brute_force(short_deck):
    attempts = (next(settlements(small_deal(Dice("turn", n)))) for n in range(120))
    assert min(compare(attempts, can_win)) > 30


def test_each_card_of_a_full_deal_gets_the_verdict_that_it_gets_alone():
    assert min(compare(POSITIONS, lambda after: decide(after, Deadline()).solution)) > 300


def test_verdicts_are_the_same_without_lines_from_cpsat_and_from_several_threads():
    alone = [verdicts(attempt) for attempt in POSITIONS[:60]]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda attempt: verdicts(attempt, lines=False), POSITIONS[:60])) == alone
    assert [verdicts(attempt, engine=Engine.CPSAT) for attempt in POSITIONS[:3]] == alone[:3]


def test_a_spent_budget_is_unknown_and_auto_then_asks_cpsat(monkeypatch):
    assert set(verdicts(HARD, Deadline(0)).values()) == {Verdict.UNKNOWN}
    decisions = decide_cards(HARD, Deadline(), max_nodes=100).values()
    assert Verdict.UNKNOWN in [decision.verdict for decision in decisions]
    assert max(decision.nodes for decision in decisions) < 1_000
    attempt = POSITIONS[0]
    expected = verdicts(attempt)
    monkeypatch.setattr(engines, "HAND_OVER_NODES", 1)
    assert Engine.CPSAT in [decision.engine for decision in decide_cards(attempt, Deadline()).values()]
    assert verdicts(attempt) == expected


def test_another_thread_can_cancel_the_search(monkeypatch):
    whole, advance = Deadline(), workspace.advance

    def advance_then_cancel(*arguments):
        advance(*arguments)
        canceller = threading.Thread(target=whole.cancel)
        canceller.start()
        canceller.join()

    monkeypatch.setattr(workspace, "_SLICE", 100)
    monkeypatch.setattr(workspace, "advance", advance_then_cancel)
    decisions = decide_cards(HARD, whole.share(0.5)).values()
    assert Verdict.UNKNOWN in [decision.verdict for decision in decisions]
    assert 100 <= sum(decision.nodes for decision in decisions) < 1_000


def test_open_choices_are_refused():
    with pytest.raises(ValueError, match="owners"):
        decide_cards(deal(logbook_mission(8), 4, 1), Deadline())
