"""The table after each card of a line, as plain data."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from crewsolve.model.cards import Card
from crewsolve.model.conditions import Condition
from crewsolve.model.game import Game
from crewsolve.model.games import PLANET_NINE
from crewsolve.model.goals.progress import Progress
from crewsolve.model.referee import Outcome, Status
from crewsolve.model.setup import Setup, said
from crewsolve.model.standings import condition_progress, task_progress
from crewsolve.model.tasks import card_tasks
from crewsolve.model.view import View
from crewsolve.report.facts import draw_words
from crewsolve.report.page.content import Line
from crewsolve.report.page.shapes import PileData, ProgressData, StepData
from crewsolve.report.tasks import Settled, settled_tasks, tasks_words
from crewsolve.report.text import listing, plain

UNSEEN = "?"


def steps_data(line: Line, view: View | None) -> list[StepData]:
    """The table before the first card and after each one. With a `view`, only what its seat has seen."""
    # A prediction that the viewer was not told stays open, so that no verdict on it gives it away.
    is_secret = view and Game(line.attempt).outcome is Status.UNFINISHED
    game = Game.at_start(
        replace(line.attempt, predictions=view.predictions) if view and is_secret else line.attempt
    )
    piles, steps = list(game.covers.items()), []
    for step, card in enumerate((None, *line.attempt.plays)):
        if card:
            game.play_all((card,))
        steps.append(_table(game, piles, view, line, step))
    return steps


def _table(game: Game, piles: list[tuple[Card, Card]], view: View | None, line: Line, step: int) -> StepData:
    attempt, seats = game.setup, range(game.setup.seats)
    outcome, settled = game.judged, settled_tasks(game)
    last = game.tricks[-1] if game.tricks and not game.current else None
    leader, cards = (last.leader, last.cards) if last else (game.leader, tuple(game.current))
    by_seat = {(leader + place) % attempt.seats: card.name for place, card in enumerate(cards)}
    playing = outcome.status is Status.UNFINISHED and not attempt.has_open_choices
    may_play = playing and not (game.tricks and attempt.awaits_draw)
    sees_turn = not view or attempt.decider(game.turn) == view.seat
    return {
        "hands": [
            [UNSEEN] * len(hand) if view and seat != view.seat else [card.name for card in sorted(hand)]
            for seat, hand in enumerate(game.hands)
        ],
        "piles": list(_piles(game, piles, hidden=bool(view))),
        "trick": len(game.tricks) + (last is None),
        "leader": leader,
        "cards": [by_seat.get(seat) for seat in seats],
        "winner": last.winner if last else None,
        "won": [sum(trick.winner == seat for trick in game.tricks) for seat in seats],
        "turn": game.turn if playing else None,
        "legal": [card.name for card in _legal_cards(game)] if may_play and sees_turn else [],
        "marks": {card.name: mark for card, mark in line.marks.get(step, {}).items()},
        "chances": {card.name: share for card, share in line.shares.get(step, {}).items()},
        "tasks": {task.card.name: done for task, _, done in settled},
        "progress": {
            task.card.name: _progress(task_progress(attempt, task, game.tricks, game.current))
            for task in (view or attempt).tasks
            if not isinstance(task.card, Card)
        },
        "conditions": [
            _progress(condition_progress(attempt, rule, game.tricks, game.current))
            for rule in shown_conditions(attempt)
        ],
        "outcome": outcome.status,
        "story": plain(said(attempt, " ".join(_what_happened(game, outcome, settled, view)))),
        "note": plain(line.notes.get(step, "")),
    }


def _legal_cards(game: Game) -> list[Card]:
    """In trick 1 nobody knows the draw yet, so a card that is drawn later may be played too."""
    if game.setup.draw and not game.tricks:
        game = Game(replace(game.attempt, draw=None))
    return game.legal_cards()


def shown_conditions(setup: Setup) -> tuple[Condition, ...]:
    """Planet Nine's logbook has a summary for its conditions, and few of them count anything."""
    return () if setup.game is PLANET_NINE and setup.rules.summary else setup.rules.conditions


def _progress(progress: Progress) -> ProgressData:
    state, words, reached, needed = progress
    return {"state": state, "words": plain(words), "reached": reached, "needed": needed}


def _piles(game: Game, dealt: list[tuple[Card, Card]], *, hidden: bool) -> Iterator[PileData]:
    """JARVIS's piles, each where it has lain since trick 1. A card is turned up only when the trick ends."""
    if not (jarvis := game.setup.jarvis):
        return
    draw, held = game.setup.draw, game.hands[jarvis.seat]
    drawn = {draw[jarvis.seat]: draw[jarvis.seat - 1]} if draw and game.tricks else {}
    for top, under in sorted(dealt):
        left = [card for card in (top, drawn.get(under, under)) if card in held]
        down = left.pop() if left and left[-1] in game.covers.values() else None
        beneath = (UNSEEN if hidden else down.name) if down else None
        yield {"top": left[0].name if left else None, "under": beneath}


def seen_moves(view: View, cards: Sequence[Card | None], step: int) -> str:
    """The part of a pass or a draw that was seen."""
    return listing(
        f"{card.words} goes from {view.name(seat)} to {view.name((seat + step) % view.seats)}"
        for seat, card in enumerate(cards)
        if card
    )


def _what_happened(game: Game, outcome: Outcome, settled: list[Settled], view: View | None) -> Iterator[str]:
    attempt, number = game.setup, len(game.tricks)
    if game.tricks and not game.current:
        trick = game.tricks[-1]
        now = [task for task, when, is_done in settled if is_done and when == number]
        done = [card.words for card in card_tasks(now)]
        tasks = f", taking {'task' if len(done) == 1 else 'tasks'} {listing(done)}" if done else ""
        yield f"{attempt.name(trick.winner)} wins trick {number} with {trick.winning_card.words}{tasks}."
        if goals := [task.card for task in now if not isinstance(task.card, Card)]:
            yield f"That completes {tasks_words(view or attempt, goals)}."
        if number == 1 and attempt.draw:
            yield f"Then {seen_moves(view, view.draw or (), 1) if view else draw_words(attempt)}."
    if outcome.status is Status.WON:
        yield f"The mission is won in trick {outcome.trick}."
    elif outcome.status is Status.LOST:
        yield f"The mission is lost in trick {outcome.trick}: {outcome.reason}."
