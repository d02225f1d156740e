"""What Python calls: a step of a game, the policy's opinion, and rollouts.

There is one entry point, because each is compiled with all that it calls.
"""

from typing import Annotated

from crewsolve.crew.compiled.book import Book
from crewsolve.crew.compiled.features import describe
from crewsolve.crew.compiled.fitting import find_placing, next_placing, rewind
from crewsolve.crew.compiled.history import History, replay_history
from crewsolve.crew.compiled.knowledge import position_in
from crewsolve.crew.compiled.layers import Real, Weights
from crewsolve.crew.compiled.moves import make_move
from crewsolve.crew.compiled.network import Mind, chance_to_win, score_inputs
from crewsolve.crew.compiled.outlook import Outlook, look_ahead
from crewsolve.crew.compiled.questions import ask_next, legal_moves
from crewsolve.crew.compiled.sampling import Sampler, deal_unseen, pile_orders, prepare_sampler
from crewsolve.crew.compiled.sense import sensible_moves, sure_outcome, tells
from crewsolve.crew.compiled.world import (
    CARD,
    CARDS,
    LOST,
    MAX_SEATS,
    NOT_SHOWN,
    OVER,
    RADIO,
    WON,
    World,
    movers_sight,
)
from crewsolve.model.bits import lowest, lowest_index, members, size
from crewsolve.support.compiling import Byte, Struct, compiled, entry_point, struct

NO_MOVE = -1
KNOWN, DEALT, PLAYED = range(3)  # The worlds of a `Memory`.
MOST_DEALS = 63  # In one call.
_MOST_OPTIONS = 512  # Ten tokens can move to 26 tasks each.
_MOST_STEPS = 3 * CARDS * MAX_SEATS  # Far more than the longest distribution, all radio rounds and cards.
_MOST_CARDS_LEFT = 24  # For trying every line.
_MOVES = 64


@struct
class Step(Struct):
    question: int
    mover: int
    subject: int
    move: int
    position: int  # Of a signal.


@struct
class Rollouts(Struct):
    """Of one option, in one call."""

    first_move: int
    second_move: int  # For an option that takes two steps, or NO_MOVE.
    wins: int  # A bit for each deal.
    failures: Annotated[list[Byte], MOST_DEALS]  # For each deal that is lost, the table's `failure`,
    tricks: Annotated[list[Byte], MOST_DEALS]  # and for each deal the trick in which it ended.


@struct
class Memory(Struct):
    """For one game, or for thinking about one view."""

    history: History
    worlds: Annotated[list[World], 3]  # As known; with the unseen cards dealt; and played on from there.
    outlook: Outlook
    sampler: Sampler
    chance: Real
    sensible: int  # The moves that the crew would consider.
    notes: Annotated[list[int], _MOVES]  # For a card its sure outcome, and for a signal what it tells.
    effort: int  # How often the network was asked.
    option_count: int
    options: Annotated[list[Rollouts], _MOST_OPTIONS]
    step_count: int
    steps: Annotated[list[Step], _MOST_STEPS]
    line: Annotated[list[World], _MOST_CARDS_LEFT + 1]
    untried: Annotated[list[int], _MOST_CARDS_LEFT + 1]
    mind: Mind
    book: Book


@compiled
def _moves_of(world: World) -> int:
    return legal_moves(world.table, movers_sight(world))


@compiled
def _look(memory: Memory, world: World, moves: int, thorough: bool) -> int:
    look_ahead(memory.book, world.table, movers_sight(world), memory.outlook)
    return sensible_moves(memory.book, world.table, movers_sight(world), memory.outlook, moves, thorough)


@compiled
def _score(weights: Weights, memory: Memory, world: World, moves: int) -> int:
    """The best of `moves`, after `_look`. All their scores are left in the mind."""
    mind, best = memory.mind, 0
    describe(memory.book, world.table, movers_sight(world), memory.outlook, moves, mind.inputs)
    score_inputs(weights, mind)
    memory.effort += 1
    for index in range(mind.inputs.move_count):
        if mind.scores[index] > mind.scores[best]:
            best = index
    return mind.inputs.moves[best].move


@compiled
def _play_out(weights: Weights, memory: Memory, world: World, thorough: bool) -> None:
    """Each seat follows the policy, from its own sight."""
    table = world.table
    memory.step_count = 0
    while table.question != OVER:
        moves, step = _moves_of(world), memory.steps[memory.step_count]
        step.question, step.mover, step.subject = table.question, table.mover, table.subject
        if size(moves) > 1:
            moves = _look(memory, world, moves, thorough)
        step.move = _score(weights, memory, world, moves) if size(moves) > 1 else lowest_index(moves)
        is_shown = table.question == RADIO and not table.dead_zone and step.move < CARDS
        step.position = position_in(movers_sight(world).hand, step.move) if is_shown else NOT_SHOWN
        make_move(memory.book, world, step.move)
        memory.step_count += 1


