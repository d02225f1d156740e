"""Which tasks are to blame in a doomed position, and how many could be done."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import combinations, product

from crewsolve.analysis.review.budget import Effort
from crewsolve.analysis.review.explain import find_argument
from crewsolve.model.answer import Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.choices import open_splits, token_choices
from crewsolve.model.conditions import Condition

Tasks = frozenset[Card]
MOST_SUBSETS = 20_000  # Looked at while searching for the most tasks; few of them reach the solver.


def only(attempt: Attempt, cards: Iterable[Card]) -> Attempt:
    """The attempt with just these tasks. They keep their owners and tokens, and so their relative order."""
    kept = set(cards)
    return replace(attempt, tasks=tuple(task for task in attempt.tasks if task.card in kept))


def _verdict(attempt: Attempt, effort: Effort) -> Verdict:
    """Some dooms that take a search long are plain to see."""
    return Verdict.DOOMED if find_argument(attempt) else effort.verdict(attempt)


class Subsets:
    """Verdicts on some of a doomed attempt's tasks. Fewer tasks are never harder, which settles most."""

    def __init__(self, attempt: Attempt) -> None:
        self._attempt = attempt
        self.tasks = [task.card for task in attempt.tasks]
        self._doomed: list[Tasks] = [frozenset(self.tasks)]
        self._winnable: list[Tasks] = [] if attempt.rules.conditions or attempt.draw else [frozenset()]

    def verdict(self, cards: Tasks, effort: Effort) -> Verdict:
        if any(known <= cards for known in self._doomed):
            return Verdict.DOOMED
        if any(cards <= known for known in self._winnable):
            return Verdict.WINNABLE
        verdict = Verdict.DOOMED
        for case in self._cases(cards):
            if (answer := _verdict(case, effort)) is not Verdict.DOOMED:
                verdict = answer
                break
        if verdict is not Verdict.UNKNOWN:
            (self._doomed if verdict is Verdict.DOOMED else self._winnable).append(cards)
        return verdict

    def core(self, effort: Effort, within: Tasks | None = None, *, smallest_up_to: int = 0) -> Tasks | None:
        """Tasks that are doomed together with none to spare, or None if that is not established.

        `within` must be doomed. Sets of up to `smallest_up_to` tasks are tried first, as they explain best.
        """
        cards = [card for card in self.tasks if within is None or card in within]
        for size in range(min(smallest_up_to, len(cards) - 1) + 1):
            for few in combinations(cards, size):
                if self.verdict(frozenset(few), effort) is Verdict.DOOMED:
                    return self._shrunk(list(few), effort)
        return self._shrunk(cards, effort)

    def most_tasks(self, effort: Effort) -> Tasks | None:
        """A largest set of tasks that can be done, or None if there is none or it is not established."""
        sizes = range(len(self.tasks) - 1, -1, -1)
        subsets = (frozenset(cards) for size in sizes for cards in combinations(self.tasks, size))
        for cards, _ in zip(subsets, range(MOST_SUBSETS), strict=False):
            if any(known <= cards for known in self._doomed):
                continue
            verdict = self.verdict(cards, effort)
            if verdict is not Verdict.DOOMED:
                return cards if verdict is Verdict.WINNABLE else None
            self.core(effort, cards)  # It rules out many sets that are still to come.
        return None

    def _shrunk(self, cards: list[Card], effort: Effort) -> Tasks | None:
        kept = frozenset(cards)
        for card in reversed(cards):
            verdict = self.verdict(kept - {card}, effort)
            if verdict is Verdict.UNKNOWN:
                return None
            if verdict is Verdict.DOOMED:
                kept -= {card}
        return kept

    def _cases(self, cards: Tasks) -> Iterator[Attempt]:
        """These tasks, with every choice of owners and tokens that the whole attempt leaves open."""
        attempt = self._attempt
        unowned = [task.card for task in attempt.tasks if task.owner is None and task.card in cards]
        splits = open_splits(attempt) if unowned else []
        layouts = dict.fromkeys(only(replace(attempt, tasks=t), cards).tasks for t in token_choices(attempt))
        for seats in product(range(attempt.seats), repeat=len(unowned)):
            if not seats or any(all(seats.count(seat) <= split[seat] for seat in seats) for split in splits):
                owners = dict(zip(unowned, seats, strict=True))
                for layout in layouts:
                    tasks = tuple(task._replace(owner=owners.get(task.card, task.owner)) for task in layout)
                    yield replace(attempt, tasks=tasks)


def guilty_conditions(attempt: Attempt, effort: Effort) -> tuple[Condition, ...]:
    """The conditions that a doomed attempt needs to be doomed. Any that may be needed is kept."""
    kept = attempt.rules.conditions
    for condition in attempt.rules.conditions:
        rest = tuple(each for each in kept if each is not condition)
        trial = replace(attempt, mission=replace(attempt.rules, conditions=rest))
        if (rest or attempt.tasks) and _verdict(trial, effort) is Verdict.DOOMED:
            kept = rest
    return kept
