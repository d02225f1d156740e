"""Whether a goal is met for good, or can no longer be met, from public facts alone.

Neither is ever said too soon, and either stays true. After the last trick exactly one of them holds.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import permutations
from typing import assert_never

from crewsolve.model.goals.algebra import (
    ANY_TRICK,
    AllOf,
    AnyOf,
    Balance,
    Compare,
    Count,
    Goal,
    KeepsLead,
    Measure,
    Order,
    Relation,
    Seats,
    Tricks,
)
from crewsolve.model.goals.binding import for_each_seat
from crewsolve.model.goals.measuring import Past, headroom, prospects, value


def is_met(goal: Goal[Seats], past: Past) -> bool:
    match goal:
        case Count():
            if (now := value(goal.measure, past)) < goal.low:
                return False
            if goal.high is None:
                return True
            return not (goal.patient and past.left) and now + headroom(goal.measure, past) <= goal.high
        case AllOf():
            return all(is_met(part, past) for part in goal.goals)
        case AnyOf():
            return any(is_met(part, past) for part in goal.goals)
        case Compare():
            (least, most), ahead = goal.margins, value(goal.left, past) - value(goal.right, past)
            return (least is None or ahead - headroom(goal.right, past) >= least) and (
                most is None or ahead + headroom(goal.left, past) <= most
            )
        case Order():
            return (goal.second not in past.live or not past.left) and not _is_out_of_order(goal, past)
        case Balance():
            if goal.patient and past.left:
                return False
            pairs = permutations(for_each_seat(goal.measure).values(), 2)
            return all(
                value(one, past) + headroom(one, past) - value(other, past) <= goal.max_lead
                for one, other in pairs
            ) and not has_failed(goal, past)
        case KeepsLead():
            return bool(past.tricks) and _is_ahead(goal, past, for_good=True) and not has_failed(goal, past)
        case _:
            assert_never(goal)


def has_failed(goal: Goal[Seats], past: Past, most_tricks: dict[Seats, int] | None = None) -> bool:
    """`most_tricks` has the limits that other parts of the same goal put on some seats' further tricks."""

    def growth(measure: Measure[Seats]) -> int:
        return prospects(measure, past, min(past.left, (most_tricks or {}).get(measure.who, past.left)))

    match goal:
        case Count():
            now = value(goal.measure, past)
            if goal.high is not None and now > goal.high:
                return True
            return (
                now < goal.low and not (goal.patient and past.left) and now + growth(goal.measure) < goal.low
            )
        case AllOf():
            limits = _trick_limits(goal.goals, past)
            return any(has_failed(part, past, limits) for part in goal.goals) or (
                _tricks_needed(goal.goals, past) > past.left
            )
        case AnyOf():
            return all(has_failed(part, past, most_tricks) for part in goal.goals)
        case Compare():
            (least, most), ahead = goal.margins, value(goal.left, past) - value(goal.right, past)
            return (least is not None and ahead < least and ahead + growth(goal.left) < least) or (
                most is not None and ahead > most and ahead - growth(goal.right) > most
            )
        case Order():
            return _is_out_of_order(goal, past)
        case Balance():
            return any(spread(goal, moment) > goal.max_lead for moment in past.history())
        case KeepsLead():
            return not all(_is_ahead(goal, moment, for_good=False) for moment in past.history())
        case _:
            assert_never(goal)


def spread(goal: Balance[Seats], past: Past) -> int:
    values = [value(measure, past) for measure in for_each_seat(goal.measure).values()]
    return max(values) - min(values)


def _is_out_of_order(goal: Order, past: Past) -> bool:
    for trick in past.tricks:
        if goal.first in trick.cards:
            return False
        if goal.second in trick.cards:
            return True
    return False


def _is_ahead(goal: KeepsLead[Seats], past: Past, *, for_good: bool) -> bool:
    rivals = dict(for_each_seat(goal.measure))
    lead = value(rivals.pop(past.tricks[0].winner), past)
    return all(value(rival, past) + (for_good and headroom(rival, past)) < lead for rival in rivals.values())


def _counts_tricks(measure: Measure[Seats]) -> bool:
    return isinstance(measure, Tricks) and measure.kind == ANY_TRICK


def _trick_limits(goals: Sequence[Goal[Seats]], past: Past) -> dict[Seats, int]:
    return {
        goal.measure.who: max(0, goal.high - value(goal.measure, past))
        for goal in goals
        if isinstance(goal, Count) and goal.high is not None and _counts_tricks(goal.measure)
    }


def _tricks_needed(goals: Sequence[Goal[Seats]], past: Past) -> int:
    """The tricks that it takes for every single seat that must overtake another to do so."""
    needs: dict[Seats, int] = defaultdict(int)
    for goal in goals:
        if isinstance(goal, Compare) and goal.relation is not Relation.SAME:
            more, fewer = (
                (goal.left, goal.right) if goal.relation is Relation.MORE else (goal.right, goal.left)
            )
            if _counts_tricks(more) and len(more.who) == 1:
                needs[more.who] = max(needs[more.who], value(fewer, past) + 1 - value(more, past))
    return sum(needs.values())
