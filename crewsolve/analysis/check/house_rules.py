"""Seeded random missions, which mix goals as no logbook mission does."""

from collections.abc import Sequence
from contextlib import suppress

from crewsolve.formats.fields import Value
from crewsolve.formats.goal_fields import goal_data
from crewsolve.formats.mission_file import read_mission
from crewsolve.model.cards import CHALLENGE_DECK, FULL_DECK, ROCKETS, Card
from crewsolve.model.conditions import (
    Balance,
    Collects,
    Condition,
    InLastTrick,
    NeverTakes,
    NeverWinWith,
    TrickCount,
    WinsTricks,
    WinWith,
)
from crewsolve.model.games import DEEP_SEA, Edition
from crewsolve.model.goals.algebra import ANYONE, COMMANDER, EVERYONE, OWNER, DealtTo, Who
from crewsolve.model.goals.samples import random_goal
from crewsolve.model.mission import Mission, Owners
from crewsolve.model.tasks import Token
from crewsolve.support.dice import Dice
from crewsolve.support.errors import BadInput

_TOKENS = [(), (), (Token.OMEGA,), (Token.ONE, Token.OMEGA), (Token.ARROW_1, Token.ARROW_2)]
_FEWEST_TRICKS = 8


def random_missions(seed: int, count: int, game: Edition) -> list[Mission]:
    """In Planet Nine, every other one keeps to the shorthands."""
    return [
        random_goal_mission(seed, index, game)
        if game is DEEP_SEA or index % 2
        else random_mission(seed, index)
        for index in range(count)
    ]


def random_goal_mission(seed: int, index: int, game: Edition) -> Mission:
    """A mission with random goals as its own tasks and its conditions, beside some of the game's tasks."""
    dice, cards = Dice("own goals", seed, index), sorted(FULL_DECK)
    while True:
        goals = [goal_data(random_goal(dice, cards), OWNER) for _ in range(dice.choice([0, 1, 1, 2, 3]))]
        conditions = [random_goal(dice, cards, ANYONE) for _ in range(not goals or dice.random() < 0.3)]
        tasks = len(goals) + dice.choice([0, 0, 1, 3])
        fields = {
            "name": f"random mission {index + 1}",
            "game": game,
            "difficulty" if game is DEEP_SEA else "tasks": tasks,
            "owners": dice.choice([way for way in Owners if tasks > 1 or way is not Owners.TWO_VOLUNTEERS]),
            "own_tasks": [{"id": f"own-{number}", "goal": goal} for number, goal in enumerate(goals, 1)],
            "conditions": [goal_data(condition, ANYONE) for condition in conditions],
        }
        with suppress(BadInput):  # A file may not ask for more cards than it names, say.
            return read_mission(Value(fields))


def random_mission(seed: int, index: int) -> Mission:
    """A mission of Planet Nine, with conditions in shorthand, that any table can play."""
    dice, cards = Dice("house rules", seed, index), sorted(CHALLENGE_DECK)
    tasks, roles = dice.choice([0, 1, 2, 3, 4, 6]), dice.choice([(), ("chosen",)])
    tokens, wanted = dice.choice(_TOKENS)[:tasks], dice.choice([1, 1, 2, 3])
    conditions: list[Condition] = []
    while len(conditions) < wanted:
        condition = random_condition(dice, cards, _FEWEST_TRICKS, roles)
        if not isinstance(condition, InLastTrick) or condition.token in tokens:
            conditions.append(condition)
    return Mission(
        name=f"random mission {index + 1}",
        tasks=tasks,
        tokens=tokens,
        owners=dice.choice([Owners.DRAFT, Owners.DECISION, Owners.DISTRIBUTION]),
        roles=roles,
        conditions=tuple(conditions),
        task_cards=tuple(dice.shuffled(sorted(CHALLENGE_DECK - ROCKETS))[: dice.choice(range(tasks + 1))]),
    )


def random_condition(dice: Dice, cards: Sequence[Card], total: int, roles: Sequence[str]) -> Condition:
    """Any kind of condition about some of `cards`, for a deal of at least `total` tricks."""
    some = frozenset(dice.shuffled(cards)[: dice.choice([1, 2, 2, 3])])
    anchor = dice.choice([COMMANDER.card, dice.choice(cards)])
    players: list[Who] = [*roles, *roles, DealtTo(anchor, dice.choice([-1, 0, 1]))]
    player = dice.choice(players)
    tricks = tuple(dice.shuffled([1, 2, 3, -1, -2])[: dice.choice([1, 1, 2])])
    fewest = dice.choice(range(total // 2 + 1))
    kinds: list[Condition] = [
        Collects(player, some),
        NeverTakes(some, player),
        NeverTakes(some, player) if len(some) > 1 else NeverTakes(some, EVERYONE),
        WinWith(some),
        WinWith(some, rising=True),
        WinWith(some, at_least=dice.choice(range(1, len(some) + 1))),
        NeverWinWith(some),
        NeverWinWith(some, player),
        WinsTricks(player, tricks),
        WinsTricks(player, tricks, only=True),
        TrickCount(player, fewest + 1),
        TrickCount(player, fewest, fewest + dice.choice([0, 1])),
        TrickCount(EVERYONE, 1) if dice.random() < 0.5 else TrickCount(EVERYONE, 0, total // 2),
        Balance(dice.choice([1, 1, 2, total // 2])),
        InLastTrick(dice.choice([Token.OMEGA, Token.ONE])),
    ]
    return dice.choice(kinds)
