"""What `crewsolve check` found, for people and as JSON."""

from pathlib import Path
from typing import Any

from rich.console import RenderableType

from crewsolve.analysis.check.findings import Comparison, Finding, Kind, Opinion, Totals
from crewsolve.formats.json.form import attempt_to_json
from crewsolve.report.solve.words import ENGINE_NAMES
from crewsolve.report.terminal import grid, sentence
from crewsolve.report.text import counted

_KIND_NAMES = {
    Kind.SETTLED: "Settled deals",
    Kind.OPEN: "Open choices",
    Kind.DISTRESS: "Solver's pass",
    Kind.BEFORE_MISTAKE: "Before a mistake",
    Kind.AFTER_MISTAKE: "After a mistake",
    Kind.PLAYED_ON: "Played on",
    Kind.FILE: "From files",
}
_COLUMNS = (Finding.WINNABLE, Finding.DOOMED, Finding.TIMEOUT, Finding.DISAGREEMENT)


def disagreement_words(comparison: Comparison) -> str:
    said = "; ".join(f"{ENGINE_NAMES[engine]} {opinion}" for engine, opinion in comparison.opinions.items())
    return f"Disagreement on {comparison.place or comparison.trial.attempt.id}: {said}."


def comparison_json(comparison: Comparison, saved: Path | None) -> dict[str, Any]:
    """The attempt itself is included where there is something to look into."""
    trial = comparison.trial
    row: dict[str, Any] = {"id": trial.attempt.id, "kind": trial.kind, "finding": comparison.finding}
    row |= {engine: _opinion_json(opinion) for engine, opinion in comparison.opinions.items()}
    if comparison.finding in (Finding.TIMEOUT, Finding.DISAGREEMENT):
        row |= {"attempt": attempt_to_json(trial.attempt), "distress": trial.distress}
    return row | {"saved": str(saved)} if saved else row


def _opinion_json(opinion: Opinion) -> dict[str, Any]:
    extras = {"passes": opinion.passes, "tricks": opinion.tricks, "fault": opinion.fault}
    row = {"verdict": opinion.verdict, "seconds": round(opinion.seconds, 6)}
    return row | {name: value for name, value in extras.items() if value}


def totals_json(totals: Totals) -> dict[str, Any]:
    return {"totals": {"attempts": totals.count(), **{finding: totals.count(finding) for finding in Finding}}}


def totals_view(totals: Totals) -> list[RenderableType]:
    table = grid("")
    for heading in ("Attempts", "Winnable", "Doomed", "Timeouts", "Disagreements"):
        table.add_column(heading, justify="right")
    kinds: list[Kind | None] = [kind for kind in Kind if totals.count(kind=kind)]
    for kind in [*kinds, None] if len(kinds) > 1 else kinds:
        counts = (totals.count(finding, kind) for finding in (None, *_COLUMNS))
        table.add_row(_KIND_NAMES[kind] if kind else "All", *(f"{count:,}" for count in counts))
    return [table, sentence(_conclusion(totals))]


def _conclusion(totals: Totals) -> str:
    doomed = totals.count(Finding.DOOMED)
    if disagreements := totals.count(Finding.DISAGREEMENT):
        words = f"The engines disagree on {counted(disagreements, 'attempt')}. This is a fault in crewsolve."
    elif agreed := doomed + totals.count(Finding.WINNABLE):
        words = f"The engines agree on {counted(agreed, 'attempt')}, {doomed:,} of them doomed."
    else:
        words = "Nothing was compared."
    if timeouts := totals.count(Finding.TIMEOUT):
        words += f" Time ran out on {timeouts:,}."
    if over := totals.count(Finding.OVER):
        words += f" No engine was needed for {over:,} already won or lost."
    return words
