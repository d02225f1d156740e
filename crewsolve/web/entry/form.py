"""The form that the phones fill in: an attempt or a view at any stage of its entry."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NotRequired, Self, TypedDict, cast

from crewsolve.formats.fields import Value
from crewsolve.formats.files import Entry
from crewsolve.formats.json.form import attempt_to_json, record_from_json
from crewsolve.formats.json.shared import Fields, card_names, read_seat
from crewsolve.model.attempt import Attempt, Direction
from crewsolve.model.cards import Card
from crewsolve.model.games import PLANET_NINE, Edition
from crewsolve.model.mission import Sonar
from crewsolve.model.view import View
from crewsolve.records.record import Record, RecordedTrick

Slots = tuple[Card | None, ...]  # None is a slot that is still empty.

SHARED_WITH_VIEW = (
    *("id", "game", "mission", "challenge", "sonar", "timer"),
    *("players", "tasks", "predictions", "roles", "talk", "radio"),
)
_OWN_FIELDS = (
    "jarvis",
    "tops",
    "unders",
    "direction",
    "passed",
    "drawn",
    "seat",
    "long",
    "holders",
    "drawn_from",
)
_EMPTY: dict[str, Any] = {
    **dict.fromkeys(("id", "mission", "variant", "sonar")),
    "game": PLANET_NINE,
    "timer": False,
    **{key: [] for key in ("players", "tasks", "talk", "radio")},
    "roles": {},
}


class TakenData(TypedDict):
    """A task."""

    card: str  # Or the id of a goal, so that the scripts treat both alike.
    owner: int | None
    token: str | None
    prediction: NotRequired[int | None]


class TrickData(TypedDict):
    cards: list[str]
    ordered: bool
    leader: int | None
    winner: int | None


class RadioData(TypedDict):
    seat: int
    before_trick: int
    card: str
    position: NotRequired[str | None]


class RemarkData(TypedDict):
    seat: int
    topic: str
    says: str
    card: NotRequired[str]
    to: NotRequired[int]


class FormData(TypedDict):
    """A record's JSON fields, and those of `Form`."""

    id: str | int | None
    date: str | None
    game: Edition
    sonar: Sonar | None
    timer: bool
    mission: int | dict[str, Any] | None
    variant: Literal["challenge"] | None
    players: list[str]
    hands: list[list[str]]
    left_over: bool
    leader: int | None  # Set for an endgame.
    jarvis: int | None
    tops: list[str | None]
    unders: list[str | None]
    commander: int | None
    tasks: list[TakenData]
    roles: dict[str, int]
    talk: list[RemarkData]
    direction: str | None
    distress_on: bool
    passed: list[str | None]
    drawn: list[str | None]
    radio: list[RadioData]
    tricks: list[TrickData]
    played: dict[str, int]
    result: str | None
    seat: int | None
    long: int | None
    holders: dict[str, int]
    drawn_from: str | None


