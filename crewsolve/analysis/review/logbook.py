"""The game's mission log: attempts at each mission, what the losses came down to, and each player's part."""

import datetime
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from crewsolve.analysis.review.findings import Cause, Review
from crewsolve.analysis.review.hindsight import DEFAULT_SAMPLES, Judgement
from crewsolve.analysis.review.reviewing import review
from crewsolve.analysis.solve.solving import DEFAULT_TIMEOUT
from crewsolve.model.attempt import Attempt
from crewsolve.model.game import Game
from crewsolve.model.mission import Mission
from crewsolve.model.referee import Status
from crewsolve.records.record import Record
from crewsolve.support.deadline import Deadline


class Part(NamedTuple):
    """What one player did in one attempt."""

    name: str
    tasks_done: int = 0
    judgement: Judgement | None = None  # Of a card of theirs that the review names.
    trick: int = 0  # In which they played that card.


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


@dataclass(slots=True)
class LogRow:
    """The attempts at one mission, up to its win."""

    goal: Mission | int
    logged: list[Logged] = field(default_factory=list)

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


def log_attempt(
    record: Record,
    *,
    timeout: float | None = DEFAULT_TIMEOUT,
    seed: int = 0,
    samples: int = DEFAULT_SAMPLES,
    deadline: Deadline | None = None,
) -> Logged:
    """Review a record for the log. One without tricks is a loss, unless its result says that it was won."""
    setup = record.setup
    goal, distress = setup.mission or len(setup.tasks), record.distress_on or setup.distress is not None
    bare = not record.tricks and record.result is not Status.WON
    logged = Logged(goal, Status.WON, distress, without_tricks=bare, date=record.date)
    if not record.has_deal:
        logged = logged._replace(parts=tuple(Part(setup.name(seat)) for seat in _people(setup)))
        return logged._replace(outcome=Status.LOST, cause=Cause.UNKNOWN) if bare else logged
    told = replace(record, result=Status.LOST) if bare else record
    found = review(told, timeout=timeout, seed=seed, samples=samples, reasons=False, deadline=deadline)
    won = found.outcome is Status.WON or (record.result is Status.WON and found.outcome is not Status.LOST)
    logged = logged._replace(
        timed_out=found.timed_out, warnings=tuple(found.warnings), parts=_parts(found, won)
    )
    if won:
        return logged
    if found.cause is None:
        return logged._replace(outcome=Status.UNFINISHED)
    cause = found.cause if isinstance(found.cause, Cause) else Cause.UNKNOWN
    judgement = found.hindsight.judgement if found.hindsight else None
    return logged._replace(outcome=Status.LOST, cause=cause, judgement=judgement)


def _people(setup: Attempt) -> list[int]:
    return [
        seat
        for seat, name in enumerate(setup.players)
        if name != "JARVIS" and not (setup.jarvis and setup.jarvis.seat == seat)
    ]


def _parts(found: Review, won: bool) -> tuple[Part, ...]:
    attempt = found.attempt
    done = Counter(task.owner for task in attempt.tasks if won)
    if not won and found.readings == 1:
        tricks = Game(attempt).tricks[
            : found.ending.trick - 1 if found.ending and found.ending.trick else None
        ]
        done.update(task.owner for task in attempt.tasks if any(task.card in each.cards for each in tricks))
    parts = {seat: Part(attempt.name(seat), done[seat]) for seat in _people(attempt)}
    for mistake, hindsight in (found.blamed, found.hindsight), (found.second_mistake, found.second_hindsight):
        part = hindsight and parts.get(hindsight.player)
        if mistake and hindsight and part and part.judgement is not Judgement.AVOIDABLE:
            parts[hindsight.player] = part._replace(judgement=hindsight.judgement, trick=mistake.trick)
    return tuple(parts.values())


def logbook(attempts: Iterable[Logged]) -> list[LogRow]:
    """A row for each mission, in the order first tried. One played again after its win gets a new row."""
    rows: list[LogRow] = []
    going: dict[Mission | int, LogRow] = {}
    for attempt in _by_date(attempts):
        if attempt.goal not in going:
            rows.append(going.setdefault(attempt.goal, LogRow(attempt.goal)))
        going[attempt.goal].logged.append(attempt)
        if attempt.outcome is Status.WON:
            del going[attempt.goal]
    return rows


def _by_date(attempts: Iterable[Logged]) -> list[Logged]:
    """An attempt without a date stays behind the one before it, and one day's keep their order."""
    dated, date = [], datetime.date.min
    for attempt in attempts:
        date = attempt.date or date
        dated.append((date, attempt))
    return [attempt for _, attempt in sorted(dated, key=lambda pair: pair[0])]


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
            if part.judgement is Judgement.AVOIDABLE:
                player.avoidable.append((attempt.place, part.trick))
    return list(players.values())
