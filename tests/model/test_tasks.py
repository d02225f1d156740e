"""Tasks and the ten tokens."""

import pytest

from tests.model.tiny import outcome

# North wins every trick, so the order of the leads is the order of the tasks.
HANDS = "P9 B9 G9 R4 | P1 B1 G1 Y1 | P2 B2 G2 Y2"
TRICKS = {"P": "P9 P1 P2", "B": "B9 B1 B2", "G": "G9 G1 G2", "Y": "R4 Y1 Y2"}


def after(leads, tasks):
    return outcome(HANDS, "|".join(TRICKS[suit] for suit in leads), tasks)


def test_a_task_is_done_when_its_owner_wins_the_card():
    assert after("P", "N:B1") == "unfinished"
    assert after("PB", "N:B1") == "won in 2"
    assert after("PB", "E:B1") == "lost in 2: North won B1, which is East's task"


def test_nothing_is_judged_until_the_trick_is_whole():
    assert outcome(HANDS, "R4 P1", "E:P1") == "unfinished"


def test_play_after_the_end_changes_nothing():
    assert after("PBGY", "N:P1") == "won in 1"
    assert after("PBGY", "E:P1 N:B1").startswith("lost in 1")


def test_a_task_card_never_played_is_not_done():
    hands = "R4 | P1 | P2 P3"
    assert outcome(hands, "R4 P1 P3", "N:P3") == "won in 1"
    assert outcome(hands, "R4 P1 P2", "N:P3") == "lost in 1: task card P3 was never played"


@pytest.mark.parametrize(
    ("tasks", "winning_leads", "losing_leads", "lost_in"),
    [
        pytest.param("N:P1(1) N:B1(2)", "PB", "BP", 1, id="numbers rise"),
        pytest.param("N:P1(4) N:B1(5)", "PB", "BP", 1, id="4 before 5"),
        pytest.param("N:P1(1) N:B1", "PB", "BP", 1, id="a number before no token"),
        pytest.param("N:P1(1) N:B1(>)", "PB", "BP", 1, id="a number before an arrow"),
        pytest.param("N:P1(>) N:B1(>>)", "PB", "BP", 1, id="arrows rise"),
        pytest.param("N:P1(>>>) N:B1(>>>>)", "PB", "BP", 1, id="long arrows rise"),
        pytest.param("N:P1(>) N:B1(>>) N:G1", "GPB", "GBP", 2, id="arrows are free against the rest"),
        pytest.param("N:P1(omega) N:B1 N:G1", "GBP", "GPB", 2, id="omega is last, in any trick"),
    ],
)
def test_tokens_order_tasks(tasks, winning_leads, losing_leads, lost_in):
    assert after(winning_leads, tasks) == f"won in {len(winning_leads)}"
    assert after(losing_leads, tasks).startswith(f"lost in {lost_in}: task ")


@pytest.mark.parametrize("tasks", ["N:P1(2) N:P2(1)", "N:P1(>>) N:P2(>)", "N:P1(omega) N:P2", "N:P1 N:P2(1)"])
def test_tasks_done_in_one_trick_are_in_order(tasks):
    assert after("P", tasks) == "won in 1"


def test_1_and_3_in_one_trick_lose_while_2_is_open():
    lost = "lost in 1: task P2 was done before task B1, against the tokens"
    assert after("P", "N:P1(1) N:B1(2) N:P2(3)") == lost


def test_a_task_without_a_token_loses_while_a_number_is_open_after_that_trick():
    assert after("PB", "N:P1(1) N:B1(2) N:B2") == "won in 2"
    assert after("PB", "N:P1(1) N:B1(2) N:P2").startswith("lost in 1")
