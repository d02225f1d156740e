"""What each seat can add to a trick: a set of named cards, FOLLOW and DISCARD.

The loops over seats multiply by conditions rather than branch on them, as no processor could guess these.
"""

from crewsolve.model.bits import ALL_CARDS, RANKS, ROCKETS, highest, lowest, members, size, suit_cards
from crewsolve.search.cards_left import credits, face_down, possible_cards
from crewsolve.search.state import BLURRED, DISCARD, FOLLOW, Node, Search
from crewsolve.support.compiling import compiled


@compiled
def list_playable(search: Search, position: Node) -> None:
    """Fill in the part of `options` that holds whatever is led."""
    deal, options = search.deal, search.options
    opening, showing = position.trick == search.start.trick, position.live & ~face_down(deal, position)
    possible = possible_cards(search, position)
    allowed = deal.named & ~repeated_cards(search, showing, possible)
    too_early = search.goals.last_only * (position.trick < deal.total_tricks - 1) | deal.drawn * opening
    options.possible = possible & ~deal.named
    for seat in range(deal.seats):
        held = deal.before_draw[seat] if opening and deal.drawn else showing & deal.hands[seat]
        paid = credits(deal, position, seat)
        playable = held & allowed | (FOLLOW | DISCARD) * (size(held & ~deal.named) > paid)
        if opening:
            playable = deal.opening_card[seat] or playable
        options.held[seat], options.credits[seat], options.playable[seat] = held, paid, playable & ~too_early


@compiled
def repeated_cards(search: Search, showing: int, possible: int) -> int:
    """Named cards that play like the next lower one: one hand shows both, and nothing tells them apart."""
    deal = search.deal
    repeated, alike = 0, showing & deal.named & ~(deal.unique | deal.covering)
    others = possible | search.goals.mimicked  # A lost twin also covers those that still hold them.
    for card in members(alike ^ lowest(alike)):
        lower = highest(others & suit_cards(card // RANKS) & (1 << card) - 1)
        repeated |= (lower & alike & deal.hands[deal.holder[card]] != 0) << card
    return repeated


@compiled
def list_legal(search: Search, position: Node, suit: int, held_back: int) -> int:
    """Fill `options.legal` for a lead of this suit, and return the cards that could win the trick.

    Among those, a seat's highest plain card stands for FOLLOW. None of `held_back` is to be played.
    """
    deal, options, led = search.deal, search.options, suit_cards(suit)
    tops, to_beat, stuck = 0, 1, False
    for seat in range(deal.seats):
        held = options.held[seat] & led
        must_follow = (
            (seat == position.leader) | (held & deal.named != 0) | (size(held) > options.credits[seat])
        )
        legal = options.playable[seat] & ~(FOLLOW * (held & ~deal.named == 0) | ~(led | FOLLOW) * must_follow)
        plain = (options.possible & deal.hands[seat] & led) * (legal & FOLLOW != 0)
        options.legal[seat] = legal
        legal &= ~held_back
        tops |= legal & (led | ROCKETS) | highest(plain)
        to_beat = max(to_beat, lowest(legal & led | plain) * must_follow)
        stuck |= legal == 0
    return 0 if stuck else tops & -to_beat


@compiled
def list_fitting(search: Search, position: Node, suit: int, winner: int, card: int, held_back: int) -> int:
    """Fill `options.fitting` with what `winner` beats with `card` and may take.

    Returns all of those together, or 0 if some seat has none.
    """
    deal, goals, options, led = search.deal, search.goals, search.options, suit_cards(suit)
    top, plain = card & options.legal[winner] or FOLLOW, options.possible & led
    lowest_top = lowest(plain & deal.hands[winner]) if top == FOLLOW else card
    beaten = card - 1 if card & ROCKETS else ALL_CARDS & ~(ROCKETS | led & -card)
    takeable = beaten & ~(goals.forbidden_to[winner] | goals.must_win) | DISCARD
    blurred = position.ranks == BLURRED
    mimicked = (led & goals.mimicked & ~goals.ordered) * blurred
    together, stuck = 0, False
    for seat in range(deal.seats):
        fitting, mine = options.legal[seat] & takeable, plain & deal.hands[seat]
        ducks = (options.legal[seat] & FOLLOW != 0) & (mine & beaten != 0)
        # A seat that can follow need not also try paying to discard: with one card fewer to pay for,
        # it can be just as void later. But ducking may rule out ranks that the discard would keep.
        fitting &= ~(DISCARD * (ducks & (blurred | (mine < lowest_top))))
        # Nor, in a twin, need it keep a mimicked task that it can hand over now.
        fitting |= FOLLOW * (ducks & (fitting & mimicked == 0))
        fitting = options.fitting[seat] = options.untried[seat] = (
            top if seat == winner else fitting & ~held_back
        )
        together |= fitting
        stuck |= fitting == 0
    return 0 if stuck else together


@compiled
def next_combination(search: Search) -> bool:
    """Turn `options.untried` like an odometer. False once it is back at the start."""
    options, carry = search.options, True
    for seat in range(search.deal.seats):
        rest = options.untried[seat] ^ lowest(options.untried[seat]) * carry
        carry = rest == 0
        options.untried[seat] = rest | options.fitting[seat] * carry
    return not carry
