"""What the lines of a typed file say: a row of facts, and of clauses in doubt."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count

from crewsolve.formats.json.parsing import STRING
from crewsolve.formats.text.cards import Cards
from crewsolve.formats.text.goals import Goals
from crewsolve.formats.text.grammar import Meaning, spans_of
from crewsolve.formats.text.lexicon import Lexicon
from crewsolve.formats.text.lines import Line, trimmed
from crewsolve.formats.text.words import BETWEEN_CLAUSES, TOKENS, Kind, Word, Words, has, only, without
from crewsolve.model.talk import Topic
from crewsolve.model.tasks import TaskCard

# The value of such a line is not made of words.
_VALUE = re.compile(
    r"(?P<id>id) ?:(.*)|(?P<variant>variant) ?:(.*)"
    r'|(?P<mission>mission) ?:( *(?:[{"].*|.*\.toml|[-–—]+|none|no|keine|))',
    re.IGNORECASE | re.DOTALL,
)
TALK = re.compile(
    rf"(?P<seat>{STRING}|[^:]+?) ?: *(?P<topic>{'|'.join(Topic)}) +(?P<says>{STRING}|[\w-]+)"
    r"(?: +(?!to )(?P<card>[\w-]+))?(?: +to +(?P<to>.+))?",
    re.IGNORECASE,
)
_ROLE = re.compile(rf"({STRING}|[^\W\d][\w -]*) ?:(.*)", re.DOTALL)
_HEADING = re.compile(r"(?i)(talk|roles) ?:")
_TITLES = (Meaning.GAME, Meaning.MISSION, Meaning.ATTEMPT, Meaning.DATE)
_TOPICS = (Kind.TASKS, Kind.TRICKS, Kind.PLAYS)


@dataclass(slots=True, eq=False)
class Fact:
    meaning: Meaning
    line: Line
    words: Words = ()
    sentence: int = 0  # Counted through the file.
    player: str = ""  # Named at its start, or just before it.
    subject: str = ""  # The last player that the sentence was about.
    value: str = ""  # Where that is not made of words.
    corrects: bool = False  # The sentence begins with a word such as "sorry".
    is_bracketed: bool = False
    is_led_in: bool = False  # A clause in doubt comes before it, or stands above it as a heading.
    asides: list["Fact"] = field(default_factory=list)  # The clauses in doubt that follow in its sentence.

    @property
    def cards(self) -> Cards:
        return [word.card for word in self.words if word.kind is Kind.CARD]

    @property
    def items(self) -> list[Word]:
        return only(self.words, Kind.CARD, Kind.GOAL)

    @property
    def names(self) -> list[str]:
        return [word.name for word in self.words if word.kind is Kind.PLAYER]

    @property
    def number(self) -> int | None:
        return next((word.number for word in self.words if word.number is not None), None)

    @property
    def text(self) -> str:
        return self.line.text[self.words[0].start : self.words[-1].end] if self.words else self.line.text

    def has(self, *kinds: Kind) -> bool:
        return has(self.words, *kinds)

    def name_after(self, *kinds: Kind) -> str:
        """The player who is named straight after a word of these kinds."""
        pairs = zip(self.words, self.words[1:], strict=False)
        return next(
            (word.name for before, word in pairs if before.kind in kinds and word.kind is Kind.PLAYER), ""
        )

    def in_doubt(self) -> "Fact":
        return Fact(Meaning.DOUBT, self.line, self.words, self.sentence, self.player, corrects=self.corrects)


class FactReader:
    def __init__(self, lexicon: Lexicon, task_cards: Sequence[TaskCard] = ()) -> None:
        self._lexicon, self._sentences = lexicon, count(1)
        self._goals = Goals(task_cards) if task_cards else None
        self._heading = ""  # One whose lines are not sentences.
        self._label = self._block = ""  # A name on a line of its own, and the same once it has a hand.
        self._is_under_doubt = False  # Of a heading that is not understood, such as "What if:".

    def read(self, lines: Sequence[Line]) -> list[Fact]:
        facts: list[Fact] = []
        for line in lines:
            if line.date:
                facts.append(Fact(Meaning.DATE, line))
            if fact := self._value(line):
                facts.append(fact)
            elif line.text:
                self._heading = ""
                facts += self._line(line)
        return facts

    def _value(self, line: Line) -> Fact | None:
        """A line that is read as a whole: an id, a mission file, a role of any name, a remark under talk."""
        if found := _VALUE.fullmatch(line.text):
            label = next(name for name, text in found.groupdict().items() if text)
            return Fact(Meaning(label), line, value=trimmed(line.text.partition(":")[2]))
        if heading := _HEADING.fullmatch(line.text):
            self._heading = heading[1].lower()
            return Fact(Meaning.NOTHING, line)
        if self._heading == "talk" and TALK.fullmatch(line.text):
            return Fact(Meaning.TALK, line)
        if self._heading == "roles" and (role := _ROLE.fullmatch(line.text)):
            name = self._lexicon.find(trimmed(role[2]))
            is_heading = has(self._lexicon.words(line.text)[:1], Kind.COMMANDER, Kind.LED_BY)
            if name and not is_heading:
                return Fact(Meaning.ROLE, line, [Word(Kind.UNKNOWN, role[1])], player=name, value=role[1])
        return None

    def _line(self, line: Line) -> Iterator[Fact]:
        facts: list[Fact] = []
        words: list[Word] = []
        typed = self._lexicon.words(line.text, line.speaker)
        for word in [*(self._goals.among(typed, line.text) if self._goals else typed), Word(Kind.STOP, "")]:
            if word.kind not in (Kind.STOP, Kind.QUESTION):
                words.append(word)
            elif words:
                facts += (
                    self._question(line, words) if word.kind is Kind.QUESTION else self._sentence(line, words)
                )
                words = []
        if facts and all(fact.meaning is Meaning.DOUBT for fact in facts):
            names_a_topic = len(facts[0].words) <= 6 and facts[0].has(*_TOPICS) and line.text[-1].isalpha()
            self._is_under_doubt |= line.text.endswith(":") or (
                names_a_topic and not facts[0].has(Kind.PLAYER)
            )
        elif any(fact.meaning in (Meaning.HANDS, Meaning.TASKS, Meaning.TRICKS, *_TITLES) for fact in facts):
            self._is_under_doubt = False
        self._name_blocks(facts)
        for fact in facts:
            fact.is_led_in |= self._is_under_doubt
            yield fact

    def _name_blocks(self, facts: list[Fact]) -> None:
        """Under a player's name, "hand: ..." is theirs, and so is "tasks: ..." after it."""
        meanings = [fact.meaning for fact in facts if fact.meaning is not Meaning.COMMANDER]
        if meanings == [Meaning.PLAYER]:
            self._label, self._block = facts[0].player, ""
        elif meanings[1:] and not facts[0].player and meanings[0] in (Meaning.HANDS, Meaning.TASKS):
            self._block = self._label if meanings[0] is Meaning.HANDS else self._block
            facts[0].player = facts[0].subject = self._block
        elif meanings and meanings[0] not in (Meaning.FACE_UP, Meaning.FACE_DOWN):
            self._label = self._block = ""
        else:
            self._block = self._label

    def _question(self, line: Line, words: list[Word]) -> list[Fact]:
        """What is asked with a word such as "could" says nothing. Other questions are in doubt."""
        starts = [0, *(index + 1 for index, word in enumerate(words[:-1]) if word.kind in BETWEEN_CLAUSES)]
        if (start := next((index for index in starts if words[index].kind is Kind.ASKS), None)) is not None:
            meaning = Meaning.TURN if has(words[start:], Kind.PLAYS) else Meaning.NOTHING
            return [*self._sentence(line, words[:start]), Fact(meaning, line, sentence=next(self._sentences))]
        facts = self._sentence(line, words)
        return [fact if fact.meaning in _TITLES else fact.in_doubt() for fact in facts]

    def _sentence(self, line: Line, words: list[Word]) -> list[Fact]:
        facts: list[Fact] = []
        number, subject, is_unspent, is_led_in = next(self._sentences), "", False, False
        for meaning, start, end in spans_of(tuple(word.kind for word in words)):
            own = words[start:end]
            named = own[0].name if own[0].kind is Kind.PLAYER else ""
            fact = Fact(meaning, line, own, number, named or subject * is_unspent, named or subject)
            fact.corrects = bool(facts) and facts[0].meaning is Meaning.CORRECTION
            fact.is_bracketed = _is_bracketed(words[:start])
            fact.is_led_in = is_led_in
            if meaning is Meaning.DOUBT:
                for earlier in facts:
                    earlier.asides.append(fact)
            elif meaning is Meaning.OWNER:
                subject, is_unspent = "", False
            elif named and meaning is not Meaning.NOTHING:
                subject, is_unspent = named, True
            is_unspent &= not fact.items or meaning is Meaning.DOUBT or (fact.is_bracketed and not named)
            is_led_in = meaning is Meaning.DOUBT or (is_led_in and meaning not in _TITLES)
            facts.append(fact)
        if any(_takes_back(fact, words) for fact in facts[1:]):
            return [fact.in_doubt() if _can_be_taken_back(fact) else fact for fact in facts]
        return facts


def _is_bracketed(before: Words) -> bool:
    return len(only(before, Kind.BRACKET)) > len(only(before, Kind.END_BRACKET))


def _takes_back(fact: Fact, sentence: Words) -> bool:
    """Whether this is little but a denial or a correction: "not really", "no wait". "Sorry" alone is not."""
    if fact.meaning is not Meaning.DOUBT:
        return False
    if fact.text.lower() == "sorry":
        return has(
            sentence[sentence.index(fact.words[0]) :], Kind.CARD, Kind.NUMBER, Kind.PLAYER, Kind.MISSION
        )
    is_short = len(fact.words) <= 2 and not without(fact.words, Kind.NO, Kind.UNKNOWN, Kind.NUMBER, *TOKENS)
    return fact.has(Kind.CORRECTION) or (is_short and fact.has(Kind.NO))


def _can_be_taken_back(fact: Fact) -> bool:
    return len(fact.items) < 7  # A whole hand is checked against the deck.
