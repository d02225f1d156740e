"""What the seats can add to a trick. The options of all seats are bits of one integer:

    44     40 39    0
    | discard | cards |

A named card stands for itself. A plain card stands for any of its hand and colour, and is only ever used to
follow suit: the highest to win, the lowest to duck. A seat's discard is a plain card of another colour.

The loops over seats multiply by conditions rather than branch on them, as no processor could guess these.
"""

from crewsolve.model.bits import (
    ALL_CARDS,
    COLOURS,
    RANKS,
    ROCKETS,
    highest,
    lowest,
    members,
    size,
    suit_cards,
)
from crewsolve.search.lazy.cards_left import credits, face_down, possible_cards
from crewsolve.search.lazy.mimics import plain_cards_beside
from crewsolve.search.lazy.state import BLURRED, MAX_SEATS, Node, Search
from crewsolve.support.compiling import compiled

_DISCARD_SHIFT = 40
_DISCARDS = (1 << MAX_SEATS) - 1 << _DISCARD_SHIFT
_ABOVE_ALL = 1 << _DISCARD_SHIFT


@compiled
def prepare_options(search: Search) -> None:
    """Work out what holds for the whole problem."""
    deal, options = search.deal, search.options
    for seat in range(MAX_SEATS):
        options.of_seat[seat] = deal.hands[seat] | 1 << _DISCARD_SHIFT + seat
        for card in members(deal.hands[seat]):
            plain = plain_cards_beside(search, card)
            options.stands_for[card] = plain if plain >> card & 1 else 1 << card
    options.blurred_lows, options.blurred_highs = _ends(search, search.start.live & ~deal.named)


@compiled
def _ends(search: Search, plain: int) -> tuple[int, int]:
    """The lowest and the highest of these cards in each hand and colour."""
    lows = highs = 0
    for seat in range(search.deal.seats):
        for suit in range(COLOURS):
            cards = plain & search.deal.hands[seat] & suit_cards(suit)
            lows |= lowest(cards)
            highs |= highest(cards)
    return lows, highs


@compiled
def list_playable(search: Search, position: Node) -> None:
    """Fill in the part of `options` that holds whatever is led."""
    deal, options = search.deal, search.options
    opening, showing = position.trick == search.start.trick, position.live & ~face_down(deal, position)
    possible = possible_cards(search, position)
    playable = showing & deal.named & ~repeated_cards(search, showing, possible)
    plain = possible & ~deal.named
    for seat in range(deal.seats):
        held = deal.before_draw[seat] if opening and deal.drawn else showing & deal.hands[seat]
        options.held[seat], options.credits[seat] = held, credits(deal, position, seat)
        has_plain = size(held & ~deal.named) > options.credits[seat]
        playable |= has_plain << _DISCARD_SHIFT + seat
        plain &= ~(deal.hands[seat] * (not has_plain))
        if opening and deal.opening_card[seat]:
            playable = playable & ~options.of_seat[seat] | deal.opening_card[seat]
            plain &= ~deal.hands[seat]
    too_early = search.goals.last_only * (position.trick < deal.total_tricks - 1) | deal.drawn * opening
    options.playable = playable & ~too_early
    if position.ranks == BLURRED:
        options.lows, options.highs = plain & options.blurred_lows, plain & options.blurred_highs
    else:
        options.lows, options.highs = _ends(search, plain)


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
def legal_options(search: Search, position: Node, led: int) -> int:
    """The options if a card of `led` is led, with the plain cards that duck."""
    options, obliged = search.options, search.options.of_seat[position.leader]
    for seat in range(search.deal.seats):
        held = options.held[seat] & led
        must_follow = (held & search.deal.named != 0) | (size(held) > options.credits[seat])
        obliged |= options.of_seat[seat] * must_follow
    return options.playable & (led | ~obliged) | options.lows & led


@compiled
def winning_cards(search: Search, led: int, legal: int) -> int:
    """The cards that could win the trick: each seat has an option that is no higher."""
    to_beat = 0
    for seat in range(search.deal.seats):
        mine = legal & search.options.of_seat[seat]
        to_beat = max(to_beat, lowest(mine | _ABOVE_ALL) * (mine & ~led == 0))
    return (legal & ~search.options.lows | search.options.highs & led) & (led | ROCKETS) & -max(1, to_beat)


@compiled
def fitting_options(search: Search, position: Node, led: int, legal: int, top: int) -> int:
    """The card with index `top`, and the other seats' options that it beats and that its holder may take."""
    goals, options, card, winner = search.goals, search.options, 1 << top, search.deal.holder[top]
    beaten = card - 1 if card & ROCKETS else ALL_CARDS & ~(ROCKETS | led & -card)
    takeable = beaten & ~(goals.forbidden_to[winner] | goals.must_win) | _DISCARDS
    fitting = legal & takeable & ~options.of_seat[winner] | card
    # A seat that can follow need not also try paying to discard: with one card fewer to pay for, it can be
    # just as void later. But ducking may rule out ranks that the discard would keep.
    if position.ranks == BLURRED:
        sure_ducks, mimicked = fitting & options.lows, fitting & led & goals.mimicked & ~goals.ordered
    else:
        lowest_top = options.lows & led & options.of_seat[winner] if card & options.highs else card
        sure_ducks, mimicked = options.highs & led & lowest_top - 1, 0
    for seat in range(search.deal.seats):
        fitting &= ~((sure_ducks & options.of_seat[seat] != 0) << _DISCARD_SHIFT + seat)
    # Nor, in a twin, need it keep a mimicked task that it can hand over now.
    for task in members(mimicked & ~card):
        fitting &= ~(options.lows & search.layout.count_bits[task])
    return fitting


@compiled
def first_trick(search: Search, fitting: int) -> int:
    """The lowest option of each seat, or 0 if one has none."""
    plays = 0
    for seat in range(MAX_SEATS):
        plays |= lowest(fitting & search.options.of_seat[seat])
    return plays * (size(plays) == search.deal.seats)


@compiled
def next_trick(search: Search, fitting: int, plays: int) -> int:
    """Turn the seats' options like an odometer. 0 after the last."""
    carry = 1
    for seat in range(MAX_SEATS if plays != fitting else 0):
        mine = fitting & search.options.of_seat[seat]
        higher = mine & -2 * (plays & mine)
        plays ^= (plays & mine ^ lowest(higher or mine)) * carry
        carry &= higher == 0
    return 0 if carry else plays
