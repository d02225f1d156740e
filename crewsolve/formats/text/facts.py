"""What the lines of a typed file say: a row of facts, and of clauses in doubt."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import count

from crewsolve.formats.json.parsing import STRING
from crewsolve.formats.text.cards import Cards
from crewsolve.formats.text.goals import Goals
from crewsolve.formats.text.grammar import Meaning, meanings, spans_of
from crewsolve.formats.text.lexicon import Lexicon
from crewsolve.formats.text.lines import Line, trimmed
from crewsolve.formats.text.names import FULL_HAND
from crewsolve.formats.text.words import BETWEEN_CLAUSES, Kind, Word, Words, has, kinds, only, without
from crewsolve.model.talk import Topic
from crewsolve.model.tasks import TaskCard

TALK = re.compile(
    rf"(?P<seat>{STRING}|[^:]+?) ?: *(?P<topic>{'|'.join(Topic)}) +(?P<says>{STRING}|[\w-]+)"
    r"(?: +(?!to )(?P<card>[\w-]+))?(?: +to +(?P<to>.+))?",
    re.IGNORECASE,
)
_VALUE = re.compile(r'(?is)(id|variant) ?:.*|(mission) ?: *(?:[{"].*|.*\.toml|[-–—]+|none|no|keine|)')
_ROLE = re.compile(rf"(?s)(?!(?i:commander|captain|leader))({STRING}|[^\W\d][\w -]*) ?:(.*)")
_CLAUSE_END = re.compile(r"(?i)[,;:.!?()–—]| - |\b(?:and|but|so|then)\b")
_TITLES = meanings("game mission verdict attempt date")
_HEADINGS = meanings("hands tasks open tricks trick")
_VALUES = meanings("game mission sonar timer result chosen first last role prediction winner")
_APOLOGIES = kinds("CORRECTION SORRY")
_ASKED_ABOUT = kinds("CARD PLAYER PLAYS LEADS WON WINS")
_IN_A_BARE_DENIAL = kinds("NO NUMBER TOKEN NTH LAST PLAYER")


@dataclass(slots=True, eq=False)
class Fact:
    meaning: Meaning
    line: Line
    words: Words = ()
    sentence: int = 0  # Counted through the file.
    player: str = ""  # Named at its start, or just before it.
    subject: str = ""  # The last player that the sentence was about.
    value: str = ""  # Where that is not made of words.
    is_bracketed: bool = False
    is_led_in: bool = False  # A clause in doubt comes before it, and no "but" or "so" between.
    earlier: Sequence["Fact"] = ()  # In its sentence.
    later: Sequence["Fact"] = ()
    items: list[Word] = field(init=False)  # Its cards and task cards.
    cards: Cards = field(init=False)
    names: list[str] = field(init=False)

    def __post_init__(self) -> None:
        self.items = only(self.words, Kind.CARD, Kind.GOAL)
        self.cards = [word.card for word in self.items if word.kind is Kind.CARD]
        self.names = [word.name for word in self.words if word.kind is Kind.PLAYER]

    @property
    def who(self) -> str:
        return self.names[0] if self.names else self.player or self.subject

    @property
    def number(self) -> int | None:
        return next((word.number for word in self.words if word.number is not None), None)

    @property
    def text(self) -> str:
        return self.line.text[self.words[0].start : self.words[-1].end] if self.words else self.line.text

    @property
    def clause(self) -> str:
        """Its text, with the fillers around it."""
        before, after = self.line.text[: self.words[0].start], self.line.text[self.words[-1].end :]
        return (_CLAUSE_END.split(before)[-1] + self.text + _CLAUSE_END.split(after)[0]).strip()

    @property
    def corrects(self) -> bool:
        """Whether its sentence begins with a word such as "sorry"."""
        return bool(self.earlier) and self.earlier[0].meaning is Meaning.CORRECTION

    @property
    def asides(self) -> list["Fact"]:
        return [fact for fact in self.later if fact.meaning is Meaning.DOUBT]

    @property
    def next_cards(self) -> "Fact | None":
        return next((fact for fact in self.later if fact.items and fact.meaning is not Meaning.DOUBT), None)

    def has(self, *kinds: Kind) -> bool:
        return has(self.words, *kinds)

    def is_beside(self, meaning: Meaning) -> bool:
        return any(fact.meaning is meaning for fact in (*self.earlier, *self.later))


class FactReader:
    def __init__(self, lexicon: Lexicon, task_cards: Sequence[TaskCard] = ()) -> None:
        self._lexicon, self._sentences = lexicon, count(1)
        self._goals = Goals(task_cards) if task_cards else None
        self._heading = ""  # "talk" or "roles", whose lines are not sentences.
        self._label = self._block = ""  # A name on a line of its own, and the same once it has a hand.
        self._has_blocks = False  # Several lines begin with "task:".
        self._is_in_trick = False  # The lines above give a trick's number, and at most its leader.

    def read(self, lines: Sequence[Line]) -> list[Fact]:
        facts: list[Fact] = []
        self._has_blocks = sum(bool(re.match(r"(?i)tasks? ?[:=] *\S", line.text)) for line in lines) > 1
        for line in lines:
            facts += [Fact(Meaning.DATE, line)] if line.date else []
            if line.text:
                facts += self._whole_line(line) or self._sentences_of(line)
        return facts

    def _whole_line(self, line: Line) -> list[Fact]:
        """A line whose value is not made of words: an id, a mission file, a role of any name, talk."""
        if found := _VALUE.fullmatch(line.text):
            meaning = Meaning[(found[1] or found[2]).upper()]
            return [Fact(meaning, line, value=trimmed(line.text.partition(":")[2]))]
        if self._heading == "talk" and TALK.fullmatch(line.text):
            return [Fact(Meaning.TALK, line)]
        role = _ROLE.fullmatch(line.text) if self._heading == "roles" else None
        if role and (name := self._lexicon.find(trimmed(role[2]))):
            return [Fact(Meaning.ROLE, line, [Word(Kind.UNKNOWN, role[1])], player=name, value=role[1])]
        self._heading = line.text.lower().removesuffix(":").strip()
        return [Fact(Meaning.NOTHING, line, value="talk")] if self._heading == "talk" else []

    def _sentences_of(self, line: Line) -> list[Fact]:
        facts: list[Fact] = []
        words, start = self._lexicon.words(line.text, line.speaker), 0
        words = [*(self._goals.among(words, line.text) if self._goals else words), Word(Kind.STOP, "")]
        for end, word in enumerate(words):
            if word.kind in (Kind.STOP, Kind.QUESTION):
                read = self._sentence if word.kind is Kind.STOP else self._question
                facts, start = facts + read(line, words[start:end]), end + 1
        if facts:
            self._follow(facts, line)
        return facts

    def _follow(self, facts: list[Fact], line: Line) -> None:
        """A line can be the name above a player's "hand:" and "tasks:"."""
        first, said = facts[0], [fact.meaning for fact in facts if fact.meaning is not Meaning.COMMANDER]
        is_in_block = self._has_blocks and first.meaning is Meaning.CARDS and not first.player
        if self._is_in_trick and first.meaning is Meaning.HANDS and not first.player and first.next_cards:
            first.meaning = Meaning.NOTHING  # The "Cards:" below "Trick 2".
        self._is_in_trick = said == [Meaning.TRICK] or (self._is_in_trick and said == [Meaning.LEADER])
        if said == [Meaning.PLAYER]:
            self._label, self._block = first.player, ""
        elif said[1:] and not first.player and first.meaning in (Meaning.HANDS, Meaning.TASKS):
            self._block = self._label if first.meaning is Meaning.HANDS else self._block
            first.player = first.subject = self._block
        elif first.meaning in (Meaning.FACE_UP, Meaning.FACE_DOWN) or is_in_block:
            self._block = self._label
        else:
            self._label = self._block = ""

    def _question(self, line: Line, words: list[Word]) -> list[Fact]:
        """What is asked with a word such as "could" says nothing. Other questions are in doubt."""
        starts = [0, *(index + 1 for index, word in enumerate(words) if word.kind in BETWEEN_CLAUSES)]
        for start in starts:
            if start and has(words[start:], Kind.MODAL) and not has(words[start:], *_ASKED_ABOUT):
                return self._sentence(line, words)  # "P1 P7 (what if?)"
            if has(words[start : start + 1], Kind.ASKS, Kind.MODAL) and not has(words[start:], Kind.MISSION):
                meaning = Meaning.TURN if has(words[start:], Kind.PLAYS) else Meaning.NOTHING
                return [*self._sentence(line, words[:start]), Fact(meaning, line, (), next(self._sentences))]
        return [replace(fact, meaning=Meaning.DOUBT) for fact in self._sentence(line, words)]

    def _sentence(self, line: Line, words: list[Word]) -> list[Fact]:
        facts: list[Fact] = []
        number, subject, is_unspent, is_led_in = next(self._sentences), "", False, False
        for meaning, start, end, is_bracketed in spans_of(tuple([word.kind for word in words])):
            named = words[start].name if words[start].kind is Kind.PLAYER else ""
            player = named or (subject if is_unspent else "")
            fact = Fact(meaning, line, words[start:end], number, player, named or subject)
            is_led_in &= words[start - 1].kind is not Kind.SO
            fact.is_bracketed, fact.is_led_in = is_bracketed, is_led_in
            facts.append(fact)
            is_led_in = meaning is Meaning.DOUBT or (is_led_in and meaning not in _TITLES)
            if meaning is Meaning.OWNER:
                subject = ""
            elif meaning not in (Meaning.DOUBT, Meaning.NOTHING) and (named or not is_bracketed):
                subject, is_unspent = named or subject, bool(player) and not fact.items
        for index, fact in enumerate(facts):
            fact.earlier, fact.later = facts[:index], facts[index + 1 :]
        is_taken_back = any(map(_takes_back, facts[1:])) or _corrects_nothing(facts)
        for fact in facts:
            if is_taken_back and len(fact.items) < FULL_HAND:  # A whole hand is checked against the deck.
                fact.meaning = Meaning.DOUBT
            elif fact.meaning is Meaning.TASKS and fact.names and not (fact.later or _is_label(fact)):
                fact.meaning = Meaning.ECHO  # "It was Ben's task."
            elif fact.meaning in _HEADINGS and _is_in_passing(fact):
                fact.meaning = Meaning.NOTHING
        return facts


