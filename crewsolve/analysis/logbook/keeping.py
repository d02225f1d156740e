"""Keep the game's mission log: review each attempt, and put them in rows."""

import datetime
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from crewsolve.analysis.logbook.lessons import example_of
from crewsolve.analysis.logbook.rows import Logged, LogRow, Part
from crewsolve.analysis.review.causes.postmortem import outcome_of
from crewsolve.analysis.review.consensus import fitting_result
from crewsolve.analysis.review.findings import Cause, Review
from crewsolve.analysis.review.judgements import DEFAULT_SAMPLES, Judgement
from crewsolve.analysis.review.reviewing import record_of, review
from crewsolve.analysis.solve.solving import DEFAULT_TIMEOUT
from crewsolve.model.attempt import Attempt
from crewsolve.model.game import Game
from crewsolve.model.games import Edition
from crewsolve.model.goals.progress import State
from crewsolve.model.mission import Mission
from crewsolve.model.referee import Status
from crewsolve.model.standings import task_progress
from crewsolve.model.view import View
from crewsolve.records.checks import check_outline
from crewsolve.records.readings import TooVague, readings_of
from crewsolve.records.record import Record
from crewsolve.support.deadline import Deadline

_QUICK_READINGS, _QUICK_SECONDS = 10, 0.05


def count_attempt(source: Record | View, *, told: Record | None = None) -> Logged:
    """All that the score needs, without a solve. Of a record with gaps, only a few readings are looked at."""
    logged, record = _unreviewed(source, told)
    if logged.in_progress or logged.without_tricks or not source.tricks:
        if isinstance(source, Record) and source.has_deal:
            _outcomes(record)  # A faulty deal does not count.
        return logged
    outcomes = _outcomes(record_of(source, 0, record))
    if record.result is Status.WON and outcomes != {Status.LOST}:
        return logged
    outcome = outcomes.pop() if len(outcomes) == 1 else Status.UNFINISHED
    return logged._replace(
        outcome=outcome, in_progress=isinstance(source, View) and outcome is Status.UNFINISHED
    )


def _outcomes(record: Record) -> set[Status]:
    owners = {task.card: task.owner for task in record.setup.tasks}
    told = (trick for trick in record.tricks if trick.winner is not None and not trick.ordered)
    if any(owners.get(card, trick.winner) != trick.winner for trick in told for card in trick.named):
        check_outline(record)
        return {Status.LOST}  # The usual record of piles shows its loss without a reading.
    try:
        readings = readings_of(record, limit=_QUICK_READINGS, deadline=Deadline(_QUICK_SECONDS))
    except TooVague:
        return set()
    return {outcome_of(each, record.result) for each in fitting_result(readings, record.result).attempts}


def _unreviewed(source: Record | View, told: Record | None) -> tuple[Logged, Record]:
    """The attempt as it counts if its tricks say nothing, and the record with that result."""
    setup, record = (
        (source, told or Record(Attempt(()))) if isinstance(source, View) else (source.setup, source)
    )
    goal, distress = setup.mission or len(setup.tasks), record.distress_on or setup.distress is not None
    logged = Logged(goal, Status.WON, distress, date=record.date, game=setup.game)
    if source.tricks or record.result is Status.WON:
        return logged, record
    if isinstance(source, View) and not record.result:
        return logged._replace(outcome=Status.UNFINISHED, in_progress=True), record
    return logged._replace(outcome=Status.LOST, without_tricks=True), replace(record, result=Status.LOST)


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

    With one hand, the result, the date and the distress signal come from `told`, and it counts only once it
    has ended.
    """
    logged, record = _unreviewed(source, told)
    if logged.in_progress:
        return logged
    if isinstance(source, View) or record.has_deal:
        setup = source if isinstance(source, View) else record.setup
        found = review(
            source if isinstance(source, View) else record,
            told=record,
            timeout=timeout,
            seed=seed,
            samples=samples,
            reasons=False,
            curve=bool(setup.players),  # Without names, nobody can learn from it.
            deadline=deadline,
        )
    else:
        logged = logged._replace(parts=tuple(Part(record.setup.name(seat)) for seat in _people(record.setup)))
        return logged._replace(cause=Cause.UNKNOWN) if logged.without_tricks else logged
    won = found.outcome is Status.WON or (record.result is Status.WON and found.outcome is not Status.LOST)
    logged = logged._replace(
        timed_out=found.timed_out, warnings=tuple(found.warnings), parts=_parts(found, won)
    )
    if won:
        return logged._replace(outcome=Status.WON)
    if found.cause is None:
        return logged._replace(outcome=Status.UNFINISHED, in_progress=isinstance(source, View))
    cause = found.cause if isinstance(found.cause, Cause) else Cause.UNKNOWN
    judgement = found.hindsight.judgement if found.hindsight else None
    return logged._replace(outcome=Status.LOST, cause=cause, judgement=judgement)


def _people(setup: Attempt) -> list[int]:
    return [
        seat
        for seat, name in enumerate(setup.players)
        if name != setup.game.robot and not (setup.jarvis and setup.jarvis.seat == seat)
    ]


def _parts(found: Review, won: bool) -> tuple[Part, ...]:
    attempt = found.attempt
    done = Counter(task.owner for task in attempt.tasks if won)
    if not won and (found.readings == 1 or found.view):
        tricks = Game(attempt).tricks[
            : found.ending.trick - 1 if found.ending and found.ending.trick else None
        ]
        states = ((task.owner, task_progress(attempt, task, tricks).state) for task in attempt.tasks)
        done.update(owner for owner, state in states if state is State.DONE)
    parts = {}
    for seat in _people(attempt):
        costly = (
            example_of(attempt, each) for each in found.curve or () if each.costly and each.player == seat
        )
        parts[seat] = Part(attempt.name(seat), done[seat], costly=tuple(costly))
    for mistake, hindsight in (found.blamed, found.hindsight), (found.second_mistake, found.second_hindsight):
        part = hindsight and parts.get(hindsight.player)
        if mistake and hindsight and part and part.judgement is not Judgement.AVOIDABLE:
            parts[hindsight.player] = part._replace(judgement=hindsight.judgement, trick=mistake.trick)
    return tuple(parts.values())


def logbook(attempts: Iterable[Logged]) -> list[LogRow]:
    """A row for each mission, in the order first tried. One played again after its win gets a new row."""
    rows: list[LogRow] = []
    going: dict[tuple[Edition, Mission | int], LogRow] = {}
    for attempt in _by_date(each for each in attempts if not each.in_progress):
        if (key := (attempt.game, attempt.goal)) not in going:
            rows.append(going.setdefault(key, LogRow(attempt.goal, game=attempt.game)))
        going[key].logged.append(attempt)
        if attempt.outcome is Status.WON:
            del going[key]
    return rows


def _by_date(attempts: Iterable[Logged]) -> list[Logged]:
    """An attempt without a date stays behind the one before it, and one day's keep their order."""
    dated, date = [], datetime.date.min
    for attempt in attempts:
        date = attempt.date or date
        dated.append((date, attempt))
    return [attempt for _, attempt in sorted(dated, key=lambda pair: pair[0])]
