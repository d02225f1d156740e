"""As `quick_referee`, for tasks that count and compare. Like the plain referee, it never uses the lowering.

A task is written out as steps, with its owner in seat 0. The parts of a goal come before the goal itself.
"""

from collections.abc import Iterable, Iterator
from ctypes import POINTER, c_char_p, cast, sizeof
from functools import lru_cache
from typing import Annotated

from crewsolve.model.attempt import Attempt
from crewsolve.model.bits import ALL_CARDS, RANKS, ROCKETS, members, size
from crewsolve.model.cards import Card
from crewsolve.model.demands import Seating, prediction_of, seating_of, seen_from, task_at
from crewsolve.model.goals import algebra
from crewsolve.model.goals.algebra import CARD_FEATURES, AllOf, AnyOf, Compare, Count, Goal, Measure, Seats
from crewsolve.model.goals.measuring import scarce_cards
from crewsolve.model.packed_deal import CLOSE, END
from crewsolve.model.quick_play import QuickTrick, Table, lay_out, packed_line, play_trick
from crewsolve.model.tasks import MOST_TRICKS, TaskId
from crewsolve.support.compiling import Struct, compiled, entry_point, struct

_NOTHING, _CARDS, _LEADS, _TRICKS, _RUN = range(5)  # Measures.
_LIMITS, _ALL_OF, _ANY_OF, _TASK, _UNKNOWN = range(5)  # Steps.
_NO_LIMIT, _NO_CARDS = 100, -1
_MOST_STEPS = 60  # So that their results fit the bits of one number.
_NO_CARD_TASKS = 4 * CLOSE  # It ends the last hand, and the three other rows of a packed deal.


@struct
class _Measure(Struct):
    kind: int
    who: int
    cards: int  # Those that are counted or, for tricks, the scarce ones.
    at: int  # Bit 1 is trick 1.
    won_with: int
    holds: int
    catches: int
    only: int
    ends_with: int
    has_sum: int
    sums: int  # A bit for each that will do.
    has_same_count: int
    same: Annotated[list[int], 2]


@struct
class _Step(Struct):
    kind: int
    parts: int  # For a task: 1.
    low: int  # For the left measure less the right one.
    high: int
    patient: int
    left: _Measure
    right: _Measure


@struct
class _Goals(Struct):
    steps: Annotated[list[_Step], _MOST_STEPS]


@struct
class _Play(Struct):
    table: Table
    deck: int
    total_tricks: int
    tricks: Annotated[list[QuickTrick], MOST_TRICKS]


def confirms_win(attempt: Attempt, plays: Iterable[Card], packed: bytes | None = None) -> bool:
    """True only if `plays`, from trick 1 on, are legal and win with their last trick."""
    if attempt.mission and (attempt.mission.conditions or attempt.awaits_draw):
        return False
    seating, owners, tasks = seating_of(attempt), [], []
    for card, owner, token in attempt.tasks:
        if token or owner is None or not 0 <= owner < seating.seats:
            return False
        prediction = prediction_of(attempt, card) if attempt.predictions else None
        tasks.append(_task_steps(card, prediction, seen_from(owner, card, seating)))
        owners.append(owner)
    steps = b"".join(tasks)
    if not 0 < len(steps) <= sizeof(_Goals):
        return False
    line, step = packed_line(attempt, plays)
    rows = CLOSE.join(map(bytes, attempt.hands)) + _NO_CARD_TASKS + line
    goals = cast(c_char_p(steps), POINTER(_Goals)).contents  # No step after the last task's is read.
    return _wins(rows, seating.seats, step, goals, bytes(owners) + CLOSE, _Play())


@lru_cache(maxsize=1024)
def _task_steps(card: TaskId, prediction: int | None, seating: Seating) -> bytes:
    if not isinstance(card, Card) and card.predicts and prediction is None:
        return bytes(_Step(_UNKNOWN))  # The plain referee fills it in.
    steps = _steps(task_at(card, 0, prediction, seating), seating.seats)
    return b"".join(map(bytes, [*steps, _Step(_TASK, 1)]))


def _steps(goal: Goal[Seats], seats: int) -> Iterator[_Step]:
    if isinstance(goal, AllOf | AnyOf):
        yield from (step for part in goal.goals for step in _steps(part, seats))
        yield _Step(_ALL_OF if isinstance(goal, AllOf) else _ANY_OF, len(goal.goals))
    elif isinstance(goal, Count) and (counted := _measure(goal.measure, seats)):
        yield _Step(_LIMITS, 0, *_limits(goal.low, goal.high), goal.patient, counted)
    elif isinstance(goal, Compare) and all(sides := [_measure(it, seats) for it in (goal.left, goal.right)]):
        yield _Step(_LIMITS, 0, *_limits(*goal.margins), False, *sides)
    else:
        yield _Step(_UNKNOWN)


