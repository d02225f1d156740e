"""What a seat can say for sure at its turn, and the words for it. The seat itself is "you"."""

from collections.abc import Collection, Iterable, Iterator
from itertools import islice

from crewsolve.crew.certainties import Certainties
from crewsolve.model.cards import SUIT_CARDS, Card, Suit
from crewsolve.model.conditions import goal_of
from crewsolve.model.goals.algebra import Goal, Tricks, Who, measures_in
from crewsolve.model.goals.measuring import scarce_cards
from crewsolve.model.goals.progress import Progress, State
from crewsolve.model.standings import condition_label, condition_progress, task_label, task_progress
from crewsolve.model.tasks import TaskCard, task_order
from crewsolve.model.tricks import finished_tricks
from crewsolve.model.turns import Turn
from crewsolve.model.view import View
from crewsolve.model.words import spoken

_MOST_FACTS = 3


def first_few(facts: Iterable[str]) -> list[str]:
    return list(islice(dict.fromkeys(facts), _MOST_FACTS))


def above(card: Card, cards: Iterable[Card]) -> list[Card]:
    """Those of its suit that are higher."""
    return sorted(other for other in cards if other.suit is card.suit and other > card)


def named_cards(goal: Goal[Who]) -> set[Card]:
    sets = (
        scarce_cards(measure.kind) if isinstance(measure, Tricks) else getattr(measure, "cards", None)
        for measure in measures_in(goal)
    )
    return {card for cards in sets for card in cards or ()}


class Speaker:
    def __init__(self, view: View, known: Certainties, turn: Turn) -> None:
        self.view, self.known, self.turn, self.mover = view, known, turn, turn.seat
        self.hand = known.holds[turn.seat]
        self.trick = view.tricks[-1] if len(view.plays) % view.seats else ()
        self.unplayed = view.deck.difference(view.plays)
        live = self.unplayed.union(self.trick)
        self.tasks = {card: owner for card, owner, _ in view.tasks if isinstance(card, Card) and card in live}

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

    def goals_about(self, cards: Collection[Card]) -> Iterator[str]:
        """The open goals that are not cards: those that name one of `cards` first, then the mover's own."""
        view, tricks = self.view, finished_tricks(self.view.plays, self.view.seats, self.view.commander)
        found: list[tuple[Goal[Who], int | None, Progress, str]] = []
        for task in view.tasks:
            if isinstance(task.card, TaskCard) and task.owner is not None:
                progress = task_progress(view, task, tricks)
                words = f'{self.whose(task.owner)} task is "{task_label(view, task.card)}"'
                found.append((task.card.goal, task.owner, progress, words))
        for condition in view.rules.conditions:
            goal, progress = (
                goal_of(condition, view.deck, view.tasks),
                condition_progress(view, condition, tricks),
            )
            found.append((goal, None, progress, condition_label(view, condition)))
        found.sort(key=lambda each: (named_cards(each[0]).isdisjoint(cards), each[1] != self.mover))
        for _, _, progress, words in found:
            if progress.state is State.OPEN:
                yield f"{words} ({progress.words})" if progress.reached else words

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
