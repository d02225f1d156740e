"""Each bound, called directly on full deals: it refutes no position on a winning line, but some others."""

from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from crewsolve.model.cards import CARDS, Card
from crewsolve.support.dice import Dice
from tests.corpus import corpus
from tests.model.tiny import piles, tiny
from tests.search.planted import planted_win
from tests.search.probes import (
    BOUNDS,
    bounds_refuting_start,
    load,
    load_with_credits,
    refuting_bounds,
    search,
    twin_is_lost,
)

wins = st.integers(0, 10**9).map(lambda seed: planted_win(Dice(seed)))


def boundaries(win):
    """The line's positions between tricks, once any draw is made."""
    return [replace(win, tricks=win.tricks[:done]) for done in range(bool(win.draw), len(win.tricks))]


def trick_of(win):
    return {card: number for number, trick in enumerate(win.tricks) for card in trick}


def check_bounds(win, position):
    """No bound refutes the position that is loaded, and no card is taken before its earliest trick."""
    assert not bounds_refuting_start()
    for card, trick in trick_of(win).items():
        if (search.goals.must_play & search.goals.timed & search.start.live) >> card & 1:
            assert search.outlook.earliest[card] <= trick + 1 - len(position.tricks), card


@settings(max_examples=600)
@given(wins)
def test_the_bounds_hold_along_a_winning_line(win):
    for position in boundaries(win):
        load(position)
        check_bounds(win, position)


def test_the_bounds_hold_along_a_winning_line_whose_discards_are_credits():
    with_credits = 0
    for index in range(600):
        win = planted_win(dice := Dice("credits", index))
        for position in boundaries(win):
            with_credits += load_with_credits(position, dice) > 0
            check_bounds(win, position)
    assert with_credits > 2_000


@settings(max_examples=250)
@given(wins)
def test_a_winning_line_keeps_every_derived_order(win):
    played = trick_of(win)
    for position in [win.with_plays([]), *boundaries(win)]:
        load(position)
        for card in (card for card in played if search.start.live >> card & 1):
            earlier = [other for other in CARDS if search.goals.before[card] >> other & 1]
            assert all(played[other] <= played[card] for other in earlier), card
            later = [other for other in played if search.goals.strictly_after[card] >> other & 1]
            assert all(played[other] > played[card] for other in later), card


@settings(max_examples=100)
@given(wins)
def test_blurred_ranks_refute_no_winning_line(win):
    for position in boundaries(win):
        assert not twin_is_lost(position, 20_000)


def test_bounds_refute_doomed_deals_of_the_corpus_and_no_other():
    found = set()
    for attempt, verdict in corpus("missions") + corpus("positions"):
        if not attempt.rules.draw and len(attempt.plays) % attempt.seats == 0:
            refuting = refuting_bounds(attempt)
            assert not refuting or verdict == "doomed", attempt.id
            found |= refuting
    assert found == set(BOUNDS)


def test_blurred_ranks_refute_most_doomed_deals_that_the_bounds_miss():
    doomed = [a for a, verdict in corpus("missions") if verdict == "doomed" and not a.draw]
    missed = [attempt for attempt in doomed if not refuting_bounds(attempt)]
    assert sum(map(twin_is_lost, missed)) > 0.8 * len(missed) > 20


def test_two_own_tasks_of_one_colour_block_each_other_unless_one_seat_can_duck():
    assert "suit order" in refuting_bounds(tiny("R4 P2 B1 | P3 P4 B3 | G1 G2 G3", tasks="N:P2 E:P3"))
    assert "suit order" not in refuting_bounds(tiny("R4 P2 B1 | P1 P3 B3 | G1 G2 G3", tasks="N:P2 E:P3"))


def test_three_owners_need_three_tricks():
    assert "trick count" in refuting_bounds(tiny("R4 P9 | B9 B1 | G9 G1", tasks="N:P9 E:B9 S:G9"))
    assert "trick count" not in refuting_bounds(tiny("R4 P9 | B9 B1 | G9 G1", tasks="N:P9 E:B9 E:G9"))


def test_a_rocket_that_nobody_can_overtrump_wins_a_trick():
    assert "rockets" in refuting_bounds(tiny("R4 P1 | R2 R3 | G1 G2", mission=5, roles={"chosen": 1}))
    assert "rockets" not in refuting_bounds(tiny("R4 P1 | R2 P3 | G1 G2", mission=5, roles={"chosen": 1}))


def test_jarvis_cannot_keep_a_rocket_that_covers_a_card():
    hands, mission = "R4 P1 P2 | G1 G2 G3 | R3 R2 B2 B3", {"mission": 5, "roles": {"chosen": 2}}
    assert "rockets" in refuting_bounds(tiny(hands, jarvis=piles(2, "R3/B2 R2/B3"), **mission))
    assert "rockets" not in refuting_bounds(tiny(hands, jarvis=piles(2, "R3/B2 B3/R2"), **mission))


def test_a_blocker_must_first_be_void_in_another_suit_to_discard():
    refuting_bounds(tiny("R4 P1 B1 B2 B3 | P2 P3 B4 R1 R2 | G1 B5 B6 B7 B8", tasks="N:P1"))
    assert search.outlook.earliest[Card.P1] == 4  # East follows with B4 and discards twice.


def test_a_one_that_cannot_win_in_time_is_no_help():
    assert "quotas" in refuting_bounds(tiny("R4 P1 | P2 P3 | G2 G3", mission=9))
    assert "quotas" not in refuting_bounds(tiny("R4 P1 | P2 B3 | G2 G3", mission=9))


def test_a_task_cannot_come_before_the_one_that_covers_it():
    hands, tasks = "R4 P9 B9 G9 | Y1 Y2 Y3 Y4 | P1 B1 G1 G2", "N:B1(1) N:P1(2)"
    assert "schedule" in refuting_bounds(tiny(hands, tasks=tasks, jarvis=piles(2, "P1/B1 G1/G2")))
    assert not refuting_bounds(tiny(hands, tasks=tasks, jarvis=piles(2, "B1/P1 G1/G2")))


def test_a_task_that_must_wait_for_another_seats_cannot_duck():
    hands = "R4 P3 B1 B2 | P1 B3 B4 B5 | G9 G1 G2 G3"
    assert "suit order" in refuting_bounds(tiny(hands, tasks="N:P3(1) S:G9(2) N:P1"))
    assert "suit order" not in refuting_bounds(tiny(hands, tasks="N:P3(1) S:G9 N:P1"))
