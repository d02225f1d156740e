"""The choices before trick 1, and the referee's check of a solution's."""

from dataclasses import replace

import pytest

from crewsolve.model.answer import checked_solution
from crewsolve.model.attempt import Direction, Pass
from crewsolve.model.choices import legal_splits, owner_choices, role_choices, token_choices
from crewsolve.support.errors import IllegalSolution
from tests.model.tiny import EAST, NORTH, SOUTH, cards, tasks_of, tiny

THREE = "P9 B1 R4 | P1 B9 G1 | P2 B2 G9"
FIVE = "P9 R4 | P1 B1 | P2 B2 | P3 B3 | P4 B4"


def accepted(asked, tricks, tasks=None, may_pass=False, **choices):
    solution = replace(asked, tricks=tiny(THREE, tricks).tricks, **choices)
    solution = replace(solution, tasks=tasks_of(tasks)) if tasks else solution
    return checked_solution(asked, solution, may_pass=may_pass) == solution


def test_a_draft_goes_clockwise_from_the_commander():
    assert legal_splits(tiny("P1 | P2 | R4", tasks="B1 B2 B3 B4 B5")) == ((2, 1, 2),)


def test_a_decision_gives_everything_to_one_player_but_not_the_commander():
    assert set(legal_splits(tiny(THREE, tasks="P1 P2", mission=20))) == {(0, 2, 0), (0, 0, 2)}


def test_a_distribution_is_any_even_split():
    splits = legal_splits(tiny(THREE, tasks="P1 P2 P3 P4 P5 P6 P7", mission=32))
    assert set(splits) == {(3, 2, 2), (2, 3, 2), (2, 2, 3)}


def test_a_handover_needs_five_players_and_mission_25_or_later():
    tasks = "P1 P2 P3 P4 P5 P6"
    assert len(legal_splits(tiny(FIVE, tasks=tasks, mission=25))) == 1 + 5 * 4
    assert len(legal_splits(tiny(THREE, tasks=tasks, mission=25))) == 1
    assert len(legal_splits(tiny(FIVE, tasks="P1 P2 P3 P4 P5", mission=22))) == 1


def test_a_partial_draft_is_completed_in_every_legal_way():
    choices = set(owner_choices(tiny(THREE, tasks="E:P1 P2 B1")))
    assert choices == {tasks_of("E:P1 N:P2 S:B1"), tasks_of("E:P1 S:P2 N:B1")}


def test_tokens_change_only_while_every_task_is_open():
    assert len(token_choices(tiny(THREE, tasks="P1(1) P2(2) P3(3) P4(4) P5(5)", mission=23))) == 1 + 10
    assert len(token_choices(tiny(THREE, tasks="P1(1) P2(2) P3(3) P4 P5 P6 P7 P8", mission=40))) == 1 + 3 * 5
    assert len(token_choices(tiny(THREE, tasks="N:P1(1) P2(2) P3(3) P4(4) P5(5)", mission=23))) == 1


@pytest.mark.parametrize("mission", [5, 33, 41])
def test_the_chosen_player_is_never_the_commander(mission):
    assert role_choices(tiny(THREE, mission=mission)) == [{"chosen": EAST}, {"chosen": SOUTH}]


def test_first_and_last_are_any_two_players():
    pairs = {(roles["first"], roles["last"]) for roles in role_choices(tiny(THREE, mission=50))}
    assert pairs == {(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)}


# In each test below, the refused line wins: only the choice is at fault.


def test_an_illegal_draft_is_refused():
    asked = tiny(THREE, tasks="P1 B2")
    assert accepted(asked, "P9 P1 P2 | B1 B9 B2", "N:P1 E:B2")
    with pytest.raises(IllegalSolution, match="no legal draft"):
        accepted(asked, "R4 P1 B2", "N:P1 N:B2")


def test_a_decision_for_the_commander_is_refused():
    asked = tiny(THREE, tasks="B1 B2", mission=20)
    assert accepted(asked, "B1 B9 B2", "E:B1 E:B2")
    with pytest.raises(IllegalSolution, match="no legal draft"):
        accepted(asked, "R4 B9 B2 | B1 G1 P2", "N:B1 N:B2")


