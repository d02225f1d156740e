"""A list of the players. It may give the seats, name hands that have no label, or head a table's columns."""

import re

from crewsolve.formats.text.findings import Statement
from crewsolve.formats.text.lexicon import Lexicon, key, read_literal
from crewsolve.formats.text.lines import Line
from crewsolve.formats.text.names import aliases_in, listed_names, name_in
from crewsolve.formats.text.topics import Topic
from crewsolve.formats.text.vocabulary import Kind
from crewsolve.formats.text.words import Words, before_first, has, only, outside_brackets

_TURNS = (Kind.CLOCKWISE, Kind.ANTICLOCKWISE)
_BY_SEAT = re.compile(r"(?i)seat|sat\b|sit|order|round|clockwise|sitz|uhrzeiger|->|→")
_INITIALS = re.compile(r"(?:[A-Z][a-z]? ?= ?[A-Z][^\W\d_]+(?:[,;] ?|$)){2,5}")


class Seating:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.names: list[str] = []
        self.line: Line | None = None
        self.is_by_seat = False  # If not, the list may be in any order.
        self.is_anticlockwise = False  # The list, or else the hands.

    def carry_on(self, earlier: "Seating", holders: list[str]) -> None:
        """Take the list of the attempt before, unless others hold the cards now."""
        named = set(filter(None, holders))
        if named == set(earlier.names) or (len(named) <= 1 and named <= set(earlier.names)):
            self.names, self.line, self.is_anticlockwise = (
                earlier.names,
                earlier.line,
                earlier.is_anticlockwise,
            )
            self.is_by_seat = earlier.is_by_seat

    def is_listed(self, name: str) -> bool:
        return self.lexicon.find(name) in self.names

    def read(self, statement: Statement, sentence: Words, section: Topic | None) -> bool:
        """Take a statement that lists the players, and return whether it does."""
        line, words = statement.line, statement.words
        if self._learn_initials(line.text[sentence[0].start : sentence[-1].end]):
            return True
        if has(words, Kind.DISTRESS, Kind.GIVES, Kind.TRICKS, Kind.TRICK, Kind.TASKS, Kind.RADIO) or (
            has(words, Kind.CARD) and not has(words[:1], Kind.PLAYERS)
        ):
            return False
        if section not in (None, Topic.HANDS, Topic.PLAYERS, Topic.ROLES) and not has(
            words, Kind.PLAYERS, *_TURNS
        ):
            return False
        if words[-1].kind is Kind.COLON and not has(words, *_TURNS):
            return False
        self.is_anticlockwise |= has(words, Kind.ANTICLOCKWISE)
        text = line.text[sentence[0].start : sentence[-1].end]
        label = before_first(words, Kind.COLON)
        is_labelled = has(label, Kind.PLAYERS, Kind.COUNT, *_TURNS) or key(
            label[0].text if label else ""
        ) in ("crew", "order", "table")
        known = [word.name for word in only(outside_brackets(words), Kind.NAME)] or [
            word.name for word in only(words, Kind.NAME)
        ]
        if is_labelled and len(label) < len(words) - 1:
            names = self._learnt(line.text[words[len(label)].end : sentence[-1].end], fewest=2)
        elif section is Topic.PLAYERS and not has(
            words, Kind.PLAYERS, Kind.MISSION, Kind.ATTEMPT, Kind.COMMANDER
        ) > has(words, Kind.BRACKET):
            names = self._learnt(re.sub(r"^[0-9]+[.):] *", "", text), fewest=1)
            names = [*self.names, *names] if names and not set(names) & set(self.names) else []
        else:
            names = []
        if not names and len(set(known)) >= 3 and (is_labelled or _BY_SEAT.search(text)):
            names = [] if has(words, Kind.RIGHT) else _in_seat_order(words, known)
        if not names:
            return (
                len(set(known)) >= 2
                and len(known) >= len(only(words, Kind.OTHER))
                and not has(words, Kind.ROLES)
            )
        if self.names and self.is_by_seat and not _BY_SEAT.search(text) and section is not Topic.PLAYERS:
            return True
        self.names, self.line = names, line
        self.is_by_seat |= bool(_BY_SEAT.search(text))
        return True

    def _learn_initials(self, text: str) -> bool:
        """Take a key such as "J = Jarvis, M = Marcus". It says nothing of the seats."""
        if not _INITIALS.fullmatch(text):
            return False
        for initial, name in re.findall(r"(\w+) ?= ?(\w+)", text):
            if self.lexicon.spelling.suit(name) is not None or not name.lower().startswith(initial.lower()):
                return False
            self.lexicon.add(name, [initial])
        return True

    def _learnt(self, text: str, fewest: int) -> list[str]:
        found: list[tuple[str, list[str]]] = []
        text = re.sub(
            r"(?i)\((?:in |sitting |seated )?(?:[a-z -]*clockwise|[a-z ]*order)[^()]*\)|^\s*[2-5]\s*[(:,–-]",
            "",
            text,
        )
        for item in listed_names(text.strip(" )") if text.count(")") > text.count("(") else text):
            short, equals, long = (part.strip() for part in item.partition("="))
            item = max(short, long, key=len) if equals else item
            words = Lexicon().words(item)
            name = item if read_literal(item) is not None else name_in(words, item, is_whole=True)
            if has(words, Kind.PLAYERS, *_TURNS) or not words:
                continue
            if not name or len(name.split()) > 3 or name.isdigit():
                return []
            found.append((name, [*aliases_in(words, item), *[min(short, long, key=len)] * bool(equals)]))
        if not fewest <= len(found) <= 5:
            return []
        known = [
            next(filter(None, map(self.lexicon.find, [name, *aliases])), name) for name, aliases in found
        ]
        return [
            self.lexicon.add(each, [name, *aliases])
            for each, (name, aliases) in zip(known, found, strict=True)
        ]


def _in_seat_order(words: Words, known: list[str]) -> list[str]:
    """The names as they first come up, but "Ben on Anna's left" has Anna first."""
    marks = only(words, Kind.NAME, Kind.LEFT)
    is_turned = [word.kind for word in marks[:3]] == [Kind.NAME, Kind.NAME, Kind.LEFT] and (
        words[words.index(marks[1]) + 1] is marks[2]
    )
    return list(dict.fromkeys([marks[1].name] * is_turned + known))
