"""What a puzzle is. Reports read this, so it imports no engine."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from crewsolve.analysis.review.explain import Argument
from crewsolve.analysis.review.findings import Blocked
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.game import Game


class Grade(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class Refutation(NamedTuple):
    """Why a card leaves no win."""

    card: Card
    line: Attempt  # From that card on, a fair try at the rest, until the referee calls the loss.
    broke: Blocked | None  # What the card made impossible. None if that took too long to find.
    argument: Argument | None  # Why it was impossible once the card's trick of `line` was over.


class Unseen(NamedTuple):
    """The deals that fit what the player knows. The puzzle's cards keep a win in every one."""

    deals: int
    upsets: dict[Card, Attempt]  # For each other legal card, one of them in which it leaves no win.


@dataclass(frozen=True, slots=True)
class Puzzle:
    attempt: Attempt  # The position, with every hand.
    cards: tuple[Card, ...]  # All that keep the win: one card, or neighbours in a suit that play alike.
    obvious: Card  # It loses, or from one hand it may.
    grade: Grade
    line: Attempt  # A win through the first of `cards`.
    unseen: Unseen | None = None  # For a puzzle from one hand.
    played: Card | None = None  # For a puzzle from a real loss: the card that the table chose here.

    @property
    def seat(self) -> int:
        """Whose card it is."""
        return Game(self.attempt).turn

    def deal_against(self, card: Card) -> Attempt:
        """The position in which to play a first card: from one hand, a wrong one meets the worst deal."""
        return self.unseen.upsets.get(card, self.attempt) if self.unseen else self.attempt

    @property
    def viewer(self) -> int | None:
        """The one seat whose hand may be shown, if it is a puzzle from one hand."""
        return None if self.unseen is None else self.attempt.decider(self.seat)


class Reply(NamedTuple):
    """What comes of a card that the solver of a puzzle plays."""

    attempt: Attempt  # After it and the partners' cards: at the player's next turn, or at the end.
    refutation: Refutation | None = None  # Set if the card left no win.

    @property
    def is_solved(self) -> bool:
        return Game(self.attempt).outcome == "won"
