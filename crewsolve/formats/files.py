"""Attempts from files, standard input and strings: typed, JSON or JSON Lines."""

import io
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from crewsolve.formats.json.form import record_from_json
from crewsolve.formats.json.parsing import BadJson, field_lines, id_in, parse_json
from crewsolve.formats.json.view import is_view, view_from_json
from crewsolve.formats.parts import seat_named
from crewsolve.formats.stream import MAX_BYTES, read_lines, size_of
from crewsolve.formats.text.reader import attempt_from_options, read_typed
from crewsolve.model.attempt import Attempt
from crewsolve.model.view import View, seen_by
from crewsolve.records.readings import only_reading
from crewsolve.records.record import Origin, Record
from crewsolve.support.errors import BadInput

__all__ = [
    "Entry",
    "attempt_from_options",
    "load",
    "load_record",
    "loads",
    "loads_entries",
    "loads_record",
    "read_entries",
    "read_lazily",
]

STANDARD_INPUT = "-"
_BATCH_SUFFIXES = (".jsonl", ".ndjson")
_JSON_START = re.compile(r'\s*(\{\s*("|\}|$)|\[\s*([\[{"]|$))')
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]")

Lines = Iterator[tuple[int, str]]
Parser = Callable[[], "Entry"]  # It can be pickled.


class Entry(NamedTuple):
    """One attempt of the input: its record, or one seat's view of it, or why it could not be read.

    A record is not checked yet, so `attempt()` can still raise BadInput. A view is valid.
    """

    place: str  # "friday.crew" or "batch.jsonl, line 12"
    id: str | int | None = None
    record: Record | None = None
    error: BadInput | None = None
    view: View | None = None
    notes: tuple[str, ...] = ()  # How typed text was understood, and what in it was passed over.
    told: Record | None = None  # Beside a typed view: the result, the date and the distress signal.

    @classmethod
    def of(
        cls,
        place: str,
        read: Record | View | BadInput,
        notes: tuple[str, ...] = (),
        told: Record | None = None,
    ) -> "Entry":
        if isinstance(read, BadInput):
            return cls(place, error=read)
        if isinstance(read, View):
            return cls(place, read.id, view=read, notes=notes, told=told)
        return cls(place, read.id, read, notes=notes)

    def read(self) -> Record:
        """The record, or else raise the error."""
        if self.view:
            cause = f"This shows only what {self.view.name(self.view.seat)} saw, not every hand."
            raise BadInput(cause, hint="For that seat's best move, use 'crewsolve advise'.", place=self.place)
        if self.record is None:
            raise self.error or ValueError("the entry is empty")
        return self.record

    def attempt(self) -> Attempt:
        """The one legal attempt that fits. Raises BadInput if there is none, or several."""
        return only_reading(self.read())

    def seen_by(self, name: str | None = None) -> View:
        """The view, or what the seat of that name or number saw of a full record. Raises BadInput."""
        try:
            if self.view is None:
                if self.record and self.record.endgame_leader is not None:
                    raise BadInput(
                        "This is only an endgame.", hint="What a player knows needs the earlier tricks."
                    )
                attempt = self.attempt()
                if name is None:
                    raise BadInput("This shows every hand.", hint="Say whose view to take, with --seat NAME.")
                return seen_by(attempt, seat_named(attempt, name))
            if name is not None and seat_named(self.view, name) != self.view.seat:
                raise BadInput(f"This is {self.view.name(self.view.seat)}'s view, not {name}'s.")
            return self.view
        except BadInput as error:
            error.place = error.place or self.place
            raise


def read_entries(source: str) -> Iterator[Entry]:
    """Each attempt in a file, or in standard input for "-", as it is read. Bad input is never raised."""
    return (parse() for parse in read_lazily(source))


def read_lazily(source: str) -> Iterator[Parser]:
    """The same, but a batch line is parsed only when its parser is called, as in a worker process."""
    name = "standard input" if source == STANDARD_INPUT else source
    try:
        if source == STANDARD_INPUT:
            yield from _entries(read_lines(sys.stdin.buffer), name, Path())
        else:
            with open(source, "rb") as file:
                yield from _entries(read_lines(file), name, Path(source).parent)
    except OSError as error:
        yield partial(Entry, name, error=_unreadable(name, error))


def load(path: str | os.PathLike[str]) -> Attempt:
    """The attempt in a file, typed or JSON. Raises BadInput unless exactly one legal attempt fits it."""
    return only_reading(load_record(path))


def loads(text: str | bytes) -> Attempt:
    """The attempt in a string, typed or JSON. Raises BadInput unless exactly one legal attempt fits it."""
    return only_reading(loads_record(text))


def load_record(path: str | os.PathLike[str]) -> Record:
    """The record in a file, which may be incomplete."""
    return _only(read_lazily(os.fspath(path)))


def loads_record(text: str | bytes, folder: Path = Path()) -> Record:
    """The record in a string, which may be incomplete."""
    return _only(_parsers_of(text, folder))


def loads_entries(text: str | bytes, folder: Path = Path()) -> list[Entry]:
    """Each attempt in a string. Bad input is never raised."""
    return [parse() for parse in _parsers_of(text, folder)]


def _parsers_of(text: str | bytes, folder: Path) -> Iterator[Parser]:
    data = text.encode(errors="replace") if isinstance(text, str) else text
    return _entries(read_lines(io.BytesIO(data)), "", folder)


