"""The first card after which no win was left, what it broke, and any second card that did harm of its own."""

from dataclasses import replace

from crewsolve.analysis.review.budget import Budget
from crewsolve.analysis.review.causes.tasks_to_blame import Subsets, argument_for, blocked_goals, with_goals
from crewsolve.analysis.review.findings import Blocked, Mistake
from crewsolve.model.answer import Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.conditions import Condition
from crewsolve.model.game import Game, replay
from crewsolve.model.referee import Status, judge_task
from crewsolve.model.tasks import TaskId, task_order

Goal = TaskId | Condition  # A task, by its card, or a condition.


def find_mistake(attempt: Attempt, win: Attempt, doomed_at: int, budget: Budget) -> Mistake | None:
    """Bisect between the start, which `win` wins, and the doomed position after `doomed_at` cards.

    None if time runs out.
    """
    plays = attempt.plays

    def shared(line: Attempt) -> int:
        same = (ours is theirs for ours, theirs in zip(plays, line.plays, strict=False))
        return [*same, False].index(False)

    step = shared(win)
    while doomed_at - step > 1:
        middle = (step + doomed_at) // 2
        decision = budget.decide(attempt.with_plays(plays[:middle]))
        if decision.solution:
            win, step = decision.solution, shared(decision.solution)
        elif decision.verdict is Verdict.DOOMED:
            doomed_at = middle
        else:
            return None
    before = attempt.with_plays(plays[:step])
    game, verdicts = Game(before), budget.card_verdicts(before)
    verdicts |= {plays[step]: Verdict.DOOMED, win.plays[step]: Verdict.WINNABLE}
    trick = len(game.tricks) + 1
    return Mistake(
        trick,
        game.turn,
        plays[step],
        instead=tuple(card for card in verdicts if verdicts[card] is Verdict.WINNABLE),
        undecided=tuple(card for card in verdicts if verdicts[card] is Verdict.UNKNOWN),
        step=step,
        line=_without_later_radio(win, trick),
    )


def _without_later_radio(win: Attempt, trick: int) -> Attempt:
    return replace(win, radio=tuple(signal for signal in win.radio if signal.before_trick <= trick))


def with_line_through(mistake: Mistake, card: Card, attempt: Attempt, budget: Budget) -> Mistake:
    """The mistake with a winning line that plays `card` instead, if that card keeps the win."""
    if card not in mistake.instead or mistake.line.plays[mistake.step] is card:
        return mistake
    win = budget.decide(attempt.with_plays([*attempt.plays[: mistake.step], card])).solution
    return replace(mistake, line=_without_later_radio(win, mistake.trick)) if win else mistake


def explained(mistake: Mistake, attempt: Attempt, budget: Budget) -> Mistake:
    """The mistake with what it broke."""
    after = attempt.with_plays(attempt.plays[: mistake.step + 1])
    # Of several tasks that it broke, the table will want to hear of the one that it saw fail.
    seen = _seen_to_fail(attempt)
    after = replace(after, tasks=tuple(sorted(after.tasks, key=lambda task: task.card not in seen)))
    broke = blocked_goals(after, Subsets(after).core(budget, smallest_up_to=2), budget)
    if not broke or len(attempt.plays) < mistake.trick * attempt.seats:
        return replace(mistake, broke=broke)
    finished = replace(attempt, tricks=attempt.tricks[: mistake.trick])
    return replace(mistake, broke=broke, argument=argument_for(finished, broke))


def _seen_to_fail(attempt: Attempt) -> list[TaskId]:
    """The task cards that fell in the trick that ended the mission, and the other tasks that failed in it."""
    game = Game(attempt)
    if not (ended := game.judged.trick):
        return []
    lost = Status.LOST, ended
    failed = [
        task.card
        for task in attempt.tasks
        if judge_task(task, attempt, game.tricks, game.current)[:2] == lost
    ]
    return [*attempt.tricks[ended - 1], *failed]


def second_mistake(attempt: Attempt, first: Mistake, budget: Budget) -> Mistake | None:
    """The card behind the loss that the table saw, if that loss has nothing to do with what `first` broke.

    Once no win is left, some goal has to go. So a card counts only if it gave its goals up for nothing:
    each card of `instead` keeps them, along with as many of the other goals as were possible after it.
    """
    ending = replay(attempt)
    if not first.broke or ending.status is not Status.LOST:
        return None
    attempt = replace(attempt, tricks=attempt.tricks[: ending.trick])
    goals: list[Goal] = [*(task.card for task in attempt.tasks), *attempt.rules.conditions]
    broken: list[Goal] = [*first.broke.tasks, *first.broke.conditions]
    lost = _seen_lost(attempt, [goal for goal in goals if goal not in broken])
    if not lost or _seen_lost(attempt, broken):
        return None
    plays, alone = attempt.plays, _asking(attempt, lost)
    win = budget.decide(alone.with_plays(plays[: first.step + 1])).solution
    if not win or not (second := find_mistake(alone, win, len(plays), budget)):
        return None
    after, kept = attempt.with_plays(plays[: second.step + 1]), list[Goal]()
    for goal in (goal for goal in goals if goal not in lost):
        if budget.verdict(_asking(after, [*kept, goal])) is not Verdict.DOOMED:
            kept.append(goal)
    verdicts = budget.card_verdicts(_asking(attempt.with_plays(plays[: second.step]), [*kept, *lost]))
    # To play the card of a task that is given up would only lose another way.
    given_up = [goal for goal in goals if goal not in (*kept, *lost)]
    instead = tuple(card for card in verdicts if verdicts[card] is Verdict.WINNABLE and card not in given_up)
    tasks = tuple(task.card for task in alone.tasks)
    broke = Blocked(tasks, alone.rules.conditions, ordered=bool(task_order(alone.tasks)))
    return replace(second, instead=instead, undecided=(), broke=broke) if instead else None


def _asking(attempt: Attempt, goals: list[Goal]) -> Attempt:
    tasks = [goal for goal in goals if isinstance(goal, TaskId)]
    return with_goals(attempt, tasks, (goal for goal in goals if not isinstance(goal, TaskId)))


def _seen_lost(attempt: Attempt, goals: list[Goal]) -> list[Goal]:
    """Some of `goals` that the referee rules lost, none of them spare. Empty if there are none."""
    if replay(_asking(attempt, goals)).status is not Status.LOST:
        return []
    for goal in reversed(goals):
        rest = [other for other in goals if other is not goal]
        if replay(_asking(attempt, rest)).status is Status.LOST:
            goals = rest
    return goals
