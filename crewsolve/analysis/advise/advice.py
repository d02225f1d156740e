"""What `advise` and `play` find. Reports read this, so it imports no engine."""

from dataclasses import dataclass, field
from typing import NamedTuple

from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.referee import Status
from crewsolve.model.tasks import TaskId
from crewsolve.model.turns import Ask, Choice, Option, Turn
from crewsolve.model.view import View


class Part(NamedTuple):
    """The advice on one turn."""

    turn: Turn
    options: list[Option]  # The best first.
    facts: list[str]  # Clauses that are true of the view, and bear on the best choice.

    @property
    def best(self) -> Choice:
        return self.options[0].choice


@dataclass(slots=True, repr=False)
class Advice:
    """A part for each choice that the seat has now: a leader has a signal and a card. There may be none."""

    view: View
    parts: list[Part]
    waiting: str = ""  # With no parts, a sentence that says why.
    text: str = field(default="", compare=False)

    def __repr__(self) -> str:
        chosen = ", ".join(f"{part.turn.ask} {part.best!r}" for part in self.parts)
        return f"<Advice: {chosen or 'nothing to choose'}>"

    def __str__(self) -> str:
        return self.text or repr(self)

    def choice(self, ask: str) -> Choice | None:
        """The best choice for "card", "radio", "task" and so on, or None if the seat is not asked that."""
        return next((part.best for part in self.parts if part.turn.ask == ask), None)

    @property
    def card(self) -> Card | None:
        choice = self.choice(Ask.CARD)
        return choice.card if choice and isinstance(choice.card, Card) else None

    @property
    def task(self) -> TaskId | None:
        """None also for a pass in the draft, which `choice("task")` shows."""
        return choice.card if (choice := self.choice(Ask.TASK)) else None

    @property
    def radio(self) -> Choice | None:
        return choice if (choice := self.choice(Ask.RADIO)) and choice.card else None


class Played(NamedTuple):
    outcome: Status
    attempt: Attempt


class WinRate(NamedTuple):
    won: int
    games: int
    low: float  # The 95% interval of the share.
    high: float

    @property
    def share(self) -> float:
        return self.won / self.games

    def __repr__(self) -> str:
        return f"<WinRate: {self.share:.1%} of {self.games:,} games, {self.low:.1%} to {self.high:.1%}>"
