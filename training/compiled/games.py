"""Many games played side by side. One that ends is replaced at once."""

from typing import Annotated

from crewsolve.crew.compiled.book import Book
from crewsolve.crew.compiled.features import describe
from crewsolve.crew.compiled.moves import make_move
from crewsolve.crew.compiled.outlook import Outlook, look_ahead
from crewsolve.crew.compiled.questions import legal_moves
from crewsolve.crew.compiled.rows import CHECK_FACTS, GROUPS, MOVE_FACTS, ROW_WORDS, Inputs, Row
from crewsolve.crew.compiled.sense import sensible_moves, tells
from crewsolve.crew.compiled.world import (
    CARD,
    MAX_SEATS,
    OVER,
    PASS,
    RADIO,
    WON,
    World,
    movers_sight,
    owner_of,
    random_below,
    seat_after,
    unseen,
)
from crewsolve.model.bits import SUITS, highest, lowest_index, members, size, suit_cards
from crewsolve.support.compiling import Struct, compiled, entry_point, struct
from training.compiled import records as layout
from training.compiled.dealing import Syllabus, deal_anew
from training.compiled.partners import Partners, habitual_signal, is_novice, seat_partners, whim
from training.compiled.records import MOST_CHECKS, MOST_MOVES, Record

ROOM_SIZE = 1024
MOST_SUBJECTS = 8
_FORCED_CARDS_SKIPPED = 7  # For each one that is recorded, so that the chance is learned for those too.


@struct
class Game(Struct):
    partners: Partners
    subject: int
    moves: int  # Those of its last record. 0 before the first.
    world: World


@struct
class Room(Struct):
    """The games of one thread."""

    ended: Annotated[list[int], MOST_SUBJECTS]  # Of the games that the crew played among itself.
    won: Annotated[list[int], MOST_SUBJECTS]
    outlook: Outlook
    inputs: Inputs
    games: Annotated[list[Game], ROOM_SIZE]


@struct
class Records(Struct):
    each: Annotated[list[Record], ROOM_SIZE]


@struct
class Picks(Struct):
    each: Annotated[list[int], ROOM_SIZE]


@compiled
def _restart(book: Book, syllabus: Syllabus, game: Game) -> None:
    world = game.world
    start, luck = syllabus.starts[random_below(world, syllabus.start_count)], world.luck
    game.world, game.subject = start.world, start.subject
    world.luck = luck
    deal_anew(book, syllabus, start, world)
    seat_partners(world, game.partners)


@compiled
def _next_choice(book: Book, outlook: Outlook, game: Game) -> int:
    """Make the moves that need no network, and return those of the next choice; none once it is over."""
    world, table = game.world, game.world.table
    while table.question != OVER:
        sight = movers_sight(world)
        moves = legal_moves(table, sight)
        is_kept = table.question == CARD and random_below(world, 1 + _FORCED_CARDS_SKIPPED) == 0
        if size(moves) > 1 or is_kept:
            look_ahead(book, table, sight, outlook)
            if table.question == RADIO and game.partners.own_signals >> table.mover & 1:
                moves = 1 << habitual_signal(world, outlook, game.partners, moves)
            else:
                moves = sensible_moves(book, table, sight, outlook, moves, False)
            if size(moves) > 1 or is_kept:
                return moves
        make_move(book, world, lowest_index(moves))
    return 0


@compiled
def _note_result(room: Room, game: Game, record: Record) -> None:
    is_won = game.world.table.outcome == WON
    if not record.notes:
        record.notes = 1 << layout.HAS_ENDED | is_won << layout.WAS_WON
    if not game.partners.own_signals | game.partners.novice_picks:
        room.ended[game.subject] += 1
        room.won[game.subject] += is_won


@compiled
def _pack_row(row: Row, out: list[int], place: int, words: int) -> None:
    if row.length > 64 * words:
        raise AssertionError("a row has more facts than the network reads")
    for word in range(words):
        out[place * words + word] = row.words[word]


@compiled
def _pack_inputs(room: Room, game: Game, record: Record) -> None:
    inputs, table, partners = room.inputs, game.world.table, game.partners
    for suit in range(SUITS):
        _pack_row(inputs.suits[suit], record.suits, suit, ROW_WORDS)
    _pack_row(inputs.table, record.table, 0, len(record.table))
    for row in range(min(inputs.check_count, MOST_CHECKS)):
        _pack_row(inputs.check_rows[row], record.checks, row, CHECK_FACTS // 64)
    kept = (1 << MOST_CHECKS) - 1
    for group in range(GROUPS):
        record.groups[group] = inputs.groups[group] & kept
    by_novice = is_novice(game.world, partners)
    for place in range(MOST_MOVES):
        record.links[place] = 0
    for place in range(min(inputs.move_count, MOST_MOVES)):
        move = inputs.moves[place]
        _pack_row(move.row, record.moves, place, MOVE_FACTS // 64)
        bonus = whim(partners, table.mover, move.move) if by_novice else 0
        if table.question == RADIO:
            bonus = tells(table, room.outlook, movers_sight(game.world).hand, move.move)
        link = 1 << layout.IS_MOVE | 1 << layout.FIRST_SUIT + move.suit | bonus << layout.FIRST_BONUS
        record.links[place] = link | (move.check_rows & kept) << layout.FIRST_CHECK
    novices_to_come = table.tricks_done < partners.until or (
        table.question < PASS and partners.novice_picks != 0
    )
    record.notes |= by_novice << layout.BY_NOVICE | (not novices_to_come) << layout.CREW_PLAYS_ON
    record.notes |= (partners.careless >> table.mover & 1) << layout.IS_CARELESS


@compiled
def _tell_holders(world: World, record: Record) -> None:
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
def _tell_secrets(game: Game, record: Record) -> None:
    world, partners = game.world, game.partners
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


@entry_point
def step_games(
    book: Book, syllabus: Syllabus, room: Room, picks: Picks, records: Records, count: int
) -> None:
    """Make each game's picked move, and record its next choice."""
    for index in range(count):
        game, record = room.games[index], records.each[index]
        record.notes = 0
        if game.moves:
            moves = game.moves
            for _ in range(picks.each[index]):
                moves &= moves - 1
            make_move(book, game.world, lowest_index(moves if moves else game.moves))
        else:
            _restart(book, syllabus, game)
        game.moves = _next_choice(book, room.outlook, game)
        while not game.moves:
            _note_result(room, game, record)
            _restart(book, syllabus, game)
            game.moves = _next_choice(book, room.outlook, game)
        describe(book, game.world.table, movers_sight(game.world), room.outlook, game.moves, room.inputs)
        _pack_inputs(room, game, record)
        _tell_holders(game.world, record)
        _tell_secrets(game, record)
