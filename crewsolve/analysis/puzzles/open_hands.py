"""Puzzles with every hand open: stray from a win among the cards that keep it, until only one does."""

from collections.abc import Iterator

from crewsolve.analysis.puzzles.obvious import obvious_card
from crewsolve.analysis.puzzles.puzzle import Grade, Puzzle
from crewsolve.analysis.puzzles.wins import FEW_NODES, ask, may_play_alike, play_alike, short_win
from crewsolve.model.answer import Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.game import Game
from crewsolve.support.dice import Dice

# A grade is how many tricks the win takes, this one included.
_TRICKS_TO_WIN = {Grade.EASY: range(2, 4), Grade.MEDIUM: range(4, 6), Grade.HARD: range(6, 14)}
_TRICKS_LEFT = {
    Grade.EASY: range(3, 6),
    Grade.MEDIUM: range(4, 8),
    Grade.HARD: range(6, 9),
    None: range(2, 14),
}
_EARLY_DETOURS = 0.25  # How often another card is tried while too many tricks are left for a puzzle.


def open_puzzles(
    win: Attempt, grade: Grade | None, dice: Dice, *, step: int = 0, nodes: int = FEW_NODES
) -> Iterator[Puzzle]:
    """Those of the grade, or of any, on one random way to win that shares `step` cards with `win`."""
    for position, cards in _narrow_places(win, step, dice, _TRICKS_LEFT[grade], nodes):
        game = Game(position)
        if grade in (Grade.MEDIUM, Grade.HARD) and len(game.legal_cards()) < len(cards) + 2:
            continue  # Beside one other card, a coin would solve it every second time.
        if not (line := short_win(position, cards[0], nodes)):
            continue
        tricks = len(line.tricks) - len(game.tricks)
        found = next((each for each, lengths in _TRICKS_TO_WIN.items() if tricks in lengths), None)
        if found and grade in (None, found) and (obvious := obvious_card(game)) not in cards:
            yield Puzzle(position, cards, obvious, found, line)


def _narrow_places(
    win: Attempt, step: int, dice: Dice, tricks_left: range, nodes: int
) -> Iterator[tuple[Attempt, tuple[Card, ...]]]:
    """Each position, with so many tricks left, in which only one card keeps a win; and that card."""
    line = win.plays
    game = Game(win.with_plays(line[:step]))
    while step < len(line) and (left := win.total_tricks - len(game.tricks)) >= tricks_left.start:
        keeping = [line[step]]
        others = dice.shuffled(card for card in game.legal_cards() if card not in keeping)
        if left not in tricks_left:
            others = others[:1] if dice.random() < _EARLY_DETOURS else []
        for card in others:
            decision = ask(win.with_plays([*line[:step], card]), nodes)
            if decision.solution:
                line, keeping = decision.solution.plays, sorted([*keeping, card])
            if decision.verdict is Verdict.UNKNOWN or not may_play_alike(game, keeping):
                break
        else:
            if left in tricks_left and len(keeping) <= len(others) and play_alike(game, keeping):
                yield game.attempt, tuple(keeping)
        game.play_all((line[step],))
        step += 1
