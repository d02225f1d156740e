"""Tasks that clash: the table, the rule, and dealing by it."""

import csv
from dataclasses import replace
from itertools import combinations, product

import pytest

from crewsolve.analysis.deals import deal
from crewsolve.formats.arguments import mission_from
from crewsolve.formats.mission_file import logbook_mission
from crewsolve.formats.task_cards import deep_sea_tasks
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.choices import owner_choices
from crewsolve.model.clashes import can_avoid_clashes, clashes, plainly_contradict
from crewsolve.model.deep_sea_dealing import _with_clashes_replaced, calls_for_redeal
from crewsolve.model.game import Game
from crewsolve.model.games import DEEP_SEA
from crewsolve.model.mission import Difficulty
from crewsolve.model.referee import Status, judge_task
from crewsolve.model.tasks import Task
from crewsolve.support.dice import Dice
from crewsolve.support.package import data_folder
from tests.optional import need

TASKS = deep_sea_tasks()


def table(seats, mission=None, index=0, **owners):
    """Seat 0 is the captain. A task's id is written with underscores."""
    hands = sorted(deal(1, seats, 0, index).hands, key=lambda hand: Card.R4 not in hand)
    tasks = tuple(Task(TASKS[name.replace("_", "-")], owner) for name, owner in owners.items())
    return Attempt(tuple(hands), tasks, mission and logbook_mission(mission, DEEP_SEA), game=DEEP_SEA)


def named(attempt):
    return [" ".join(map(str, clash)) for clash in clashes(attempt)]


@pytest.mark.parametrize(
    ("attempt", "expected"),
    [
        (table(4, first=1, first_2=2), ["first first-2"]),
        (table(4, first=1, first_2=1), []),
        (table(4, first=None, first_2=None), ["first first-2"]),  # A draft gives each seat one at most.
        (table(4, 17, first=None, first_2=None), []),
        (table(3, first=None, first_2=None, last=None, no_9s=None), []),  # The captain can take both.
        (table(4, no_pink=1, min_5_pink=1), ["no-pink min-5-pink"]),
        (table(4, 6, no_pink=None, min_5_pink=None), ["no-pink min-5-pink"]),
        (table(4, no_pink=None, min_5_pink=None), []),
        (table(4, no_subs=0), ["no-subs"]),  # Submarine 4 always wins,
        (table(3, no_subs=0), []),  # unless it is the card that is never played.
        (table(4, exactly_3_subs=1, exactly_1_sub=2), ["exactly-3-subs exactly-1-sub"]),
        (table(4, exactly_3_subs=1, exactly_1_sub=0), []),
        (table(4, no_yellow_green=0, majority=0), ["no-yellow-green majority"]),  # Six tricks are 24 cards.
    ],
)
def test_clashes_that_can_be_seen_by_hand(attempt, expected):
    assert named(attempt) == expected


@pytest.mark.parametrize("seats", [3, 4, 5])
def test_no_two_tasks_that_one_game_meets_are_said_to_clash(seats):
    for index in range(4):
        game, dice = Game(table(seats, index=index)), Dice("clashes", index)
        while not game.over:
            game.play(dice.choice(game.legal_cards()))
        tasks = [Task(*each) for each in product(TASKS.values(), range(seats))]
        met = [task for task in tasks if judge_task(task, game.setup, game.tricks).status is Status.WON]
        for pair in dice.shuffled(combinations(met, 2))[:500]:
            if pair[0].card != pair[1].card and not any(
                t.card.commander_barred and not t.owner for t in pair
            ):
                assert not clashes(replace(game.setup, tasks=pair))
                assert not plainly_contradict(seats, *(task[:2] for task in pair))


def test_the_table_is_what_its_script_derives():
    need("pysat", "ortools")
    from benchmarks.clashes import derive

    names = ["no-subs", "exactly-1-sub", "exactly-3-subs", "with-2", "first", "not-first-3", "tricks-1"]
    lines = (data_folder() / "deep-sea" / "clashes.csv").read_text(encoding="utf-8").splitlines()[3:]
    rows = [row for row in csv.reader(lines) if {*row[:2]} <= {*names, ""}]
    listed = {(task, other, owners) for task, other, *by_seats in rows for owners in by_seats[2].split()}
    assert listed == set(derive(5, [card for card in TASKS.values() if card.id in names])) != set()


def test_the_search_for_owners_without_a_clash_misses_none():
    touchy = [card for card in TASKS.values() if any(word in card.id for word in ("first", "sub", "tricks"))]
    answers = []
    for index, mission in enumerate([None, 6, 17, 19, 25, 26] * 12):
        tasks = tuple(map(Task, Dice("tasks", index).shuffled(touchy)[: 2 + index % 5 % 3]))
        attempt = replace(table(3 + index % 7 % 2, mission), tasks=tasks)
        if choices := list(owner_choices(attempt)):
            answers.append(any(not clashes(replace(attempt, tasks=owned)) for owned in choices))
            assert can_avoid_clashes(attempt) == answers[-1] == (not clashes(attempt))
    assert 10 < sum(answers) < len(answers) - 10


def test_the_later_task_gives_way_to_the_next_of_its_difficulty():
    attempt = table(4, first=None, first_2=None, last=None)
    pile = [TASKS[name] for name in ("first", "all-9s", "first-2", "no-9s", "win-P3", "last")]
    replaced = _with_clashes_replaced(attempt, pile, fixed=0)
    assert [task.card.id for task in replaced.tasks] == ["first", "no-9s", "last"]
    assert _with_clashes_replaced(attempt, pile, fixed=2) == attempt


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_deals_add_up_and_have_no_clash_and_need_no_redeal(players):
    targets = [logbook_mission(number, DEEP_SEA) for number in (5, 6, 14, 19, 25, 26, 31, 65)]
    for index, target in product(range(8), [*targets, Difficulty(12)]):
        attempt = deal(target, players, 1, index)
        total = sum(task.card.cost(attempt.seats) for task in attempt.tasks)
        assert total == (attempt.rules.difficulty or 12)
        assert not clashes(attempt)
        assert not calls_for_redeal(attempt)


def test_an_own_task_clashes_where_the_goals_contradict_each_other():
    own = {"id": "pinkish", "goal": {"cards": "pink", "at_least": 6}}
    mission = mission_from({"game": "deep-sea", "own_tasks": [own]})

    def with_own(**owners):
        attempt = table(4, **owners)
        return named(replace(attempt, mission=mission, tasks=(Task(mission.own_tasks[0], 1), *attempt.tasks)))

    assert with_own(min_5_pink=2) == ["pinkish min-5-pink"]
    assert with_own(tricks_1=1) == ["pinkish tricks-1"]
    assert with_own(min_5_pink=1) == with_own(tricks_1=2) == []
