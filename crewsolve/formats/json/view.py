"""One seat's view as a JSON object."""

from pathlib import Path
from typing import Any

from crewsolve.formats.fields import Value
from crewsolve.formats.json import shared
from crewsolve.formats.json.shared import Fields, card_names, read_cards_or_unknown, read_seat
from crewsolve.formats.parts import completed_view, hand_of
from crewsolve.model.attempt import Direction
from crewsolve.model.cards import Card
from crewsolve.model.tasks import Token
from crewsolve.model.view import SeenPass, SeenPiles, View
from crewsolve.records.record import NOWHERE, Origin
from crewsolve.support.errors import BadInput


def is_view(data: object) -> bool:
    return isinstance(data, dict) and data.get("seat") is not None


def view_from_json(data: object, origin: Origin = NOWHERE, folder: Path = Path()) -> View:
    """A valid view from parsed JSON, or BadInput. A mission file is looked for from `folder`."""
    try:
        return _read_view(Fields(Value(data).table(shared.FIELDS, ["seat", "commander", "hands"])), folder)
    except BadInput as error:
        raise origin.locate(error) from None


def view_to_json(view: View) -> dict[str, Any]:
    """The object that `view_from_json` reads back as this view."""
    hands = [["?"] * size for size in view.sizes]
    hands[view.seat] = card_names(sorted(view.hand))
    piles: dict[str, object] = {}
    if view.jarvis:
        seat, covers, drawn_from = view.jarvis
        hands[seat] = card_names([*covers, *covers.values()])
        piles = {"seat": seat, "covers": {top.name: str(under or "?") for top, under in covers.items()}}
        piles |= {"drawn_from": drawn_from.name} if drawn_from else {}
    passed = view.distress
    fields = {
        "seat": view.seat,
        "commander": view.commander,
        "hands": hands,
        "jarvis": piles,
        "holders": {card.name: seat for card, seat in view.holders.items()},
        "tasks": [{"card": "?", "token": str(token)} if token else {"card": "?"} for token in view.face_down],
        "distress": passed and {"direction": str(passed.direction), "cards": card_names(passed.cards)},
        "draw": view.draw and card_names(view.draw),
        "tricks": [card_names(trick) for trick in view.tricks],
    }
    return shared.to_json(view, fields)


def _read_view(fields: Fields, folder: Path) -> View:
    seat, hands = read_seat(fields["seat"]), list(map(read_cards_or_unknown, fields.listed("hands")))
    named = [hand_of(cards, holder) for holder, cards in enumerate(hands)]
    tasks = fields.listed("tasks")
    view = View(
        seat=seat,
        commander=read_seat(fields["commander"]),
        hand=named[seat] if seat < len(named) else frozenset(),
        sizes=tuple(map(len, hands)),
        face_down=tuple(_token(task) for task in tasks if _is_face_down(task)),
        jarvis=_piles(fields["jarvis"]) if "jarvis" in fields else None,
        holders=fields.seats_by_card("holders"),
        distress=_pass(fields["distress"]) if "distress" in fields else None,
        draw=read_cards_or_unknown(fields["draw"]) if "draw" in fields else None,
        tricks=tuple(map(shared.read_cards, fields.listed("tricks"))),
        **shared.read_shared(fields, [task for task in tasks if not _is_face_down(task)], folder),
    )
    return completed_view(view, named)


def _is_face_down(task: Value) -> bool:
    return isinstance(task.raw, dict) and task.raw.get("card") == "?"


def _token(task: Value) -> Token | None:
    fields = task.table(["card", "token"])
    return fields["token"].choice(Token) if "token" in fields else None


def _piles(value: Value) -> SeenPiles:
    fields = value.table(SeenPiles._fields, required=["seat", "covers"])
    covers: dict[Card, Card | None] = {
        Value(top, under.field).card(): None if under.raw == "?" else under.card()
        for top, under in fields["covers"].table().items()
    }
    drawn_from = fields["drawn_from"].card() if "drawn_from" in fields else None
    return SeenPiles(read_seat(fields["seat"]), covers, drawn_from)


def _pass(value: Value) -> SeenPass:
    fields = value.table(["direction", "cards"], required=["direction"])
    cards = read_cards_or_unknown(fields["cards"]) if "cards" in fields else ()
    return SeenPass(fields["direction"].choice(Direction), cards)
