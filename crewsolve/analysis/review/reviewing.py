"""Review an attempt: was it doomed, why, and if not, which card lost it?"""

from collections.abc import Callable

from crewsolve.analysis.engines import Engine, load_engine
from crewsolve.analysis.review.budget import Effort
from crewsolve.analysis.review.consensus import fitting_result, review_readings
from crewsolve.analysis.review.findings import Review
from crewsolve.analysis.review.hindsight import DEFAULT_SAMPLES, could_they_have_known
from crewsolve.analysis.review.postmortem import add_cause, add_reasons, main_answer
from crewsolve.analysis.solve.solving import DEFAULT_TIMEOUT
from crewsolve.model.attempt import Attempt
from crewsolve.model.validation import warnings
from crewsolve.records.readings import readings_of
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
) -> Review:
    """Review an attempt, or a record that may be incomplete. Raises BadInput if no legal attempt fits it.

    `timeout` covers the whole review; the main answer has first call on it. `samples` is the number of deals
    for "Could they have known?", and 0 skips that. Without `reasons` there is no core, argument or rescue.
    The same `seed` gives the same review, unless time runs out. `on_answer` sees the review of a complete
    attempt as soon as the main answer is in.
    """
    if samples < 0:
        raise BadInput(f"The number of samples cannot be {samples}.")
    record = source if isinstance(source, Record) else Record.of(source)
    if not record.has_deal:
        nothing = BadInput("There are no hands to review.", hint="A result alone counts only in the logbook.")
        raise record.origin.locate(nothing)
    readings = fitting_result(readings_of(record, seed=seed), record.result)
    load_engine(engine)
    effort = Effort(Deadline(timeout), engine)

    def finish(found: Review) -> None:
        if reasons:
            add_reasons(found, effort, seed)
        if samples and (blamed := found.blamed):
            before = found.attempt.with_plays(found.attempt.plays[: blamed.step])
            found.hindsight = could_they_have_known(before, blamed.card, effort, seed=seed, samples=samples)

    if len(readings.attempts) == 1 and not readings.sampled:
        found = main_answer(readings.attempts[0], effort, record.result)
        if on_answer and not found.attempt.draw:  # With a draw, whom to blame is not settled yet.
            on_answer(found)
        add_cause(found, effort)
        finish(found)
    else:
        found = review_readings(readings, record.result, effort, seed, finish)
    found.readings, found.slip = readings.count, readings.slip
    found.warnings = warnings(found.attempt)
    if (
        record.result
        and isinstance(found.outcome, type(record.result))
        and found.outcome is not record.result
    ):
        found.warnings.append(f"The result is given as {record.result}, but the cards show otherwise.")
    return found
