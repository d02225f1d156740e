"""The parts of a review that rest on what the players could see: its judgements and its curve."""

from dataclasses import replace
from functools import partial

from crewsolve.analysis.review.as_seen.curve import curve
from crewsolve.analysis.review.as_seen.hindsight import could_they_have_known
from crewsolve.analysis.review.budget import Budget
from crewsolve.analysis.review.causes.mistakes import with_line_through
from crewsolve.analysis.review.causes.postmortem import EXTRA_NODES
from crewsolve.analysis.review.findings import Mistake, Review, Stage
from crewsolve.analysis.review.judgements import Hindsight
from crewsolve.crew.match import with_true_radio
from crewsolve.model.attempt import Attempt
from crewsolve.model.mission import Sonar
from crewsolve.support.interruptions import piece


def add_hindsight(review: Review, budget: Budget, seed: int, samples: int) -> None:
    """Judge the cards that the review names, and let the winning line play the card that is recommended."""
    attempt = _as_heard(review.attempt)

    def judged(mistake: Mistake) -> Hindsight | None:
        before = attempt.with_plays(attempt.plays[: mistake.step])
        part = budget.within(time=0.5, stage=Stage.HINDSIGHT)
        question = before, mistake.card, mistake.instead
        work = partial(could_they_have_known, *question, part, seed=seed, samples=samples)
        return piece((*question, seed, samples), work, lambda: part.deadline.passed)

    if (blamed := review.blamed) and (hindsight := judged(blamed)):
        review.hindsight, part = hindsight, budget.within(EXTRA_NODES, time=0.5)
        if first := review.first_trick:
            first.mistake = with_line_through(
                blamed, hindsight.rival, replace(review.attempt, draw=None), part
            )
        else:
            review.mistake = with_line_through(blamed, hindsight.rival, review.attempt, part)
    if review.second_mistake:
        review.second_hindsight = judged(review.second_mistake)


def add_curve(review: Review, budget: Budget, seed: int, samples: int, player: int | None = None) -> None:
    named = (review.blamed, review.hindsight), (review.second_mistake, review.second_hindsight)
    judged = {mistake.step: hindsight for mistake, hindsight in named if mistake and hindsight}
    attempt, part = _as_heard(review.attempt), budget.within(stage=Stage.CURVE)
    review.curve = curve(attempt, judged, part, seed=seed, samples=samples, player=player)


def _as_heard(attempt: Attempt) -> Attempt:
    """With only the radio that the rules let the players hear: any other is most likely mistyped."""
    if attempt.signalling is Sonar.CURRENTS:
        attempt = replace(attempt, radio=tuple(signal._replace(position=None) for signal in attempt.radio))
    return with_true_radio(attempt)
