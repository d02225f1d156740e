"""A word of a typed line, and ways to look at a row of them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from crewsolve.formats.text.vocabulary import Kind
from crewsolve.model.cards import Card, Suit
from crewsolve.support.errors import BadInput

DIVIDERS = (Kind.COMMA, Kind.BREAK, Kind.SLASH, Kind.DASH)
BRACKETS = (Kind.BRACKET, Kind.END_BRACKET)
PUNCTUATION = (*DIVIDERS, *BRACKETS, Kind.COLON, Kind.STOP)


class Word(NamedTuple):
    """A word, phrase or mark, as typed, with what it stands for."""

    kind: Kind
    text: str
    start: int = 0
    card: Card | None = None  # A CARD without one is a "?".
    suit: Suit | None = None
    name: str = ""  # The player that a NAME is, or that another word could also be.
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


def before_first(words: Words, *kinds: Kind) -> Words:
    return words[: next((index for index, word in enumerate(words) if word.kind in kinds), len(words))]


def named_cards(words: Words) -> list[Card]:
    return [word.card for word in words if word.card]


def split(words: Words, *kinds: Kind) -> list[list[Word]]:
    """The runs of words between those of these kinds."""
    runs: list[list[Word]] = [[]]
    for word in words:
        if word.kind in kinds:
            runs.append([])
        else:
            runs[-1].append(word)
    return [run for run in runs if run]


def bracketed(words: Words) -> Iterator[tuple[list[Word], bool]]:
    """All the words in runs, and whether each run is a pair of brackets with what it holds."""
    run: list[Word] = []
    depth = 0
    for word in words:
        if word.kind is Kind.BRACKET and not depth and run:
            yield run, False
            run = []
        run.append(word)
        if word.kind is Kind.BRACKET:
            depth += 1
        elif word.kind is Kind.END_BRACKET and depth and not (depth := depth - 1):
            yield run, True
            run = []
    if run:
        yield run, depth > 0


def outside_brackets(words: Words) -> list[Word]:
    return [word for run, is_inside in bracketed(words) if not is_inside for word in run]


def raise_mistyped(words: Words) -> None:
    """Raise one error for all the words that look like cards and are none."""
    if faults := [word.fault for word in words if word.fault]:
        causes = dict.fromkeys(fault.cause for fault in faults[:5])
        raise BadInput(" ".join(causes), hint=faults[0].hint)
