"""The algebra of goals: when each is met or has failed, and that its other readers agree with the referee."""

from collections import Counter
from dataclasses import replace
from typing import get_args, get_origin

import pytest

from crewsolve.formats.fields import Value
from crewsolve.formats.goal_fields import goal_data, read_goal
from crewsolve.formats.mission_file import logbook_mission
from crewsolve.formats.task_cards import deep_sea_tasks
from crewsolve.model.cards import CARDS
from crewsolve.model.demands import all_goals, bound_task
from crewsolve.model.game import Game, replay
from crewsolve.model.games import DEEP_SEA
from crewsolve.model.goals import tallies
from crewsolve.model.goals.algebra import OWNER, AllOf, Count, Goal, Measure, TrickIs, Tricks, measures_in
from crewsolve.model.goals.lowering import as_bits, ways_of
from crewsolve.model.goals.samples import random_goal
from crewsolve.model.goals.standing import has_failed, is_met
from crewsolve.model.goals.words import Wording
from crewsolve.model.referee import Status, judge, past_of
from crewsolve.model.tasks import Task
from crewsolve.support.dice import Dice
from tests.goal_games import random_card, with_goals
from tests.model.tiny import tiny
from tests.search.planted import planted_win, random_game

GOALS = [random_goal(Dice("goals", index), CARDS) for index in range(400)]


def kinds_of(union):
    return {get_origin(each) or each for each in get_args(union)}


def test_random_goals_are_of_every_kind():
    measures = [measure for goal in GOALS for measure in measures_in(goal)]
    assert set(map(type, GOALS)) == kinds_of(Goal)
    assert set(map(type, measures)) == kinds_of(Measure)
    tricks = [measure.kind for measure in measures if isinstance(measure, Tricks)]
    assert all(any(getattr(kind, feature) for kind in tricks) for feature in TrickIs.__match_args__)


def test_every_kind_of_measure_is_read_back_from_its_data():
    counts = {Count(measure, 0, 1) for goal in GOALS for measure in measures_in(goal)}
    assert all(read_goal(Value(goal_data(goal, OWNER)), OWNER) == goal for goal in counts)


def test_different_goals_have_different_words():
    cards = deep_sea_tasks().values()
    assert len({card.words for card in cards}) == len(cards) == 96
    assert len({Wording().label(goal) for goal in GOALS}) > 0.9 * len(set(GOALS))


@pytest.fixture(scope="module")
def histories():
    """Random goals at random tables, each with a whole game's tricks."""
    found = []
    for index in range(120):
        dice = Dice("histories", index)
        attempt = with_goals(random_game(dice), ())
        tricks = Game(attempt).tricks
        for number in range(12):
            task = Task(random_card(dice, sorted(attempt.deck), number), dice.choice(range(attempt.seats)))
            found.append((bound_task(attempt, task), attempt, tricks))
    return found


def standings(goal, attempt, tricks):
    pasts = [past_of(attempt, tricks[:done]) for done in range(1, len(tricks) + 1)]
    return [(is_met(goal, past), has_failed(goal, past)) for past in pasts]


def test_a_goal_is_settled_once_and_for_good(histories):
    early = Counter()
    for history in histories:
        states = standings(*history)
        assert states[-1] in ((True, False), (False, True))
        assert states == sorted(states)
        assert set(states) <= {(False, False), states[-1]}
        early[states[-3]] += 1
    assert min(early.values()) > 150


def test_the_lowering_is_met_when_the_referee_says_so(histories):
    for goal, attempt, tricks in histories:
        ways, total = ways_of(goal, attempt.seats, attempt.total_tricks), attempt.total_tricks
        results = [[first_standing(check, attempt, tricks) for check in way] for way in ways]
        met_in = [
            max((trick for _, trick in way), default=1) for way in results if all(met for met, _ in way)
        ]
        expected = [done for done, (met, _) in enumerate(standings(goal, attempt, tricks), 1) if met]
        assert min(met_in, default=total + 1) == min(expected, default=total + 1), goal


