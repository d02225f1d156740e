"""Remarks that may take back the fact beside them: "P1 P7 (planned)", "P8 was withdrawn".

What such words mean cannot be known, so their place and shape count. They are harmless beside a fact that the
record vouches for, as the deck does for a hand. A fact without which the record is just as sound is loose.
A line with nothing of the game in it is only a remark, unless it is in brackets or heads what follows.
"""

import re

from crewsolve.formats.text.facts import Fact
from crewsolve.formats.text.grammar import Meaning, meanings
from crewsolve.formats.text.lexicon import ME
from crewsolve.formats.text.outline import Topic
from crewsolve.formats.text.sections import Sections
from crewsolve.formats.text.words import Kind, kinds, only, without
from crewsolve.model.cards import CARDS
from crewsolve.model.tricks import winning_card

_RESULTS = meanings("result tries")
_CLAIMS = (*_RESULTS, *meanings("hands chosen first last role distress prediction"))
_SUBJECTS = kinds("SUIT NUMBER WON WINS LOST TAKES TAKES_IT GETS TASKS")  # They say what a remark is about.
_POINTER = re.compile(  # A word that stands for the line beside it.
    r"(?i)\b(?:that(?! (?:we|i|s?he|they|next|point)\b)"
    r"|this|it|th[eo]se|them|above|below|previous|last|card)\b"
)
_OF_THE_GAME = kinds("SUIT PLAYS LEADS TRICK TRICKS LAST_TRICK TASKS TOKEN TOKENS RADIO DISTRESS WON LOST")


class Asides:
    def __init__(self, sections: Sections, *, is_borne_out: bool) -> None:
        """`is_borne_out` says that the play ends with the result that the text gives."""
        self._sections, self._is_borne_out = sections, is_borne_out
        outline, tricks = sections.attempt.outline.facts, [trick.named for trick in sections.tricks]
        self._topics = {fact: topic for topic in outline for fact in outline[topic]}
        facts = [fact for fact, topic in self._topics.items() if topic is not Topic.DOUBTS]
        self._claims = [fact for fact in sorted(facts, key=_place) if fact.items or fact.meaning in _CLAIMS]
        # A trick is vouched for by the next one's number or its new leader, and the last by the result.
        is_numbered = any(fact.meaning in (Meaning.TRICK, Meaning.ITEM) for fact in outline[Topic.TRICKS])
        same_leader = [cards for cards in tricks[:-1] if cards and winning_card(cards) is cards[0]]
        is_played_out = sum(map(len, tricks)) > len(CARDS) - len(sections.hands)
        self._last_trick = set(tricks[-1] if tricks and not (is_borne_out or is_played_out) else ())
        self._loose_plays = self._last_trick.union(*([] if is_numbered else same_leader))
        self._earlier_plays = set().union(*tricks) - self._last_trick

    def may_take_back(self, remark: Fact) -> bool:
        before = [fact for fact in self._claims if _place(fact) < _place(remark)]
        after = self._claims[len(before) :]
        if after and self._heads(remark, after[0]):
            return True
        loose = list(filter(self._is_loose, before))
        if not loose or _is_harmless(remark):
            return False
        is_next = loose[-1] is before[-1]
        return self._names_any(remark, loose) or (is_next and self._leans_on(remark, before[-1]))

    def _is_loose(self, fact: Fact) -> bool:
        match self._topics[fact]:
            case Topic.TRICKS:
                return not self._loose_plays.isdisjoint(fact.cards)
            case Topic.TASKS:
                return not self._sections.has_all_tasks
            case Topic.RESULTS:
                return not self._is_borne_out
        return self._topics[fact] in (Topic.RADIO, Topic.ROLES, Topic.DISTRESS)

    def _names_any(self, remark: Fact, loose: list[Fact]) -> bool:
        """ "P8 was withdrawn", "ignore trick 2", "drop Anna's task"."""
        if remark.has(Kind.MODAL) or (remark.cards and not remark.has(Kind.UNKNOWN)):
            return False
        if not self._sections.tricks and remark.has(Kind.TASKS):
            return any(self._topics[fact] is Topic.TASKS for fact in loose)
        cards = {card for fact in loose for card in fact.cards} - self._earlier_plays
        numbers = [word.number for word in only(remark.words, Kind.TRICK, Kind.NTH)]
        is_last = remark.has(Kind.LAST_TRICK) or len(self._sections.tricks) in numbers
        return not cards.isdisjoint(self._last_trick if is_last else remark.cards)

    def _leans_on(self, remark: Fact, fact: Fact) -> bool:
        """Whether the remark follows the fact, and has no subject of its own."""
        goes_on = self._topics[fact] is Topic.TRICKS and remark.next_cards
        if remark.cards or goes_on or remark.line.is_row or not self._is_near(fact, remark):
            return False
        if remark.line is fact.line and fact.meaning in _RESULTS:  # "lost (allegedly)", "won, or nearly"
            return _points(remark) or len(remark.words) <= 2 or remark.has(Kind.MODAL)
        if remark.line is fact.line or remark.line.text[0] in "([^":
            return _points(remark) or not (remark.names and remark.has(*_SUBJECTS))
        pointing = [each for each in (remark, *remark.later) if each.words and _points(each)]
        return any(each.has(*_OF_THE_GAME) or set(each.names) - {ME} for each in pointing)

    def _heads(self, remark: Fact, fact: Fact) -> bool:
        """Whether the remark is in a heading: "Better line:", "Tricks (planned)"."""
        topic = self._topics[fact]
        if topic is Topic.HANDS or remark.line is fact.line or not self._is_near(remark, fact):
            return False
        is_unknown = remark.has(Kind.UNKNOWN) and (topic is Topic.TRICKS or self._is_loose(fact))
        if remark.line.text.endswith(":"):
            return is_unknown or remark.has(Kind.MODAL, Kind.NO, Kind.INSTEAD)
        return is_unknown and remark.is_beside(Meaning.TRICKS) and not without(remark.words, Kind.UNKNOWN)

    def _is_near(self, upper: Fact, lower: Fact) -> bool:
        """On one line or on two that follow each other. In a log, a blank line parts them."""
        between = range(upper.line.number + 1, lower.line.number)
        lines = (line for line in self._sections.attempt.lines if line.text)
        return not (any(line.number in between for line in lines) if self._sections.hands else between)


def _is_harmless(remark: Fact) -> bool:
    """Whether it has no hedge, and has either no unknown word or is a sentence of small talk."""
    is_denial = remark.has(Kind.NO, Kind.INSTEAD) and not remark.has(Kind.PLAYER, *_SUBJECTS)
    if is_denial or remark.has(Kind.MODAL):
        return False
    return not remark.has(Kind.UNKNOWN) or (remark.has(Kind.SMALL_TALK) and len(remark.words) > 3)


def _points(remark: Fact) -> bool:
    return bool(_POINTER.search(remark.clause))


def _place(fact: Fact) -> tuple[int, int, int]:
    return fact.line.number, fact.sentence, fact.words[0].start if fact.words else 0
