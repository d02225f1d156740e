"""Order within one suit: players who must each win with their own card can block each other.

Call a goal card *own* if only its holder may take it, so it must win its trick. Take any group of seats with
own cards in a colour. One of them plays its last own card after the others have played all theirs. Until then
it is not void, so it must follow to each of their own cards with a different, lower card that is not own.
If no seat of the group can, the position is lost. If one can, the group without it is checked in turn.

A card that lies face down obliges nobody to follow, so it does not count as own.
"""

from crewsolve.search.bits import lowest, lowest_index, size
from crewsolve.search.compiling import compiled
from crewsolve.search.state import Search


@compiled
def suit_order_refutes(search: Search, cards: int, named: int, face_down: int) -> bool:
    """`cards` is every card of one colour that could still be in a hand."""
    deal, goals = search.problem.deal, search.problem.goals
    own = cards & named & goals.self_won
    duckers = cards & ~own
    group = own & ~face_down
    while group & group - 1:
        last = 0
        for seat in range(deal.seats):
            mine = group & deal.hands[seat]
            if mine and _can_go_last(search, mine, group & ~mine, duckers & deal.hands[seat]):
                last = mine
                break
        if not last:
            return True
        group &= ~last
    return False


@compiled
def _can_go_last(search: Search, mine: int, theirs: int, duckers: int) -> bool:
    needed, too_early = 0, 0
    while theirs:
        needed += 1
        if size(duckers & lowest(theirs) - 1) < needed:
            return False
        too_early |= search.problem.goals.before[lowest_index(theirs)]
        theirs &= theirs - 1
    return mine & ~too_early != 0
