"""From a file's lines to each attempt's facts, by topic."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from crewsolve.formats.text.cards import RangeOrPair
from crewsolve.formats.text.evening import attempts_in
from crewsolve.formats.text.facts import Fact, FactReader
from crewsolve.formats.text.findings import Findings
from crewsolve.formats.text.grammar import Meaning
from crewsolve.formats.text.hands import HandReader, TypedHand
from crewsolve.formats.text.lexicon import JARVIS, Lexicon
from crewsolve.formats.text.lines import MAX_LENGTH, Line, excerpt
from crewsolve.formats.text.names import with_names
from crewsolve.formats.text.outline import Outline, Topic
from crewsolve.formats.text.spelling import Spelling
from crewsolve.formats.text.tables import without_tables
from crewsolve.formats.text.titles import Titles, read_titles
from crewsolve.formats.text.words import Kind, Word, has, only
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
    for fact in all_facts:
        for fault in (word.fault for word in fact.words if isinstance(word.fault, RangeOrPair)):
            raise RangeOrPair(fault.cause, hint=fault.hint, place=fact.line.place)
    for facts in attempts_in(all_facts):
        attempt = _sorted(facts, titles, lexicon, folder)
        if attempt.titles.mission_text is None:
            attempt = _with_title(attempt, titles, lines[0], folder)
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


def _with_title(attempt: Sorted, last: Titles, top: Line, folder: Path) -> Sorted:
    """The attempt with the mission and game that chat above the hands names, if the tasks bear them out.

    "# Friday, mission 8" is such a title too. "# mission: 8" is a line that was switched off.
    """
    comment = top._replace(text="" if top.text else top.comment.lstrip("# ")[:200])
    above = takewhile(lambda fact: not fact.cards, attempt.facts)
    named = [
        Fact(Meaning[word.kind.name], fact.line, [word], fact.sentence)
        for fact in (*FactReader(attempt.lexicon).read([comment]), *above)
        for word in only(fact.words, Kind.GAME, Kind.MISSION)
        if _stands_clear(word, fact) and not (fact.line is comment and ":" in word.text)
    ]
    if not (named and attempt.hands):
        return attempt
    other = _sorted([*named, *attempt.facts], last, attempt.lexicon, folder)
    tasks = [word.task or word.card for fact in other.outline.facts[Topic.TASKS] for word in fact.items]
    if not other.titles.has_all(tasks, len(other.hands)):
        return attempt
    other.findings.note(named[-1].line, f"{excerpt(named[-1].text)} is taken to be what was played.")
    return other


def _stands_clear(word: Word, fact: Fact) -> bool:
    """Whether nothing bears on the word itself, as "than" does in "harder than mission 5"."""
    reach = word.end + (fact.sentence > 1)  # What follows it in the first sentence is a title's own chat.
    beside = (each for each in fact.words if word.start - 1 <= each.end and each.start <= reach)
    return not (has(list(beside), Kind.UNKNOWN, Kind.AFTER, Kind.BEFORE) or fact.has(Kind.NO, Kind.MODAL))
