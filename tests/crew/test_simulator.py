"""The simulator against the rules in model/, over random missions."""

from collections import Counter

import pytest

from crewsolve.analysis.advise.weighing import choose, weigh
from crewsolve.crew.imagining import attempt_fitting
from crewsolve.crew.match import Match
from crewsolve.crew.thinking import turns_of
from crewsolve.model.answer import choice_fault
from crewsolve.model.game import Game, replay
from crewsolve.model.radio import radio_faults, true_position
from crewsolve.model.referee import Status
from crewsolve.model.turns import Ask
from crewsolve.model.validation import validate, validate_view
from crewsolve.model.view import seen_by
from crewsolve.support.dice import Dice
from tests.crew.games import random_match, turns


def by_policy(match, distress):
    return lambda turn: choose(match.view(turn.seat), turn, samples=0, distress=distress)


def test_the_simulator_equals_game_and_the_referee():
    outcomes, asks = Counter(), Counter()
    for index in range(150):
        match, distress = random_match(index)
        dealt = match.attempt
        for turn in turns(match, Dice(index), by_policy(match, distress)):
            asks[turn.ask] += 1
            if turn.ask is Ask.CARD:
                game = Game(match.attempt)
                cards = [choice.card for choice in turn.choices]
                assert (turn.seat, cards, game.outcome) == (game.turn, game.legal_cards(), Status.UNFINISHED)
            elif turn.ask is Ask.RADIO:
                hand = Game(match.attempt).hands[turn.seat]
                shown = {signal.card for signal in match.attempt.radio if signal.seat == turn.seat}
                assert {choice.card for choice in turn.choices[:-1]} == {
                    card for card in hand if true_position(card, hand) and card not in shown
                }
        played = match.attempt
        validate(played)
        assert replay(played)[:2] == (match.outcome, len(played.tricks))
        assert radio_faults(played) == []
        assert choice_fault(dealt, played, distress) is None
        outcomes[match.outcome] += 1
    assert min(outcomes[Status.WON], outcomes[Status.LOST]) > 10
    assert set(asks) == set(Ask)


def test_the_policy_plays_in_the_simulator_as_it_does_from_views_alone():
    for index in range(70):
        (inside, distress), (outside, _) = random_match(index), random_match(index)
        inside.finish_by_policy()
        while turn := outside.turn:
            outside.choose(by_policy(outside, distress)(turn))
        assert outside.attempt == inside.attempt


def test_a_match_resumes_from_its_record_and_a_view_offers_the_same_turn():
    for index in range(60):
        match, distress = random_match(index)
        for turn in turns(match, Dice(index), by_policy(match, distress)):
            view = match.view(turn.seat)
            validate_view(view)
            assert turn in turns_of(view, distress=distress)
            resumed = Match(match.attempt, distress=distress)
            if turn.ask in (Ask.RADIO, Ask.PASS):  # Silence and a half-made pass are not recorded.
                assert resumed.out_of_turn(turn.seat, turn.ask) == turn
            elif turn.ask is not Ask.CARD or resumed.turn.ask is not Ask.RADIO:
                assert resumed.turn == turn


@pytest.mark.parametrize("samples", [0, 8])
def test_moving_the_unseen_cards_changes_no_choice(samples):
    """Each kind of choice is made again in another deal that looks the same from that seat."""
    moved = Counter()
    for index in range(400):
        match, distress = random_match(index)
        for turn in turns(match, Dice(index), by_policy(match, distress)):
            if moved[turn.ask] >= 6 or (turn.ask is Ask.CARD and Dice(index, turn).random() < 0.9):
                continue
            view = match.view(turn.seat)
            other = attempt_fitting(view, seed=index)
            moved[turn.ask] += other.hands != match.attempt.hands
            here, there = (
                weigh(seen_by(attempt, turn.seat), turn, samples=samples, distress=distress)
                for attempt in (match.attempt, other)
            )
            assert here == there
        if len(moved) == len(Ask) and min(moved.values()) >= 3:
            return
    pytest.fail(f"too few of some kind: {moved}")


def test_an_imagined_attempt_is_valid_and_gives_the_same_view():
    for index in range(60):
        match, distress = random_match(index)
        dice = Dice(index)
        for turn in turns(match, dice, by_policy(match, distress)):
            if dice.random() < 0.1:
                view = match.view(dice.choice(range(match.attempt.seats)))
                imagined = attempt_fitting(view, seed=turn.seat)
                validate(imagined)
                assert seen_by(imagined, view.seat) == view
                assert radio_faults(imagined) == []
