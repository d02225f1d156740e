"""Turn two `crewsolve estimate --out` files into the table, CSV and chart of docs/difficulty.md.

    python benchmarks/difficulty_page.py shares.jsonl walks.jsonl

The page has the commands that make the two files. The figures that its prose quotes are printed.
"""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from math import log2, log10
from pathlib import Path
from statistics import correlation, fmean
from typing import Any, NamedTuple

import click
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from crewsolve.analysis.estimate.drafts import Draft
from crewsolve.analysis.estimate.result import Row
from crewsolve.analysis.estimate.study import Study
from crewsolve.analysis.estimate.summary import StudyTotals
from crewsolve.formats.mission_file import LOGBOOK, logbook_mission
from crewsolve.report.estimate.plots import DRAFT_STYLES, image, tidy
from crewsolve.report.estimate.table import summary_csv

PLAYERS = range(2, 6)
PLAYER_COLOURS = {2: "#e8b31e", 3: "#4fb39f", 4: "#3b6fb6", 5: "#5b1d6b"}
_TABLES = re.compile(r"(?<=<!-- tables -->\n).*(?=<!-- end of tables -->)", re.DOTALL)


class Run(NamedTuple):
    summary: dict[tuple[int, int, str], Row]  # By mission, player count and draft.
    seconds: Counter[tuple[int, int]]

    @property
    def deals(self) -> int:
        return min(int(row["deals"]) for row in self.summary.values())


def read_run(path: Path, needed: str) -> Run:
    with path.open() as file:
        totals = StudyTotals(Study.of(**json.loads(file.readline())["settings"]))
        seconds: dict[tuple[int, int], Any] = Counter()
        for row in map(json.loads, file):
            totals.add(row)
            seconds[row["mission"], row["players"]] += row["seconds"]
    summary = {(row["mission"], row["players"], row["draft"]): row for row in totals.summary()}
    if len(seconds) != len(LOGBOOK) * len(PLAYERS) or not getattr(totals.study, needed):
        raise click.ClickException(f"{path} must cover missions 1-50 for 2-5 players, with --{needed}.")
    return Run(summary, Counter(seconds))


class Results(NamedTuple):
    shares: Run
    walks: Run

    def share(self, mission: int, players: int, draft: str = "sensible", *, signal: bool = False) -> float:
        """In percent."""
        row = self.shares.summary[mission, players, draft]
        return float(100 * row["winnable" if signal else "winnable_without_distress"] / row["deals"])

    def walk(self, mission: int, players: int) -> Row:
        return self.walks.summary[mission, players, "sensible"]

    def bits(self, mission: int, players: int) -> float:
        return float(self.walk(mission, players)["bits"])


def table(results: Results) -> str:
    def label(mission: int, players: int, draft: Draft) -> str:
        unknown = results.shares.summary[mission, players, draft]["unknown_without_distress"]
        return f"{results.share(mission, players, draft):.1f}{'†' * bool(unknown)}"

    cells = mission_table(lambda *cell: "/".join(label(*cell, draft) for draft in Draft))
    key = f"Percent winnable of {results.shares.deals:,} deals, as random/sensible/best draft."
    timeouts = " † leaves out verdicts that ran out of time." * ("†" in cells)
    return f"\n{key}{timeouts}\n\n{cells}\n\n"


def mission_table(cell: Callable[[int, int], str]) -> str:
    rows = [["Mission", "Tasks", *(f"{players} players" for players in PLAYERS)], ["--:"] * 6]
    for mission in LOGBOOK:
        tasks = logbook_mission(mission).tasks
        rows.append([str(mission), str(tasks or ""), *(cell(mission, players) for players in PLAYERS)])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def compact_csv(results: Results) -> str:
    """A line for each mission and player count: counts of winnable deals, and bits."""
    lines = []
    for mission in LOGBOOK:
        for players in PLAYERS:
            rows = [results.shares.summary[mission, players, draft] for draft in Draft]
            line = {key: rows[0][key] for key in ("mission", "tasks", "players", "deals")}
            for row in rows:
                line[row["draft"]] = row["winnable_without_distress"]
                line[f"{row['draft']}_unknown"] = row["unknown_without_distress"]
                line[f"{row['draft']}_distress"] = row["winnable"]
                line[f"{row['draft']}_distress_unknown"] = row["unknown"]
            walk = results.walk(mission, players)
            line["walks"] = walk["deals"]
            for key in "bits", "bits_low", "bits_high", "effective_walks":
                line[key] = walk[key] and round(walk[key], 2)
            lines.append(line)
    return summary_csv(lines)


