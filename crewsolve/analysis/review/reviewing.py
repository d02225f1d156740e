"""Review an attempt: was it doomed, why, and if not, which card lost it?"""

from collections.abc import Callable
from dataclasses import replace

from crewsolve.analysis.engines import load_engine
from crewsolve.analysis.review.budget import Budget, deal_key
from crewsolve.analysis.review.causes.postmortem import (
    add_cause,
    add_reasons,
    explain_mistake,
    main_answer,
)
from crewsolve.analysis.review.consensus import fitting_result, review_readings
from crewsolve.analysis.review.findings import DEPENDS, Cause, Review, Stage
from crewsolve.analysis.review.judgements import DEFAULT_SAMPLES
from crewsolve.analysis.solve.solving import DEFAULT_TIMEOUT
from crewsolve.analysis.unseen.fitting_deals import FittingDeals
from crewsolve.model.answer import Engine, Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.model.demands import unpredicted
from crewsolve.model.game import replay
from crewsolve.model.referee import UNFINISHED, Status
from crewsolve.model.validation import warnings
from crewsolve.model.view import View
from crewsolve.records.readings import Readings, TooVague, readings_of
from crewsolve.records.record import Record
from crewsolve.support.deadline import Deadline
from crewsolve.support.errors import BadInput


def review(
    source: Attempt | Record | View,
    *,
    told: Record | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
    seed: int = 0,
    samples: int = DEFAULT_SAMPLES,
    reasons: bool = True,
    curve: bool | None = None,
    engine: Engine = Engine.AUTO,
    on_answer: Callable[[Review], None] | None = None,
    deadline: Deadline | None = None,
) -> Review:
    """Review an attempt, a record that may be incomplete, or one hand. Raises BadInput if no attempt fits it.

    `told` has the result that goes with one hand.
    `timeout` covers the whole review, unless a `deadline` is given; the main answer has first call on it.
    `samples` is the number of deals on which a choice is judged from its player's view, and 0 skips that.
    Without `reasons` there is no core or rescue, and no curve unless `curve` asks for it. The same `seed`
    gives the same review, unless time runs out.
    `on_answer` sees the review of a complete attempt as soon as the main answer is in.
    """
    if samples < 0:
        raise BadInput(f"The number of samples cannot be {samples}.")
    view = source if isinstance(source, View) else None
    record = record_of(source, seed, told)
    whole = deadline or Deadline(timeout)
    reading_time = whole.share(0.5)
    try:
        readings = fitting_result(readings_of(record, seed=seed, deadline=reading_time), record.result)
    except TooVague:
        if not reading_time.passed:
            raise
        return _unread(record)
    hurried, seconds_left = reading_time.passed and readings.sampled, whole.remaining
    # The search and the crew are loaded off the clock, since they may have to be compiled.
    load_engine(engine)
    if samples:
        from crewsolve.analysis.review.as_seen.judging import add_curve, add_hindsight
    budget = Budget(deadline or Deadline(seconds_left), engine)
    budget.cut_short.update([Stage.READINGS] * hurried)

    def finish(found: Review) -> None:
        found.slip = readings.slip
        explain_mistake(found, budget)
        if reasons:
            add_reasons(found, budget, seed)
        if samples:
            add_hindsight(found, budget, seed, samples)

    if view and ((deals := FittingDeals(view).count) > 1 or view.distress):
        found = _from_one_hand(view, readings.attempts[0], deals, record.result)
    elif len(readings.attempts) == 1 and not readings.sampled:
        found = main_answer(readings.attempts[0], budget, record.result)
        if on_answer and not (found.attempt.draw or (found.doom and found.attempt.distress)):
            on_answer(found)  # With a draw or a pass, what is to blame is not settled yet.
        add_cause(found, budget)
        finish(found)
    else:
        found = review_readings(readings, record, budget, seed, finish)
        found.readings = readings.count
    if samples and (reasons if curve is None else curve) and _same_to_the_end(readings):
        add_curve(found, budget, seed, samples, view.seat if view else None)
    found.slip, found.warnings = readings.slip, warnings(found.attempt)
    found.left_out = tuple(stage for stage in Stage if stage in budget.cut_short)
    if record.result and isinstance(found.outcome, Status) and found.outcome is not record.result:
        found.warnings.append(f"The result is given as {record.result}, but the cards show otherwise.")
    return found


def record_of(source: Attempt | Record | View, seed: int, told: Record | None) -> Record:
    if isinstance(source, View):
        from crewsolve.crew.imagining import attempt_fitting

        deal = replace(attempt_fitting(source, seed), predictions=source.predictions)
        return replace(Record.of(deal), result=told.result if told else None)
    if isinstance(source, Attempt):
        return Record.of(source)
    if not source.has_deal:
        raise BadInput("There are no hands to review.", hint="A result alone counts only in the logbook.")
    return source


def _unread(record: Record) -> Review:
    """The review of a record for which time ran out before any reading was found."""
    found = Review(record.setup, record.result or DEPENDS, Verdict.UNKNOWN, Verdict.UNKNOWN, readings=0)
    cause = None if record.result is Status.WON else Cause.UNKNOWN
    return replace(found, cause=cause, timed_out=True, left_out=(Stage.READINGS,))


def _same_to_the_end(readings: Readings) -> bool:
    """Whether the readings differ only in cards that were played after the mission ended."""
    first = readings.attempts[0]
    ended = replay(first).trick or None
    same = (
        deal_key(each) == deal_key(first) and each.tricks[:ended] == first.tricks[:ended]
        for each in readings.attempts
    )
    return not readings.sampled and all(same)


def _from_one_hand(view: View, deal: Attempt, count: int, result: Status | None) -> Review:
    """All that holds whichever of the `count` deals that fit was the real one. `deal` is one of them."""
    ending = replay(deal)
    if ending.status is Status.WON and result is Status.LOST and unpredicted(deal):
        ending = UNFINISHED  # A prediction that this player never saw was missed.
    outcome = result if result and ending.status is Status.UNFINISHED else ending.status
    found = Review(deal, outcome, DEPENDS, DEPENDS, ending, readings=count, view=view)
    if outcome is Status.WON:
        found.start = found.now = Verdict.WINNABLE
    elif outcome is Status.LOST:
        found.now, found.cause = Verdict.DOOMED if ending.status is Status.LOST else DEPENDS, DEPENDS
    return found
