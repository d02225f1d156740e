"""Rows summed up as they come: one summary row for each goal, player count and draft."""

import math
from collections import Counter, defaultdict
from itertools import product

from crewsolve.analysis.estimate.drafts import Draft
from crewsolve.analysis.estimate.hidden_rows import all_doomed
from crewsolve.analysis.estimate.intervals import Weights, share_interval
from crewsolve.analysis.estimate.result import Row
from crewsolve.analysis.estimate.rows import verdict_column, verdict_columns, walk_columns
from crewsolve.analysis.estimate.study import Study
from crewsolve.model.answer import Verdict
from crewsolve.model.referee import Status
from crewsolve.support.shares import wilson

_FORGIVENESS_FIELDS = ("forgiveness", "bits", "bits_low", "bits_high", "effective_walks", "unguided_walks")


class StudyTotals:
    """Takes rows in the order of `jobs`, and keeps none of them."""

    def __init__(self, study: Study) -> None:
        self.study = study
        self.rows = 0
        self._verdict_columns = list(verdict_columns(study))
        self._cells = [_CellTotals() for _ in study.cells]

    def add(self, row: Row) -> None:
        cell = self._cells[self.rows % len(self._cells)]
        for column in self._verdict_columns:
            cell.verdicts[column][row[column]] += 1
        for draft in self.study.walked_drafts:
            weight, guided = walk_columns(draft)
            cell.weights[draft].add(row[weight])
            cell.unguided[draft] += not row[guided]
        self.rows += 1

    def summary(self) -> list[Row]:
        """Cells that have no deal yet are left out."""
        counts = self._games if self.study.hidden else self._counts
        rows = [
            {**cell.fields, "draft": draft.value, **counts(totals, draft), **self._walks(totals, draft)}
            for cell, totals in zip(self.study.cells, self._cells[: self.rows], strict=False)
            for draft in self.study.drafts
        ]
        if self.study.hidden:
            for row, (cell, draft) in zip(rows, product(self.study.cells, self.study.drafts), strict=False):
                row["none_winnable"] = not row["won"] and all_doomed(self.study, cell, draft, row["deals"])
        return rows

    def _counts(self, cell: "_CellTotals", draft: Draft) -> Row:
        counts = cell.verdicts[verdict_column(draft, self.study.distress)]
        deals, winnable, unknown = counts.total(), counts[Verdict.WINNABLE], counts[Verdict.UNKNOWN]
        low, high = share_interval(winnable, unknown, deals)
        fields = {
            "distress": self.study.distress,
            "deals": deals,
            "winnable": winnable,
            "doomed": counts[Verdict.DOOMED],
            "unknown": unknown,
            "share": winnable / deals,
            "low": low,
            "high": high,
        }
        if self.study.distress:
            unaided = cell.verdicts[verdict_column(draft, False)]
            fields["winnable_without_distress"] = unaided[Verdict.WINNABLE]
            fields["unknown_without_distress"] = unaided[Verdict.UNKNOWN]
        return fields

    def _games(self, cell: "_CellTotals", draft: Draft) -> Row:
        assert self.study.hidden
        counts = cell.verdicts[verdict_column(draft, self.study.distress)]
        deals, won = counts.total(), counts[Status.WON]
        low, high = wilson(won, deals)
        fields = {
            "crew": "hidden",
            **self.study.hidden.fields,
            "distress": self.study.distress,
            "deals": deals,
            "won": won,
            "lost": counts[Status.LOST],
            "share": won / deals,
            "low": low,
            "high": high,
            # Each attempt has a new deal, so their number is geometric. None stands for infinity.
            "attempts": deals / won if won else None,
            "attempts_low": 1 / high,
            "attempts_high": 1 / low if low else None,
        }
        if self.study.distress:
            fields["won_without_distress"] = cell.verdicts[verdict_column(draft, False)][Status.WON]
        return fields

    def _walks(self, cell: "_CellTotals", draft: Draft) -> Row:
        if draft not in self.study.walked_drafts:
            return dict.fromkeys(_FORGIVENESS_FIELDS) if self.study.forgiveness else {}
        weights = cell.weights[draft]
        low, high = weights.interval
        chances = weights.mean, _bits(weights.mean), _bits(high), _bits(low)
        values = *chances, weights.effective_count, cell.unguided[draft]
        return dict(zip(_FORGIVENESS_FIELDS, values, strict=True))


class _CellTotals:
    def __init__(self) -> None:
        self.verdicts: dict[str, Counter[str]] = defaultdict(Counter)
        self.weights: dict[Draft, Weights] = defaultdict(Weights)
        self.unguided: Counter[Draft] = Counter()


def _bits(chance: float) -> float | None:
    """The number of coin tosses that are as hard to call. None for no chance: JSON has no infinity."""
    return math.log2(1 / chance) if chance else None
