"""Mission 12 before its draw: the crew picks a first trick, then chance picks the cards."""

from typing import NamedTuple

from crewsolve.analysis.engines import Decision, Engine
from crewsolve.model.attempt import Attempt
from crewsolve.model.deadline import Deadline


class Chance(NamedTuple):
    """The best opening found, and how it fares."""

    opening: Attempt  # Owners, roles and any pass chosen, and trick 1 played. No draw.
    winning: int  # Of `draws`, those that leave a win.
    draws: int
    sampled: bool  # Whether `draws` is a uniform sample and not all of them.
    example: Attempt  # One win from the opening, with its draw.

    @property
    def share(self) -> float:
        return self.winning / self.draws


def decide_before_draw(
    attempt: Attempt, deadline: Deadline, *, engine: Engine = Engine.AUTO, distress: bool = False
) -> tuple[Decision, Chance | None]:
    """The verdict of an attempt whose draw is not given and that has at most trick 1 played.

    Winnable: some first trick wins whatever is drawn. Doomed: none wins under any draw. Otherwise chance.
    If time runs out after one winning draw is known, the verdict is unknown, yet a Chance comes with it.
    """
    raise NotImplementedError
