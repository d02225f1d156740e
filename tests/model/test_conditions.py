"""Each condition and each ruling of the logbook, won and lost."""

import pytest

from crewsolve.formats.fields import Value
from crewsolve.formats.mission_file import read_mission
from crewsolve.model.attempt import Direction, Pass
from tests.model.tiny import EAST, NORTH, SOUTH, cards, outcome


def own(**condition):
    return read_mission(Value({"conditions": [condition]}))


def test_5_the_chosen_player_wins_no_trick_up_to_the_last():
    hands, rules = "P5 R4 | P1 P9 | P2 P3", {"mission": 5, "roles": {"chosen": EAST}}
    assert outcome(hands, "R4 P9 P2", **rules) == "unfinished"
    assert outcome(hands, "R4 P9 P2 | P5 P1 P3", **rules) == "won in 2"
    assert outcome(hands, "P5 P9 P2", **rules) == "lost in 1: East won 1 trick but was allowed none"


def test_9_a_colour_1_wins_a_trick_and_the_loss_waits_for_the_last():
    hands = "P1 B5 R4 | P2 B2 B3 | G2 G3 G4"
    assert outcome(hands, "R4 P2 G2 | P1 B2 G3", mission=9) == "won in 2"
    assert outcome(hands, "P1 P2 G2 | B2 G3 B5", mission=9) == "unfinished"
    assert outcome(hands, "P1 P2 G2 | B2 G3 B5 | R4 B3 G4", mission=9).startswith("lost in 3")


def test_9_rocket_1_is_no_colour_1():
    assert outcome("R1 R4 | P2 P3 | G2 G3", "R1 P2 G2 | R4 P3 G3", mission=9).startswith("lost in 2")


def test_26_two_colour_1s_each_win_a_trick():
    hands = "P1 B1 R4 | G2 G3 G4 | Y2 Y3 B2"
    assert outcome(hands, "P1 G2 B2", mission=26) == "unfinished"
    assert outcome(hands, "P1 G2 B2 | B1 G3 Y2", mission=26) == "won in 2"
    assert outcome(hands, "P1 G2 Y2 | B1 G3 B2", mission=26) == "unfinished"
    assert outcome(hands, "P1 G2 Y2 | B1 G3 B2 | Y3 R4 G4", mission=26).startswith("lost in 3")


ALL_ROCKETS = "R1 R2 R3 R4 | P1 P2 P3 P4 | B1 B2 B3 B4"
RISING = "R1 P1 B1 | R2 P2 B2 | R3 P3 B3 | R4 P4 B4"
FALLING = "R4 P1 B1 | R3 P2 B2 | R2 P3 B3 | R1 P4 B4"


def test_13_each_rocket_wins_a_trick_in_any_order():
    assert outcome(ALL_ROCKETS, FALLING, mission=13) == "won in 4"


def test_44_the_rockets_win_in_rising_order():
    assert outcome(ALL_ROCKETS, RISING, mission=44) == "won in 4"
    assert outcome(ALL_ROCKETS, FALLING, mission=44) == "lost in 1: R4 won a trick before R1 did"


@pytest.mark.parametrize("mission", [13, 44])
def test_13_and_44_a_rocket_that_is_overtrumped_or_never_played_loses(mission):
    overtrumped = outcome("R1 R4 | R2 P1 | R3 P2", "R1 R2 R3", mission=mission)
    assert overtrumped == "lost in 1: R1 had to win a trick but lost to R3"
    kept = outcome("R1 R2 R3 R4 | P1 P2 P3 | B1 B2 B3", "R1 P1 B1 | R2 P2 B2 | R3 P3 B3", mission=mission)
    assert kept == "lost in 3: R4 had to win a trick but was never played"


@pytest.mark.parametrize("mission", [13, 44])
def test_13_and_44_need_no_rocket_1_in_the_challenge_variant(mission):
    hands, tricks = "R2 R3 R4 | P1 P2 P3 | B1 B2 B3", "R2 P1 B1 | R3 P2 B2 | R4 P3 B3"
    assert outcome(hands, tricks, mission=mission, challenge=True) == "won in 3"
    assert outcome(hands, tricks, mission=mission).startswith("lost")


NINES = "P5 Y5 R4 | P9 B9 B1 | G9 Y9 G1"


