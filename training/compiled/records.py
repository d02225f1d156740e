"""One choice of a training game, as it is kept for learning. training/batches.py turns many into tensors."""

from typing import Annotated

from crewsolve.crew.compiled.rows import (
    CHECK_FACTS,
    GROUPS,
    MOVE_FACTS,
    SUIT_FACTS,
    TABLE_FACTS,
    Inputs,
    Row,
)
from crewsolve.crew.compiled.world import MAX_SEATS, World, movers_sight, owner_of, seat_after, unseen
from crewsolve.model.bits import SUITS, highest, members, suit_cards
from crewsolve.support.compiling import Struct, compiled, struct
from training.compiled.partners import Partners

MOST_MOVES = 16  # A choice with more moves or more checks is played, but not kept.
MOST_CHECKS = 24


@struct
class Record(Struct):
    suits: Annotated[list[int], SUITS * SUIT_FACTS // 64]
    table: Annotated[list[int], TABLE_FACTS // 64]
    checks: Annotated[list[int], MOST_CHECKS * CHECK_FACTS // 64]
    groups: Annotated[list[int], GROUPS]  # The check rows of each.
    move_count: int
    moves: Annotated[list[int], MOST_MOVES * MOVE_FACTS // 64]
    move_suits: Annotated[list[int], MOST_MOVES]
    move_checks: Annotated[list[int], MOST_MOVES]
    tells: Annotated[list[int], MOST_MOVES]  # How much each signal tells a person.
    pick: int  # The place of the move that was made.
    crew_plays_on: int  # No novice has a choice left.
    is_last: int  # Of its game's records,
    was_won: int  # and if so, how the game ended.

    # The truth, for the critic and as the target of the guesses.
    holders: Annotated[list[int], SUITS]  # For each live card of a suit, from the top, five bits: who has it.
    in_doubt: Annotated[list[int], SUITS]  # The same bits, set for the cards that the mover has not seen.
    secrets: int  # The partners' habits, and a hidden prediction.


@compiled
def _pack_row(row: Row, out: list[int], place: int, facts: int) -> None:
    if row.length > facts:
        raise AssertionError("a row has more facts than the network reads")
    for word in range(facts // 64):
        out[place * (facts // 64) + word] = row.words[word]


@compiled
def pack_inputs(inputs: Inputs, record: Record) -> None:
    for suit in range(SUITS):
        _pack_row(inputs.suits[suit], record.suits, suit, SUIT_FACTS)
    _pack_row(inputs.table, record.table, 0, TABLE_FACTS)
    for row in range(inputs.check_count):
        _pack_row(inputs.check_rows[row], record.checks, row, CHECK_FACTS)
    for group in range(GROUPS):
        record.groups[group] = inputs.groups[group]
    record.move_count = inputs.move_count
    for place in range(inputs.move_count):
        move = inputs.moves[place]
        _pack_row(move.row, record.moves, place, MOVE_FACTS)
        record.move_suits[place], record.move_checks[place] = move.suit, move.check_rows


@compiled
def tell_holders(world: World, record: Record) -> None:
    table = world.table
    hidden = unseen(table, movers_sight(world))
    for suit in range(SUITS):
        live, holders, in_doubt, shift = table.live & suit_cards(suit), 0, 0, 0
        while live:
            card = highest(live)
            live ^= card
            if card & hidden:
                in_doubt |= (1 << table.seats) - 1 << shift
                for step in range(table.seats):
                    holders |= (
                        world.sights[seat_after(table, table.mover, step)].hand & card != 0
                    ) << shift + step
            shift += MAX_SEATS
        record.holders[suit], record.in_doubt[suit] = holders, in_doubt


@compiled
def tell_secrets(world: World, partners: Partners, record: Record) -> None:
    table, secrets = world.table, 0
    novices = partners.novice_cards if table.tricks_done < partners.until else 0
    for place, seats in enumerate(
        (partners.own_signals, partners.novice_picks, novices, novices & partners.careless)
    ):
        from_mover = (seats >> table.mover | seats << table.seats - table.mover) & (1 << table.seats) - 1
        secrets |= from_mover << MAX_SEATS * place
    secrets |= (1 << max(0, min(8, partners.until - table.tricks_done))) - 1 << 20
    for task in members(table.secret_tasks & ~table.to_predict):
        wanted = world.predictions[task] - table.players[owner_of(table, task)].wins
        secrets |= 1 << 28 + max(0, min(8, wanted))
    record.secrets = secrets
