"""Judge every legal card of the seat whose turn it is, in one search with one table.

The card that is being tried is played by its real rank in the first trick. From then on it is just one plain
card fewer, so positions mean the same under every card, and what is settled for one holds for the others.
In each round every unsettled card gets one run, so a hard card holds up no easy one.
"""

from crewsolve.model.bits import RANKS, highest, lowest, lowest_index, members, suit_cards
from crewsolve.search.lazy.kernel import next_round, run, start_run
from crewsolve.search.lazy.state import Search
from crewsolve.search.results import LOST, UNSETTLED, WON
from crewsolve.support.compiling import compiled


@compiled
def take_up_cards(search: Search, legal: int) -> None:
    """Of neighbours in a suit that nothing tells apart, the lowest stands in for the others."""
    deal, turn = search.deal, search.turn
    alike = legal & ~(deal.unique | deal.covering)
    turn.unsettled = turn.won = turn.lost = 0
    for card in members(legal):
        lower = highest(search.start.live & suit_cards(card // RANKS) & (1 << card) - 1)
        if alike & lower and alike >> card & 1:
            turn.stand_in[card] = turn.stand_in[lowest_index(lower)]
        else:
            turn.stand_in[card] = card
            turn.unsettled |= 1 << card
        turn.nodes[card] = 0
    turn.waiting = turn.unsettled


@compiled
def run_cards(search: Search, limit: int) -> None:
    """Search on until no card is unsettled, or about `limit` nodes are spent."""
    turn, start = search.turn, search.start
    while turn.unsettled and search.nodes < limit and not search.overflowed:
        if not start.tried:
            _try_next_card(search)
        card, before = lowest_index(start.tried), search.nodes
        result = run(search, limit)
        turn.nodes[card] += search.nodes - before
        if result == WON:
            turn.won |= start.tried
            turn.lines[card] = search.line
        if result == LOST:
            turn.lost |= start.tried
        if result != UNSETTLED or turn.nodes[card] >= turn.max_nodes:
            turn.unsettled ^= start.tried
        if result != UNSETTLED or search.nodes >= search.run_end:
            start.tried = 0


@compiled
def _try_next_card(search: Search) -> None:
    turn = search.turn
    if not turn.waiting:
        turn.waiting = turn.unsettled
        next_round(search)
    card = lowest(turn.waiting)
    turn.waiting ^= card
    search.start.tried = search.deal.opening_card[turn.seat] = card
    start_run(search)
    search.run_end = min(search.run_end, search.nodes + turn.max_nodes - turn.nodes[lowest_index(card)])
