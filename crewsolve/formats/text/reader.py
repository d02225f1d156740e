"""Records and views from typed text.

Lines are cleaned (lines.py, tables.py), split into words (lexicon.py), divided into attempts (evening.py) and
sorted by topic (outline.py). Each topic is then read (sections.py). A card is never dropped in silence: it is
used, refused, or named in a note.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

from crewsolve.formats.text.evening import Evening
from crewsolve.formats.text.facts import mission_of
from crewsolve.formats.text.hands import TypedHand
from crewsolve.formats.text.lines import Line, excerpt, lines_of, plain, trimmed
from crewsolve.formats.text.names import JARVIS, shown_names
from crewsolve.formats.text.notes import mission_in_passing, summary, unused_lines
from crewsolve.formats.text.outline import Outline
from crewsolve.formats.text.record import (
    add_faults_of_the_game,
    record_of,
    refuse_trick_among_tasks,
    with_times,
)
from crewsolve.formats.text.sections import Sections
from crewsolve.formats.text.spelling import Spelling
from crewsolve.formats.text.tables import without_tables
from crewsolve.formats.text.view import view_of, viewer
from crewsolve.model.attempt import Attempt
from crewsolve.model.mission import Mission
from crewsolve.model.view import View
from crewsolve.records.habits import in_play_order, legal_reading
from crewsolve.records.readings import only_reading
from crewsolve.records.record import Origin, Record
from crewsolve.support.errors import BadInput


class Typed(NamedTuple):
    """One attempt of a typed file, and what the reader took for granted in it."""

    read: Record | View | BadInput
    notes: tuple[str, ...] = ()
    told: Record | None = None  # Beside a view: the result, the date and the distress signal, with no hands.


def read_typed(text: str, source: str = "", folder: Path = Path()) -> list[Typed]:
    """Each attempt in the text. A mission file is looked for from `folder`."""
    lines = without_tables(lines_of(text))
    spelling = Spelling.of("\n".join(line.text[:2000] for line in lines))
    try:
        typed = list(_read_lines(lines, spelling, source, folder))
        if any(
            isinstance(each.read, BadInput) and "from one to the other" in str(each.read) for each in typed
        ):
            # Only one meaning of P2-6 can make a whole deck.
            both = (
                list(_read_lines(lines, spelling._replace(ranges=way), source, folder))
                for way in (True, False)
            )
            sound = [
                way
                for way in both
                if all(isinstance(each.read, Record) and legal_reading(each.read) for each in way)
            ]
            return sound[0] if len(sound) == 1 else typed
    except BadInput as error:
        error.place = ", ".join(filter(None, (source, error.place)))
        return [Typed(error)]
    return typed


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

    def section(heading: str, option: str, values: Sequence[str], label: str = "") -> Iterator[Line]:
        yield Line(option, f"{heading}:")
        for number, value in enumerate(values):
            text = trimmed(plain(value)) if ":" in value else label.format(number) + trimmed(plain(value))
            yield Line(f"{option} {excerpt(value)}", text)

    lines = [
        Line("--mission", f"mission: {mission or 'none'}"),
        Line("--challenge", f"variant: {'challenge' if challenge else 'none'}"),
        *section("hands", "--hand", hands, "Seat {}: "),
        *section("tasks", "--task", tasks, "open: "),
        *section("roles", "--role", roles),
        *section("tricks", "--trick", tricks),
    ]
    (read, *_), *_ = _read_lines(lines, Spelling.of("\n".join(line.text for line in lines)), "", Path())
    if isinstance(read, View):
        raise BadInput("This shows only one hand.", hint="Give every hand.", place="--hand")
    if isinstance(read, BadInput):
        raise read
    return only_reading(read)


def unfinished_record(text: str, folder: Path) -> tuple[Record, str, list[str]]:
    """The one record of a file that is being filled in, its mission as typed, and all else as comments."""
    lines = without_tables(lines_of(text))
    outline, *others = Evening(
        lines, Spelling.of("\n".join(line.text[:2000] for line in lines)), folder
    ).outlines()
    if others:
        raise BadInput("There is more than one attempt here.", place=others[0].lines[0].place)
    sections = Sections(outline, _seatings(outline)[0], _mission(outline, folder))
    record = with_times(record_of(sections, is_finished=False), sections)
    sections.findings.raise_faults(_origin(sections, ""))
    mention = outline.facts.mention()
    unused = [each.line for each in outline.prose if each.number not in sections.findings.used]
    comments = [f"# {line.typed}" if line in unused else line.comment for line in outline.lines]
    return record, mention.text if mention else "", list(filter(None, comments))


def _read_lines(lines: Sequence[Line], spelling: Spelling, source: str, folder: Path) -> Iterator[Typed]:
    for outline in Evening(lines, spelling, folder).outlines():
        try:
            yield from _read_outline(outline, source, folder)
        except BadInput as error:
            yield Typed(error)


def _read_outline(outline: Outline, source: str, folder: Path) -> Iterator[Typed]:
    mission, seatings = _mission(outline, folder), _seatings(outline)
    sections = Sections(outline, seatings[0], mission)
    if not any(hand.named or hand.is_rest for hand in outline.hand_list.hands) and not sections.tricks:
        yield from _results_alone(outline, mission, source)
        return
    if not outline.facts.missions and (mission := mission_in_passing(sections)):
        sections = Sections(outline, seatings[0], mission)
    read: Record | View
    if (seat := viewer(sections.hands)) is not None:
        sections.findings.raise_faults(_origin(sections, source))
        try:
            read = view_of(sections, seat)
        except BadInput as error:
            sections.findings.faults.append(error)
            error.place = error.place or _origin(sections, "").line_of(error.field)
    else:
        read, sections = _best_record(sections, seatings[1:])
    sections.findings.raise_faults(_origin(sections, source))
    notes = [*sections.findings.notes, *unused_lines(sections)]
    if outline.is_free_form or notes:
        notes.insert(0, summary(read))
    if not sections.mission and not outline.facts.missions:
        notes.append("No mission is given, so the tasks are the whole goal.")
    if isinstance(read, Record):
        yield Typed(replace(read, origin=_origin(sections, source)), tuple(notes))
    else:
        result, date = next(reversed(outline.facts.results), None), outline.facts.date
        told = Record(Attempt(()), result=result, distress_on=bool(sections.distress), date=date)
        yield Typed(read, tuple(notes), told)


def _best_record(sections: Sections, listed: Sequence[list[TypedHand]]) -> tuple[Record, Sections]:
    """The record as written or, if its play is illegal so, with its tricks or hands in another order."""
    record = record_of(sections)
    if not (record.is_complete and record.endgame_leader is None and 0 < len(sections.hands) <= 5):
        return with_times(record, sections), sections
    attempt = None if sections.findings.faults else legal_reading(record)
    if attempt and listed and not record.tricks:
        cause = "The players are listed in one order and their hands in another."
        sections.findings.fault(sections.hands[0].line, cause, "List both clockwise.")
    if attempt:
        refuse_trick_among_tasks(attempt, sections)
    elif record.tricks and not sections.findings.faults and (mended := _in_play_order(record, sections)):
        record = mended
    elif record.tricks and (reseated := _reseated(record, sections, listed)):
        record, sections = reseated
    else:
        add_faults_of_the_game(record, sections)
    return with_times(record, sections), sections


def _in_play_order(record: Record, sections: Sections) -> Record | None:
    is_said = (
        bool(sections.play.columns) or sections.play.by_seat or len(record.played_by) > len(sections.hands)
    )
    if mended := in_play_order(record, is_said=is_said):
        sections.findings.notes.append("Each trick is taken to be listed by seat, not from its leader.")
    return mended


def _reseated(
    record: Record, sections: Sections, listed: Sequence[list[TypedHand]]
) -> tuple[Record, Sections] | None:
    """The one other order of the seats that the play fits. One trick cannot tell that from a slip."""
    first, *others = sections.hands
    is_told = not record.left_over or len(record.played_by) >= len(others)
    if any("Cards go" not in fault.cause for fault in sections.findings.faults):
        return None
    fitting = []
    for hands in listed or [[first, *order] for order in permutations(others) if is_told][1:]:
        other = Sections(sections.outline, hands, sections.mission)
        if legal_reading(reseated := record_of(other)) and not other.findings.faults:
            fitting.append((reseated, other))
    if not fitting:
        return _reseated(record, sections, ()) if listed else None
    order = ", ".join(fitting[0][1].players.names)
    if len(fitting) == 1 and (
        listed
        or sum(len(trick.cards) for trick in record.tricks) >= 2 * len(sections.hands)
        or record.played_by
    ):
        fitting[0][1].findings.notes.append(
            f"The hands are not listed clockwise. The play fits only {order}."
        )
        return fitting[0]
    if len(record.tricks[0].cards) >= len(sections.hands):
        cause = f"The hands are not listed clockwise (the play fits {order}), or trick 1 is out of order."
        sections.findings.fault(
            first.line, cause, "List the hands clockwise, and each trick from its leader."
        )
    return None


def _mission(outline: Outline, folder: Path) -> Mission | None:
    with outline.findings.at(Line("", "")):
        if mention := outline.facts.mention():
            outline.findings.places["mission",] = mention.line.place
            with outline.findings.at(mention.line):
                return mission_of(mention.text, folder)
    return None


def _seatings(outline: Outline) -> list[list[TypedHand]]:
    """The hands clockwise. A second order follows if a list of players, not said to be seats, differs."""
    hands, seating = list(outline.hand_list.hands), outline.seating
    names, by_name = list(seating.names), {hand.name: hand for hand in hands}
    step = -1 if seating.is_anticlockwise else 1
    if len(names) == 2 or (len(names) == 3 and not hands):
        names += [hand.name for hand in hands if hand.is_jarvis and hand.name not in names]
    if names and len(names) == len(hands) and not any(by_name):
        return [[replace(hand, name=name) for hand, name in zip(hands, names, strict=True)][::step]]
    if not hands or not seating.line or not set(by_name) <= set(names) or len(by_name) < len(hands):
        return [hands[::step] if step > 0 else hands[:1] + hands[:0:-1]]
    is_view = (
        sum(len(hand.named) > 2 and not hand.is_jarvis for hand in hands) == 1
        and len(names) - len(hands) + any(hand.is_jarvis for hand in hands) > 1
    )
    is_rest = len(names) == len(hands) + 1 and not is_view and not any(None in hand.cards for hand in hands)
    for name in names:
        if name not in by_name:
            by_name[name] = TypedHand(
                seating.line, name, name.upper() == JARVIS, is_rest, [] if is_rest else [None]
            )
            if is_rest:
                outline.findings.note(
                    seating.line, f"{shown_names([name])[0]} has no hand, and is taken to hold the rest."
                )
    listed = [by_name[name] for name in (names if step > 0 else names[:1] + names[:0:-1])]
    start = listed.index(hands[0])
    if len(hands) == len(listed) and listed[start:] + listed[:start] == hands:
        return [hands]
    return (
        [listed]
        if seating.is_by_seat or len(hands) < len(listed)
        else [hands, listed][:: 1 if len(seating.names) == 2 else -1][: len(seating.names) - 1]
    )


def _results_alone(outline: Outline, mission: Mission | None, source: str) -> Iterator[Typed]:
    facts, findings = outline.facts, outline.findings
    if not facts.results:
        hint = "Give a line for each player, such as: North: P2 P6 B9"
        findings.faults.append(
            BadInput("There are no cards in the hands.", hint=hint, place=findings.places.get(("hands",), ""))
        )
    sections = Sections(outline, (), mission)
    findings.raise_faults(_origin(sections, source))
    players = tuple(shown_names(outline.seating.names))
    setup = Attempt((), mission=mission, id=facts.id, players=players)
    notes = unused_lines(sections)
    if (
        facts.tries
        and facts.tries > len(facts.results)
        and facts.results[-1] == "won"
        and re.search(r"(?i)\b(?:on|in|after)\b", " ".join(line.text for line in outline.lines))
    ):
        notes.append(
            f"This counts as one attempt, not {facts.tries}. Give each its own result: lost, lost, won"
        )
    for result in facts.results:
        record = Record(
            setup, result=result, distress_on=bool(sections.distress), date=facts.date, origin=Origin(source)
        )
        yield Typed(record, tuple(notes))
        notes = []


def _origin(sections: Sections, source: str) -> Origin:
    lines = {line.place: (int(line.place[5:]), line.typed) for line in sections.outline.lines if line.typed}
    return Origin(source, sections.findings.places, lines)