def _limits(low: int | None, high: int | None) -> tuple[int, int]:
    return -_NO_LIMIT if low is None else low, _NO_LIMIT if high is None else high


def _bits(numbers: Iterable[int] | None, otherwise: int = 0) -> int:
    return otherwise if numbers is None else sum([1 << number for number in numbers])


def _measure(measure: Measure[Seats], seats: int) -> _Measure | None:
    who = _bits(measure.who)
    if isinstance(measure, algebra.Cards | algebra.Leads):
        return _Measure(_CARDS if isinstance(measure, algebra.Cards) else _LEADS, who, _bits(measure.cards))
    if not isinstance(measure, algebra.Tricks):
        return _Measure(_RUN, who) if isinstance(measure, algebra.LongestRun) else None
    kind = measure.kind
    return _Measure(
        *(_TRICKS, who, _bits(scarce_cards(kind), _NO_CARDS), _bits(kind.at, -1)),
        *[_bits(getattr(kind, feature), ALL_CARDS) for feature in CARD_FEATURES],
        *(kind.has_sum, _bits([total for total in kind.sums(seats) if total < 63]) if kind.has_sum else 0),
        *(bool(kind.same_count), tuple(map(_bits, kind.same_count or ()))),
    )


@compiled
def _is_of_kind(kind: _Measure, trick: QuickTrick) -> bool:
    cards, total = trick.cards, 0
    for card in members(cards):
        total += card % RANKS + 1
    return bool(
        trick.best & kind.won_with
        and cards & kind.holds
        and cards & ~trick.best & kind.catches
        and not cards & ~kind.only
        and trick.last & kind.ends_with
        and (not kind.has_sum or (not cards & ROCKETS and kind.sums >> total & 1))
        and (not kind.has_same_count or 0 < size(cards & kind.same[0]) == size(cards & kind.same[1]))
    )


@compiled
def _value_and_headroom(play: _Play, done: int, measure: _Measure, owner: int) -> tuple[int, int]:
    seats, live, value, run = play.table.seats, play.deck, 0, 0
    who = measure.who << owner | measure.who << owner >> seats
    for number in range(done):
        trick = play.tricks[number]
        is_won = who >> trick.winner & 1
        live, run = live ^ trick.cards, (run + 1) * is_won
        if measure.kind == _CARDS:
            value += is_won * size(trick.cards & measure.cards)
        elif measure.kind == _LEADS:
            value += (who >> trick.leader & 1) * size(trick.first & measure.cards)
        elif measure.kind == _TRICKS:
            value += is_won & measure.at >> number + 1 & _is_of_kind(measure, trick)
        elif measure.kind == _RUN:
            value = max(value, run)
    left = play.total_tricks - done
    if not left or measure.kind == _NOTHING:
        return value, 0
    if measure.kind == _RUN:
        return value, max(0, run + left - value)
    if measure.cards == _NO_CARDS:
        return value, size(measure.at >> done + 1 & (1 << left) - 1)
    return value, size(measure.cards & live)


@compiled
def _is_within_limits(play: _Play, done: int, step: _Step, owner: int) -> bool:
    left, rise = _value_and_headroom(play, done, step.left, owner)
    right, fall = _value_and_headroom(play, done, step.right, owner)
    if step.high != _NO_LIMIT and (
        left + rise - right > step.high or (step.patient and done < play.total_tricks)
    ):
        return False
    return left - right - fall >= step.low


@compiled
def _all_are_met(play: _Play, done: int, goals: _Goals, owners: bytes) -> bool:
    """`results` is a stack of bits, with the latest lowest."""
    results = place = task = 0
    while owners[task] != END:
        step = goals.steps[place]
        every = (1 << step.parts) - 1
        parts, results, place = results & every, results >> step.parts, place + 1
        if step.kind == _LIMITS:
            results = 2 * results + _is_within_limits(play, done, step, owners[task])
        elif step.kind == _ALL_OF or step.kind == _ANY_OF:
            results = 2 * results + (parts == every if step.kind == _ALL_OF else parts != 0)
        elif step.kind == _TASK and parts:
            task += 1
        else:
            return False
    return True


@entry_point
def _wins(rows: bytes, seats: int, step: int, goals: _Goals, owners: bytes, play: _Play) -> bool:
    table, done = play.table, 0
    if not lay_out(table, rows, seats, step):
        return False
    play.total_tricks = MOST_TRICKS
    for seat in range(seats):
        play.deck |= table.set_up.hands[seat]
        play.total_tricks = min(play.total_tricks, size(table.set_up.hands[seat]))
    while rows[table.at] != END:
        if done == play.total_tricks or not play_trick(table, rows, play.tricks[done]):
            return False
        done += 1
    if not done or not _all_are_met(play, done, goals, owners):
        return False
    return done == 1 or not _all_are_met(play, done - 1, goals, owners)
