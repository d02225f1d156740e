"""Time the engines on seeded deals of every mission and on the hard set, and print Markdown tables.

    python benchmarks/engines.py

The engines run one after another, each in a fresh process, on one core.
"""

import csv
import gc
import json
import resource
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from itertools import product
from multiprocessing import get_context
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import click
from tqdm import tqdm

from crewsolve.analysis.estimate.drafts import Draft, SeededDeal
from crewsolve.analysis.solve.solving import solve_valid
from crewsolve.formats.json.form import attempt_from_json, attempt_to_json
from crewsolve.formats.mission_file import LOGBOOK, logbook_mission
from crewsolve.model.answer import Engine, Verdict
from crewsolve.model.attempt import Attempt

HARD_SET = Path(__file__).with_name("hard.jsonl")
HARD_SET_SIZE = 30
PLAIN_CELLS = [("tasks", tasks, players) for players, tasks in product((3, 4, 5), (4, 6, 8, 10))]
MISSION_CELLS = [("mission", number, players) for number, players in product(LOGBOOK, (2, 3, 4, 5))]
COLUMNS = ["Verdict", "Deals", "Mean, ms", "Median, ms", "99th, ms", "Worst, ms", "Mean nodes"]

Cell = tuple[str, int, int]  # "tasks" or "mission", its number, and the players. Or "hard", 0, 0.


class Run(NamedTuple):
    cell: Cell
    deal: int
    verdict: Verdict
    seconds: float
    nodes: int


def attempt_of(cell: Cell, seed: int, index: int) -> Attempt:
    """With the draft, the roles and any draw chosen at random."""
    kind, number, players = cell
    if kind == "hard":
        return attempt_from_json(json.loads(HARD_SET.read_text().splitlines()[index]))
    goal = logbook_mission(number) if kind == "mission" else number
    attempt = SeededDeal(goal, players, seed, index).under(Draft.RANDOM)
    return replace(attempt, id=f"{kind}-{number}-players-{players}-seed-{seed}-deal-{index}")


def run_engine(engine: str, cells: Sequence[Cell], deals: int, seed: int) -> tuple[list[Run], int]:
    """Every run, and the process's peak memory in MB."""

    def solve(attempt: Attempt) -> tuple[Verdict, float, int]:
        result = solve_valid(attempt, engine=Engine(engine))
        return result.verdict, result.seconds, result.nodes

    solve(attempt_of(PLAIN_CELLS[-4], seed, 0))
    gc.freeze()
    jobs = tqdm(list(product(cells, range(deals))), desc=engine, leave=False, disable=None)
    runs = [Run(cell, index, *solve(attempt_of(cell, seed, index))) for cell, index in jobs]
    return runs, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024


def race(title: str, cells: Sequence[Cell], deals: dict[str, int], seed: int) -> dict[str, list[Run]]:
    """Run each engine on so many deals a cell, check that they agree, and print their summary."""
    runs, rows, verdicts = {}, [], {}
    for engine in (engine for engine, count in deals.items() if count):
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            runs[engine], memory = pool.submit(run_engine, engine, cells, deals[engine], seed).result()
        rows += [[engine, *row, memory] for row in summary(runs[engine])]
        for run in (run for run in runs[engine] if run.verdict is not Verdict.UNKNOWN):
            if verdicts.setdefault((run.cell, run.deal), run.verdict) is not run.verdict:
                raise click.ClickException(
                    f"The engines disagree on {attempt_of(run.cell, seed, run.deal).id}."
                )
    print_table(title, ["Engine", *COLUMNS, "Peak MB"], rows)
    return runs


def summary(runs: Sequence[Run]) -> Iterator[list[object]]:
    for verdict in ("all", Verdict.WINNABLE, Verdict.DOOMED, Verdict.UNKNOWN):
        if chosen := [run for run in runs if verdict in ("all", run.verdict)]:
            times = sorted(1000 * run.seconds for run in chosen)
            figures = mean(times), times[len(times) // 2], times[int(0.99 * len(times))], times[-1]
            yield [str(verdict), len(chosen), *figures, round(mean(run.nodes for run in chosen))]


def by_cell(runs: Iterable[Run]) -> dict[Cell, list[Run]]:
    cells = defaultdict(list)
    for run in runs:
        cells[run.cell].append(run)
    return cells


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    def text(value: object) -> str:
        if isinstance(value, float):
            return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 10 else f"{value:.2f}"
        return f"{value:,}" if isinstance(value, int) else str(value)

    lines = [f"| {' | '.join(map(text, row))} |" for row in [header, ["---:"] * len(header), *rows]]
    print(f"### {title}\n", *lines, "", sep="\n", flush=True)


def write_cells(path: Path, results: Iterable[dict[str, list[Run]]]) -> None:
    with path.open("w", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["Engine", "Goal", "Number", "Players", *COLUMNS])
        for engine, runs in (each for result in results for each in result.items()):
            for cell, chosen in by_cell(runs).items():
                for row in summary(chosen):
                    writer.writerow(
                        [engine, *cell, *(round(v, 3) if isinstance(v, float) else v for v in row)]
                    )


def keep_hardest(runs: Iterable[Run], seed: int) -> None:
    """Leave in the hard set the deals, old and new, that took the search the most nodes."""
    worst = sorted(runs, key=lambda run: -run.nodes)[: 2 * HARD_SET_SIZE]
    lines = dict.fromkeys(json.dumps(attempt_to_json(attempt_of(run.cell, seed, run.deal))) for run in worst)
    HARD_SET.write_text("".join(f"{line}\n" for line in list(lines)[:HARD_SET_SIZE]))


@click.command(help=__doc__)
@click.option("--deals", default=100, show_default=True, help="Deals a cell.")
@click.option("--seed", default=1, show_default=True)
@click.option("--search-only", is_flag=True, help="Leave out CP-SAT, which takes most of the time.")
@click.option("--csv", "csv_file", type=click.Path(path_type=Path), help="Write the figures of every cell.")
@click.option("--keep-hardest", "keep", is_flag=True, help="Merge the slowest deals into the hard set.")
def main(deals: int, seed: int, search_only: bool, csv_file: Path | None, keep: bool) -> None:
    others, hard = 0 if search_only else deals, len(HARD_SET.read_text().splitlines())
    plain = race("Plain tasks", PLAIN_CELLS, {"search": deals, "cpsat": -(-others // 20)}, seed)
    missions = race(
        "Missions", MISSION_CELLS, {"auto": deals, "search": deals, "cpsat": -(-others // 20)}, seed
    )
    slow = sum(run.seconds >= 0.25 for run in missions["auto"])
    print(f"The default engine took 0.25 s or more on {slow} of {len(missions['auto']):,}.\n")
    hard_runs = race(
        "The hard set", [("hard", 0, 0)], {"auto": hard, "search": hard, "cpsat": others and hard}, seed
    )
    searched = [run for result in (plain, missions, hard_runs) for run in result.get("search", [])]
    print(f"Signature: {sum(run.nodes for run in searched):,} nodes.")
    if csv_file:
        write_cells(csv_file, [plain, missions])
    if keep:
        keep_hardest(searched, seed)


if __name__ == "__main__":
    main()
