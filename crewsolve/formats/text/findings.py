"""What the reader has to tell the user: all the faults of a record, and what it took for granted."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from crewsolve.formats.text.lines import Line
from crewsolve.formats.text.words import Word
from crewsolve.records.record import Origin
from crewsolve.support.errors import BadInput, Field

_MAX_FAULTS = 20


class Statement(NamedTuple):
    """A sentence, or the part of one, that is about one thing. Fillers are left out."""

    line: Line
    words: list[Word]
    subject: str = ""  # The player that it is about unless it names one: from a label before it.
    number: int = 0  # Statements count from 0 in the order of the file.

    @property
    def text(self) -> str:
        return self.line.text[self.words[0].start : self.words[-1].end] if self.words else ""


class Findings:
    def __init__(self) -> None:
        self.faults: list[BadInput] = []
        self.notes: list[str] = []
        self.places: dict[Field, str] = {}
        self.used: set[int] = set()  # The numbers of the statements without cards that said something.

    def copy(self) -> "Findings":
        other = Findings()
        other.faults, other.notes = list(self.faults), list(self.notes)
        other.places, other.used = dict(self.places), set(self.used)
        return other

    def fault(self, line: Line, cause: str, hint: str = "") -> None:
        self.faults.append(BadInput(cause, hint=hint, place=line.place))

    def note(self, line: Line, text: str) -> None:
        self.notes.append(f"{line.place.capitalize()}: {text}" if line.place else text)

    @contextmanager
    def at(self, line: Line) -> Iterator[None]:
        """Keep any fault that is raised within, with this line's place, and carry on after the block."""
        try:
            yield
        except BadInput as error:
            self.faults.append(BadInput(error.cause, hint=error.hint, place=error.place or line.place))

    def raise_faults(self, origin: Origin) -> None:
        """Raise the first fault, with the others in its hint."""
        faults = list({str(fault): fault for fault in self.faults}.values())
        if not faults:
            return
        faults.sort(key=lambda fault: int(re.sub(r"\D", "", fault.place)[:9] or 10**9))
        first, *others = (origin.quoted(fault) for fault in faults[:_MAX_FAULTS])
        more = [f"There are {len(faults) - _MAX_FAULTS} more faults."] * (len(faults) > _MAX_FAULTS)
        hint = "\n".join(filter(None, [first.hint, *map(str, others), *more]))
        error = BadInput(first.cause, hint=hint, place=", ".join(filter(None, (origin.source, first.place))))
        error.faults = tuple(each.faults[0] for each in (first, *others))
        raise error
