"""What the mission log holds: attempts, a row for each mission, and each player's part."""

import datetime
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from crewsolve.analysis.logbook.lessons import Example, Lesson, lessons
from crewsolve.analysis.review.findings import Cause
from crewsolve.analysis.review.judgements import Judgement
from crewsolve.model.games import PLANET_NINE, Edition
from crewsolve.model.mission import Mission
from crewsolve.model.referee import Status


class Part(NamedTuple):
    """What one player did in one attempt."""

    name: str
    tasks_done: int = 0
    judgement: Judgement | None = None  # Of a card of theirs that the review names.
    trick: int = 0  # In which they played that card.
    costly: tuple[Example, ...] = ()  # Every costly choice of theirs, also in an attempt that was won.


class Logged(NamedTuple):
    """One attempt, as the log counts it."""

    goal: Mission | int  # The mission, or a number of tasks played without one.
    outcome: Status
    distress: bool
    cause: Cause | None = None  # For a loss.
    judgement: Judgement | None = None  # For a loss to a card.
    without_tricks: bool = False  # For a loss.
    timed_out: bool = False
    warnings: tuple[str, ...] = ()
    date: datetime.date | None = None
    parts: tuple[Part, ...] = ()  # Empty if the players have no names.
    place: str = ""  # Where the attempt is written down.
    game: Edition = PLANET_NINE
    in_progress: bool = False  # One hand of a game that has not ended. It does not count.


@dataclass(slots=True)
class LogRow:
    """The attempts at one mission, up to its win."""

    goal: Mission | int
    logged: list[Logged] = field(default_factory=list)
    game: Edition = PLANET_NINE

    @property
    def attempts(self) -> int:
        return len(self.logged)

    @property
    def won(self) -> bool:
        return any(each.outcome is Status.WON for each in self.logged)

    @property
    def distress(self) -> bool:
        return any(each.distress for each in self.logged)

    @property
    def score(self) -> int:
        return self.attempts + self.distress

    @property
    def unfinished(self) -> int:
        """Attempts whose record stops while a win is left."""
        return sum(each.outcome is Status.UNFINISHED for each in self.logged)

    @property
    def without_tricks(self) -> int:
        """Losses recorded without their tricks. They count among `losses` too."""
        return sum(each.without_tricks for each in self.logged)

    @property
    def losses(self) -> Counter[Cause]:
        return Counter(each.cause for each in self.logged if each.cause)

    @property
    def misplays(self) -> Counter[Judgement]:
        """Those losses to the play that were judged."""
        return Counter(each.judgement for each in self.logged if each.judgement)

    @property
    def dates(self) -> list[datetime.date]:
        return sorted({each.date for each in self.logged if each.date})


@dataclass(slots=True)
class PlayerLog:
    """One player's part in some attempts. A card that was too close to call counts for nothing."""

    name: str
    attempts: int = 0
    won: int = 0
    tasks_done: int = 0
    unlucky: int = 0
    avoidable: list[tuple[str, int]] = field(default_factory=list)  # The place and the trick of each card.
    costly: list[list[Example]] = field(default_factory=list)  # In each attempt.

    @property
    def lessons(self) -> list[Lesson]:
        return lessons(self.costly)


def player_logs(rows: Iterable[LogRow]) -> list[PlayerLog]:
    """In the order in which the players first appear: it is no ranking."""
    players: dict[str, PlayerLog] = {}
    for attempt in (attempt for row in rows for attempt in row.logged):
        for part in attempt.parts:
            player = players.setdefault(part.name.casefold(), PlayerLog(part.name))
            player.attempts += 1
            player.won += attempt.outcome is Status.WON
            player.tasks_done += part.tasks_done
            player.unlucky += part.judgement is Judgement.UNLUCKY
            player.costly.append([each._replace(place=attempt.place) for each in part.costly])
            if part.judgement is Judgement.AVOIDABLE:
                player.avoidable.append((attempt.place, part.trick))
    return list(players.values())
