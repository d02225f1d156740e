"""The mission log on the terminal and as JSON."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from rich.console import Console

from crewsolve.analysis.review.findings import Cause
from crewsolve.analysis.review.hindsight import Judgement
from crewsolve.analysis.review.logbook import LogRow
from crewsolve.analysis.words import counted, listing
from crewsolve.model.mission import Mission
from crewsolve.report.terminal import grid, sentence, show
from crewsolve.report.text import capitalised

# For each cause: its JSON field, its column, and its words after a count.
_CAUSES = {
    Cause.DEAL: ("doomed", "Doomed", "doomed by the deal"),
    Cause.DRAFT: ("draft", "Draft", "lost in the draft"),
    Cause.PASS: ("pass", "Pass", "lost to the distress pass"),
    Cause.DRAW: ("draw", "Draw", "lost to the draw"),
    Cause.PLAY: ("misplayed", "Misplayed", "misplayed"),
    Cause.UNKNOWN: ("unexplained", "Unexplained", "unexplained"),
}


def row_to_json(row: LogRow) -> dict[str, Any]:
    mission = row.goal if isinstance(row.goal, Mission) else None
    return {
        "mission": mission and (mission.number or mission.title),
        "tasks": mission.tasks if mission else row.goal,
        "attempts": row.attempts,
        "distress": row.distress,
        "score": row.score,
        "won": row.won,
        "lost": row.losses.total(),
        **{name: row.losses[cause] for cause, (name, _, _) in _CAUSES.items()},
        **{judgement.name.lower(): row.misplays[judgement] for judgement in Judgement},
        "without_tricks": row.without_tricks,
        "unfinished": row.unfinished,
    }


def print_logbook(console: Console, rows: Sequence[LogRow]) -> None:
    losses: Counter[Cause] = sum((row.losses for row in rows), Counter())
    causes = [cause for cause in _CAUSES if losses[cause] or cause in (Cause.DEAL, Cause.DRAFT, Cause.PLAY)]
    table = grid("Mission", "Attempts", "Distress", "Score", "Won", *(_CAUSES[cause][1] for cause in causes))
    for column in table.columns[1:]:
        column.justify = "right"
    for row in rows:
        counts = [str(row.losses[cause] or "") for cause in causes]
        distress, won = "+1" * row.distress, "yes" if row.won else "no"
        table.add_row(sentence(_goal(row)), str(row.attempts), distress, str(row.score), won, *counts)
    show(console, sentence(" ".join(_totals(rows, losses))), table)


def _goal(row: LogRow) -> str:
    if isinstance(row.goal, Mission):
        return str(row.goal.number or row.goal.name or "own mission")
    return counted(row.goal, "task")


def _totals(rows: Sequence[LogRow], losses: Counter[Cause]) -> list[str]:
    won, attempts = sum(row.won for row in rows), sum(row.attempts for row in rows)
    score = sum(row.score for row in rows)
    missions = counted(won, "mission") if won else "no mission"
    sentences = [f"{missions} won in {counted(attempts, 'attempt')}, for a score of {score:,}."]
    if losses:
        parts = [f"{losses[cause]} {words}" for cause, (_, _, words) in _CAUSES.items() if losses[cause]]
        sentences.append(f"Losses: {listing(parts)}.")
    misplays: Counter[Judgement] = sum((row.misplays for row in rows), Counter())
    if misplays:
        parts = [f"{misplays[judgement]} {judgement}" for judgement in Judgement if misplays[judgement]]
        if unjudged := losses[Cause.PLAY] - misplays.total():
            parts.append(f"{unjudged} not judged")
        sentences.append(f"Of the misplays, by what the player knew: {listing(parts)}.")
    if bare := sum(row.without_tricks for row in rows):
        sentences.append(f"{_were(bare, 'loss', 'losses')} recorded without tricks.")
    if unfinished := sum(row.unfinished for row in rows):
        sentences.append(f"{_were(unfinished, 'attempt', 'attempts')} not recorded to the end.")
    return list(map(capitalised, sentences))


def _were(count: int, one: str, several: str) -> str:
    return f"1 {one} was" if count == 1 else f"{count:,} {several} were"
