"""The cards with which each seat could still win a trick.

A colour card wins only if every other hand plays lower or has run out of the colour. A hand that holds only
higher cards must shed them first: in rounds that the winner follows with other cards, or as discards. A
rocket can also trump, so it is blocked only by a hand that has nothing but rockets.
"""

from crewsolve.model.bits import COLOURS, ROCKETS, SUITS, lowest, size, suit_cards
from crewsolve.search.general.bounds.rounds import spare_rounds
from crewsolve.search.general.state import Position, Search
from crewsolve.support.compiling import compiled


@compiled
def find_winners(search: Search, position: Position) -> None:
    problem, outlook = search.problem, position.outlook
    left = problem.total_tricks - position.done
    for seat in range(problem.seats):
        outlook.winners[seat] &= outlook.hands[seat] & ~outlook.forbidden_to[seat]
    for suit in range(SUITS):
        cards = suit_cards(suit)
        for other in range(problem.seats):
            length = size(outlook.obliging[other] & cards)
            if not length:
                continue
            discards = outlook.discards[other] - spare_rounds(outlook, other, suit)
            for seat in range(problem.seats):
                own = outlook.hands[seat] & cards
                if seat == other or not own or (suit == COLOURS and outlook.hands[other] & ~ROCKETS):
                    continue
                rounds = size(own) - 1 if outlook.obliging[seat] & cards == own else left
                if length > min(rounds + discards, left - 1):
                    under = outlook.hands[other] & cards & ~outlook.forbidden_to[seat]
                    outlook.winners[seat] &= ~cards | -lowest(under)
