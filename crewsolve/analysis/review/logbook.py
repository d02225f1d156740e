"""The game's mission log: attempts at each mission, and what the losses came down to."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from crewsolve.analysis.review.findings import Cause
from crewsolve.analysis.review.hindsight import DEFAULT_SAMPLES, Judgement
from crewsolve.analysis.review.reviewing import review
from crewsolve.analysis.solve.solving import DEFAULT_TIMEOUT
from crewsolve.model.mission import Mission
from crewsolve.model.referee import Status
from crewsolve.records.record import Record


class Logged(NamedTuple):
    """One attempt, as the log counts it."""

    goal: Mission | int  # The mission, or a number of tasks played without one.
    outcome: Status
    distress: bool
    cause: Cause | None = None  # For a loss.
    judgement: Judgement | None = None  # For a loss to a card.
    without_tricks: bool = False  # For a loss.
    timed_out: bool = False
    warnings: tuple[str, ...] = ()


@dataclass(slots=True)
class LogRow:
    """The attempts at one mission, up to its win."""

    goal: Mission | int
    attempts: int = 0
    won: bool = False
    distress: bool = False
    unfinished: int = 0  # Attempts whose record stops while a win is left.
    without_tricks: int = 0  # Losses recorded without their tricks. They count among `losses` too.
    losses: Counter[Cause] = field(default_factory=Counter)
    misplays: Counter[Judgement] = field(
        default_factory=Counter
    )  # Those losses to the play that were judged.

    @property
    def score(self) -> int:
        return self.attempts + self.distress


def log_attempt(
    record: Record, *, timeout: float | None = DEFAULT_TIMEOUT, seed: int = 0, samples: int = DEFAULT_SAMPLES
) -> Logged:
    """Review a record for the log. One without tricks is a loss, unless its result says that it was won."""
    setup = record.setup
    goal, distress = setup.mission or len(setup.tasks), record.distress_on or setup.distress is not None
    bare = not record.tricks and record.result is not Status.WON
    if not record.has_deal:
        outcome = Status.LOST if bare else Status.WON
        return Logged(goal, outcome, distress, Cause.UNKNOWN if bare else None, without_tricks=bare)
    told = replace(record, result=Status.LOST) if bare else record
    found = review(told, timeout=timeout, seed=seed, samples=samples, reasons=False)
    logged = Logged(
        goal, Status.UNFINISHED, distress, timed_out=found.timed_out, warnings=tuple(found.warnings)
    )
    if found.outcome is Status.WON or (record.result is Status.WON and found.outcome is not Status.LOST):
        return logged._replace(outcome=Status.WON)
    if found.cause is None:
        return logged
    cause = found.cause if isinstance(found.cause, Cause) else Cause.UNKNOWN
    judgement = found.hindsight.judgement if found.hindsight else None
    return logged._replace(outcome=Status.LOST, cause=cause, judgement=judgement, without_tricks=bare)


def logbook(attempts: Iterable[Logged]) -> list[LogRow]:
    """A row for each mission, in the order first tried. One played again after its win gets a new row."""
    rows: list[LogRow] = []
    going: dict[Mission | int, LogRow] = {}
    for attempt in attempts:
        if attempt.goal not in going:
            rows.append(going.setdefault(attempt.goal, LogRow(attempt.goal)))
        row = going[attempt.goal]
        row.attempts += 1
        row.distress |= attempt.distress
        row.unfinished += attempt.outcome is Status.UNFINISHED
        row.without_tricks += attempt.without_tricks
        row.losses.update([attempt.cause] if attempt.cause else [])
        row.misplays.update([attempt.judgement] if attempt.judgement else [])
        if attempt.outcome is Status.WON:
            going.pop(attempt.goal).won = True
    return rows
