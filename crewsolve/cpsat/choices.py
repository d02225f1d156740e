"""The choices before trick 1: tokens, owners, roles and the distress pass."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from crewsolve.cpsat.formula import TRUE, Formula, Literal, constant
from crewsolve.model.attempt import Attempt, Direction, Pass
from crewsolve.model.cards import Card
from crewsolve.model.choices import open_splits, passable_cards, role_choices, token_choices
from crewsolve.model.conditions import Who
from crewsolve.model.tasks import Token, task_order

# Whether a literal holds in the solver's solution.
Holds = Callable[[Literal], bool]


def chosen(literals: Sequence[Literal], holds: Holds) -> int:
    """The place of the one literal that holds."""
    return next(place for place, literal in enumerate(literals) if holds(literal))


class Choices:
    """A literal for each option that is open, and a constant for each that is given."""

    def __init__(self, formula: Formula, attempt: Attempt, direction: Direction | None) -> None:
        """With a `direction`, every seat passes a card that way."""
        self.formula, self.attempt, self.direction = formula, attempt, direction
        self._layouts = token_choices(attempt)
        self._layout = formula.one_of(len(self._layouts))
        self._castings = role_choices(attempt)
        self._casting = formula.one_of(len(self._castings))
        self.owns = self._share_out_tasks()  # By task card, then seat.
        self._passes = [
            dict(zip(cards, formula.one_of(len(cards)), strict=True))
            for cards in (passable_cards(attempt) if direction else ())
        ]

    def _share_out_tasks(self) -> dict[Card, list[Literal]]:
        formula, tasks, seats = self.formula, self.attempt.tasks, self.attempt.seats
        owns = {
            card: formula.one_of(seats) if owner is None else [constant(s == owner) for s in range(seats)]
            for card, owner, _ in tasks
        }
        if open_cards := [task.card for task in tasks if task.owner is None]:
            splits = open_splits(self.attempt)
            picks = formula.one_of(len(splits))
            for seat in range(seats):
                taken = [owns[card][seat] for card in open_cards]
                shares = sorted({split[seat] for split in splits})
                formula.count(taken, min(shares, default=0), max(shares, default=0))
                for share in shares if len(shares) > 1 else ():
                    ways = (pick for pick, split in zip(picks, splits, strict=True) if split[seat] == share)
                    formula.count(taken, share, share, when=formula.the_one_of(ways))
        return owns

    def passes(self, seat: int) -> dict[Card, Literal]:
        """Whether the seat passes each card that it could. Empty unless the pass is the solver's."""
        return self._passes[seat % self.attempt.seats] if self.direction else {}

    def is_player(self, who: Who) -> list[Literal]:
        """For each seat, whether a condition's player sits there."""
        seats = range(self.attempt.seats)
        if not isinstance(who, str):
            return [constant(seat == self.attempt.seat_of(who)) for seat in seats]
        castings = list(zip(self._casting, self._castings, strict=True))
        return [self.formula.the_one_of(pick for pick, roles in castings if roles[who] == s) for s in seats]

    def has_token(self, token: Token) -> dict[Card, Literal]:
        """Whether `token` lies on each task card on which it could."""
        ways = defaultdict(list)
        for pick, tasks in zip(self._layout, self._layouts, strict=True):
            for task in tasks:
                if task.token is token:
                    ways[task.card].append(pick)
        return {card: self.formula.the_one_of(picks) for card, picks in ways.items()}

    def task_order(self) -> dict[tuple[Card, Card], Literal]:
        """For pairs of task cards, whether the tokens want the first no later than the second."""
        ways = defaultdict(list)
        for pick, tasks in zip(self._layout, self._layouts, strict=True):
            for pair in task_order(tasks):
                ways[pair].append(pick)
        return {
            pair: TRUE if len(picks) == len(self._layouts) else self.formula.the_one_of(picks)
            for pair, picks in ways.items()
        }

    def read(self, holds: Holds) -> Attempt:
        """The attempt with the choices of a solution."""
        layout = self._layouts[chosen(self._layout, holds)]
        tasks = tuple(task._replace(owner=chosen(self.owns[task.card], holds)) for task in layout)
        distress = self.attempt.distress
        if self.direction:
            cards = (card for options in self._passes for card, passed in options.items() if holds(passed))
            distress = Pass(self.direction, tuple(cards))
        roles = self._castings[chosen(self._casting, holds)]
        return replace(self.attempt, tasks=tasks, roles=roles, distress=distress)
