"""Review one complete attempt: the main answer first, then the extras with the time that is left."""

from dataclasses import replace

from crewsolve.analysis.review.budget import Effort
from crewsolve.analysis.review.explain import find_argument
from crewsolve.analysis.review.findings import Cause, Doom, FirstTrick, Review
from crewsolve.analysis.review.mistakes import blocked_goals, explained, find_mistake
from crewsolve.analysis.review.rescue import (
    Rescue,
    has_other_choices,
    nearest_draft,
    other_draft,
    other_pass,
    undrafted,
)
from crewsolve.analysis.review.tasks_to_blame import Subsets, only
from crewsolve.analysis.solve.chance import decide_before_draw
from crewsolve.model.answer import Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.model.dealing import with_random_draw
from crewsolve.model.game import replay
from crewsolve.model.referee import UNFINISHED, Status
from crewsolve.support.dice import Dice

EXTRA_NODES = 2_000_000  # For each extra that no script relies on.
DRAWS_TRIED = 100


def outcome_of(attempt: Attempt, result: Status | None) -> Status:
    """What the tricks show. Where they stop short, a loss that the table reports is believed."""
    status = replay(attempt).status if attempt.tricks else Status.UNFINISHED
    return Status.LOST if status is Status.UNFINISHED and result is Status.LOST else status


def start_of(attempt: Attempt, effort: Effort) -> Verdict:
    """The verdict before trick 1."""
    start = attempt.with_plays([])
    return (
        decide_before_draw(start, effort.deadline, odds=False)[0].verdict
        if start.awaits_draw
        else effort.verdict(start)
    )


def main_answer(attempt: Attempt, effort: Effort, result: Status | None = None) -> Review:
    """The outcome, the verdict at the start, and the losing card."""
    ending = replay(attempt) if attempt.tricks else UNFINISHED
    review = Review(attempt, outcome_of(attempt, result), Verdict.WINNABLE, Verdict.WINNABLE, ending)
    if ending.status is Status.WON:
        return review
    plays, lost = attempt.plays[: ending.trick * attempt.seats or None], ending.status is Status.LOST
    start = effort.decide(attempt.with_plays([]))
    review.start, review.now = start.verdict, Verdict.DOOMED
    review.doom = Doom() if start.verdict is Verdict.DOOMED else None
    if not lost and start.verdict is not Verdict.DOOMED:
        review.now, review.line = effort.decide(attempt)[:2]
    if review.now is Verdict.DOOMED and start.solution:
        review.mistake = find_mistake(attempt, start.solution, len(plays), effort)
        review.timed_out = not review.mistake or bool(review.mistake.undecided)
    if attempt.awaits_draw:
        _weigh_draws(review, effort)
    review.timed_out |= Verdict.UNKNOWN in (review.start, review.now)
    if result is Status.WON and not lost and review.now is not Verdict.DOOMED:
        review.outcome = Status.WON
    return review


def _weigh_draws(review: Review, effort: Effort) -> None:
    """So far "winnable" has meant under some draw. It is kept only where it holds for every draw."""
    attempt = review.attempt
    if review.now is Verdict.WINNABLE:
        dice, quick = Dice("unlucky draw"), effort.within(EXTRA_NODES)
        draws = range(DRAWS_TRIED if len(attempt.plays) == attempt.seats else 0)
        if any(quick.verdict(with_random_draw(attempt, dice)) is Verdict.DOOMED for _ in draws):
            review.now = Verdict.CHANCE
        else:
            review.now = decide_before_draw(attempt, effort.deadline, odds=False)[0].verdict
    if review.start is Verdict.WINNABLE and review.now is not Verdict.WINNABLE:
        review.start = start_of(attempt, effort) if attempt.tricks else review.now