@compiled
def _deal(memory: Memory) -> None:
    worlds = memory.worlds
    worlds[DEALT] = worlds[KNOWN]
    deal_unseen(memory.sampler, worlds[DEALT])
    worlds[KNOWN].luck = worlds[DEALT].luck + 1


@compiled
def _roll_out(weights: Weights, memory: Memory, deals: int) -> None:
    world = memory.worlds[PLAYED]
    for index in range(memory.option_count):
        memory.options[index].wins = 0
    for deal in range(deals):
        _deal(memory)
        for index in range(memory.option_count):
            option = memory.options[index]
            memory.worlds[PLAYED] = memory.worlds[DEALT]
            make_move(memory.book, world, option.first_move)
            if option.second_move != NO_MOVE:
                make_move(memory.book, world, option.second_move)
            _play_out(weights, memory, world, False)
            option.wins |= (world.table.outcome == WON) << deal
            option.failures[deal], option.tricks[deal] = (
                world.table.failure,
                world.table.tricks_done + (world.table.trick != 0),
            )


@compiled
def _give_opinion(weights: Weights, memory: Memory, world: World) -> None:
    table, sight, moves = world.table, movers_sight(world), _moves_of(world)
    memory.sensible = _look(memory, world, moves, True)
    for move in members(moves):
        memory.notes[move] = 0
        if table.question == CARD:
            memory.notes[move] = sure_outcome(memory.book, table, sight, memory.outlook, move)
        elif table.question == RADIO:
            memory.notes[move] = tells(table, memory.outlook, sight.hand, move)
    _score(weights, memory, world, moves)
    memory.chance = chance_to_win(weights, memory.mind)


@compiled
def _count_deals(memory: Memory, limit: int) -> int:
    sampler, count = memory.sampler, 0
    rewind(sampler.placing)
    while count <= limit and next_placing(sampler.placing, memory.worlds[KNOWN].table):
        count += pile_orders(memory.worlds[KNOWN])
    sampler.takes_each, sampler.dealt = count <= limit, 0
    if sampler.takes_each:
        rewind(sampler.placing)
    else:
        find_placing(memory.worlds[KNOWN], sampler.viewer, sampler.placing)
    return count


@compiled
def _lines_to_win(memory: Memory, card: int, limit: int) -> int:
    line, untried, depth = memory.line, memory.untried, 0
    line[0], untried[0] = memory.worlds[DEALT], 1 << card
    for steps in range(limit):
        while depth >= 0 and not untried[depth]:
            depth -= 1
        if depth < 0:
            return steps
        move, world = lowest(untried[depth]), line[depth + 1]
        untried[depth] ^= move
        line[depth + 1] = line[depth]
        world.table.has_radio = 0
        make_move(memory.book, world, lowest_index(move))
        if world.table.outcome == LOST or depth + 1 == _MOST_CARDS_LEFT:
            return 0
        depth += 1
        untried[depth] = _moves_of(world)
    return 0


CATCH_UP, MOVE, LIST_MOVES, FIT, COUNT_DEALS, DEAL, OPINION, PLAY_OUT, ROLL_OUT, TRY_ALL_LINES = range(10)


@entry_point
def work(weights: Weights, memory: Memory, job: int, first: int, second: int) -> int:
    """crew/simulator.py has a method for each job, which says what it does."""
    worlds = memory.worlds
    if job == CATCH_UP:
        replay_history(memory.book, memory.history)
        worlds[KNOWN] = memory.history.world
    elif job == MOVE and second == NO_MOVE:
        ask_next(worlds[first].table)
    elif job == MOVE:
        make_move(memory.book, worlds[first], second)
    elif job == LIST_MOVES:
        return _moves_of(worlds[first])
    elif job == FIT:
        memory.sampler.viewer, memory.sampler.takes_each, memory.effort = first, 0, 0
        return find_placing(worlds[KNOWN], first, memory.sampler.placing)
    elif job == COUNT_DEALS:
        return _count_deals(memory, first)
    elif job == DEAL:
        _deal(memory)
    elif job == OPINION:
        _give_opinion(weights, memory, worlds[first])
        if first == KNOWN:
            prepare_sampler(memory.sampler, worlds[KNOWN].table, weights, memory.mind)
    elif job == PLAY_OUT:
        _play_out(weights, memory, worlds[KNOWN], True)
    elif job == ROLL_OUT:
        _roll_out(weights, memory, first)
    else:
        return _lines_to_win(memory, first, second)
    return 0
