"""Records and views from typed text.

Lines (lines.py, tables.py) become words (lexicon.py, by vocabulary.txt), and words become facts (facts.py,
by grammar.txt). The facts are divided into attempts (evening.py), sorted by topic (hands.py, outline.py) and
read into a record (sections.py, record.py). A fact comes only from a clause in which every word is
understood. Any other clause must merely repeat the record, or it is refused (doubts.py).
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

from crewsolve.formats.text.cards import RangeOrPair
from crewsolve.formats.text.doubts import refuse_doubts
from crewsolve.formats.text.evening import MAX_LINES, attempts_in, refuse_endless, too_long
from crewsolve.formats.text.facts import Fact, FactReader
from crewsolve.formats.text.findings import Findings
from crewsolve.formats.text.grammar import Meaning
from crewsolve.formats.text.hands import HandReader, TypedHand
from crewsolve.formats.text.lexicon import JARVIS, Lexicon
from crewsolve.formats.text.lines import MAX_LENGTH, Line, excerpt, lines_of, plain, trimmed
from crewsolve.formats.text.log import endings_of
from crewsolve.formats.text.moves import NotClockwise, says_used
from crewsolve.formats.text.names import shown_names, with_names
from crewsolve.formats.text.notes import notes_on, remark_lines
from crewsolve.formats.text.outline import Outline, Topic
from crewsolve.formats.text.record import (
    add_faults_of_the_game,
    record_of,
    refuse_trick_among_tasks,
    with_times,
)
from crewsolve.formats.text.seating import clockwise, says_where_they_sit
from crewsolve.formats.text.sections import Sections, Sorted
from crewsolve.formats.text.spelling import Spelling
from crewsolve.formats.text.tables import without_tables
from crewsolve.formats.text.titles import Titles, read_titles
from crewsolve.formats.text.view import view_of, viewer
from crewsolve.formats.text.words import Kind
from crewsolve.model.attempt import Attempt
from crewsolve.model.games import Edition
from crewsolve.model.referee import Status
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
    lines = lines_of(text)
    spelling = _spelling(lines)
    try:
        try:
            return list(_read_lines(lines, spelling, source, folder))
        except RangeOrPair as unsure:  # Only one meaning of P2-6 can make a whole deck.
            both = [
                list(_read_lines(lines, spelling._replace(ranges=way), source, folder))
                for way in (True, False)
            ]
            sound = [
                way
                for way in both
                if all(isinstance(each.read, Record) and legal_reading(each.read) for each in way)
            ]
            if len(sound) != 1:
                raise unsure from None
            return sound[0]
    except BadInput as error:
        findings = Findings(lines)
        findings.faults.append(error)
        return [Typed(findings.refusal(source) or error)]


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
    (read, *_), *_ = _read_lines(lines, _spelling(lines), "", Path())
    if isinstance(read, View):
        raise BadInput("This shows only one hand.", hint="Give every hand.", place="--hand")
    if isinstance(read, BadInput):
        raise read
    return only_reading(read)


def unfinished_record(text: str, folder: Path) -> tuple[Record, str, list[str]]:
    """The one record of a file that is being filled in, its mission as typed, and all else as comments."""
    lines = lines_of(text)
    attempt, *others = _sorted(lines, _spelling(lines), folder)
    if others:
        raise BadInput("There is more than one attempt here.", place=others[0].facts[0].line.place)
    sections = _seated(attempt)
    record = with_times(record_of(sections, is_finished=False), sections)
    refuse_doubts(sections, None)
    sections.findings.raise_faults()
    remarks = {line.number for line in remark_lines(attempt.facts, sections.doubts)}
    comments = [f"# {line.typed}" if line.number in remarks else line.comment for line in lines]
    return record, attempt.titles.mission_text or "", list(filter(None, comments))


def _spelling(lines: Sequence[Line]) -> Spelling:
    return Spelling.of("\n".join(line.text[:2000] for line in lines))


def _sorted(lines: Sequence[Line], spelling: Spelling, folder: Path) -> Iterator[Sorted]:
    for line in lines:
        if len(line.text) > MAX_LENGTH:
            raise BadInput(f"This line has over {MAX_LENGTH:,} characters.", place=line.place)
    nameless = Lexicon(spelling)
    lines = list(without_tables(lines, nameless))
    refuse_endless(lines)
    lexicon, titles = with_names(lines, nameless), Titles()
    all_facts = FactReader(lexicon).read(lines)
    for word, line in ((word, fact.line) for fact in all_facts for word in fact.words):
        if isinstance(word.fault, RangeOrPair):
            word.fault.place = line.place
            raise word.fault
    if not any(fact.meaning is Meaning.MISSION for fact in all_facts):
        all_facts = _mission_in_a_comment(lines, nameless) + all_facts
    for facts in attempts_in(all_facts):
        own = list({id(fact.line): fact.line for fact in facts}.values())
        if len({line.place for line in own}) > MAX_LINES:
            raise too_long(own[-1])
        findings = Findings(own)
        titles = read_titles(facts, titles, folder, findings)
        if titles.task_cards and any(fact.cards for fact in facts):
            facts = FactReader(lexicon, titles.task_cards).read(own)
        hands = HandReader([lexicon.find(name) or name for name in (titles.game.robot, JARVIS)], findings)
        outline = Outline(hands.read(facts), hands.hands, titles.mission)
        yield Sorted(own, facts, titles, hands.hands, hands.left_over, outline, lexicon, findings)


def _mission_in_a_comment(lines: Sequence[Line], nameless: Lexicon) -> list[Fact]:
    """ "# Friday, mission 8" on top is a title. "# mission: 8" is a line that was switched off."""
    title = lines[0]._replace(text=lines[0].comment.lstrip("# ")) if lines and not lines[0].text else None
    facts = FactReader(nameless).read([title]) if title and len(title.text) < 200 else []
    return [
        fact
        for fact in facts
        if fact.meaning is Meaning.MISSION and fact.has(Kind.MISSION) and ":" not in fact.text
    ]


def _read_lines(lines: Sequence[Line], spelling: Spelling, source: str, folder: Path) -> Iterator[Typed]:
    losses: dict[str | None, int] = {}  # At each mission, since it was last won.
    for attempt in _sorted(lines, spelling, folder):
        sections, mission = _seated(attempt), attempt.titles.mission_text
        has_deal = any(hand.named or hand.is_rest for hand in attempt.hands) or sections.tricks
        try:
            for typed in (
                [_deal(sections, source)] if has_deal else _logged(attempt, losses.get(mission, 0), source)
            ):
                losses[mission] = (
                    0 if getattr(typed.read, "result", None) is Status.WON else losses.get(mission, 0) + 1
                )
                yield typed
        except BadInput as error:
            yield Typed(error)


def _seated(attempt: Sorted) -> Sections:
    seating = attempt.titles.seating[-1] if attempt.titles.seating else None
    ways = [*attempt.outline.facts[Topic.SEATS], *attempt.titles.seating]
    is_reversed = any(fact.has(Kind.ANTICLOCKWISE) for fact in ways)
    sections = Sections(attempt, clockwise(attempt.hands, seating, attempt.findings, is_reversed=is_reversed))
    is_moved = (
        len(sections.hands) == len(attempt.hands)
        and sections.hands != attempt.hands
        and attempt.hands[0].name
    )
    if seating and is_moved and not (says_where_they_sit(seating) or is_reversed or sections.tricks):
        cause = "The players are listed in one order and their hands in another."
        sections.findings.fault(attempt.hands[0].line, cause, "List both clockwise.")
    return sections


def _deal(sections: Sections, source: str) -> Typed:
    if (seat := viewer(sections.hands)) is None:
        record, sections = _best_record(sections)
        record = with_times(record, sections)
        refuse_doubts(
            sections, legal_reading(record) if sections.doubts and not sections.findings.faults else None
        )
        sections.findings.raise_faults(source)
        return Typed(replace(record, origin=sections.findings.origin(source)), notes_on(record, sections))
    refuse_doubts(sections, None)
    sections.findings.raise_faults(source)
    with sections.findings.at():
        view = view_of(sections, seat)
    sections.findings.raise_faults(source)
    date = sections.attempt.titles.date
    told = Record(Attempt(()), result=sections.result, distress_on=bool(sections.distress), date=date)
    return Typed(view, notes_on(view, sections), told)


def _logged(attempt: Sorted, lost_before: int, source: str) -> list[Typed]:
    """The attempts of a log, which has results and no cards."""
    sections, titles, facts = Sections(attempt, ()), attempt.titles, attempt.outline.facts
    findings = sections.findings
    told = {
        id(fact)
        for fact in [
            *facts[Topic.RESULTS],
            *filter(says_used, facts[Topic.DISTRESS] * bool(sections.distress)),
        ]
    }
    endings = endings_of([fact for fact in attempt.facts if id(fact) in told], lost_before, findings)
    refuse_doubts(sections, None)
    if not endings and not findings.faults:
        hint = (
            "Give a line for each player, such as 'North: P2 P6 B9'. For a log, write 'Mission 3: lost, won'."
        )
        place = findings.places.get(("hands",)) or findings.places.get(("mission",), "")
        findings.faults.append(BadInput("There are no cards in the hands.", hint=hint, place=place))
    findings.raise_faults(source)
    players = tuple(shown_names(titles.seating[-1].names)) if titles.seating else ()
    setup = Attempt((), mission=titles.mission, id=titles.id, players=players, game=titles.game)
    return [
        Typed(Record(setup, result=result, distress_on=distress, date=titles.date, origin=Origin(source)))
        for result, distress in endings
    ]


def _best_record(sections: Sections) -> tuple[Record, Sections]:
    """The record as written or, if its play is illegal so, with its tricks or hands in another order."""
    record, faults = record_of(sections), sections.findings.faults
    if not (record.is_complete and record.endgame_leader is None and 0 < len(sections.hands) <= 5):
        return record, sections
    if not faults and (attempt := legal_reading(record)):
        refuse_trick_among_tasks(attempt, sections)
        return record, sections
    is_said = sections.play.by_seat or len(record.played_by) > len(sections.hands)
    if record.tricks and not faults and (mended := in_play_order(record, is_said=is_said)):
        sections.findings.notes.append("Each trick is taken to be listed by seat, not from its leader.")
        return mended, sections
    if record.tricks and (reseated := _reseated(record, sections)):
        return reseated
    add_faults_of_the_game(record, sections)
    return record, sections


def _reseated(record: Record, sections: Sections) -> tuple[Record, Sections] | None:
    """The one other order of the seats that the play fits. One trick cannot tell that from a slip."""
    (first, *others), listed = sections.hands, sections.attempt.hands
    is_told = not record.left_over or len(record.played_by) >= len(others)
    if not all(isinstance(fault, NotClockwise) for fault in sections.findings.faults):
        return None
    orders: list[list[TypedHand]] = [[first, *order] for order in permutations(others) if is_told][1:]
    is_listed_so = listed != sections.hands and len(listed) == len(sections.hands) and bool(listed[0].name)
    fitting = []
    for hands in [listed] * is_listed_so + orders:
        other = Sections(sections.attempt, hands)
        if legal_reading(reseated := record_of(other)) and not other.findings.faults:
            fitting.append((reseated, other))
    if not fitting:
        return None
    order = ", ".join(fitting[0][1].players.names)
    is_long = sum(len(trick.cards) for trick in record.tricks) >= 2 * len(sections.hands) or record.played_by
    if fitting[0][1].hands == listed:
        return fitting[0]
    if len(fitting) == 1 and is_long:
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
