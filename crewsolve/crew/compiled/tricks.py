"""The cards move: a play, the end of a trick, the distress pass and the draw."""

from crewsolve.crew.compiled.book import Book
from crewsolve.crew.compiled.goals import judge_lead, judge_trick
from crewsolve.crew.compiled.knowledge import beaters, learn_from_card, learn_from_exchange
from crewsolve.crew.compiled.world import NO_CARD, NOBODY, Table, World, random_card, seat_after
from crewsolve.model.bits import lowest_index, size
from crewsolve.support.compiling import compiled


@compiled
def open_radio(table: Table) -> None:
    """Before a trick."""
    table.to_signal = table.has_radio if table.radio_from <= table.tricks_done < table.radio_until else 0


@compiled
def play_card(book: Book, world: World, seat: int, card: int) -> None:
    table, bit = world.table, 1 << card
    learn_from_card(world, seat, card)
    world.sights[seat].hand &= ~bit
    table.face_up &= ~bit
    table.players[seat].held -= 1
    if not table.trick:
        table.lead = card
        judge_lead(book, table, card)
    if not table.trick or bit & beaters(table.best):
        table.best, table.winner = card, seat
    table.trick |= bit
    table.to_signal = 0
    if size(table.trick) == table.seats:
        judge_trick(book, world, card)
        _end_trick(world)


@compiled
def _end_trick(world: World) -> None:
    table = world.table
    trick = table.trick
    table.players[table.winner].wins += 1
    table.streak = table.streak + 1 if table.winner == table.leader else 1
    table.live &= ~trick
    table.trick = 0
    table.leader = table.winner
    table.tricks_done += 1
    if table.draw and table.tricks_done == 1:
        _draw(world)
    if trick & table.piles:
        table.face_up |= 1 << world.beneath[lowest_index(trick & table.piles)]
        table.piles &= ~trick
    open_radio(table)


@compiled
def _hand_on(world: World, cards: list[int], step: int) -> None:
    table = world.table
    for giver in range(table.seats):
        if cards[giver] != NO_CARD:
            bit, taker = 1 << cards[giver], world.sights[seat_after(table, giver, step)]
            world.sights[giver].hand &= ~bit
            taker.hand |= bit
            taker.received |= bit


@compiled
def make_pass(world: World) -> None:
    table = world.table
    _hand_on(world, world.passed, table.pass_step)
    learn_from_exchange(world, world.passed, table.pass_step, False)
    if table.jarvis != NOBODY:
        old = world.passed[table.jarvis]
        new = world.passed[seat_after(table, table.jarvis, -table.pass_step)]
        table.face_up = table.piles = table.piles & ~(1 << old) | 1 << new
        world.beneath[new] = world.beneath[old]
        if world.drawn_pile == old:
            world.drawn_pile = new


@compiled
def _draw(world: World) -> None:
    """A card given in `drawn` is used if it is still held. Otherwise a known hand loses one at random."""
    table = world.table
    for seat in range(table.seats):
        hand, given = world.sights[seat].hand, world.drawn[seat]
        if seat == table.jarvis:
            if world.drawn_pile == NO_CARD:
                world.drawn_pile = random_card(world, table.piles)
                world.drawn[seat] = world.beneath[world.drawn_pile]
        elif size(hand) == table.players[seat].held and (given == NO_CARD or not hand >> given & 1):
            world.drawn[seat] = random_card(world, hand)
    _hand_on(world, world.drawn, 1)
    learn_from_exchange(world, world.drawn, 1, True)
    if table.jarvis != NOBODY:
        world.beneath[world.drawn_pile] = world.drawn[seat_after(table, table.jarvis, -1)]
