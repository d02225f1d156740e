"""Decide, propagate, and learn from each conflict a clause that would have prevented it."""

from crewsolve.model.bits import lowest, size
from crewsolve.search.general.clauses.order import add_to_heap, age, bump, most_active
from crewsolve.search.general.clauses.state import HEAD, UNKNOWN, Clauses
from crewsolve.search.general.clauses.store import assign, keep_draft, propagate, watch
from crewsolve.search.results import LOST, UNSETTLED, WON
from crewsolve.support.compiling import compiled

_RESTART_EVERY, _THIN_EVERY = 25, 700  # Conflicts, at the least.
# A learned clause's grade is twice the number of levels that it spans, plus one if it has been of use lately.
_ALWAYS_KEPT, _KEPT_IF_USED = 2, 10  # Levels.


@compiled
def solve_clauses(clauses: Clauses, work: int) -> int:
    """WON, with every variable's value, LOST, or UNSETTLED after so much `work` or with full memory."""
    if not clauses.first_learned:
        clauses.first_learned, clauses.thin_at = clauses.words_used, _THIN_EVERY
    while clauses.work < work and not clauses.is_full:
        if clauses.is_refuted:
            return LOST
        if not propagate(clauses):
            clauses.is_refuted = not clauses.level
            if clauses.level:
                _learn(clauses)
        elif clauses.conflicts >= clauses.restart_at:
            _restart(clauses)
        else:
            variable = most_active(clauses)
            if not variable:
                return UNSETTLED if clauses.is_full else WON
            clauses.level_starts[clauses.level] = clauses.assigned
            clauses.level += 1
            assign(clauses, 2 * variable + clauses.phases[variable], 0)
    return UNSETTLED


@compiled
def _go_back(clauses: Clauses, level: int) -> None:
    if level < clauses.level:
        for place in range(clauses.level_starts[level], clauses.assigned):
            literal = clauses.trail[place]
            clauses.values[literal] = clauses.values[literal ^ 1] = UNKNOWN
            clauses.phases[literal >> 1] = literal & 1
            add_to_heap(clauses, literal >> 1)
        clauses.assigned = clauses.propagated = clauses.level_starts[level]
        clauses.level = level


@compiled
def _causes(clauses: Clauses, variable: int) -> int:
    """How many literals had to fail for the variable to get its value."""
    reason = clauses.reasons[variable]
    return 1 if reason < 0 else clauses.words[reason] - 1 if reason else 0


@compiled
def _cause(clauses: Clauses, variable: int, index: int) -> int:
    reason = int(clauses.reasons[variable])
    return ~reason if reason < 0 else int(clauses.words[reason + HEAD + 1 + index])


@compiled
def _mark(clauses: Clauses, variable: int) -> None:
    clauses.seen[variable], clauses.marked[clauses.marked_count] = 1, variable
    clauses.marked_count += 1


@compiled
def _note(clauses: Clauses, literal: int) -> int:
    """Take a failed literal into the conflict. 1 if it is new and of the last level, so to be traced."""
    variable = literal >> 1
    if clauses.seen[variable] or not clauses.levels[variable]:
        return 0
    _mark(clauses, variable)
    bump(clauses, variable)
    if clauses.levels[variable] == clauses.level:
        return 1
    clauses.draft[clauses.length] = literal
    clauses.length += 1
    return 0


@compiled
def _learn(clauses: Clauses) -> None:
    """Trace the failed clause back to one literal of the last level, and jump back to where that flips."""
    draft, failed, waiting, place = clauses.draft, clauses.length, 0, clauses.assigned
    clauses.length = clauses.marked_count = 0
    for index in range(failed):
        waiting += _note(clauses, int(draft[index]))
    while True:
        place -= 1
        variable = clauses.trail[place] >> 1
        if clauses.seen[variable]:
            waiting -= 1
            if not waiting:
                break
            if clauses.reasons[variable] >= clauses.first_learned:
                clauses.words[clauses.reasons[variable] + 1] |= 1
            for index in range(_causes(clauses, variable)):
                waiting += _note(clauses, _cause(clauses, variable, index))
    length = levels = back = 0
    for index in range(clauses.length):
        levels |= 1 << (clauses.levels[draft[index] >> 1] & 63)
    for index in range(clauses.length):
        if not _is_implied(clauses, draft[index] >> 1, levels):
            draft[length] = draft[index]
            length += 1
    for index in range(clauses.marked_count):
        clauses.seen[clauses.marked[index]] = 0
    draft[length] = draft[0]
    draft[0], clauses.length, levels = clauses.trail[place] ^ 1, length + 1, 0
    for index in range(1, clauses.length):
        levels |= 1 << (clauses.levels[draft[index] >> 1] & 63)
        if clauses.levels[draft[index] >> 1] > back:
            back = clauses.levels[draft[index] >> 1]
            draft[1], draft[index] = draft[index], draft[1]
    _go_back(clauses, back)
    assign(clauses, int(draft[0]), keep_draft(clauses, 2 * size(levels) + 1) if length else 0)
    clauses.length, clauses.conflicts = 0, clauses.conflicts + 1
    age(clauses)


@compiled
def _is_implied(clauses: Clauses, variable: int, levels: int) -> bool:
    """Whether all its causes go back to others in the clause, so that it can be left out."""
    if not clauses.reasons[variable]:
        return False
    first = done = clauses.marked_count
    while True:
        for index in range(_causes(clauses, variable)):
            cause = _cause(clauses, variable, index) >> 1
            if not clauses.levels[cause] or clauses.seen[cause]:
                continue
            if not clauses.reasons[cause] or not levels >> (clauses.levels[cause] & 63) & 1:
                for place in range(first, clauses.marked_count):
                    clauses.seen[clauses.marked[place]] = 0
                clauses.marked_count = first
                return False
            _mark(clauses, cause)
        if done == clauses.marked_count:
            return True
        variable = int(clauses.marked[done])
        done += 1


@compiled
def _restart(clauses: Clauses) -> None:
    _go_back(clauses, 0)
    clauses.restarts += 1
    clauses.restart_at = clauses.conflicts + _RESTART_EVERY * lowest(clauses.restarts)
    if clauses.conflicts >= clauses.thin_at:
        clauses.thin_at = clauses.conflicts + _THIN_EVERY + clauses.conflicts // 15
        _thin_out(clauses)


@compiled
def _thin_out(clauses: Clauses) -> None:
    """Drop the learned clauses that span many levels and have not been of use since the last time."""
    words, watches = clauses.words, clauses.watches
    for literal in range(2 * clauses.variables):
        kept = first = int(clauses.first_watch[literal])
        for index in range(first, first + clauses.watch_count[literal]):
            watches[kept] = watches[index]
            kept += watches[index] & 0xFFFFFFFF < clauses.first_learned
        clauses.watch_count[literal] = kept - first
    old = new = clauses.first_learned
    while old < clauses.words_used:
        length, grade = int(words[old]), int(words[old + 1])
        if grade >> 1 <= _ALWAYS_KEPT or (grade & 1 and grade >> 1 <= _KEPT_IF_USED):
            for index in range(HEAD + length):
                words[new + index] = words[old + index]
            words[new + 1] = grade & ~1
            watch(clauses, words[new + HEAD], words[new + HEAD + 1], new)
            watch(clauses, words[new + HEAD + 1], words[new + HEAD], new)
            new += HEAD + length
        old += HEAD + length
    clauses.words_used = new
