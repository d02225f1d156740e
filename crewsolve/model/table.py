"""The cards on the table: who holds what, what may be played, and who wins each trick."""

import copy
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple, Self

from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import ROCKETS, SUIT_CARDS, Card, card_list
from crewsolve.model.errors import IllegalPlay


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


class Table:
    """An attempt being played out. It starts before trick 1, after any distress pass, and knows no goals."""

    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt
        self.hands = [set(hand) for hand in attempt.hands]  # JARVIS's face-down cards too.
        self.covers = dict(attempt.jarvis.covers) if attempt.jarvis else {}
        self.leader = attempt.commander
        self.tricks: list[Trick] = []
        self.current: list[Card] = []
        if attempt.distress:
            self.hand_on(attempt.distress.cards, attempt.distress.direction.step)

    @classmethod
    def after(cls, attempt: Attempt) -> Self:
        """The table after all of the attempt's recorded cards."""
        table = cls(attempt)
        table.play_all(chain.from_iterable(attempt.tricks))
        return table

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.hands = [set(hand) for hand in self.hands]
        twin.covers = dict(self.covers)
        twin.tricks = list(self.tricks)
        twin.current = list(self.current)
        return twin

    @property
    def turn(self) -> int:
        return (self.leader + len(self.current)) % len(self.hands)

    @property
    def over(self) -> bool:
        return len(self.tricks) == self.attempt.total_tricks

    def face_up(self, seat: int) -> set[Card]:
        """A seat's hand without the cards that lie face down."""
        return self.hands[seat].difference(self.covers.values())

    def legal_cards(self) -> list[Card]:
        """The cards that may be played now.

        With the draw given there can be none in trick 1: a card to be drawn must stay in hand, yet it
        obliges its holder to follow suit.
        """
        if self.over:
            return []
        cards = self.face_up(self.turn)
        if self.current:
            cards = cards & SUIT_CARDS[self.current[0].suit] or cards
        if self.attempt.draw and not self.tricks:
            cards.difference_update(self.attempt.draw)
        return sorted(cards)

    def play(self, card: Card) -> None:
        self.play_all((card,))

    def play_all(self, cards: Iterable[Card]) -> None:
        """Play cards in turn. The first that the rules forbid raises IllegalPlay and is not played."""
        hands, current, seats = self.hands, self.current, len(self.hands)
        unusual = bool(self.covers or self.attempt.draw)
        for card in cards:
            hand = hands[(self.leader + len(current)) % seats]
            if current:
                led = SUIT_CARDS[current[0].suit]
                in_order = card in led or hand.isdisjoint(led)
            else:
                in_order = all(hands)
            # A card that is held and follows suit needs no closer look, which saves most of a replay's time.
            if unusual or not in_order or card not in hand:
                self._check(card)
            hand.remove(card)
            current.append(card)
            if len(current) == seats:
                self._end_trick()

    def played_through(self, trick: int) -> Iterator[Self]:
        """The table after each legal way to play on until trick number `trick` is over."""
        if len(self.tricks) >= trick:
            yield self
            return
        for card in self.legal_cards():
            after = self.copy()
            after.play(card)
            yield from after.played_through(trick)

    def hand_on(self, cards: Sequence[Card], step: int) -> None:
        """Move each seat's card `step` seats on. In JARVIS's piles the new card takes the old one's place."""
        seats = len(self.hands)
        for seat, card in enumerate(cards):
            self.hands[seat].remove(card)
            self.hands[(seat + step) % seats].add(card)
        if jarvis := self.attempt.jarvis:
            swap = {cards[jarvis.seat]: cards[(jarvis.seat - step) % seats]}
            self.covers = {swap.get(top, top): swap.get(under, under) for top, under in self.covers.items()}

    def _end_trick(self) -> None:
        cards = tuple(self.current)
        best = winning_card(cards)
        winner = (self.leader + cards.index(best)) % len(cards)
        self.tricks.append(Trick(self.leader, cards, winner, best))
        self.leader = winner
        self.current.clear()
        if self.attempt.draw and len(self.tricks) == 1:
            self.hand_on(self.attempt.draw, 1)
        if self.covers:
            self.covers = {top: under for top, under in self.covers.items() if top not in cards}

    def _check(self, card: Card) -> None:
        if card in self.legal_cards():
            return
        cause, hint = self._objection(card)
        raise IllegalPlay(
            f"Trick {len(self.tricks) + 1}: {cause}",
            hint=hint,
            field=("tricks", len(self.tricks), len(self.current)),
        )

    def _objection(self, card: Card) -> tuple[str, str]:
        name = self.attempt.name(self.turn)
        if self.over:
            return f"{card} comes after the last trick.", f"This deal has {len(self.tricks)} tricks."
        if card not in self.hands[self.turn]:
            holders = [self.attempt.name(seat) for seat, hand in enumerate(self.hands) if card in hand]
            gone = "was played before" if card in self.attempt.deck else "is not in this deck"
            where = f"is in {holders[0]}'s hand" if holders else gone
            return (
                f"it is {name}'s turn, but {card} {where}.",
                f"List a trick in play order, from its leader, here {self.attempt.name(self.leader)}.",
            )
        if card not in self.face_up(self.turn):
            return f"{card} is still face down.", f"{name} shows {card_list(self.face_up(self.turn))}."
        if self.attempt.draw and not self.tricks and card in self.attempt.draw:
            return f"{card} is played, yet it is drawn from {name} after this trick.", "Check the draw."
        led = self.current[0].suit
        return (
            f"{name} plays {card} but must follow {led.word}.",
            f"{name} still holds {card_list(self.face_up(self.turn) & SUIT_CARDS[led])}.",
        )
