"""The ways to place the unseen cards that fit all that a seat knows, or the reason that there is none."""

from typing import Annotated

from crewsolve.crew.compiled.knowledge import cards_above, cards_below
from crewsolve.crew.compiled.world import CARDS, MAX_SEATS, NO_CARD, Table, World, nth_bit, unseen
from crewsolve.model.bits import members, size, suit_cards, suits_of, whole_colours
from crewsolve.support.compiling import Struct, compiled, struct

FITS = 0
RADIO_MISFITS = -1  # The hands can be filled, but not so that every signal was true.


@struct
class Placing(Struct):
    """Who gets each unseen card. JARVIS's share is its face-down cards."""

    cards: int
    room: Annotated[list[int], MAX_SEATS]
    allowed: Annotated[list[int], MAX_SEATS]
    hands: Annotated[list[int], MAX_SEATS]

    # For going through all placings: the cards are laid one by one, each with the first seat not yet tried.
    laid: int
    tried: Annotated[list[int], CARDS + 1]


@compiled
def known_beneath(world: World) -> int:
    cards = 0
    for top in members(world.table.piles):
        if world.beneath[top] != NO_CARD:
            cards |= 1 << world.beneath[top]
    return cards


@compiled
def _overfull_seats(placing: Placing, seats: int) -> int:
    """A smallest set of seats with less room than the cards that only they may hold (Hall's condition).

    Bit `seats` is set too, because the set may be empty: then some card fits nowhere. 0 if there is none.
    """
    found = 0
    for group in range(1 << seats):
        cards, room = placing.cards, 0
        for seat in range(seats):
            if group >> seat & 1:
                room += placing.room[seat]
            else:
                cards &= ~placing.hands[seat]
        if size(cards) > room and (not found or size(group) < size(found) - 1):
            found = group | 1 << seats
    return found


@compiled
def _keep_for(placing: Placing, seats: int, seat: int, card: int) -> None:
    for other in range(seats):
        if other != seat:
            placing.hands[other] &= ~card


@compiled
def _assume_signals(table: Table, placing: Placing, viewer: int, case: int) -> bool:
    """Narrow the hands to one of the numbered ways in which the signals can be true. False past the last."""
    for seat in range(table.seats):
        placing.hands[seat] = placing.allowed[seat]
    for seat in range(table.seats):
        player = table.players[seat]
        if seat != viewer and player.either_side:
            placing.hands[seat] &= ~(cards_above(player.pivot) if case & 1 else cards_below(player.pivot))
            case >>= 1
        for colour in members(suits_of(player.holds_one_of) if seat != viewer else 0):
            promised = player.holds_one_of & suit_cards(colour) & placing.allowed[seat]
            if not promised:
                return False
            case, skipped = divmod(case, size(promised))
            _keep_for(placing, table.seats, seat, nth_bit(promised, skipped))
    return case == 0


@compiled
def _settle(placing: Placing, seats: int) -> None:
    """`hands` holds what each seat may get, and fits. Take from it until each card has one place."""
    for index in members(placing.cards):
        card = 1 << index
        for seat in range(seats):
            if placing.hands[seat] & card:
                placing.hands[seat] ^= card
                if _overfull_seats(placing, seats):
                    placing.hands[seat] ^= card
                    _keep_for(placing, seats, seat, card)


@compiled
def find_placing(world: World, viewer: int, placing: Placing) -> int:
    """FITS, RADIO_MISFITS, or the set of seats that `_overfull_seats` blames."""
    table, sight, known = world.table, world.sights[viewer], known_beneath(world)
    placing.cards = unseen(table, sight) & ~known
    for seat in range(table.seats):
        seen = table.face_up | known if seat == table.jarvis else 0
        placing.room[seat] = 0 if seat == viewer else table.players[seat].held - size(seen)
        placing.allowed[seat] = sight.possible[seat] & placing.cards if placing.room[seat] else 0
        placing.hands[seat] = placing.allowed[seat]
    overfull = _overfull_seats(placing, table.seats)
    if overfull:
        return overfull
    case = 0
    while _assume_signals(table, placing, viewer, case):
        if not _overfull_seats(placing, table.seats):
            _settle(placing, table.seats)
            return FITS
        case += 1
    return RADIO_MISFITS


@compiled
def true_to_signals(table: Table, seat: int, hand: int) -> bool:
    player = table.players[seat]
    if player.either_side:
        return not (hand & cards_above(player.pivot) and hand & cards_below(player.pivot))
    return whole_colours(hand & player.holds_one_of) == whole_colours(player.holds_one_of)


@compiled
def rewind(placing: Placing) -> None:
    """Make ready for `next_placing`, after `find_placing`."""
    placing.laid = placing.tried[0] = 0
    for seat in range(MAX_SEATS):
        placing.hands[seat] = 0


@compiled
def next_placing(placing: Placing, table: Table) -> bool:
    """Move on to the next one that fits. False after the last."""
    count = size(placing.cards)
    while placing.laid >= 0:
        depth = placing.laid
        seat, card = placing.tried[depth], nth_bit(placing.cards, depth)
        placing.tried[depth] += 1
        if depth == count and not seat and _all_true(placing, table):
            return True
        if depth == count or seat == table.seats:
            placing.laid -= 1
            if depth:
                placing.hands[placing.tried[depth - 1] - 1] ^= nth_bit(placing.cards, depth - 1)
        elif placing.allowed[seat] & card and size(placing.hands[seat]) < placing.room[seat]:
            placing.hands[seat] |= card
            placing.laid, placing.tried[depth + 1] = depth + 1, 0
    return False


@compiled
def _all_true(placing: Placing, table: Table) -> bool:
    is_true = True
    for seat in range(table.seats):
        is_true &= not placing.room[seat] or true_to_signals(table, seat, placing.hands[seat])
    return is_true
