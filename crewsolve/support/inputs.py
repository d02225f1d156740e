"""Keep a run's outputs off its inputs, including files that it comes upon only inside another file."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from crewsolve.support.errors import BadInput

_noted: ContextVar[set[Path]] = ContextVar("noted")


@contextmanager
def noting_inputs() -> Iterator[set[Path]]:
    """One run: a command, or a call of the API. It gives the files that are noted meanwhile."""
    token = _noted.set(set())
    try:
        yield _noted.get()
    finally:
        _noted.reset(token)


def note_input(path: Path) -> None:
    """The current run, if there is one, must not write to this file."""
    _noted.get(set()).add(path)


def check_not_input(output: Path, inputs: Iterable[str | Path] = ()) -> None:
    """Raise BadInput if `output` is a noted file or one of `inputs`, under any name."""
    if any(_is_same_file(output, source) for source in [*inputs, *_noted.get(())]):
        raise BadInput(
            f"{output} is an input file, and would be overwritten.",
            hint="Choose another name for the output.",
        )


def _is_same_file(path: Path, source: str | Path) -> bool:
    try:
        return path.is_file() and os.path.samestat(
            path.stat(), os.fstat(sys.stdin.fileno()) if source == "-" else os.stat(source)
        )
    except (OSError, ValueError):
        return False
