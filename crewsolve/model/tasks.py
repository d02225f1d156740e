"""Tasks, and the tokens that order them."""

from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from crewsolve.model.cards import Card


class Token(StrEnum):
    ONE = "1"
    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    ARROW_1 = ">"
    ARROW_2 = ">>"
    ARROW_3 = ">>>"
    ARROW_4 = ">>>>"
    OMEGA = "omega"


class Task(NamedTuple):
    """A colour card that `owner` must win. With no owner the task is still open."""

    card: Card
    owner: int | None = None
    token: Token | None = None

    def __repr__(self) -> str:
        owner = "" if self.owner is None else f", owner={self.owner!r}"
        token = "" if self.token is None else f", token={str(self.token)!r}"
        return f"Task({self.card!r}{owner}{token})"


def no_later_than(token: Token | None, other: Token | None) -> bool:
    """Whether a task with `token` must be done no later than a different task with `other`."""
    if other is Token.OMEGA:
        return True
    if token is None or token is Token.OMEGA:
        return False
    if token.isdigit():
        return other is None or not other.isdigit() or token < other
    return other is not None and other.startswith(">") and len(token) < len(other)


def task_order(tasks: Sequence[Task]) -> Sequence[tuple[Card, Card]]:
    """Every pair of task cards (a, b) where a must be won no later than b."""
    for task in tasks:
        if task.token:
            return _ordered_pairs(tuple(tasks))
    return ()


@lru_cache  # The many questions about one deal each need it several times.
def _ordered_pairs(tasks: tuple[Task, ...]) -> tuple[tuple[Card, Card], ...]:
    return tuple(
        (first.card, second.card)
        for first in tasks
        for second in tasks
        if first.card is not second.card and no_later_than(first.token, second.token)
    )
