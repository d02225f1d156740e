"""A puzzle as one JSON object."""

from typing import Any

from crewsolve.analysis.puzzles.puzzle import Puzzle, Refutation
from crewsolve.formats.json.form import attempt_to_json
from crewsolve.formats.json.view import view_to_json
from crewsolve.model.view import seen_by
from crewsolve.report.puzzle.words import explanation, question, refutation_words


def puzzle_to_json(puzzle: Puzzle, obvious: Refutation) -> dict[str, Any]:
    fields: dict[str, Any] = {
        "attempt": attempt_to_json(puzzle.attempt),
        "cards": [card.name for card in puzzle.cards],
        "seat": puzzle.seat,
        "grade": str(puzzle.grade),
        "obvious": puzzle.obvious.name,
        "question": question(puzzle),
        "explanation": explanation(puzzle, obvious),
        "solution": attempt_to_json(puzzle.line),
    }
    if puzzle.unseen:
        fields |= {"view": view_to_json(seen_by(puzzle.attempt, puzzle.seat)), "deals": puzzle.unseen.deals}
    return fields | ({"played": puzzle.played.name} if puzzle.played else {})


def refutation_to_json(puzzle: Puzzle, refutation: Refutation) -> dict[str, Any]:
    return {"text": refutation_words(puzzle, refutation), "line": attempt_to_json(refutation.line)}
