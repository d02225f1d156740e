"""One attempt at a mission, at any stage from just dealt to over."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from crewsolve.model.cards import CHALLENGE_DECK, FULL_DECK, Card
from crewsolve.model.games import PLANET_NINE, Edition
from crewsolve.model.goals.algebra import DealtTo
from crewsolve.model.mission import NO_MISSION, Mission, Sonar
from crewsolve.model.talk import Remark
from crewsolve.model.tasks import Task, TaskCard


class Jarvis(NamedTuple):
    """The third seat of a two-player game. `covers` maps each face-up card to the card beneath it."""

    seat: int
    covers: dict[Card, Card]


class Direction(StrEnum):
    LEFT = "left"
    RIGHT = "right"

    @property
    def step(self) -> int:
        """From the seat that passes to the seat that receives."""
        return 1 if self is Direction.LEFT else -1


class Pass(NamedTuple):
    """The distress signal: the card that each seat passed."""

    direction: Direction
    cards: tuple[Card, ...]


class Position(StrEnum):
    HIGHEST = "highest"
    LOWEST = "lowest"
    ONLY = "only"


class Signal(NamedTuple):
    """A card shown by radio. `position` is None where it was not shown, as in a dead zone."""

    seat: int
    before_trick: int
    card: Card
    position: Position | None = None


@dataclass(frozen=True, slots=True, repr=False)
class Attempt:
    """A deal, the choices made before play, and the tricks so far. Seats count clockwise from 0."""

    hands: tuple[frozenset[Card], ...]  # As dealt, before any pass.
    tasks: tuple[Task, ...] = ()
    mission: Mission | None = None
    challenge: bool = False
    players: tuple[str, ...] = ()
    jarvis: Jarvis | None = None
    roles: dict[str, int] = field(default_factory=dict)  # A role that is missing is open.
    distress: Pass | None = None
    draw: tuple[Card, ...] | None = None  # The card taken from each seat; it goes to the seat on its left.
    radio: tuple[Signal, ...] = ()
    tricks: tuple[tuple[Card, ...], ...] = ()  # Each in play order; the last may be incomplete.
    id: str | int | None = None
    talk: tuple[Remark, ...] = ()  # What was said before trick 1, in order.
    game: Edition = PLANET_NINE
    predictions: dict[TaskCard, int] = field(default_factory=dict)  # One that is missing is open.
    sonar: Sonar | None = None  # The one that was drawn, in unfamiliar terrain.
    timer: bool = False

    def __repr__(self) -> str:
        parts = [
            self.game is not PLANET_NINE and self.game,
            self.mission and self.mission.title,
            f"{self.player_count} players",
            self.tasks and f"tasks {' '.join(str(task.card) for task in self.tasks)}",
            self.has_open_choices and "choices open",
            self.tricks and f"played to trick {len(self.tricks)}",
        ]
        name = "" if self.id is None else f" {self.id!r}"
        return f"<Attempt{name}: {', '.join(str(part) for part in parts if part)}>"

    @property
    def rules(self) -> Mission:
        return self.mission or NO_MISSION[self.game]

    @property
    def signalling(self) -> Sonar:
        """How the crew may signal in this attempt, in either game."""
        return self.rules.sonar_with(self.sonar, self.timer)

    @property
    def seats(self) -> int:
        return len(self.hands)

    @property
    def player_count(self) -> int:
        """The people at the table: JARVIS has a seat but does not count."""
        return self.seats - (self.jarvis is not None)

    @property
    def deck(self) -> frozenset[Card]:
        return CHALLENGE_DECK if self.challenge else FULL_DECK

    @property
    def total_tricks(self) -> int:
        return min(map(len, self.hands))

    @property
    def commander(self) -> int:
        return self.dealt_to(Card.R4)

    @property
    def plays(self) -> list[Card]:
        """Every card played, in order."""
        return [card for trick in self.tricks for card in trick]

    @property
    def has_open_choices(self) -> bool:
        """Whether an owner or a role is still to be chosen."""
        return None in [task.owner for task in self.tasks] or len(self.roles) < len(self.rules.roles)

    @property
    def awaits_draw(self) -> bool:
        """Whether the mission has a random draw that is not given."""
        return self.rules.draw and self.draw is None

    def dealt_to(self, card: Card) -> int:
        for seat, hand in enumerate(self.hands):
            if card in hand:
                return seat
        raise ValueError(f"{card} was not dealt")

    def seat_of(self, who: DealtTo | str) -> int:
        if isinstance(who, str):
            return self.roles[who]
        return (self.dealt_to(who.card) + who.offset) % self.seats

    def decider(self, seat: int) -> int:
        """Who makes the choices of `seat`: the commander does for JARVIS."""
        return self.commander if self.jarvis and self.jarvis.seat == seat else seat

    def name(self, seat: int) -> str:
        if self.players:
            return self.players[seat]
        return self.game.robot if self.jarvis and self.jarvis.seat == seat else f"Seat {seat}"

    def with_plays(self, cards: list[Card], tasks: tuple[Task, ...] | None = None) -> "Attempt":
        """The same attempt with `cards`, in order, as all that has been played, and any other `tasks`."""
        seats = self.seats
        tricks = tuple(zip(*[iter(cards)] * seats, strict=False))
        if rest := len(cards) % seats:
            tricks += (tuple(cards[-rest:]),)
        # Spelled out because dataclasses.replace takes as long as an easy solve.
        return Attempt(
            self.hands,
            self.tasks if tasks is None else tasks,
            self.mission,
            self.challenge,
            self.players,
            self.jarvis,
            self.roles,
            self.distress,
            self.draw,
            self.radio,
            tricks,
            self.id,
            self.talk,
            self.game,
            self.predictions,
            self.sonar,
            self.timer,
        )
