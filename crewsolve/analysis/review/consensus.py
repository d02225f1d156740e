"""Review the readings of an incomplete record, and keep only what holds for all of them."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from crewsolve.analysis.review.budget import Budget, deal_key
from crewsolve.analysis.review.causes.postmortem import (
    EXTRA_NODES,
    add_cause,
    main_answer,
    outcome_of,
    start_of,
)
from crewsolve.analysis.review.causes.tasks_to_blame import Subsets, only
from crewsolve.analysis.review.findings import (
    DEPENDS,
    Blocked,
    Cause,
    Depends,
    Doom,
    Doubt,
    LosingCard,
    Mistake,
    Review,
    Share,
    Stage,
)
from crewsolve.model.answer import Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.model.referee import Status
from crewsolve.model.tasks import task_order
from crewsolve.records.questions import questions
from crewsolve.records.readings import Readings
from crewsolve.records.record import Record
from crewsolve.support.dice import Dice

T = TypeVar("T")

# Readings are all looked at for as long as they agree. Once they do not, this many give the shares.
STARTS_SAMPLED = 200
PLAYS_SAMPLED = 60


def fitting_result(readings: Readings, result: Status | None) -> Readings:
    """Without the readings that end otherwise than the table says, unless they all do."""
    if result is None:
        return readings
    kept = tuple(each for each in readings.attempts if outcome_of(each, None) in (result, Status.UNFINISHED))
    if len(kept) in (0, len(readings.attempts)):
        return readings
    count = max(1, readings.count * len(kept) // len(readings.attempts))
    return replace(readings, attempts=kept, count=count, exact=readings.exact and not readings.sampled)


def review_readings(
    readings: Readings, record: Record, budget: Budget, seed: int, finish: Callable[[Review], None]
) -> Review:
    """The review that all readings share. `finish` adds the extras to the review of one."""
    attempts, result = Dice("readings", seed).shuffled(readings.attempts), record.result

    def replayed(attempt: Attempt) -> Review:
        review = main_answer(attempt, budget, result)
        add_cause(review, budget)
        return review

    outcomes = [outcome_of(attempt, result) for attempt in attempts]
    early = budget.within(time=0.5, stage=Stage.READINGS)
    starts = _survey(
        attempts, lambda each: start_of(each, early), str, STARTS_SAMPLED, readings.sampled, early
    )
    split = readings.sampled or len(set(starts)) > 1 or len(set(outcomes)) > 1
    reviews = _survey(attempts, replayed, _answer, PLAYS_SAMPLED, split, budget.within(stage=Stage.READINGS))
    all_starts = not readings.sampled and len(starts) == len(attempts)
    all_plays = not readings.sampled and len(reviews) == len(attempts)

    answers = [_answer(each) for each in reviews]
    example = reviews[answers.index(Counter(answers).most_common(1)[0][0])]
    doubt = Doubt(
        counted=readings.exact,
        all_listed=not readings.sampled,
        sampled=not all_starts,
        outcomes=_shares(outcomes[: len(starts)]),
        starts=_shares(starts),
        mistakes_sampled=not all_plays,
        mistakes=_shares(map(_losing_card, reviews)),
        causes=_shares(each.cause if isinstance(each.cause, Cause) else None for each in reviews),
    )
    finish(example)
    if all_plays and len({_story(each) for each in reviews}) == 1:
        return replace(example, doubt=doubt)

    doubt.example = example
    doubt.questions = (
        questions(record, attempts, starts)
        or questions(record, attempts, answers)
        or ([] if all_plays else questions(record, attempts, range(len(attempts))))
    )
    shared = Review(
        example.attempt,
        outcome=_agreed(outcomes, not readings.sampled or result is outcomes[0]),
        start=_agreed(starts, all_starts),
        now=_agreed([each.now for each in reviews], all_plays),
        cause=_agreed([each.cause for each in reviews], all_plays),
        doubt=doubt,
    )
    if Verdict.UNKNOWN in starts and len(set(starts) - {Verdict.UNKNOWN}) < 2:
        shared.start = Verdict.UNKNOWN
    if not readings.sampled and not all_starts and len(set(starts)) == 1:
        shared.start = Verdict.UNKNOWN  # Only the clock stops a survey of readings that agree.
    shared.timed_out = shared.start is Verdict.UNKNOWN or any(each.timed_out for each in reviews)
    if shared.outcome is Status.WON:
        shared.start, shared.now, shared.cause = Verdict.WINNABLE, Verdict.WINNABLE, None
    if shared.outcome is Status.LOST and shared.start is Verdict.WINNABLE and not example.attempt.rules.draw:
        shared.cause = Cause.PLAY
    if all_plays and len({each.ending for each in reviews}) == 1:
        shared.ending = example.ending
    if all_plays and not any(each.first_trick for each in reviews):
        shared.mistake = _shared_mistake(reviews, example)
    if shared.start is Verdict.DOOMED:
        shared.now, shared.doom = Verdict.DOOMED, _shared_doom(attempts, example, budget)
    return shared


def _survey(
    attempts: Sequence[Attempt],
    look: Callable[[Attempt], T],
    gist: Callable[[T], Hashable],
    enough: int,
    split: bool,
    budget: Budget,
) -> list[T]:
    """Look at readings until they run out, time does, or they are split and `enough` have been seen."""
    seen = [look(attempts[0])]
    for attempt in attempts[1:]:
        if (split and len(seen) >= enough) or budget.ran_out():
            break
        seen.append(look(attempt))
        split = split or gist(seen[-1]) != gist(seen[0])
    return seen


def _shares(answers: Iterable[T]) -> list[Share[T]]:
    return [Share(answer, count) for answer, count in Counter(answers).most_common()]


def _agreed(answers: Sequence[T], complete: bool) -> T | Depends:
    return answers[0] if complete and len(set(answers)) == 1 else DEPENDS


def _losing_card(review: Review) -> LosingCard | None:
    blamed = review.blamed
    return LosingCard(blamed.trick, blamed.seat, blamed.card) if blamed else None


def _answer(review: Review) -> Hashable:
    return review.outcome, review.start, review.now, review.cause, _losing_card(review)


def _story(review: Review) -> Hashable:
    """Everything that a review's sentences and lines rest on."""
    attempt, blamed = review.attempt, review.blamed
    tricks = attempt.tricks[: 1 if review.first_trick else 0]
    if blamed or review.line:
        tricks = attempt.tricks[: blamed.trick if blamed else None]
    deal = None if review.outcome is Status.WON else deal_key(attempt)
    return _answer(review), review.ending, deal, tricks


