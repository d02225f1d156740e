"""An estimate by task card, as tables for the terminal."""

from collections import defaultdict
from itertools import groupby

from rich.console import Group, RenderableType
from rich.text import Text

from crewsolve.analysis.estimate.result import Row
from crewsolve.report.estimate.table import is_hidden
from crewsolve.report.terminal import grid, sentence


def by_task_view(summary: list[Row]) -> list[RenderableType]:
    """A title and a table for each player count, and their key."""
    outcome = "Won by bots with hidden hands" if is_hidden(summary[0]) else "Winnable with every hand open"
    distress = " and the distress signal" if summary[0]["distress"] else ""
    blocks: list[RenderableType] = []
    for players, rows in groupby(summary, lambda row: row["players"]):
        blocks += [Text(f"{outcome}{distress}, by task, {players} players", "bold"), _table(list(rows))]
    key = [
        "Each draft has the share among the deals with that task, the hardest task first.",
        "Beside it: the points above or below all deals of the same missions.",
        "* is beyond the 95% range, as 1 in 20 are by chance alone.",
    ]
    if any(row.get("unknown") for row in summary):
        key.append("Deals that ran out of time count as not winnable.")
    return [*blocks, Group(*(Text(line, "dim") for line in key))]


def _table(rows: list[Row]) -> RenderableType:
    by_task: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        by_task[row["task"]].append(row)
    rated = ["Difficulty"] * any(row["task_difficulty"] for row in rows)
    table = grid("Task", *rated, "Deals", *dict.fromkeys(row["draft"] for row in rows))
    for column in table.columns[1:]:
        column.justify = "right"
    for task, drafts in sorted(by_task.items(), key=lambda item: sum(row["effect"] for row in item[1])):
        difficulty = [str(drafts[0]["task_difficulty"] or "") for _ in rated]
        table.add_row(sentence(task), *difficulty, f"{drafts[0]['deals']:,}", *map(_cell, drafts))
    return table


def _cell(row: Row) -> Text:
    stands_out = not row["low"] <= row["usual"] <= row["high"]
    effect = f"{round(100 * row['effect']):+3}{'*' if stands_out else ' '}"
    return Text.assemble((f"{row['share']:.0%}", "bold"), " ", (effect, "" if stands_out else "dim"))
