"""A mission: its tasks, how they are handed out, and its conditions."""

from dataclasses import dataclass
from enum import StrEnum

from crewsolve.model.conditions import Condition
from crewsolve.model.games import DEEP_SEA, PLANET_NINE, Edition
from crewsolve.model.tasks import TaskCard, TaskId, Token

MOST_DIFFICULTY = 50


class Owners(StrEnum):
    """How tasks get their owners. `choices` has the rules."""

    DRAFT = "draft"
    DECISION = "decision"
    DISTRIBUTION = "distribution"
    AGREED = "agreed"  # All go to one seat, on which the crew agrees.
    OFFERED = "offered"  # The commander keeps them all, or gives them to a willing seat.
    VOLUNTEER = "volunteer"  # All go to the first seat that says yes, or else to the commander.
    TWO_VOLUNTEERS = "two-volunteers"  # The first two that say yes split them.
    FREE = "free"


class TokenChange(StrEnum):
    """What the crew may do to the tokens before the draft."""

    SWAP = "swap"
    MOVE = "move"


class Sonar(StrEnum):
    """How the crew may signal."""

    NORMAL = "normal"
    CURRENTS = "currents"  # A dead zone: a card is shown, but not its position.
    RAPTURE = "rapture"  # The crew shares two signals fewer than there are seats.
    NONE = "none"
    UNFAMILIAR = "unfamiliar"  # One of the first three, drawn for each attempt.


UNFAMILIAR_SONARS = (Sonar.NORMAL, Sonar.CURRENTS, Sonar.RAPTURE)


@dataclass(frozen=True, slots=True, repr=False)
class Mission:
    """The rules of one mission, with the fields of its file. `tasks` is how many there are."""

    number: int | None = None  # Set for the logbook's missions only.
    name: str = ""
    summary: str = ""
    tasks: int = 0
    tokens: tuple[Token, ...] = ()
    token_change: TokenChange | None = None
    owners: Owners = Owners.DRAFT
    handover: bool = False  # With five players, one task may be handed to another player.
    roles: tuple[str, ...] = ()  # Each goes to a different player.
    commander_takes_role: bool = False
    draw: bool = False  # After trick 1 everyone draws a card from the player on their right.
    dead_zone: bool = False
    radio_from: int = 1  # No radio before this trick.
    silent_player: bool = False  # One player, not the commander or JARVIS, has no radio.
    conditions: tuple[Condition, ...] = ()
    task_cards: tuple[TaskId, ...] = ()  # The first tasks, from the left. The rest are drawn.
    game: Edition = PLANET_NINE
    own_tasks: tuple[TaskCard, ...] = ()  # Task cards that the mission itself defines.
    difficulty: int = 0  # In Deep Sea, tasks are drawn until their difficulties add up to this.
    sonar: Sonar = Sonar.NORMAL
    timed_difficulty: int | None = (
        None  # Set if it can be played against a timer, with normal sonar if fixed.
    )
    hardest_first: bool = False  # The commander's first pick is a hardest task that they may own.
    draft_skips_commander: bool = False

    def __repr__(self) -> str:
        counts = f"tasks={self.tasks}, tokens={len(self.tokens)}, conditions={len(self.conditions)}"
        if self.game is not PLANET_NINE:
            counts = f"{self.game}, difficulty={self.difficulty}, conditions={len(self.conditions)}"
        return f"<Mission {self.number or repr(self.name)}: {counts}>"

    @property
    def title(self) -> str:
        return f"mission {self.number}" if self.number else self.name or "this mission"

    @property
    def fixed_tasks(self) -> tuple[TaskId, ...]:
        """Those that are in every attempt, from the left."""
        own = [card for card in self.own_tasks if not card.drawn]
        return tuple(dict.fromkeys([*self.task_cards, *own]))

    def difficulty_with(self, timer: bool) -> int:
        return self.timed_difficulty if timer and self.timed_difficulty is not None else self.difficulty

    def sonar_with(self, drawn: Sonar | None, timer: bool) -> Sonar:
        """The sonar of one attempt. In unfamiliar terrain it is normal, unless another was drawn."""
        if self.sonar is Sonar.UNFAMILIAR:
            return drawn or Sonar.NORMAL
        if self.dead_zone:
            return Sonar.CURRENTS
        return Sonar.NORMAL if timer and self.timed_difficulty is not None else self.sonar


@dataclass(frozen=True, slots=True)
class Difficulty:
    """Deep Sea's tasks, drawn to this difficulty and drafted, with no mission."""

    points: int


# What a deal is made for. A number is so many plain tasks of Planet Nine.
Target = Mission | Difficulty | int


def game_of(target: Target) -> Edition:
    if isinstance(target, Mission):
        return target.game
    return DEEP_SEA if isinstance(target, Difficulty) else PLANET_NINE


# The rules of an attempt that names no mission: its tasks are the whole goal, and any sonar may be given.
NO_MISSION = {PLANET_NINE: Mission(), DEEP_SEA: Mission(game=DEEP_SEA, sonar=Sonar.UNFAMILIAR)}
