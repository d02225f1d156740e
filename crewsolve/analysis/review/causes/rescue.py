"""What would have saved a doomed attempt: other owners, roles or predictions, or a distress pass."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, islice, product

from crewsolve.analysis.review.budget import Budget
from crewsolve.analysis.review.findings import Rescue, changes
from crewsolve.model.answer import Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.model.choices import (
    can_complete_owners,
    legal_splits,
    may_own,
    role_choices,
    split_of,
    token_choices,
)
from crewsolve.model.tasks import TaskCard, TaskId

MOST_CHANGES = 200_000  # Sets of changes looked at, legal or not, in the search for the nearest draft.


def undrafted(attempt: Attempt) -> Attempt:
    """The deal before anyone chose a task, a role or a prediction."""
    tasks = tuple(task._replace(owner=None) for task in attempt.tasks)
    return replace(attempt, tasks=tasks, roles={}, predictions={}, radio=(), tricks=())


def unpassed(attempt: Attempt) -> Attempt:
    """The deal before any pass. A draw may take a card that was passed, so it cannot outlive the pass."""
    return replace(
        attempt, distress=None, draw=None if attempt.distress else attempt.draw, radio=(), tricks=()
    )


def has_other_choices(attempt: Attempt) -> bool:
    """Whether the rules allow owners, roles, tokens or predictions that `attempt` does not."""
    if attempt.predictions:
        return True
    blank, splits = undrafted(attempt), legal_splits(attempt)
    if attempt.tasks == blank.tasks and not attempt.roles:
        return False
    one_way = splits == (split_of(attempt),) and max(splits[0]) == len(attempt.tasks)
    return not one_way or len(role_choices(blank)) * len(token_choices(blank)) > 1


def other_draft(attempt: Attempt, budget: Budget) -> Rescue:
    """Any legal owners, roles, token change and predictions that win. Predictions alone are tried first."""
    for kept in [*({it: n} for it, n in attempt.predictions.items() if len(attempt.predictions) > 1), {}]:
        if attempt.predictions and (win := budget.decide(_predicting(attempt, kept)).solution):
            return Rescue(Verdict.WINNABLE, win, nearest=True)
    return Rescue(*budget.decide(undrafted(attempt))[:2])


def _predicting(attempt: Attempt, predictions: dict[TaskCard, int]) -> Attempt:
    return replace(attempt, predictions=predictions, radio=(), tricks=())


def no_pass(attempt: Attempt, budget: Budget) -> Rescue:
    """A win with the hands as they were dealt, and the same owners and roles."""
    return Rescue(*budget.decide(unpassed(attempt))[:2])


def nearest_draft(attempt: Attempt, found: Attempt, core: frozenset[TaskId] | None, budget: Budget) -> Rescue:
    """A win that changes no more tasks and roles than `found`, and as few as possible.

    `core` is doomed as it stands, so a change of owners alone has to touch it.
    """
    if core and not core.isdisjoint(attempt.predictions):
        core = None  # With another prediction it may not be doomed.
    nearest = _nearest(_predicting(attempt, {}), found, core, budget)
    win = nearest.solution or found
    unmoved = [task.card for task in win.tasks if task in attempt.tasks]
    kept = {card: tricks for card, tricks in attempt.predictions.items() if card in unmoved}
    if kept.items() <= win.predictions.items():
        return nearest
    return replace(nearest, solution=budget.decide(_predicting(win, kept)).solution or win)


def _nearest(start: Attempt, found: Attempt, core: frozenset[TaskId] | None, budget: Budget) -> Rescue:
    proved = True
    for size in range(1, changes(start, found)):
        for tried, candidate in enumerate(islice(_changed(start, size), MOST_CHANGES), 1):
            if budget.ran_out():
                return Rescue(Verdict.WINNABLE, found)
            proved &= tried < MOST_CHANGES
            if not candidate or (core is not None and _keeps(start, candidate, core)):
                continue
            decision = budget.decide(candidate)
            if decision.solution:
                return Rescue(Verdict.WINNABLE, decision.solution, proved)
            proved &= decision.verdict is Verdict.DOOMED
        if not proved:
            break
    return Rescue(Verdict.WINNABLE, found, proved)


def _keeps(attempt: Attempt, other: Attempt, core: frozenset[TaskId]) -> bool:
    pairs = zip(attempt.tasks, other.tasks, strict=True)
    return attempt.roles == other.roles and all(old == new for old, new in pairs if old.card in core)


def _changed(attempt: Attempt, size: int) -> Iterator[Attempt | None]:
    """Each attempt with `size` changes, owners before tokens. An illegal one is None, to be counted."""
    splits = legal_splits(attempt)
    owned = [index for index, task in enumerate(attempt.tasks) if task.owner is not None]
    blank = undrafted(attempt)
    for laid_out, roles in product(token_choices(blank), role_choices(blank)):
        tasks = [new._replace(owner=old.owner) for old, new in zip(attempt.tasks, laid_out, strict=True)]
        base = replace(attempt, tasks=tuple(tasks), roles=roles)
        if (moves := size - changes(attempt, base)) < 0:
            continue
        for moved in combinations(owned, moves):
            for steps in product(range(1, attempt.seats), repeat=moves):
                owners = [task.owner for task in tasks]
                for index, step in zip(moved, steps, strict=True):
                    owners[index] = ((owners[index] or 0) + step) % attempt.seats
                counts = [owners.count(seat) for seat in range(attempt.seats)]
                if any(all(map(int.__le__, counts, split)) for split in splits):
                    shared = (task._replace(owner=owner) for task, owner in zip(tasks, owners, strict=True))
                    candidate = replace(base, tasks=tuple(shared))
                    yield candidate if _may_be_owned(candidate) else None
                else:
                    yield None


def _may_be_owned(attempt: Attempt) -> bool:
    """The rules that go beyond how many tasks each seat has."""
    allowed = all(owner is None or may_own(attempt, owner, card) for card, owner, _ in attempt.tasks)
    return allowed and (not attempt.rules.hardest_first or can_complete_owners(attempt))


def other_pass(attempt: Attempt, budget: Budget) -> Rescue:
    """A distress pass that wins. If the crew did pass: a different pass, or none."""
    return Rescue(*budget.decide(unpassed(attempt), distress=True)[:2])
