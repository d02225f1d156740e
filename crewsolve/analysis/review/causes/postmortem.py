"""Review one complete attempt: the main answer first, then the extras with the time that is left."""

from dataclasses import replace

from crewsolve.analysis.review.budget import Budget
from crewsolve.analysis.review.causes.mistakes import explained, find_mistake, second_mistake
from crewsolve.analysis.review.causes.rescue import (
    has_other_choices,
    nearest_draft,
    no_pass,
    other_draft,
    other_pass,
    undrafted,
    unpassed,
)
from crewsolve.analysis.review.causes.tasks_to_blame import Subsets, argument_for, blocked_goals, only
from crewsolve.analysis.review.explain import arguments, find_argument
from crewsolve.analysis.review.findings import Cause, Doom, FirstTrick, Rescue, Review, Stage
from crewsolve.analysis.solve.chance import decide_before_draw
from crewsolve.model.answer import Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.model.dealing import with_random_draw
from crewsolve.model.game import replay
from crewsolve.model.referee import UNFINISHED, Status
from crewsolve.model.tasks import TaskId
from crewsolve.support.dice import Dice

EXTRA_NODES = 2_000_000  # For each extra that no script relies on.
DRAWS_TRIED = 100


def outcome_of(attempt: Attempt, result: Status | None) -> Status:
    """What the tricks show. Where they stop short, a loss that the table reports is believed."""
    status = replay(attempt).status if attempt.tricks else Status.UNFINISHED
    return Status.LOST if status is Status.UNFINISHED and result is Status.LOST else status


def start_of(attempt: Attempt, budget: Budget) -> Verdict:
    """The verdict before trick 1."""
    start = attempt.with_plays([])
    if start.awaits_draw and budget.ran_out():
        return Verdict.UNKNOWN
    return (
        decide_before_draw(start, budget.deadline, odds=False)[0].verdict
        if start.awaits_draw
        else budget.verdict(start)
    )


def main_answer(attempt: Attempt, budget: Budget, result: Status | None = None) -> Review:
    """The outcome, the verdict at the start, and the losing card."""
    ending = replay(attempt) if attempt.tricks else UNFINISHED
    review = Review(attempt, outcome_of(attempt, result), Verdict.WINNABLE, Verdict.WINNABLE, ending)
    if ending.status is Status.WON:
        return review
    plays, lost = attempt.plays[: ending.trick * attempt.seats or None], ending.status is Status.LOST
    start = budget.decide(attempt.with_plays([]))
    review.start, review.now = start.verdict, Verdict.DOOMED
    review.doom = Doom() if start.verdict is Verdict.DOOMED else None
    if not lost and start.verdict is not Verdict.DOOMED:
        review.now, review.line = budget.decide(attempt)[:2]
    if review.now is Verdict.DOOMED and start.solution:
        review.mistake = find_mistake(attempt, start.solution, len(plays), budget)
        review.timed_out = not review.mistake or bool(review.mistake.undecided)
    if attempt.awaits_draw:
        _weigh_draws(review, budget)
    review.timed_out |= Verdict.UNKNOWN in (review.start, review.now)
    if result is Status.WON and not lost and review.now is not Verdict.DOOMED:
        review.outcome = Status.WON
    return review


def _weigh_draws(review: Review, budget: Budget) -> None:
    """So far "winnable" has meant under some draw. It is kept only where it holds for every draw."""
    attempt = review.attempt
    if review.now is Verdict.WINNABLE:
        dice, quick = Dice("unlucky draw"), budget.within(EXTRA_NODES)
        draws = range(DRAWS_TRIED if len(attempt.plays) == attempt.seats else 0)
        if any(quick.verdict(with_random_draw(attempt, dice)) is Verdict.DOOMED for _ in draws):
            review.now = Verdict.CHANCE
        else:
            review.now = decide_before_draw(attempt, budget.deadline, odds=False)[0].verdict
    if review.start is Verdict.WINNABLE and review.now is not Verdict.WINNABLE:
        review.start = start_of(attempt, budget) if attempt.tricks else review.now


def add_cause(review: Review, budget: Budget) -> None:
    """Say what took the win, if it is gone."""
    attempt = review.attempt
    if review.now is not Verdict.DOOMED:
        if review.outcome is Status.LOST:  # The record stops before the loss.
            in_play = review.now is Verdict.WINNABLE and not attempt.has_open_choices
            review.cause = Cause.PLAY if in_play else Cause.UNKNOWN
        return
    budget = budget.within(time=0.5, stage=Stage.CAUSE)
    if attempt.draw and (review.doom or (review.mistake and review.mistake.trick == 1)):
        review.first_trick = first = _first_trick(attempt, budget)
        if first.before is not Verdict.DOOMED:
            judged = {Verdict.CHANCE: Cause.DRAW, Verdict.DOOMED: Cause.PLAY}
            review.cause = judged.get(first.after, Cause.UNKNOWN)
            if first.before is Verdict.UNKNOWN:
                review.cause = Cause.UNKNOWN
            return
    if not review.doom:
        known = review.mistake or (review.start is not Verdict.UNKNOWN and not attempt.draw)
        review.cause = Cause.PLAY if known else Cause.UNKNOWN
    else:
        review.cause = _cause_of_doom(review.doom, attempt, budget)


