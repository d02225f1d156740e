"""Task cards in words, made from their data."""

from collections.abc import Iterator

from crewsolve.model.tasks import TaskCard
from crewsolve.report.text import listing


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
