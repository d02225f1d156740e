"""Pack an attempt for the general search: its goals as items, and its cards as a few rows of bytes."""

import ctypes
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import chain, combinations
from typing import NamedTuple

from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.choices import (
    draft_order,
    first_picks,
    may_pass_in_draft,
    open_splits,
    split_of,
)
from crewsolve.model.demands import (
    Seating,
    crew_goals,
    needs_commander,
    prediction_of,
    seating_of,
    seen_from,
    task_at,
)
from crewsolve.model.game import Game
from crewsolve.model.goals.algebra import Goal, Seats, parts_of
from crewsolve.model.goals.lowering import ways_of
from crewsolve.model.goals.tallies import Check
from crewsolve.model.mission import Owners
from crewsolve.model.packed_deal import CLOSE
from crewsolve.model.tasks import TaskId, is_barred_to_commander
from crewsolve.search.general.state import (
    CONTINUES,
    IF_IT_TAKES,
    MAX_CHECKS,
    MAX_NEEDS,
    SAME_NEED,
    STARTS_NEED,
    STARTS_WAY,
    Item,
)

_ITEM_BYTES = ctypes.sizeof(Item)
_ALWAYS_MET = (Check(),)


class Packed(NamedTuple):
    items: bytes  # The tasks are the first needs, in order.
    rows: bytes
    opening: list[Card]  # Played in the trick that is under way.


def owner_cases(attempt: Attempt) -> Iterator[tuple[Attempt, Sequence[int]]]:
    """Attempts that cover every legal choice of owners, and the room that each seat has for open tasks."""
    count, seats = [owner for _, owner, _ in attempt.tasks].count(None), len(attempt.hands)
    if not count:
        yield attempt, [0] * seats
        return
    hardest, rules = first_picks(attempt), attempt.rules
    if hardest is not None and not any(
        it.card in hardest and it.owner == attempt.commander for it in attempt.tasks
    ):
        for place, task in enumerate(attempt.tasks):
            if task.card in hardest and task.owner is None:
                tasks = (
                    *attempt.tasks[:place],
                    task._replace(owner=attempt.commander),
                    *attempt.tasks[place + 1 :],
                )
                picked = replace(attempt, tasks=tasks)
                yield from owner_cases(picked) if open_splits(picked) else ()
    elif rules.owners is Owners.FREE:
        yield attempt, [count] * seats
    elif rules.owners is Owners.DRAFT and may_pass_in_draft(attempt) and not rules.handover:
        order = draft_order(attempt)
        yield attempt, [seat in order and not owned for seat, owned in enumerate(split_of(attempt))]
    elif rules.owners is Owners.TWO_VOLUNTEERS and not rules.handover:
        owned = split_of(attempt)
        for pair in combinations(range(seats), 2):
            if sum(owned[seat] for seat in pair) == sum(owned):
                yield (
                    attempt,
                    [(len(attempt.tasks) - 1 - owned[seat]) * (seat in pair) for seat in range(seats)],
                )
    else:
        yield from ((attempt, split) for split in open_splits(attempt))


def packed(attempt: Attempt, room: Sequence[int], within: int | None) -> Packed | None:
    """None if its goals are too many for the search's memory. Roles must be settled, and any draw be past."""
    seating, needs, labels, has_tokens = seating_of(attempt), [], bytearray(), False
    for card, owner, token in attempt.tasks:
        prediction = prediction_of(attempt, card) if attempt.predictions else None
        if owner is None:
            lowered, its_labels = _open_items(card, prediction, seating)
            labels += its_labels
        else:
            lowered = _lowered(card, prediction, seen_from(owner, card, seating))
            labels.append(owner)
        needs.append(lowered)
        has_tokens |= token is not None
    if attempt.mission or has_tokens:
        needs += [_goal_items(part, seating) for goal in crew_goals(attempt) for part in parts_of(goal)]
        labels += bytes(len(needs) - len(attempt.tasks))
    items = b"".join(needs)
    if len(needs) > MAX_NEEDS or len(items) > MAX_CHECKS * _ITEM_BYTES:
        return None
    hands: Sequence[Iterable[Card]] = attempt.hands
    covers, past, opening = attempt.jarvis.covers if attempt.jarvis else {}, [], []
    if attempt.tricks or attempt.distress:
        game = Game(attempt)
        hands, covers, opening = game.hands, game.covers, game.current
        past = [card for trick in game.tricks for card in trick.cards]
        for turn, card in enumerate(opening):
            game.hands[(game.leader + turn) % seating.seats].add(card)
    total = seating.total_tricks
    rows = [bytes(labels), *[bytes([share, *hand]) for share, hand in zip(room, hands, strict=True)]]
    rows += [bytes(chain.from_iterable(covers.items())), bytes(past), b""]
    last_win = total if within is None else max(0, min(within, total))
    head = bytes([total, last_win, seating.commander, seating.seats, *divmod(len(items) // _ITEM_BYTES, 128)])
    return Packed(items, head + CLOSE.join(rows), opening)


def _open_items(card: TaskId, prediction: int | None, seating: Seating) -> tuple[bytes, bytes]:
    """The task's items once for each seat that may take it, and their labels."""
    takers, labels = _takers(seating.seats, seating.commander if is_barred_to_commander(card) else None)
    if needs_commander(card):
        return b"".join([_lowered(card, prediction, seen_from(it, card, seating)) for it in takers]), labels
    return _lowered(card, prediction, seen_from(0, card, seating)) * len(takers), labels


@cache
def _takers(seats: int, barred: int | None) -> tuple[list[int], bytes]:
    takers = [seat for seat in range(seats) if seat != barred]
    return takers, bytes(seat | IF_IT_TAKES | (SAME_NEED if seat != takers[0] else 0) for seat in takers)


@lru_cache(maxsize=1024)
def _lowered(card: TaskId, prediction: int | None, seating: Seating) -> bytes:
    """With its owner in seat 0. Lowering takes far longer than turning it to another seat."""
    return _items(task_at(card, 0, prediction, seating), seating)


def _items(goal: Goal[Seats], seating: Seating) -> bytes:
    items: list[Item] = []
    for way in ways_of(goal, seating.seats, seating.total_tricks):
        for place, check in enumerate(way or _ALWAYS_MET):
            items.append(Item(check, CONTINUES if place else STARTS_WAY if items else STARTS_NEED))
    return b"".join(map(bytes, items))


_goal_items = lru_cache(maxsize=1024)(_items)
