"""A mission: its tasks, how they are handed out, and its conditions."""

from dataclasses import dataclass
from enum import StrEnum

from crewsolve.model.cards import Card
from crewsolve.model.conditions import Condition, for_each_seat
from crewsolve.model.tasks import Token


class Owners(StrEnum):
    """How tasks get their owners."""

    DRAFT = "draft"
    DECISION = "decision"
    DISTRIBUTION = "distribution"


class TokenChange(StrEnum):
    """What the crew may do to the tokens before the draft."""

    SWAP = "swap"
    MOVE = "move"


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
    conditions: tuple[Condition, ...] = ()  # As written. See `plain_conditions`.
    task_cards: tuple[Card, ...] = ()  # The first tasks, from the left. The rest are drawn.

    def __repr__(self) -> str:
        counts = f"tasks={self.tasks}, tokens={len(self.tokens)}, conditions={len(self.conditions)}"
        return f"<Mission {self.number or repr(self.name)}: {counts}>"

    @property
    def title(self) -> str:
        return f"mission {self.number}" if self.number else self.name or "this mission"

    def plain_conditions(self, seats: int) -> tuple[Condition, ...]:
        """The conditions at a table of so many seats, with none left that is for everyone."""
        return tuple([each for condition in self.conditions for each in for_each_seat(condition, seats)])


# The rules of an attempt that names no mission: its tasks are the whole goal.
NO_MISSION = Mission()
