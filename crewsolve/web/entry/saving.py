"""A form as a .crew file. What the typed form cannot hold yet goes into one comment."""

import json
from contextlib import suppress
from pathlib import Path

from crewsolve.formats.fields import Value
from crewsolve.formats.files import Entry, loads_entries
from crewsolve.formats.json.parsing import parse_json
from crewsolve.formats.text.writer import record_to_text, view_to_text
from crewsolve.support.errors import BadInput
from crewsolve.web.entry import meaning
from crewsolve.web.entry.form import Form
from crewsolve.web.entry.needs import needs
from crewsolve.web.entry.slips import check_form

_UNFINISHED = "# Being entered. 'crewsolve serve' carries on from this line: "


def form_text(form: Form, earlier: str = "") -> str:
    """The file, with the comment lines of its `earlier` text on top."""
    lines = [
        line for line in earlier.splitlines() if line.startswith("#") and not line.startswith(_UNFINISHED)
    ]
    text = "\n".join([*lines, _typed(form)])
    if _holds_all(text, form):
        return text
    return f"{text}\n{_UNFINISHED}{json.dumps(form.to_json(), separators=(',', ':'))}\n"


def _typed(form: Form) -> str:
    if form.seat is not None and not needs(form):
        with suppress(BadInput):
            return view_to_text(meaning.as_view(form), meaning.as_told(form))
    return record_to_text(meaning.as_record(form))


def _holds_all(text: str, form: Form) -> bool:
    if needs(form):
        return False
    read = loads_entries(text)[0]
    if form.seat is None:
        return read.record == meaning.as_record(form)
    return read.view is not None and read.view.tasks == form.setup.tasks


def unfinished_form(text: str) -> Form | None:
    """The form in the file's comment, unless the rest of the file has been edited since."""
    body, found, note = text.replace("\r\n", "\n").rpartition(_UNFINISHED)
    if found:
        with suppress(BadInput):
            form = Form.from_json(Value(parse_json(note)))
            check_form(form)
            if _typed_lines(_typed(form)) == _typed_lines(body):
                return form
    return None


def _typed_lines(text: str) -> list[str]:
    return [line for line in text.splitlines() if line and not line.startswith("#")]


def entries_in(text: str, folder: Path) -> list[Entry]:
    """The attempts in a file, with the form of one that is being entered in place of its typed part."""
    form = unfinished_form(text)
    if not form:
        return loads_entries(text, folder)
    if lacking := needs(form):
        return [Entry("", error=BadInput("This attempt is still being entered.", hint=lacking[0].words))]
    try:
        source = meaning.as_record(form) if form.seat is None else meaning.as_view(form)
        return [Entry.of("", source, told=meaning.as_told(form))]
    except BadInput as error:
        return [Entry("", error=error)]