@dataclass(frozen=True)
class Form:
    """`record` has all but JARVIS's cards, the pass and the draw, which a record cannot hold half entered."""

    record: Record
    jarvis: int | None = None
    tops: Slots = ()  # JARVIS's piles: the face-up cards, and those beneath.
    unders: Slots = ()
    direction: Direction | None = None
    passed: Slots = ()  # By each seat.
    drawn: Slots = ()  # From each seat.
    # If only this seat's hand is known, the rest says what it saw of the others. See `View`.
    seat: int | None = None
    long: int | None = None  # Of three players, the one who was dealt a card more.
    holders: dict[Card, int] = field(default_factory=dict)
    drawn_from: Card | None = None

    @property
    def setup(self) -> Attempt:
        return self.record.setup

    def name(self, seat: int) -> str:
        return (
            self.setup.game.robot if seat == self.jarvis and not self.setup.players else self.setup.name(seat)
        )

    def with_setup(self, **changes: Any) -> Self:
        return replace(self, record=replace(self.record, setup=replace(self.setup, **changes)))

    def with_hand(self, seat: int, cards: frozenset[Card]) -> Self:
        return self.with_setup(hands=(*self.setup.hands[:seat], cards, *self.setup.hands[seat + 1 :]))

    def padded(self) -> Self:
        """With a slot for each pile and seat."""

        def slots(cards: Slots, count: int) -> Slots:
            return (*cards, *[None] * count)[:count]

        piles = 0 if self.jarvis is None else (len(self.setup.deck) + 2) // 6
        return replace(
            self,
            tops=slots(self.tops, piles),
            unders=slots(self.unders, piles),
            passed=slots(self.passed, self.setup.seats if self.direction else 0),
            drawn=slots(self.drawn, self.setup.seats * self.setup.rules.draw),
        )

    def is_same(self, other: Self) -> bool:
        """Whether they differ at most in the order of the piles, which a file does not keep."""
        piles = [Counter(zip(form.tops, form.unders, strict=True)) for form in (self, other)]
        return piles[0] == piles[1] and replace(other, tops=self.tops, unders=self.unders) == self

    @classmethod
    def of(cls, entry: Entry) -> Self:
        told = entry.told or Record(Attempt(()))
        return (cls._of_view(entry.view, told) if entry.view else cls._of_record(entry.read())).padded()

    @classmethod
    def _of_record(cls, record: Record) -> Self:
        setup, passed = record.setup, record.setup.distress
        form = cls(
            replace(record, rest=None, distress_on=record.distress_on and not passed),
            direction=passed.direction if passed else None,
            passed=passed.cards if passed else (),
            drawn=setup.draw or (),
        ).with_setup(jarvis=None, distress=None, draw=None)
        if not setup.hands:  # A result alone.
            robot = setup.game.robot
            names = setup.players + (robot,) * (len(setup.players) == 2)
            jarvis = names.index(robot) if len(names) == 3 and robot in names else None
            return replace(form, jarvis=jarvis).with_setup(
                hands=(frozenset(),) * (len(names) or 4), players=names
            )
        if not setup.jarvis:
            return form
        seat, covers = setup.jarvis
        tops = tuple(sorted(setup.hands[seat].difference(covers.values())))
        return replace(
            form.with_hand(seat, frozenset()), jarvis=seat, tops=tops, unders=tuple(map(covers.get, tops))
        )

    @classmethod
    def _of_view(cls, view: View, told: Record) -> Self:
        hands = tuple(view.hand if seat == view.seat else frozenset() for seat in range(view.seats))
        setup = Attempt(hands, **{key: getattr(view, key) for key in SHARED_WITH_VIEW})
        direction = view.distress.direction if view.distress else None
        if not direction and view.talk and (last := view.talk[-1]).says in list(Direction):
            direction, setup = (
                Direction(last.says),
                replace(setup, talk=view.talk[:-1]),
            )  # Agreed, not yet made.
        piles = dict(sorted(view.jarvis.covers.items())) if view.jarvis else {}
        # What the hand itself shows is not asked for, and so is not kept.
        shown = {*view.hand, *piles}
        commander = None if Card.R4 in shown or view.jarvis else view.commander
        long = view.sizes.index(max(view.sizes))
        record = replace(
            told, setup=setup, tricks=tuple(map(RecordedTrick, view.tricks)), commander=commander
        )
        return cls(
            replace(record, distress_on=told.distress_on and not direction),
            jarvis=view.jarvis.seat if view.jarvis else None,
            tops=tuple(piles),
            unders=tuple(piles.values()),
            direction=direction,
            passed=view.distress.cards if view.distress else (),
            drawn=view.draw or (),
            seat=view.seat,
            long=None if view.jarvis or long == view.seat or len(set(view.sizes)) == 1 else long,
            holders={card: seat for card, seat in view.holders.items() if card not in shown},
            drawn_from=view.jarvis.drawn_from if view.jarvis else None,
        )

    @classmethod
    def from_json(cls, value: Value) -> Self:
        """The record's JSON fields and the form's own. Raises BadInput if one has the wrong shape."""
        fields = Fields(value.table())

        def seat(key: str) -> int | None:
            return read_seat(fields[key]) if key in fields else None

        def slots(key: str) -> Slots:
            return tuple(None if each.raw is None else each.card() for each in fields.listed(key))

        recorded = {key: each.raw for key, each in fields.items() if key not in _OWN_FIELDS}
        return cls(
            record_from_json(recorded | {"tasks": list(map(recorded_task, fields.listed("tasks")))}),
            jarvis=seat("jarvis"),
            tops=slots("tops"),
            unders=slots("unders"),
            direction=fields["direction"].choice(Direction) if "direction" in fields else None,
            passed=slots("passed"),
            drawn=slots("drawn"),
            seat=seat("seat"),
            long=seat("long"),
            holders=fields.seats_by_card("holders"),
            drawn_from=fields["drawn_from"].card() if "drawn_from" in fields else None,
        ).padded()

    def to_json(self) -> FormData:
        record = self.record
        slots = {"tops": self.tops, "unders": self.unders, "passed": self.passed, "drawn": self.drawn}
        fields = {
            **_EMPTY,
            **(recorded := attempt_to_json(self.setup)),
            "tasks": [
                {key.replace("task", "card"): value for key, value in task.items()}
                for task in recorded.get("tasks", ())
            ],
            "date": record.date and record.date.isoformat(),
            "hands": [
                card_names(sorted(hand)) + ["?"] * record.forgotten.get(seat, 0)
                for seat, hand in enumerate(self.setup.hands)
            ],
            "tricks": [trick._asdict() | {"cards": card_names(trick.cards)} for trick in record.tricks],
            "leader": record.endgame_leader,
            "played": {card.name: seat for card, seat in record.played_by.items()},
            "holders": {card.name: seat for card, seat in self.holders.items()},
            "drawn_from": self.drawn_from and self.drawn_from.name,
            **{key: [card and card.name for card in cards] for key, cards in slots.items()},
            **{key: getattr(record, key) for key in ("left_over", "commander", "result", "distress_on")},
            **{key: getattr(self, key) for key in ("jarvis", "direction", "seat", "long")},
        }
        return cast(FormData, fields)


def recorded_task(task: Value) -> dict[str, object]:
    """A `TakenData` with the fields that it has in an attempt's JSON."""
    fields = {key: each.raw for key, each in task.table().items()}
    if "card" in fields and str(fields["card"]) not in Card.__members__:
        fields["task"] = fields.pop("card")
    return fields
