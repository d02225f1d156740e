"""Race `crewsolve solve` against a CaDiCaL baseline on seeded deals.

    python benchmarks/race.py --seed 1
    python benchmarks/race.py --seed 1 --game deep-sea

Both run on one core, one after the other. crewsolve's time is the `seconds` that the command reports. Each
figure printed is the median over the runs.
"""

import json
import subprocess
import sys
from collections.abc import Sequence
from itertools import product
from statistics import geometric_mean, mean, median

import cadical_baseline
import click
from engines import PLAIN_CELLS, attempt_of, print_table

from crewsolve.analysis.estimate.drafts import Draft, SeededDeal
from crewsolve.formats.json.form import attempt_to_json
from crewsolve.model.answer import Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.model.games import PLANET_NINE, Edition
from crewsolve.model.mission import Difficulty

_OWNERS = {"given": Draft.RANDOM, "open": Draft.BEST}


def race(attempts: Sequence[Attempt]) -> list[tuple[float, float]]:
    """The baseline's and crewsolve's milliseconds for each attempt."""
    batch = "".join(f"{json.dumps(attempt_to_json(attempt))}\n" for attempt in attempts)
    command = [sys.executable, "-m", "crewsolve", "solve", "-", "--json", "--workers", "1"]
    answers = map(json.loads, subprocess.check_output(command, input=batch, text=True).splitlines())
    times = []
    for attempt, answer in zip(attempts, answers, strict=True):
        verdict, seconds = cadical_baseline.solve(attempt)
        if verdict not in (Verdict.UNKNOWN, answer["verdict"]):
            raise click.ClickException(f"{attempt.id}: the baseline says {verdict}, and crewsolve does not.")
        times.append((1000 * seconds, 1000 * answer["seconds"]))
    return times


def figures(cell: Sequence[tuple[float, float]]) -> tuple[float, float, float, float]:
    """The two mean times, their ratio, and the ratio of the medians."""
    theirs, ours = zip(*cell, strict=True)
    return mean(theirs), mean(ours), mean(theirs) / mean(ours), median(theirs) / median(ours)


def cells_of(game: Edition, seed: int, deals: int) -> dict[tuple[int, str], list[Attempt]]:
    """By players and tasks. In Deep Sea those are a difficulty, with a random draft or with open owners."""
    if game is PLANET_NINE:
        return {
            (players, str(tasks)): [attempt_of((kind, tasks, players), seed, index) for index in range(deals)]
            for kind, tasks, players in PLAIN_CELLS
        }
    return {
        (players, f"{level} {name}"): [
            SeededDeal(Difficulty(level), players, seed, index).under(draft) for index in range(deals)
        ]
        for players, level, (name, draft) in product((3, 4, 5), (6, 10, 14), _OWNERS.items())
    }


@click.command(help=__doc__)
@click.option(
    "--game", type=click.Choice(list(map(str, Edition))), default=str(PLANET_NINE), show_default=True
)
@click.option("--deals", default=150, show_default=True, help="Deals a cell.")
@click.option("--seed", default=1, show_default=True)
@click.option("--runs", default=3, show_default=True)
def main(game: str, deals: int, seed: int, runs: int) -> None:
    cells = cells_of(Edition(game), seed, deals)
    attempts = [attempt for cell in cells.values() for attempt in cell]
    tables = [
        [figures(times[first : first + deals]) for first in range(0, len(times), deals)]
        for times in (race(attempts) for _ in range(runs))
    ]
    rows = [
        [players, tasks, *map(median, zip(*in_each_run, strict=True))]
        for (players, tasks), *in_each_run in zip(cells, *tables, strict=True)
    ]
    print_table("The race", ["Players", "Tasks", "CaDiCaL, ms", "crewsolve, ms", "Ratio", "Of medians"], rows)
    ratios = [[ratio for _, _, ratio, _ in table] for table in tables]
    overall, lowest = median(map(geometric_mean, ratios)), median(map(min, ratios))
    print(f"Geometric mean {overall:.0f}x, lowest {lowest:.0f}x.")


if __name__ == "__main__":
    main()
