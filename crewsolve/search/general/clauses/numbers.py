"""Small numbers in unary."""

from crewsolve.search.general.clauses.state import FAILS, FALSE, TRUE, Clauses, Number
from crewsolve.search.general.clauses.store import new_literal, require
from crewsolve.support.compiling import compiled


@compiled
def set_to_zero(number: Number) -> None:
    number.most, number.at_least[0] = 0, TRUE


@compiled
def at_least(number: Number, value: int) -> int:
    return TRUE if value <= 0 else FALSE if value > number.most else number.at_least[value]


@compiled
def count_up(clauses: Clauses, number: Number, when: int, most: int) -> None:
    """Add one if `when` holds. Above `most` nothing is told apart."""
    if clauses.values[when] == FAILS:
        return
    top = min(most, number.most + 1)
    for value in range(top, 0, -1):
        was, one_short, now = at_least(number, value), at_least(number, value - 1), new_literal(clauses)
        require(clauses, was ^ 1, now, FALSE)
        require(clauses, one_short ^ 1, when ^ 1, now)
        require(clauses, now ^ 1, was, when)
        require(clauses, now ^ 1, one_short, FALSE)
        number.at_least[value] = now
    number.most = top


@compiled
def add(clauses: Clauses, first: Number, second: Number, total: Number, most: int) -> None:
    total.most, total.at_least[0] = min(most, first.most + second.most), TRUE
    for value in range(1, total.most + 1):
        total.at_least[value] = new_literal(clauses)
    for one in range(first.most + 1):
        for other in range(second.most + 1):
            require(
                clauses, at_least(first, one) ^ 1, at_least(second, other) ^ 1, at_least(total, one + other)
            )
            require(
                clauses,
                at_least(first, one + 1),
                at_least(second, other + 1),
                at_least(total, one + other + 1) ^ 1,
            )


@compiled
def exceeds(clauses: Clauses, when: int, first: Number, second: Number, margin: int) -> None:
    """If `when` holds, the first is at least `margin` above the second."""
    for value in range(second.most + 1):
        require(clauses, when ^ 1, at_least(second, value) ^ 1, at_least(first, value + margin))
