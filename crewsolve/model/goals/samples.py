"""Seeded random goals, of every form that a mission file can give, on which to check the engines."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from crewsolve.model.cards import FULL_DECK, ROCKETS, SUIT_CARDS, Card
from crewsolve.model.goals.algebra import (
    ANYONE,
    COMMANDER,
    EACH_OTHER,
    EVERYONE,
    OTHERS,
    OWNER,
    AnyOf,
    Balance,
    Cards,
    Compare,
    Count,
    DealtTo,
    Goal,
    KeepsLead,
    Leads,
    LongestRun,
    Measure,
    Order,
    Party,
    Relation,
    TrickIs,
    Tricks,
    Who,
    all_of,
)
from crewsolve.support.dice import Dice


def random_goal(dice: Dice, cards: Sequence[Card], player: Party = OWNER) -> Goal[Who]:
    """A goal about some of `cards`, for three tricks or more. For a condition `player` is ANYONE."""
    if dice.random() < 0.75:
        return _simple_goal(dice, cards, player)
    parts = [_simple_goal(dice, cards, player) for _ in range(2)]
    return AnyOf(tuple(parts)) if dice.random() < 0.5 or isinstance(parts[0], KeepsLead) else all_of(parts)


def _simple_goal(dice: Dice, cards: Sequence[Card], player: Party) -> Goal[Who]:
    seat = DealtTo(COMMANDER.card, dice.choice([-1, 0, 1]))
    one: Who = OWNER if player is OWNER and dice.random() < 0.8 else seat
    groups: list[Who] = [ANYONE, EVERYONE, *([OTHERS, EACH_OTHER] if player is OWNER else [])]
    kind = dice.weighted([Count, Compare, Balance, KeepsLead, Order], [14, 5, 1, 1, 1])
    if kind is Order:
        return Order(*dice.shuffled(cards)[:2])
    if kind is Balance:
        return Balance(random_measure(dice, cards, ANYONE), dice.choice([1, 1, 2, 3]))
    if kind is KeepsLead:
        return KeepsLead(dice.choice([Tricks(ANYONE), random_measure(dice, cards, ANYONE)]))
    if kind is Compare:
        left, rival = random_measure(dice, cards, one), dice.choice([one, seat, OTHERS, EACH_OTHER])
        right = (
            replace(left, who=rival)
            if rival != one and dice.random() < 0.6
            else random_measure(dice, cards, rival)
        )
        return Compare(left, dice.choice(list(Relation)), right)
    number = dice.choice([1, 1, 1, 2, 2, 3])
    low, high = dice.choice(
        [(0, 0), (number, None), (number, None), (number, number), (0, number), (1, number + 1)]
    )
    return Count(random_measure(dice, cards, one if dice.random() < 0.8 else dice.choice(groups)), low, high)


def random_measure(dice: Dice, cards: Sequence[Card], who: Who) -> Measure[Who]:
    measures: list[Measure[Who]] = [
        *[Cards(who, _some_cards(dice, cards))] * 3,
        *[Tricks(who)] * 2,
        *[Tricks(who, _kind_of_trick(dice, cards))] * 4,
        Leads(who, _some_cards(dice, cards)),
        LongestRun(who),
    ]
    return dice.choice(measures)


def _some_cards(dice: Dice, cards: Sequence[Card]) -> frozenset[Card]:
    """A suit, a rank or a few cards, now and then two of those, and seldom all."""
    if dice.random() < 0.03:
        return FULL_DECK
    card = dice.choice(cards)
    rank = frozenset(each for suit in SUIT_CARDS for each in suit if each.rank == card.rank) - ROCKETS
    some = dice.choice(
        [SUIT_CARDS[card.suit], rank, frozenset(dice.shuffled(cards)[: dice.choice([1, 2, 3])])]
    )
    return some | _some_cards(dice, cards) if dice.random() < 0.25 else some


def _kind_of_trick(dice: Dice, cards: Sequence[Card]) -> TrickIs:
    tricks = frozenset(dice.shuffled([1, 2, 3, -1, -2])[: dice.choice([1, 1, 2])])
    total = dice.choice(range(3, 8))  # For each hand.
    features: dict[str, Any] = {
        **dict.fromkeys(("at", "not_at"), tricks),
        **{name: _some_cards(dice, cards) for name in ("won_with", "holds", "catches", "ends_with")},
        "only": frozenset(cards) - _some_cards(dice, cards) or frozenset(cards),
        **dict.fromkeys(("sum_at_least", "sum_at_most"), (3 * total, 4 * total, 5 * total)),
        "same_count": (_some_cards(dice, cards), _some_cards(dice, cards)),
    }
    chosen = dice.shuffled(features)[: dice.choice([1, 1, 1, 2, 2, 3])]
    return TrickIs(**{name: features[name] for name in chosen})
