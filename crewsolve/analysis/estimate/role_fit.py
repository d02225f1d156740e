"""Whether a player says yes to a role, from their own cards and the goals that name the role."""

import math
from collections.abc import Callable

from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import CARDS, ROCKETS, Card
from crewsolve.model.conditions import goal_of
from crewsolve.model.goals.algebra import (
    ANY_TRICK,
    AllBut,
    Cards,
    Compare,
    Count,
    Relation,
    TrickIs,
    Tricks,
    parts_of,
)

Hand = frozenset[Card]

# The 12 cards that are counted as a trick each. A deal has 8 to 13 tricks.
TRICK_TAKERS = ROCKETS | {card for card in CARDS if card.rank >= 8}


def wants_role(hand: Hand, role: str, attempt: Attempt) -> bool:
    """Whether the hand fits the role, or at least fits it better than an average hand.

    Of `attempt` only the mission, the deck and the size of the table are looked at.
    """
    deck, size = attempt.deck, attempt.total_tricks

    def misses(seen: Hand) -> float:
        def held(cards: Hand) -> float:
            # Cards that are not seen, such as JARVIS's face-down ones, count as average cards.
            return len(seen & cards) + max(0, size - len(seen)) * len(cards & deck) / len(deck)

        return _expected_misses(held, role, attempt)

    return misses(hand) == 0 or misses(hand) < misses(frozenset())


def _expected_misses(held: Callable[[Hand], float], role: str, attempt: Attempt) -> float:
    """The tricks that a hand expects too many or too few, plus its cards that may not win."""
    fewest, most, barred, share = 0, math.inf, 0.0, attempt.total_tricks // attempt.seats
    for condition in attempt.rules.conditions:
        needed = 0
        for goal in parts_of(goal_of(condition, attempt.deck)):
            match goal:
                case Count(Tricks(who, kind), low, high) if who == role:
                    needed += low
                    if high is not None and kind == TrickIs(not_at=kind.not_at):
                        most = min(most, high + len(kind.not_at))
                    elif high == 0 and kind.won_with:
                        barred += held(kind.won_with)
                case Count(Cards(who, cards), low, high) if who == role:
                    needed += math.ceil(low / attempt.seats)
                    barred += held(cards) if high == 0 else 0
                case Count(Cards(AllBut(player), cards), _, 0) if player == role:
                    needed += math.ceil(len(cards) / attempt.seats)
                case Compare(Tricks(who, kind), Relation.MORE) if who == role and kind == ANY_TRICK:
                    needed += share + 1
                case Compare(Tricks(who, kind), Relation.FEWER) if who == role and kind == ANY_TRICK:
                    most = min(most, share - 1)
        fewest = max(fewest, needed)
    if most == 0:
        barred += held(ROCKETS)  # An 8 or a 9 can be thrown away, but a rocket has to be overtrumped.
    expected = held(TRICK_TAKERS)
    return max(fewest - expected, expected - most, 0) + barred