def chart(results: Results) -> Figure:
    figure = Figure(figsize=(11, 9), layout="constrained")
    figure.get_layout_engine().set(h_pad=0.08)  # type: ignore[union-attr, call-arg]
    forgiveness, by_players, by_draft = figure.subplots(3, height_ratios=(1.3, 1, 1))
    draw_table_sizes(forgiveness, results.bits, top=0)
    finish_axes(forgiveness, "How often random play wins, after a sensible draft")
    _label_bits(forgiveness)
    draw_table_sizes(by_players, results.share, top=100)
    finish_axes(by_players, "How often perfect play wins, after a sensible draft")
    _draw_drafts(by_draft, results)
    finish_axes(by_draft, "How often perfect play wins, by draft (mean of 2-5 players)")
    lowest = min(by_players.dataLim.ymin, by_draft.dataLim.ymin)
    for axes in by_players, by_draft:
        axes.set_ylim(lowest - 4, 103)
        axes.yaxis.set_major_formatter("{x:.0f}%")
    by_draft.set_xlabel("Mission (in italics: no tasks)")
    title = "The Crew's 50 missions with every hand open: the lower, the harder"
    figure.suptitle(title, size=14.5, weight="bold")
    return figure


def draw_table_sizes(axes: Axes, measure: Callable[[int, int], float], top: float) -> None:
    means = [fmean(measure(mission, players) for players in PLAYERS) for mission in LOGBOOK]
    for players, colour in PLAYER_COLOURS.items():
        x = [mission + 0.13 * (players - 3.5) for mission in LOGBOOK]
        y = [measure(mission, players) for mission in LOGBOOK]
        axes.plot(x, y, "o", color=colour, markersize=4.8, mec="white", mew=0.4, label=f"{players} players")
    axes.bar(LOGBOOK, [mean - top for mean in means], 0.8, top, color="#d9dee6", label="their mean")


def _draw_drafts(axes: Axes, results: Results) -> None:
    def means(draft: Draft, signal: bool = False) -> list[float]:
        return [
            fmean(results.share(m, players, draft, signal=signal) for players in PLAYERS) for m in LOGBOOK
        ]

    axes.vlines(LOGBOOK, means(Draft.RANDOM), means(Draft.BEST), color="#c3c9d3", linewidth=2)
    for draft in reversed(Draft):
        axes.plot(LOGBOOK, means(draft), linestyle="", markersize=4.8, label=draft, **DRAFT_STYLES[draft])
    hollow: dict[str, Any] = {**DRAFT_STYLES[Draft.RANDOM], "linestyle": "", "markersize": 7, "mfc": "none"}
    axes.plot(LOGBOOK, means(Draft.RANDOM, True), label="random, with the distress signal", **hollow)


def finish_axes(axes: Axes, title: str) -> None:
    tidy(axes)
    axes.set_title(title, loc="left", size=11.5)
    axes.set_xticks(LOGBOOK)
    axes.set_xlim(0.4, 50.6)
    axes.grid(axis="x", color="#f1f1f1", linewidth=0.6)
    for mission, label in zip(LOGBOOK, axes.get_xticklabels(), strict=True):
        if not logbook_mission(mission).tasks:
            label.set(style="italic", color="#777777")
    axes.legend(loc="lower left", fontsize=9, edgecolor="#dddddd", framealpha=1, handletextpad=0.3)


def _label_bits(axes: Axes) -> None:
    most = axes.get_ylim()[1]
    odds = [10**power for power in range(int(most * log10(2)) + 1)]
    axes.set_yticks([log2(each) for each in odds], [f"1 in {each:,}" for each in odds])
    axes.set_ylim(most, 0)
    ticks = range(0, int(most) + 1, 5)
    right = axes.secondary_yaxis("right")
    right.set_ticks(ticks, [f"{bits} bits" for bits in ticks])
    right.tick_params(length=0, labelsize=8.5)
    right.spines["right"].set_visible(False)


