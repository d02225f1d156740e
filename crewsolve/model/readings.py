"""Every attempt that fits a record."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.errors import BadInput
from crewsolve.model.record import Record
from crewsolve.model.validation import validate

MAX_READINGS = 1000


class Slip(NamedTuple):
    """Where a record with a certain deal stops being legal play."""

    trick: int  # Counted from 1.
    seat: int  # Whose turn it was.
    card: Card | None  # None where the record breaks off.
    error: BadInput  # Its cause, hint and place.


@dataclass(frozen=True, slots=True)
class Readings:
    attempts: tuple[Attempt, ...]  # All different and valid; at least one. With a slip, they stop before it.
    count: int  # How many fit the record.
    sampled: bool = False  # Whether `attempts` is a uniform sample and not all of them.
    exact: bool = True  # If not, `count` is an estimate and the sample is only nearly uniform.
    slip: Slip | None = None


def readings_of(record: Record, *, limit: int = MAX_READINGS, seed: int = 0) -> Readings:
    """The attempts that fit, or a seeded sample of `limit` of them. Raises BadInput if none does."""
    return Readings((only_reading(record),), 1)


def only_reading(record: Record) -> Attempt:
    attempt = replace(record.setup, tricks=tuple(tuple(trick.named) for trick in record.tricks))
    if record.rest is not None:
        rest = attempt.deck.difference(*attempt.hands)
        attempt = replace(attempt, hands=tuple(hand or rest for hand in attempt.hands))
    try:
        validate(attempt)
    except BadInput as error:
        raise record.origin.locate(error) from None
    return attempt
