"""The choices before trick 1: tokens, owners, roles and the distress pass."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product

from crewsolve.cpsat.formula import TRUE, Formula, Literal, constant
from crewsolve.model.attempt import Attempt, Direction, Pass
from crewsolve.model.cards import Card
from crewsolve.model.choices import (
    first_picks,
    may_own,
    open_splits,
    passable_cards,
    role_choices,
    token_choices,
)
from crewsolve.model.demands import crew_goals
from crewsolve.model.goals.algebra import Goal, Seats, parts_of
from crewsolve.model.mission import Owners
from crewsolve.model.tasks import TaskId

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

    def _share_out_tasks(self) -> dict[TaskId, list[Literal]]:
        formula, attempt, seats = self.formula, self.attempt, range(self.attempt.seats)
        owns = {
            card: formula.one_of(len(seats)) if owner is None else [constant(seat == owner) for seat in seats]
            for card, owner, _ in attempt.tasks
        }
        if not (open_cards := [task.card for task in attempt.tasks if task.owner is None]):
            return owns
        for card in open_cards:
            if not may_own(attempt, attempt.commander, card):
                formula.require(~owns[card][attempt.commander])
        if (hardest := first_picks(attempt)) is not None:
            formula.require(*(owns[card][attempt.commander] for card in hardest))
        if attempt.rules.owners is not Owners.FREE:
            self._keep_to_a_split([owns[card] for card in open_cards])
        return owns

    def _keep_to_a_split(self, open_tasks: list[list[Literal]]) -> None:
        formula, splits = self.formula, open_splits(self.attempt)
        picks = formula.one_of(len(splits))
        for seat in range(self.attempt.seats):
            taken = [owners[seat] for owners in open_tasks]
            shares = sorted({split[seat] for split in splits})
            formula.count(taken, min(shares, default=0), max(shares, default=0))
            for share in shares if len(shares) > 1 else ():
                ways = (pick for pick, split in zip(picks, splits, strict=True) if split[seat] == share)
                formula.count(taken, share, share, when=formula.the_one_of(ways))

    def passes(self, seat: int) -> dict[Card, Literal]:
        """Whether the seat passes each card that it could. Empty unless the pass is the solver's."""
        return self._passes[seat % self.attempt.seats] if self.direction else {}

    def crew_goals(self) -> dict[Goal[Seats], Literal]:
        """Each goal that the tokens or a condition could set, and whether it does with the choices made."""
        formula, ways = self.formula, defaultdict(list)
        layouts = zip(self._layout, self._layouts, strict=True)
        castings = zip(self._casting, self._castings, strict=True)
        for (laid_out, tasks), (cast, roles) in product(layouts, castings):
            pick = formula.both(laid_out, cast)
            goals = crew_goals(replace(self.attempt, tasks=tasks, roles=roles))
            for goal in dict.fromkeys(part for whole in goals for part in parts_of(whole)):
                ways[goal].append(pick)
        choices = len(self._layouts) * len(self._castings)
        return {
            goal: TRUE if len(picks) == choices else formula.the_one_of(picks) for goal, picks in ways.items()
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
