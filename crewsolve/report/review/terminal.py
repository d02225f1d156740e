"""A review on the terminal: the sentences first, then the detail."""

from rich.console import Console, Group, RenderableType

from crewsolve.analysis.review.findings import Review
from crewsolve.formats.text.writer import task_text
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card, card_list
from crewsolve.model.game import Game
from crewsolve.model.setup import said
from crewsolve.model.view import View
from crewsolve.report.page.content import Line, Section
from crewsolve.report.review.changes import choice_changes, pass_changes
from crewsolve.report.review.content import laid_out, review_lines, review_sections, tone
from crewsolve.report.review.curve import curve_view
from crewsolve.report.review.words import summary, title
from crewsolve.report.terminal import deal_view, fact_list, goals_table, grid, line_table, sentence, show

_STYLES = {"good": "bold green", "bad": "bold red", "neutral": "bold yellow"}


def print_review(console: Console, review: Review, *, brief: bool = False) -> None:
    """Print the review; with `brief`, only its sentences."""
    opening = [sentence(title(review), _STYLES[tone(review)]), *map(sentence, summary(review))]
    if brief or not review.readings:
        show(console, Group(*opening))
        return
    shown = laid_out(review)
    curve = curve_view(review.attempt, review.curve) if review.curve else None
    deal = _own_hand(review.view, review.attempt) if review.view else deal_view(shown.attempt)
    lines = [
        Group(sentence(_caption(shown.attempt, line), "bold"), _line_view(line))
        for line in review_lines(review)
        if line.attempt.tricks
    ]
    show(console, *opening, *map(_section_view, review_sections(review)), curve, deal, *lines)


def _own_hand(view: View, fitting: Attempt) -> RenderableType:
    """All that a record with one hand shows of the deal."""
    cards = [task for task in view.tasks if isinstance(task.card, Card)]
    tasks = [
        (view.name(seat), " ".join(task_text(task) for task in cards if task.owner == seat))
        for seat in range(view.seats)
    ]
    facts = [(f"Dealt to {view.name(view.seat)}", card_list(view.hand))]
    listed = fact_list([*facts, *((f"Tasks of {name}", owned) for name, owned in tasks if owned)])
    return listed if len(cards) == len(view.tasks) else Group(listed, goals_table(view, Game(fitting)))


def _caption(attempt: Attempt, line: Line) -> str:
    win = line.attempt
    if win is attempt:
        return line.label
    changes = [choice_changes(attempt, win), pass_changes(win) if win.distress != attempt.distress else ""]
    changes.append(f"{' '.join(map(str, win.draw))} drawn" if win.draw and win.draw != attempt.draw else "")
    with_changes = f" with {', and '.join(filter(None, changes))}" if any(changes) else ""
    return said(attempt, f"A winning line{' from there' * bool(line.start)}{with_changes}")


def _line_view(line: Line) -> RenderableType:
    if line.mistake is not None:
        return line_table(line.attempt, flagged=[line.attempt.plays[line.mistake]])
    return line_table(line.attempt, recorded=line.start if line.start < len(line.attempt.plays) else 0)


def _section_view(section: Section) -> RenderableType:
    table = grid(*section.header)
    for row in section.rows:
        table.add_row(*map(sentence, row))
    parts = [sentence(section.title, "bold"), *map(sentence, section.paragraphs)]
    return Group(*parts, *([table] if section.rows else []))
