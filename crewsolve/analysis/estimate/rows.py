"""One deal of a study, solved: a row."""

import threading
from collections.abc import Iterator
from time import perf_counter
from typing import NamedTuple

from crewsolve.analysis.engines import decide, decide_with_pass, load_engine
from crewsolve.analysis.estimate.drafts import Draft, SeededDeal
from crewsolve.analysis.estimate.forgiveness import Walk, walk
from crewsolve.analysis.estimate.result import Row
from crewsolve.analysis.estimate.study import Cell, Study
from crewsolve.model.answer import Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.support.deadline import Deadline

# Most of a row is Python, so threads of one Dask worker would only use up each other's time limits.
_ONE_AT_A_TIME = threading.Lock()


class Job(NamedTuple):
    cell: Cell
    deal: int

    @property
    def fields(self) -> Row:
        return {**self.cell.fields, "deal": self.deal}


def jobs(study: Study, deals: int, start: int = 0) -> Iterator[Job]:
    """Deal 0 of every cell, then deal 1, and so on, from row number `start`.

    In this order a shorter run is the start of a longer one, and an interrupted run has covered every cell.
    """
    cells = study.cells
    for number in range(start, deals * len(cells)):
        yield Job(cells[number % len(cells)], number // len(cells))


def verdict_column(draft: Draft, distress: bool) -> str:
    return f"{draft}_distress" if distress else draft.value


def verdict_columns(study: Study) -> dict[str, tuple[Draft, bool]]:
    signals = (False, True) if study.distress else (False,)
    return {verdict_column(draft, signal): (draft, signal) for draft in study.drafts for signal in signals}


def walk_columns(draft: Draft) -> tuple[str, str]:
    """The columns of a Walk."""
    return f"{draft}_weight", f"{draft}_guided"


def solve_row(study: Study, job: Job) -> Row:
    with _ONE_AT_A_TIME:
        load_engine()
        start = perf_counter()
        seeded = SeededDeal(*job.cell, study.seed, job.deal, challenge=study.challenge)
        questions = _Questions(seeded, study.timeout)
        row = job.fields
        for column, (draft, distress) in verdict_columns(study).items():
            row[column] = questions.verdict(draft, distress).value
        for draft in study.walked_drafts:
            row.update(zip(walk_columns(draft), questions.walk(draft), strict=True))
        return {**row, "seconds": round(perf_counter() - start, 6)}


class _Questions:
    """Verdicts about one deal, each solved once, and only if no narrower question is already won.

    The narrower questions are asked whether or not the study reports them. So even where time runs out, a
    verdict does not depend on which drafts were asked for.
    """

    def __init__(self, seeded: SeededDeal, timeout: float | None) -> None:
        self._seeded, self._timeout = seeded, timeout
        self._attempts: dict[Draft, Attempt] = {}
        self._solved: dict[tuple[object, ...], Verdict] = {}

    def verdict(self, draft: Draft, distress: bool = False) -> Verdict:
        unaided = self._verdict(draft, must_pass=False)
        if not distress or unaided is Verdict.WINNABLE:
            return unaided
        passed = self._verdict(draft, must_pass=True)
        return unaided if passed is Verdict.DOOMED else passed

    def walk(self, draft: Draft) -> Walk:
        attempt = self._attempt(draft)
        # With a draw the verdict is about the sampled one, while the walk makes its own.
        if not attempt.rules.draw and self.verdict(draft) is Verdict.DOOMED:
            return Walk(0.0)
        return walk(attempt, self._seeded.dice("walk"), Deadline(self._timeout))

    def _verdict(self, draft: Draft, must_pass: bool) -> Verdict:
        narrower = (Draft.SENSIBLE, Draft.RANDOM) if draft is Draft.BEST else ()
        if any(self._verdict(other, must_pass) is Verdict.WINNABLE for other in narrower):
            return Verdict.WINNABLE
        attempt = self._attempt(draft)
        question = attempt.tasks, tuple(attempt.roles.items()), must_pass  # Drafts often coincide.
        if question not in self._solved:
            ask = decide_with_pass if must_pass else decide
            self._solved[question] = ask(attempt, Deadline(self._timeout)).verdict
        return self._solved[question]

    def _attempt(self, draft: Draft) -> Attempt:
        if draft not in self._attempts:
            self._attempts[draft] = self._seeded.under(draft)
        return self._attempts[draft]
