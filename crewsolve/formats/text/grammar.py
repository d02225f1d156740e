"""The rules of grammar.txt, and a sentence's words divided among them."""

import re
from collections.abc import Iterator
from enum import StrEnum, auto
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple

from crewsolve.formats.text.words import BETWEEN_CLAUSES, Kind


class Meaning(StrEnum):
    """What a fact says. grammar.txt has the rules for each, but for those at the end."""

    CORRECTION = auto()
    REPLACE = auto()  # One card for another.
    GAME = auto()
    MISSION = auto()
    CHALLENGE = auto()
    SONAR = auto()
    TIMER = auto()
    TRIES = auto()
    ATTEMPT = auto()
    RESULT = auto()
    TICK = auto()
    SEATING = auto()
    NEIGHBOUR = auto()
    COMMANDER = auto()
    OWNER = auto()  # Of all the tasks that have no other.
    CHOSEN = auto()
    FIRST = auto()
    LAST = auto()
    ROLE = auto()  # Under any name.
    NO_DISTRESS = auto()
    DISTRESS = auto()
    DRAW = auto()
    SWAP = auto()
    WAY = auto()
    GIVES = auto()
    DRAWS = auto()
    PILES = auto()
    FACE_UP = auto()
    FACE_DOWN = auto()
    RADIO = auto()
    SIGNAL = auto()
    MARKED = auto()  # A signal, if it stands under that heading or has a time.
    TIME = auto()
    HANDS = auto()
    OPEN = auto()
    TASK = auto()
    TASKS = auto()
    PREDICTION = auto()
    ROLES = auto()
    NOTES = auto()
    WINNER = auto()
    PLAYS = auto()
    TRICK = auto()
    TRICKS = auto()
    UNORDERED = auto()
    LEADS = auto()
    LEADER = auto()
    TURN = auto()
    ITEM = auto()
    REST = auto()
    TAKES = auto()
    GETS = auto()
    HOLDS = auto()
    CARDS = auto()
    TOKEN = auto()
    NONE = auto()
    PLAYER = auto()  # The subject of what follows, or the winner of what came before.
    ECHO = auto()  # It can only repeat the record.
    NOTHING = auto()

    ID = auto()
    VARIANT = auto()
    DATE = auto()
    TALK = auto()
    DOUBT = auto()


class Span(NamedTuple):
    meaning: Meaning
    start: int
    end: int


def _letter(kind: Kind) -> str:
    """Patterns run over a string with one character for each word."""
    return chr(0x100 + kind)


def _read_grammar() -> Iterator[tuple[Meaning, str, str]]:
    """Each rule's meaning, regular expression and example."""
    parts = {kind.name: _letter(kind) for kind in Kind}
    for line in files(__package__).joinpath("grammar.txt").read_text("utf-8").splitlines():
        if entry := re.fullmatch(r"([a-z_~]+) *([:=]) ([^#]+)(?:# (.*))?", line):
            name, sign, pattern, example = entry.groups()
            pattern = re.sub(
                r"[A-Za-z_]+|~", lambda part: parts[part[0]], re.sub(r"\((?!\?)", "(?:", pattern)
            )
            pattern = f"(?:{pattern.replace(' ', '')})"
            if sign == "=":
                parts[name] = pattern
            else:
                yield Meaning(name), pattern, example


RULES = list(_read_grammar())
_FIRST_THAT_FITS = re.compile("|".join(f"({pattern})" for _, pattern, _ in RULES))


@lru_cache(4096)
def spans_of(kinds: tuple[Kind, ...]) -> tuple[Span, ...]:
    """A span for each fact of a sentence, and for each clause that is in doubt.

    A clause runs from one mark to the next that no rule took.
    """
    text, position = "".join(map(_letter, kinds)), 0
    clauses: list[list[Span]] = [[]]
    while position < len(text):
        found = _FIRST_THAT_FITS.match(text, position)
        end = found.end() if found else position + 1
        if found:
            clauses[-1].append(Span(RULES[(found.lastindex or 0) - 1][0], position, end))
        elif kinds[position] in BETWEEN_CLAUSES:
            clauses.append([])
        else:
            clauses[-1].append(Span(Meaning.DOUBT, position, end))
        position = end
    spans: list[Span] = []
    for clause in clauses:
        is_in_doubt = any(span.meaning is Meaning.DOUBT for span in clause)
        spans += [Span(Meaning.DOUBT, clause[0].start, clause[-1].end)] if is_in_doubt else clause
    return tuple(spans)
