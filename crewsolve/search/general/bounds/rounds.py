"""How often each suit can still be led, which limits both the tricks and the discards.

Whoever leads a suit's last round has followed to all the earlier ones. So there are no more rounds than the
longest holding of a seat that may lead it has cards, and one more for each of its cards that lies face down.

A seat that throws away a card of one suit can later discard once more on that suit, but it has spent a
discard to gain one. So `discards` limits those that are left for any other purpose.
"""

from crewsolve.model.bits import SUITS, size, suit_cards
from crewsolve.search.general.state import Outlook, Position, Search
from crewsolve.support.compiling import compiled


@compiled
def spare_rounds(outlook: Outlook, seat: int, suit: int) -> int:
    """How often the suit can be led without the seat having to follow."""
    return max(0, outlook.rounds[suit] - size(outlook.obliging[seat] & suit_cards(suit)))


@compiled
def has_enough_rounds(search: Search, position: Position) -> bool:
    """Fills in the outlook's `rounds` and `discards`."""
    problem, outlook, leadable, face_down, total = search.problem, position.outlook, 0, 0, 0
    but_the_last = (1 << problem.total_tricks - 1) - 1
    for seat in range(problem.seats):
        if seat == position.leader or (outlook.most[seat] and outlook.may_win[seat] & but_the_last):
            leadable |= outlook.hands[seat] & ~outlook.no_lead[seat]
        face_down |= outlook.hands[seat] ^ outlook.obliging[seat]
        outlook.discards[seat] = 0
    for suit in range(SUITS):
        longest, cards = 0, suit_cards(suit)
        for seat in range(problem.seats):
            if leadable & cards & outlook.hands[seat]:
                longest = max(longest, size(outlook.obliging[seat] & cards))
        outlook.rounds[suit] = longest + size(face_down & cards) if leadable & cards else 0
        total += outlook.rounds[suit]
        for seat in range(problem.seats):
            outlook.discards[seat] += spare_rounds(outlook, seat, suit)
    return position.done + total >= problem.total_tricks
