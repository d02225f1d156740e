"""What any line may say in passing: the mission, the commander, the variant, the seating and the result."""

import datetime
import re
from dataclasses import dataclass, field
from pathlib import Path

from crewsolve.formats.fields import Value
from crewsolve.formats.json.parsing import MAX_DIGITS, parse_json
from crewsolve.formats.mission_file import read_mission
from crewsolve.formats.parts import named_mission
from crewsolve.formats.text.findings import Findings, Statement
from crewsolve.formats.text.lexicon import Lexicon, read_literal
from crewsolve.formats.text.lines import Line, excerpt, trimmed
from crewsolve.formats.text.vocabulary import Kind, number_in
from crewsolve.formats.text.words import (
    BRACKETS,
    PUNCTUATION,
    Words,
    before_first,
    has,
    kind_at,
    named_cards,
    only,
    split,
    without,
)
from crewsolve.model.cards import Card
from crewsolve.model.mission import Mission
from crewsolve.model.referee import Status
from crewsolve.support.errors import BadInput

_VALUE = re.compile(r"(id|mission|variant) ?:(.*)", re.IGNORECASE | re.DOTALL)
_NOTHING = re.compile(r"|[-–—]+|none|no|empty|keine|leer|normal|standard", re.IGNORECASE)
_LEAD_LEGEND = re.compile(r"(?i)\( (?:= |marks |means )+le")  # "(* = lead)" names nobody.
_HEDGE = re.compile(
    r"\b(?:like|as in|next|after|before|without|not|instead of|(?<!re )(?<!now )(?:on|up) to)\W+(?:\w+ )?$",
    re.IGNORECASE,
)


@dataclass
class MissionMention:
    line: Line
    text: str  # A number, a path or JSON; empty for "none".
    weight: float  # 2 at the start of a sentence, 1 within one, 0 after a word such as "like" or "next".


@dataclass
class Facts:
    findings: Findings
    id: str | int | None = None
    date: datetime.date | None = None
    missions: list[MissionMention] = field(default_factory=list)
    tries: int | None = None  # Which attempt at the mission this is said to be.
    challenge: bool | None = None
    mentions_challenge: bool = False
    commanders: list[tuple[Line, str]] = field(default_factory=list)
    leaders: list[tuple[Line, str]] = field(default_factory=list)  # Said to lead, before any trick.
    results: list[Status] = field(default_factory=list)

    def read_value(self, line: Line) -> bool:
        """Take a line whose value is not made of words: an id, a mission file, a variant."""
        if not (found := _VALUE.fullmatch(line.text)):
            return False
        label, text = found[1].lower(), trimmed(found[2])
        if label == "mission":
            is_literal = _NOTHING.fullmatch(text) or re.search(r'(?i)^[{"]|\.toml$|^[1-9][0-9]?$', text)
            if not is_literal and has(Lexicon().words(line.text), Kind.MISSION, Kind.WINS, Kind.LOST):
                return False
            self.missions += [MissionMention(line, "" if _NOTHING.fullmatch(text) else text, 2)] * bool(text)
        elif label == "variant":
            self.challenge = bool(re.match(r"(?i)(?:(?:3|three)[ -]?p\w* |the )?challenge", text))
            if not (self.challenge or _NOTHING.fullmatch(text) or "jarvis" in text.lower()):
                self.findings.fault(
                    line, f"There is no variant {excerpt(text)}.", "The only one is: challenge"
                )
        elif text:
            is_number = re.fullmatch(rf"0|-?[1-9][0-9]{{0,{MAX_DIGITS}}}", text)
            literal = read_literal(text)
            id_ = int(text) if is_number else text if literal is None else literal
            if self.id not in (None, id_):
                self.findings.fault(line, f"The id is given twice, as {self.id!r} and {excerpt(text)}.")
            self.id = id_
        self.findings.places[label,] = line.place
        return True

    def read(self, statement: Statement, *, before_play: bool) -> bool:
        """Take what the statement says, and return whether it said anything."""
        line, words = statement.line, statement.words
        for word in only(words, Kind.MISSION):
            is_first = without(words, *PUNCTUATION)[0] is word
            weight = 0 if _HEDGE.search(line.text[: word.start][-30:]) else 1 + is_first
            is_initial = not is_first and not word.text[1].isalpha()  # "Tricks so far: M 2, J 1."
            self.missions.append(MissionMention(line, str(number_in(word.text)), weight / (1 + is_initial)))
            self.findings.places.setdefault(("mission",), line.place)
        for word in only(words, Kind.ATTEMPT):
            if re.search("(?i)attempt|tr[yi]|go|versuch", word.text):
                self.tries = number_in(word.text) or self.tries
        self.mentions_challenge |= has(words, Kind.CHALLENGE) and not has(words, Kind.NO)
        commander = _commander(words)
        if commander:
            self.commanders.append((line, commander))
        elif [word.kind for word in words[:2]] == [Kind.COMMANDER, Kind.COLON] and has(
            words[2:3], Kind.OTHER
        ):
            self.commanders.append((line, line.text[words[2].start : words[-1].end]))
        leader = _leader(words) if before_play and not has(words, Kind.CARD) else ""
        if leader:
            self.leaders.append((line, leader))
        is_blank = kind_at(words, 0) is Kind.COMMANDER and not named_cards(words) and len(words) <= 3
        return bool(commander or leader or is_blank) or has(words, Kind.MISSION, Kind.ATTEMPT, Kind.CHALLENGE)

    def mention(self) -> MissionMention | None:
        """The one that counts. Raises BadInput if that is in doubt."""
        if not self.missions:
            return None
        weight = max(each.weight for each in self.missions)
        first, *others = (each for each in self.missions if each.weight == weight)
        if not weight:
            cause = f"This could be just a remark, or mean that this is mission {first.text}."
            hint = f"Add the line 'mission: {first.text}' or 'mission: none'."
            raise BadInput(cause, hint=hint, place=first.line.place)
        for other in others:
            if other.text.casefold() != first.text.casefold():
                cause = f"The mission is given twice, as {excerpt(first.text)} and {excerpt(other.text)}."
                hint = "Keep one. A further attempt needs its own hands or result."
                raise BadInput(cause, hint=hint, place=other.line.place)
        return first