def findings(results: Results) -> Iterator[str]:
    yield from _order("bits", {m: fmean(results.bits(m, players) for players in PLAYERS) for m in LOGBOOK})
    yield from _order("% doomed", {m: 100 - fmean(results.share(m, p) for p in PLAYERS) for m in LOGBOOK})
    yield from _table_sizes(results)
    yield from _signal(results)
    for name, run in ("shares", results.shares), ("walks", results.walks):
        slowest = ", ".join(
            f"{m}/{players}p {time:.1f}" for (m, players), time in run.seconds.most_common(12)
        )
        yield f"\nSeconds for the {name}: {run.seconds.total():.0f}. Slowest cells: {slowest}"


def _order(unit: str, hardness: dict[int, float]) -> Iterator[str]:
    rank = {mission: place for place, mission in enumerate(sorted(LOGBOOK, key=hardness.__getitem__), 1)}
    fit = correlation(list(rank), list(rank.values()))
    yield f"\nBy {unit} (sensible draft, mean of 2-5 players); rank correlation with the logbook {fit:.2f}"
    moved = sorted(LOGBOOK, key=lambda mission: rank[mission] - mission)
    hardest = sorted(LOGBOOK, key=rank.__getitem__, reverse=True)
    for title, missions in ("too late", moved), ("too early", moved[::-1]), ("hardest", hardest):
        listed = (f"{mission} (rank {rank[mission]}, {hardness[mission]:.1f})" for mission in missions[:6])
        yield f"  {title}: {', '.join(listed)}"


def _table_sizes(results: Results) -> Iterator[str]:
    groups = {
        "all missions": list(LOGBOOK),
        "with a handover": [mission for mission in LOGBOOK if logbook_mission(mission).handover],
        "without tasks": [mission for mission in LOGBOOK if not logbook_mission(mission).tasks],
    }
    for name, missions in groups.items():
        yield f"\nMeans for 2, 3, 4 and 5 players, {name} ({len(missions)})"
        for draft in Draft:
            means = (
                fmean(results.share(mission, players, draft) for mission in missions) for players in PLAYERS
            )
            yield f"  {draft} % winnable: " + " ".join(f"{mean:.1f}" for mean in means)
        bits = (fmean(results.bits(mission, players) for mission in missions) for players in PLAYERS)
        yield "  bits: " + " ".join(f"{mean:.1f}" for mean in bits)
    change = {mission: results.share(mission, 5) - results.share(mission, 4) for mission in LOGBOOK}
    ordered = [f"{mission} ({change[mission]:+.1f})" for mission in sorted(change, key=change.__getitem__)]
    yield f"\nFrom 4 to 5 players, sensible draft, in points: worst {', '.join(ordered[:5])}"
    yield f"  best {', '.join(ordered[:-6:-1])}"


def _signal(results: Results) -> Iterator[str]:
    yield "\nThe distress signal, over all missions and player counts"
    for draft in Draft:
        before, after = (
            fmean(results.share(m, players, draft, signal=signal) for m in LOGBOOK for players in PLAYERS)
            for signal in (False, True)
        )
        saved = (after - before) / (100 - before) if before < 100 else 0
        yield f"  {draft}: {before:.2f}% to {after:.2f}% winnable, saving {saved:.1%} of the other deals"
    left = sorted(
        (results.share(m, players, signal=True), m, players) for m in LOGBOOK for players in PLAYERS
    )
    yield "  least winnable with it, sensible draft: " + ", ".join(
        f"{m}/{p}p {s:.1f}%" for s, m, p in left[:6]
    )


@click.command(help=__doc__)
@click.argument("shares", type=click.Path(exists=True, path_type=Path))
@click.argument("walks", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--docs",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default=Path(__file__).parents[1] / "docs",
    help="The folder that holds difficulty.md.",
)
def main(shares: Path, walks: Path, docs: Path) -> None:
    results, page = (
        Results(read_run(shares, "distress"), read_run(walks, "forgiveness")),
        docs / "difficulty.md",
    )
    if any(row["bits"] is None for row in results.walks.summary.values()):
        raise click.ClickException(f"In some cell of {walks} no walk won. Extend it with more --deals.")
    text, found = _TABLES.subn(lambda _: table(results), page.read_text(encoding="utf-8"))
    if not found:
        raise click.ClickException(f"{page} has no marks for the tables.")
    page.write_text(text, encoding="utf-8")
    page.with_suffix(".csv").write_text(compact_csv(results), encoding="utf-8")
    page.with_suffix(".png").write_bytes(image(chart(results), page.with_suffix(".png")))
    click.echo("\n".join(findings(results)).strip())


if __name__ == "__main__":
    main()
