"""Which tasks are to blame in a doomed position, and how many could be done."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import combinations

from crewsolve.analysis.review.budget import QUESTION_NODES, Budget
from crewsolve.analysis.review.explain import Argument, find_argument
from crewsolve.analysis.review.findings import Blocked
from crewsolve.model.answer import Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.model.choices import Split, may_own, open_splits, token_choices
from crewsolve.model.conditions import Condition
from crewsolve.model.game import Game
from crewsolve.model.goals.algebra import AllOf
from crewsolve.model.referee import Status, judge_task
from crewsolve.model.tasks import TaskCard, TaskId, card_tasks, task_order

Tasks = frozenset[TaskId]
MOST_SUBSETS = 20_000  # Looked at while searching for the most tasks; few of them reach the solver.


def only(attempt: Attempt, cards: Iterable[TaskId]) -> Attempt:
    """The attempt with just these tasks. They keep their owners and tokens, and so their relative order."""
    kept = set(cards)
    predictions = {card: tricks for card, tricks in attempt.predictions.items() if card in kept}
    tasks = tuple(task for task in attempt.tasks if task.card in kept)
    return replace(attempt, tasks=tasks, predictions=predictions)


def with_goals(attempt: Attempt, tasks: Iterable[TaskId], conditions: Iterable[Condition]) -> Attempt:
    """The attempt with just these tasks and conditions."""
    return replace(only(attempt, tasks), mission=replace(attempt.rules, conditions=tuple(conditions)))


def _verdict(attempt: Attempt, budget: Budget) -> Verdict:
    """Some dooms that take a search long are plain to see."""
    if budget.ran_out():
        return Verdict.UNKNOWN
    if find_argument(attempt):
        budget.charge(QUESTION_NODES)
        return Verdict.DOOMED
    return budget.verdict(attempt)


class Subsets:
    """Verdicts on some of a doomed attempt's tasks. Fewer tasks are never harder, which settles most."""

    def __init__(self, attempt: Attempt) -> None:
        self._attempt = attempt
        self.tasks = [task.card for task in attempt.tasks]
        self._doomed: list[Tasks] = [frozenset(self.tasks)]
        self._winnable: list[Tasks] = [] if attempt.rules.conditions or attempt.draw else [frozenset()]

    def verdict(self, cards: Tasks, budget: Budget) -> Verdict:
        if any(known <= cards for known in self._doomed):
            return Verdict.DOOMED
        if any(cards <= known for known in self._winnable):
            return Verdict.WINNABLE
        if budget.ran_out():
            return Verdict.UNKNOWN
        verdict = Verdict.DOOMED
        for case in self._cases(cards):
            if (answer := _verdict(case, budget)) is not Verdict.DOOMED:
                verdict = answer
                break
        if verdict is not Verdict.UNKNOWN:
            (self._doomed if verdict is Verdict.DOOMED else self._winnable).append(cards)
        return verdict

    def core(self, budget: Budget, within: Tasks | None = None, *, smallest_up_to: int = 0) -> Tasks | None:
        """Tasks that are doomed together with none to spare, or None if that is not established.

        `within` must be doomed. Sets of up to `smallest_up_to` tasks are tried first, as they explain best.
        """
        cards = [card for card in self.tasks if within is None or card in within]
        for size in range(min(smallest_up_to, len(cards) - 1) + 1):
            for few in combinations(cards, size):
                if self.verdict(frozenset(few), budget) is Verdict.DOOMED:
                    return self._shrunk(list(few), budget)
        return self._shrunk(cards, budget)

    def most_tasks(self, budget: Budget) -> Tasks | None:
        """A largest set of tasks that can be done, or None if there is none or it is not established."""
        sizes = range(len(self.tasks) - 1, -1, -1)
        subsets = (frozenset(cards) for size in sizes for cards in combinations(self.tasks, size))
        for cards, _ in zip(subsets, range(MOST_SUBSETS), strict=False):
            if budget.ran_out():
                break
            if any(known <= cards for known in self._doomed):
                continue
            verdict = self.verdict(cards, budget)
            if verdict is not Verdict.DOOMED:
                return cards if verdict is Verdict.WINNABLE else None
            self.core(budget, cards)  # It rules out many sets that are still to come.
        return None

    def _shrunk(self, cards: list[TaskId], budget: Budget) -> Tasks | None:
        kept = frozenset(cards)
        for card in reversed(cards):
            verdict = self.verdict(kept - {card}, budget)
            if verdict is Verdict.UNKNOWN:
                return None
            if verdict is Verdict.DOOMED:
                kept -= {card}
        return kept

    def _cases(self, cards: Tasks) -> Iterator[Attempt]:
        """These tasks, with every choice of owners and tokens that the whole attempt leaves open."""
        attempt = self._attempt
        unowned = [task.card for task in attempt.tasks if task.owner is None and task.card in cards]
        if unowned and not card_tasks(attempt.tasks):
            yield _with_blanks(attempt, cards)
            return
        splits = open_splits(attempt) if unowned else []
        layouts = dict.fromkeys(only(replace(attempt, tasks=t), cards).tasks for t in token_choices(attempt))
        for seats in _sharings(len(unowned), splits):
            owners = dict(zip(unowned, seats, strict=True))
            if not all(may_own(attempt, seat, card) for card, seat in owners.items()):
                continue
            for layout in layouts:
                tasks = tuple(task._replace(owner=owners.get(task.card, task.owner)) for task in layout)
                yield replace(only(attempt, cards), tasks=tasks)


