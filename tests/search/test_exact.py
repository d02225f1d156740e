"""The search against brute force through the referee, planted wins and the corpus."""

from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crewsolve.analysis.engines import decide
from crewsolve.analysis.solve.chance import decide_before_draw
from crewsolve.analysis.solve.solving import solve_valid
from crewsolve.model.answer import Engine, Verdict, checked_solution
from crewsolve.model.choices import drawable_cards, settlements
from crewsolve.model.game import Game, replay
from crewsolve.model.referee import Status
from crewsolve.search.lazy import solver, workspace
from crewsolve.support.deadline import Deadline
from crewsolve.support.dice import Dice
from tests.corpus import corpus
from tests.search.planted import planted_win
from tests.small_games import can_win, late_question, small_deal, small_question

dice = st.integers(0, 10**9).map(Dice)


@pytest.fixture(params=["one run", "restarts"])
def phase(request, monkeypatch):
    """Small games end within the first run, so they are also searched with one that stops at once."""
    if request.param == "restarts":
        monkeypatch.setattr(workspace, "_FIRST_RUN", 2)
    return request.param


def agree(questions):
    """Compare with brute force. Returns how many were winnable and doomed, for a finished game is neither."""
    verdicts = []
    for attempt, options in questions:
        # With only three tricks, a few conditions fit no mask.
        if replay(attempt).status is Status.UNFINISHED and solver.can_solve(attempt):
            answer = solver.solve(attempt, Deadline(), **options)
            assert answer.verdict == ("winnable" if can_win(attempt, **options) else "doomed"), attempt
            if answer.solution:
                win = checked_solution(attempt, answer.solution, may_pass=options.get("must_pass", False))
                assert len(win.tricks) <= (options["within"] or 13)
            verdicts.append(answer.verdict)
    return verdicts.count("winnable"), verdicts.count("doomed")


def test_late_positions_with_random_missions(phase):
    assert min(agree(late_question(Dice(phase, index)) for index in range(300))) >= 35


def test_small_deals_with_every_kind_of_choice(phase, short_deck):
    assert min(agree(small_question(Dice(phase, index)) for index in range(120))) >= 18


@settings(max_examples=400)
@given(dice)
def test_a_planted_win_is_never_doomed(dice):
    win = planted_win(dice)
    position = win.with_plays(win.plays[: dice.choice([0, 0, dice.choice(range(len(win.plays)))])])
    within = dice.choice([None, len(win.tricks)])
    decision = decide(position, Deadline(), within=within, max_nodes=300_000)
    assert decision.verdict is not Verdict.DOOMED


@settings(max_examples=100)
@given(dice)
def test_a_planted_pass_is_never_left_out(dice):
    while not (win := planted_win(dice)).distress or win.draw:
        pass
    unpassed = replace(win, tricks=(), distress=None)
    with workspace.borrow_workspace() as space:
        assert win.distress in (each.distress for each in solver._with_passes(space, [unpassed]) if each)


@pytest.mark.parametrize("name", ["missions", "positions", "open", "distress"])
def test_the_corpus(name):
    for attempt, verdict in corpus(name):
        result = solve_valid(attempt, engine=Engine.SEARCH, distress=name == "distress", timeout=None)
        assert result.verdict == verdict, attempt.id
        assert name != "distress" or result.solution.distress


@settings(max_examples=60)
@given(dice)
def test_shortest_and_moves(short_deck, dice):
    attempt = next(settlements(small_deal(dice)))
    result = solve_valid(attempt, shortest=True, moves=True)
    for card, verdict in result.moves.items():
        assert (verdict is Verdict.WINNABLE) == can_win(attempt.with_plays([card]))
    if result.solution:
        tricks = len(result.solution.tricks)
        assert result.shortest
        assert tricks == 1 or not can_win(attempt, within=tricks - 1)


def first_tricks(attempt):
    if len(attempt.plays) == attempt.seats:
        return [attempt]
    cards = Game(attempt).legal_cards()
    return [done for card in cards for done in first_tricks(attempt.with_plays([*attempt.plays, card]))]


def wins_by_draw(opening):
    return [can_win(replace(opening, draw=draw)) for draw in product(*drawable_cards(opening))]


def test_an_unknown_draw_is_a_minimising_node(short_deck):
    seen = []
    for index in range(150):
        attempt = small_deal(Dice("draw", index))
        attempt = replace(attempt, draw=None, mission=replace(attempt.rules, draw=True))
        if attempt.seats > 3 or len(list(settlements(attempt))) > 4:
            continue
        odds = [
            wins_by_draw(opening) for settled in settlements(attempt) for opening in first_tricks(settled)
        ]
        expected = "winnable" if any(map(all, odds)) else "chance" if any(map(any, odds)) else "doomed"
        decision, chance = decide_before_draw(attempt, Deadline())
        assert decision.verdict == expected, index
        if chance:
            counted = wins_by_draw(chance.opening)
            assert (chance.winning, chance.draws, chance.sampled) == (sum(counted), len(counted), False)
        seen.append(expected)
    assert min(map(seen.count, ["winnable", "chance", "doomed"])) >= 5
