"""An estimate's summary as a chart. matplotlib is imported only to draw one."""

import importlib.util
import io
import math
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from crewsolve.analysis.estimate.result import Row
from crewsolve.report.estimate.table import goal_key, goal_label, is_hidden
from crewsolve.support.errors import BadInput

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# Colours that stay apart for colour-blind readers, and a shape each for print.
DRAFT_STYLES: dict[str, dict[str, Any]] = {
    "random": {"color": "#d55e00", "marker": "o"},
    "sensible": {"color": "#0072b2", "marker": "s"},
    "best": {"color": "#009e73", "marker": "^"},
}
_LABEL_WIDTH = 24
_BITS = "bits", "bits_low", "bits_high"


def check_plot(path: Path) -> None:
    """Raise BadInput if no chart could be drawn for this file name. Call this before the work starts."""
    if path.suffix.lower() not in (".png", ".svg"):
        raise BadInput(f"{path} is not the name of a chart.", hint="End it with .png or .svg.")
    if not importlib.util.find_spec("matplotlib"):
        hint = 'Install it with: pip install "crewsolve[plot]"'
        raise BadInput("A chart needs matplotlib, which is not installed.", hint=hint)


def image(figure: "Figure", path: Path) -> bytes:
    """The figure in the format that the file name asks for, the same bytes every time."""
    import matplotlib

    data, kind = io.BytesIO(), path.suffix.lower()[1:]
    with matplotlib.rc_context({"svg.hashsalt": "crewsolve"}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # A mission's name may be in any script.
        figure.savefig(data, format=kind, dpi=130, metadata={"Date": None} if kind == "svg" else None)
    return data.getvalue()


def tidy(axes: "Axes") -> None:
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[["left", "bottom"]].set_color("#999999")
    axes.tick_params(length=0, labelsize=8.5)
    axes.grid(axis="y", color="#e3e3e3", linewidth=0.8)
    axes.set_axisbelow(True)


def summary_chart(summary: list[Row]) -> "Figure":
    """For each player count a panel of winnable shares, and one of forgiveness if that was measured."""
    from matplotlib.figure import Figure

    goals = {goal_key(row): goal_label(row) for row in summary}
    counts = sorted({row["players"] for row in summary})
    measures = ["share", "bits"] if "bits" in summary[0] else ["share"]
    panels = [(measure, players) for measure in measures for players in counts]
    size = min(16.0, max(6.5, 1.5 + 0.23 * len(goals))), 1.6 + 2.2 * len(panels)
    figure = Figure(figsize=size, layout="constrained")
    column = figure.subplots(len(panels), squeeze=False)[:, 0]
    for axes, (measure, players) in zip(column, panels, strict=True):
        _draw_points(axes, [row for row in summary if row["players"] == players], list(goals), measure)
        axes.set_title(f"{players} players", loc="left", fontsize=10, fontweight="bold")
        _label_goals(axes, goals)
        tidy(axes)
    for start in range(0, len(column), len(counts)):
        _share_scale(list(column[start : start + len(counts)]), is_share=start == 0)
    size_label = "Difficulty" if "difficulty" in summary[0] else "Tasks"
    column[-1].set_xlabel(size_label if all(mission is None for mission, _ in goals) else "Mission")
    signal = " and the distress signal" if summary[0]["distress"] else ""
    deals = min(row["deals"] for row in summary)
    crew = "Bots with hidden hands" if is_hidden(summary[0]) else "With every hand open"
    figure.suptitle(f"{crew}{signal}\n{deals:,} deals a point, 95% intervals", fontsize=11)
    handles, labels = column[0].get_legend_handles_labels()
    figure.legend(handles, labels, loc="outside lower center", ncols=3, frameon=False)
    return figure


def _draw_points(axes: "Axes", rows: list[Row], goals: list[tuple[Any, int]], measure: str) -> None:
    drafts = list(dict.fromkeys(row["draft"] for row in rows))
    fields, scale = (("share", "low", "high"), 100) if measure == "share" else (_BITS, 1)
    for place, draft in enumerate(drafts):
        shown = [row for row in rows if row["draft"] == draft and row[measure] is not None]
        shift = 0.22 * (place - (len(drafts) - 1) / 2)
        x = [goals.index(goal_key(row)) + shift for row in shown]
        y, low, high = ([scale * _number(row[field]) for row in shown] for field in fields)
        style = DRAFT_STYLES[draft]
        axes.vlines(x, low, high, color=style["color"], linewidth=1, alpha=0.6)
        axes.plot(x, y, linestyle="", markersize=4.5, label=f"{draft} draft", **style)
    share = "Won, %" if is_hidden(rows[0]) else "Winnable, %"
    axes.set_ylabel(share if measure == "share" else "Forgiveness, bits\n(more is harder)")


def _share_scale(panels: Sequence["Axes"], is_share: bool) -> None:
    low, high = min(axes.get_ylim()[0] for axes in panels), max(axes.get_ylim()[1] for axes in panels)
    low = min(low, 90) if is_share else 0
    for axes in panels:
        axes.set_ylim(low, 100 + 0.04 * (100 - low) if is_share else high)


def _number(value: float | None) -> float:
    return math.nan if value is None else value


def _label_goals(axes: "Axes", goals: dict[tuple[Any, int], str]) -> None:
    only_tasks = all(mission is None for mission, _ in goals)
    labels = [str(tasks) if only_tasks else label[:_LABEL_WIDTH] for (_, tasks), label in goals.items()]
    slanted = len(labels) > 3 and max(map(len, labels)) > 3
    slant: dict[str, Any] = {"rotation": 40, "ha": "right", "rotation_mode": "anchor"} if slanted else {}
    axes.set_xticks(range(len(labels)), labels, parse_math=False, **slant)
    axes.set_xlim(-0.6, len(labels) - 0.4)
    for place in range(1, len(labels), 2):
        axes.axvspan(place - 0.5, place + 0.5, color="#f5f5f5", linewidth=0, zorder=0)
