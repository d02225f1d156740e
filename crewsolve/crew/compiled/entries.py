"""What Python calls: a step of a game, the policy's opinion, and rollouts."""

from typing import Annotated

from crewsolve.crew.compiled.fitting import find_placing
from crewsolve.crew.compiled.layers import Real
from crewsolve.crew.compiled.moves import make_move
from crewsolve.crew.compiled.network import Mind, Weights, best_move, chance_to_win
from crewsolve.crew.compiled.questions import ask_next, legal_moves
from crewsolve.crew.compiled.sampling import Sampler, deal_unseen, prepare_sampler
from crewsolve.crew.compiled.world import CARDS, MAX_SEATS, OVER, WON, World, decider
from crewsolve.model.bits import lowest_index, size
from crewsolve.support.compiling import Struct, compiled, entry_point, struct

NO_MOVE = -1
KNOWN, DEALT, PLAYED = range(3)  # The worlds of a `Desk`.
_MOST_OPTIONS = 512  # Ten tokens can move to 26 tasks each.
_MOST_STEPS = 3 * CARDS * MAX_SEATS  # Far more than the longest distribution, all radio rounds and cards.


@struct
class Step(Struct):
    question: int
    mover: int
    subject: int
    move: int


@struct
class Desk(Struct):
    """The memory for one game, or for thinking about one view."""

    mind: Mind
    worlds: Annotated[list[World], 3]  # As known; with the unseen cards dealt; and played on from there.
    sampler: Sampler
    chance: Real
    option_count: int
    first_moves: Annotated[list[int], _MOST_OPTIONS]
    second_moves: Annotated[list[int], _MOST_OPTIONS]  # For an option that takes two steps, or NO_MOVE.
    wins: Annotated[list[int], _MOST_OPTIONS]  # For each option, a bit for each deal.
    step_count: int
    steps: Annotated[list[Step], _MOST_STEPS]


@compiled
def _moves_of(world: World) -> int:
    return legal_moves(world.table, world.sights[decider(world.table, world.table.mover)])


@compiled
def _play_out(weights: Weights, desk: Desk, world: World) -> None:
    """Each seat follows the policy, from its own sight."""
    table = world.table
    desk.step_count = 0
    while table.question != OVER:
        moves, step = _moves_of(world), desk.steps[desk.step_count]
        step.question, step.mover, step.subject = table.question, table.mover, table.subject
        step.move = lowest_index(moves)
        if size(moves) > 1:
            step.move = best_move(weights, desk.mind, table, world.sights[decider(table, table.mover)], moves)
        make_move(world, step.move)
        desk.step_count += 1


@entry_point
def take_step(desk: Desk, world: int, move: int) -> None:
    """Make a move in one of the desk's worlds. With NO_MOVE, only work out the next question."""
    if move == NO_MOVE:
        ask_next(desk.worlds[world].table)
    else:
        make_move(desk.worlds[world], move)


@entry_point
def list_moves(desk: Desk, world: int) -> int:
    return _moves_of(desk.worlds[world])


@entry_point
def fit_unseen(desk: Desk, viewer: int) -> int:
    desk.sampler.viewer = viewer
    return find_placing(desk.worlds[KNOWN], viewer, desk.sampler.placing)


@entry_point
def score_moves(weights: Weights, desk: Desk, world: int, guess: bool) -> None:
    """Leave the policy's scores in the mind. With `guess`, after `fit_unseen`, also make ready to deal."""
    table, sights = desk.worlds[world].table, desk.worlds[world].sights
    best_move(weights, desk.mind, table, sights[decider(table, table.mover)], _moves_of(desk.worlds[world]))
    desk.chance = chance_to_win(weights, desk.mind)
    if guess:
        prepare_sampler(desk.sampler, table, weights, desk.mind)


@entry_point
def roll_out(weights: Weights, desk: Desk, deals: int) -> None:
    """Play each option out on the same new deals, at most 63. With 0 deals, play the known world out."""
    worlds = desk.worlds
    if not deals:
        _play_out(weights, desk, worlds[KNOWN])
    for option in range(desk.option_count):
        desk.wins[option] = 0
    for deal in range(deals):
        worlds[DEALT] = worlds[KNOWN]
        deal_unseen(desk.sampler, worlds[DEALT])
        worlds[KNOWN].luck = worlds[DEALT].luck + 1
        for option in range(desk.option_count):
            worlds[PLAYED] = worlds[DEALT]
            make_move(worlds[PLAYED], desk.first_moves[option])
            if desk.second_moves[option] != NO_MOVE:
                make_move(worlds[PLAYED], desk.second_moves[option])
            _play_out(weights, desk, worlds[PLAYED])
            desk.wins[option] |= (worlds[PLAYED].table.outcome == WON) << deal
