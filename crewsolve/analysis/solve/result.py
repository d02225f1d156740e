"""What `solve` finds. Reports read this, so it imports no engine."""

from dataclasses import dataclass
from typing import NamedTuple

from crewsolve.model.answer import Engine, Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card


class Chance(NamedTuple):
    """The best opening found, and how it fares."""

    opening: Attempt  # Owners, roles and any pass chosen, and trick 1 played. No draw.
    winning: int  # Of `draws`, those that are known to leave a win.
    draws: int
    sampled: bool  # Whether `draws` is a uniform sample and not all of them.
    example: Attempt  # One win from the opening, with its draw.

    @property
    def share(self) -> float:
        return self.winning / self.draws


@dataclass(slots=True, repr=False)
class Result:
    """What `solve` found. "Winnable" means with every hand open."""

    attempt: Attempt
    verdict: Verdict
    solution: Attempt | None  # When winnable: the attempt with every choice made, played to the win.
    engine: Engine  # The one that answered.
    nodes: int
    seconds: float = 0.0
    chance: Chance | None = None  # Before a draw that is not given: the best first trick and its odds.
    shortest: bool | None = None  # If asked: whether it is proved that no win takes fewer tricks.
    moves: dict[Card, Verdict] | None = None  # If asked: the verdict after each card that is legal now.
    second_verdict: Verdict | None = None  # If asked to verify: what the other engine says.

    def __repr__(self) -> str:
        remark = ""
        if self.solution:
            remark = f", won in trick {len(self.solution.tricks)}"
        elif self.chance:
            remark = f", {self.chance.winning:,} of {self.chance.draws:,} draws leave a win"
        return f"<Result: {self.verdict}{remark}{', disputed' * self.disputed}>"

    @property
    def disputed(self) -> bool:
        """Whether the engines contradict each other."""
        return {self.verdict, self.second_verdict} == {Verdict.WINNABLE, Verdict.DOOMED}
