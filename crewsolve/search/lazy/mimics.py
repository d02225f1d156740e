"""Tasks that are no more use to their holder than a plain card is, so that doing them early costs nothing.

A task card goes into a trick of its owner's, and so has one part to play:

- In another hand it ducks the owner's card, or is discarded. The holder's lowest plain card of the colour
  does as well, unless the owner has a card between the two that beats only the task.
- In the owner's hand it wins. Their highest plain card of the colour does as well, unless another seat has a
  card between the two that only the task beats.

Otherwise the task is *mimicked*: in a twin, whose plain cards are as high or low as their holder's go, any
line that plays the task later also works with the task done and one more plain card in its place.
"""

from crewsolve.model.bits import RANKS, ROCKETS, highest, lowest, members, size, suit_cards
from crewsolve.search.lazy.state import Search
from crewsolve.support.compiling import compiled

MOST_MIMICKED = 22  # A pattern has a bit for each.


@compiled
def find_mimicked(search: Search) -> int:
    deal, goals, live = search.deal, search.goals, search.start.live
    tasks = goals.required & goals.single_taker & live & ~(goals.must_win | goals.open_tasks | ROCKETS)
    for quota in range(goals.quotas):
        tasks &= ~goals.quota_cards[quota]  # Its win would count for more than a plain card's.
    mimicked = 0
    for owner in range(deal.seats):
        for task in members(tasks & goals.owned[owner]):
            card, plain = 1 << task, plain_cards_beside(search, task)
            if deal.holder[task] == owner:
                between = live & ~deal.hands[owner] & card - 1 & -highest(plain)
            else:
                between = deal.hands[owner] & lowest(plain) - 1 & -card
            if plain and not between and size(mimicked) < MOST_MIMICKED:
                mimicked |= card
    return mimicked


@compiled
def plain_cards_beside(search: Search, card: int) -> int:
    """Those of the same hand and colour. `card` is an index here."""
    deal = search.deal
    return deal.hands[deal.holder[card]] & suit_cards(card // RANKS) & ~deal.named
