"""Size up many ways of handing on one card each, by the bounds alone. They are passes or draws."""

from crewsolve.search.assess import REFUTED, assess
from crewsolve.search.bits import lowest, lowest_index, size
from crewsolve.search.bounds.trick_count import trick_count_refutes
from crewsolve.search.compiling import compiled, entry_point
from crewsolve.search.derive import derive_goals
from crewsolve.search.state import Deal, Exchanges, Memory

# No count of exchanges has so large a factor, so its multiples reach every one, in a scattered order.
_STRIDE = 1_000_003


@compiled
def _choose(deal: Deal, exchanges: Exchanges, number: int) -> int:
    """The cards of the exchange with this number."""
    cards = 0
    for seat in range(deal.seats):
        options = deal.hands[seat] & exchanges.cards
        number, skipped = divmod(number, size(options))
        for _ in range(skipped):
            options &= options - 1
        cards |= lowest(options)
    return cards


@compiled
def _hand_on(deal: Deal, exchanges: Exchanges, cards: int, step: int) -> None:
    """Move each seat's one of `cards` `step` seats on. In JARVIS's piles the new card takes the old one's place."""
    for seat in range(deal.seats):
        exchanges.given[seat] = deal.hands[seat] & cards
    for seat in range(deal.seats):
        old, new = exchanges.given[seat], exchanges.given[(seat - step) % deal.seats]
        deal.hands[seat] ^= old | new
        if seat != exchanges.jarvis:
            continue
        deal.named |= new
        if old & deal.covering:
            deal.covering ^= old | new
            deal.beneath[lowest_index(new)] = deal.beneath[lowest_index(old)]
        for card in range(40):
            if deal.beneath[card] == old:
                deal.beneath[card] = new


@entry_point
def screen(memory: Memory, first: int, count: int, step: int) -> None:
    """Fill `exchanges` for `count` of them from `first` on. The problem is that before any card moves."""
    search = memory[0]
    deal, exchanges, named = search.deal, search.exchanges, search.deal.named
    for index in range(count):
        cards = _choose(deal, exchanges, (first + index) * _STRIDE % exchanges.total)
        _hand_on(deal, exchanges, cards, step)
        derive_goals(deal, search.goals)
        exchanges.moved[index] = cards
        refuted = trick_count_refutes(search, search.start)
        exchanges.distances[index] = REFUTED if refuted else assess(search, search.start)
        _hand_on(deal, exchanges, cards, -step)
        deal.named = named
