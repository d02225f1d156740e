"""The table after each card of a line, as plain data."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from crewsolve.model.cards import Card
from crewsolve.model.conditions import InLastTrick
from crewsolve.model.game import Game
from crewsolve.model.referee import Outcome, Status, judge, judge_condition
from crewsolve.model.tasks import TaskId, task_order
from crewsolve.model.view import View
from crewsolve.model.words import in_person
from crewsolve.report.facts import draw_words, tasks_in
from crewsolve.report.page.content import Line
from crewsolve.report.page.shapes import PileData, StepData
from crewsolve.report.text import listing, plain

UNSEEN = "?"


def steps_data(line: Line, view: View | None) -> list[StepData]:
    """The table before the first card and after each one. With a `view`, only what its seat has seen."""
    game = Game.at_start(line.attempt)
    piles, steps = list(game.covers.items()), []
    for step, card in enumerate((None, *line.attempt.plays)):
        if card:
            game.play_all((card,))
        steps.append(_table(game, piles, view, line, step))
    return steps


def _table(game: Game, piles: list[tuple[Card, Card]], view: View | None, line: Line, step: int) -> StepData:
    attempt, seats = game.setup, range(game.setup.seats)
    outcome = judge(attempt, game.tricks)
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
        "tasks": {card.name: done for card, done in _settled_tasks(game).items()},
        "outcome": outcome.status,
        "story": plain(in_person(" ".join(_what_happened(game, outcome, view)), attempt.players)),
        "note": plain(line.notes.get(step, "")),
    }


def _legal_cards(game: Game) -> list[Card]:
    """In trick 1 nobody knows the draw yet, so a card that is drawn later may be played too."""
    if game.setup.draw and not game.tricks:
        game = Game(replace(game.attempt, draw=None))
    return game.legal_cards()


def _settled_tasks(game: Game) -> dict[TaskId, bool]:
    """The tasks whose cards have fallen, and whether each was done: by its owner, and in its time."""
    attempt, settled = game.setup, dict[TaskId, bool]()
    for trick in game.tricks:
        fallen = {task.card: by_owner for task, by_owner in tasks_in(attempt, trick)}
        settled |= fallen
        for first, second in task_order(attempt.tasks):
            if second in fallen and first not in settled:
                settled[second] = False
    for rule in attempt.rules.conditions:
        if (
            isinstance(rule, InLastTrick)
            and judge_condition(rule, attempt, game.tricks).status is Status.LOST
        ):
            settled |= {task.card: False for task in attempt.tasks if task.token is rule.token}
    return settled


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


def _what_happened(game: Game, outcome: Outcome, view: View | None) -> Iterator[str]:
    attempt, number = game.setup, len(game.tricks)
    if game.tricks and not game.current:
        trick = game.tricks[-1]
        done = [
            card.words for card, is_done in _settled_tasks(game).items() if is_done and card in trick.cards
        ]
        tasks = f", taking {'task' if len(done) == 1 else 'tasks'} {listing(done)}" if done else ""
        yield f"{attempt.name(trick.winner)} wins trick {number} with {trick.winning_card.words}{tasks}."
        if number == 1 and attempt.draw:
            yield f"Then {seen_moves(view, view.draw or (), 1) if view else draw_words(attempt)}."
    if outcome.status is Status.WON:
        yield f"The mission is won in trick {outcome.trick}."
    elif outcome.status is Status.LOST:
        yield f"The mission is lost in trick {outcome.trick}: {outcome.reason}."
