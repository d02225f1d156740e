"""An estimate's summary as a table for the terminal, and as CSV."""

import csv
import io
from itertools import groupby
from typing import Any

from rich.console import Group, RenderableType
from rich.text import Text

from crewsolve.analysis.estimate.result import Row
from crewsolve.report.terminal import grid
from crewsolve.report.text import counted, plain

FEW_WALKS = 10  # With fewer effective walks than this, forgiveness is marked as rough.
_FEW_DEALS = 100
_NAME_WIDTH = 18


def goal_label(row: Row) -> str:
    if row["mission"] is not None:
        return plain(row["mission"])
    return f"difficulty {row['difficulty']}" if "difficulty" in row else counted(row["tasks"], "task")


def goal_key(row: Row) -> tuple[Any, int]:
    """The row's mission, and its number of tasks or its difficulty."""
    return row["mission"], row["difficulty" if "difficulty" in row else "tasks"]


def is_hidden(row: Row) -> bool:
    return "crew" in row


def share_label(hits: int, deals: int) -> str:
    """A percentage, with the digits that it takes not to round to all or nothing."""
    digits = 1
    while 0 < hits < deals and round(100 * hits / deals, digits) in (0, 100):
        digits += 1
    return f"{hits / deals:.{digits}%}"


def summary_view(summary: list[Row]) -> list[RenderableType]:
    """A title, the table and its key."""
    fewest, most = min(row["deals"] for row in summary), max(row["deals"] for row in summary)
    deals = counted(most, "deal") if fewest == most else f"{fewest:,} or {most:,} deals"
    distress = " and the distress signal" if summary[0]["distress"] else ""
    if is_hidden(summary[0]):
        title = Text(f"Won by bots with hidden hands{distress}, of {deals} each", "bold")
        return [title, _table(summary), *_hopeless(summary), _hidden_key(summary[0])]
    title = Text(f"Winnable with every hand open{distress}, of {deals} each", "bold")
    return [title, _table(summary), *_hopeless(summary), _key(summary)]


def _table(summary: list[Row]) -> RenderableType:
    cells = [(_hidden_cells if is_hidden(row) else _cells)(row) for row in summary]
    shown = [header for header in cells[0] if any(each[header] for each in cells)]
    table = grid("Mission", "Players", "Draft", *shown)
    for column in table.columns[1], *table.columns[3:]:
        column.justify = "right"
    pairs = zip(summary, cells, strict=True)
    for _, group in groupby(pairs, lambda pair: (goal_key(pair[0]), pair[0]["players"])):
        for place, (row, each) in enumerate(group):
            goal = Text(goal_label(row))
            goal.truncate(_NAME_WIDTH, overflow="ellipsis")
            where = ("", "") if place else (goal, str(row["players"]))
            table.add_row(*where, row["draft"], *(each[header] for header in shown))
    return table


def _hidden_cells(row: Row) -> dict[str, Text]:
    unaided = row["distress"] and share_label(row["won_without_distress"], row["deals"])
    return {
        "Won": Text(share_label(row["won"], row["deals"]), "bold"),
        "95% range": Text(f"{100 * row['low']:.1f}-{100 * row['high']:.1f}"),
        "Attempts": Text(_attempts_label(row)),
        "No signal": Text(unaided or ""),
    }


def _attempts_label(row: Row) -> str:
    if row["won"]:
        return f"{row['attempts']:.1f}"
    return "-" if row["none_winnable"] else f"over {row['attempts_low']:.0f}"


def _hopeless(summary: list[Row]) -> list[Text]:
    """A line for each goal and table whose deals were all doomed, under every draft that was asked for."""
    lines = []
    for _, group in groupby(summary, lambda row: (goal_key(row), row["players"])):
        row, *_ = rows = list(group)
        if all(
            each["none_winnable"] if is_hidden(each) else each["doomed"] == each["deals"] for each in rows
        ):
            goal = f"Mission {row['mission']}" if isinstance(row["mission"], int) else goal_label(row)
            drafted = "" if any(each["draft"] == "best" for each in rows) else " as drafted"
            cause = f"none of its deals could be won{drafted}, even with every hand open"
            lines.append(Text(f"{goal}, {row['players']} players: {cause}.", "yellow"))
    return lines


def _hidden_key(row: Row) -> RenderableType:
    effort = f"up to {row['samples']:,} rollouts a choice" if row["samples"] else "their policy alone"
    effort += "" if row.get("radio", True) else ", and no signals"
    lines = [
        f"These are bots' results, with {effort}, not people's.",
        "Attempts: expected until the first win.",
    ]
    return Group(*(Text(line, "dim") for line in lines))


def _cells(row: Row) -> dict[str, Text]:
    unaided = row["distress"] and share_label(row["winnable_without_distress"], row["deals"])
    return {
        "Winnable": Text(share_label(row["winnable"], row["deals"]), "bold"),
        "95% range": Text(f"{100 * row['low']:.1f}-{100 * row['high']:.1f}"),
        "Unknown": Text(f"{row['unknown']:,}" if row["unknown"] else "", "yellow"),
        "No signal": Text(unaided or ""),
        "Bits": Text("" if row.get("forgiveness") is None else bits_label(row)),
    }


def bits_label(row: Row) -> str:
    if row["bits"] is None:
        return "no win"
    high = "" if row["bits_high"] is None else f"{row['bits_high']:.1f}"
    return f"{'~' * _is_rough(row)}{row['bits']:.1f} ({row['bits_low']:.1f}-{high})"


def _is_rough(row: Row) -> bool:
    return row.get("bits") is not None and row["effective_walks"] < FEW_WALKS


def _key(summary: list[Row]) -> RenderableType:
    lines = ["Real crews cannot see each other's cards, and win less often."]
    if any(row["unknown"] for row in summary):
        lines.append("Unknown deals ran out of time; the range holds however they would turn out.")
    if unsure := sum(row.get("unknown_without_distress", 0) for row in summary):
        lines.append(f"No signal: leaves out {counted(unsure, 'verdict')} that ran out of time.")
    if "forgiveness" in summary[0]:
        unaided = ", with no signal," if summary[0]["distress"] else ""
        lines.append(f"Bits: random legal play{unaided} wins 1 deal in 2^bits (95% range).")
        if summary[0]["deals"] < _FEW_DEALS:
            lines.append(f"From under {_FEW_DEALS} deals that range is often too narrow.")
    if any(map(_is_rough, summary)):
        lines.append("~ rests on a few lucky deals, and is more likely too high than too low.")
    return Group(*(Text(line, "dim") for line in lines))


def summary_csv(summary: list[Row]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, summary[0], lineterminator="\n")
    writer.writeheader()
    writer.writerows({key: _inert(value) for key, value in row.items()} for row in summary)
    return text.getvalue()


def _inert(value: object) -> object:
    """Keep a spreadsheet from running a mission's name as a formula."""
    if not isinstance(value, str):
        return value
    return f"'{plain(value)}" if value.lstrip().startswith(tuple("=+-@")) else plain(value)
