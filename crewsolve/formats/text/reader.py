"""A record from the typed form."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from crewsolve.formats.fields import Value
from crewsolve.formats.json.parsing import MAX_DIGITS, parse_json
from crewsolve.formats.mission_file import read_mission
from crewsolve.formats.parts import hand_of, named_mission
from crewsolve.formats.text.cards import excerpt, is_nothing
from crewsolve.formats.text.lines import DEALT, HANDS, OPEN, Line, Outline, read_literal, split_label, trimmed
from crewsolve.formats.text.players import Players, TypedHand, read_hands
from crewsolve.formats.text.sections import Sections
from crewsolve.model.attempt import Attempt, Jarvis
from crewsolve.model.mission import Mission
from crewsolve.model.referee import Status
from crewsolve.records.left_over import before_the_pass, hands_are_left_over
from crewsolve.records.readings import only_reading
from crewsolve.records.record import Origin, Record
from crewsolve.support.errors import BadInput

_RESULTS = {"lost": Status.LOST, "verloren": Status.LOST, "won": Status.WON, "gewonnen": Status.WON}
_NO_VARIANT = ("no", "normal", "standard")


def record_from_text(text: str, source: str = "", folder: Path = Path()) -> Record:
    """The record in a typed attempt, or BadInput. A mission file is looked for from `folder`."""
    try:
        return record_from_outline(Outline.of(text), source, folder)
    except BadInput as error:
        error.place = ", ".join(filter(None, (source, error.place)))
        raise


def attempt_from_options(
    hands: Sequence[str],
    tasks: Sequence[str] = (),
    *,
    mission: str | None = None,
    challenge: bool = False,
    roles: Sequence[str] = (),
    tricks: Sequence[str] = (),
) -> Attempt:
    """An attempt from command-line options, each a line of the typed form: "North: P2 B6", or "P2 B6".

    A task without an owner is open.
    """

    def lines(option: str, values: Sequence[str]) -> list[Line]:
        return [split_label(trimmed(value), f"{option} {excerpt(value)}") for value in values]

    outline = Outline()
    for line in lines("--task", tasks):
        is_open = line.label is None or line.label.lower() == OPEN
        outline.add_to("tasks", line._replace(label=OPEN) if is_open else line)
    for seat, line in enumerate(lines("--hand", hands)):
        outline.add_to("hands", line._replace(label=line.label or f"Seat {seat}"))
    for heading, option, values in (("roles", "--role", roles), ("tricks", "--trick", tricks)):
        for line in lines(option, values):
            outline.add_to(heading, line)
    if mission is not None:
        outline.add_to("mission", Line("--mission", None, mission))
    if challenge:
        outline.add_to("variant", Line("--challenge", None, "challenge"))
    return only_reading(record_from_outline(outline, "", Path()))


def record_from_outline(outline: Outline, source: str, folder: Path, *, unfinished: bool = False) -> Record:
    """With `unfinished`, the hands may still be empty."""
    heading = next((each for each in HANDS if each in outline.headings), "hands")
    hands = read_hands(outline.lines(heading))
    result = _result(outline.value("result"))
    distress_on = [line.text.lower() for line in outline.lines("distress")] == ["on"]
    if distress_on:
        del outline.sections["distress"]
    if not (unfinished or outline.lines("tricks") or any(hand.cards or hand.is_rest for hand in hands)):
        if not result:
            hint = "Under 'hands:', give a line for each player, such as: North: P2 P6 B9"
            place = outline.headings[heading].place if heading in outline.headings else ""
            raise BadInput("There are no cards in the hands.", hint=hint, place=place)
        setup = Attempt((), mission=_mission(outline.value("mission"), folder), id=_id(outline.value("id")))
        return Record(setup, result=result, distress_on=distress_on, origin=Origin(source))
    sections = Sections(Players([hand.name for hand in hands]))
    places = sections.places
    places.update({("hands" if key in HANDS else key,): line.place for key, line in outline.headings.items()})
    for seat, hand in enumerate(hands):
        places["hands", seat] = places["players", seat] = hand.line.place
        if hand.is_jarvis:
            places["jarvis",] = hand.line.place
    try:
        record = Record(
            _setup(outline, hands, sections, folder),
            sections.tricks(outline.lines("tricks")),
            forgotten={seat: hand.cards.count(None) for seat, hand in enumerate(hands) if None in hand.cards},
            rest=next((seat for seat, hand in enumerate(hands) if hand.is_rest), None),
            commander=_commander(outline.value("commander"), hands, sections.players),
            played_by=sections.played(outline.lines("played")),
            result=result,
            distress_on=distress_on,
            origin=Origin(source, places),
        )
        left_over = hands_are_left_over(record) if heading == "hands" else heading != DEALT
    except BadInput as error:
        raise Origin("", places).locate(error) from None
    return replace(record, left_over=True) if left_over else before_the_pass(record)


def _setup(outline: Outline, hands: list[TypedHand], sections: Sections, folder: Path) -> Attempt:
    mission = _mission(outline.value("mission"), folder)
    return Attempt(
        id=_id(outline.value("id")),
        mission=mission,
        challenge=_is_challenge(outline.value("variant")),
        players=tuple(hand.name for hand in hands) if any(hand.has_own_name for hand in hands) else (),
        hands=tuple(hand_of(hand.cards, seat) for seat, hand in enumerate(hands)),
        jarvis=next((Jarvis(seat, hand.covers) for seat, hand in enumerate(hands) if hand.is_jarvis), None),
        tasks=sections.tasks(outline.lines("tasks"), mission),
        roles=sections.roles(outline.lines("roles")),
        distress=sections.distress(outline.lines("distress")),
        draw=sections.one_each(outline.lines("draw"), ("draw",)),
        radio=sections.radio(outline.lines("radio")),
    )


def _id(line: Line | None) -> str | int | None:
    if not line:
        return None
    if re.fullmatch(rf"0|-?[1-9][0-9]{{0,{MAX_DIGITS}}}", line.text):
        return int(line.text)
    literal = read_literal(line.text)
    return line.text if literal is None else literal


def _mission(line: Line | None, folder: Path) -> Mission | None:
    if not line or is_nothing(line.text):
        return None
    with line.blamed():
        if line.text.startswith("{"):
            return read_mission(Value(parse_json(line.text), ("mission",)))
        if len(line.text) > 1000:
            raise BadInput(f"There is no mission {excerpt(line.text)}.", hint="The logbook has 1 to 50.")
        return named_mission(read_literal(line.text) or line.text, folder)


def _is_challenge(line: Line | None) -> bool:
    if not line or is_nothing(line.text) or line.text.lower() in _NO_VARIANT:
        return False
    if line.text.lower() != "challenge":
        raise line.fault(f"There is no variant {excerpt(line.text)}.", "The only one is: challenge")
    return True


def _result(line: Line | None) -> Status | None:
    if line and line.text.lower() not in _RESULTS:
        raise line.fault(f"There is no result {excerpt(line.text)}.", "It is 'won' or 'lost'.")
    return _RESULTS[line.text.lower()] if line else None


def _commander(line: Line | None, hands: list[TypedHand], players: Players) -> int | None:
    seats = {seat for seat, hand in enumerate(hands) if hand.is_commander}
    if line and line.text != "?":
        with line.blamed():
            seats.add(players.seat(line.text))
    if len(seats) > 1:
        names = " and ".join(players.names[seat] for seat in sorted(seats))
        raise (line or hands[max(seats)].line).fault(f"Both {names} are called the commander.", "Keep one.")
    return min(seats, default=None)
