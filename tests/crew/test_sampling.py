"""The deals that rollouts use."""

from collections import Counter
from dataclasses import replace

import pytest

import crewsolve
from crewsolve import BadInput, Card
from crewsolve.crew.compiled.entries import DEALT
from crewsolve.crew.compiled.layers import Weights
from crewsolve.crew.loading import fitted
from crewsolve.crew.thinking import turns_of
from crewsolve.model.attempt import Position, Signal
from crewsolve.model.validation import validate_view
from crewsolve.model.view import seen_by
from tests.commands.support import HANDS

# North holds P2 P6 B6 B9 G2 G3 G6 G9 R3 R4.
NORTH = seen_by(crewsolve.attempt(HANDS, {"North": "G4"}), 0)


def with_radio(*signals, **changes):
    radio = tuple(
        Signal(seat, 1, Card[card], position and Position(position)) for seat, card, position in signals
    )
    validate_view(view := replace(NORTH, radio=radio, **changes))
    return view


def sampled_hands(view, count):
    """With weights of zero the network has no opinion, so all deals that fit are equally likely."""
    simulator = fitted(view, weights=Weights())
    simulator.opinion()
    for _ in range(count):
        simulator.deal()
        hands = [sight.hand for sight in simulator.memory.worlds[DEALT].sights[:4]]
        yield [{card for card in Card if hand >> card & 1} for hand in hands]


def test_deals_are_as_frequent_as_counting_says():
    """East has green 5 as its highest, so it also has green 1, green 4 or both."""
    lower = Counter(
        len(hands[1] & {Card.G1, Card.G4}) for hands in sampled_hands(with_radio((1, "G5", "highest")), 3000)
    )
    # Its other nine cards come from 25 that are not green: 2 C(25,8) hands with one, and C(25,7) with both.
    assert set(lower) == {1, 2}
    assert lower[2] / 3000 == pytest.approx(480_700 / (480_700 + 2 * 1_081_575), abs=0.025)


def test_in_a_dead_zone_the_card_is_the_highest_or_the_lowest():
    view = with_radio((1, "Y5", None), mission=crewsolve.Mission(name="dead", tasks=1, dead_zone=True))
    sides = Counter(
        frozenset(card > Card.Y5 for card in hands[1] if card.suit is Card.Y5.suit and card is not Card.Y5)
        for hands in sampled_hands(view, 1000)
    )
    assert frozenset([True, False]) not in sides
    assert sides[frozenset([True])] == pytest.approx(sides[frozenset([False])], rel=0.25)


@pytest.mark.parametrize(
    ("signals", "cause"),
    [
        ([(1, "G1", "only"), (2, "G4", "only"), (3, "G5", "only")], "nobody can hold G7 G8"),
        ([(1, "G1", "highest")], "East showed G1 as highest"),
        ([(1, "G4", "highest"), (2, "G5", "highest"), (3, "G1", "lowest")], "East showed G4 as highest"),
    ],
)
def test_a_view_that_no_deal_fits_is_refused_with_its_cause(signals, cause):
    with pytest.raises(BadInput, match=f"No deal fits this view.*{cause}"):
        turns_of(with_radio(*signals))


@pytest.mark.parametrize(
    ("signal", "tricks", "cause"),
    [
        ((1, "G5", "highest"), [["G2", "G8"]], "East showed G5 as highest, so East cannot have played G8"),
        ((1, "G5", "only"), [["G2", "G1"]], "East cannot have played G1"),
        ((1, "G5", "highest"), [["G9", "G5", "G1", "G4"]], "the rest of the colour cannot lie so"),
    ],
)
def test_play_that_belies_a_signal_is_refused(signal, tricks, cause):
    view = with_radio(signal, tricks=tuple(tuple(map(Card.named, trick)) for trick in tricks))
    with pytest.raises(BadInput, match=cause):
        turns_of(view)
