"""A mission's conditions: any goal, or one of eight shorthands that mission files have names for.

Only `goal_of` knows what a shorthand means. Everything else reads the goal that it gives.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Any, TypeVar, assert_never, cast

from crewsolve.model.cards import Card
from crewsolve.model.goals import algebra
from crewsolve.model.goals.algebra import (
    ANYONE,
    AllBut,
    Cards,
    Count,
    DealtTo,
    Goal,
    Order,
    TrickIs,
    Tricks,
    Who,
    all_of,
)
from crewsolve.model.tasks import Task, Token

T = TypeVar("T")
_FEWEST_TRICKS = 8


@dataclass(frozen=True, slots=True)
class Collects:
    """Nobody but `player` wins any of `cards`."""

    player: Who
    cards: frozenset[Card]


@dataclass(frozen=True, slots=True)
class NeverTakes:
    """`player` wins no trick that holds any of `cards`."""

    cards: frozenset[Card]
    player: Who


@dataclass(frozen=True, slots=True)
class WinWith:
    """Each of `cards` wins a trick, perhaps in `rising` order of rank. Or else `at_least` so many do."""

    cards: frozenset[Card]
    at_least: int | None = None
    rising: bool = False


@dataclass(frozen=True, slots=True)
class NeverWinWith:
    """None of `cards` wins a trick, for `player` or else for anyone."""

    cards: frozenset[Card]
    player: Who | None = None


@dataclass(frozen=True, slots=True)
class WinsTricks:
    """`player` wins each of `tricks`, counted from 1 or back from the last, and with `only` no other."""

    player: Who
    tricks: tuple[int, ...]
    only: bool = False


@dataclass(frozen=True, slots=True)
class TrickCount:
    """`player` wins this many tricks."""

    player: Who
    at_least: int = 0
    at_most: int | None = None


@dataclass(frozen=True, slots=True)
class Balance:
    """Nobody ever has over `max_lead` tricks more than anyone else."""

    max_lead: int = 1


@dataclass(frozen=True, slots=True)
class InLastTrick:
    """The task with `token`, if there is one, is done in the last trick."""

    token: Token


Shorthand = Collects | NeverTakes | WinWith | NeverWinWith | WinsTricks | TrickCount | Balance | InLastTrick
Condition = Shorthand | Goal[Who]


def goal_of(condition: Condition, deck: frozenset[Card], tasks: Sequence[Task] = ()) -> Goal[Who]:
    """What the condition asks for. `tasks` say where the tokens lie."""
    if not isinstance(condition, Shorthand):
        return condition
    match condition:
        case Collects(player, cards):
            assert isinstance(player, DealtTo | str), "a trick has one winner"
            return Count(Cards(AllBut(player), cards), high=0)
        case NeverTakes(cards, player):
            return Count(Cards(player, cards), high=0)
        case WinWith(cards, int(at_least)):
            return Count(_wins(ANYONE, won_with=cards), at_least, patient=True)
        case WinWith(cards, _, rising):
            each = sorted(cards & deck)
            order = [Order(low, high) for high in each for low in each if rising and low.rank < high.rank]
            return all_of([*(Count(_wins(ANYONE, won_with=frozenset({card})), 1) for card in each), *order])
        case NeverWinWith(cards, anyone_or_player):
            return Count(_wins(anyone_or_player or ANYONE, won_with=cards), high=0)
        case WinsTricks(player, tricks, only):
            ends = [frozenset(tricks)]
            if max(tricks) - min(tricks) > _FEWEST_TRICKS:  # Then 8 and -1, say, may be the same trick.
                ends = [frozenset(n for n in tricks if n > 0), frozenset(n for n in tricks if n < 0)]
            wanted: list[Goal[Who]] = [Count(_wins(player, at=end), len(end)) for end in ends if end]
            return all_of(wanted + [Count(_wins(player, not_at=frozenset(tricks)), high=0)] * only)
        case TrickCount(player, at_least, at_most):
            return Count(Tricks(player), at_least, at_most, patient=True)
        case Balance(max_lead):
            return algebra.Balance(_wins(ANYONE), max_lead, patient=True)
        case InLastTrick(token):
            last = [task.card for task in tasks if task.token is token and isinstance(task.card, Card)]
            return all_of([Count(_wins(ANYONE, at=frozenset({-1}), holds=frozenset({it})), 1) for it in last])
        case _:
            assert_never(condition)


def _wins(who: Who, **features: frozenset[Card] | frozenset[int]) -> Tricks[Who]:
    return Tricks(who, TrickIs(**features)) if features else Tricks(who)  # type: ignore[arg-type]


def with_players(whole: T, change: Callable[[DealtTo], DealtTo]) -> T:
    """A condition, or any part of one, with each player whom the deal fixes put another way."""
    part: Any = whole
    if isinstance(whole, DealtTo):
        part = change(whole)
    elif isinstance(whole, tuple):
        part = tuple(with_players(each, change) for each in whole)
    elif is_dataclass(whole):
        part = replace(
            part, **{it.name: with_players(getattr(whole, it.name), change) for it in fields(whole)}
        )
    return cast(T, part)
