"""What a table remembers of an attempt, which may be less than all of it."""

import datetime
from dataclasses import dataclass, field
from typing import NamedTuple, Self, TypeVar

from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.referee import Status
from crewsolve.support.errors import BadInput, Field, LineFault

Fault = TypeVar("Fault", bound=BadInput)


class RecordedTrick(NamedTuple):
    """A trick as it is remembered. A card that is None is forgotten."""

    cards: tuple[Card | None, ...]
    ordered: bool = True  # Whether `cards` are in play order.
    leader: int | None = None
    winner: int | None = None

    @property
    def named(self) -> list[Card]:
        return [card for card in self.cards if card is not None]

    @property
    def is_certain(self) -> bool:
        return self.ordered and None not in self.cards

    def __str__(self) -> str:
        cards = " ".join(card.name if card else "?" for card in self.cards)
        return cards if self.ordered else f"{{{cards}}}"


QUOTED_LINE = "The line is: "


class Origin(NamedTuple):
    """Where a record was read: the file, and the place in it of each field, such as "line 12"."""

    source: str = ""
    places: dict[Field, str] | None = None
    lines: dict[str, tuple[int, str]] | None = None  # The number and the text of the line at each place.

    def place_of(self, field: Field) -> str:
        return ", ".join(filter(None, (self.source, self.line_of(field))))

    def line_of(self, field: Field) -> str:
        places = self.places or {}
        return next((places[field[:end]] for end in range(len(field), 0, -1) if field[:end] in places), "")

    def locate(self, error: Fault) -> Fault:
        """The error, with its place filled in from its field."""
        if not error.place:
            error.place = self.line_of(error.field)
            self.quoted(error).place = self.place_of(error.field)
        return error

    def quoted(self, error: Fault) -> Fault:
        """The error, with the line at its place added to its hint."""
        number, typed = (self.lines or {}).get(error.place, (None, ""))
        error.faults = error.faults or (LineFault(number, typed, error.cause, error.hint),)
        if typed:
            line = typed if len(typed) <= 120 else typed[:117] + "..."
            error.hint = f"{error.hint}\n{QUOTED_LINE}{line}".lstrip()
        return error


NOWHERE = Origin()


@dataclass(frozen=True, slots=True)
class Record:
    """An attempt as it was written down. It is not checked until `only_reading` or `readings_of` is called.

    `setup` has no tricks, and its hands are the cards that the record names: as dealt or, with `left_over`,
    as they lie after the tricks. JARVIS's covers are then the piles that still have two cards, unless all of
    its piles are given as dealt. A record with a `result` may have no hands at all.
    """

    setup: Attempt
    tricks: tuple[RecordedTrick, ...] = ()
    left_over: bool = False
    forgotten: dict[int, int] = field(default_factory=dict)  # How many cards of a seat's hand are "?".
    rest: int | None = None  # The seat that holds whatever is not named.
    commander: int | None = None
    played_by: dict[Card, int] = field(default_factory=dict)
    result: Status | None = None  # What the table says happened, whether or not the tricks show it.
    distress_on: bool = False  # The signal was in force, though no pass is recorded. It counts in the log.
    # If set, this is an endgame: the hands are as they lay when this seat led, and no earlier trick is known.
    endgame_leader: int | None = None
    date: datetime.date | None = None
    origin: Origin = field(default=NOWHERE, compare=False)

    @classmethod
    def of(cls, attempt: Attempt) -> Self:
        """The record that remembers all of an attempt."""
        return cls(attempt.with_plays([]), tuple(map(RecordedTrick, attempt.tricks)))

    @property
    def id(self) -> str | int | None:
        return self.setup.id

    @property
    def has_deal(self) -> bool:
        return bool(self.setup.hands)

    @property
    def is_complete(self) -> bool:
        """Whether no card is forgotten and every trick is in play order."""
        return not self.forgotten and all(trick.is_certain for trick in self.tricks)
