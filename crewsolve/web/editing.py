"""The calls of the entry screens.

An edit names each field's old value too, so phones can share a form. The form is stored exactly as the edit
leaves it, so an edit that is sent again changes nothing, and its reverse undoes it.
"""

import datetime
from dataclasses import replace
from typing import NotRequired, TypedDict

from crewsolve.formats.fields import Value
from crewsolve.model.mission import Sonar
from crewsolve.model.referee import Status
from crewsolve.model.setup import reworded
from crewsolve.report.text import plain
from crewsolve.support.errors import BadInput
from crewsolve.web.call import Call, NameData
from crewsolve.web.entry import meaning
from crewsolve.web.entry.form import Form, FormData
from crewsolve.web.entry.needs import likely_cards, needs, pile_to_turn, seen_slots, unplaced_holders
from crewsolve.web.entry.saving import form_text
from crewsolve.web.entry.slips import check_form, obstacle, only_game, slip
from crewsolve.web.missions import MissionData, mission_data
from crewsolve.web.stored import Stored
from crewsolve.web.words import fault_words

_LONGEST_SCREEN = 500  # Well within what a QR code holds.


class OtherFolder(Exception):
    """The tap was made while another folder was served at this address, and has to wait for that one."""


class NeedData(TypedDict):
    part: str
    words: str


class EntryData(TypedDict):
    """The form, and what the server makes of it."""

    form: FormData
    folder: str
    version: str
    names: list[str]
    mission: MissionData
    signalling: Sonar
    rest: int | None  # The hand that fills itself.
    commander: int | None
    asksCommander: bool
    asksHolders: list[str]
    seen: dict[str, list[int]]
    pileToTurn: int | None
    leaders: list[int | None]
    likely: list[str] | None
    needs: list[NeedData]  # What is lacking, or else why it cannot be reviewed.
    ending: str | None
    resultAlone: bool
    slip: NotRequired[str]  # Why the last edit was not made.


def check_folder(call: Call) -> None:
    if call.has("folder") and not call.gives("folder", call.folder.id):
        raise OtherFolder


def create(call: Call) -> NameData:
    """A new attempt. It takes the place of one that is only `begun`, with its tasks and distress signal."""
    form = Form.from_json(call.field("form"))
    check_form(form)
    form = replace(form, record=replace(form.record, date=datetime.date.today()))
    with call.folder.changing():
        name = call.field("begun").text() if call.has("begun") else ""
        stored = call.folder.file(name) if name in call.folder.files() else None
        if stored and (merged := _taking_over(stored.unfinished, form)):
            call.folder.write(name, form_text(merged, call.folder.path, stored.text, stored.form()))
            return {"name": name}
        return {"name": call.folder.add(form_text(form, call.folder.path))}


def _taking_over(begun: Form | None, form: Form) -> Form | None:
    """None if something that was entered would be lost."""
    if not begun or not meaning.is_begun(begun):
        return None
    old, new = begun.setup, form.setup
    if old.roles or old.talk or old.radio:
        return None
    has_signal = begun.record.distress_on or bool(begun.direction)
    if old.rules != new.rules:
        return None if old.tasks or has_signal else form
    if old.tasks and (old.seats, old.deck) != (new.seats, new.deck):
        return None
    form = replace(form, record=replace(form.record, distress_on=has_signal))
    return form.with_setup(**{key: getattr(old, key) for key in ("tasks", "predictions", "sonar", "timer")})


def entry(call: Call) -> EntryData | None:
    """None if it is still at the version that the asker has."""
    stored = call.folder.file(call.name)
    return None if call.gives("version", stored.version) else _state(call, stored)


