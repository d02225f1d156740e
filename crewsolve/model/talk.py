"""What may be said aloud before trick 1. With open hands it changes no verdict."""

from enum import StrEnum
from typing import NamedTuple

from crewsolve.model.mission import Mission
from crewsolve.model.tasks import TaskId


class Topic(StrEnum):
    """In the order in which they come up."""

    TOKENS = "tokens"  # The commander: "done", whether or not a token was moved.
    TASKS = "tasks"  # "yes" or "no", to all the tasks or to one `card`. In a draft: "pass".
    HANDOVER = "handover"  # An owner: "keep", or "offer" `card` `to` a seat. That seat: "accept" or "refuse".
    ROLES = "roles"  # One of `role_answers`.
    SILENCE = "silence"  # The commander: "silent", `to` the seat that has no radio.
    DISTRESS = "distress"  # The commander, for the crew: "no", "left" or "right".


class Remark(NamedTuple):
    seat: int
    topic: Topic
    says: str
    card: TaskId | None = None
    to: int | None = None


def role_answers(rules: Mission) -> tuple[str, ...]:
    """What a player may answer when asked about the roles. The first answer declines them all."""
    if len(rules.roles) == 1:
        return ("no", "yes")
    return ("middle" if rules.roles == ("first", "last") else "none", *rules.roles)
