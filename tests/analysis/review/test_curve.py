"""The attempt as its players saw it. Nothing here depends on how well the crew plays."""

import json
from dataclasses import replace
from types import SimpleNamespace

import pytest

import crewsolve
from crewsolve.analysis.advise.weighing import Weighing
from crewsolve.analysis.review.as_seen import comparing
from crewsolve.analysis.review.judgements import MARGIN, Judgement
from crewsolve.analysis.review.reviewing import review
from crewsolve.crew.thinking import Thought
from crewsolve.formats.files import loads
from crewsolve.formats.json.view import view_to_json
from crewsolve.model.attempt import Position, Signal
from crewsolve.model.cards import Card
from crewsolve.model.game import Game, replay
from crewsolve.model.radio import signal_fault
from crewsolve.model.turns import Ask, Option
from crewsolve.report.review.json import review_to_json
from crewsolve.report.review.words import summary
from crewsolve.support.dice import Dice
from tests.analysis.review.games import drafted, played, with_pass
from tests.analysis.review.running import lines, run

HANDS = """hands:
  North: P2 P6 B6 B9 G2 G3 G6 G9 R3 R4
  East:  P3 P8 P9 B3 B4 B8 G1 Y3 Y7 R2
  South: P1 P4 P5 B2 B7 G4 G5 G7 Y1 Y9
  West:  rest
"""
CASES = [
    (3, 4, False),
    (14, 3, True),
    (12, 2, False),
    (12, 4, True),
    (23, 5, False),
    (46, 4, True),
    (33, 2, True),
]


def game(mission, players, passing):
    dice, attempt = Dice("curve"), drafted(mission, players, 0)
    return played(
        with_pass(attempt, dice) if passing else attempt, dice, 4 * attempt.seats, careful=True, radio=True
    )


@pytest.mark.parametrize("case", CASES)
def test_every_pick_signal_and_card_has_its_point(case):
    attempt = game(*case)
    curve = review(attempt, samples=2).curve
    cards = {ask: [moment.card for moment in curve if moment.ask is ask] for ask in Ask}
    assert sorted(cards[Ask.TASK]) == sorted(task.card for task in attempt.tasks)
    assert cards[Ask.RADIO] == [signal.card for signal in attempt.radio]
    assert cards[Ask.CARD] == attempt.plays
    assert [moment.step for moment in curve] == sorted(moment.step for moment in curve)
    assert all(moment.player == attempt.decider(moment.seat) for moment in curve)
    assert all(0 <= moment.after <= moment.before <= 1 and not moment.costly for moment in curve)


@pytest.mark.parametrize("case", CASES)
def test_one_hand_gets_the_same_points_as_it_has_in_the_full_record(case):
    attempt = game(*case)
    whole, seat = review(attempt, samples=4), attempt.commander
    judged = [mistake.step for mistake in (whole.blamed, whole.second_mistake) if mistake]
    found = crewsolve.review(Game(attempt).view(seat), samples=4)
    assert (found.outcome, found.start, found.mistake) == (whole.outcome, "depends", None)
    assert {moment.player for moment in found.curve} == {seat}
    assert [each for each in found.curve if each.step not in judged] == [
        each for each in whole.curve if each.player == seat and each.step not in judged
    ]


def test_a_record_with_one_hand_shows_no_card_that_its_player_did_not_see():
    attempt = game(3, 4, False)
    text = json.dumps(view_to_json(Game(attempt).view(1)))
    shown = run("review", "-", "--samples", 4, text=text)
    (answer,) = lines(run("review", "-", "--json", "--samples", 4, text=text))
    assert shown.exit_code == 0
    assert "only East's hand" in " ".join(shown.stdout.split())
    assert (answer["seat"], answer["readings"] > 1) == (1, True)
    for card in (
        attempt.deck
        - attempt.hands[1]
        - {*attempt.plays}
        - {task.card for task in attempt.tasks}
        - {signal.card for signal in attempt.radio}
    ):
        assert card.name not in shown.stdout + json.dumps(answer)


def test_passing_up_a_sure_win_for_a_sure_loss_is_costly():
    attempt = loads(f"{HANDS}tasks: North: Y3\ntricks:\n P2 P8 P1 P7\n Y3 Y1 Y2 P6")
    found = review(attempt, samples=30)
    last = found.curve[-1]
    assert (last.card, last.best in (Card.R3, Card.R4), last.costly) == (Card.P6, True, True)
    assert last.after < MARGIN < 1 - MARGIN < last.before
    assert found.hindsight.judgement is Judgement.AVOIDABLE
    assert review_to_json(found)["curve"][-1]["text"].startswith(
        "In trick 2 North played pink 6: a bot crew wins"
    )


WON = f"{HANDS}tasks: North: Y3\nradio: East Y3 lowest before trick 1\ntricks:\n P2 P8 P1 P7\n Y3 Y1 Y2 R3"


