"""What an attempt and a view have in common: all that lies open on the table before trick 1."""

from typing import Protocol, TypeVar

from crewsolve.model.attempt import Signal
from crewsolve.model.cards import Card
from crewsolve.model.games import Edition
from crewsolve.model.mission import Mission, Sonar
from crewsolve.model.talk import Remark
from crewsolve.model.tasks import Task, TaskCard
from crewsolve.model.words import in_person
from crewsolve.support.errors import BadInput

Fault = TypeVar("Fault", bound=BadInput)


class Setup(Protocol):
    @property
    def mission(self) -> Mission | None: ...
    @property
    def rules(self) -> Mission: ...
    @property
    def challenge(self) -> bool: ...
    @property
    def deck(self) -> frozenset[Card]: ...
    @property
    def players(self) -> tuple[str, ...]: ...
    @property
    def seats(self) -> int: ...
    @property
    def total_tricks(self) -> int: ...
    @property
    def commander(self) -> int: ...
    @property
    def tasks(self) -> tuple[Task, ...]: ...
    @property
    def roles(self) -> dict[str, int]: ...
    @property
    def talk(self) -> tuple[Remark, ...]: ...
    @property
    def radio(self) -> tuple[Signal, ...]: ...
    @property
    def id(self) -> str | int | None: ...
    @property
    def game(self) -> Edition: ...
    @property
    def predictions(self) -> dict[TaskCard, int]: ...
    @property
    def sonar(self) -> Sonar | None: ...
    @property
    def timer(self) -> bool: ...
    @property
    def signalling(self) -> Sonar: ...
    def dealt_to(self, card: Card) -> int: ...
    def name(self, seat: int) -> str: ...


def users_text(setup: Setup) -> tuple[str, ...]:
    """What people have named, which stays as it is in either game's words."""
    rules = setup.rules
    return (
        *setup.players,
        *rules.roles,
        *(card.id for card in rules.own_tasks),
        "" if rules.number else rules.name,
    )


def said(setup: Setup, text: str) -> str:
    """Finished text in the game's words, with its grammar mended around a player called "me" or "you"."""
    return in_person(setup.game.says(text, users_text(setup)), setup.players)


def reworded(setup: Setup, error: Fault) -> Fault:
    """The error, put in the game's words. Do this before a line of the user's is quoted in it."""
    error.cause, error.hint = (setup.game.says(text, users_text(setup)) for text in (error.cause, error.hint))
    return error
