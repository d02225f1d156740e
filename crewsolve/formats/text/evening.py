"""A file's facts divided into attempts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, takewhile

from crewsolve.formats.text.facts import Fact
from crewsolve.formats.text.grammar import Meaning, meanings
from crewsolve.formats.text.names import FULL_HAND
from crewsolve.formats.text.words import Kind

_TITLES = meanings("game mission attempt date id seating")
_RESULTS = meanings("result tries verdict tick")


@dataclass
class _SoFar:
    """What the attempt under way has had."""

    has_mission: bool = False
    mission: int | None = None
    has_result: bool = False
    has_cards: bool = False
    has_hands_heading: bool = False
    has_more_than_hands: bool = False
    hands: dict[str, int] = field(default_factory=dict)  # Each player's number of cards.

    def add(self, fact: Fact) -> None:
        if fact.meaning is Meaning.MISSION:
            self.mission, self.has_mission = self.mission or fact.number, True
        self.has_result |= fact.meaning in (Meaning.RESULT, Meaning.TRIES)
        self.has_cards |= bool(fact.cards)
        if (holder := _hand_begun_by(fact)) is None:
            self.has_more_than_hands |= self.has_deal and (bool(fact.items) or self.has_result)
        elif holder:
            self.hands.setdefault(holder, len(fact.cards))
        else:
            self.has_hands_heading = True

    @property
    def has_deal(self) -> bool:
        return self.has_hands_heading or (self.has_cards and bool(self.hands))

    def is_dealt_again(self, fact: Fact, *, is_after_title: bool) -> bool:
        if (holder := _hand_begun_by(fact)) is None:
            return False
        if not self.has_deal:
            return is_after_title and self.has_result and self.has_mission
        is_repeated = len(fact.cards) >= self.hands.get(holder, 99) if holder else self.has_hands_heading
        is_a_hand = not holder or bool(fact.cards and fact.player)
        return is_repeated and (is_after_title or (self.has_more_than_hands and is_a_hand))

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
    so_far = _SoFar()
    for entry in _entries(facts):
        if since_title or ((so_far.has_deal or so_far.has_result) and _has_title(entry)):
            since_title += entry
        titles = list(filter(_is_title, since_title))
        has_result = any(fact.meaning in _RESULTS for fact in entry)
        is_again = any(so_far.is_dealt_again(fact, is_after_title=bool(titles)) for fact in entry)
        if is_again or (has_result and titles and so_far.is_logged_again(titles)):
            yield attempt
            attempt, so_far = [], _SoFar(so_far.has_mission)
        if is_again or has_result or not since_title or any(fact.items for fact in entry):
            for fact in since_title or entry:
                attempt.append(fact)
                so_far.add(fact)
            so_far.has_result |= has_result and so_far.has_mission and not so_far.has_deal
            since_title = []
    yield attempt + since_title


def _entries(facts: Sequence[Fact]) -> Iterator[list[Fact]]:
    """The facts of each line, divided where a line names one mission after another."""
    for _, line in groupby(facts, key=lambda fact: id(fact.line)):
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
    titles = filter(_is_title, takewhile(lambda fact: not fact.items, entry))
    return any(fact.meaning is not Meaning.ATTEMPT or fact is entry[0] for fact in titles)


def _hand_begun_by(fact: Fact) -> str | None:
    """The player whose hand may begin here. It is empty for the heading of all the hands."""
    is_label = fact.meaning is Meaning.PLAYER and not (fact.earlier or fact.asides)
    if fact.meaning is Meaning.HANDS or is_label:
        return fact.player
    is_hand = fact.meaning in (Meaning.CARDS, Meaning.HOLDS, Meaning.GETS) and len(fact.cards) >= FULL_HAND
    return (fact.player or fact.line.speaker or None) if is_hand else None
