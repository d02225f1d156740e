"""Orders between goal cards that the hands force, besides those that the mission asks for.

- A card of JARVIS's comes after the one that covers it.
- A card that must win its trick comes after every goal card of its colour in a hand that has nothing to duck
  it with, because that seat must be void by then.

Hands only shrink, so what holds at the start holds throughout. Both orders are strict, as is a rising order,
and tokens alone never run in a circle. So `schedule` may refute any circle.
"""

from crewsolve.search.bits import RANKS, ROCKETS, lowest, lowest_index, suit_cards
from crewsolve.search.compiling import compiled
from crewsolve.search.state import Deal, Goals


@compiled
def add_forced_orders(deal: Deal, goals: Goals) -> None:
    covering = deal.covering & goals.must_play
    while covering:
        goals.before[lowest_index(deal.beneath[lowest_index(covering)])] |= lowest(covering)
        covering &= covering - 1

    own = goals.self_won & ~ROCKETS
    while own:
        card = lowest_index(own)
        winner = deal.holder[card]
        for seat in range(deal.seats):
            cards = deal.hands[seat] & suit_cards(card // RANKS)
            duckers = cards & lowest(own) - 1 & ~(goals.forbidden_to[winner] | goals.must_win)
            if seat != winner and not duckers:
                # Only cards that are face up, and held both before and after any draw, surely oblige.
                goals.before[card] |= cards & goals.must_play & deal.opening_holds[seat]
        own &= own - 1
