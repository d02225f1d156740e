"""Tricks, and who wins them."""

from collections.abc import Sequence
from typing import NamedTuple

from crewsolve.model.cards import ROCKETS, SUIT_CARDS, Card


class Trick(NamedTuple):
    """A finished trick, with its cards in play order."""

    leader: int
    cards: tuple[Card, ...]
    winner: int
    winning_card: Card


def winning_card(cards: Sequence[Card]) -> Card:
    """The highest rocket, or else the highest card of the suit led."""
    highest = max(cards)
    return highest if highest in ROCKETS else max(SUIT_CARDS[cards[0].suit].intersection(cards))