def read_text(path: Path) -> str:
    """The text of a file that holds one attempt."""
    try:
        with path.open("rb") as file:
            text = _joined(enumerate(read_lines(file), 1))
        if _BINARY.search(text):
            raise _not_text()
    except OSError as error:
        raise _unreadable(str(path), error) from None
    except BadInput as error:
        raise Origin(str(path)).locate(error) from None
    return text


def _only(parsers: Iterator[Parser]) -> Record:
    first, *others = (parse() for parse in islice(parsers, 2))
    record = first.read()
    if others:
        hint = "Give each to crewsolve.loads on its own."
        raise BadInput("There is more than one attempt here.", hint=hint, place=others[0].place)
    return record


def is_content(given: str) -> bool:
    """Whether a string is what a file would hold, and not its name."""
    return ("\n" in given or given.lstrip("\ufeff \t").startswith("{")) and not os.path.exists(given)


def _unreadable(name: str, error: OSError) -> BadInput:
    if is_content(name):
        hint = "Save it in a file, or give it to loads() or on standard input."
        return BadInput("This is an attempt's text, where a file's name belongs.", hint=hint)
    path = Path(name)
    if os.path.isdir(name):
        return BadInput("This is a folder.", hint=f"Name files in it, such as {path / '*.crew'}.", place=name)
    if not isinstance(error, FileNotFoundError):
        return BadInput(f"This cannot be read: {error.strerror}.", place=name)
    beside = os.listdir(path.parent) if os.access(path.parent, os.R_OK) else []
    close = get_close_matches(path.name, beside, n=1, cutoff=0.75)
    hint = f"Did you mean {path.with_name(close[0])}?" if close else "Check its name and folder."
    return BadInput("There is no such file.", hint=hint, place=name)


def _entries(texts: Iterable[str], name: str, folder: Path) -> Iterator[Parser]:
    lines = ((number, text) for number, text in enumerate(texts, 1) if text and not text.isspace())
    head = list(islice(lines, 1))
    try:
        if not head:
            raise BadInput("This is empty.", hint="'crewsolve deal --blank' prints a form to fill in.")
        if _BINARY.search(head[0][1]):
            raise _not_text()
        if not _is_batch(name, head, lines):
            yield from _whole_text(_joined(chain(head, lines)), name, folder)
            return
    except BadInput as error:
        is_json = head and _JSON_START.match(head[0][1])
        id_ = id_in("\n".join(text for _, text in head)) if is_json else None
        yield partial(Entry, name, id_, error=Origin(name).locate(error))
        return
    for number, text in chain(head, lines):
        yield partial(_batch_entry, text, f"{name}, line {number}" if name else f"line {number}", folder)


def _is_batch(name: str, head: list[tuple[int, str]], lines: Lines) -> bool:
    """Whether there is an attempt a line. The lines that it takes to tell are added to `head`."""
    if name.lower().endswith(_BATCH_SUFFIXES) or _is_object(head[0][1]):
        return True
    # The first lines of a batch may be the bad ones. Within one attempt, only the outermost object has hands.
    while len(head) < 4 and (len(head[-1][1]) <= MAX_BYTES or head[-1][1].startswith("{")):
        if not (line := next(lines, None)):
            break
        head.append(line)
        if line[1].startswith("{") and '"hands"' in line[1] and _is_object(line[1]):
            return True
    return False


def _is_object(line: str) -> bool:
    return (
        bool(_JSON_START.match(line)) and line.rstrip().endswith("}") and line.count("{") == line.count("}")
    )


def _batch_entry(text: str, place: str, folder: Path) -> Entry:
    origin = Origin(place)
    try:
        if size_of(text) > MAX_BYTES:
            raise _too_large()
        return Entry.of(place, _from_json(parse_json(text), origin, folder))
    except BadInput as error:
        return Entry(place, id_in(text), error=origin.locate(error))


def _from_json(data: object, origin: Origin, folder: Path) -> Record | View:
    return (view_from_json if is_view(data) else record_from_json)(data, origin, folder)


def _joined(lines: Lines) -> str:
    """The text of one attempt, with each line at its number."""
    parts, size, last = [], 0, 1
    for number, text in lines:
        size += size_of(text) + number - last
        if size > MAX_BYTES:
            raise _too_large()
        parts.append("\n" * (number - last) + text)
        last = number
    return "".join(parts)


def _whole_text(text: str, name: str, folder: Path) -> list[Parser]:
    if _BINARY.search(text):
        raise _not_text()
    if not (_JSON_START.match(text) or (name.lower().endswith(".json") and text.lstrip()[0] in "[{")):
        typed = read_typed(text, name, folder)
        places = [f"{name}, attempt {number}".removeprefix(", ") for number in range(1, len(typed) + 1)]
        return [
            partial(Entry.of, place if typed[1:] else name, *each)
            for place, each in zip(places, typed, strict=True)
        ]
    try:
        data = parse_json(text)
    except BadJson as error:
        raise Origin(name, {error.field: f"line {error.field[0]}"}).locate(error) from None
    if isinstance(data, list):
        raise BadInput(
            "This is a list, not an attempt.", hint="Put one attempt on each line of a .jsonl file."
        )
    return [partial(Entry.of, name, _from_json(data, Origin(name, field_lines(text)), folder))]


def _too_large() -> BadInput:
    return BadInput("This is over 1 MB, and no attempt is.", hint="A batch has one JSON attempt a line.")


def _not_text() -> BadInput:
    return BadInput("This is not a text file.", hint="Save the attempt as plain text.")
