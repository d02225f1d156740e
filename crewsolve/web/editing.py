"""The calls of the entry screens. An edit names each field's old value too, so phones can share a form."""

import datetime
import hashlib
from dataclasses import replace
from typing import Any

import segno

from crewsolve.formats.fields import Value
from crewsolve.formats.files import loads_entries
from crewsolve.model.referee import Status, judge
from crewsolve.records.readings import readings_of
from crewsolve.report.text import plain
from crewsolve.support.errors import BadInput
from crewsolve.web.call import Call, Json
from crewsolve.web.entry import meaning
from crewsolve.web.entry.form import Form
from crewsolve.web.entry.needs import leaders, likely_cards, needs, pile_to_turn, seen_slots, unplaced_holders
from crewsolve.web.entry.saving import form_text
from crewsolve.web.entry.slips import check_form, obstacle, only_game, slip
from crewsolve.web.missions import mission_data

_LONGEST_SCREEN = 500  # Well within what a QR code holds.


def create(call: Call) -> Json:
    form = Form.from_json(call.field("form"))
    check_form(form)
    form = replace(form, record=replace(form.record, date=datetime.date.today()))
    return {"name": call.folder.add(form_text(form))}


def paste(call: Call) -> Json:
    """Keep typed text, or a file's bytes given one a character, as it is. It has to be readable."""
    text = call.field("text").text()
    data = text.encode("latin-1" if call.has("bytes") else "utf-8", errors="replace")
    entries = loads_entries(data, call.folder.path)
    for each in entries:
        if each.error:
            raise each.error
    record = entries[0].record
    has_board = len(entries) == 1 and (record is None or record.has_deal)
    if has_board and record:  # A card dealt twice is best mended while the text is still in its box.
        readings_of(record, limit=1, deadline=call.deadline)
    return {"name": call.folder.add(data), "hasBoard": has_board}


def discard(call: Call) -> Json:
    call.folder.discard(call.name)
    return {}


def entry(call: Call) -> Json:
    """The form and how it stands, or nothing if it is still at the version that the asker has."""
    text = call.folder.text(call.name)
    if call.has("version") and call.field("version").text() == _version(text):
        return {}
    return _state(call.folder.form(call.name, text), text)


def edit(call: Call) -> Json:
    """Make the changes, unless another phone came first, or they are a slip and the asker does not insist."""
    changes = call.field("changes").table()
    with call.folder.lock:
        text = call.folder.text(call.name)
        before = call.folder.form(call.name, text)
        if _changed(before, changes, "now").is_same(before):  # A tap sent again, since its answer was lost.
            return _state(before, text)
        if not _changed(before, changes, "was").is_same(before):
            raise BadInput("Another phone has just changed this.", hint="Look again.")
        after = _changed(before, changes, "now")
        check_form(after)
        if not call.has("insist") and (fault := _new_slip(before, after)):
            return _state(before, text) | {"slip": plain(f"{fault.cause} {fault.hint}".strip())}
        text = save(call, after, text)
    return _state(call.folder.form(call.name, text), text)


def save(call: Call, form: Form, earlier: str) -> str:
    if (rest := meaning.rest_seat(form)) is not None:  # What was tapped for the last hand is now implied.
        forgotten = {seat: count for seat, count in form.record.forgotten.items() if seat != rest}
        form = replace(form, record=replace(form.record, forgotten=forgotten)).with_hand(rest, frozenset())
    text = form_text(form, earlier)
    call.folder.write(call.name, text)
    return text


def _changed(form: Form, changes: dict[str, Value], side: str) -> Form:
    """A key is a field, or "hand" and a seat."""
    fields = form.to_json()
    hands = {f"hand{seat}": hand for seat, hand in enumerate(fields["hands"])}
    for key, change in changes.items():
        if key not in fields.keys() | hands:
            raise BadInput(f"There is no field {key[:40]!r}.")
        value = change.table(["was", "now"]).get(side)
        (hands if key in hands else fields)[key] = value and value.raw
    return Form.from_json(Value(fields | {"hands": list(hands.values())}))


def _new_slip(before: Form, after: Form) -> BadInput | None:
    """A tap on a hand is never refused for the sake of the tricks: it may be the one that is right."""
    if (before.setup.hands, before.tops) != (after.setup.hands, after.tops):
        return None
    fault = slip(after)
    return None if fault and slip(before) else fault


def _version(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _state(form: Form, text: str) -> Json:
    """The `Entry` of static/entry/types.js."""
    lacking, game = needs(form), only_game(form)
    fault = None if lacking else obstacle(form)
    likely = likely_cards(form, game)
    ending = judge(game.setup, game.tricks) if game else None
    over = ending and ending.status is not Status.UNFINISHED
    state: dict[str, Any] = {
        "form": form.to_json(),
        "version": _version(text),
        "names": [plain(form.name(seat)) for seat in range(form.setup.seats)],
        "mission": mission_data(form.setup.rules),
        "rest": meaning.rest_seat(form),
        "commander": meaning.commander_of(form),
        "asksCommander": meaning.known_commander(form) is None,
        "asksHolders": [card.name for card in unplaced_holders(form)],
        "seen": seen_slots(form),
        "pileToTurn": pile_to_turn(form),
        "leaders": leaders(form),
        "likely": likely and [card.name for card in likely],
        "needs": [need._replace(words=plain(need.words))._asdict() for need in lacking],
        "obstacle": fault and plain(f"{fault.cause} {fault.hint}".strip()),
        "ending": plain(f"{ending.status.title()} in trick {ending.trick}.") if ending and over else None,
        "resultAlone": meaning.is_result_alone(form),
    }
    return state


def invitation(call: Call) -> Json:
    """The QR code that takes another phone to the `screen`, as rows of dark and light."""
    if not call.address.lan:
        return {"rows": []}
    url = call.address.url(call.address.lan[0]) + call.field("screen").text()[:_LONGEST_SCREEN]
    code = segno.make(url, micro=False)
    return {"rows": [list(row) for row in code.matrix]}
