"""Tricks, and who wins them."""

from collections.abc import Sequence
from typing import NamedTuple

from crewsolve.model.cards import CARDS, ROCKETS, SUIT_CARDS, Card

# For each card, those that take over a trick from it: higher ones of its suit, and higher rockets.
BEATEN_BY = tuple(
    frozenset(other for other in SUIT_CARDS[card.suit] | ROCKETS if other > card) for card in CARDS
)


class Trick(NamedTuple):
    """A finished trick, with its cards in play order."""

    leader: int
    cards: tuple[Card, ...]
    winner: int
    winning_card: Card


def winning_card(cards: Sequence[Card]) -> Card:
    """The highest rocket, or else the highest card of the suit led."""
    best = cards[0]
    for card in cards:
        if card in BEATEN_BY[best]:
            best = card
    return best


def players_in_turn(tricks: Sequence[Sequence[Card]], leader: int, seats: int) -> dict[Card, int]:
    """Who played each card, if each trick is led by the winner of the one before."""
    players: dict[Card, int] = {}
    for trick in filter(None, tricks):
        players |= {card: (leader + place) % seats for place, card in enumerate(trick)}
        leader = players[winning_card(trick)]
    return players


def finished_tricks(plays: Sequence[Card], seats: int, leader: int) -> list[Trick]:
    """Those of `plays`, where `leader` led the first."""
    tricks = []
    for cards in zip(*[iter(plays)] * seats, strict=False):
        winner = (leader + cards.index(winning_card(cards))) % seats
        tricks.append(Trick(leader, cards, winner, winning_card(cards)))
        leader = winner
    return tricks