def _cause_of_doom(doom: Doom, attempt: Attempt, budget: Budget) -> Cause:
    """The last choice that could still have saved it. The rescue that shows this is noted in `doom`."""
    if attempt.distress and (kept := no_pass(attempt, budget)).verdict is not Verdict.DOOMED:
        doom.distress = kept if kept.solution else None
        return Cause.PASS if kept.solution else Cause.UNKNOWN
    if not has_other_choices(attempt):
        return Cause.DEAL
    doom.draft = rescue = other_draft(attempt, budget)
    if attempt.distress and rescue.verdict is Verdict.DOOMED:
        # The draft came first, so it is not judged with a pass that was made for other owners.
        rescue = other_draft(unpassed(attempt), budget)
        doom.both = rescue if rescue.solution else None
    return {Verdict.WINNABLE: Cause.DRAFT, Verdict.DOOMED: Cause.DEAL}.get(rescue.verdict, Cause.UNKNOWN)


def _first_trick(attempt: Attempt, budget: Budget) -> FirstTrick:
    blind = replace(attempt, draw=None, tricks=attempt.tricks[:1])
    after = budget.decide(blind)
    if after.solution:
        return FirstTrick(Verdict.CHANCE, Verdict.CHANCE)
    before = budget.decide(blind.with_plays([])) if blind.tricks else after
    if not before.solution:
        return FirstTrick(before.verdict, after.verdict)
    doomed = after.verdict is Verdict.DOOMED
    mistake = find_mistake(blind, before.solution, len(blind.plays), budget) if doomed else None
    return FirstTrick(Verdict.CHANCE, after.verdict, mistake)


def add_reasons(review: Review, budget: Budget, seed: int) -> None:
    """Why the deal was doomed and what would have saved it; or which cards keep the win."""
    attempt, first, start = review.attempt, review.first_trick, review.attempt.with_plays([])
    if doom := review.doom:
        core = _explain_doom(doom, start, budget)
        if review.cause not in (Cause.DRAW, Cause.PLAY):
            _add_rescues(doom, start, core, budget)
    if first and first.after is Verdict.CHANCE and len(attempt.plays) >= attempt.seats:
        _explain_draw(first, replace(attempt, tricks=attempt.tricks[:1]), budget, seed)
    if (
        review.line
        and (attempt.tricks or review.slip)
        and not (attempt.awaits_draw or attempt.has_open_choices)
    ):
        verdicts = _extra(budget, Stage.NEXT_CARDS).card_verdicts(attempt)
        review.next_cards = verdicts | {review.line.plays[len(attempt.plays)]: Verdict.WINNABLE}


def explain_mistake(review: Review, budget: Budget) -> None:
    """What the losing card broke, and whether a second card did separate harm."""
    attempt = review.attempt
    if review.mistake and not attempt.awaits_draw:
        review.mistake = first = explained(review.mistake, attempt, _extra(budget, Stage.BROKE))
        if not review.first_trick:
            review.second_mistake = second_mistake(attempt, first, _extra(budget, Stage.SECOND_MISTAKE))


def _extra(budget: Budget, stage: Stage) -> Budget:
    return budget.within(EXTRA_NODES, time=0.5, stage=stage)


def _explain_draw(first: FirstTrick, drawn: Attempt, budget: Budget, seed: int) -> None:
    blind, dice, part = replace(drawn, draw=None), Dice("draws", seed), _extra(budget, Stage.DRAWS)
    while first.draws_tried < DRAWS_TRIED:
        if (verdict := part.verdict(with_random_draw(blind, dice))) is Verdict.UNKNOWN:
            break
        first.draws_tried += 1
        first.draws_winning += verdict is Verdict.WINNABLE
    part = _extra(budget, Stage.BROKE)
    first.broke = blocked_goals(drawn, Subsets(drawn).core(part, smallest_up_to=2), part)
    first.argument = argument_for(drawn, first.broke) if first.broke else find_argument(drawn)


def _explain_doom(doom: Doom, start: Attempt, budget: Budget) -> frozenset[TaskId] | None:
    """Fill in why it was doomed, and return the tasks of the core."""
    subsets, doom.argument = Subsets(start), find_argument(start)
    # Open choices multiply the cases of each subset, so only settled tasks may take all the time they need.
    patient = budget.within(EXTRA_NODES if start.has_open_choices else None, time=0.5, stage=Stage.CORE)
    suspects = doom.argument.tasks if doom.argument else None
    core = subsets.core(patient, suspects, smallest_up_to=2 if len(start.tasks) <= 12 else 1)
    doom.core = blocked_goals(start, core, _extra(budget, Stage.CORE))
    if doom.core:
        doom.argument = argument_for(start, doom.core)
    if start.tasks and (most := subsets.most_tasks(_extra(budget, Stage.MOST_TASKS))) is not None:
        doom.most_tasks = tuple(task.card for task in only(start, most).tasks)
    return core


def _add_rescues(doom: Doom, start: Attempt, core: frozenset[TaskId] | None, budget: Budget) -> None:
    def extra() -> Budget:
        return _extra(budget, Stage.RESCUES)

    if not doom.draft and has_other_choices(start):
        doom.draft = other_draft(start, extra())
    if doom.draft and doom.draft.solution:
        doom.draft = nearest_draft(start, doom.draft.solution, core, extra())
    if doom.both and doom.both.solution:
        doom.both = nearest_draft(unpassed(start), doom.both.solution, None, extra())
    if not doom.distress:
        hopeless = any(argument.survives_a_pass for argument in arguments(start))
        doom.distress = Rescue(Verdict.DOOMED) if hopeless else other_pass(start, extra())
    if doom.draft and not (doom.draft.solution or doom.distress.solution or doom.both):
        doom.both = other_pass(undrafted(start), extra())
