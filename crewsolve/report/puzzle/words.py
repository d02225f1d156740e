"""A puzzle's question, its refutations and its solution, as a player would say them."""

from crewsolve.analysis.puzzles.puzzle import Puzzle, Refutation
from crewsolve.model.game import Game
from crewsolve.model.setup import said
from crewsolve.model.words import counted, spoken
from crewsolve.report.puzzle.idea import idea_words, plan_words
from crewsolve.report.review.phrases import blocked_words, joined, loss_words
from crewsolve.report.text import capitalised


def title(puzzle: Puzzle) -> str:
    return f"{puzzle.grade.capitalize()} puzzle{', from one hand' * bool(puzzle.unseen)}"


def question(puzzle: Puzzle) -> str:
    attempt = puzzle.attempt
    turn = f"{attempt.name(puzzle.seat)} to {'play' if Game(attempt).current else 'lead'}."
    if not puzzle.unseen:
        return said(attempt, f"{turn} Which card keeps the win?")
    ways = counted(puzzle.unseen.deals, "way")
    return said(attempt, f"{turn} The unseen cards can lie in {ways}. Which card keeps a win in all of them?")


def explanation(puzzle: Puzzle, obvious: Refutation) -> list[str]:
    """The solution in paragraphs. `obvious` refutes the puzzle's obvious card."""
    attempt, cards = puzzle.attempt, puzzle.cards
    everywhere = " however the cards lie" * bool(puzzle.unseen)
    answer = f"Only {spoken(cards, 'or')} keeps the win{everywhere}."
    alike = len(cards) > 1 and "They play alike."
    real = puzzle.played and f"At the table it was {puzzle.played.words}."
    tempting = f"{capitalised(obvious.card.words)} may look natural."
    paragraphs = [
        joined([answer, alike, real]),
        joined([tempting, _why_not(puzzle, obvious)]),
        joined([puzzle.unseen and "Take the deal as it was.", *idea_words(puzzle), plan_words(puzzle)]),
    ]
    return [said(attempt, paragraph) for paragraph in paragraphs]


def refutation_words(puzzle: Puzzle, refutation: Refutation) -> str:
    """Why the card fails, and how its line ends."""
    line = refutation.line
    ending = f"Played on, it is lost in trick {Game(line).judged.trick}: {loss_words(line)}."
    return said(line, joined([_why_not(puzzle, refutation), ending]))


def _why_not(puzzle: Puzzle, refutation: Refutation) -> str:
    card, line, broke, argument = refutation
    result = f"there is no way {blocked_words(line, broke)}" if broke else "no play wins"
    proof = argument and f"Take the hands after this trick. {argument.text}"
    if not puzzle.unseen or line.plays.index(card) > len(puzzle.attempt.plays):
        return joined([f"After {card.words} {result}.", proof])
    hands = Game(line.with_plays(puzzle.attempt.plays)).hands
    others = [seat for seat in range(line.seats) if seat != puzzle.viewer and hands[seat]]
    # The last hand follows from the others.
    layout = "; and ".join(f"{line.name(seat)} holds {spoken(hands[seat])}" for seat in others[:-1] or others)
    return joined([f"Suppose that {layout}. Then after {card.words} {result}.", proof])
