"""A file's facts divided into attempts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from crewsolve.formats.text.facts import Fact
from crewsolve.formats.text.grammar import Meaning
from crewsolve.formats.text.lines import Line
from crewsolve.formats.text.log import is_verdict
from crewsolve.formats.text.names import FULL_HAND
from crewsolve.formats.text.words import Kind
from crewsolve.support.errors import BadInput

MAX_LINES = 500  # Of one attempt, less blank lines and comments.

_MAY_DIVIDE = re.compile(r"(?i)mission|level|hand|attempt|try|game|lost|won|[0-9]{4}")
_TITLES = (Meaning.GAME, Meaning.MISSION, Meaning.ATTEMPT, Meaning.DATE, Meaning.ID, Meaning.SEATING)
_RESULTS = (Meaning.RESULT, Meaning.TRIES, Meaning.TICK)


def refuse_endless(lines: Sequence[Line]) -> None:
    """Refuse, before it is read, a run of lines that is too long and in which no attempt can begin."""
    count = 0
    for line in lines:
        count = 1 if _MAY_DIVIDE.search(line.text) else count + bool(line.text)
        if count > MAX_LINES:
            raise too_long(line)


def too_long(line: Line) -> BadInput:
    return BadInput(f"This attempt has over {MAX_LINES} lines.", place=line.place)


@dataclass
class _SoFar:
    """What the attempt under way has had."""

    mission: int | None = None
    has_mission: bool = False
    has_result: bool = False
    has_cards: bool = False
    has_hands_heading: bool = False
    has_more_than_hands: bool = False
    hands: dict[str, int] = field(default_factory=dict)  # Each player's number of cards.

    def add(self, fact: Fact) -> None:
        if fact.meaning is Meaning.MISSION:
            self.mission, self.has_mission = self.mission or fact.number, True
        self.has_result |= fact.meaning in _RESULTS[:2]
        self.has_cards |= bool(fact.cards)
        self.has_hands_heading |= _is_hands_heading(fact)
        if _may_begin_a_hand(fact):
            self.hands.setdefault(_holder(fact), len(fact.cards))
        elif self.has_deal:
            self.has_more_than_hands |= bool(fact.items) or self.has_result

    @property
    def has_deal(self) -> bool:
        return self.has_hands_heading or (self.has_cards and bool(self.hands))

    def is_dealt_again(self, fact: Fact, *, is_after_title: bool) -> bool:
        if not (_is_hands_heading(fact) or _may_begin_a_hand(fact)):
            return False
        if not self.has_deal:
            return is_after_title and self.has_result and self.has_mission
        if _is_hands_heading(fact):
            is_repeated = self.has_hands_heading or is_after_title
        else:
            is_repeated = len(fact.cards) >= self.hands.get(_holder(fact), 99) and bool(
                (fact.cards and fact.player) or is_after_title
            )
        return is_repeated and (is_after_title or self.has_more_than_hands) and not fact.is_bracketed

    def is_logged_again(self, titles: Sequence[Fact]) -> bool:
        """Whether a result under these titles is another attempt's."""
        if not self.has_deal:
            return self.has_result and self.has_mission
        numbers = [fact.number for fact in titles if fact.meaning is Meaning.MISSION]
        is_other = self.has_mission and any(number != self.mission for number in numbers)
        return is_other or (self.has_result and len(numbers) < len(titles))


def attempts_in(facts: Sequence[Fact]) -> Iterator[list[Fact]]:
    """Another attempt is under way once a deal or a result comes again. It began at the titles above."""
    attempt: list[Fact] = []
    since_title: list[Fact] = []
    so_far, is_first = _SoFar(), True
    for entry in _entries(facts):
        if since_title or (
            (so_far.has_deal or so_far.has_result) and _is_title(entry[0]) | _has_title(entry)
        ):
            since_title += entry
        titles = list(filter(_is_title, since_title))
        has_result = _is_logged(entry)
        is_again = any(so_far.is_dealt_again(fact, is_after_title=bool(titles)) for fact in entry)
        if is_again or (has_result and titles and so_far.is_logged_again(titles)):
            yield attempt
            attempt, so_far, is_first = [], _SoFar(has_mission=so_far.has_mission), False
        if is_again or has_result or not since_title or any(fact.items for fact in entry):
            for fact in since_title or entry:
                attempt.append(fact)
                so_far.add(fact)
            so_far.has_result |= has_result and not so_far.has_deal and so_far.has_mission
            since_title = []
    if attempt or since_title or is_first:
        yield attempt + since_title


def _entries(facts: Sequence[Fact]) -> Iterator[list[Fact]]:
    """The facts of each line, divided where a line names one mission after another."""
    for _, line in groupby(facts, key=lambda fact: (fact.line.number, fact.line.text)):
        entry: list[Fact] = []
        for fact in line:
            if fact.meaning is Meaning.MISSION and any(each.meaning is Meaning.MISSION for each in entry):
                yield entry
                entry = []
            entry.append(fact)
        yield entry


def _is_title(fact: Fact) -> bool:
    is_stamp = fact.meaning is Meaning.DATE and bool(fact.line.speaker)
    return (fact.meaning in _TITLES or fact.has(Kind.MISSION)) and not (fact.corrects or is_stamp)


def _has_title(entry: Sequence[Fact]) -> bool:
    """A title after cards is a remark, and so is the attempt's number after a result."""
    before_cards = entry[: next((index for index, fact in enumerate(entry) if fact.items), len(entry))]
    return any(_is_title(fact) and fact.meaning is not Meaning.ATTEMPT for fact in before_cards)


def _is_logged(entry: Sequence[Fact]) -> bool:
    """Whether this has a result, or is such as "Mission 4: first try"."""
    meanings = [fact.meaning for fact in entry]
    is_counted = meanings[:2] == [Meaning.MISSION, Meaning.ATTEMPT] and is_verdict(entry[1])
    return is_counted or any(meaning in _RESULTS for meaning in meanings)


def _is_hands_heading(fact: Fact) -> bool:
    return fact.meaning is Meaning.HANDS and not fact.player


def _holder(fact: Fact) -> str:
    return fact.player or fact.line.speaker


def _may_begin_a_hand(fact: Fact) -> bool:
    if fact.meaning in (Meaning.PLAYER, Meaning.HANDS):
        return bool(fact.player) and len(fact.line.text) < len(fact.player) + 16
    return (
        fact.meaning in (Meaning.CARDS, Meaning.HOLDS, Meaning.GETS)
        and len(fact.cards) >= FULL_HAND
        and bool(_holder(fact))
    )