def first_standing(check, attempt, tricks):
    live, plus, minus = as_bits(attempt.deck), 0, 0
    for number, (leader, cards, winner, top) in enumerate(tricks):
        live ^= as_bits(cards)
        played = tallies.Played(
            number, leader, winner, as_bits(cards), 1 << cards[0], 1 << top, 1 << cards[-1], live
        )
        plus, minus = tallies.tallied(check.plus, plus, played), tallies.tallied(check.minus, minus, played)
        if status := tallies.standing(check, plus, minus, live, number + 1, len(tricks)):
            return status == tallies.MET, number + 1
    raise AssertionError("the last trick settles every check")


def test_the_short_cut_for_card_tasks_is_what_their_goals_say():
    seen = Counter()
    for index in range(300):
        dice = Dice("card tasks", index)
        win = planted_win(dice)
        tasks = tuple(it._replace(owner=0) if dice.random() < 0.1 else it for it in win.tasks)
        tasks = (
            tasks[::-1]
            if index % 2
            else tuple(it._replace(token=t.token) for it, t in zip(tasks, tasks[::-1], strict=True))
        )
        if tasks:
            attempt = replace(win, tasks=tasks, mission=replace(win.mission, conditions=()))
            tricks = Game(attempt).tricks
            states = enumerate(standings(AllOf(tuple(all_goals(attempt))), attempt, tricks), 1)
            settled = [
                (Status.WON if met else Status.LOST, done) for done, (met, lost) in states if met or lost
            ]
            assert judge(attempt, tricks)[:2] == next(iter(settled), (Status.UNFINISHED, 0))
            seen[judge(attempt, tricks).status] += 1
    assert min(seen[Status.WON], seen[Status.LOST]) > 50


def deep_sea_outcome(task, tricks, mission=None, **predictions):
    """North, the captain, owns the task. Each hand has four cards, though the whole deck counts as dealt."""
    attempt = tiny("R4 P9 B1 G2 | P1 B9 G1 Y5 | P2 B2 G9 Y9", tricks, game=DEEP_SEA)
    tasks = (Task(deep_sea_tasks()[task], 0),) if task else ()
    made = {tasks[0].card: predictions["predicts"]} if predictions else {}
    rules = mission and logbook_mission(mission, DEEP_SEA)
    status, trick, reason = replay(replace(attempt, tasks=tasks, predictions=made, mission=rules))
    return f"{status} in {trick}: {reason}".removesuffix(": ") if trick else status


@pytest.mark.parametrize(
    ("task", "tricks", "options", "outcome"),
    [
        ("first", "P9 P1 P2", {}, "won in 1"),
        ("no-lead-pink-green", "P9", {}, "lost in 1: North led P9 but was not allowed to"),
        ("no-lead-pink-green", "B1 B9 B2 | P1", {}, "unfinished"),
        (
            "exactly-1-pink",
            "P9 P1 P2",
            {},
            "lost in 1: North won P1 P2 P9, which made 3 pink cards",
        ),
        (
            "only-run-2",
            "P9 P1 P2 | B1 B9 B2",
            {},
            "lost in 2: North could no longer win 2 tricks",
        ),
        ("majority", "B1 B9 B2 | G1 G9 G2", {}, "lost in 2: North could no longer win more"),
        (
            "predict-open",
            "P9 P1 P2 | R4 B9 B2",
            {"predicts": 1},
            "lost in 2: North won 2 tricks but had predicted 1",
        ),
        ("predict-open", "P9 P1 P2 | R4 B9 B2", {}, "unfinished"),
        ("", "R4", {"mission": 12}, "lost in 1: North led R4 but was not allowed to"),
        ("", "P9 P1 P2 | B1 B9 B2", {"mission": 23}, "lost in 2: East had won as many tricks as North"),
        ("", "B1 B9 B2 | Y5 Y9 G2", {"mission": 27}, "lost in 2: Y5 was played before the last trick"),
    ],
)
def test_deep_sea_ends_as_soon_as_public_facts_settle_it(task, tricks, options, outcome):
    assert deep_sea_outcome(task, tricks, **options).startswith(outcome)
