"""Size up many distress passes by the bounds alone, so that only those with a chance are searched."""

from crewsolve.model.bits import lowest, lowest_index, size
from crewsolve.search.lazy.assess import REFUTED, assess
from crewsolve.search.lazy.bounds.trick_count import trick_count_refutes
from crewsolve.search.lazy.derive import derive_goals
from crewsolve.search.lazy.state import Deal, Passes, Search
from crewsolve.support.compiling import compiled, entry_point

# No count of passes has so large a factor, so its multiples reach every one, in a scattered order.
_STRIDE = 1_000_003


@compiled
def _choose(deal: Deal, passes: Passes, number: int) -> int:
    """The cards of the pass with this number."""
    cards = 0
    for seat in range(deal.seats):
        options = deal.hands[seat] & passes.cards
        number, skipped = divmod(number, size(options))
        for _ in range(skipped):
            options ^= lowest(options)
        cards |= lowest(options)
    return cards


@compiled
def _hand_on(deal: Deal, passes: Passes, cards: int, step: int) -> None:
    """Move each seat's card `step` seats on. In JARVIS's piles the new card takes the old one's place."""
    for seat in range(deal.seats):
        passes.given[seat] = deal.hands[seat] & cards
    for seat in range(deal.seats):
        old, new = passes.given[seat], passes.given[(seat - step) % deal.seats]
        deal.hands[seat] ^= old | new
        if seat == passes.jarvis:
            deal.named |= new
            deal.covering ^= old | new
            deal.beneath[lowest_index(new)] = deal.beneath[lowest_index(old)]


@entry_point
def assess_passes(search: Search, first: int, count: int, step: int) -> None:
    """Fill `passes` for `count` of them from `first` on. The problem is that before any card moves."""
    deal, passes, named = search.deal, search.passes, search.deal.named
    for index in range(count):
        cards = _choose(deal, passes, (first + index) * _STRIDE % passes.total)
        _hand_on(deal, passes, cards, step)
        derive_goals(deal, search.goals)
        passes.moved[index] = cards
        refuted = trick_count_refutes(search, search.start)
        passes.distances[index] = REFUTED if refuted else assess(search, search.start)
        _hand_on(deal, passes, cards, -step)
        deal.named = named