def test_an_illegal_handover_is_refused():
    asked = tiny(FIVE, tasks="P1 P2", mission=25)
    assert accepted(asked, "P9 P1 P2 P3 P4", "N:P1 N:P2")
    with pytest.raises(IllegalSolution, match="handover"):  # Two tasks change hands.
        accepted(tiny(FIVE, tasks="P1 P2 P3", mission=25), "P9 P1 P2 P3 P4", "N:P1 N:P2 N:P3")
    with pytest.raises(IllegalSolution, match="handover"):  # Too early in the logbook.
        accepted(tiny(FIVE, tasks="P1 P2", mission=2), "P9 P1 P2 P3 P4", "N:P1 N:P2")


def test_a_given_owner_is_final():
    with pytest.raises(IllegalSolution, match="owner that was given"):
        accepted(tiny(THREE, tasks="E:P1 B2"), "P9 P1 P2 | B1 B9 B2", "N:P1 E:B2")


@pytest.mark.parametrize(
    ("mission", "laid_out", "legal"),
    [
        pytest.param(23, "P1(2) B2(1) G1(3)", True, id="one swap"),
        pytest.param(23, "P1(2) B2(3) G1(1)", False, id="two swaps"),
        pytest.param(8, "P1(2) B2(1) G1(3)", False, id="a swap in another mission"),
        pytest.param(40, "P1(2) B2(1) G1(3)", False, id="a swap for a move"),
    ],
)
def test_an_illegal_token_swap_is_refused(mission, laid_out, legal):
    asked = tiny("P9 B1 Y1 R4 | P1 B9 G1 Y2 | P2 B2 G9 Y3", tasks=laid_out, mission=mission)
    line = ("P9 P1 P2 | B1 B9 B2 | G1 G9 Y1", "N:P1(1) E:B2(2) S:G1(3)")
    if legal:
        assert accepted(asked, *line)
    else:
        with pytest.raises(IllegalSolution, match="token change"):
            accepted(asked, *line)


def test_an_illegal_token_move_is_refused():
    line = ("P9 P1 P2 | B1 B9 B2", "N:P1(1) E:B2")
    assert accepted(tiny(THREE, tasks="P1 B2(1)", mission=40), *line)
    with pytest.raises(IllegalSolution, match="token change"):
        accepted(tiny(THREE, tasks="P1 B2(1)", mission=23), *line)


def test_illegal_roles_are_refused():
    asked = tiny("P1 R4 | P9 | P2", mission=5)
    assert accepted(asked, "P1 P9 P2", roles={"chosen": SOUTH})
    with pytest.raises(IllegalSolution, match="roles are not legal"):
        accepted(asked, "P1 P9 P2", roles={"chosen": NORTH})
    with pytest.raises(IllegalSolution, match="still open"):
        accepted(asked, "P1 P9 P2")


def test_an_illegal_pass_is_refused():
    asked = tiny(THREE, tasks="N:P1")
    legal, rocket = Pass(Direction.LEFT, cards("B1 G1 G9")), Pass(Direction.LEFT, cards("R4 G1 G9"))
    assert accepted(asked, "P9 P1 P2", distress=legal, may_pass=True)
    with pytest.raises(IllegalSolution, match="pass is not legal"):
        accepted(asked, "P9 P1 P2", distress=rocket, may_pass=True)
    with pytest.raises(IllegalSolution, match="not the solver's to choose"):
        accepted(asked, "P9 P1 P2", distress=legal)


@pytest.mark.parametrize(
    ("tricks", "message"),
    [
        ("P9 P1 P2", "stops early"),
        ("P9 P1 P2 | R4 B9 B2", "North won B2"),
        ("P9 B9 B2", "must follow pink"),
        ("B1 B9 B2", "does not continue the recorded play"),
    ],
)
def test_a_line_that_does_not_win_from_the_record_is_refused(tricks, message):
    with pytest.raises(IllegalSolution, match=message):
        accepted(tiny(THREE, "P9", "E:B2"), tricks)


def test_a_solution_is_cut_off_at_the_win():
    solution = checked_solution(tiny(THREE, tasks="N:P1"), tiny(THREE, "P9 P1 P2 | B1 B9 B2", "N:P1"))
    assert solution.plays == list(cards("P9 P1 P2"))