def edit(call: Call) -> EntryData:
    """Make the changes, unless another phone came first, or they are a slip and the asker does not insist."""
    check_folder(call)
    changes, fault = call.field("changes").table(), None
    with call.folder.changing():
        stored = call.folder.file(call.name)
        before = stored.form()
        if not _is_at(before, changes, "now"):  # Or else it is sent again, since its answer was lost.
            if not _is_at(before, changes, "was"):
                raise BadInput(
                    "This has been changed since, on another phone or in the file.", hint="Look again."
                )
            check_form(after := _changed(before, changes, "now"))
            if call.gives("insist", True) or not (fault := _new_slip(before, after)):
                stored = save(call, after, stored)
    state = _state(call, stored)
    if fault:
        state["slip"] = fault_words(reworded(before.setup, fault))
    return state


def save(call: Call, form: Form, earlier: Stored) -> Stored:
    call.folder.write(call.name, form_text(form, call.folder.path, earlier.text, earlier.form()))
    return call.folder.file(call.name)


def _is_at(form: Form, changes: dict[str, Value], side: str) -> bool:
    return _changed(form, changes, side).is_same(form)


def _changed(form: Form, changes: dict[str, Value], side: str) -> Form:
    """A key is a field, or "hand" and a seat."""
    fields: dict[str, object] = dict(form.to_json())
    hands: dict[str, object] = {f"hand{seat}": hand for seat, hand in enumerate(form.to_json()["hands"])}
    for key, change in changes.items():
        if key not in fields.keys() | hands:
            raise BadInput(f"There is no field {key[:40]!r}.")
        value = change.table(["was", "now"]).get(side)
        (hands if key in hands else fields)[key] = value and value.raw
    return Form.from_json(Value(fields if "hands" in changes else fields | {"hands": list(hands.values())}))


def _new_slip(before: Form, after: Form) -> BadInput | None:
    """Only a card that is moved, shown or played can be a slip. Any other tap may be the right one."""

    def cards(form: Form) -> set[object]:
        played = (card for trick in form.record.tricks for card in trick.named)
        return {*played, *form.setup.radio, *(("moved", card) for card in form.passed + form.drawn if card)}

    def claims(form: Form) -> set[object]:
        said = ((number, trick.leader, trick.winner) for number, trick in enumerate(form.record.tricks))
        return {*(each for each in said if each[1:] != (None, None)), *form.record.played_by.items()}

    is_new = cards(after) - cards(before) or (
        cards(after) == cards(before) and claims(after) - claims(before)
    )
    fault = slip(after) if is_new else None
    return None if fault and slip(before) else fault


def _state(call: Call, stored: Stored) -> EntryData:
    form = stored.form()
    game = only_game(form)
    lacking = needs(form) or filter(None, [obstacle(form)])
    likely = likely_cards(form, game)
    ending = game.judged if game else None
    over = ending and ending.status is not Status.UNFINISHED
    return {
        "form": form.to_json(),
        "folder": call.folder.id,
        "version": stored.version,
        "names": [plain(form.name(seat)) for seat in range(form.setup.seats)],
        "mission": mission_data(form.setup.rules),
        "signalling": form.setup.signalling,
        "rest": meaning.rest_seat(form),
        "commander": meaning.commander_of(form),
        "asksCommander": meaning.asks_commander(form),
        "asksHolders": [card.name for card in unplaced_holders(form)],
        "seen": seen_slots(form),
        "pileToTurn": pile_to_turn(form),
        "leaders": meaning.leaders(form),
        "likely": None if likely is None else [card.name for card in likely],
        "needs": [{"part": part, "words": words} for part, words in lacking],
        "ending": plain(f"{ending.status.title()} in trick {ending.trick}.") if ending and over else None,
        "resultAlone": meaning.is_result_alone(form),
    }


class InvitationData(TypedDict):
    host: str
    rows: list[list[int]]  # The QR code: 1 is dark.


def invitation(call: Call) -> list[InvitationData]:
    """For each network of this machine, the likeliest first, the code that takes a phone to the `screen`."""
    if not call.invitations:
        return []
    import segno  # Only a server can invite, and the static site does without this.

    screen = call.field("screen").text()[:_LONGEST_SCREEN]
    return [
        {"host": host, "rows": [list(row) for row in segno.make(url + screen, micro=False).matrix]}
        for host, url in call.invitations.items()
    ]
