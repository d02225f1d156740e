"""From a file's lines to each attempt's facts, by topic."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from crewsolve.formats.text.cards import RangeOrPair
from crewsolve.formats.text.evening import attempts_in
from crewsolve.formats.text.facts import Fact, FactReader
from crewsolve.formats.text.findings import Findings
from crewsolve.formats.text.grammar import Meaning
from crewsolve.formats.text.hands import HandReader, TypedHand
from crewsolve.formats.text.lexicon import JARVIS, Lexicon
from crewsolve.formats.text.lines import MAX_LENGTH, Line
from crewsolve.formats.text.names import with_names
from crewsolve.formats.text.outline import Outline, Topic
from crewsolve.formats.text.spelling import Spelling
from crewsolve.formats.text.tables import without_tables
from crewsolve.formats.text.titles import Titles, read_titles
from crewsolve.support.errors import BadInput

MAX_LINES = 500  # From one title, heading of hands or result to the next, less blank lines and comments.

_MAY_DIVIDE = re.compile(r"(?i)mission|level|hand|attempt|try|game|lost|won|[0-9]{4}")


class Sorted(NamedTuple):
    """All that is known of an attempt before its seats are."""

    lines: Sequence[Line]
    facts: Sequence[Fact]
    titles: Titles
    hands: list[TypedHand]  # As they are listed.
    left_over: bool | None
    outline: Outline
    lexicon: Lexicon
    findings: Findings


def sorted_attempts(lines: Sequence[Line], folder: Path, ranges: bool | None = None) -> Iterator[Sorted]:
    """`ranges` says whether P2-6 is five cards. Raises RangeOrPair if that matters and is not known."""
    _refuse_too_much(lines)
    spelling = Spelling.of("\n".join(line.text[:2000] for line in lines))
    nameless = Lexicon(spelling if ranges is None else spelling._replace(ranges=ranges))
    lines = list(without_tables(lines, nameless))
    lexicon, titles = with_names(lines, nameless), Titles()
    all_facts = FactReader(lexicon).read(lines)
    for word, line in ((word, fact.line) for fact in all_facts for word in fact.words):
        if isinstance(word.fault, RangeOrPair):
            raise RangeOrPair(word.fault.cause, hint=word.fault.hint, place=line.place)
    for facts in attempts_in(all_facts):
        attempt = _sorted(facts, titles, lexicon, folder)
        if attempt.titles.mission_text is None and (comment := _mission_on_top(lines, nameless)):
            other = _sorted([*comment, *facts], titles, lexicon, folder)
            count = sum(len(fact.items) for fact in attempt.outline.facts[Topic.TASKS])
            if other.titles.mission and other.titles.mission.tasks == count:
                other.findings.note(lines[0], "This comment is taken to give the mission.")
                attempt = other
        titles = attempt.titles
        yield attempt


def _refuse_too_much(lines: Sequence[Line]) -> None:
    count = 0
    for line in lines:
        if len(line.text) > MAX_LENGTH:
            raise BadInput(f"This line has over {MAX_LENGTH:,} characters.", place=line.place)
        count = 1 if _MAY_DIVIDE.search(line.text) else count + bool(line.text)
        if count > MAX_LINES:
            raise BadInput(f"This attempt has over {MAX_LINES} lines.", place=line.place)


def _sorted(facts: Sequence[Fact], last: Titles, lexicon: Lexicon, folder: Path) -> Sorted:
    lines = list({id(fact.line): fact.line for fact in facts}.values())
    findings = Findings(lines)
    titles = read_titles(facts, last, folder, findings)
    if titles.task_cards and any(fact.cards for fact in facts):  # Only now is it known which there are.
        facts = FactReader(lexicon, titles.task_cards).read(lines)
    hands = HandReader([lexicon.find(name) or name for name in (titles.game.robot, JARVIS)], findings)
    outline = Outline(hands.read(facts), hands.hands, titles.mission)
    return Sorted(lines, facts, titles, hands.hands, hands.left_over, outline, lexicon, findings)


def _mission_on_top(lines: Sequence[Line], nameless: Lexicon) -> list[Fact]:
    """ "# Friday, mission 8" is a title. "# mission: 8" is a line that was switched off."""
    titles = [line._replace(text=line.comment.lstrip("# ")[:200]) for line in lines[:1] if not line.text]
    facts = FactReader(nameless).read(titles)
    return [fact for fact in facts if fact.meaning is Meaning.MISSION and fact.words and ":" not in fact.text]
