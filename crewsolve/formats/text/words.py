"""A word of a typed line, and the kinds that there are."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from crewsolve.model.cards import Card, Suit
from crewsolve.model.tasks import TaskCard
from crewsolve.support.errors import BadInput


class Kind(IntEnum):
    """In the order of vocabulary.txt, which has the words of all but the first row."""

    PLAYER, CARD, SUIT, NUMBER, ITEM, GOAL, MISTYPED, UNKNOWN, QUESTION = range(1, 10)
    COMMA, BREAK, SLASH, DASH, COLON, ARROW, CHEVRON, BRACKET, END_BRACKET, BRACE, END_BRACE, STOP = range(
        20, 32
    )
    REST, SIZE, GAME, MISSION, THE_MISSION, NO_MISSION, ATTEMPT, NEXT_DEAL, TRIES, CHALLENGE = range(40, 50)
    HANDS, DEALT_HANDS, LEFT_OVER, PLAYERS, SEATING, TASKS, TASK_NUMBER, OPEN = range(60, 68)
    TRICKS, TRICK, LAST_TRICK, ROLES, TALK, NOTES, RESULT = range(80, 87)
    ME, THEY, COMMANDER, CHOSEN, CHOOSES, DUTY, FIRST_TRICKS, MIDDLE_TRICKS, DECISION = range(100, 109)
    HOLDS, GETS, TAKES, TAKES_IT, MUST_WIN, GIVES, DRAW, LEADS, PLAYS, TO_PLAY = range(120, 130)
    LED_BY, WON_BY, WINS, RADIO, REVEALS = range(140, 145)
    WON, LOST, DONE, UNDONE, TIMES, DISTRESS, YES, USED = range(160, 168)
    TOKEN, NTH, LAST, TOKENS, IN_ORDER, UNORDERED, HIGHEST, LOWEST, ONLY, FACE_UP, FACE_DOWN = range(180, 191)
    OVER, UNDER, TO, FROM, LEFT, RIGHT, CLOCKWISE, ANTICLOCKWISE, BEFORE, AFTER, AT_START = range(200, 211)
    NO, NONE, INSTEAD, ALL, SORRY, CORRECTION, MODAL, ASKS, AND, SO, FILLER = range(220, 231)
    SONAR, TIMER, PREDICTS, SMALL_TALK = range(240, 244)


def kinds(names: str) -> tuple[Kind, ...]:
    return tuple(Kind[name] for name in names.split())


DIVIDERS = kinds("COMMA AND BREAK SLASH DASH")
BETWEEN_CLAUSES = (*DIVIDERS, *kinds("SO COLON ARROW BRACKET END_BRACKET"))
DENIALS = kinds("NO NONE")
TOKENS = kinds("TOKEN NTH LAST CHEVRON")
HANDS = kinds("HANDS DEALT_HANDS LEFT_OVER")


class Word(NamedTuple):
    """A word, phrase or mark, as typed, with what it stands for."""

    kind: Kind
    text: str
    start: int = 0
    number: int | None = None  # The first in a phrase, such as the 8 of "mission eight".
    name: str = ""  # The player that a PLAYER is, or that another word could also be.
    suit: Suit | None = None
    card: Card | None = None  # A CARD without one is a "?".
    task: TaskCard | None = None  # Of a GOAL.
    fault: BadInput | None = None  # Of a MISTYPED word.
    is_lone_rank: bool = False  # The 1 of "G4 1", which took its suit from the card before it.

    @property
    def end(self) -> int:
        return self.start + len(self.text)


Words = Sequence[Word]


def has(words: Words, *kinds: Kind) -> bool:
    return any(word.kind in kinds for word in words)


def only(words: Words, *kinds: Kind) -> list[Word]:
    return [word for word in words if word.kind in kinds]


def without(words: Words, *kinds: Kind) -> list[Word]:
    return [word for word in words if word.kind not in kinds]


def kind_at(words: Words, index: int) -> Kind | None:
    return words[index].kind if 0 <= index < len(words) else None


def split(words: Words, *kinds: Kind) -> list[list[Word]]:
    """The runs of words between those of these kinds."""
    runs: list[list[Word]] = [[]]
    for word in words:
        if word.kind in kinds:
            runs.append([])
        else:
            runs[-1].append(word)
    return [run for run in runs if run]