def add_cause(review: Review, effort: Effort) -> None:
    """Say what took the win, if it is gone."""
    attempt = review.attempt
    if review.now is not Verdict.DOOMED:
        if review.outcome is Status.LOST:  # The record stops before the loss.
            in_play = review.now is Verdict.WINNABLE and not attempt.has_open_choices
            review.cause = Cause.PLAY if in_play else Cause.UNKNOWN
        return
    if attempt.draw and (review.doom or (review.mistake and review.mistake.trick == 1)):
        review.first_trick = first = _first_trick(attempt, effort.within(time=0.5))
        if first.before is not Verdict.DOOMED:
            judged = {Verdict.CHANCE: Cause.DRAW, Verdict.DOOMED: Cause.PLAY}
            review.cause = judged.get(first.after, Cause.UNKNOWN)
            if first.before is Verdict.UNKNOWN:
                review.cause = Cause.UNKNOWN
            return
    if not review.doom:
        known = review.mistake or (review.start is not Verdict.UNKNOWN and not attempt.draw)
        review.cause = Cause.PLAY if known else Cause.UNKNOWN
    elif has_other_choices(attempt):
        review.doom.draft = other_draft(attempt, effort.within(time=0.5))
        causes = {Verdict.WINNABLE: Cause.DRAFT, Verdict.DOOMED: Cause.DEAL}
        review.cause = causes.get(review.doom.draft.verdict, Cause.UNKNOWN)
    else:
        review.cause = Cause.DEAL


def _first_trick(attempt: Attempt, effort: Effort) -> FirstTrick:
    blind = replace(attempt, draw=None, tricks=attempt.tricks[:1])
    after = effort.decide(blind)
    if after.solution:
        return FirstTrick(Verdict.CHANCE, Verdict.CHANCE)
    before = effort.decide(blind.with_plays([])) if blind.tricks else after
    if not before.solution:
        return FirstTrick(before.verdict, after.verdict)
    doomed = after.verdict is Verdict.DOOMED
    mistake = find_mistake(blind, before.solution, len(blind.plays), effort) if doomed else None
    return FirstTrick(Verdict.CHANCE, after.verdict, mistake)


def add_reasons(review: Review, effort: Effort, seed: int) -> None:
    """What the losing card broke; or why the deal was doomed, and what would have saved it."""
    attempt, first = review.attempt, review.first_trick
    if review.doom:
        _explain_doom(
            review.doom, attempt.with_plays([]), effort, rescue=review.cause not in (Cause.DRAW, Cause.PLAY)
        )
    if first and first.after is Verdict.CHANCE and len(attempt.plays) >= attempt.seats:
        blind, dice = replace(attempt, draw=None, tricks=attempt.tricks[:1]), Dice("draws", seed)
        budget = effort.within(EXTRA_NODES, time=0.5)
        verdicts = [budget.verdict(with_random_draw(blind, dice)) for _ in range(DRAWS_TRIED)]
        first.draws_tried = [*verdicts, Verdict.UNKNOWN].index(Verdict.UNKNOWN)
        first.draws_winning = verdicts[: first.draws_tried].count(Verdict.WINNABLE)
        drawn, budget = replace(attempt, tricks=attempt.tricks[:1]), effort.within(EXTRA_NODES, time=0.5)
        first.broke = blocked_goals(drawn, Subsets(drawn).core(budget, smallest_up_to=2), budget)
        first.argument = find_argument(only(drawn, first.broke.tasks) if first.broke else drawn)
    if review.mistake and not attempt.awaits_draw:
        review.mistake = explained(review.mistake, attempt, effort.within(EXTRA_NODES, time=0.5))


def _explain_doom(doom: Doom, start: Attempt, effort: Effort, *, rescue: bool) -> None:
    def extra() -> Effort:
        return effort.within(EXTRA_NODES, time=0.5)

    subsets, doom.argument = Subsets(start), find_argument(start)
    # Open choices multiply the cases of each subset, so only settled tasks may take all the time they need.
    patient = extra() if start.has_open_choices else effort.within(time=0.5)
    suspects = doom.argument.tasks if doom.argument else None
    core = subsets.core(patient, suspects, smallest_up_to=2 if len(start.tasks) <= 12 else 1)
    doom.core = blocked_goals(start, core, extra())
    if core is not None and suspects not in (None, core):
        doom.argument = find_argument(only(start, core)) or doom.argument
    if start.tasks and (most := subsets.most_tasks(extra())) is not None:
        doom.most_tasks = tuple(task.card for task in only(start, most).tasks)
    if not rescue:
        return
    if doom.draft and doom.draft.solution:
        doom.draft = nearest_draft(start, doom.draft.solution, core, extra())
    hopeless = doom.argument and doom.argument.survives_a_pass
    doom.distress = Rescue(Verdict.DOOMED) if hopeless else other_pass(start, extra())
    if doom.draft and not doom.draft.solution and not doom.distress.solution:
        doom.both = other_pass(undrafted(start), extra())
