"""A card of JARVIS's comes after the goal card that covers it.

That order is strict, as is a rising order, and tokens alone never run in a circle. So `schedule` may refute
any circle of orders, such as a task that lies under one which must come later.
"""

from crewsolve.model.bits import lowest_index, members
from crewsolve.search.lazy.state import Deal, Goals
from crewsolve.support.compiling import compiled


@compiled
def add_pile_order(deal: Deal, goals: Goals) -> None:
    for top in members(deal.covering & goals.must_play):
        goals.before[lowest_index(deal.beneath[top])] |= 1 << top
