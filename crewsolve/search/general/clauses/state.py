"""Its memory. A literal is twice a variable's number, plus one for "not". Variable 0 is always true."""

from typing import Annotated

from crewsolve.support.compiling import Byte, Int32, Struct, struct
from crewsolve.support.memory import table_size

TRUE, FALSE = 0, 1
UNKNOWN, HOLDS, FAILS = range(3)
MAX_VARIABLES = 1 << 15
MAX_WORDS = table_size(1 << 22)
MAX_WATCHES = table_size(1 << 22)
HEAD = 2  # A clause is its length, its grade and then its literals, of which the first two are watched.
MOST_UNARY = 42

PerVariable = Annotated[list[Int32], MAX_VARIABLES]
PerLiteral = Annotated[list[Int32], 2 * MAX_VARIABLES]


@struct
class Clauses(Struct):
    variables: int
    is_refuted: int
    is_full: int  # Then nothing can be concluded.
    values: Annotated[list[Byte], 2 * MAX_VARIABLES]  # By literal.
    levels: PerVariable
    reasons: PerVariable  # The place of a clause or, if it has two literals, the other one's complement.
    trail: PerVariable
    assigned: int
    propagated: int
    level: int
    level_starts: PerVariable
    # Each literal's watching clauses. A watch is another literal, above the clause's place (0 for a pair).
    first_watch: PerLiteral
    watch_count: PerLiteral
    watch_room: PerLiteral
    watches_used: int
    words_used: int
    first_learned: int
    length: int  # Of `draft`: the clause that is being written, or that has just failed.
    draft: PerVariable
    seen: Annotated[list[Byte], 2 * MAX_VARIABLES]
    marked: PerVariable
    marked_count: int
    # The order of decisions.
    activities: Annotated[list[float], MAX_VARIABLES]
    bump: float
    heap: PerVariable
    heap_places: PerVariable
    heap_size: int
    phases: Annotated[list[Byte], MAX_VARIABLES]
    conflicts: int
    restart_at: int
    restarts: int
    thin_at: int
    work: int  # Looks at a clause.
    watches: Annotated[list[int], MAX_WATCHES]
    words: Annotated[list[Int32], MAX_WORDS]


@struct
class Number(Struct):
    """In unary: `at_least[n]` is the literal for "n or more", from n = 0 to one above `most`."""

    most: int
    at_least: Annotated[list[int], MOST_UNARY]
