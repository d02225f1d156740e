"""The hidden-hand tables and chart of docs/difficulty.md: python -m benchmarks.hidden_difficulty_page

With --play, the games are played first, and their CSV files written anew. The figures that the page's prose
quotes are printed.
"""

import csv
import re
from collections.abc import Iterator
from math import inf
from pathlib import Path
from statistics import correlation, fmean

import click
from matplotlib.figure import Figure

from benchmarks.deep_sea_difficulty_page import markdown
from benchmarks.difficulty_page import PLAYERS, draw_table_sizes, finish_axes, mission_table
from crewsolve import Mission, estimate
from crewsolve.analysis.estimate.result import Row
from crewsolve.formats.mission_file import LOGBOOKS
from crewsolve.formats.task_cards import deep_sea_tasks
from crewsolve.model.games import DEEP_SEA, PLANET_NINE, Edition
from crewsolve.report.estimate.plots import image

ROOT = Path(__file__).parents[1]
MISSIONS_FILE, TASKS_FILE = ROOT / "data" / "crew" / "difficulty.csv", ROOT / "docs" / "difficulty-tasks.csv"
_COLUMNS = ("players", "distress", "weights", "deals", "won", "share", "low", "high", "attempts")
_DISTRESS_SHARE = 4  # One deal in so many is also played with the distress signal.

Shares = dict[tuple[int, int], float]  # In percent, by mission and player count.


def mission_rows(deals: int, workers: int | None) -> Iterator[Row]:
    for game, missions in LOGBOOKS.items():
        for distress, count in (False, deals), (True, deals // _DISTRESS_SHARE):
            played = estimate(
                missions,
                game=game,
                players=PLAYERS,
                crew="hidden",
                deals=count,
                distress=distress,
                workers=workers,
            )
            yield from ({"game": game, "mission": row["mission"], **_figures(row)} for row in played.summary)


def task_rows(deals: int, workers: int | None) -> Iterator[Row]:
    """Each task alone, in a draft of four players."""
    cards = deep_sea_tasks().values()
    alone = [Mission(name=card.id, game=DEEP_SEA, task_cards=(card,)) for card in cards]
    for card, row in zip(
        cards, estimate(alone, crew="hidden", deals=deals, workers=workers).summary, strict=True
    ):
        yield {"task": card.id, "printed": card.cost(4), **_figures(row)}


def _figures(row: Row) -> Row:
    return {key: round(row[key], 4) if isinstance(row[key], float) else row[key] for key in _COLUMNS}


def _write(path: Path, rows: list[Row]) -> None:
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, rows[0], lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def read_rows(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(path.read_text().splitlines()))


def read_shares(game: Edition) -> Shares:
    rows = (row for row in read_rows(MISSIONS_FILE) if (row["game"], row["distress"]) == (game, "False"))
    return {(int(row["mission"]), int(row["players"])): 100 * float(row["share"]) for row in rows}


def _cell(share: float) -> str:
    return f"{share:.0f}%" if share >= 1 else f"{share:.1f}%"


def _tasks_table() -> str:
    tasks = sorted(read_rows(TASKS_FILE), key=lambda row: -float(row["share"]))
    return markdown(
        ["Printed", "Each task, with the per cent won"],
        (
            [
                printed,
                ", ".join(
                    f"{row['task']} {100 * float(row['share']):.0f}"
                    for row in tasks
                    if row["printed"] == printed
                ),
            ]
            for printed in sorted({row["printed"] for row in tasks})
        ),
    )


def with_tables(page: str) -> str:
    nine, sea = map(read_shares, (PLANET_NINE, DEEP_SEA))
    sea_rows = ([each, *(_cell(sea[each, players]) for players in PLAYERS)] for each in LOGBOOKS[DEEP_SEA])
    tables = {
        "hidden table": mission_table(lambda mission, players: _cell(nine[mission, players])),
        "hidden deep sea": markdown(["Mission", *(f"{players} players" for players in PLAYERS)], sea_rows),
        "hidden tasks": _tasks_table(),
    }
    for name, table in tables.items():
        start, end = f"<!-- {name} -->", f"<!-- end of {name} -->"
        page = re.sub(f"{start}.*{end}", f"{start}\n\n{table.strip()}\n\n{end}", page, flags=re.DOTALL)
    return page


def chart(shares: Shares) -> Figure:
    figure = Figure(figsize=(11, 4), layout="constrained")
    axes = figure.subplots()
    draw_table_sizes(axes, lambda mission, players: shares[mission, players], top=0)
    finish_axes(axes, "How often a crew of bots wins with hidden hands")
    axes.set(xlabel="Mission (in italics: no tasks)", ylim=(0, 103))
    axes.yaxis.set_major_formatter("{x:.0f}%")
    return figure


def _ranks(values: list[float]) -> list[float]:
    """Equal values share their mean rank."""
    return [sum(other < value for other in values) + values.count(value) / 2 for value in values]


def findings() -> Iterator[str]:
    for game, missions in LOGBOOKS.items():
        shares = read_shares(game)
        for players in PLAYERS:
            column = [shares[mission, players] for mission in missions]
            tries = sum(100 / share if share else inf for share in column)
            yield f"{game} for {players}: mean {fmean(column):.1f}%, min {min(column)}%, {tries:.0f} tries"
        hardest = sorted(missions, key=lambda mission: fmean(shares[mission, each] for each in PLAYERS))
        fit = correlation(hardest[::-1], missions)
        yield f"Hardest: {hardest[:5]}. Rank correlation with the logbook: {fit:.2f}"
    columns = ([float(row[key]) for row in read_rows(TASKS_FILE)] for key in ("printed", "share"))
    yield f"Rank correlation of printed difficulty and share lost: {-correlation(*map(_ranks, columns)):.2f}"


@click.command(help=__doc__)
@click.option("--play", type=int, metavar="DEALS", help="For each mission and player count, and each task.")
@click.option("--workers", type=int)
def main(play: int | None, workers: int | None) -> None:
    if play:
        _write(MISSIONS_FILE, list(mission_rows(play, workers)))
        _write(TASKS_FILE, list(task_rows(play, workers)))
    page, picture = ROOT / "docs" / "difficulty.md", ROOT / "docs" / "difficulty-hidden.png"
    page.write_text(with_tables(page.read_text(encoding="utf-8")), encoding="utf-8")
    picture.write_bytes(image(chart(read_shares(PLANET_NINE)), picture))
    click.echo("\n".join(findings()))


if __name__ == "__main__":
    main()
