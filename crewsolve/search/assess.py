"""Judge a position without searching it: won, refuted by a bound, or a guess at the distance to a win."""

from crewsolve.search.bits import COLOURS, lowest_index, suit_cards
from crewsolve.search.bounds.earliest import earliest_trick, wait_for
from crewsolve.search.bounds.rockets import rockets_refute
from crewsolve.search.bounds.schedule import schedule_refutes
from crewsolve.search.bounds.suit_order import suit_order_refutes
from crewsolve.search.bounds.voids import survey
from crewsolve.search.compiling import compiled
from crewsolve.search.state import Position, Search
from crewsolve.search.tally import counts_are_met, quota_wins

REFUTED = -1


@compiled
def is_won(search: Search, position: Position) -> bool:
    goals = search.goals
    unplayed = position.live
    return (
        not goals.must_play & unplayed
        and position.trick >= goals.first_win
        and (not goals.pending & unplayed or position.trick == search.deal.total_tricks)
        and counts_are_met(search, position.tally)
    )


@compiled
def distance_to_win(search: Search, position: Position) -> int:
    """For a position that is not won: REFUTED, or a number that only orders the search."""
    goals, outlook = search.goals, search.outlook
    if position.trick >= goals.last_win or rockets_refute(search, position):
        return REFUTED
    search.evals += 1
    survey(search, position)
    for suit in range(COLOURS):
        cards = outlook.possible & suit_cards(suit)
        if suit_order_refutes(search, cards, outlook.face_down):
            _blame(search, cards & goals.self_won)
            return REFUTED
    culprits = schedule_refutes(search, position)
    if culprits:
        _blame(search, culprits)
        return REFUTED

    distance, cards = 0, (goals.must_play | goals.pending) & position.live
    while cards:
        card = lowest_index(cards)
        cards &= cards - 1
        trick = (
            outlook.earliest[card] if goals.must_play >> card & 1 else earliest_trick(search, position, card)
        )
        distance += search.weight[card] * (trick + 1)
    for quota in range(goals.quotas):
        if quota_wins(position.tally, quota) < goals.quota_wins[quota]:
            distance += 100
            cards = goals.quota_cards[quota] & position.live
            best = 20
            while cards:
                card = lowest_index(cards)
                cards &= cards - 1
                best = min(best, wait_for(search, position, card, search.deal.holder[card], 0))
            distance += 16 * best + 400 * (goals.quota_wins[quota] - quota_wins(position.tally, quota))
    return distance


@compiled
def _blame(search: Search, cards: int) -> None:
    while cards:
        search.blame[lowest_index(cards)] += 1
        cards &= cards - 1
