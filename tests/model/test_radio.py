"""Radio signals: a faulty one is a warning that names the rule."""

import pytest

from crewsolve.model.attempt import Direction, Pass, Position, Signal
from crewsolve.model.cards import Card
from crewsolve.model.radio import radio_faults
from tests.model.tiny import EAST, NORTH, SOUTH, cards, piles, tiny

HANDS = "P2 P5 P9 R4 | P1 B1 B2 G1 | P3 G2 Y1 Y2"


def signal(seat, card, position=None, before_trick=1):
    return Signal(seat, before_trick, Card[card], position and Position(position))


def faults(*signals, **fields):
    return " ".join(radio_faults(tiny(HANDS, "P9 P1 P3 | R4 G1 G2", radio=signals, **fields)))


@pytest.mark.parametrize(
    ("shown", "fault"),
    [
        (signal(NORTH, "P5", "highest"), "not their highest, lowest or only pink card"),
        (signal(NORTH, "P2", "highest"), "it is their lowest pink card, not their highest"),
        (signal(EAST, "P1", "lowest"), "it is their only pink card, not their lowest"),
        (signal(NORTH, "R4", "only"), "a rocket may not be shown"),
        (signal(NORTH, "P9", "highest", before_trick=2), "does not hold it then"),
        (signal(NORTH, "P2", "lowest", before_trick=4), "does not reach that trick"),
    ],
)
def test_a_signal_must_be_true(shown, fault):
    assert fault in faults(shown)


def test_truth_is_judged_at_that_moment():
    assert not faults(signal(NORTH, "P5", "highest", before_trick=2), signal(EAST, "P1", "only"))


def test_truth_is_judged_after_the_pass():
    passed = Pass(Direction.LEFT, cards("P2 B1 Y1"))
    assert not faults(signal(EAST, "P2", "highest"), distress=passed)
    assert "their lowest" in faults(signal(EAST, "P1", "only"), distress=passed)


def test_each_player_signals_once():
    assert "only once" in faults(signal(EAST, "P1", "only"), signal(EAST, "B2", "highest"))


def test_in_a_dead_zone_the_card_must_qualify_but_its_position_is_not_shown():
    assert not faults(signal(NORTH, "P9"), mission=6)
    assert "not their highest, lowest or only" in faults(signal(NORTH, "P5"), mission=6)
    assert "dead zone" in faults(signal(NORTH, "P9", "highest"), mission=6)


def test_a_disruption_delays_the_radio():
    assert not faults(signal(EAST, "B2", "highest", before_trick=3), mission=19)
    assert "no radio before trick 3" in faults(signal(EAST, "B2", "highest", before_trick=2), mission=19)


def test_in_mission_11_one_player_besides_the_commander_is_silent():
    north, east, south = (
        signal(NORTH, "P9", "highest"),
        signal(EAST, "P1", "only"),
        signal(SOUTH, "P3", "only"),
    )
    assert not faults(north, east, mission=11)
    assert "has no radio" in faults(east, south, mission=11)


def test_jarvis_has_no_radio():
    assert "JARVIS has no radio" in faults(signal(SOUTH, "P3", "only"), jarvis=piles(SOUTH, "P3/Y1 G2/Y2"))
