"""What the seats learn about each other's cards. Only what is certain is kept."""

from crewsolve.crew.compiled.world import (
    HIGHEST,
    LOWEST,
    NO_CARD,
    NOT_SHOWN,
    ONLY,
    Sight,
    Table,
    World,
    seat_after,
)
from crewsolve.model.bits import ALL_CARDS, RANKS, ROCKETS, suit_cards
from crewsolve.support.compiling import compiled


@compiled
def cards_above(card: int) -> int:
    return suit_cards(card // RANKS) & -(2 << card)


@compiled
def cards_below(card: int) -> int:
    return suit_cards(card // RANKS) & (1 << card) - 1


@compiled
def beaters(card: int) -> int:
    """The cards that would take a trick from this one."""
    return cards_above(card) if ROCKETS >> card & 1 else cards_above(card) | ROCKETS


@compiled
def position_in(hand: int, card: int) -> int:
    """What radio says of a card that may be shown."""
    if hand & cards_above(card):
        return LOWEST
    return HIGHEST if hand & cards_below(card) else ONLY


@compiled
def rule_out(world: World, seat: int, cards: int) -> None:
    for viewer in range(world.table.seats):
        world.sights[viewer].possible[seat] &= ~cards


@compiled
def place(table: Table, sight: Sight, card: int, seat: int) -> None:
    for holder in range(table.seats):
        sight.possible[holder] &= ~(1 << card)
    sight.possible[seat] |= 1 << card


@compiled
def learn_from_signal(world: World, seat: int, card: int, position: int) -> None:
    table, above, below = world.table, cards_above(card), cards_below(card)
    player = table.players[seat]
    table.shown_as[position] |= 1 << card
    table.signals_left -= 1
    if not table.shared_radio:
        table.has_radio &= ~(1 << seat)
    if table.signals_left <= 0:
        table.has_radio = table.to_signal = 0
    for viewer in range(table.seats):
        place(table, world.sights[viewer], card, seat)
    if position == NOT_SHOWN:
        player.either_side, player.pivot = above | below, card
    else:
        promised = below if position == HIGHEST else above if position == LOWEST else 0
        player.holds_one_of = player.holds_one_of & ~suit_cards(card // RANKS) | promised
        rule_out(world, seat, (above | below) & ~promised)
    player.shown |= 1 << card


@compiled
def learn_from_card(world: World, seat: int, card: int) -> None:
    """Call it before the card joins the trick."""
    table, bit = world.table, 1 << card
    player = table.players[seat]
    if not table.trick:
        player.led |= bit
    elif card // RANKS != table.lead // RANKS:
        player.discarded |= bit
        if seat != table.jarvis:
            rule_out(world, seat, suit_cards(table.lead // RANKS))
    if bit & player.holds_one_of:
        player.holds_one_of &= ~suit_cards(card // RANKS)
    if bit & player.either_side:
        rule_out(world, seat, cards_below(player.pivot) if card > player.pivot else cards_above(player.pivot))
        player.either_side = 0


@compiled
def learn_from_exchange(world: World, cards: list[int], step: int, is_draw: bool) -> None:
    """Each seat's card went `step` seats on, seen by those two. JARVIS passes in the open."""
    table = world.table
    movable = ALL_CARDS if is_draw else ALL_CARDS & ~ROCKETS
    for viewer in range(table.seats):
        sight = world.sights[viewer]
        # Against the direction of travel from the viewer, whose own cards are known, so none moves twice.
        taker = viewer
        for _ in range(table.seats):
            giver = seat_after(table, taker, -step)
            if not _sees(table, viewer, giver, taker, is_draw) or cards[giver] == NO_CARD:
                sight.possible[taker] |= sight.possible[giver] & movable
            taker = giver
        for giver in range(table.seats):
            taker = seat_after(table, giver, step)
            if _sees(table, viewer, giver, taker, is_draw) and cards[giver] != NO_CARD:
                place(table, sight, cards[giver], taker)
    for seat in range(table.seats):
        table.players[seat].holds_one_of = table.players[seat].either_side = 0


@compiled
def _sees(table: Table, viewer: int, giver: int, taker: int, is_draw: bool) -> bool:
    if viewer in (giver, taker):
        return True
    return not is_draw and (giver == table.jarvis or taker == table.jarvis)
