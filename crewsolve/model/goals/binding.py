"""Put a goal at a table: its players become seats, and its tricks and cards those of this deal."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple, assert_never, cast

from crewsolve.model.cards import Card
from crewsolve.model.goals.algebra import (
    ANY_TRICK,
    CARD_FEATURES,
    EACH_OTHER,
    EVERYONE,
    OTHERS,
    OWNER,
    AllBut,
    AllOf,
    AnyOf,
    Balance,
    Compare,
    Count,
    DealtTo,
    Goal,
    KeepsLead,
    Measure,
    Order,
    Party,
    Seats,
    TrickIs,
    Who,
    all_of,
    measures_in,
)


class Table(NamedTuple):
    """What a goal may depend on, besides the play."""

    seats: int
    total_tricks: int
    deck: frozenset[Card]
    holders: Mapping[Card, int]  # Who was dealt each of the goal's `anchors`.
    roles: Mapping[str, int]
    owner: int | None = None


def bind(goal: Goal[Who], table: Table) -> Goal[Seats]:
    match goal:
        case AllOf():
            return all_of([bind(part, table) for part in goal.goals])
        case AnyOf():
            return AnyOf(tuple(bind(part, table) for part in goal.goals))
        case Order():
            return goal if {goal.first, goal.second} <= table.deck else all_of([])
        case Count():
            measures = _bound(goal.measure, table, table.owner)
            return all_of([Count(measure, goal.low, goal.high, goal.patient) for measure in measures])
        case Compare():
            pairs = [
                (left, right)
                for left in _bound(goal.left, table, table.owner)
                for right in _bound(goal.right, table, min(left.who), left.who)
            ]
            return all_of([Compare(left, goal.relation, right) for left, right in pairs])
        case Balance():
            return Balance(_bound(goal.measure, table, table.owner)[0], goal.max_lead, goal.patient)
        case KeepsLead():
            return KeepsLead(_bound(goal.measure, table, table.owner)[0])
        case _:
            assert_never(goal)


def players_in(goal: Goal[Who]) -> list[DealtTo | str | Party]:
    """Everyone whom the goal mentions."""
    return [each.who.player if isinstance(each.who, AllBut) else each.who for each in measures_in(goal)]


def anchors(goal: Goal[Who]) -> set[Card]:
    """The cards from whose holders the goal counts seats."""
    return {who.card for who in players_in(goal) if isinstance(who, DealtTo)}


@lru_cache(maxsize=256)
def for_each_seat(measure: Measure[Seats]) -> dict[int, Measure[Seats]]:
    """The measure of each of its seats alone."""
    return {seat: replace(measure, who=frozenset({seat})) for seat in sorted(measure.who)}


def _bound(
    measure: Measure[Who], table: Table, subject: int | None, left: Seats | None = None
) -> list[Measure[Seats]]:
    """One measure, or one for each seat in turn. Everyone on both sides of a comparison is one seat."""
    parts: dict[str, Any] = {
        name: _in_this_deal(getattr(measure, name), table) for name in measure.__match_args__[1:]
    }
    groups = [left] if left and measure.who is EVERYONE else _groups(measure.who, table, subject)
    return [cast(Measure[Seats], type(measure)(seats, **parts)) for seats in groups]  # type: ignore[arg-type]


def _groups(who: Who, table: Table, subject: int | None) -> list[Seats]:
    everyone = frozenset(range(table.seats))
    if isinstance(who, AllBut):
        return [everyone - {_seat(who.player, table)}]
    if not isinstance(who, Party):
        return [frozenset({_seat(who, table)})]
    if who is OWNER:
        assert table.owner is not None, "only a task has an owner"
        return [frozenset({table.owner})]
    seats = everyone - {subject} if who in (OTHERS, EACH_OTHER) else everyone
    return [frozenset({seat}) for seat in sorted(seats)] if who in (EVERYONE, EACH_OTHER) else [seats]


def _seat(who: DealtTo | str, table: Table) -> int:
    return table.roles[who] if isinstance(who, str) else (table.holders[who.card] + who.offset) % table.seats


def _in_this_deal(part: object, table: Table) -> object:
    if isinstance(part, frozenset):
        return part & table.deck
    return (
        _kind_in(part, table.deck, table.total_tricks)
        if isinstance(part, TrickIs) and part is not ANY_TRICK
        else part
    )


@lru_cache(maxsize=256)
def _kind_in(kind: TrickIs, deck: frozenset[Card], total: int) -> TrickIs:
    sets: dict[str, Any] = {
        name: cards & deck for name in CARD_FEATURES if (cards := getattr(kind, name)) is not None
    }
    at = None
    if kind.at is not None or kind.not_at:
        every = frozenset(range(1, total + 1))
        wanted = every if kind.at is None else every & _from_the_first(kind.at, total)
        at = wanted - _from_the_first(kind.not_at, total)
    return replace(kind, at=at, not_at=frozenset(), **sets)


def _from_the_first(numbers: frozenset[int], total: int) -> set[int]:
    return {number if number > 0 else total + 1 + number for number in numbers}
