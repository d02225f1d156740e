"""Rows summed up by the task cards in their deals: which cards make an attempt hard.

A card is held against the other deals of the same missions and player count, so that one which only fits
into a hard mission is not blamed for that mission.
"""

from collections import Counter, defaultdict

from crewsolve.analysis.deals import deal
from crewsolve.analysis.estimate.drafts import Draft
from crewsolve.analysis.estimate.intervals import share_interval
from crewsolve.analysis.estimate.result import Row
from crewsolve.analysis.estimate.rows import verdict_column
from crewsolve.analysis.estimate.study import Study
from crewsolve.model.answer import Verdict
from crewsolve.model.cards import Card
from crewsolve.model.mission import Mission, Target
from crewsolve.model.referee import Status
from crewsolve.model.tasks import TaskId

Results = dict[int, Counter[str]]  # For each cell, by its place in the study: how often each result came.


def has_tasks(goal: Target) -> bool:
    return not isinstance(goal, Mission) or bool(goal.tasks or goal.difficulty or goal.fixed_tasks)


class TaskTotals:
    """Takes rows in the order of `jobs`. Each one's tasks are dealt again, so any stored rows will do."""

    def __init__(self, study: Study) -> None:
        self._study, self._cells, self._rows = study, study.cells, 0
        self._all: dict[Draft, Results] = defaultdict(lambda: defaultdict(Counter))
        self._with: dict[tuple[int, Draft, TaskId], Results] = defaultdict(lambda: defaultdict(Counter))

    def add(self, row: Row) -> None:
        study, place = self._study, self._rows % len(self._cells)
        goal, players = self._cells[place]
        tasks = deal(goal, players, study.seed, row["deal"], challenge=study.challenge).tasks
        for draft in study.drafts:
            result = row[verdict_column(draft, study.distress)]
            self._all[draft][place][result] += 1
            for task in tasks:
                self._with[players, draft, task.card][place][result] += 1
        self._rows += 1

    def summary(self) -> list[Row]:
        """A row for each player count, draft and task card, the hardest card first."""
        rows = [self._row(*key, results) for key, results in self._with.items()]
        drafts = list(Draft)
        return sorted(
            rows, key=lambda row: (row["players"], drafts.index(row["draft"]), row["effect"], row["task"])
        )

    def _row(self, players: int, draft: Draft, card: TaskId, results: Results) -> Row:
        study, counts = self._study, sum(results.values(), Counter())
        success, *others = (
            (Status.WON, Status.LOST) if study.hidden else (Verdict.WINNABLE, Verdict.DOOMED, Verdict.UNKNOWN)
        )
        deals, cells = counts.total(), self._all[draft]
        usual = sum(
            each.total() * cells[place][success] / cells[place].total() for place, each in results.items()
        )
        low, high = share_interval(counts[success], counts[Verdict.UNKNOWN], deals)
        return {
            "task": card.name,
            "words": study.game.says(card.words),
            "task_difficulty": None if isinstance(card, Card) else card.cost(max(3, players)),
            "players": players,
            "draft": draft.value,
            **({"crew": "hidden"} if study.hidden else {}),
            "distress": study.distress,
            "deals": deals,
            **{result.value: counts[result] for result in (success, *others)},
            "share": counts[success] / deals,
            "low": low,
            "high": high,
            "usual": usual / deals,
            "effect": (counts[success] - usual) / deals,
        }
