"""The radio signals of a typed record."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from crewsolve.formats.text.findings import Findings, Statement
from crewsolve.formats.text.lines import Line, excerpt
from crewsolve.formats.text.names import Players
from crewsolve.formats.text.tricks import TypedTrick
from crewsolve.formats.text.vocabulary import Kind, number_in, position_of
from crewsolve.formats.text.words import Word, Words, has, kind_at, only, raise_mistyped, split
from crewsolve.model.attempt import Signal
from crewsolve.support.errors import BadInput

_HINT = "Write it like this: North: B8 lowest before trick 1"


class TypedSignal(NamedTuple):
    line: Line
    signal: Signal
    is_timed: bool  # If not, its `before_trick` is only where it stands among the tricks.


def read_signals(
    statements: Sequence[Statement], tricks: Sequence[TypedTrick], players: Players, findings: Findings
) -> list[TypedSignal]:
    signals: list[TypedSignal] = []
    heading_time = None
    for statement in statements:
        line, words = statement.line, statement.words
        if not has(words, Kind.CARD, Kind.MISTYPED):
            heading_time = _time(words) if has(words, Kind.RADIO) else heading_time
            if not has(words, Kind.OTHER) or has(words, Kind.NO):
                findings.used.add(statement.number)
            continue
        with findings.at(line):
            raise_mistyped(words)
            parts = list(_parts(words))
            times = list(map(_time, parts))
            is_shared = bool(times[0]) and has(words[:4], Kind.TRICK)
            earlier = sum(trick.statement < statement.number for trick in tricks if trick.line is not line)
            for part, time in zip(parts, times, strict=True):
                players.refuse_stranger(part)
                names, cards, positions = (
                    only(part, Kind.NAME),
                    only(part, Kind.CARD),
                    only(part, Kind.POSITION),
                )
                name = names[0].name if names else statement.subject or line.speaker
                time = time or (times[0] if is_shared else None) or heading_time
                if not name or len(cards) != 1 or not cards[0].card or not 1 <= (time or 1) <= 13:
                    raise BadInput(f"{excerpt(line.text)} is not a radio signal.", hint=_HINT)
                position = position_of(positions[-1].text) if positions else None
                signal = Signal(players.seat(name), time or min(earlier + 1, 13), cards[0].card, position)
                findings.places["radio", len(signals)] = line.place
                signals.append(TypedSignal(line, signal, time is not None))
    return signals


def _parts(words: Words) -> Iterator[list[Word]]:
    """The words in runs of one signal each."""
    runs = split(words, Kind.COMMA, Kind.BREAK)
    if len(runs) == 1 and len(only(words, Kind.CARD)) > 1:
        starts = [0, *[index for index, word in enumerate(words) if word.kind is Kind.NAME][1:], len(words)]
        runs = [list(words[start:end]) for start, end in pairwise(starts)]
    part: list[Word] = []
    for index, run in enumerate(runs):
        more_follow = any(has(later, Kind.CARD) for later in runs[index:])
        if has(part, Kind.CARD) and more_follow and has(run, Kind.CARD, Kind.NAME):
            yield part
            part = []
        part += run
    yield part


def _time(words: Words) -> int | None:
    """The trick before which a signal is said to be given."""
    for index, word in enumerate(words):
        before = kind_at(words, index - 1)
        is_number = word.kind is Kind.NUMBER and before in (Kind.BEFORE, Kind.AFTER)
        if (word.kind is Kind.TRICK or is_number) and (number := number_in(word.text)) is not None:
            return number + (before is Kind.AFTER) or -1
        if (
            word.kind is Kind.LEADS and word.text.lower() in ("start", "begin")
        ) or word.text.lower() == "beginning":
            return 1
    return None
