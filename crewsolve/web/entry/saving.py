"""A form as a .crew file. What the typed form cannot hold goes into one comment, the note."""

import hashlib
import json
import re
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from crewsolve.formats.fields import Value
from crewsolve.formats.files import Entry, loads_entries
from crewsolve.formats.json.parsing import parse_json
from crewsolve.formats.text.writer import record_to_text, view_to_text
from crewsolve.support.errors import BadInput
from crewsolve.web.entry import meaning
from crewsolve.web.entry.form import Form
from crewsolve.web.entry.needs import needs
from crewsolve.web.entry.own_text import rewritten
from crewsolve.web.entry.slips import check_form

_NOTE = "# Being entered. 'crewsolve serve' carries on from this line: "


def form_text(form: Form, folder: Path, earlier: str = "", before: Form | None = None) -> str:
    """The file that is read back as this very form. If it held the form `before`, its own text stays."""
    read = cache(partial(_form_in, folder=folder))
    text = _clean(form)
    if before:
        text = rewritten(_typed_text(earlier), _clean(before), text, read)
    if not needs(form) and (found := read(text)) and found.is_same(form):
        return text
    note = {**form.to_json(), "typed": _digest(text)}
    return f"{text}\n{_NOTE}{json.dumps(note, separators=(',', ':'))}\n"


def _clean(form: Form) -> str:
    if form.seat is not None and not meaning.is_result_alone(form) and not needs(form):
        with suppress(BadInput):
            return view_to_text(meaning.as_view(form), meaning.as_told(form))
    return record_to_text(meaning.as_record(form))


def _form_in(text: str, folder: Path) -> Form | None:
    first, *others = loads_entries(text, folder)
    return None if others or first.error else Form.of(first)


def _typed_text(text: str) -> str:
    """The text without a note. JSON has no words of its author's, but for the path of a mission."""
    if text.lstrip().startswith("{"):
        path = re.search(r'"mission"\s*:\s*"([^"]+)"', text)
        return f"mission: {path[1]}" if path else ""
    return "\n".join(line for line in text.split("\n") if not line.startswith(_NOTE))


def _digest(text: str) -> str:
    lines = [line for line in map(str.strip, text.split("\n")) if line and not line.startswith("#")]
    return hashlib.sha256("\n".join(lines).encode(errors="replace")).hexdigest()[:12]


def unfinished_form(text: str) -> Form | None:
    """The form in the file's note, unless the rest of the file has been edited since."""
    if note := re.search(rf"^{re.escape(_NOTE)}(.*)", text, re.MULTILINE):
        with suppress(BadInput):
            fields = {key: each.raw for key, each in Value(parse_json(note[1])).table().items()}
            digest = fields.pop("typed", None)
            check_form(form := Form.from_json(Value(fields)))
            # A note without a digest was written beside the clean form alone.
            if (digest or _digest(_clean(form))) == _digest(text):
                return form
    return None


def editable_form(entry: Entry) -> Form:
    """Raises BadInput unless the form holds all of the entry, so that no tap can drop a part of it."""
    check_form(form := Form.of(entry))
    with suppress(BadInput):
        if Form.from_json(Value(form.to_json())) == form:
            return form
    raise BadInput("This attempt holds more than can be tapped in, so it is changed as text.")


def entries_in(text: str, unfinished: Form | None, folder: Path) -> list[Entry]:
    """The attempts in a file, with the form of its note in place of the typed part."""
    if not unfinished:
        return loads_entries(text, folder)
    if lacking := needs(unfinished):
        return [Entry("", error=BadInput("This attempt is still being entered.", hint=lacking[0].words))]
    is_view = unfinished.seat is not None and not meaning.is_result_alone(unfinished)
    try:
        source = meaning.as_view(unfinished) if is_view else meaning.as_record(unfinished)
        return [Entry.of("", source, told=meaning.as_told(unfinished))]
    except BadInput as error:
        return [Entry("", error=error)]
