"""The counts that arguments are built from."""

from typing import NamedTuple

from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import SUIT_CARDS, Card, Suit
from crewsolve.model.demands import bound_condition, bound_task, wording_at
from crewsolve.model.game import Game
from crewsolve.model.goals.algebra import Cards, Count, Goal, Seats, TrickIs, Tricks, parts_of
from crewsolve.model.referee import past_of
from crewsolve.model.tasks import TaskId
from crewsolve.model.words import counted, spoken

SURE_TRICKS = "sure tricks"


class Argument(NamedTuple):
    """A proof that the position is lost, even if `tasks` were the only tasks."""

    kind: str
    text: str
    tasks: frozenset[TaskId] = frozenset()

    @property
    def survives_a_pass(self) -> bool:
        """Whether it rests on rockets alone, which may not be passed."""
        return self.kind == SURE_TRICKS


def barred_by(goal: Goal[Seats], seat: int) -> frozenset[Card]:
    """The cards with which this one goal plainly forbids the seat to win a trick."""
    match goal:
        case Count(Cards(who, cards), _, 0) if seat in who:
            return cards
        case Count(Tricks(who, kind), _, 0) if seat in who and kind == TrickIs(won_with=kind.won_with):
            return kind.won_with or frozenset()
    return frozenset()


class Holdings:
    """A position between tricks."""

    def __init__(self, attempt: Attempt) -> None:
        self.attempt, self.game, self.name = attempt, Game(attempt), attempt.name
        self.seats = range(attempt.seats)
        self.holder = {card: seat for seat, hand in enumerate(self.game.hands) for card in hand}
        self.tasks = [task for task in attempt.tasks if task.card in self.holder]
        self.owner = {
            card: owner for card, owner, _ in self.tasks if isinstance(card, Card) and owner is not None
        }
        self.conditions = [bound_condition(attempt, each) for each in attempt.rules.conditions]
        self.goal_tasks: dict[TaskId, Goal[Seats]] = {
            task.card: bound_task(attempt, task) for task in attempt.tasks if not isinstance(task.card, Card)
        }
        self.past, self.wording = past_of(attempt, self.game.tricks), wording_at(attempt)
        self.tricks_left = attempt.total_tricks - len(self.game.tricks)
        self.face_down = set(self.game.covers.values())

    def held(self, seat: int, suit: Suit) -> list[Card]:
        """In rising order, face-down cards too: they may come into play."""
        return sorted(self.game.hands[seat] & SUIT_CARDS[suit])

    def showing(self, seat: int, suit: Suit) -> list[Card]:
        """The cards that oblige a seat to follow suit until they are played."""
        return [card for card in self.held(seat, suit) if card not in self.face_down]

    def others(self, seat: int) -> list[int]:
        return [other for other in self.seats if other != seat]

    def spare(self, seat: int) -> int:
        """How many cards stay in this hand at the end: one, for the longest of three hands."""
        return len(self.game.hands[seat]) - self.tricks_left

    def won(self, seat: int) -> int:
        return sum(trick.winner == seat for trick in self.game.tricks)

    def barred(self, seat: int) -> set[Card]:
        """The cards with which a seat may not win a trick."""
        return {card for goal in self.conditions for part in parts_of(goal) for card in barred_by(part, seat)}

    def discards(self, seat: int, *keeping: Suit) -> int:
        """The most cards of the suits in `keeping` that a seat can play to tricks of the other suits.

        A suit can be led no more often than its longest holding has cards, and the seat has to follow while
        it can. Throwing a card of a suit to run out of it sooner costs the discard that it gains.
        """
        total = 0
        for suit in Suit:
            if suit not in keeping:
                leads = max(len(self.showing(other, suit)) for other in self.seats)
                total += leads + len(self.face_down & SUIT_CARDS[suit]) - len(self.showing(seat, suit))
        return total

    def sure_tricks(self, seat: int) -> tuple[int, list[Card]]:
        """How many tricks a seat's rockets must win, and its top rockets that show it.

        Each rocket that is to lose needs its own higher rocket from another hand.
        """
        mine = self.held(seat, Suit.ROCKET)
        best: tuple[int, list[Card]] = (0, [])
        for index in reversed(range(len(mine))):
            sure = len(mine) - index - len(self.rockets_above(mine[index], seat)) - self.spare(seat)
            if sure > best[0]:
                best = sure, mine[index:]
        return best

    def sure_words(self, seat: int) -> str:
        """The clause that goes with `sure_tricks`."""
        sure, rockets = self.sure_tricks(seat)
        above = self.rockets_above(rockets[0], seat)
        it = "it" if len(rockets) == 1 else "them"
        cover = f"the others have only {spoken(above)} to beat {it}" if above else f"nothing can beat {it}"
        spare = ", even with one card left unplayed" if self.spare(seat) else ""
        name, tricks = self.name(seat), counted(sure, "trick")
        return f"{name} holds {spoken(rockets)} and {cover}, so {name} wins at least {tricks}{spare}"

    def rockets_above(self, rocket: Card, seat: int) -> list[Card]:
        return sorted(card for card, holder in self.holder.items() if card > rocket and holder != seat)
