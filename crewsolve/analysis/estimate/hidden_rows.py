"""One deal of a study, played by the hidden-hand crew: a row."""

from time import perf_counter

from crewsolve.analysis.estimate.drafts import SeededDeal
from crewsolve.analysis.estimate.result import Row
from crewsolve.analysis.estimate.rows import Job, verdict_columns
from crewsolve.analysis.estimate.study import Study
from crewsolve.crew.weights import weights_id, weights_path
from crewsolve.support.errors import BadInput


def play_row(study: Study, job: Job) -> Row:
    from crewsolve.analysis.advise.playing import play_valid

    assert study.hidden
    if weights_id(weights_path()) != study.hidden.weights:
        raise BadInput("A worker has other weights than this run.", hint="Check its CREWSOLVE_WEIGHTS.")
    start, row = perf_counter(), job.fields
    seeded = SeededDeal(*job.cell, study.seed, job.deal, challenge=study.challenge)
    for column, (draft, distress) in verdict_columns(study).items():
        played = play_valid(
            seeded.under(draft), samples=study.hidden.samples, seed=study.seed, distress=distress
        )
        row[column] = played.outcome.value
    return {**row, "seconds": round(perf_counter() - start, 6)}