def _corrects_nothing(facts: Sequence[Fact]) -> bool:
    """Whether a sentence begins as a correction, and then gives no new value: "Scratch that, it's his"."""
    has_value = any(fact.items or fact.meaning in _VALUES for fact in facts)
    return bool(facts) and facts[0].meaning is Meaning.CORRECTION and not has_value


def _takes_back(fact: Fact) -> bool:
    """Whether this is a correction, or little but a denial: "no wait", "not really"."""
    before = fact.earlier[-1]
    if fact.meaning is Meaning.ECHO:  # "G4: not a task"
        return fact.has(Kind.NO, Kind.NONE) and not fact.names and bool(before.items)
    others = without(fact.words, *_IN_A_BARE_DENIAL)
    is_bare = not others or (len(fact.words) == 2 and has(others, Kind.UNKNOWN))
    denies_a_fact = fact.has(Kind.NO) and (before.meaning is not Meaning.DOUBT or before.has(Kind.NO))
    return fact.meaning is Meaning.DOUBT and (fact.has(*_APOLOGIES) or (is_bare and denies_a_fact))


def _is_label(fact: Fact) -> bool:
    return fact.line.text.endswith(":") or (fact.text == fact.line.text and not fact.has(Kind.HOLDS))


def _is_in_passing(heading: Fact) -> bool:
    """Whether a heading's word heads nothing, as in "Mission 2, two tasks" or "G4 G8 (task for Ben)"."""
    is_late = any(fact.items or fact.meaning is Meaning.MISSION for fact in heading.earlier)
    return (is_late or heading.is_bracketed) and not (heading.next_cards or heading.line.text.endswith(":"))
