"""How hard missions are with open or with hidden hands, measured over many seeded deals."""

from collections.abc import Callable, Generator, Iterable
from contextlib import ExitStack, closing
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from crewsolve.analysis.advise.loading import compile_crew
from crewsolve.analysis.engines import compile_engine
from crewsolve.analysis.estimate.by_task import TaskTotals
from crewsolve.analysis.estimate.cluster import connect
from crewsolve.analysis.estimate.hidden_rows import play_row
from crewsolve.analysis.estimate.result import Estimate, Row
from crewsolve.analysis.estimate.row_file import as_stored, open_row_file
from crewsolve.analysis.estimate.rows import jobs, solve_row
from crewsolve.analysis.estimate.study import Missions, Numbers, Study
from crewsolve.analysis.estimate.summary import StudyTotals
from crewsolve.analysis.solve.solving import DEFAULT_TIMEOUT
from crewsolve.crew.weights import weights_id, weights_path
from crewsolve.support.errors import BadInput
from crewsolve.support.inputs import noting_inputs
from crewsolve.support.workers import ordered_map

DEFAULT_DEALS = 1000


@noting_inputs()
def estimate(
    mission: Missions | None = None,
    *,
    tasks: Numbers | None = None,
    players: Numbers = 4,
    deals: int = DEFAULT_DEALS,
    seed: int = 0,
    draft: str | Iterable[str] | None = None,
    distress: bool = False,
    forgiveness: bool = False,
    challenge: bool = False,
    timeout: float | None = DEFAULT_TIMEOUT,
    workers: int | None = None,
    scheduler: str | None = None,
    out: str | PathLike[str] | None = None,
    progress: bool = False,
    crew: str = "open",
    samples: int = 0,
    game: str | None = None,
    difficulty: Numbers | None = None,
    by_task: bool = False,
    radio: bool = True,
) -> Estimate:
    """Solve `deals` seeded deals of each mission, or number of plain `tasks`, for each number of `players`.

    These three take one value, several, or text such as "1-10,12"; a mission may be the path of a mission
    file. `draft` is one or more of "random", "sensible" and "best". `distress` lets the crew pass cards, and
    `forgiveness` also estimates the chance that random play wins. `timeout` is in seconds, for each verdict.

    With `game` "deep-sea" the missions are that game's, and `difficulty` takes the place of `tasks`.
    `by_task` also sums up the deals by the task cards in them.

    With `crew` "hidden", bots that see only their own cards play the deals, with up to `samples` rollouts a
    choice. The draft is then by default "best", in which they make all choices, and otherwise all three.

    The work runs on `workers` processes (default: all cores) or on the Dask cluster of `scheduler`, with the
    same results. `out` is a file that keeps the rows: the same call resumes from it. Raises BadInput.
    """
    study = Study.of(
        mission,
        tasks,
        players,
        draft,
        seed=seed,
        distress=distress,
        forgiveness=forgiveness,
        challenge=challenge,
        timeout=timeout,
        crew=crew,
        samples=samples,
        radio=radio,
        game=game,
        difficulty=difficulty,
    )
    path, bar = None if out is None else Path(out), partial(_bar, disable=not progress)
    study = as_stored(study, path)
    with closing(study_rows(study, deals, workers=workers, scheduler=scheduler, out=path, bar=bar)) as stream:
        rows = list(stream)
    totals, task_totals = StudyTotals(study), TaskTotals(study)
    for row in rows:
        totals.add(row)
        if by_task:
            task_totals.add(row)
    return Estimate(totals.summary(), rows, task_totals.summary())


def study_rows(
    study: Study,
    deals: int,
    *,
    workers: int | None,
    scheduler: str | None,
    out: Path | None,
    bar: Callable[..., Any],
) -> Generator[Row, None, None]:
    """Every row, in order: first those that `out` has, then new ones. `bar` makes a tqdm progress bar."""
    for name, count in ("deals", deals), ("workers", 1 if workers is None else workers):
        if not isinstance(count, int) or count < 1:
            raise BadInput(f"The number of {name} must be a whole number from 1 up, not {count!r}.")
    with ExitStack() as stack:
        file = stack.enter_context(open_row_file(out, study)) if out else None
        done, total = 0, deals * len(study.cells)
        for row in file.stored(deals) if file else ():
            done += 1
            yield row
        if done == total:
            return
        if study.hidden and study.hidden.weights != weights_id(weights_path()):
            whole = done // len(study.cells)
            raise BadInput(
                f"{out} was made with other weights, so this crew cannot add to it.",
                hint=f"It is left as it is. --deals {whole} reports it."
                if whole
                else "Choose another --out.",
            )
        executor = None
        if scheduler is not None:
            executor, workers = stack.enter_context(connect(scheduler))
        # Deals differ widely in cost, so the time left goes by the average of all, not of the latest.
        progress = stack.enter_context(bar(total=total, unit="deal", initial=done, smoothing=0))
        to_do = jobs(study, deals, done)
        work = partial(play_row if study.hidden else solve_row, study)
        prepare = compile_crew if study.hidden else compile_engine
        solved = ordered_map(work, to_do, workers=workers, executor=executor, prepare=prepare)
        for row in stack.enter_context(closing(solved)):
            if file:
                file.append(row)
            progress.update()
            yield row


def _bar(**options: Any) -> Any:
    from tqdm import tqdm

    return tqdm(miniters=1, **options)
