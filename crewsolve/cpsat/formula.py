"""Boolean constraints over plain integers, which are far cheaper to build than OR-Tools' own objects."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

# As in CP-SAT's model format: a variable's index, or `~index` for its negation. Variable 0 is the constant.
Literal = int
TRUE: Literal = 0
FALSE: Literal = ~TRUE


def constant(value: bool) -> Literal:
    return TRUE if value else FALSE


class Count(NamedTuple):
    """If `when` holds, from `fewest` to `most` of `literals` do."""

    literals: list[Literal]
    fewest: int
    most: int
    when: Literal


class Formula:
    """Constants are folded away, so that one encoding serves both what is recorded and what is open."""

    def __init__(self) -> None:
        self.variables = 1
        self.clauses: list[list[Literal]] = []
        # Clauses of two literals, by premise: CP-SAT loads each group as one constraint.
        self.implications: defaultdict[Literal, list[Literal]] = defaultdict(list)
        self.exactly_ones: list[list[Literal]] = []
        self.counts: list[Count] = []
        self.contradictory = False
        self._unary: dict[tuple[Literal, ...], list[Literal]] = {}

    def new(self) -> Literal:
        self.variables += 1
        return self.variables - 1

    def require(self, *literals: Literal) -> None:
        """At least one of `literals` holds."""
        if TRUE in literals:
            return
        clause = [each for each in literals if each != FALSE] if FALSE in literals else list(literals)
        if len(clause) == 2:
            self.implications[~clause[0]].append(clause[1])
        elif clause:
            self.clauses.append(clause)
        else:
            self.contradictory = True

    def implies(self, premise: Literal, consequences: Iterable[Literal]) -> None:
        """If `premise` holds, so does each of `consequences`."""
        if premise != FALSE:
            self.implications[premise].extend(consequences)

    def exactly_one(self, literals: Iterable[Literal]) -> None:
        possible = [each for each in literals if each != FALSE]
        if TRUE in possible:
            possible.remove(TRUE)
            for other in possible:
                self.require(~other)
        elif len(possible) > 1:
            self.exactly_ones.append(possible)
        else:
            self.require(*possible)

    def one_of(self, options: int) -> list[Literal]:
        """A free choice: a literal for each option, of which exactly one holds."""
        literals = [TRUE] if options == 1 else [self.new() for _ in range(options)]
        self.exactly_one(literals)
        return literals

    def count(self, literals: Sequence[Literal], fewest: int, most: int, when: Literal = TRUE) -> None:
        """If `when` holds, from `fewest` to `most` of `literals` do."""
        free, known = [each for each in literals if each not in (TRUE, FALSE)], literals.count(TRUE)
        fewest, most = max(fewest - known, 0), min(most - known, len(free))
        if fewest > most:
            self.require(~when)
        elif when != FALSE and (fewest, most) != (0, len(free)):
            self.counts.append(Count(free, fewest, most, when))

    def any_of(self, literals: Iterable[Literal]) -> Literal:
        """A literal that holds exactly when one or more of `literals` do."""
        possible = [each for each in literals if each != FALSE]
        if TRUE in possible:
            return TRUE
        if len(possible) < 2:
            return possible[0] if possible else FALSE
        result = self.new()
        self.clauses.append([~result, *possible])
        self.implies(~result, [~each for each in possible])
        return result

    def the_one_of(self, literals: Iterable[Literal]) -> Literal:
        """As `any_of`, and at most one of `literals` may hold."""
        possible = [each for each in literals if each != FALSE]
        if len(possible) < 2:
            return possible[0] if possible else FALSE
        result = TRUE if TRUE in possible else self.new()
        self.exactly_one([~result, *possible])
        return result

    def both(self, first: Literal, second: Literal) -> Literal:
        if second == TRUE:
            return first
        return ~self.any_of((~first, ~second))

    def count_up(self, more_than: list[Literal], when: Literal) -> list[Literal]:
        """Add one, if `when` holds, to a number in unary: `more_than[n]` says that it is more than n."""
        return [
            self.any_of((already, self.both(one_short, when)))
            for already, one_short in zip([*more_than, FALSE], [TRUE, *more_than], strict=True)
        ]

    def all_of(self, literals: Iterable[Literal]) -> Literal:
        return ~self.any_of([~each for each in literals])

    def same(self, first: Literal, second: Literal) -> Literal:
        return self.any_of((self.both(first, second), self.both(~first, ~second)))

    def unary(self, literals: Sequence[Literal], most: int | None = None) -> list[Literal]:
        """How many of `literals` hold, in unary. The caller may know that it is at `most` so many."""
        if (key := (len(literals) if most is None else most, *literals)) not in self._unary:
            self._unary[key] = self.sum_of([[each] for each in literals], most)
        return self._unary[key]

    def sum_of(self, numbers: Sequence[list[Literal]], most: int | None = None) -> list[Literal]:
        """The sum of numbers in unary, cut off at `most`."""
        if len(numbers) < 2:
            return numbers[0][:most] if numbers else []
        halves = self.sum_of(numbers[::2], most), self.sum_of(numbers[1::2], most)
        sure = sum(half.count(TRUE) for half in halves)
        first, second = ([each for each in half if each not in (TRUE, FALSE)] for half in halves)
        total = [self.new() for _ in first + second][:most] if first and second else first + second
        for i, j in product(range(len(first) + 1), range(len(second) + 1)) if first and second else ():
            if 0 < i + j <= len(total):
                self.require(~[TRUE, *first][i], ~[TRUE, *second][j], total[i + j - 1])
            if i + j < len(total):
                self.require([*first, FALSE][i], [*second, FALSE][j], ~total[i + j])
        length = sum(map(len, halves))
        return ([TRUE] * sure + total + [FALSE] * length)[:length][:most]
