"""Whole games, played by the network as it stands, with a record of the choices that can teach most."""

import math
from typing import Annotated

from crewsolve.crew.compiled.book import Book
from crewsolve.crew.compiled.features import describe
from crewsolve.crew.compiled.layers import Weights
from crewsolve.crew.compiled.moves import make_move
from crewsolve.crew.compiled.network import Mind, chance_to_win, score_inputs
from crewsolve.crew.compiled.outlook import Outlook, look_ahead
from crewsolve.crew.compiled.questions import legal_moves
from crewsolve.crew.compiled.sense import sensible_moves, tells
from crewsolve.crew.compiled.world import CARD, OVER, PASS, RADIO, WON, World, movers_sight, random_below
from crewsolve.model.bits import lowest_index, size
from crewsolve.support.compiling import Struct, compiled, entry_point, struct
from training.compiled.dealing import Syllabus, deal_anew
from training.compiled.novice import Novice, Vector, score_as_novice
from training.compiled.partners import Partners, habitual_signal, is_novice, seat_partners
from training.compiled.records import (
    MOST_CHECKS,
    MOST_MOVES,
    Record,
    pack_inputs,
    tell_holders,
    tell_secrets,
)

MOST_RECORDS = 4096
MOST_SUBJECTS = 8

# Learning from a choice costs far more than making it. So one is kept less often if the policy is sure of
# its move, or if the game is as good as decided. A few of all kinds are kept, to learn their chances.
_LEAST_KEPT = 0.08
_FULL_DOUBT = 0.2  # The odds of all moves but the favourite.
_FULL_SUSPENSE = 0.09  # The chance to win times the chance to lose.


@struct
class Room(Struct):
    """Where one batch is played."""

    ended: Annotated[list[int], MOST_SUBJECTS]  # Of the games that the crew played among itself.
    won: Annotated[list[int], MOST_SUBJECTS]
    world: World
    partners: Partners
    outlook: Outlook
    mind: Mind
    hidden: Vector
    count: int
    records: Annotated[list[Record], MOST_RECORDS]


@compiled
def _uniform(world: World) -> float:
    return random_below(world, 1 << 30) / (1 << 30)


@compiled
def _draw(world: World, mind: Mind) -> tuple[int, float]:
    """The place of a move, drawn by the mind's scores, and the odds of the favourite."""
    best, total, pick = mind.scores[0], 0.0, 0
    for place in range(mind.inputs.move_count):
        best = max(best, mind.scores[place])
    for place in range(mind.inputs.move_count):
        odds = math.exp(mind.scores[place] - best)
        total += odds
        pick = place if _uniform(world) * total < odds else pick
    return pick, 1 / total


@compiled
def _keep(room: Room, pick: int) -> None:
    world, inputs, partners = room.world, room.mind.inputs, room.partners
    if room.count == MOST_RECORDS or inputs.move_count > MOST_MOVES or inputs.check_count > MOST_CHECKS:
        return
    table, record = world.table, room.records[room.count]
    room.count += 1
    pack_inputs(inputs, record)
    for place in range(inputs.move_count):
        move, hand = inputs.moves[place].move, movers_sight(world).hand
        record.tells[place] = tells(table, room.outlook, hand, move) if table.question == RADIO else 0
    novices_pick = table.question < PASS and partners.novice_picks != 0
    record.crew_plays_on = table.tricks_done >= partners.until and not novices_pick
    record.pick, record.is_last = pick, 0
    tell_holders(world, record)
    tell_secrets(world, partners, record)


@compiled
def next_move(book: Book, weights: Weights, novice: Novice, room: Room) -> int:
    world, mind, partners, outlook = room.world, room.mind, room.partners, room.outlook
    table, sight = world.table, movers_sight(world)
    moves, lot = legal_moves(table, sight), _uniform(world)
    is_kept_anyhow = lot < _LEAST_KEPT and table.question == CARD
    if size(moves) > 1 or is_kept_anyhow:
        look_ahead(book, table, sight, outlook)
        if table.question == RADIO and partners.own_signals >> table.mover & 1:
            return habitual_signal(world, outlook, partners, moves)
        moves = sensible_moves(book, table, sight, outlook, moves, False)
    if size(moves) == 1 and not is_kept_anyhow:
        return lowest_index(moves)

    describe(book, table, sight, outlook, moves, mind.inputs)
    if is_novice(world, partners):
        score_as_novice(novice, partners, table.mover, mind, room.hidden)
        return mind.inputs.moves[_draw(world, mind)[0]].move
    score_inputs(weights, mind)
    pick, sureness = _draw(world, mind)
    chance = chance_to_win(weights, mind)
    interest = min(1, (1 - sureness) / _FULL_DOUBT) * min(1, chance * (1 - chance) / _FULL_SUSPENSE)
    if lot < max(_LEAST_KEPT, interest):
        _keep(room, pick)
    return mind.inputs.moves[pick].move


@compiled
def begin_game(book: Book, syllabus: Syllabus, room: Room) -> int:
    """Deal a game of the syllabus and seat its partners. Returns its subject."""
    world = room.world
    start, luck = syllabus.starts[random_below(world, syllabus.start_count)], world.luck
    room.world = start.world
    world.luck = luck
    deal_anew(book, syllabus, start, world)
    seat_partners(world, start.company, room.partners)
    return start.subject


@entry_point
def play_games(
    book: Book, syllabus: Syllabus, weights: Weights, novice: Novice, room: Room, choices: int
) -> None:
    """Until at least so many choices are kept."""
    world, partners, room.count = room.world, room.partners, 0
    for index in range(len(room.mind.readings)):  # They were made with other weights.
        room.mind.readings[index].is_made = 0
    while room.count < choices:
        first, subject = room.count, begin_game(book, syllabus, room)
        while world.table.question != OVER:
            make_move(book, world, next_move(book, weights, novice, room))
        is_won = world.table.outcome == WON
        if room.count > first:
            room.records[room.count - 1].is_last, room.records[room.count - 1].was_won = 1, is_won
        if not partners.own_signals | partners.novice_picks:
            room.ended[subject] += 1
            room.won[subject] += is_won
