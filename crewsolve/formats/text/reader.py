"""Records and views from typed text.

Lines (lines.py, tables.py) become words (lexicon.py, by vocabulary.txt), and words become facts (facts.py,
by grammar.txt). The facts are divided into attempts (evening.py), sorted by topic (hands.py, outline.py) and
read into a record (sections.py, record.py). A fact comes only from a clause in which every word is
understood. Any other clause must merely repeat the record, or it is refused (doubts.py).
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from crewsolve.formats.text.cards import RangeOrPair
from crewsolve.formats.text.doubts import refuse_doubts
from crewsolve.formats.text.findings import Findings
from crewsolve.formats.text.lines import Line, excerpt, lines_of, plain, trimmed
from crewsolve.formats.text.log import logged
from crewsolve.formats.text.notes import notes_on, remark_lines
from crewsolve.formats.text.record import add_faults_of_the_game, record_of, refuse_hidden_trick, with_times
from crewsolve.formats.text.seating import reseated, seated
from crewsolve.formats.text.sections import Sections
from crewsolve.formats.text.sorting import sorted_attempts
from crewsolve.formats.text.view import view_of, viewer
from crewsolve.model.attempt import Attempt
from crewsolve.model.games import Edition
from crewsolve.model.referee import Status
from crewsolve.model.view import View
from crewsolve.records.habits import in_play_order, legal_reading
from crewsolve.records.readings import only_reading
from crewsolve.records.record import Record
from crewsolve.support.errors import BadInput


class Typed(NamedTuple):
    """One attempt of a typed file, and what the reader took for granted in it."""

    read: Record | View | BadInput
    notes: tuple[str, ...] = ()
    told: Record | None = None  # Beside a view: the result, the date and the distress signal, with no hands.


def read_typed(text: str, source: str = "", folder: Path = Path()) -> list[Typed]:
    """Each attempt in the text. A mission file is looked for from `folder`."""
    lines = lines_of(text)
    try:
        return list(_read_lines(lines, source, folder))
    except BadInput as error:
        if isinstance(error, RangeOrPair):
            both = [list(_read_lines(lines, source, folder, ranges)) for ranges in (True, False)]
            if len(sound := [way for way in both if all(map(_is_sound, way))]) == 1:
                return sound[0]  # Only one meaning of P2-6 makes a whole deck.
        Findings(lines).origin().quoted(error).place = ", ".join(filter(None, (source, error.place)))
        return [Typed(error)]


def _is_sound(typed: Typed) -> bool:
    return isinstance(typed.read, Record) and legal_reading(typed.read) is not None


def attempt_from_options(
    hands: Sequence[str],
    tasks: Sequence[str] = (),
    *,
    mission: str | None = None,
    challenge: bool = False,
    game: Edition | None = None,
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
        Line("--game", f"game: {game}" if game else ""),
        Line("--mission", f"mission: {mission or 'none'}"),
        Line("--challenge", f"variant: {'challenge' if challenge else 'none'}"),
        *section("hands", "--hand", hands, "Seat {}: "),
        *section("tasks", "--task", tasks, "open: "),
        *section("roles", "--role", roles),
        *section("tricks", "--trick", tricks),
    ]
    (read, *_), *_ = _read_lines(lines, "", Path())
    if isinstance(read, View):
        raise BadInput("This shows only one hand.", hint="Give every hand.", place="--hand")
    if isinstance(read, BadInput):
        raise read
    return only_reading(read)


def unfinished_record(text: str, folder: Path) -> tuple[Record, str, list[str]]:
    """The one record of a file that is being filled in, its mission as typed, and all else as comments."""
    attempt, *others = sorted_attempts(lines := lines_of(text), folder)
    if others:
        raise BadInput("There is more than one attempt here.", place=others[0].facts[0].line.place)
    sections = seated(attempt)
    record = with_times(record_of(sections, is_finished=False), sections)
    refuse_doubts(sections, None)
    sections.findings.raise_faults()
    remarks = {line.number for line in remark_lines(sections)}
    comments = [f"# {line.typed}" if line.number in remarks else line.comment for line in lines]
    return record, attempt.titles.mission_text or "", list(filter(None, comments))


def _read_lines(
    lines: Sequence[Line], source: str, folder: Path, ranges: bool | None = None
) -> Iterator[Typed]:
    losses = Counter[str | None]()  # At each mission, since it was last won.
    for attempt in sorted_attempts(lines, folder, ranges):
        sections, mission = seated(attempt), attempt.titles.mission_text
        try:
            if any(hand.named or hand.is_rest for hand in attempt.hands) or sections.tricks:
                results = [sections.result]
                yield (_record if viewer(sections.hands) is None else _view)(sections, source)
            else:
                records = logged(Sections(attempt, ()), losses[mission], source)
                results = [record.result for record in records]
                yield from map(Typed, records)
            losses[mission] = 0 if results[-1] is Status.WON else losses[mission] + len(results)
        except BadInput as error:
            yield Typed(error)


def _record(sections: Sections, source: str) -> Typed:
    record, sections = _best_record(sections)
    record, findings = with_times(record, sections), sections.findings
    refuse_doubts(sections, legal_reading(record) if sections.doubts and not findings.faults else None)
    findings.raise_faults(source)
    return Typed(replace(record, origin=findings.origin(source)), notes_on(record, sections))


def _view(sections: Sections, source: str) -> Typed:
    refuse_doubts(sections, None)
    sections.findings.raise_faults(source)
    with sections.findings.at():
        view = view_of(sections, viewer(sections.hands) or 0)
    sections.findings.raise_faults(source)
    date = sections.attempt.titles.date
    told = Record(Attempt(()), result=sections.result, distress_on=bool(sections.distress), date=date)
    return Typed(view, notes_on(view, sections), told)


def _best_record(sections: Sections) -> tuple[Record, Sections]:
    """The record as written or, if its play is illegal so, with its tricks or hands in another order."""
    record, faults = record_of(sections), sections.findings.faults
    if not (record.is_complete and record.endgame_leader is None and 0 < len(sections.hands) <= 5):
        return record, sections
    if not faults and (attempt := legal_reading(record)):
        with sections.findings.at():
            refuse_hidden_trick(attempt, sections)
        return record, sections
    is_said = sections.play.by_seat or len(record.played_by) > len(sections.hands)
    if record.tricks and not faults and (mended := in_play_order(record, is_said=is_said)):
        sections.findings.notes.append("Each trick is taken to be listed by seat, not from its leader.")
        return mended, sections
    if record.tricks and (other := reseated(record, sections)):
        return other
    add_faults_of_the_game(record, sections)
    return record, sections
