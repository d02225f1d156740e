"""The 40 cards."""

from collections.abc import Iterable
from enum import IntEnum

from crewsolve.support.errors import BadInput


class Suit(IntEnum):
    PINK, BLUE, GREEN, YELLOW, ROCKET = range(5)

    @property
    def word(self) -> str:
        return self.name.lower()


class Card(IntEnum):
    """A card. Values run from 0 to 39 by suit, then rank, so a higher card of a suit has a higher value."""

    P1, P2, P3, P4, P5, P6, P7, P8, P9 = range(0, 9)
    B1, B2, B3, B4, B5, B6, B7, B8, B9 = range(9, 18)
    G1, G2, G3, G4, G5, G6, G7, G8, G9 = range(18, 27)
    Y1, Y2, Y3, Y4, Y5, Y6, Y7, Y8, Y9 = range(27, 36)
    R1, R2, R3, R4 = range(36, 40)

    def __init__(self, value: int) -> None:
        self.suit = Suit(value // 9)
        self.rank = value % 9 + 1

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"Card.{self.name}"

    def __format__(self, spec: str) -> str:
        return format(self.name, spec)

    def __bool__(self) -> bool:
        return True  # P1 has the value 0, yet is as much a card as any other.

    @classmethod
    def named(cls, card: "Card | str") -> "Card":
        """The card with a short name such as "P9". Raises BadInput."""
        if isinstance(card, cls):
            return card
        if (name := str(card).strip().upper()) not in cls.__members__:
            raise BadInput(f"There is no card {card!r}.", hint="Cards are P, B, G or Y 1-9, and R1-R4.")
        return cls[name]

    @property
    def words(self) -> str:
        """The card as it is said aloud: "pink 9"."""
        return f"{self.suit.word} {self.rank}"


CARDS = tuple(Card)
SUIT_CARDS = tuple(frozenset(card for card in CARDS if card.suit is suit) for suit in Suit)
ROCKETS = SUIT_CARDS[Suit.ROCKET]
FULL_DECK = frozenset(CARDS)
CHALLENGE_DECK = FULL_DECK - SUIT_CARDS[Suit.GREEN] - {Card.R1}


def card_list(cards: Iterable[Card]) -> str:
    """Cards in deck order: "P2 P6 R4"."""
    return " ".join(card.name for card in sorted(cards))
