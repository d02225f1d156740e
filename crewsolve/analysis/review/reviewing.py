"""Review an attempt: was it doomed, why, and if not, which card lost it?"""

from collections.abc import Callable
from dataclasses import replace

from crewsolve.analysis.engines import load_engine
from crewsolve.analysis.review.budget import Budget, Stage
from crewsolve.analysis.review.consensus import fitting_result, review_readings
from crewsolve.analysis.review.findings import DEPENDS, Cause, Review
from crewsolve.analysis.review.hindsight import DEFAULT_SAMPLES, Hindsight, could_they_have_known
from crewsolve.analysis.review.mistakes import Mistake, with_line_through
from crewsolve.analysis.review.postmortem import (
    EXTRA_NODES,
    add_cause,
    add_reasons,
    explain_mistake,
    main_answer,
)
from crewsolve.analysis.solve.solving import DEFAULT_TIMEOUT
from crewsolve.model.answer import Engine, Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.model.referee import Status
from crewsolve.model.validation import warnings
from crewsolve.records.readings import TooVague, readings_of
from crewsolve.records.record import Record
from crewsolve.support.deadline import Deadline
from crewsolve.support.errors import BadInput


def review(
    source: Attempt | Record,
    *,
    timeout: float | None = DEFAULT_TIMEOUT,
    seed: int = 0,
    samples: int = DEFAULT_SAMPLES,
    reasons: bool = True,
    engine: Engine = Engine.AUTO,
    on_answer: Callable[[Review], None] | None = None,
    deadline: Deadline | None = None,
) -> Review:
    """Review an attempt, or a record that may be incomplete. Raises BadInput if no legal attempt fits it.

    `timeout` covers the whole review, unless a `deadline` is given; the main answer has first call on it.
    `samples` is the number of deals for "Could they have known?", and 0 skips that. Without `reasons` there
    is no core or rescue. The same `seed` gives the same review, unless time runs out. `on_answer`
    sees the review of a complete attempt as soon as the main answer is in.
    """
    if samples < 0:
        raise BadInput(f"The number of samples cannot be {samples}.")
    record = source if isinstance(source, Record) else Record.of(source)
    if not record.has_deal:
        nothing = BadInput("There are no hands to review.", hint="A result alone counts only in the logbook.")
        raise record.origin.locate(nothing)
    whole = deadline or Deadline(timeout)
    reading_time = whole.share(0.5)
    try:
        readings = fitting_result(readings_of(record, seed=seed, deadline=reading_time), record.result)
    except TooVague:
        if not reading_time.passed:
            raise
        return _unread(record)
    hurried, seconds_left = reading_time.passed and readings.sampled, whole.remaining
    load_engine(engine)  # Off the clock: it may have to be compiled.
    budget = Budget(deadline or Deadline(seconds_left), engine)
    budget.cut_short.update([Stage.READINGS] * hurried)

    def finish(found: Review) -> None:
        found.slip = readings.slip
        explain_mistake(found, budget)
        if reasons:
            add_reasons(found, budget, seed)
        if samples:
            _add_hindsight(found, budget, seed, samples)

    if len(readings.attempts) == 1 and not readings.sampled:
        found = main_answer(readings.attempts[0], budget, record.result)
        if on_answer and not (found.attempt.draw or (found.doom and found.attempt.distress)):
            on_answer(found)  # With a draw or a pass, what is to blame is not settled yet.
        add_cause(found, budget)
        finish(found)
    else:
        found = review_readings(readings, record.result, budget, seed, finish)
    found.readings, found.slip = readings.count, readings.slip
    found.left_out = tuple(stage for stage in Stage if stage in budget.cut_short)
    found.warnings = warnings(found.attempt)
    if record.result and isinstance(found.outcome, Status) and found.outcome is not record.result:
        found.warnings.append(f"The result is given as {record.result}, but the cards show otherwise.")
    return found


def _unread(record: Record) -> Review:
    """The review of a record for which time ran out before any reading was found."""
    found = Review(record.setup, record.result or DEPENDS, Verdict.UNKNOWN, Verdict.UNKNOWN, readings=0)
    cause = None if record.result is Status.WON else Cause.UNKNOWN
    return replace(found, cause=cause, timed_out=True, left_out=(Stage.READINGS,))


def _add_hindsight(found: Review, budget: Budget, seed: int, samples: int) -> None:
    attempt = found.attempt

    def judged(mistake: Mistake) -> Hindsight | None:
        before, part = (
            attempt.with_plays(attempt.plays[: mistake.step]),
            budget.within(time=0.5, stage=Stage.HINDSIGHT),
        )
        return could_they_have_known(before, mistake.card, mistake.instead, part, seed=seed, samples=samples)

    if blamed := found.blamed:
        found.hindsight = judged(blamed)
        if found.hindsight:
            best, part = found.hindsight.rival, budget.within(EXTRA_NODES, time=0.5)
            if first := found.first_trick:
                first.mistake = with_line_through(blamed, best, replace(attempt, draw=None), part)
            else:
                found.mistake = with_line_through(blamed, best, attempt, part)
    if found.second_mistake:
        found.second_hindsight = judged(found.second_mistake)
