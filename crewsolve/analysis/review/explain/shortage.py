"""Tasks that are goals, and together need more tricks or cards than there are, or than one of them allows."""

from collections.abc import Iterator
from itertools import combinations, permutations, product
from math import ceil
from typing import NamedTuple

from crewsolve.analysis.review.explain.holdings import SURE_TRICKS, Argument, Holdings
from crewsolve.model.cards import Card
from crewsolve.model.goals.algebra import (
    ANY_TRICK,
    Cards,
    Compare,
    Count,
    Goal,
    LongestRun,
    Measure,
    Relation,
    Seats,
    TrickIs,
    Tricks,
    parts_of,
)
from crewsolve.model.goals.measuring import current_run, value
from crewsolve.model.standings import task_label
from crewsolve.model.tasks import TaskId
from crewsolve.model.words import counted, spoken


class _Bound(NamedTuple):
    """The least or the most tricks that a seat is still to win: for a task, or else through its rockets."""

    seat: int
    tricks: int
    task: TaskId | None


def shortage_arguments(holdings: Holdings) -> Iterator[Argument]:
    if holdings.goal_tasks:
        yield from _trick_arguments(holdings)
        yield from _card_arguments(holdings)


def _trick_arguments(holdings: Holdings) -> Iterator[Argument]:
    needs = [_Bound(seat, holdings.sure_tricks(seat)[0], None) for seat in holdings.seats]
    limits = []
    for task, goal in holdings.goal_tasks.items():
        needs += [_Bound(*each, task) for part in parts_of(goal) for each in _needs(holdings, part)]
        limits += [_Bound(*each, task) for each in _limits(holdings, goal)]
    needs = [need for need in needs if need.tricks > 0]
    for need, limit in product(needs, limits):
        if need.seat == limit.seat and need.tricks > limit.tricks >= 0:
            more = " more" * bool(holdings.won(need.seat))
            allowed = f"only {limit.tricks}{more}" if limit.tricks else "no more" if more else "none"
            text = f"{_need_words(holdings, need)}. But {_quoted(holdings, limit.task)} allows {allowed}."
            yield Argument("too few tricks" if need.task else SURE_TRICKS, text, _tasks(need, limit))
    greatest = {need.seat: need for need in sorted(needs, key=lambda need: (need.tricks, need.task is None))}
    for count in range(2, len(greatest) + 1):
        for some in combinations(greatest.values(), count):
            if sum(need.tricks for need in some) > (left := holdings.tricks_left):
                total = f"there {'is' if left == 1 else 'are'} only {counted(left, 'trick')}"
                total += " left" * bool(holdings.game.tricks)
                text = " ".join(f"{_need_words(holdings, need)}." for need in some)
                yield Argument("too few tricks", f"{text} But {total}.", _tasks(*some))


def _needs(holdings: Holdings, goal: Goal[Seats]) -> Iterator[tuple[int, int]]:
    past = holdings.past
    match goal:
        case Count(measure, low) if len(measure.who) == 1 and (short := low - value(measure, past)) > 0:
            if isinstance(measure, Tricks):
                yield min(measure.who), short
            elif isinstance(measure, Cards):
                yield min(measure.who), ceil(short / past.seats)
            elif isinstance(measure, LongestRun):
                yield min(measure.who), low - current_run(measure.who, past)
        case Compare(left, relation, right) if relation is not Relation.SAME:
            more, fewer = (left, right) if relation is Relation.MORE else (right, left)
            if _is_tricks(more) and _is_tricks(fewer) and len(more.who) == 1:
                behind = value(fewer, past) - value(more, past)
                takes_the_rest = len(fewer.who - more.who) == past.seats - 1
                yield min(more.who), (behind + past.left) // 2 + 1 if takes_the_rest else behind + 1


def _limits(holdings: Holdings, goal: Goal[Seats]) -> Iterator[tuple[int, int]]:
    past, above = holdings.past, dict[Seats, set[int]]()
    for part in parts_of(goal):
        match part:
            case Count(Tricks(who, kind), _, int(high)) if len(who) == 1 and kind == TrickIs(at=kind.at):
                coming = range(len(past.tricks) + 1, len(past.tricks) + past.left + 1)
                free = sum(kind.at is not None and number not in kind.at for number in coming)
                yield min(who), high - value(part.measure, past) + free
            case Compare(left, Relation.FEWER, right) if _is_tricks(left) and _is_tricks(right):
                if len(left.who) == len(right.who) == 1 and left.who != right.who:
                    above.setdefault(left.who, set()).update(right.who)
    for who, rivals in above.items():
        won = holdings.won(min(who))
        # Each further trick has to be matched by every rival.
        for more in range(past.left + 1):
            if more + sum(max(0, won + more + 1 - holdings.won(rival)) for rival in rivals) > past.left:
                yield min(who), more - 1
                break


def _is_tricks(measure: Measure[Seats]) -> bool:
    return isinstance(measure, Tricks) and measure.kind == ANY_TRICK


def _need_words(holdings: Holdings, need: _Bound) -> str:
    if need.task is None:
        return holdings.sure_words(need.seat)
    tricks = counted(need.tricks, "more trick" if holdings.won(need.seat) else "trick")
    return f"{holdings.name(need.seat)} needs at least {tricks} for {_quoted(holdings, need.task)}"


def _quoted(holdings: Holdings, task: TaskId | None) -> str:
    assert task
    return f'"{task_label(holdings.attempt, task)}"'


def _tasks(*bounds: _Bound) -> frozenset[TaskId]:
    return frozenset(bound.task for bound in bounds if bound.task)


def _card_arguments(holdings: Holdings) -> Iterator[Argument]:
    past, name = holdings.past, holdings.name
    counts = [
        (task, min(part.measure.who), part.measure.cards & past.live, part, value(part.measure, past))
        for task, goal in holdings.goal_tasks.items()
        for part in parts_of(goal)
        if isinstance(part, Count) and isinstance(part.measure, Cards) and len(part.measure.who) == 1
    ]
    for (task, seat, cards, goal, now), (other, rival, theirs, limit, taken) in permutations(counts, 2):
        needed, tasks = goal.low - now, frozenset({task, other})
        if needed <= 0 or task == other or not cards & theirs:
            continue
        wanted = f"{name(seat)} needs {_share(needed, cards)}"
        if seat < rival and limit.low > taken and needed + limit.low - taken > len(cards | theirs):
            text = f"{wanted}, and {name(rival)} needs {_share(limit.low - taken, theirs)}."
            yield Argument("too few cards", f"{text} A card can go to only one of them.", tasks)
        if seat == rival and limit.high is not None and needed - len(cards - theirs) > limit.high - taken:
            allowed, shared = limit.high - taken, cards & theirs
            which = (
                ("it" if len(cards) == 1 else "them")
                if shared == cards
                else spoken(shared, "and" if allowed else "or")
            )
            bar = f"may win only {allowed} of {which}" if allowed else f"may not win {which}"
            yield Argument("too few cards", f"{wanted}, but {bar}.", tasks)


def _share(needed: int, cards: frozenset[Card]) -> str:
    return spoken(cards) if needed == len(cards) else f"{needed} of {spoken(cards)}"
