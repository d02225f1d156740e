"""One deal of a study, played by the hidden-hand crew: a row."""

from dataclasses import replace
from time import perf_counter

from crewsolve.analysis.estimate.drafts import Draft, SeededDeal
from crewsolve.analysis.estimate.result import Row
from crewsolve.analysis.estimate.rows import Job, verdict_columns
from crewsolve.analysis.estimate.study import Cell, Study
from crewsolve.analysis.solve.solving import solve_valid
from crewsolve.crew.weights import weights_id, weights_path
from crewsolve.model.answer import Verdict
from crewsolve.support.errors import BadInput

_PROOF_SECONDS = 5.0


def play_row(study: Study, job: Job) -> Row:
    from crewsolve.analysis.advise.playing import play_valid

    assert study.hidden
    if weights_id(weights_path()) != study.hidden.weights:
        raise BadInput("A worker has other weights than this run.", hint="Check its CREWSOLVE_WEIGHTS.")
    start, row = perf_counter(), job.fields
    seeded = SeededDeal(*job.cell, study.seed, job.deal, challenge=study.challenge)
    for column, (draft, distress) in verdict_columns(study).items():
        played = play_valid(
            seeded.under(draft),
            samples=study.hidden.samples,
            seed=study.seed,
            distress=distress,
            radio=study.hidden.radio,
        )
        row[column] = played.outcome.value
    return {**row, "seconds": round(perf_counter() - start, 6)}


def all_doomed(study: Study, cell: Cell, draft: Draft, deals: int) -> bool:
    """Whether it is proved that no crew could have won any of these deals. Mostly the first settles it."""
    for index in range(deals):
        seeded = SeededDeal(*cell, study.seed, index, challenge=study.challenge)
        attempt = replace(seeded.under(draft), draw=None)  # The bots may come to another draw.
        if (
            solve_valid(attempt, distress=study.distress, timeout=_PROOF_SECONDS).verdict
            is not Verdict.DOOMED
        ):
            return False
    return True
