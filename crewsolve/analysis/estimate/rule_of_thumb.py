"""The `sensible` draft: owners, roles and predictions as a crew might choose them without showing a card.

A player's opinion is a function of the cards in their own hand. In a draft they act on it; otherwise all that
the others hear of it is yes or no. Everyone steers clear of tasks that clash. Tokens stay where they lie.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain, combinations

from crewsolve.analysis.estimate.hand_outlook import Outlook
from crewsolve.analysis.estimate.role_fit import wants_role
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import ROCKETS, SUIT_CARDS, Card
from crewsolve.model.choices import can_complete_owners, draft_order, first_picks, may_own, may_pass_in_draft
from crewsolve.model.clashes import can_avoid_clashes, goals_contradict
from crewsolve.model.conditions import Condition, goal_of
from crewsolve.model.demands import bound_task, seating_of, task_at
from crewsolve.model.goals.algebra import ANYONE, Count, TrickIs, Tricks, all_of
from crewsolve.model.mission import Owners
from crewsolve.model.tasks import TaskCard, TaskId

Hand = frozenset[Card]

CONFIDENT = 9  # A player says yes to tasks that average this rating: what a 9 of the colour is worth.
_PER_DOUBLING = 3  # What a goal's rating gains if a hand is twice as likely to meet it as an average one.
_SLIGHT_CHANCE = 1e-4


def with_sensible_choices(attempt: Attempt) -> Attempt:
    """Fill the owners, roles and predictions of a fresh deal, in which all are open."""
    table = _Table(attempt)
    if attempt.tasks:
        _WAYS[attempt.rules.owners](table)
    if attempt.rules.handover and attempt.seats == 5:
        _hand_over(table)
    return with_own_predictions(replace(table.settled(), roles=_fill_roles(attempt, table.clockwise)))


def with_own_predictions(attempt: Attempt) -> Attempt:
    """Each owner predicts the number of tricks that their own hand makes likeliest and the tasks allow."""
    for card, owner, _ in attempt.tasks:
        if isinstance(card, TaskCard) and card.predicts and owner is not None:
            seating, goals = seating_of(attempt), [bound_task(attempt, task) for task in attempt.tasks]
            expected = Outlook(seating, owner, _face_up(attempt)[owner]).mean(Tricks(frozenset({owner})))
            numbers = sorted(range(attempt.total_tricks + 1), key=lambda number: abs(number - expected))
            allowed = (
                number
                for number in numbers
                if not goals_contradict(all_of([*goals, task_at(card, owner, number, seating)]), seating)
            )
            attempt = replace(attempt, predictions=attempt.predictions | {card: next(allowed, numbers[0])})
    return attempt


def task_rating(hand: Hand, task: Card) -> int:
    """How well a hand is placed to win a task card: the rank it would win with, plus what backs that up."""
    colour = hand & SUIT_CARDS[task.suit]
    if task in hand:
        return task.rank + len(colour) - 1  # In a long colour even a low card wins in the end.
    return max((card.rank for card in colour if card > task), default=0) + len(hand & ROCKETS)


def goal_rating(outlook: Outlook, task: TaskCard) -> float:
    """On the scale of `task_rating`. An average hand in an average seat is just confident."""

    def chance(outlook: Outlook) -> float:
        return _SLIGHT_CHANCE + outlook.chance(task_at(task, outlook.seat, None, outlook.seating))

    seating = outlook.seating
    average = Outlook(seating, (seating.commander + 1) % seating.seats, frozenset())
    # Rounded, so that no platform's last digit decides a tie.
    return round(CONFIDENT + _PER_DOUBLING * math.log2(chance(outlook) / chance(average)), 6)


def _face_up(attempt: Attempt) -> list[Hand]:
    face_down = attempt.jarvis.covers.values() if attempt.jarvis else ()
    return [hand.difference(face_down) for hand in attempt.hands]


class _Table:
    """The tasks while they are handed out, and what each player thinks of them."""

    def __init__(self, attempt: Attempt) -> None:
        self.attempt, self.tasks = attempt, [task.card for task in attempt.tasks]
        self.clockwise = [(attempt.commander + step) % attempt.seats for step in range(attempt.seats)]
        self.owners: dict[TaskId, int] = {}
        useless = [cards for each in attempt.rules.conditions if (cards := _may_never_win(attempt, each))]
        self._hands = [hand.difference(*useless) for hand in _face_up(attempt)]
        self._has_goals = any(isinstance(task, TaskCard) for task in self.tasks)

    def rating(self, seat: int, task: TaskId) -> float:
        if isinstance(task, Card):
            return task_rating(self._hands[seat], task)
        return goal_rating(Outlook(seating_of(self.attempt), seat, self._hands[seat]), task)

    def wants(self, seat: int, tasks: Sequence[TaskId]) -> bool:
        return sum(self.rating(seat, task) for task in tasks) >= CONFIDENT * len(tasks)

    def keenest_first(self, seats: Sequence[int], tasks: Sequence[TaskId]) -> list[int]:
        """Those that say yes, in their order, then those that say no."""
        return sorted(seats, key=lambda seat: not self.wants(seat, tasks))

    def settled(self, more: dict[TaskId, int] | None = None) -> Attempt:
        owners = self.owners | (more or {})
        tasks = tuple(task._replace(owner=owners.get(task.card)) for task in self.attempt.tasks)
        return replace(self.attempt, tasks=tasks)

    def take(self, choices: Sequence[dict[TaskId, int]]) -> None:
        """The first of these choices that leaves legal owners with no clash, or else just legal ones."""
        if self._has_goals:  # Tasks that are cards may go to anyone, and never clash.
            legal = (choice for choice in choices if self._is_legal(choice))
            first = next(legal, choices[0])  # With none, only the handover can make the owners legal.
            fitting = (it for it in chain([first], legal) if can_avoid_clashes(self.settled(it)))
            self.owners |= next(fitting, first)
        else:
            self.owners |= choices[0]

    def _is_legal(self, choice: dict[TaskId, int]) -> bool:
        allowed = all(may_own(self.attempt, seat, task) for task, seat in choice.items())
        return allowed and can_complete_owners(self.settled(choice))


def _may_never_win(attempt: Attempt, condition: Condition) -> Hand | None:
    match goal_of(condition, attempt.deck):
        case Count(Tricks(who, kind), _, 0) if who is ANYONE and kind == TrickIs(won_with=kind.won_with):
            return kind.won_with
    return None


def _draft(table: _Table) -> None:
    attempt, order = table.attempt, draft_order(table.attempt)
    hardest = first_picks(attempt)
    for turn in range(max(len(order), len(table.tasks))):
        seat, left = order[turn % len(order)], [task for task in table.tasks if task not in table.owners]
        must_take_hardest = hardest is not None and seat == attempt.commander and not turn
        picks = [task for task in left if not must_take_hardest or task in (hardest or ())]
        choices = [{task: seat} for task in sorted(picks, key=lambda task: -table.rating(seat, task))]
        if may_pass_in_draft(attempt) and not must_take_hardest and len(left) < len(order) - turn:
            wanted = sum(table.wants(seat, [task]) for task in picks)
            choices.insert(wanted, {})  # A pass, sooner than a task that the seat would say no to.
        if left:
            table.take(choices)


def _one_takes_all(table: _Table, asked: Sequence[int]) -> None:
    table.take([dict.fromkeys(table.tasks, seat) for seat in table.keenest_first(asked, table.tasks)])


def _volunteer(table: _Table) -> None:
    commander, *others = table.clockwise
    willing = [seat for seat in others if table.wants(seat, table.tasks)]
    table.take([dict.fromkeys(table.tasks, seat) for seat in [*willing, commander, *others]])


def _share_among(table: _Table, seats: Sequence[int]) -> None:
    """Each task goes to a seat that says yes to it, the one with the fewest so far."""
    for task in table.tasks:
        by_load = sorted(seats, key=list(table.owners.values()).count)
        table.take([{task: seat} for seat in table.keenest_first(by_load, [task])])


def _two_volunteers(table: _Table) -> None:
    asked = [*table.clockwise[1:], table.clockwise[0]]
    willing = [seat for seat in asked if table.wants(seat, table.tasks)]
    pairs = combinations([*willing, *(seat for seat in reversed(asked) if seat not in willing)], 2)
    openings = [
        {first: one, second: other}
        for one, other in pairs
        for first in sorted(table.tasks, key=lambda task: -table.rating(one, task))
        for second in sorted(table.tasks, key=lambda task: -table.rating(other, task))
        if second != first
    ]
    table.take(openings)
    _share_among(table, list(table.owners.values()))


def _distribute(table: _Table) -> None:
    each, extra = divmod(len(table.tasks), len(table.clockwise))
    for task in table.tasks:
        count = list(table.owners.values()).count
        limit = each + (sum(count(seat) > each for seat in table.clockwise) < extra)
        with_room = sorted((seat for seat in table.clockwise if count(seat) < limit), key=count)
        table.take([{task: seat} for seat in table.keenest_first(with_room, [task])])


def _hand_over(table: _Table) -> None:
    """The last task handed out that its owner says no to and another player says yes to, if there is one."""
    if barred := [task for task, seat in table.owners.items() if not may_own(table.attempt, seat, task)]:
        table.owners[barred[0]] = table.keenest_first(table.clockwise[1:], barred)[0]
        return
    for task, owner in reversed(table.owners.items()):
        able = [seat for seat in table.clockwise if may_own(table.attempt, seat, task)]
        willing = [seat for seat in able if table.wants(seat, [task])]
        if willing and owner not in willing and can_complete_owners(table.settled({task: willing[0]})):
            table.owners[task] = willing[0]
            return


_WAYS: dict[Owners, Callable[[_Table], None]] = {
    Owners.DRAFT: _draft,
    Owners.DECISION: lambda table: _one_takes_all(table, table.clockwise[1:]),
    Owners.DISTRIBUTION: _distribute,
    Owners.AGREED: lambda table: _one_takes_all(table, table.clockwise),
    Owners.OFFERED: lambda table: _one_takes_all(table, table.clockwise),
    Owners.VOLUNTEER: _volunteer,
    Owners.TWO_VOLUNTEERS: _two_volunteers,
    Owners.FREE: lambda table: _share_among(table, table.clockwise),
}


def _fill_roles(attempt: Attempt, clockwise: list[int]) -> dict[str, int]:
    free, hands = clockwise[:] if attempt.rules.commander_takes_role else clockwise[1:], _face_up(attempt)
    roles = {}
    for role in attempt.rules.roles:
        roles[role] = next((seat for seat in free if wants_role(hands[seat], role, attempt)), free[0])
        free.remove(roles[role])
    return roles
