"""Errors that reach the user as a message."""

from typing import NamedTuple

Field = tuple[str | int, ...]


class LineFault(NamedTuple):
    """One fault of a typed file, for a program that shows it beside its line."""

    line: int | None  # From 1. None if the fault is in no one line.
    typed: str
    cause: str
    hint: str
    may_be_remark: bool = False  # The line was not understood, and a # before it would mend the fault.


class BadInput(ValueError):
    """Input that is not an attempt at the game: the cause, where it is, and what to do about it.

    `field` is the path to the fault in the JSON form, such as `("tricks", 0, 2)`. A reader turns it into
    `place`, such as "friday.crew, line 12". For a typed file, `faults` has this fault and any others as data.
    """

    def __init__(self, cause: str, *, hint: str = "", field: Field = (), place: str = "") -> None:
        super().__init__(cause)
        self.cause = cause
        self.hint = hint
        self.field = field
        self.place = place
        self.faults: tuple[LineFault, ...] = ()

    def __str__(self) -> str:
        located = f"{self.place}: {self.cause}" if self.place else self.cause
        return f"{located} {self.hint}" if self.hint else located


class IllegalPlay(BadInput):
    """A card that the rules did not allow. `field` is `("tricks", trick, position)`, both from 0."""


class IllegalSolution(RuntimeError):
    """An engine's solution that the referee refused. This is a fault in crewsolve, not in the input."""


class WorkerDied(RuntimeError):
    """A worker process ended in the middle of its work."""
