"""Task cards in words, made from their data."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from crewsolve.model.games import DEEP_SEA
from crewsolve.model.tasks import TaskCard
from crewsolve.report.terminal import grid, sentence
from crewsolve.report.text import listing


def task_list(cards: Sequence[TaskCard]) -> RenderableType:
    rows = grid("Task", "Difficulty", "Its owner must")
    rows.columns[0].no_wrap = True
    for card in cards:
        words = ". ".join([card.words, *(note.rstrip(".") for note in task_notes(card))])
        rows.add_row(card.id, " ".join(map(str, card.difficulty)), sentence(DEEP_SEA.says(words)))
    return Group(
        rows, Text("Difficulties are for three, four and five hands. Two players have three.", "dim")
    )


def difficulty_words(card: TaskCard) -> str:
    if len(set(card.difficulty)) == 1:
        return str(card.difficulty[0])
    return f"{listing(card.difficulty)} for three, four and five hands"


def task_notes(card: TaskCard) -> Iterator[str]:
    """What the card says besides its goal, in sentences."""
    if card.commander_barred:
        yield "Not for the commander."
    if card.redeal:
        holdings = (" ".join(map(str, sorted(cards))) for cards in card.redeal)
        yield f"Redeal if one hand has {', or '.join(holdings)}."
