"""What a seat can say for sure at its turn, and the words for it. The seat itself is "you"."""

from collections.abc import Iterable, Iterator
from itertools import islice

from crewsolve.crew.certainties import Certainties
from crewsolve.model.cards import SUIT_CARDS, Card, Suit
from crewsolve.model.tasks import task_order
from crewsolve.model.turns import Turn
from crewsolve.model.view import View
from crewsolve.model.words import spoken

_MOST_FACTS = 3


def first_few(facts: Iterable[str]) -> list[str]:
    return list(islice(dict.fromkeys(facts), _MOST_FACTS))


def above(card: Card, cards: Iterable[Card]) -> list[Card]:
    """Those of its suit that are higher."""
    return sorted(other for other in cards if other.suit is card.suit and other > card)


class Speaker:
    def __init__(self, view: View, known: Certainties, turn: Turn) -> None:
        self.view, self.known, self.turn, self.mover = view, known, turn, turn.seat
        self.hand = known.holds[turn.seat]
        self.trick = view.tricks[-1] if len(view.plays) % view.seats else ()
        self.unplayed = view.deck.difference(view.plays)
        live = self.unplayed.union(self.trick)
        self.tasks = {task.card: task.owner for task in view.tasks if task.card in live}

    def name(self, seat: int) -> str:
        return "you" if seat == self.view.seat else self.view.name(seat)

    def whose(self, seat: int | None) -> str:
        if seat is None:
            return "an open"
        return "your" if seat == self.view.seat else f"{self.view.name(seat)}'s"

    def does(self, seat: int, verb: str) -> str:
        """As in "you hold" and "East holds"."""
        third_person = {"have": "has", "are": "is"}.get(verb, f"{verb}s")
        return f"you {verb}" if seat == self.view.seat else f"{self.view.name(seat)} {third_person}"

    def is_task(self, card: Card) -> str:
        return f"{card.words} is {self.whose(self.tasks[card])} task"

    def tasks_in(self, suit: Suit) -> list[Card]:
        """Those still to do, the mover's first."""
        cards = SUIT_CARDS[suit].intersection(self.tasks)
        return sorted(cards, key=lambda card: (self.tasks[card] != self.mover, -card))

    def waits(self, task: Card) -> Iterator[str]:
        order = task_order(self.view.tasks)
        if earlier := [first for first, second in order if second is task and first in self.tasks]:
            yield f"{task.words} has to wait for {spoken(earlier)}"

    def signals_in(self, suit: Suit) -> Iterator[str]:
        """The other seats' signals of cards that they still hold."""
        for seat, _, card, position in self.view.radio:
            if seat != self.mover and card.suit is suit and card in self.known.holds[seat]:
                place = f" as {'your' if seat == self.view.seat else 'their'} {position} {suit.word}"
                yield f"{self.name(seat)} showed {card.words}{place if position else ''}"

    def voids_in(self, suit: Suit, seats: Iterable[int]) -> Iterator[str]:
        for seat in seats:
            if SUIT_CARDS[suit].isdisjoint(self.known.may_hold[seat]):
                yield f"{self.does(seat, 'have')} no {suit.word} to play"

    def standing(self, card: Card) -> Iterator[str]:
        """Whether one of the mover's cards is the highest or the lowest that is not yet played."""
        rest = SUIT_CARDS[card.suit] & self.unplayed - {card}
        if rest and card > max(rest):
            yield f"{card.words} is the highest {card.suit.word} left"
        elif rest and card < min(rest):
            yield f"{card.words} is the lowest {card.suit.word} left"

    def is_alone(self, card: Card) -> Iterator[str]:
        if len(SUIT_CARDS[card.suit] & self.hand) == 1 and self.mover == self.view.seat:
            yield f"{card.words} is your only {card.suit.word}"
