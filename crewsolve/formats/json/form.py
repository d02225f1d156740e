"""An attempt as a JSON object."""

import datetime
from pathlib import Path
from typing import Any

from crewsolve.formats.fields import Value
from crewsolve.formats.json.shared import (
    FIELDS,
    Fields,
    card_names,
    read_cards,
    read_cards_or_unknown,
    read_seat,
    read_shared,
    to_json,
)
from crewsolve.formats.parts import hand_of
from crewsolve.model.attempt import Attempt, Direction, Jarvis, Pass
from crewsolve.model.referee import Status
from crewsolve.records.readings import only_reading
from crewsolve.records.record import NOWHERE, Origin, Record, RecordedTrick
from crewsolve.support.errors import BadInput

_FIELDS = (
    *(key for key in FIELDS if key != "holders"),
    "left_over",
    "played",
    "result",
    "distress_on",
    "date",
    "leader",
)


def attempt_from_json(data: object) -> Attempt:
    """A valid attempt from parsed JSON, or BadInput."""
    return only_reading(record_from_json(data))


def record_from_json(data: object, origin: Origin = NOWHERE, folder: Path = Path()) -> Record:
    """A record from parsed JSON, or BadInput. A mission file is looked for from `folder`."""
    try:
        return _read_record(Value(data), origin, folder)
    except BadInput as error:
        raise origin.locate(error) from None


def _read_record(value: Value, origin: Origin, folder: Path) -> Record:
    fields = Fields(value.table(_FIELDS))
    if "hands" not in fields and "result" not in fields:
        raise value.fault("The field 'hands' is missing.", "It has one list of cards a seat.")
    if "seat" in fields:
        raise fields["seat"].fault(
            "This is one seat's view, not a whole attempt.", "'crewsolve advise' reads it."
        )
    hands = fields.listed("hands")
    rests = [seat for seat, hand in enumerate(hands) if hand.raw == "rest"]
    if len(rests) > 1:
        raise hands[rests[1]].fault('Only one hand may be "rest".')
    held = [() if hand.raw == "rest" else read_cards_or_unknown(hand) for hand in hands]
    setup = Attempt(
        hands=tuple(hand_of(cards, seat) for seat, cards in enumerate(held)),
        jarvis=_jarvis(fields["jarvis"]) if "jarvis" in fields else None,
        distress=_pass(fields["distress"]) if "distress" in fields else None,
        draw=read_cards(fields["draw"]) if "draw" in fields else None,
        **read_shared(fields, fields.listed("tasks"), folder),
    )
    return Record(
        setup,
        tuple(map(_trick, fields.listed("tricks"))),
        left_over="left_over" in fields and fields["left_over"].flag(),
        forgotten={seat: cards.count(None) for seat, cards in enumerate(held) if None in cards},
        rest=rests[0] if rests else None,
        commander=read_seat(fields["commander"]) if "commander" in fields else None,
        played_by=fields.seats_by_card("played"),
        result=_result(fields["result"]) if "result" in fields else None,
        distress_on="distress_on" in fields and fields["distress_on"].flag(),
        endgame_leader=read_seat(fields["leader"]) if "leader" in fields else None,
        date=_date(fields["date"]) if "date" in fields else None,
        origin=origin,
    )


def attempt_to_json(attempt: Attempt) -> dict[str, Any]:
    """The object that `attempt_from_json` reads back as this attempt."""
    jarvis, passed = attempt.jarvis, attempt.distress
    fields = {
        "hands": [card_names(sorted(hand)) for hand in attempt.hands],
        "jarvis": jarvis
        and {"seat": jarvis.seat, "covers": {top.name: under.name for top, under in jarvis.covers.items()}},
        "distress": passed and {"direction": str(passed.direction), "cards": card_names(passed.cards)},
        "draw": attempt.draw and card_names(attempt.draw),
        "tricks": [card_names(trick) for trick in attempt.tricks],
    }
    return to_json(attempt, fields)


def _trick(value: Value) -> RecordedTrick:
    if not isinstance(value.raw, dict):
        return RecordedTrick(read_cards_or_unknown(value))
    fields = value.table(RecordedTrick._fields, required=["cards", "ordered"])
    return RecordedTrick(
        read_cards_or_unknown(fields["cards"]),
        fields["ordered"].flag(),
        read_seat(fields["leader"]) if "leader" in fields else None,
        read_seat(fields["winner"]) if "winner" in fields else None,
    )


def _result(value: Value) -> Status:
    if value.raw not in (Status.WON, Status.LOST):
        raise value.expected('"won" or "lost"')
    return value.choice(Status)


def _jarvis(value: Value) -> Jarvis:
    fields = value.table(["seat", "covers"], required=["seat", "covers"])
    piles = fields["covers"].table().items()
    return Jarvis(
        read_seat(fields["seat"]), {Value(top, under.field).card(): under.card() for top, under in piles}
    )


def _pass(value: Value) -> Pass:
    fields = value.table(["direction", "cards"], required=["direction", "cards"])
    return Pass(fields["direction"].choice(Direction), read_cards(fields["cards"]))


def _date(value: Value) -> datetime.date:
    try:
        return datetime.date.fromisoformat(value.text())
    except ValueError:
        raise value.expected('a date such as "2026-12-25"') from None
