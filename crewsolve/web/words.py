"""Faults and notes as the app shows them."""

from crewsolve.formats.files import Entry
from crewsolve.records.record import QUOTED_LINE
from crewsolve.report.text import plain
from crewsolve.support.errors import BadInput


def lines_of(message: object) -> str:
    """Plain text that keeps its line breaks."""
    return "\n".join(map(plain, str(message).split("\n")))


def note_words(entry: Entry) -> list[str]:
    """For someone who has no command line."""
    return [note.removesuffix(" 'crewsolve clean' prints it in full.") for note in entry.notes]


def fault_words(error: BadInput) -> str:
    """For someone who taps, and so has no use for the place in a file."""
    return lines_of(f"{error.cause} {error.hint.partition(QUOTED_LINE)[0]}".strip())
