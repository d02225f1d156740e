"""Tasks that clash: no deal lets both be met by the owners that they have, or by any that they can get.

For Deep Sea's own cards that is looked up in a table, which benchmarks/clashes.py derives. A pair with
someone's own task clashes only if its goals plainly contradict each other, so a subtle clash is missed.
"""

import csv
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import combinations, permutations

from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import FULL_DECK, Card
from crewsolve.model.choices import can_complete_owners, may_own
from crewsolve.model.demands import Seating, task_at
from crewsolve.model.goals.algebra import Cards, Count, Goal, Seats, TrickIs, Tricks, all_of, parts_of
from crewsolve.model.goals.measuring import Past
from crewsolve.model.goals.standing import has_failed
from crewsolve.model.tasks import TaskCard
from crewsolve.support.package import data_folder

_MOST_DEAD_ENDS = 2_000

Clash = tuple[TaskCard, ...]  # Two tasks, or one that the commander can never meet.
Owned = tuple[TaskCard, int]  # A task and its owner, counted clockwise from the commander.


def clashes(attempt: Attempt) -> list[Clash]:
    """The clashes that no legal choice of the open owners avoids, the earliest first. Mostly there is none.

    Where each choice has another clash, these are all that some choice has.
    """
    if can_avoid_clashes(attempt):
        return []
    options = _owner_options(attempt)
    given = [card for card, seats in options.items() if len(seats) == 1]
    singles = [(card,) for card in given if _is_hopeless(attempt.seats, (card, options[card][0]))]
    possible, certain = [], []
    for first, second in combinations([card for card in options if (card,) not in singles], 2):
        found = [
            _pair_clashes(attempt.seats, (first, one), (second, other))
            for one in options[first]
            for other in options[second]
        ]
        possible += [(first, second)] * any(found)
        certain += [(first, second)] * all(found)
    hopeless = [(card,) for card in options if 0 in options[card] and _is_hopeless(attempt.seats, (card, 0))]
    return [*singles, *certain] or [*possible, *hopeless]


def can_avoid_clashes(attempt: Attempt, among: int | None = None) -> bool:
    """Whether some legal choice of the open owners has no clash `among` so many of the first tasks.

    Where that is too hard to tell, as it can be in a draft of some twenty tasks, no clash is claimed.
    """
    seats, cards = attempt.seats, [task.card for task in attempt.tasks[:among]]
    options = {card: owners for card, owners in _owner_options(attempt).items() if card in cards}
    touchy = {card for pair in combinations(options, 2) if _may_clash(seats, *pair) for card in pair}
    touchy |= {card for card in options if _is_hopeless(seats, (card, 0))}
    # Tasks that led nowhere go first, or a few that cannot fit would fail anew under every other choice.
    dead_ends = Counter[TaskCard]()

    def completes(attempt: Attempt, left: dict[TaskCard, list[int]]) -> bool:
        if not left or dead_ends.total() > _MOST_DEAD_ENDS:
            return True
        card = min(left, key=lambda each: len(left[each]) / (1 + dead_ends[each]))
        for owner in left[card]:
            seat = (attempt.commander + owner) % seats
            tasks = tuple(task._replace(owner=seat) if task.card == card else task for task in attempt.tasks)
            rest = {
                other: [each for each in owners if not _pair_clashes(seats, (card, owner), (other, each))]
                for other, owners in left.items()
                if other != card
            }
            after = replace(attempt, tasks=tasks)
            if (tasks == attempt.tasks or can_complete_owners(after)) and completes(after, rest):
                return True
        dead_ends[card] += 1
        return False

    hopeful = {
        card: [owner for owner in owners if not _is_hopeless(seats, (card, owner))]
        for card, owners in options.items()
        if card in touchy
    }
    return completes(attempt, hopeful)


def _owner_options(attempt: Attempt) -> dict[TaskCard, list[int]]:
    commander, seats = attempt.commander, attempt.seats
    return {
        card: [
            (seat - commander) % seats
            for seat in (range(seats) if owner is None else [owner])
            if may_own(attempt, seat, card)
        ]
        for card, owner, _ in attempt.tasks
        if isinstance(card, TaskCard)
    }


def placing(owners: Sequence[int]) -> str:
    """All that matters of the owners, a letter each: C is the commander, A and B are two other players."""
    others = list(dict.fromkeys(filter(None, owners)))
    return "".join("AB"[others.index(owner)] if owner else "C" for owner in owners)


@lru_cache(maxsize=16_384)
def _may_clash(seats: int, first: TaskCard, second: TaskCard) -> bool:
    owners = range(seats)
    return any(_pair_clashes(seats, (first, one), (second, other)) for one in owners for other in owners)


def _is_hopeless(seats: int, task: Owned) -> bool:
    return placing([task[1]]) in _table().get((seats, task[0].id, ""), ())


def _pair_clashes(seats: int, first: Owned, second: Owned) -> bool:
    (one, owner), (other, other_owner) = first, second
    if not {one.id, other.id} <= _listed():
        return plainly_contradict(seats, first, second)
    table = _table()
    return placing([owner, other_owner]) in table.get((seats, one.id, other.id), ()) or (
        placing([other_owner, owner]) in table.get((seats, other.id, one.id), ())
    )


@cache
def _table() -> dict[tuple[int, str, str], list[str]]:
    """The placings in which two tasks clash. Each task also has a row alone, with no second id."""
    with (data_folder() / "deep-sea" / "clashes.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(line for line in file if not line.startswith("#")))
    return {
        (seats, row["task"], row["other"]): row[str(seats)].split() for row in rows for seats in (3, 4, 5)
    }


@cache
def _listed() -> frozenset[str]:
    return frozenset(task for _, task, _ in _table())


@lru_cache(maxsize=16_384)
def plainly_contradict(seats: int, first: Owned, second: Owned) -> bool:
    """A task that nobody can meet even alone is no fault of the other, which no replacement would mend."""
    seating = Seating(seats, len(FULL_DECK) // seats, FULL_DECK, commander=0)
    goals = [task_at(card, owner, None, seating) for card, owner in (first, second)]
    is_hopeless = any(goals_contradict(goal, seating) for goal in goals)
    return not is_hopeless and goals_contradict(all_of(goals), seating)


def goals_contradict(goals: Goal[Seats], seating: Seating) -> bool:
    """Whether the goals alone show that not all can be met, with no thought of the play."""
    total = seating.total_tricks
    if has_failed(goals, Past((), total, seating.deck, seating.seats)):
        return True
    for (who, wanted, goal), (whose, counted, other) in permutations(_counts(goals, total), 2):
        if who <= whose and other.high is not None and goal.low - len(wanted - counted) > other.high:
            return True
        if who.isdisjoint(whose) and goal.low + other.low > len(wanted | counted):
            return True
    return False


def _counts(goal: Goal[Seats], total: int) -> Iterator[tuple[Seats, frozenset[Card | str], Count[Seats]]]:
    """The parts that count things which only one seat can win: given cards, or given tricks."""
    for part in parts_of(goal):
        match part:
            case Count(Cards(who, cards)):
                yield who, cards, part
            case Count(Tricks(who, kind)) if kind == TrickIs(at=kind.at):
                numbers = range(1, total + 1) if kind.at is None else kind.at
                yield who, frozenset(f"trick {number}" for number in numbers), part
