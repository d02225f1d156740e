"""The baseline: a direct SAT encoding of the play, solved by CaDiCaL. Needs python-sat.

Tasks that are goals, and their open owners, get the clauses that CP-SAT's engine has for them.
"""

from collections.abc import Callable
from itertools import combinations
from time import perf_counter
from typing import Any

from pysat.solvers import Cadical153

from crewsolve.cpsat.choices import Choices
from crewsolve.cpsat.formula import FALSE, TRUE, Formula, Literal, constant
from crewsolve.cpsat.goals import require_win
from crewsolve.model.answer import Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card, Suit
from crewsolve.model.tricks import BEATEN_BY

MAX_CONFLICTS = 100_000  # A rare deal would take minutes, and would lift its cell's ratio all by itself.


def solve(attempt: Attempt) -> tuple[Verdict, float]:
    """The verdict, and the seconds for loading and solving the clauses. Building them is not counted."""
    clauses = _clauses(_encode(attempt))
    start = perf_counter()
    with Cadical153(bootstrap_with=clauses) as solver:
        solver.conf_budget(MAX_CONFLICTS)
        found = solver.solve_limited()
        seconds = perf_counter() - start
    return {True: Verdict.WINNABLE, False: Verdict.DOOMED, None: Verdict.UNKNOWN}[found], seconds


class _WhenAsked(dict[Card, Literal]):
    """Literals that are defined only for the cards that a goal asks about."""

    def __init__(self, define: Callable[[Card, int], Literal], trick: int) -> None:
        self._define, self._trick = define, trick

    def __missing__(self, card: Card) -> Literal:
        return self.setdefault(card, self._define(card, self._trick))


class _DirectPlay:
    """A variable for each card, winner and suit led of each trick, under the names of `cpsat.play.Play`."""

    to_the_end = True

    def __init__(self, attempt: Attempt) -> None:
        self.attempt, self.formula = attempt, (formula := Formula())
        self.deck, self.tricks = sorted(attempt.deck), range(attempt.total_tricks)
        self.choices = Choices(formula, attempt, None)
        self.played = [{card: formula.new() for card in self.deck} for _ in self.tricks]
        self.wins = [formula.one_of(attempt.seats) for _ in self.tricks]
        self.gone = [_WhenAsked(self._is_gone, trick) for trick in self.tricks]
        self.takes = [_WhenAsked(self._takes, trick) for trick in self.tricks]
        for hand in attempt.hands:
            for card in hand:
                kept = [formula.new()] if len(hand) > len(self.tricks) else []
                formula.exactly_one([*(played[card] for played in self.played), *kept])
        for trick in self.tricks:
            self._add_trick(trick)

    def _add_trick(self, trick: int) -> None:
        formula, played, led = self.formula, self.played[trick], self.formula.one_of(len(Suit))
        for seat, hand in enumerate(self.attempt.hands):
            formula.exactly_one(played[card] for card in hand)
            for card in hand:
                plays, wins, is_led = played[card], self.wins[trick][seat], led[card.suit]
                formula.require(~self._leads(trick, seat), ~plays, is_led)
                earlier = [each[card] for each in self.played[:trick]]
                formula.require(~is_led, *earlier, *(played[it] for it in hand if it.suit is card.suit))
                formula.require(~wins, ~plays, TRUE if card.suit is Suit.ROCKET else is_led)
                for other in BEATEN_BY[card] - hand:
                    formula.require(~wins, ~plays, ~played[other])

    def _leads(self, trick: int, seat: int) -> Literal:
        return self.wins[trick - 1][seat] if trick else constant(seat == self.attempt.commander)

    def _is_gone(self, card: Card, trick: int) -> Literal:
        return self.formula.any_of([played[card] for played in self.played[: trick + 1]])

    def _takes(self, card: Card, trick: int) -> Literal:
        return self.formula.both(self.played[trick][card], self.wins[trick][self.attempt.dealt_to(card)])

    def plays_one_of(self, trick: int, seat: int, cards: frozenset[Card], turn: int | None = None) -> Literal:
        plays = self.formula.any_of([self.played[trick][card] for card in self.attempt.hands[seat] & cards])
        return self.formula.both(
            plays, TRUE if turn is None else self._leads(trick, (seat - turn) % self.attempt.seats)
        )


def _encode(attempt: Attempt) -> Formula:
    play: Any = _DirectPlay(attempt)
    require_win(play)
    formula: Formula = play.formula
    return formula


def _clauses(formula: Formula) -> list[list[int]]:
    for literals, fewest, most, when in formula.counts:
        at_least = [TRUE, *formula.unary(literals), FALSE]
        formula.implies(when, [at_least[fewest], ~at_least[most + 1]])
    clauses = [[TRUE], *[[FALSE]] * formula.contradictory, *formula.clauses, *formula.exactly_ones]
    clauses += [[~premise, each] for premise, implied in formula.implications.items() for each in implied]
    clauses += [[~one, ~other] for group in formula.exactly_ones for one, other in combinations(group, 2)]
    return [[each + 1 if each >= 0 else each for each in clause] for clause in clauses]
