"""What each seat can add to a trick: a set of named cards, FOLLOW and DISCARD."""

from crewsolve.model.bits import ALL_CARDS, ROCKETS, highest, lowest, members, size, suit_cards
from crewsolve.search.cards_left import credits, face_down
from crewsolve.search.state import BLURRED, DISCARD, FOLLOW, Node, Search
from crewsolve.support.compiling import compiled


@compiled
def list_legal(search: Search, position: Node, suit: int) -> bool:
    """Fill `options.legal` for a lead of this suit. False if some seat has no option."""
    deal, led = search.deal, suit_cards(suit)
    opening = position.trick == search.start.trick
    if not opening and not position.live & deal.hands[position.leader] & led:
        return False
    hidden = face_down(deal, position)
    for seat in range(deal.seats):
        held = position.live & (deal.opening_holds[seat] if opening else deal.hands[seat] & ~hidden)
        named = held & (deal.named | position.tried)
        plain, paid = held ^ named, credits(deal, position, seat)
        has_plain = size(plain) > paid
        legal = named & led | (FOLLOW if has_plain and plain & led else 0)
        if seat != position.leader and not named & led and size(plain & led) <= paid:
            legal |= named | (DISCARD if has_plain else 0)
        if opening:
            legal &= deal.opening_options[seat]
        if position.trick < deal.total_tricks - 1:
            legal &= ~search.goals.last_only
        if not legal:
            return False
        search.options.legal[seat] = legal & ~repeated_rockets(search, position, legal)
    return True


@compiled
def repeated_rockets(search: Search, position: Node, legal: int) -> int:
    """Rockets that play just like the next lower one: the same hand has it, and no goal names either."""
    repeated, alike = 0, legal & ROCKETS & ~search.deal.unique_rockets
    for rocket in members(alike ^ lowest(alike)):
        if highest(position.live & (1 << rocket) - 1) & alike:
            repeated |= 1 << rocket
    return repeated


@compiled
def list_fitting(search: Search, position: Node, plain: int, suit: int, winner: int, top: int) -> bool:
    """Fill `options.fitting` with what `winner` beats with `top` and may take. False if a seat has nothing.

    `plain` is every plain card of the suit that could be in a hand.
    """
    deal, goals, options = search.deal, search.goals, search.options
    tops = plain & deal.hands[winner] if top == FOLLOW else top
    higher = ROCKETS | suit_cards(suit) & -highest(tops)
    beaten = top - 1 if top & ROCKETS else ALL_CARDS & ~higher
    for seat in range(deal.seats):
        fitting = options.legal[seat] & (beaten & ~(goals.forbidden_to[winner] | goals.must_win) | DISCARD)
        mine = plain & deal.hands[seat]
        if options.legal[seat] & FOLLOW and mine & beaten:
            fitting |= FOLLOW
            # A seat that can follow need not also try paying to discard: with one card fewer to pay for,
            # it can be just as void later. But ducking may rule out ranks that the discard would keep.
            if position.ranks == BLURRED or highest(mine) < lowest(tops):
                fitting &= ~DISCARD
        if seat == winner:
            fitting = top
        if not fitting:
            return False
        options.fitting[seat] = options.untried[seat] = fitting
    return True


@compiled
def next_combination(search: Search) -> bool:
    """Turn `options.untried` like an odometer. False once it is back at the start."""
    options = search.options
    for seat in range(search.deal.seats):
        options.untried[seat] ^= lowest(options.untried[seat])
        if options.untried[seat]:
            return True
        options.untried[seat] = options.fitting[seat]
    return False
