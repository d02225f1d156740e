"""Turn data/crew/difficulty.csv into the first table and chart of docs/difficulty.md.

    python -m benchmarks.hidden_difficulty_page

The figures that the page's prose quotes are printed.
"""

import csv
import re
from math import inf
from pathlib import Path
from statistics import correlation, fmean

import click
from matplotlib.figure import Figure

from benchmarks.difficulty_page import PLAYERS, draw_table_sizes, finish_axes, mission_table
from crewsolve.formats.mission_file import LOGBOOK
from crewsolve.report.estimate.plots import image

ROOT = Path(__file__).parents[1]
TABLE = re.compile(r"(?<=<!-- hidden table -->\n).*(?=\n<!-- end of hidden table -->)", re.DOTALL)

Shares = dict[tuple[int, int], float]  # In percent, by mission and player count.


def read_shares() -> Shares:
    with (ROOT / "data" / "crew" / "difficulty.csv").open() as file:
        rows = list(csv.DictReader(file))
    return {(int(row["mission"]), int(row["players"])): 100 * float(row["share"]) for row in rows}


def table(shares: Shares) -> str:
    def cell(mission: int, players: int) -> str:
        share = shares[mission, players]
        return f"{share:.0f}% ({100 / share:.1f})" if share >= 1 else f"{share:.1f}%"

    return f"\n{mission_table(cell)}\n"


def chart(shares: Shares) -> Figure:
    figure = Figure(figsize=(11, 4), layout="constrained")
    axes = figure.subplots()
    draw_table_sizes(axes, lambda mission, players: shares[mission, players], top=0)
    finish_axes(axes, "How often a crew of bots wins with hidden hands")
    axes.set(xlabel="Mission (in italics: no tasks)", ylim=(0, 103))
    axes.yaxis.set_major_formatter("{x:.0f}%")
    return figure


@click.command(help=__doc__)
def main() -> None:
    shares, page, picture = (
        read_shares(),
        ROOT / "docs" / "difficulty.md",
        ROOT / "docs" / "difficulty-hidden.png",
    )
    page.write_text(TABLE.sub(lambda _: table(shares), page.read_text(encoding="utf-8")), encoding="utf-8")
    picture.write_bytes(image(chart(shares), picture))
    for players in PLAYERS:
        column = [shares[mission, players] for mission in LOGBOOK]
        attempts = sum(100 / share if share else inf for share in column)
        click.echo(
            f"{players} players: mean {fmean(column):.1f}%, least {min(column)}%, {attempts:.0f} tries"
        )
    hardest = sorted(LOGBOOK, key=lambda mission: fmean(shares[mission, players] for players in PLAYERS))
    fit = correlation(hardest[::-1], list(LOGBOOK))
    click.echo(f"Hardest first: {hardest}\nRank correlation with the logbook: {fit:.2f}")


if __name__ == "__main__":
    main()
