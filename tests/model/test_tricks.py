"""Following suit, winning tricks, JARVIS's piles, the distress pass and the draw."""

import pytest

from crewsolve.model.attempt import Direction, Pass
from crewsolve.model.choices import drawable_cards, passable_cards
from crewsolve.model.game import Game
from crewsolve.model.tricks import winning_card
from crewsolve.support.errors import IllegalPlay
from tests.model.tiny import EAST, NORTH, SOUTH, cards, outcome, piles, tiny


def legal(*args, **fields):
    return " ".join(map(str, Game(tiny(*args, **fields)).legal_cards()))


@pytest.mark.parametrize(
    ("trick", "winner"),
    [("P2 P9 P5", "P9"), ("P2 Y9 B9", "P2"), ("P9 R1 P8", "R1"), ("P9 R1 R2", "R2"), ("R1 Y9 P9", "R1")],
)
def test_the_highest_rocket_wins_or_else_the_highest_of_the_suit_led(trick, winner):
    assert winning_card(cards(trick)).name == winner


def test_the_commander_leads_and_then_each_winner():
    hands = "P9 B1 | P1 R4 | P2 B2"
    assert Game.at_start(tiny(hands)).turn == EAST
    assert Game(tiny(hands, "P1 P2 P9")).turn == NORTH


def test_a_player_must_follow_suit_but_need_not_win_or_trump():
    hands = "P5 B1 R4 | P1 P9 R1 | G1 Y1 R2"
    assert legal(hands, "P5") == "P1 P9"
    assert legal(hands, "P5 P1") == "G1 Y1 R2"


def test_rockets_are_a_suit():
    assert legal("P5 R4 | P1 R1 | G1 Y1", "R4") == "R1"


@pytest.mark.parametrize(
    ("tricks", "message", "place"),
    [
        ("P5 R1", "East plays R1 but must follow pink", (0, 1)),
        ("P1", "North's turn, but P1 is in East's hand", (0, 0)),
        ("P5 P1 G1 | P5", "P5 was played before", (1, 0)),
        ("P5 P1 G1 | R4 R1 Y1 | Y2", "Y2 comes after the last trick", (2, 0)),
    ],
)
def test_an_illegal_card_is_refused_with_its_place(tricks, message, place):
    with pytest.raises(IllegalPlay, match=message) as refusal:
        outcome("P5 R4 | P1 R1 | G1 Y1 Y2", tricks, "N:Y2")
    assert refusal.value.field == ("tricks", *place)


JARVIS_HANDS = "P5 P6 B5 R4 | P1 P2 B1 B2 | G1 P9 Y1 B9"
JARVIS = piles(SOUTH, "G1/P9 Y1/B9")


def test_jarvis_follows_suit_among_face_up_cards_alone():
    assert legal(JARVIS_HANDS, "P5 P1", jarvis=JARVIS) == "G1 Y1"
    with pytest.raises(IllegalPlay, match="P9 is still face down"):
        legal(JARVIS_HANDS, "P5 P1 P9", jarvis=JARVIS)


def test_jarvis_s_card_turns_up_after_the_trick():
    assert outcome(JARVIS_HANDS, "P5 P1 G1 | P6 P2 P9", "S:P2", jarvis=JARVIS) == "won in 2"
    assert outcome(JARVIS_HANDS, "P5 P1 Y1 | P6 P2 G1", "S:P2", jarvis=JARVIS).startswith("lost in 2")


def test_a_pass_to_the_left_goes_to_the_next_seat():
    hands, passed = "P9 B1 R4 | P1 B2 G2 | P2 B3 G3", cards("P9 B2 G3")
    left, right = Pass(Direction.LEFT, passed), Pass(Direction.RIGHT, passed)
    assert outcome(hands, "B1 P9 B2", "S:P9", distress=left) == "won in 1"
    assert outcome(hands, "B1 G2 B3 | P9 B2 P1", "E:P1", distress=right).startswith("lost in 2: South won P1")


def test_rockets_and_face_down_cards_are_never_passed():
    options = passable_cards(tiny(JARVIS_HANDS, jarvis=JARVIS))
    assert (options[NORTH], options[SOUTH]) == (list(cards("P5 P6 B5")), list(cards("G1 Y1")))


def test_a_card_passed_to_jarvis_takes_the_place_of_the_one_it_gave():
    game = Game.at_start(tiny(JARVIS_HANDS, jarvis=JARVIS, distress=Pass(Direction.LEFT, cards("P5 B1 G1"))))
    assert game.covers == piles(SOUTH, "B1/P9 Y1/B9").covers


DRAW_HANDS = "P9 B9 R4 | P1 B1 G1 | P2 B2 G2"


def test_the_draw_takes_each_card_to_the_left_after_trick_1():
    draw = cards("R4 G1 G2")  # East gets R4, South G1, and North G2.
    assert outcome(DRAW_HANDS, "P9 P1 P2 | G2 R4 G1", "E:G1", 12, draw=draw) == "won in 2"
    assert outcome(DRAW_HANDS, "P9 P1 P2 | G2 B1 G1", "E:G1", 12, draw=draw).startswith("lost in 2")


def test_a_card_to_be_drawn_is_not_played_in_trick_1_yet_obliges_its_holder():
    draw = cards("R4 P1 G2")
    assert legal(DRAW_HANDS, "", mission=12, draw=draw) == "P9 B9"
    assert legal(DRAW_HANDS, "P9", mission=12, draw=draw) == ""


def test_any_card_left_in_hand_may_be_drawn_rockets_too():
    assert drawable_cards(tiny(DRAW_HANDS, "P9 P1 P2", mission=12))[NORTH] == list(cards("B9 R4"))


def test_jarvis_loses_a_card_dealt_face_down_and_the_new_one_takes_its_place():
    before = tiny(JARVIS_HANDS, "P5 P1 G1", mission=12, jarvis=JARVIS)
    assert drawable_cards(before)[SOUTH] == list(cards("P9 B9"))
    covered = Game(tiny(JARVIS_HANDS, "P5 P1 G1", mission=12, jarvis=JARVIS, draw=cards("P6 B1 B9")))
    assert (covered.face_up(SOUTH), covered.covers) == (set(cards("P9 Y1")), piles(SOUTH, "Y1/B1").covers)
    turned_up = Game(tiny(JARVIS_HANDS, "P5 P1 G1", mission=12, jarvis=JARVIS, draw=cards("P6 B1 P9")))
    assert turned_up.face_up(SOUTH) == set(cards("B1 Y1"))