def _with_blanks(attempt: Attempt, cards: Tasks) -> Attempt:
    """Each other task asks nothing, yet is handed out as before. So one question covers all legal owners."""

    def blank(card: TaskId) -> TaskId:
        if card in cards or not isinstance(card, TaskCard):
            return card
        return TaskCard(f"blank {card.id}", AllOf(()), card.difficulty, card.commander_barred)

    return replace(
        only(attempt, cards), tasks=tuple(task._replace(card=blank(task.card)) for task in attempt.tasks)
    )


def _sharings(count: int, splits: list[Split]) -> Iterator[tuple[int, ...]]:
    """Every choice of seats for `count` tasks that one of the splits has room for."""
    if not count:
        yield ()
        return
    for seat in range(len(splits[0])):
        rests = [(*split[:seat], split[seat] - 1, *split[seat + 1 :]) for split in splits if split[seat]]
        if rests:
            yield from ((seat, *others) for others in _sharings(count - 1, rests))


def blocked_goals(doomed: Attempt, core: Tasks | None, budget: Budget) -> Blocked | None:
    """The tasks of `core`, with the conditions that it takes to doom them."""
    if core is None:
        return None
    rest = only(doomed, core)
    unordered = replace(rest, tasks=tuple(task._replace(token=None) for task in rest.tasks))
    ordered = bool(task_order(rest.tasks)) and (
        rest.has_open_choices or budget.verdict(unordered) is not Verdict.DOOMED
    )
    # With open owners, fewer tasks would be handed out in other ways.
    asked = _with_blanks(doomed, core) if doomed.has_open_choices and not card_tasks(doomed.tasks) else rest
    return Blocked(tuple(task.card for task in rest.tasks), _guilty_conditions(asked, budget), ordered)


def _guilty_conditions(attempt: Attempt, budget: Budget) -> tuple[Condition, ...]:
    """The conditions that a doomed attempt needs to be doomed. Any that may be needed is kept.

    Where there is a choice, those that an argument covers are best kept, so the first round spares them.
    """
    kept, tasks = attempt.rules.conditions, [task.card for task in attempt.tasks]
    for by_argument in (True, False):
        for condition in kept:
            rest = tuple(each for each in kept if each is not condition)
            trial = with_goals(attempt, tasks, rest)
            if not (rest or tasks) or budget.ran_out():
                continue
            if find_argument(trial) if by_argument else budget.verdict(trial) is Verdict.DOOMED:
                kept = rest
    return kept


def argument_for(position: Attempt, blocked: Blocked) -> Argument | None:
    """An argument that is about these goals: it needs all of the tasks that are still to do, and no other."""
    argument = find_argument(with_goals(position, blocked.tasks, blocked.conditions))
    if not argument:
        return None
    tricks = Game(position).tricks
    to_do = {
        task.card
        for task in only(position, blocked.tasks).tasks
        if judge_task(task, position, tricks).status is not Status.WON
    }
    return argument if argument.tasks == to_do else None
