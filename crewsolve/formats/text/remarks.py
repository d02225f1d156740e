"""The user's own words in a typed file: making a line a remark, and keeping remarks in a rewritten file."""

from pathlib import Path

from crewsolve.formats.text.reader import unfinished_record


def as_remark(text: str, line: int) -> str:
    """The text with that line, counted from 1, made a comment."""
    lines = text.split("\n")
    lines[line - 1] = f"# {lines[line - 1]}"
    return "\n".join(lines)


def with_remarks_of(old: str, new: str, folder: Path = Path()) -> str:
    """The `new` text of an attempt, with the remarks of the `old` one as comments. Raises BadInput."""
    return "\n".join([*unfinished_record(old, folder)[2], new])
