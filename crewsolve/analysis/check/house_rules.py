"""Seeded random missions, which mix conditions as no logbook mission does."""

from collections.abc import Sequence

from crewsolve.model.cards import CHALLENGE_DECK, ROCKETS, Card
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
from crewsolve.model.games import PLANET_NINE, Edition
from crewsolve.model.goals.algebra import COMMANDER, EVERYONE, DealtTo, Who
from crewsolve.model.mission import Mission, Owners
from crewsolve.model.tasks import Token
from crewsolve.support.dice import Dice

_TOKENS = [(), (), (Token.OMEGA,), (Token.ONE, Token.OMEGA), (Token.ARROW_1, Token.ARROW_2)]
_FEWEST_TRICKS = 8


def random_mission(seed: int, index: int, game: Edition = PLANET_NINE) -> Mission:
    """A mission that any table can play."""
    if game is not PLANET_NINE:
        dice = Dice("house rules", seed, index)
        condition = random_condition(dice, sorted(CHALLENGE_DECK), _FEWEST_TRICKS, ())
        some = [] if isinstance(condition, InLastTrick) else [condition]
        return Mission(
            name=f"random mission {index + 1}",
            game=game,
            difficulty=dice.choice(range(1, 7)),
            conditions=tuple(some),
        )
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
