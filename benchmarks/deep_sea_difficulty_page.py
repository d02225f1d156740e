"""Turn a `crewsolve estimate --game deep-sea --out` file into Deep Sea's part of docs/difficulty.md.

    python -m benchmarks.deep_sea_difficulty_page rows.jsonl

The page has the command that makes the file. The figures that its prose quotes are printed.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import fmean

import click

from crewsolve.analysis.estimate.by_task import TaskTotals
from crewsolve.analysis.estimate.drafts import Draft
from crewsolve.analysis.estimate.result import Row
from crewsolve.analysis.estimate.study import Study
from crewsolve.analysis.estimate.summary import StudyTotals
from crewsolve.report.estimate.table import summary_csv

_TABLES = re.compile(r"(?<=<!-- deep sea -->\n).*(?=<!-- end of deep sea -->)", re.DOTALL)
_HARDEST = 10


def markdown(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["--:"] * len(header), *rows]
    return "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)


def missions_table(summary: list[Row]) -> str:
    cells: dict[tuple[int, int], dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    for row in summary:
        cells[row["mission"], row["difficulty"]][row["players"]].append(f"{100 * row['share']:.0f}")
    header = ["Mission", "Difficulty", *(f"{n} players" for n in sorted({row["players"] for row in summary}))]
    rows = (
        [mission, difficulty or "", *map("/".join, by.values())]
        for (mission, difficulty), by in cells.items()
    )
    return markdown(header, rows)


def tasks_table(by_task: list[Row]) -> str:
    """The hardest tasks after a sensible draft, over all player counts."""
    tasks = defaultdict(list)
    for row in by_task:
        if row["draft"] == Draft.SENSIBLE:
            tasks[row["task"]].append(row)

    def mean(task: str, field: str) -> float:
        return 100 * fmean([row[field] for row in tasks[task]], [row["deals"] for row in tasks[task]])

    rows = (
        [
            f"`{task}`",
            sum(row["deals"] for row in tasks[task]),
            f"{mean(task, 'share'):.0f}%",
            f"{mean(task, 'usual'):.0f}%",
        ]
        for task in sorted(tasks, key=lambda task: mean(task, "effect"))[:_HARDEST]
    )
    return markdown(
        ["Hardest tasks", "Deals", "Winnable, sensible draft", "All deals of those missions"], rows
    )


@click.command(help=__doc__)
@click.argument("rows", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--docs", type=click.Path(exists=True, path_type=Path), default=Path(__file__).parents[1] / "docs"
)
def main(rows: Path, docs: Path) -> None:
    header, *solved = map(json.loads, rows.read_text(encoding="utf-8").splitlines())
    study = Study.of(**header["settings"])
    totals, task_totals = StudyTotals(study), TaskTotals(study)
    for row in solved:
        totals.add(row)
        task_totals.add(row)
    summary, page = totals.summary(), docs / "difficulty.md"
    tables = f"\n{missions_table(summary)}\n{tasks_table(task_totals.summary())}\n"
    page.write_text(_TABLES.sub(lambda _: tables, page.read_text(encoding="utf-8")), encoding="utf-8")
    counts = ("mission", "difficulty", "players", "draft", "deals", "winnable", "doomed", "unknown")
    compact = summary_csv([{key: row[key] for key in counts} for row in summary])
    (docs / "difficulty-deep-sea.csv").write_text(compact, encoding="utf-8")
    for draft in Draft:
        drafted = [row for row in summary if row["draft"] == draft]
        means = (fmean(row["share"] for row in drafted if row["players"] == n) for n in study.players)
        overall, unknown = fmean(row["share"] for row in drafted), sum(row["unknown"] for row in drafted)
        click.echo(
            f"{draft}: {overall:.1%}; by players {' '.join(f'{m:.1%}' for m in means)}; {unknown} unknown"
        )
    click.echo(f"{len(solved):,} deals in {sum(row['seconds'] for row in solved):.0f} s")


if __name__ == "__main__":
    main()