def mission_of(text: str, folder: Path) -> Mission | None:
    """The mission that a number, a path or a line of JSON stands for."""
    if not text:
        return None
    if text.startswith("{"):
        return read_mission(Value(parse_json(text), ("mission",)))
    if len(text) > 1000:
        raise BadInput(f"There is no mission {excerpt(text)}.", hint="The logbook has 1 to 50.")
    return named_mission(read_literal(text) or text, folder)


def results_in(words: Words, *, is_after_the_deal: bool) -> list[Status]:
    """What a sentence says of how it ended: "lost", "we won", "lost, lost, won"."""
    is_labelled = kind_at(words, 0) is Kind.RESULT
    if not is_labelled:
        is_unsure = words[-1].text == "?" or (
            has(words, Kind.OTHER) and not is_after_the_deal and not has(words, Kind.MISSION)
        )
        if is_unsure:
            return []
    results = []
    for part in split(words, Kind.COMMA, Kind.BREAK, Kind.DASH, Kind.SLASH, *BRACKETS):
        said = only(part, Kind.WINS, Kind.LOST)
        lead = before_first(part, Kind.WINS, Kind.LOST)
        if not said or has(
            lead, Kind.NAME, Kind.NO, Kind.ASIDE, Kind.CARD, Kind.TASKS, Kind.SUIT, Kind.NUMBER
        ):
            continue
        after = kind_at(part, len(lead) + 1)
        if said[0].kind is Kind.LOST:
            results += [Status.LOST] * (after not in (Kind.TOKEN, Kind.CARD))
        elif after not in (Kind.TRICKS, Kind.COUNT, Kind.NAME, Kind.CARD, Kind.COLON) and not has(
            lead, Kind.TRICK
        ):
            results += [Status.WON] * (
                said[0].text.lower() not in ("win", "wins") or not has(part, Kind.OTHER)
            )
    return results[:1] if is_labelled and has(words, Kind.OTHER, Kind.NAME) else results


def says_only_who_commands(words: Words) -> bool:
    """Whether the only card is R4, as in "Anna has R4" and "commander: Anna (R4)"."""
    is_play = (
        has(words, Kind.PLAYS, Kind.TRICK, Kind.ASIDE, Kind.LEFT)
        or kind_at(words, len(words) - 2) is Kind.LEADS
    )
    is_held = has(words, Kind.HOLDS) or (
        has(words, Kind.COMMANDER) and kind_at(words, len(words) - 2) is not Kind.COLON
    )
    return [word.card for word in only(words, Kind.CARD)] == [Card.R4] and is_held and not is_play


def _commander(words: Words) -> str:
    names = only(words, Kind.NAME)
    if len(names) == 1 and says_only_who_commands(words):
        return names[0].name
    for index, word in enumerate(words):
        if word.kind is not Kind.COMMANDER or kind_at(words, index - 1) in (
            Kind.LEFT,
            Kind.RIGHT,
            Kind.TO,
            Kind.NO,
        ):
            continue
        earlier = without(words[:index], Kind.ME)
        later = without(words[index + 1 : index + 3], Kind.COLON, Kind.DASH, Kind.TO)
        before = next(
            (each for each in reversed(earlier) if each.kind not in (*PUNCTUATION, Kind.COUNT)), None
        )
        name_before = before.name if before and before.kind is Kind.NAME else ""
        name_after = later[0].name if later and later[0].kind is Kind.NAME else ""
        is_joined = kind_at(earlier, len(earlier) - 1) in (Kind.NAME, Kind.BRACKET, Kind.COUNT)
        is_last = kind_at(words, index + 1) in (None, Kind.CARD, Kind.HOLDS, *PUNCTUATION)
        if name := (name_before if is_joined else name_after or name_before * is_last) or name_after:
            return name
        if len(names) == 1 and kind_at(words, index + 1) is Kind.END_BRACKET:
            return names[0].name  # It closes a hand: "Anna: P2 ... R4 (commander)".
    return ""


def _leader(words: Words) -> str:
    if has(words, Kind.ASIDE, Kind.NO, Kind.TAKES, Kind.TASKS):
        return ""
    if _LEAD_LEGEND.search(" ".join(word.text for word in words)):
        return ""
    kept = without(words, Kind.COMMANDER, *PUNCTUATION)
    for index, word in enumerate(kept):
        is_subject = kind_at(kept, index + 1) in (Kind.LEADS, Kind.TO_PLAY)
        if word.kind is Kind.NAME and (is_subject or kind_at(kept, index - 1) in (Kind.LED_BY, Kind.TO_PLAY)):
            return word.name
    return ""
