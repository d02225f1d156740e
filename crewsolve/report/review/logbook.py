"""The mission log on the terminal and as JSON."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from rich.console import Console, Group, RenderableType
from rich.padding import Padding

from crewsolve.analysis.logbook.lessons import Lesson
from crewsolve.analysis.logbook.rows import LogRow, PlayerLog, player_logs
from crewsolve.analysis.review.findings import Cause
from crewsolve.analysis.review.judgements import Judgement
from crewsolve.model.games import PLANET_NINE, Edition
from crewsolve.model.mission import Mission
from crewsolve.model.words import counted
from crewsolve.report.review.lessons import (
    BASIS,
    HEADING,
    example_words,
    lesson_advice,
    lesson_title,
    lesson_to_json,
)
from crewsolve.report.review.log_words import CAUSES, MOST_POINTERS, losses_of, player_words, totals
from crewsolve.report.terminal import grid, sentence, show


def rows_to_json(rows: Sequence[LogRow]) -> list[dict[str, Any]]:
    """A player's lessons are those of the game's whole log. Each row has the examples that lie in it."""
    lessons = {
        (game, player.name.casefold()): player.lessons
        for game in Edition
        for player in player_logs(row for row in rows if row.game is game)
    }
    return [
        _row_to_json(row)
        | {
            "players": [
                _player_to_json(player, lessons[row.game, player.name.casefold()], row.game)
                for player in player_logs([row])
            ]
        }
        for row in rows
    ]


def _row_to_json(row: LogRow) -> dict[str, Any]:
    mission = row.goal if isinstance(row.goal, Mission) else None
    return {
        **({} if row.game is PLANET_NINE else {"game": str(row.game)}),
        "mission": mission and (mission.number or mission.title),
        "tasks": mission.tasks if mission else row.goal,
        **({"difficulty": mission.difficulty} if mission and mission.difficulty else {}),
        "attempts": row.attempts,
        "distress": row.distress,
        "score": row.score,
        "won": row.won,
        "lost": row.losses.total(),
        **{name: row.losses[cause] for cause, (name, _, _) in CAUSES.items()},
        **{judgement.name.lower(): row.misplays[judgement] for judgement in Judgement},
        "without_tricks": row.without_tricks,
        "unfinished": row.unfinished,
        "dates": [date.isoformat() for date in row.dates],
    }


def _player_to_json(player: PlayerLog, lessons: list[Lesson], game: Edition) -> dict[str, Any]:
    counts = {key: getattr(player, key) for key in ("name", "attempts", "won", "tasks_done", "unlucky")}
    here = [
        lesson_to_json(lesson, game, examples)
        for lesson in lessons
        if (examples := [each for each in chain(*player.costly) if each.habit is lesson.habit])
    ]
    return counts | {"avoidable": len(player.avoidable)} | ({"lessons": here} if here else {})


def print_logbook(console: Console, rows: Sequence[LogRow]) -> None:
    """Each game has a log and a score of its own."""
    games = list(dict.fromkeys(row.game for row in rows))
    blocks: list[RenderableType | None] = []
    for game in games:
        blocks.append(sentence(game.full_name, "bold") if games != [PLANET_NINE] else None)
        blocks += _log_of_one_game([row for row in rows if row.game is game])
    players = [sentence(player_words(player)) for player in player_logs(rows)]
    lessons = [
        _lessons_view(player, game)
        for game in games
        for player in player_logs(row for row in rows if row.game is game)
        if player.lessons
    ]
    heading = Group(sentence(HEADING, "bold"), sentence(BASIS)) if lessons else None
    show(console, *blocks, Group(*players) if players else None, heading, *lessons)


def _lessons_view(player: PlayerLog, game: Edition) -> RenderableType:
    lines: list[RenderableType] = []
    for lesson in player.lessons:
        latest = lesson.examples[-MOST_POINTERS:]
        which = ", most lately" * (latest != lesson.examples)
        lines.append(sentence(f"{player.name}: {lesson_title(lesson, game)}", "bold"))
        lines.append(
            sentence(f"{lesson_advice(lesson, game)} It came up {len(lesson.examples)} times{which}:")
        )
        lines.append(
            Padding.indent(Group(*(sentence(f"{each.place}: {example_words(each)}") for each in latest)), 2)
        )
    return Group(*lines)


def _log_of_one_game(rows: Sequence[LogRow]) -> list[RenderableType]:
    losses = losses_of(rows)
    causes = [cause for cause in CAUSES if losses[cause] or cause in (Cause.DEAL, Cause.DRAFT, Cause.PLAY)]
    dated = any(row.dates for row in rows)
    headers = ["Mission", *["Last tried"] * dated, "Attempts", "Distress", "Score", "Won"]
    table = grid(*headers, *(CAUSES[cause][1] for cause in causes))
    for column in table.columns[1:]:
        column.justify = "right"
    for row in rows:
        counts = [str(row.losses[cause] or "") for cause in causes]
        distress, won = "+1" * row.distress, "yes" if row.won else "no"
        played = [str(row.dates[-1]) if row.dates else ""] * dated
        table.add_row(
            sentence(_goal(row)), *played, str(row.attempts), distress, str(row.score), won, *counts
        )
    return [sentence(" ".join(totals(rows))), table]


def _goal(row: LogRow) -> str:
    if isinstance(row.goal, Mission):
        return str(row.goal.number or row.goal.name or "own mission")
    return counted(row.goal, "task")
