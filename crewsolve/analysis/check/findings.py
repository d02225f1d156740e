"""What `check` asks and finds. Reports read this, so it imports no engine."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from crewsolve.model.answer import Engine, Verdict
from crewsolve.model.attempt import Attempt


class Kind(StrEnum):
    SETTLED = "settled"  # A deal with its owners and roles.
    OPEN = "open"  # Some or all of them, and any token change, are the solver's.
    DISTRESS = "distress"  # The solver may choose a pass.
    BEFORE_MISTAKE = "before-mistake"
    AFTER_MISTAKE = "after-mistake"
    PLAYED_ON = "played-on"  # At random, from a deal with own goals that is too hard for the search alone.
    FILE = "file"


class Trial(NamedTuple):
    attempt: Attempt
    kind: Kind = Kind.FILE
    distress: bool = False


class Finding(StrEnum):
    WINNABLE = "winnable"
    DOOMED = "doomed"
    TIMEOUT = "timeout"  # Of either engine. It is never agreement.
    DISAGREEMENT = "disagreement"  # Also an engine that failed, or a line that the referee refused.
    OVER = "over"  # The record is already won or lost, so no engine was asked.


class Opinion(NamedTuple):
    """What one engine says."""

    verdict: Verdict
    seconds: float
    passes: bool = False  # Whether it found the attempt doomed without a distress pass.
    tricks: int | None = None  # If asked: the fewest tricks that win, or 0 if time ran out on that.
    fault: str = ""

    def __str__(self) -> str:
        only_with = " only with a pass" if self.passes else ""
        fewest = f" by trick {self.tricks} at best" if self.tricks else ""
        return self.fault or f"says {self.verdict}{only_with}{fewest}"


class Comparison(NamedTuple):
    trial: Trial
    finding: Finding
    opinions: dict[Engine, Opinion]
    place: str = ""  # Of an attempt from a file.


@dataclass
class Totals:
    findings: Counter[tuple[Kind, Finding]] = field(default_factory=Counter)

    def add(self, comparison: Comparison) -> None:
        self.findings[comparison.trial.kind, comparison.finding] += 1

    def count(self, finding: Finding | None = None, kind: Kind | None = None) -> int:
        return sum(n for (k, f), n in self.findings.items() if finding in (None, f) and kind in (None, k))
