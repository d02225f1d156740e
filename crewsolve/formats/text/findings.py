"""What the reader has to tell the user: all the faults of a record, and what it took for granted."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy

from crewsolve.formats.text.lines import Line
from crewsolve.records.record import Origin
from crewsolve.support.errors import BadInput, Field

_MAX_FAULTS = 20


class NotUnderstood(BadInput):
    """A fault that would go away if its line were a remark."""


class Findings:
    def __init__(self, lines: Sequence[Line] = ()) -> None:
        self.faults: list[BadInput] = []
        self.notes: list[str] = []
        self.places: dict[Field, str] = {}
        self._lines = {line.place: (line.number, line.typed) for line in lines if line.number}

    def copy(self) -> "Findings":
        other = copy(self)
        other.faults, other.notes, other.places = list(self.faults), list(self.notes), dict(self.places)
        return other

    def fault(self, line: Line, cause: str, hint: str = "") -> None:
        self.faults.append(BadInput(cause, hint=hint, place=line.place))

    def note(self, line: Line, text: str) -> None:
        self.notes.append(f"{line.place.capitalize()}: {text}" if line.place else text)

    def origin(self, source: str = "") -> Origin:
        return Origin(source, self.places, self._lines)

    @contextmanager
    def at(self, line: Line | None = None) -> Iterator[None]:
        """Keep any fault that is raised within, at this line or its field's, and carry on after the block."""
        try:
            yield
        except BadInput as error:
            error.place = error.place or (line.place if line else self.origin().line_of(error.field))
            self.faults.append(error)

    def raise_faults(self, source: str = "") -> None:
        """Raise the first fault, if there is any, with the others in its hint."""
        if not (faults := list({str(fault): fault for fault in self.faults}.values())):
            return
        faults.sort(key=lambda fault: self._lines.get(fault.place, (10**9,))[0])
        copies = (BadInput(fault.cause, hint=fault.hint, place=fault.place) for fault in faults[:_MAX_FAULTS])
        first, *others = quoted = list(map(self.origin().quoted, copies))
        more = [f"There are {len(faults) - _MAX_FAULTS} more faults."] * (len(faults) > _MAX_FAULTS)
        hint = "\n".join(filter(None, [first.hint, *map(str, others), *more]))
        error = BadInput(first.cause, hint=hint, place=", ".join(filter(None, (source, first.place))))
        error.faults = tuple(
            each.faults[0]._replace(may_be_remark=isinstance(fault, NotUnderstood))
            for each, fault in zip(quoted, faults, strict=False)
        )
        raise error