def test_16_no_9_wins_and_the_mission_ends_with_the_last_9():
    assert outcome(NINES, "R4 P9 Y9 | P5 B9 G9", mission=16) == "won in 2"
    assert outcome(NINES, "P5 P9 G9", mission=16) == "lost in 1: East won a trick with P9, which is forbidden"


def test_16_an_unplayed_9_is_fine():
    assert outcome("R4 | P9 B9 | G9", "R4 P9 G9", mission=16) == "won in 1"


def test_17_play_goes_on_after_the_tasks():
    tasks = "N:B1 N:G1"
    assert outcome(NINES, "R4 B1 G1", tasks, 17) == "unfinished"
    assert outcome(NINES, "R4 B1 G1 | P5 P9 G9", tasks, 17).startswith("lost in 2: East won a trick with P9")
    assert outcome(NINES, "R4 P9 Y9 | P5 B9 G9 | Y5 B1 G1", tasks, 17) == "won in 3"


# North can win tricks with rockets, East with P9 and South with B9.
EVEN = "P1 G9 R3 R4 | P9 B1 G1 Y1 | B9 G2 Y2 Y3"


def test_29_nobody_is_ever_two_tricks_ahead():
    three = "R4 Y1 Y2 | P1 P9 Y3 | B1 B9 G9"
    assert outcome(EVEN, three, mission=29) == "unfinished"
    assert outcome(EVEN, f"{three} | G2 R3 G1", mission=29) == "won in 4"
    lost = "lost in 2: North had won 2 tricks more than East"
    assert outcome(EVEN, "R4 Y1 Y2 | R3 G1 G2", mission=29) == lost


def test_34_the_commander_also_wins_the_first_and_the_last_trick():
    assert outcome(EVEN, "R4 Y1 Y2 | P1 P9 Y3 | B1 B9 G9 | G2 R3 G1", mission=34) == "won in 4"
    assert outcome(EVEN, "P1 P9 Y3", mission=34) == "lost in 1: East won trick 1, which North had to win"
    assert outcome(EVEN, "R4 Y1 Y2 | R3 G1 G2", mission=34).startswith(
        "lost in 2: North had won 2 tricks more"
    )
    assert outcome("P1 R4 | P9 B1 | B2 B3", "R4 B1 B2 | P1 P9 B3", mission=34).startswith(
        "lost in 2: East won"
    )


def test_33_the_chosen_player_wins_exactly_one_trick_not_with_a_rocket():
    hands, rules = "P5 B5 R4 | P1 P9 R1 | G1 G2 G3", {"mission": 33, "roles": {"chosen": EAST}}
    assert outcome(hands, "R4 R1 G1 | P5 P9 G2", **rules) == "unfinished"
    assert outcome(hands, "R4 R1 G1 | B5 P1 G2 | P5 P9 G3", **rules) == "won in 3"
    assert outcome(hands, "B5 R1 G1", **rules).startswith("lost in 1: East won a trick with R1")
    twice = outcome(hands, "R4 R1 G1 | P5 P9 G2 | P1 G3 B5", **rules)
    assert twice == "lost in 3: East won 2 tricks but was allowed only 1"
    never = outcome(hands, "R4 R1 G1 | B5 P9 G2 | P5 P1 G3", **rules)
    assert never == "lost in 3: East won 0 tricks but needed 1"


def test_41_the_chosen_player_wins_just_the_first_and_last_trick_without_a_rocket():
    hands, rules = "P1 B1 R4 | P9 B9 G1 | Y1 Y2 Y3", {"mission": 41, "roles": {"chosen": EAST}}
    assert outcome(hands, "P1 P9 Y1 | G1 Y2 R4 | B1 B9 Y3", **rules) == "won in 3"
    assert (
        outcome(hands, "P1 P9 Y1 | B9 Y2 B1", **rules) == "lost in 2: East won trick 2 but was not allowed to"
    )
    assert outcome(hands, "R4 G1 Y1", **rules) == "lost in 1: North won trick 1, which East had to win"
    assert outcome("P1 R4 | R1 B9 | Y1 Y2", "P1 R1 Y1", **rules).startswith(
        "lost in 1: East won a trick with R1"
    )


