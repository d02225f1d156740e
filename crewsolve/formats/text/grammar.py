"""The rules of grammar.txt, and a sentence's words divided among them."""

import re
from collections.abc import Iterable, Iterator
from enum import IntEnum
from functools import lru_cache
from importlib.resources import files
from itertools import accumulate
from typing import NamedTuple

from crewsolve.formats.text.words import BETWEEN_CLAUSES, Kind


class Meaning(IntEnum):
    """What a fact says, in the order of grammar.txt. Those of the last row are not found by its rules."""

    CORRECTION, REPLACE, NOTHING, ECHO = range(1, 5)  # An echo can only repeat the record.
    GAME, MISSION, CHALLENGE, SONAR, TIMER, TRIES, VERDICT, ATTEMPT, RESULT, TICK = range(10, 20)
    SEATING, NEIGHBOUR, COMMANDER, OWNER, CHOSEN, FIRST, LAST, ROLE = range(20, 28)
    NO_DISTRESS, DISTRESS, DRAW, SWAP, WAY, GIVES, DRAWS = range(30, 37)
    PILES, FACE_UP, FACE_DOWN, RADIO, SIGNAL, MARKED, TIME = range(40, 47)
    HANDS, OPEN, TASK, TASKS, PREDICTION, ROLES, NOTES = range(50, 57)
    WINNER, PLAYS, TRICK, TRICKS, UNORDERED, LEADS, LEADER, TURN, ITEM = range(60, 69)
    REST, TAKES, GETS, HOLDS, CARDS, TOKEN, NONE, PLAYER = range(70, 78)
    ID, VARIANT, DATE, TALK, DOUBT = range(80, 85)


def meanings(names: str) -> tuple[Meaning, ...]:
    return tuple(Meaning[name.upper()] for name in names.split())


class Span(NamedTuple):
    meaning: Meaning
    start: int
    end: int
    is_bracketed: bool = False


def _spelled(kinds: Iterable[Kind]) -> str:
    """Patterns run over a string with one character for each word."""
    return "".join(chr(0x100 + kind) for kind in kinds)


_PARTS = {kind.name: _spelled([kind]) for kind in Kind}


def _read_grammar() -> Iterator[tuple[Meaning, str, str]]:
    """Each rule's meaning, regular expression and example."""
    for line in files(__package__).joinpath("grammar.txt").read_text("utf-8").splitlines():
        if entry := re.fullmatch(r"([a-z_~]+) *([:=]) ([^#]+)(?:# (.*))?", line):
            name, sign, pattern, example = entry.groups()
            pattern = re.sub(r"\((?!\?)", "(?:", f"({pattern})")
            pattern = re.sub(r"[A-Za-z_]+|~", lambda part: _PARTS[part[0]], pattern).replace(" ", "")
            if sign == "=":
                _PARTS[name] = pattern
            else:
                yield Meaning[name.upper()], pattern, example


RULES = list(_read_grammar())
_FIRST_THAT_FITS = re.compile("|".join(f"({pattern})" for _, pattern, _ in RULES))


@lru_cache(4096)
def spans_of(kinds: tuple[Kind, ...]) -> tuple[Span, ...]:
    """A span for each fact of a sentence, and for each clause that is in doubt.

    A clause runs from one mark to the next that no rule took.
    """
    text, position = _spelled(kinds), 0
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
        said = [span.meaning for span in clause]
        is_in_doubt = Meaning.DOUBT in said or (len(said) > 1 and {Meaning.ECHO, Meaning.NONE} & {*said})
        spans += [Span(Meaning.DOUBT, clause[0].start, clause[-1].end)] if is_in_doubt else clause
    depths = list(accumulate((kind is Kind.BRACKET) - (kind is Kind.END_BRACKET) for kind in kinds))
    return tuple(span._replace(is_bracketed=depths[span.start] > 0) for span in spans)
