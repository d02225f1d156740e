"""Small pieces of English that arguments and reports share."""

from collections.abc import Iterable
from itertools import groupby

from crewsolve.model.cards import Card, Suit


def listing(items: Iterable[object], last: str = "and") -> str:
    """As in "North, East and South"."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def spoken(cards: Iterable[Card], last: str = "and") -> str:
    """Cards in deck order, as they are said aloud: "pink 2, pink 9 and green 4", or "pink 2 and 9"."""
    ordered = sorted(cards)
    suits = [suit for suit, _ in groupby(card.suit for card in ordered)]
    if len(suits) == 1:
        plural = "s" * (suits[0] is Suit.ROCKET and len(ordered) > 1 and last == "and")
        return f"{suits[0].word}{plural} {listing((card.rank for card in ordered), last)}"
    return listing((card.words for card in ordered), last)


def counted(count: int, noun: str) -> str:
    """A number with its noun: "1 trick", "1,200 tricks"."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
