"""The table after each card of a line, as plain data for the page."""

from collections.abc import Iterator, Mapping
from typing import Any

from crewsolve.model.answer import Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.game import Game
from crewsolve.model.referee import Outcome, Status, judge
from crewsolve.report.facts import draw_words, moves_words, signal_words, tasks_in
from crewsolve.report.text import listing, plain


def positions(attempt: Attempt) -> Iterator[tuple[Game, Outcome]]:
    """The table, and how the mission stands, before the first card and after each one."""
    game = Game.at_start(attempt)
    for card in (None, *attempt.plays):
        if card:
            game.play(card)
        yield game.copy(), judge(attempt, game.tricks)


def step_data(
    game: Game, outcome: Outcome, marks: Mapping[Card, Verdict], next_card: Card | None
) -> dict[str, Any]:
    attempt = game.setup
    last = game.tricks[-1] if game.tricks and not game.current else None
    leader, cards = (last.leader, last.cards) if last else (game.leader, tuple(game.current))
    playing = next_card is not None or outcome.status is Status.UNFINISHED
    return {
        "hands": [_hand(game, seat) for seat in range(attempt.seats)],
        "down": [under.name for under in game.covers.values()],
        "trick": len(game.tricks) + (last is None),
        "leader": leader,
        "cards": [card.name for card in cards],
        "winner": last.winner if last else None,
        "won": [sum(trick.winner == seat for trick in game.tricks) for seat in range(attempt.seats)],
        "turn": game.turn if playing else None,
        "marks": {card.name: str(verdict) for card, verdict in marks.items()},
        "tasks": {task.card.name: done for trick in game.tricks for task, done in tasks_in(attempt, trick)},
        "outcome": str(outcome.status),
        "past": plain(" ".join(_what_happened(game, outcome))),
        "next": plain(" ".join(_what_is_next(game, marks, next_card))) if playing else "",
    }


def _hand(game: Game, seat: int) -> list[str]:
    """In deck order, but with each of JARVIS's face-down cards right after the card that covers it."""
    piles = ((card, game.covers.get(card)) for card in sorted(game.face_up(seat)))
    return [card.name for pile in piles for card in pile if card]


def _what_happened(game: Game, outcome: Outcome) -> Iterator[str]:
    attempt, number = game.setup, len(game.tricks)
    if game.tricks and not game.current:
        trick = game.tricks[-1]
        done = [task.card for task, by_owner in tasks_in(attempt, trick) if by_owner]
        tasks = f", taking {'task' if len(done) == 1 else 'tasks'} {listing(done)}" if done else ""
        yield f"{attempt.name(trick.winner)} wins trick {number} with {trick.winning_card}{tasks}."
        if number == 1 and attempt.draw:
            yield f"Then {draw_words(attempt)}."
    if outcome.status is Status.WON:
        yield f"The mission is won in trick {outcome.trick}."
    elif outcome.status is Status.LOST:
        yield f"The mission is lost in trick {outcome.trick}: {outcome.reason}."


def _what_is_next(game: Game, marks: Mapping[Card, Verdict], card: Card | None) -> Iterator[str]:
    attempt, name = game.setup, game.setup.name(game.turn)
    if not game.current:
        for signal in attempt.radio:
            if signal.before_trick == len(game.tricks) + 1:
                yield f"Radio: {signal_words(attempt, signal)}."
    verb = "play" if game.current else "lead"
    yield f"{name} is to {verb}."
    yield from moves_words(marks)
    if card:
        yield f"Next: {card}."


def trick_rows(attempt: Attempt) -> list[dict[str, Any]]:
    """A row a trick and a cell a seat. A cell's `step` is the position in which its card is chosen."""
    game, seats = Game(attempt), attempt.seats
    rows = []
    for index, cards in enumerate(attempt.tricks):
        trick = game.tricks[index] if index < len(game.tricks) else None
        leader = trick.leader if trick else game.leader
        cells = {
            (leader + place) % seats: {
                "card": card,
                "step": index * seats + place,
                "leads": place == 0,
                "wins": trick is not None and card is trick.winning_card,
            }
            for place, card in enumerate(cards)
        }
        done = [(task.card.name, by_owner) for task, by_owner in tasks_in(attempt, trick)] if trick else []
        rows.append({"cells": [cells.get(seat) for seat in range(seats)], "tasks": done})
    return rows
