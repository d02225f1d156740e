"""`crewsolve estimate`."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any, TypeVar

import click
from rich.console import RenderableType

from crewsolve.analysis.estimate.by_task import TaskTotals, has_tasks
from crewsolve.analysis.estimate.estimating import DEFAULT_DEALS, study_rows
from crewsolve.analysis.estimate.result import Row
from crewsolve.analysis.estimate.row_file import as_stored
from crewsolve.analysis.estimate.study import Study
from crewsolve.analysis.estimate.summary import StudyTotals
from crewsolve.commands import common, crew_options
from crewsolve.report.estimate import plots
from crewsolve.report.estimate.by_task import by_task_view
from crewsolve.report.estimate.table import summary_csv, summary_view
from crewsolve.report.terminal import make_console, show
from crewsolve.support.errors import BadInput, WorkerDied

F = TypeVar("F", bound=Callable[..., Any])

_FILE = click.Path(path_type=Path, readable=False)


def _list_option(name: str, text: str, *default: str) -> Callable[[F], F]:
    return click.option(name, multiple=True, metavar="LIST", default=default, show_default=True, help=text)


@click.command()
@_list_option("--mission", "Missions: numbers, ranges and mission files, such as 1-10,12,mine.toml.")
@_list_option("--tasks", "Numbers of plain tasks, such as 5 or 1-10.")
@_list_option("--difficulty", "Difficulties of Deep Sea's tasks, such as 8 or 1-15.")
@common.game_option
@_list_option("--players", "Player counts, such as 4 or 2-5.", "4")
@_list_option("--draft", "How owners and roles are chosen.  [default: all; for the hidden crew, best]")
@click.option(
    "--crew",
    type=click.Choice(["open", "hidden"]),
    default="open",
    show_default=True,
    help="Solve with every hand open, or let bots play that see only their own cards.",
)
@crew_options.samples_option(default=0)
@click.option("--no-radio", "radio", flag_value=False, default=True, help="The bots give no signals.")
@click.option(
    "--deals",
    type=click.IntRange(min=1),
    default=DEFAULT_DEALS,
    show_default=True,
    metavar="N",
    help="Deals for each mission and player count.",
)
@click.option("--seed", default=0, show_default=True, metavar="N", help="The same seed gives the same deals.")
@click.option("--distress", is_flag=True, help="Let the crew use the distress signal.")
@click.option("--forgiveness", is_flag=True, help="Also estimate the chance that random play wins (slow).")
@click.option("--challenge", is_flag=True, help="The challenge variant, for 2 or 3 players.")
@click.option("--by-task", is_flag=True, help="Report which task cards make these deals hard.")
@common.json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV.")
@click.option("--plot", type=_FILE, metavar="FILE", help="Also draw a chart, as .png or .svg.")
@click.option("--out", type=_FILE, metavar="FILE", help="Keep a row a deal here, and resume from it.")
@common.timeout_option
@common.workers_option
@click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster of this scheduler.")
def command(
    draft: tuple[str, ...],
    deals: int,
    by_task: bool,
    as_json: bool,
    as_csv: bool,
    plot: Path | None,
    out: Path | None,
    workers: int | None,
    scheduler: str | None,
    **settings: Any,
) -> None:
    """Measure how often missions can be won with every hand open, or are won by bots with hidden hands.

    \b
    Drafts:
      random    any legal owners and roles
      sensible  a rule of thumb in which players see only their own hand
      best      the solver chooses, seeing everything; or the bots do, as people would

    \b
    Examples:
      crewsolve estimate --mission 47 --players 3-5
      crewsolve estimate --mission 47 --crew hidden
      crewsolve estimate --game deep-sea --difficulty 8 --by-task
      crewsolve estimate --mission 1-50 --out rows.jsonl --plot missions.png
    """
    if not (settings["mission"] or settings["tasks"] or settings["difficulty"]):
        raise click.UsageError("Give --mission or --tasks, or for Deep Sea --difficulty.")
    if as_json and as_csv:
        raise click.UsageError("Give --json or --csv, not both.")
    study = as_stored(Study.of(draft=draft or None, **settings), out)
    if by_task and not any(map(has_tasks, study.goals)):
        raise BadInput("There are no tasks in these missions to report by.", hint="Leave out --by-task.")
    if plot:
        _check_plot(plot, out)
    if scheduler is None and study.hidden:
        common.announce_compiling_crew()
    elif scheduler is None:
        common.announce_compiling()
    totals, task_totals = StudyTotals(study), TaskTotals(study)

    def report(summary: list[Row]) -> None:
        if by_task:
            _print(task_totals.summary(), by_task_view, as_json, as_csv)
        else:
            _print(summary, summary_view, as_json, as_csv)

    rows = study_rows(study, deals, workers=workers, scheduler=scheduler, out=out, bar=common.progress)
    try:
        with closing(rows):
            for row in rows:
                totals.add(row)
                if by_task:
                    task_totals.add(row)
    except (KeyboardInterrupt, WorkerDied, OSError):
        report(totals.summary())
        resume = "The same command resumes." if out else "With --out FILE a run can be resumed."
        if totals.rows:
            common.note(f"Only {totals.rows:,} of {deals * len(study.cells):,} deals are done. {resume}")
        raise
    summary = totals.summary()
    report(summary)
    if plot:
        common.write_output(plot, plots.image(plots.summary_chart(summary), plot))
    common.finish(unknown=any(row.get("unknown") or row.get("unknown_without_distress") for row in summary))


def _check_plot(plot: Path, out: Path | None) -> None:
    plots.check_plot(plot)
    common.check_output(plot)
    if out and out.resolve() == plot.resolve():
        raise BadInput(f"The chart would overwrite the rows in {out}.", hint="Give each its own name.")


def _print(
    summary: list[Row], view: Callable[[list[Row]], list[RenderableType]], as_json: bool, as_csv: bool
) -> None:
    if as_json:
        for row in summary:
            common.print_json(row)
    elif summary and as_csv:
        common.print_file(summary_csv(summary))
    elif summary:
        show(make_console(), *view(summary))
