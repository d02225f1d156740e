"""The encoding against brute force through the referee, and against the corpus."""

from collections import Counter
from dataclasses import replace

import pytest

from crewsolve import cpsat
from crewsolve.analysis.engines import decide
from crewsolve.cpsat import engine
from crewsolve.formats.mission_file import logbook_mission
from crewsolve.model.answer import Engine, Verdict, checked_solution
from crewsolve.model.cards import SUIT_CARDS, Suit
from crewsolve.model.conditions import NeverWinWith, WinWith
from crewsolve.model.dealing import deal
from crewsolve.model.game import replay
from crewsolve.model.mission import Mission
from crewsolve.support.deadline import Deadline
from crewsolve.support.dice import Dice
from crewsolve.support.errors import BadInput
from tests.corpus import corpus
from tests.goal_games import late_goal_question, planted_goals, small_goal_question
from tests.small_games import can_win, late_question, small_question


@pytest.fixture(params=["quick", "thorough"])
def stage(request, monkeypatch):
    """Easy games never reach the second stage, so each stage is run alone."""
    monkeypatch.setattr(engine, "STAGES", [getattr(engine, request.param.upper())])
    return request.param


def agrees_with_brute_force(attempt, **options):
    expected = can_win(attempt, **options)
    answer = cpsat.solve(attempt, Deadline(), **options)
    assert answer.verdict is (Verdict.WINNABLE if expected else Verdict.DOOMED), (attempt, options)
    if expected:
        must_pass = options.get("must_pass", False)
        solution = checked_solution(attempt, answer.solution, may_pass=must_pass)
        assert len(solution.tricks) <= (options["within"] or 13)
        assert solution.distress or not must_pass
    return expected


def test_late_positions_with_random_missions(stage):
    questions = (late_question(Dice(stage, index)) for index in range(150))
    wins = Counter(agrees_with_brute_force(game, **options) for game, options in questions)
    assert min(wins[True], wins[False]) > 28


def test_small_deals_with_every_kind_of_choice(stage, short_deck):
    questions = (small_question(Dice(stage, index)) for index in range(120))
    wins = Counter(agrees_with_brute_force(game, **options) for game, options in questions)
    assert min(wins[True], wins[False]) > 20


@pytest.mark.parametrize(
    ("name", "step"),
    [
        ("missions", 15),
        ("positions", 9),
        ("open", 6),
        ("distress", 8),
        ("deep-sea-missions", 12),
        ("deep-sea-open", 9),
        ("deep-sea-tasks", 4),
    ],
)
def test_a_slice_of_the_corpus(name, step):
    for attempt, verdict in corpus(name, step):
        decision = decide(attempt, Deadline(), engine=Engine.CPSAT, distress=name == "distress")
        assert decision.verdict == verdict, attempt.id


def test_suit_lengths_rule_out_no_win_of_a_full_deal(monkeypatch):
    monkeypatch.setattr(engine, "STAGES", [engine.THOROUGH])
    for attempt, verdict in corpus("missions", 71):
        assert decide(attempt, Deadline(), engine=Engine.CPSAT).verdict == verdict, attempt.id


def test_a_first_stage_that_gives_up_is_not_doom(monkeypatch):
    hopeless = engine.QUICK._replace(parameters={**engine.QUICK.parameters, "max_deterministic_time": 0})
    attempt = deal(logbook_mission(47), 4, 0)
    monkeypatch.setattr(engine, "STAGES", [hopeless])
    assert cpsat.solve(attempt, Deadline()).verdict is Verdict.UNKNOWN
    monkeypatch.setattr(engine, "STAGES", [hopeless, engine.THOROUGH])
    assert cpsat.solve(attempt, Deadline()).verdict is Verdict.WINNABLE


@pytest.mark.parametrize(
    "conditions", [(), (WinWith(SUIT_CARDS[Suit.GREEN]),), (NeverWinWith(SUIT_CARDS[Suit.GREEN]),)]
)
def test_with_nothing_to_do_the_first_trick_wins(conditions):
    attempt = deal(Mission(conditions=conditions), 3, 0, challenge=True)
    assert len(decide(attempt, Deadline(), engine=Engine.CPSAT, within=1).solution.tricks) == 1
    assert cpsat.solve(attempt, Deadline(), within=0).verdict is Verdict.DOOMED


def test_a_draw_must_be_given():
    with pytest.raises(BadInput, match="mission 12 only with its draw"):
        cpsat.solve(deal(logbook_mission(12), 4, 0), Deadline())


def test_no_pass_can_be_chosen_after_play():
    attempt = cpsat.solve(deal(2, 4, 0), Deadline()).solution
    with pytest.raises(BadInput, match="already played"):
        cpsat.solve(replace(attempt, tricks=attempt.tricks[:1]), Deadline(), must_pass=True)


def test_answers_repeat():
    attempt = deal(logbook_mission(40), 5, 0)
    assert cpsat.solve(attempt, Deadline()) == cpsat.solve(attempt, Deadline(100))


def test_late_positions_with_random_goals():
    questions = (late_goal_question(Dice("late", index)) for index in range(100))
    wins = Counter(agrees_with_brute_force(game, **options) for game, options in questions)
    assert min(wins[True], wins[False]) > 20


def test_small_deals_with_random_goals_and_every_way_to_choose_owners(short_deck):
    questions = (small_goal_question(Dice("small", index)) for index in range(80))
    wins = Counter(agrees_with_brute_force(game, **options) for game, options in questions)
    assert min(wins[True], wins[False]) > 8


def test_a_planted_win_of_random_goals_meets_the_encoding():
    for index in range(40):
        win = planted_goals(Dice("planted goals", index))
        position = win.with_plays(win.plays[: min(replay(win).trick - 1, 3) * win.seats])
        answer = cpsat.solve(position, Deadline(), within=replay(win).trick)
        assert len(checked_solution(position, answer.solution).tricks) <= replay(win).trick
