"""The radio signals of a typed record."""

from collections.abc import Sequence
from typing import NamedTuple

from crewsolve.formats.text.facts import Fact
from crewsolve.formats.text.findings import Findings
from crewsolve.formats.text.lines import Line, excerpt
from crewsolve.formats.text.names import Players
from crewsolve.formats.text.tricks import TypedTrick
from crewsolve.formats.text.words import Kind, kind_at, only
from crewsolve.model.attempt import Position, Signal
from crewsolve.support.errors import BadInput

_HINT = "Write it like this: North: B8 lowest before trick 1"


class TypedSignal(NamedTuple):
    line: Line
    signal: Signal
    is_timed: bool  # If not, its `before_trick` is only where it stands among the tricks.


def read_signals(
    facts: Sequence[Fact], tricks: Sequence[TypedTrick], players: Players, findings: Findings
) -> list[TypedSignal]:
    signals: list[TypedSignal] = []
    heading_time = None
    for fact in facts:
        if not fact.cards:
            heading_time = _time(fact)
            continue
        with findings.at(fact.line):
            name = fact.who or fact.line.speaker
            time, card = _time(fact) or heading_time, fact.cards[0]
            if not name or fact.cards[1:] or not card or not 1 <= (time or 1) <= 13:
                raise BadInput(f"{excerpt(fact.line.text)} is not a radio signal.", hint=_HINT)
            earlier = sum(trick.sentence < fact.sentence for trick in tricks if trick.line is not fact.line)
            marks = only(fact.words, Kind.HIGHEST, Kind.LOWEST, Kind.ONLY)
            position = Position[marks[-1].kind.name] if marks else None
            signal = Signal(players.seat(name), time or min(earlier + 1, 13), card, position)
            findings.places["radio", len(signals)] = fact.line.place
            signals.append(TypedSignal(fact.line, signal, time is not None))
    return signals


def _time(fact: Fact) -> int | None:
    """The trick before which a signal is said to be given."""
    for index, word in enumerate(fact.words):
        if word.kind in (Kind.TRICK, Kind.NUMBER):
            return (word.number or 0) + (kind_at(fact.words, index - 1) is Kind.AFTER) or -1
    return 1 if fact.has(Kind.AT_START) else None
