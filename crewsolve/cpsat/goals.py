"""The mission's goals, each of which must be met within the horizon.

A mission ends at its win, yet the encoding plays on to the horizon. That loses no solution: each constraint
here says only "the referee finds this goal met", a goal that is met stays met, and play can always go on.
"""

from itertools import permutations
from typing import assert_never

from crewsolve.cpsat.formula import FALSE, TRUE, Literal
from crewsolve.cpsat.measures import Measures
from crewsolve.cpsat.play import Play
from crewsolve.model.demands import bound_task
from crewsolve.model.goals.algebra import (
    AllOf,
    AnyOf,
    Balance,
    Cards,
    Compare,
    Count,
    Goal,
    KeepsLead,
    Measure,
    Order,
    Seats,
)
from crewsolve.model.goals.binding import for_each_seat


def require_win(play: Play) -> None:
    goals, attempt = Goals(play), play.attempt
    for task in attempt.tasks:
        for seat, owns in enumerate(play.choices.owns[task.card]):
            if owns != FALSE:
                goals.require(bound_task(attempt, task, seat), owns)
    for goal, applies in play.choices.crew_goals().items():
        goals.require(goal, applies)


class Goals:
    def __init__(self, play: Play) -> None:
        self.play, self.formula, self.measures = play, play.formula, Measures(play)

    def require(self, goal: Goal[Seats], when: Literal) -> None:
        """If `when` holds, the goal is met at the horizon."""
        formula, play = self.formula, self.play
        match goal:
            case AllOf():
                for part in goal.goals:
                    self.require(part, when)
            case AnyOf():
                ways = [formula.new() for _ in goal.goals]
                formula.require(~when, *ways)
                for part, way in zip(goal.goals, ways, strict=True):
                    self.require(part, way)
            case Count():
                self._count(goal, when)
            case Compare(left, _, right):
                least, most = goal.margins
                if least is not None:
                    self._ahead(left, right, least, when)
                if most is not None:
                    self._ahead(right, left, -most, when)
            case Order(first, second):
                for gone in play.gone:
                    formula.require(~when, ~gone[second], gone[first])
                formula.require(~when, TRUE if play.to_the_end else play.gone[-1][second])
            case Balance():
                self._met_only_at_the_end(when if goal.patient else FALSE)
                for one, other in permutations(self._by_seat(goal.measure), 2):
                    self._always_ahead(one, other, -goal.max_lead, when)
            case KeepsLead():
                for one, other in permutations(self._by_seat(goal.measure), 2):
                    self._always_ahead(one, other, 1, formula.both(when, self.measures.won(one[0].who, 0)))
            case _:
                assert_never(goal)

    def _met_only_at_the_end(self, when: Literal) -> None:
        if not self.play.to_the_end:
            self.formula.require(~when)

    def _count(self, goal: Count[Seats], when: Literal) -> None:
        measure, low, high = goal.measure, goal.low, goal.high
        if isinstance(measure, Cards) and (high == 0 == low or (high is None and low == len(measure.cards))):
            self._all_or_none(measure, bool(low), when)
            return
        value = self.measures.value(measure)
        self.formula.count(value, low, len(value), when)
        if high is not None:
            self._met_only_at_the_end(when if goal.patient else FALSE)
            self.formula.count(self.measures.ceiling(measure), 0, high, when)

    def _all_or_none(self, measure: Cards[Seats], takes_all: bool, when: Literal) -> None:
        """The commonest goals need no count, just a clause for each card and trick."""
        play = self.play
        for card in sorted(measure.cards):
            if takes_all or not play.to_the_end:
                self.formula.require(~when, play.gone[-1][card])
            for trick, played in enumerate(play.played):
                won = self.measures.won(measure.who, trick)
                self.formula.require(~when, ~played[card], won if takes_all else ~won)

    def _ahead(self, one: Measure[Seats], other: Measure[Seats], margin: int, when: Literal) -> None:
        """`one` is `margin` or more above all that `other` can still become."""
        unary = self.formula.unary
        self._exceeds(unary(self.measures.value(one)), unary(self.measures.ceiling(other)), margin, when)

    def _exceeds(self, one: list[Literal], other: list[Literal], margin: int, when: Literal) -> None:
        for number, reached in enumerate([TRUE, *other]):
            if (needed := number + margin) > 0:
                self.formula.require(~when, ~reached, one[needed - 1] if needed <= len(one) else FALSE)

    def _by_seat(self, measure: Measure[Seats]) -> list[tuple[Measure[Seats], list[list[Literal]]]]:
        """Each seat's own measure, and its value in unary after each trick."""
        found = []
        for own in for_each_seat(measure).values():
            most = len(own.cards) if isinstance(own, Cards) else len(self.play.tricks)
            values: list[list[Literal]] = [[]]
            for trick in self.play.tricks:
                gained = self.formula.unary(self.measures.step(own, trick), self.play.attempt.seats)
                values.append(self.formula.sum_of([values[-1], gained], most))
            found.append((own, values[1:]))
        return found

    def _always_ahead(
        self,
        one: tuple[Measure[Seats], list[list[Literal]]],
        other: tuple[Measure[Seats], list[list[Literal]]],
        margin: int,
        when: Literal,
    ) -> None:
        for mine, theirs in zip(one[1], other[1], strict=True):
            self._exceeds(mine, theirs, margin, when)
        if not self.play.to_the_end:
            self._ahead(one[0], other[0], margin, when)
