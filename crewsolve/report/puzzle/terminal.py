"""A puzzle on the terminal."""

from dataclasses import replace

from rich.console import Group, RenderableType
from rich.text import Text

from crewsolve.analysis.puzzles.puzzle import Puzzle, Refutation
from crewsolve.formats.text.writer import task_text
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.game import Game
from crewsolve.model.standings import condition_label
from crewsolve.model.tasks import card_tasks
from crewsolve.report.facts import deal_title, seat_roles
from crewsolve.report.puzzle.words import explanation, question, refutation_words, title
from crewsolve.report.tasks import settled_tasks
from crewsolve.report.terminal import (
    card_text,
    cards_text,
    goals_table,
    grid,
    line_table,
    name_text,
    sentence,
)


def puzzle_view(puzzle: Puzzle) -> list[RenderableType | None]:
    """Blocks for `show`, which give nothing away."""
    attempt, game = puzzle.attempt, Game(puzzle.attempt)
    rules = [f"Rule: {condition_label(attempt, rule)}." for rule in attempt.rules.conditions]
    heading = sentence(f"{title(puzzle)}. {deal_title(attempt)}, trick {len(game.tricks) + 1}", "bold")
    done = [task for task, _, _ in settled_tasks(game)]
    to_do = replace(attempt, tasks=tuple(task for task in attempt.tasks if task not in done))
    # From one hand, the tricks show who is out of what.
    past = line_table(attempt) if puzzle.unseen else None
    return [
        Group(heading, *map(sentence, rules)),
        past,
        _hands(puzzle, game),
        goals_table(to_do, game) if len(card_tasks(to_do.tasks)) < len(to_do.tasks) else None,
        sentence(question(puzzle), "bold"),
    ]


def _hands(puzzle: Puzzle, game: Game) -> RenderableType:
    attempt, live = puzzle.attempt, set[Card]().union(*game.hands, game.current)
    to_do = [task for task in attempt.tasks if task.card in live]
    table = grid("Player", "Hand", "This trick", "Won", *["Tasks left"] * bool(to_do))
    for seat, hand in enumerate(game.hands):
        who = name_text(attempt, seat)
        if roles := seat_roles(attempt, seat):
            who.append(f" ({', '.join(roles)})", "dim")
        held = cards_text(game.face_up(seat))
        if puzzle.viewer not in (None, seat):
            held = Text(" ".join("?" * len(hand)))
        elif piles := [f"{under} under {top}" for top, under in game.covers.items() if under in hand]:
            held = Text.assemble(held, sentence(f"\n{', '.join(piles)}", "dim"))
        place = (seat - game.leader) % attempt.seats
        played = Text.assemble(" " if place else ">", *map(card_text, game.current[place : place + 1]))
        tasks = sentence(" ".join(task_text(task) for task in to_do if task.owner == seat))
        won = str(sum(trick.winner == seat for trick in game.tricks))
        table.add_row(who, held, played, won, *[tasks] * bool(to_do))
    if puzzle.viewer is None:
        return table
    unseen = live.difference(game.hands[puzzle.viewer], game.current)
    return Group(table, Text.assemble("Unseen: ", cards_text(unseen)))


def solution_view(puzzle: Puzzle, obvious: Refutation) -> list[RenderableType | None]:
    return [*map(sentence, explanation(puzzle, obvious)), _line("A winning line", puzzle, puzzle.line)]


def refutation_view(puzzle: Puzzle, refutation: Refutation) -> list[RenderableType | None]:
    return [
        sentence(f"No. {refutation_words(puzzle, refutation)}"),
        _line("Played on", puzzle, refutation.line),
    ]


def _line(heading: str, puzzle: Puzzle, line: Attempt) -> RenderableType:
    step = len(puzzle.attempt.plays)
    return Group(Text(heading, "bold"), line_table(line, recorded=step, first=step // line.seats + 1))