def crew_with(monkeypatch, losses, *, error=0.02, on_looks=(1, 2, 3)):
    """Every choice gets 70%, less its loss on those looks."""

    def figures(turn, look):
        loss = {choice: losses.get(choice.card, 0) * (look in on_looks) for choice in turn.choices}
        return [
            Option(each, 0.5, 0.7 - loss[each], 0, 1, 64, error=error) for each in sorted(loss, key=loss.get)
        ]

    def later_look(view, turn, seed, even_odds=False):
        evidence = SimpleNamespace(options=lambda: figures(turn, seed + 1))
        return SimpleNamespace(gather=lambda *_: evidence) if seed else Thought(view, turn)

    monkeypatch.setattr(Weighing, "options", lambda weighing: figures(weighing.thought.turn, 1))
    monkeypatch.setattr(comparing, "Thought", later_look)
    monkeypatch.setattr(comparing, "lifted", lambda options, ahead: options)
    monkeypatch.setattr(comparing, "SAMPLES_OF_ADVICE", 24)  # The real rollouts are not looked at.


def test_a_costly_choice_is_marked_in_an_attempt_that_was_won(monkeypatch, save):
    crew_with(monkeypatch, {Card.P8: 0.3})
    found = review(loads(WON))
    assert [(each.card, round(each.before - each.after, 2)) for each in found.curve if each.costly] == [
        (Card.P8, 0.3)
    ]
    assert "1 choice may be worth a second look, though it all came right" in summary(found)[-1]
    assert "<Moment: card P8 by seat 1 in trick 1, 70% to 40%, costly>" in repr(found.curve)
    assert "P8 70>40!" in run("review", save(WON)).stdout


@pytest.mark.parametrize("doubt", [{"error": 0.15}, {"on_looks": [1, 3]}])
def test_a_lead_that_may_be_noise_costs_nothing(monkeypatch, doubt):
    crew_with(monkeypatch, {Card.P8: 0.3}, **doubt)
    found = review(loads(WON))
    assert all(each.best is each.card and not each.costly for each in found.curve)
    assert summary(found)[-1] == "As the players saw it, no choice stands out as costly."


def test_a_small_loss_is_shown_but_not_marked(monkeypatch):
    crew_with(monkeypatch, {Card.P8: 0.08})
    (moment,) = (each for each in review(loads(WON)).curve if each.best is not each.card)
    assert (moment.card, moment.costly) == (Card.P8, False)


def test_a_lead_that_rests_on_the_bots_habits_blames_nobody(monkeypatch):
    crew_with(monkeypatch, {Card.P8: 0.3, Card.P6: 0.3}, on_looks=[1, 2])
    found = review(loads(WON.replace("Y2 R3", "Y2 P6")), samples=20)
    assert not any(each.costly for each in found.curve)
    assert found.hindsight.judgement is Judgement.TOO_CLOSE
    assert "rests on guessing the hands" in summary(found)[-1]


@pytest.mark.parametrize(("silence_loses", "costly"), [(0, False), (0.3, True)])
def test_a_signal_is_costly_only_if_another_was_needed(monkeypatch, silence_loses, costly):
    crew_with(monkeypatch, {Card.Y3: 0.3, None: silence_loses})
    (signal,) = (each for each in review(loads(WON)).curve if each.ask is Ask.RADIO)
    assert signal.costly == costly


def test_a_pick_is_set_only_against_tasks_that_were_surely_there():
    tasks = "North: P3 B3\nEast: P1 G5\nSouth: Y2 Y4\nWest: B9 G2"
    grouped = review(loads(f"{HANDS}tasks:\n{tasks}"), samples=2).curve
    assert [len(each.comparison.options) for each in grouped] == [7, 5, 3, 1, 1, 1, 1, 1]
    tasks = "North: P3\nEast: P1\nSouth: Y2\nWest: B9\nNorth: B3\nEast: G5\nSouth: Y4\nWest: G2"
    in_turn = review(loads(f"{HANDS}tasks:\n{tasks}"), samples=2).curve
    assert [len(each.comparison.options) for each in in_turn] == [8, 7, 6, 5, 4, 3, 2, 1]


def test_an_untrue_signal_is_left_out():
    attempt = replace(loads(WON), radio=(Signal(1, 1, Card.P8, Position.ONLY),))
    assert signal_fault(attempt, 0)
    assert review(attempt, samples=4).curve == review(replace(attempt, radio=()), samples=4).curve


def test_play_after_the_end_has_no_points():
    attempt = played(drafted(4, 4, 0), Dice(0), to_the_end=True)
    assert review(attempt, samples=2).curve[-1].step == 4 * replay(attempt).trick - 1 < 39


def test_too_few_deals_give_no_all_clear():
    assert summary(review(loads(WON), samples=4)) == ["The mission was won in trick 2."]


def test_the_review_and_advice_give_one_position_the_same_figures():
    attempt = loads(f"{HANDS}tasks: North: G4, East: P8\ntricks:\n G2 G1 G4 G8")
    found = review(attempt)
    cards = [moment for moment in found.curve if moment.ask is Ask.CARD]
    assert len(cards) == 4
    for moment in cards:
        advice = crewsolve.advise(attempt.with_plays(attempt.plays[: moment.step]), moment.seat)
        assert list(moment.comparison.options.values()) == advice.parts[-1].options
    hindsight = found.hindsight
    assert hindsight.comparison == cards[found.mistake.step].comparison
    assert all(hindsight.comparison.chance(card) <= hindsight.share(card) for card in hindsight.wins)