def test_46_the_player_left_of_pink_9_wins_every_pink_card():
    hands = "P9 R4 | R1 P1 | B1 B2"
    assert outcome(hands, "P9 P1 B1", mission=46) == "lost in 1: North won P1, which East had to win"
    assert outcome("P9 R4 | R1 B9 | P1 B2", "P9 R1 P1 | B9 B2 R4", mission=46) == "won in 2"


def test_46_ends_with_the_last_pink_card():
    hands = "P7 P8 P9 R4 | R1 B2 B3 B4 | P1 P2 P3 G1 | P4 P5 P6 G3"
    assert outcome(hands, "P9 R1 P1 P4 | B2 P2 P5 P8 | B3 P3 P6 P7", mission=46) == "won in 3"


def test_46_the_seat_is_fixed_before_the_pass():
    hands, passed = "P9 P1 R4 | B1 B2 B3 | G1 G2 G3", Pass(Direction.LEFT, cards("P9 B1 G1"))
    assert outcome(hands, "P1 P9 G2 | B2 B1 G1 | B3 G3 R4", mission=46, distress=passed) == "won in 3"


def test_46_a_pink_card_left_unplayed_is_fine():
    assert outcome("P9 R4 | B1 | B2", "R4 B1 B2", mission=46) == "won in 1"
    assert outcome("P9 R4 | B1 | B2", "P9 B1 B2", mission=46).startswith("lost in 1")


def test_48_the_omega_task_is_done_in_the_last_trick():
    hands, tasks = "P9 B9 R4 | P1 B1 G1 | P2 B2 G2", "N:P1 N:P2 N:B1(omega)"
    assert outcome(hands, "P9 P1 P2 | R4 G1 G2 | B9 B1 B2", tasks, 48) == "won in 3"
    early = "lost in 2: task card B1 was played before the last trick"
    assert outcome(hands, "P9 P1 P2 | B9 B1 B2", tasks, 48) == early


def test_50_first_wins_tricks_1_to_4_and_last_the_last_and_others_need_not_all_win():
    hands = "R1 R2 R3 R4 P1 B1 | P9 B2 G1 G2 G3 G4 | P2 B9 Y1 Y2 Y3 Y4 | P3 B3 Y5 Y6 Y7 Y8"
    four = "R1 G1 Y1 Y5 | R2 G2 Y2 Y6 | R3 G3 Y3 Y7 | R4 G4 Y4 Y8"
    rules = {"mission": 50, "roles": {"first": NORTH, "last": SOUTH}}
    assert outcome(hands, f"{four} | P1 P9 P2 P3", **rules) == "unfinished"
    assert outcome(hands, f"{four} | P1 P9 P2 P3 | B2 B9 B3 B1", **rules) == "won in 6"
    assert (
        outcome(hands, f"{four} | B1 B2 B9 B3", **rules)
        == "lost in 5: South won trick 5 but was not allowed to"
    )
    assert outcome(hands, "P1 P9 P2 P3", **rules) == "lost in 1: East won trick 1, which North had to win"


def test_own_a_trick_count_without_a_limit_is_met_as_soon_as_it_is_reached():
    mission = own(kind="trick-count", player="commander", at_least=2)
    assert outcome(EVEN, "R4 Y1 Y2 | R3 G1 G2", mission=mission) == "won in 2"
    assert outcome("P1 R4 | P9 B1 | B2 B3", "R4 B1 B2 | P1 P9 B3", mission=mission).startswith("lost in 2")


def test_own_a_named_trick_without_only_is_met_with_that_trick():
    mission = own(kind="wins-tricks", player="right of B9", tricks=[-3])
    assert outcome(EVEN, "R4 Y1 Y2 | P1 P9 Y3", mission=mission) == "won in 2"
    assert outcome(EVEN, "R4 Y1 Y2 | R3 G1 G2", mission=mission).startswith("lost in 2: North won trick 2")


def test_own_a_wider_balance():
    mission = own(kind="balance", max_lead=2)
    assert outcome(EVEN, "R4 Y1 Y2 | R3 G1 G2 | P1 P9 Y3 | B1 B9 G9", mission=mission) == "won in 4"
    assert outcome(EVEN, "R4 Y1 Y2 | G9 G1 G2 | R3 B1 Y3", mission=mission).startswith("lost in 3")
