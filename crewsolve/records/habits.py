"""Two habits that look like illegal play, and are none: tricks listed by seat, and signals without a time."""

from contextlib import suppress
from dataclasses import replace

from crewsolve.model.attempt import Attempt, Signal
from crewsolve.model.game import Game
from crewsolve.model.radio import signal_fault
from crewsolve.records.readings import readings_of
from crewsolve.records.record import Record
from crewsolve.support.errors import BadInput


def legal_reading(record: Record) -> Attempt | None:
    """An attempt that fits all of the record, if there is one."""
    with suppress(BadInput):
        readings = readings_of(record, limit=1)
        return None if readings.slip else readings.attempts[0]
    return None


def in_play_order(record: Record, *, is_said: bool) -> Record | None:
    """The record with each trick begun at its leader, if all are listed in one fixed order of the seats.

    One trick that begins at the wrong seat may be a slip, so it takes two unless the record says so.
    """
    unordered = tuple(trick._replace(ordered=False) for trick in record.tricks)
    if not (record.played_by or not record.left_over) or not (
        attempt := legal_reading(replace(record, tricks=unordered))
    ):
        return None
    game, orders = Game.at_start(attempt), []
    for said, cards in zip(record.tricks, attempt.tricks, strict=True):
        orders.append([(game.leader + cards.index(card)) % attempt.seats for card in said.named])
        game.play_all(cards)
    is_fixed = all(order == [seat for seat in orders[0] if seat in order] for order in orders)
    moved = sum(said.cards != cards for said, cards in zip(record.tricks, attempt.tricks, strict=True))
    if not is_fixed or not (record.played_by or orders[0] == sorted(orders[0])) or moved < 2 - is_said:
        return None
    tricks = tuple(
        said._replace(cards=cards) for said, cards in zip(record.tricks, attempt.tricks, strict=True)
    )
    return replace(record, tricks=tricks)


def time_of(signal: Signal, attempt: Attempt) -> int:
    """The signal's own trick if it is true then, or else the first at which it is."""
    for number in (signal.before_trick, *range(attempt.rules.radio_from, len(attempt.tricks) + 2)):
        timed = signal._replace(
            before_trick=number, position=None if attempt.rules.dead_zone else signal.position
        )
        if signal_fault(replace(attempt, radio=(timed,)), 0) is None:
            return number
    return max(signal.before_trick, attempt.rules.radio_from)