def _shared_mistake(reviews: Sequence[Review], example: Review) -> Mistake | None:
    """The losing card, if it is the same in all, with the cards that keep the win in all."""
    mistakes = [each.mistake for each in reviews if each.mistake]
    if not example.mistake or len({_losing_card(each) for each in reviews}) > 1:
        return None
    instead = tuple(
        card for card in example.mistake.instead if all(card in each.instead for each in mistakes)
    )
    return replace(example.mistake, instead=instead, broke=None, argument=None)


def _shared_doom(attempts: Sequence[Attempt], example: Review, budget: Budget) -> Doom | None:
    """Tasks that are doomed together in every deal that fits, none of them spare in all."""
    deals = {deal_key(attempt): attempt.with_plays([]) for attempt in attempts}
    if len(deals) == 1:
        return example.doom
    budget, subsets = (
        budget.within(5 * EXTRA_NODES, stage=Stage.CORE),
        [Subsets(deal) for deal in deals.values()],
    )
    kept = subsets[0].tasks
    for card in reversed(kept):
        rest = frozenset(kept) - {card}
        verdicts = (each.verdict(rest, budget) for each in subsets)
        verdict = next((each for each in verdicts if each is not Verdict.DOOMED), Verdict.DOOMED)
        if verdict is Verdict.UNKNOWN:
            return Doom()
        if verdict is Verdict.DOOMED:
            kept = [other for other in kept if other is not card]
    ordered = bool(task_order(only(example.attempt, kept).tasks))
    return Doom(Blocked(tuple(kept), example.attempt.rules.conditions, ordered))
