"""The calls for an attempt as text: pasted, opened or stored. Its reading is shown before it is saved."""

from typing import TypedDict

from crewsolve.formats.files import Entry
from crewsolve.formats.text.writer import record_to_text, view_to_text
from crewsolve.records.readings import TooVague, readings_of
from crewsolve.support.deadline import Deadline
from crewsolve.support.errors import BadInput, LineFault
from crewsolve.web.call import Call
from crewsolve.web.campaign import screen_of, title_of
from crewsolve.web.folder import IN_PLAY, decoded, parted
from crewsolve.web.stored import Stored
from crewsolve.web.words import fault_words, lines_of, note_words

_CHECK_SECONDS = 0.5  # For each attempt. What takes longer to refute is left to its review.


class TextData(TypedDict):
    text: str
    version: str


class FaultData(TypedDict):
    words: str
    line: int | None  # From 1.


class ReadingData(TypedDict):
    """How one attempt of a text is read."""

    title: str
    clean: str
    notes: list[str]
    faults: list[FaultData]
    counts: bool  # It does with a slip in the play, which the table may have made.


class ReadData(TypedDict):
    text: str
    attempts: list[ReadingData]


class SavedData(TypedDict):
    name: str
    screen: str  # Where to go on to.


def text(call: Call) -> TextData:
    stored = call.folder.file(call.name)
    return {"text": stored.text, "version": stored.version}


def read(call: Call) -> ReadData:
    """With `bytes`, the text is a file's bytes, given one a character."""
    typed = call.field("text").text()
    if call.has("bytes"):
        typed = decoded(typed.encode("latin-1", errors="replace"))
    entries = Stored(typed, call.folder.path).entries
    return {"text": typed, "attempts": [_reading(each, call.deadline) for each in entries]}


def save(call: Call) -> SavedData:
    """A new file has to be readable. A stored one may be mended a fault at a time."""
    typed = call.field("text").text()
    if typed.startswith(IN_PLAY):
        raise BadInput("This is a practice game in progress.", hint="Remove its first line.")
    stored = Stored(typed, call.folder.path)
    if call.has("name"):
        name = parted(call.name)[0]
        with call.folder.changing():
            earlier = call.folder.file(name)
            if not call.gives("version", earlier.version) and earlier.text.strip() != typed.strip():
                hint = "Copy what you have typed, and reload the page."
                raise BadInput("The file has been changed since it was opened here.", hint=hint)
            call.folder.write(name, typed)
    else:
        for entry in stored.entries:
            error, blocks = _fault(entry, call.deadline)
            if error and blocks:
                raise error
        name = call.folder.add(typed)
    screen = screen_of(stored, stored.entries[0])
    return {"name": name, "screen": screen if screen == "board" and len(stored.entries) == 1 else ""}


def _fault(entry: Entry, deadline: Deadline) -> tuple[BadInput | None, bool]:
    """The attempt's fault, if any, and whether that keeps it out of the log."""
    record = entry.record
    if not (record and record.has_deal):
        return entry.error, True
    try:
        if record.endgame_leader is not None:
            entry.attempt()
            return None, False
        slip = readings_of(record, limit=1, deadline=deadline.within(_CHECK_SECONDS)).slip
    except BadInput as error:
        return error, not isinstance(error, TooVague)
    return slip.error if slip else None, False


def _reading(entry: Entry, deadline: Deadline) -> ReadingData:
    error, blocks = _fault(entry, deadline)
    faults = (error.faults or [LineFault(None, "", error.cause, error.hint)]) if error else []
    clean = (
        view_to_text(entry.view, entry.told)
        if entry.view
        else record_to_text(entry.record)
        if entry.record
        else ""
    )
    return {
        "title": title_of(entry),
        "clean": lines_of(clean),
        "notes": list(map(lines_of, note_words(entry))),
        "faults": [
            {
                "words": fault_words(BadInput(fault.cause, hint=fault.hint)),
                "line": fault.line,
            }
            for fault in faults
        ],
        "counts": not (error and blocks),
    }
