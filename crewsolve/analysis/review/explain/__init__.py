"""Simple proofs, in a player's words, that a position is doomed. None of them calls a solver."""

from collections.abc import Iterator

from crewsolve.analysis.review.explain.conditions import condition_arguments
from crewsolve.analysis.review.explain.holdings import Argument, Holdings
from crewsolve.analysis.review.explain.order import order_arguments
from crewsolve.analysis.review.explain.shortage import shortage_arguments
from crewsolve.analysis.review.explain.tasks import task_arguments
from crewsolve.model.attempt import Attempt
from crewsolve.model.game import replay
from crewsolve.model.referee import Status

__all__ = ["Argument", "arguments", "find_argument"]


def arguments(attempt: Attempt) -> Iterator[Argument]:
    """Every argument that applies after the attempt's last card.

    They hold only between tricks of a mission still going, with owners and roles settled and no draw to come.
    """
    if attempt.has_open_choices or len(attempt.plays) % attempt.seats:
        return
    if attempt.rules.draw and not (attempt.draw and attempt.tricks):
        return
    if replay(attempt).status is Status.UNFINISHED:
        holdings = Holdings(attempt)
        yield from condition_arguments(holdings)
        yield from task_arguments(holdings)
        yield from order_arguments(holdings)
        yield from shortage_arguments(holdings)


def find_argument(attempt: Attempt) -> Argument | None:
    """The argument that needs the fewest tasks, and then the fewest words."""
    return min(arguments(attempt), key=lambda each: (len(each.tasks), len(each.text)), default=None)
