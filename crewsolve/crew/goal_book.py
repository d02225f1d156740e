"""Goals, lowered to checks and written into the simulator's book."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import permutations

from crewsolve.crew.compiled.book import CARD_TO_COME, MAX_ENTRIES, Book, Offer
from crewsolve.model.bits import ALL_CARDS
from crewsolve.model.conditions import InLastTrick, goal_of
from crewsolve.model.demands import Seating, task_at
from crewsolve.model.goals.algebra import Goal, Seats, Who, parts_of
from crewsolve.model.goals.binding import Table, anchors, bind, players_in
from crewsolve.model.goals.lowering import ways_of
from crewsolve.model.setup import Setup
from crewsolve.model.tasks import TaskCard
from crewsolve.support.errors import BadInput

_Goals = tuple[tuple[Goal[Seats], int], ...]  # Each with the seats of the roles that it is for.


def too_many_goals() -> BadInput:
    return BadInput("These goals have too many parts for the hidden-hand crew.", field=("mission",))


class BookWriter:
    def __init__(self, book: Book) -> None:
        self._book, self._length = book, 0
        self._written: dict[tuple[_Goals, int, int], Offer] = {}

    def task(self, card: TaskCard, owner: int, seating: Seating) -> Offer:
        """The checks of a task, if `owner` has it."""
        predictions = [None, *range(seating.total_tricks + 1)] if card.predicts else [None]
        goals = tuple((task_at(card, owner, each, seating), 0) for each in predictions)
        offer = self._offer(goals, seating.seats, seating.total_tricks)
        return Offer(offer.first, 1) if card.predicts else offer

    def conditions(self, setup: Setup) -> tuple[Offer, Offer]:
        """Those that mention no role, and the others for every way to fill the roles."""
        rules, size = setup.rules, (setup.seats, setup.total_tricks)
        goals = [goal_of(each, setup.deck) for each in rules.conditions if not isinstance(each, InLastTrick)]
        holders = {card: setup.dealt_to(card) for goal in goals for card in anchors(goal)}
        by_role = [goal for goal in goals if any(isinstance(who, str) for who in players_in(goal))]

        def bound(some: Iterable[Goal[Who]], seats: Sequence[int]) -> _Goals:
            table = Table(*size, setup.deck, holders, dict(zip(rules.roles, seats, strict=False)))
            code = sum(seat << 3 * role for role, seat in enumerate(seats))
            return tuple((bind(goal, table), code) for goal in some)

        fillings = list(permutations(range(setup.seats), len(rules.roles)))
        if len(setup.roles) == len(rules.roles):
            fillings = [tuple(setup.roles[role] for role in rules.roles)]
        return (
            self._offer(bound((goal for goal in goals if goal not in by_role), ()), *size),
            self._offer(tuple(each for seats in fillings for each in bound(by_role, seats)), *size),
        )

    def most_in_play(self, role_offer: Offer) -> int:
        """Of its checks, for any one way to fill the roles."""
        entries = self._book.entries[role_offer.first : role_offer.first + role_offer.count]
        return max(Counter(entry.role_seats for entry in entries).values(), default=0)

    def _offer(self, goals: _Goals, seats: int, total_tricks: int) -> Offer:
        if (goals, seats, total_tricks) not in self._written:
            first = self._length
            for goal, role_seats in goals:
                for part in parts_of(goal):
                    self._write(part, role_seats, seats, total_tricks)
            self._written[goals, seats, total_tricks] = Offer(first, self._length - first)
        return self._written[goals, seats, total_tricks]

    def _write(self, goal: Goal[Seats], role_seats: int, seats: int, total_tricks: int) -> None:
        ways = ways_of(goal, seats, total_tricks)
        if not all(ways):
            return  # One way asks for nothing.
        if self._length + sum(map(len, ways)) > MAX_ENTRIES:
            raise too_many_goals()
        for way in ways:
            for check in way:
                entry = self._book.entries[self._length]
                entry.check, entry.role_seats, entry.has_other_ways = check, role_seats, len(ways) > 1
                for tally in entry.check.plus, entry.check.minus:
                    tally.catches |= CARD_TO_COME if tally.catches == ALL_CARDS else 0
                self._length += 1
            entry.ends_way = True
        entry.ends_goal = True
