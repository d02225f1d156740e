"""Adding clauses, and drawing what follows from them."""

from crewsolve.search.general.clauses.order import add_to_heap
from crewsolve.search.general.clauses.state import (
    FAILS,
    FALSE,
    HEAD,
    HOLDS,
    MAX_VARIABLES,
    TRUE,
    UNKNOWN,
    Clauses,
)
from crewsolve.support.compiling import compiled


@compiled
def forget_clauses(clauses: Clauses) -> None:
    clauses.variables = clauses.is_refuted = clauses.is_full = clauses.length = 0
    clauses.assigned = clauses.propagated = clauses.level = clauses.heap_size = clauses.watches_used = 0
    clauses.conflicts = clauses.restart_at = clauses.restarts = clauses.first_learned = clauses.work = 0
    clauses.words_used, clauses.bump = 1, 1.0
    assign(clauses, new_literal(clauses), 0)


@compiled
def new_literal(clauses: Clauses) -> int:
    variable = clauses.variables
    if variable == MAX_VARIABLES:
        clauses.is_full = 1
        return TRUE
    clauses.variables += 1
    for literal in range(2 * variable, 2 * variable + 2):
        clauses.values[literal] = clauses.watch_count[literal] = clauses.watch_room[literal] = 0
    clauses.activities[variable], clauses.heap_places[variable] = 0.0, -1
    clauses.phases[variable] = 1  # "Not" is tried first.
    add_to_heap(clauses, variable)
    return 2 * variable


@compiled
def assign(clauses: Clauses, literal: int, reason: int) -> None:
    clauses.values[literal], clauses.values[literal ^ 1] = HOLDS, FAILS
    clauses.levels[literal >> 1], clauses.reasons[literal >> 1] = clauses.level, reason
    clauses.trail[clauses.assigned] = literal
    clauses.assigned += 1


@compiled
def offer(clauses: Clauses, literal: int) -> None:
    """Add a literal to the clause that `require` is to end."""
    clauses.draft[clauses.length] = literal
    clauses.length += 1


@compiled
def require(clauses: Clauses, first: int, second: int, third: int) -> None:
    """One of these holds, or one of those offered. Pad with FALSE."""
    draft, offered, length, is_met = clauses.draft, clauses.length, 0, False
    draft[offered], draft[offered + 1], draft[offered + 2] = first, second, third
    for place in range(offered + 3):
        literal = draft[place]
        is_met |= clauses.values[literal] == HOLDS or clauses.seen[literal ^ 1] != 0
        if clauses.values[literal] == UNKNOWN and not clauses.seen[literal]:
            draft[length], clauses.seen[literal] = literal, 1
            length += 1
    for place in range(length):
        clauses.seen[draft[place]] = 0
    clauses.length = length
    if not is_met:
        if length == 1:
            assign(clauses, draft[0], 0)
        elif length:
            keep_draft(clauses, 0)
        else:
            clauses.is_refuted = 1
    clauses.length = 0


@compiled
def implies(clauses: Clauses, premise: int, consequence: int) -> None:
    require(clauses, premise ^ 1, consequence, FALSE)


@compiled
def both(clauses: Clauses, first: int, second: int) -> int:
    """A literal that holds exactly when these two do."""
    if second == TRUE or first == FALSE:
        return first
    result = new_literal(clauses)
    implies(clauses, result, first)
    implies(clauses, result, second)
    require(clauses, first ^ 1, second ^ 1, result)
    return result


@compiled
def keep_draft(clauses: Clauses, grade: int) -> int:
    """Store a draft of two literals or more. Returns what stands for it as the reason of its first."""
    draft, place = clauses.draft, clauses.words_used if clauses.length > 2 else 0
    if clauses.words_used + HEAD + clauses.length > len(clauses.words):
        clauses.is_full = 1
        return 0
    if place:
        clauses.words[place], clauses.words[place + 1] = clauses.length, grade
        for index in range(clauses.length):
            clauses.words[place + HEAD + index] = draft[index]
        clauses.words_used += HEAD + clauses.length
    watch(clauses, draft[0], draft[1], place)
    watch(clauses, draft[1], draft[0], place)
    return place or ~int(draft[1])


@compiled
def watch(clauses: Clauses, literal: int, other: int, place: int) -> None:
    count = clauses.watch_count[literal]
    if count == clauses.watch_room[literal]:
        room, old, new = 2 * count + 8, clauses.first_watch[literal], clauses.watches_used
        if new + room > len(clauses.watches):
            clauses.is_full = 1
            return
        for index in range(count):
            clauses.watches[new + index] = clauses.watches[old + index]
        clauses.first_watch[literal], clauses.watch_room[literal], clauses.watches_used = (
            new,
            room,
            new + room,
        )
    clauses.watches[clauses.first_watch[literal] + count] = int(other) << 32 | place
    clauses.watch_count[literal] = count + 1


@compiled
def propagate(clauses: Clauses) -> bool:
    """Assign what the clauses force. False if one fails, which is then left in `draft`."""
    values, watches, words = clauses.values, clauses.watches, clauses.words
    while clauses.propagated < clauses.assigned:
        failed = clauses.trail[clauses.propagated] ^ 1
        clauses.propagated += 1
        kept = first = int(clauses.first_watch[failed])
        clauses.work += 2 + clauses.watch_count[failed]
        for index in range(first, first + clauses.watch_count[failed]):
            entry = watches[kept] = watches[index]
            other, place = entry >> 32, entry & 0xFFFFFFFF
            kept += 1
            if values[other] == HOLDS or clauses.length:
                continue
            if place:
                other = words[place + HEAD] ^ words[place + HEAD + 1] ^ failed
                watches[kept - 1] = other << 32 | place
                if values[other] == HOLDS:
                    continue
                spare, end = place + HEAD + 2, place + HEAD + words[place]
                while spare < end and values[words[spare]] == FAILS:
                    spare += 1
                words[place + HEAD] = other
                if spare < end:
                    words[place + HEAD + 1], words[spare] = words[spare], failed
                    watch(clauses, words[place + HEAD + 1], other, place)
                    kept -= 1
                    continue
                words[place + HEAD + 1] = failed
            if values[other] == UNKNOWN:
                assign(clauses, other, place or ~failed)
            else:
                clauses.draft[0], clauses.draft[1], clauses.length = (
                    other,
                    failed,
                    words[place] if place else 2,
                )
                for spare in range(2, clauses.length):
                    clauses.draft[spare] = words[place + HEAD + spare]
        clauses.watch_count[failed] = kept - first
        if clauses.length:
            return False
    return True
