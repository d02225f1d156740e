"""Keep the game's mission log: review each attempt, and put them in rows."""

import datetime
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from crewsolve.analysis.logbook.rows import Logged, LogRow, Part
from crewsolve.analysis.review.findings import Cause, Review
from crewsolve.analysis.review.judgements import DEFAULT_SAMPLES, Judgement
from crewsolve.analysis.review.reviewing import review
from crewsolve.analysis.solve.solving import DEFAULT_TIMEOUT
from crewsolve.model.attempt import Attempt
from crewsolve.model.game import Game
from crewsolve.model.mission import Mission
from crewsolve.model.referee import Status
from crewsolve.model.view import View
from crewsolve.records.record import Record
from crewsolve.support.deadline import Deadline


def log_attempt(
    source: Record | View,
    *,
    told: Record | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
    seed: int = 0,
    samples: int = DEFAULT_SAMPLES,
    deadline: Deadline | None = None,
) -> Logged:
    """Review a record for the log. One without tricks is a loss, unless its result says that it was won.

    With one hand, the result, the date and the distress signal come from `told`.
    """
    setup, record = (
        (source, told or Record(Attempt(()))) if isinstance(source, View) else (source.setup, source)
    )
    goal, distress = setup.mission or len(setup.tasks), record.distress_on or setup.distress is not None
    bare = not source.tricks and record.result is not Status.WON
    logged = Logged(goal, Status.WON, distress, without_tricks=bare, date=record.date)
    record = replace(record, result=Status.LOST) if bare else record
    if isinstance(source, View):
        found = review(
            source, told=record, timeout=timeout, seed=seed, samples=0, reasons=False, deadline=deadline
        )
    elif record.has_deal:
        found = review(record, timeout=timeout, seed=seed, samples=samples, reasons=False, deadline=deadline)
    else:
        logged = logged._replace(parts=tuple(Part(setup.name(seat)) for seat in _people(record.setup)))
        return logged._replace(outcome=Status.LOST, cause=Cause.UNKNOWN) if bare else logged
    won = found.outcome is Status.WON or (record.result is Status.WON and found.outcome is not Status.LOST)
    logged = logged._replace(
        timed_out=found.timed_out, warnings=tuple(found.warnings), parts=_parts(found, won)
    )
    if won:
        return logged
    if found.cause is None:
        return logged._replace(outcome=Status.UNFINISHED)
    cause = found.cause if isinstance(found.cause, Cause) else Cause.UNKNOWN
    judgement = found.hindsight.judgement if found.hindsight else None
    return logged._replace(outcome=Status.LOST, cause=cause, judgement=judgement)


def _people(setup: Attempt) -> list[int]:
    return [
        seat
        for seat, name in enumerate(setup.players)
        if name != "JARVIS" and not (setup.jarvis and setup.jarvis.seat == seat)
    ]


def _parts(found: Review, won: bool) -> tuple[Part, ...]:
    attempt = found.attempt
    done = Counter(task.owner for task in attempt.tasks if won)
    if not won and (found.readings == 1 or found.view):
        tricks = Game(attempt).tricks[
            : found.ending.trick - 1 if found.ending and found.ending.trick else None
        ]
        done.update(task.owner for task in attempt.tasks if any(task.card in each.cards for each in tricks))
    parts = {seat: Part(attempt.name(seat), done[seat]) for seat in _people(attempt)}
    for mistake, hindsight in (found.blamed, found.hindsight), (found.second_mistake, found.second_hindsight):
        part = hindsight and parts.get(hindsight.player)
        if mistake and hindsight and part and part.judgement is not Judgement.AVOIDABLE:
            parts[hindsight.player] = part._replace(judgement=hindsight.judgement, trick=mistake.trick)
    return tuple(parts.values())


def logbook(attempts: Iterable[Logged]) -> list[LogRow]:
    """A row for each mission, in the order first tried. One played again after its win gets a new row."""
    rows: list[LogRow] = []
    going: dict[Mission | int, LogRow] = {}
    for attempt in _by_date(attempts):
        if attempt.goal not in going:
            rows.append(going.setdefault(attempt.goal, LogRow(attempt.goal)))
        going[attempt.goal].logged.append(attempt)
        if attempt.outcome is Status.WON:
            del going[attempt.goal]
    return rows


def _by_date(attempts: Iterable[Logged]) -> list[Logged]:
    """An attempt without a date stays behind the one before it, and one day's keep their order."""
    dated, date = [], datetime.date.min
    for attempt in attempts:
        date = attempt.date or date
        dated.append((date, attempt))
    return [attempt for _, attempt in sorted(dated, key=lambda pair: pair[0])]
