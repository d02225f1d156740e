"""Many games played side by side, and the choices met in them, kept as packed bits."""

from typing import Any, NamedTuple

import numba
import numpy as np

from crewsolve.crew.compiled.features import describe
from crewsolve.crew.compiled.goals import order_tasks
from crewsolve.crew.compiled.moves import make_move, next_choice
from crewsolve.crew.compiled.rows import MOVE_FACTS, ROW_WORDS, TABLE_FACTS, Inputs
from crewsolve.crew.compiled.world import (
    MAX_SEATS,
    NO_CARD,
    NOBODY,
    WON,
    World,
    decider,
    random_below,
    random_card,
    seat_after,
    unseen,
)
from crewsolve.model.bits import ROCKETS, SUITS, highest, members, size, suit_cards
from crewsolve.support.compiling import compiled
from training.syllabus import random_world

Array = np.ndarray[Any, Any]
MOST_MOVES = 16  # No game of the syllabus has a choice with more.
TABLE_WORDS, MOVE_WORDS = -(-TABLE_FACTS // 64), -(-MOVE_FACTS // 64)


class Choices(NamedTuple):
    """A row for each choice. `holders` is the truth that only the critic and the guess's target get."""

    suits: Array
    table: Array
    move_count: Array
    moves: Array
    move_suits: Array
    move_rows: Array
    holders: Array  # For each suit and each of its live cards from the top, five bits: who has it.
    in_doubt: Array  # The same bits, set for the cards that the mover has not seen.

    @classmethod
    def empty(cls, count: int) -> "Choices":
        each = [(SUITS, ROW_WORDS), (TABLE_WORDS,), (), (MOST_MOVES,), (MOST_MOVES,)]
        each += [(MOST_MOVES, MOVE_WORDS), (SUITS, 1), (SUITS, 1)]
        return cls(*(np.zeros((count, *shape), np.int64) for shape in each))


class Games:
    """`count` games. One that ends is replaced by a reshuffled one of `kinds` games from the syllabus."""

    def __init__(self, count: int, kinds: int, seed: int) -> None:
        starts = b"".join(bytes(random_world(seed, index)) for index in range(kinds))
        self.starts = np.frombuffer(starts, np.dtype(World)).copy()
        self.worlds = np.zeros(count, np.dtype(World))
        self.worlds["luck"] = np.random.default_rng(seed).integers(1 << 62, size=count)
        self._inputs = np.zeros(1, np.dtype(Inputs))
        _begin(self.worlds, self.starts)

    def observe(self, choices: Choices, first: int) -> None:
        """Write each game's next choice, from row `first` on."""
        _observe(self.worlds, self._inputs, choices, first)

    def step(self, moves: Array) -> Array:
        """Make a move in each game. A row each: whether it ended, whether it was won, and how far it got."""
        results = np.zeros((len(moves), 3), np.float32)
        _step(self.worlds, self.starts, moves, results)
        return results


@compiled
def _reshuffle(world: World) -> None:
    """Deal anew all cards but those whose holders are announced, and draw new tasks."""
    table = world.table
    possible = world.sights[0].possible
    free = possible[0] & possible[1]
    for seat in range(table.seats):
        hand = world.sights[seat].hand & ~(possible[0] & possible[1])
        for _ in range(table.players[seat].held - size(hand)):
            card = 1 << random_card(world, free)
            hand, free = hand | card, free ^ card
        world.sights[seat].hand = hand
    if table.jarvis != NOBODY:
        cards, table.piles = world.sights[table.jarvis].hand, 0
        while cards:
            top = random_card(world, cards)
            world.beneath[top] = random_card(world, cards ^ 1 << top)
            cards ^= 1 << top | 1 << world.beneath[top]
            table.piles |= 1 << top
        table.face_up = table.piles


@compiled
def _draw_tasks(world: World, start: World) -> None:
    table = world.table
    deck, old_tasks, table.tasks = table.live & ~ROCKETS, table.tasks, 0
    for card in range(len(table.tokens)):
        table.tokens[card] = table.earlier_tasks[card] = 0
    for place in range(table.face_down):
        world.hidden_tasks[place] = random_card(world, deck)
        deck ^= 1 << world.hidden_tasks[place]
    for old_task in members(old_tasks):
        task = random_card(world, deck & ~table.tasks)
        table.tasks |= 1 << task
        table.tokens[task] = start.table.tokens[old_task]
        if table.subject != NO_CARD:
            table.subject = task
    order_tasks(table)


@compiled
def _restart(worlds: Array, game: int, starts: Array) -> None:
    world = worlds[game]
    start, luck = starts[random_below(world, len(starts))], world.luck
    worlds[game] = start
    world.luck = luck
    _reshuffle(world)
    _draw_tasks(world, start)


@compiled
def _progress(world: World) -> float:
    """The share of the goal cards done before the losing trick, or else of the tricks."""
    table = world.table
    goals = table.tasks | table.must_win
    if table.outcome == WON:
        return 1.0
    if goals:
        return max(0, size(goals & ~table.live) - 1) / size(goals)
    return (table.tricks_done - 1) / table.total_tricks


@compiled
def _tell_holders(world: World, choices: Choices, row: int) -> None:
    table = world.table
    hidden = unseen(table, world.sights[decider(table, table.mover)])
    for suit in range(SUITS):
        live, holders, in_doubt, shift = table.live & suit_cards(suit), 0, 0, 0
        while live:
            card = highest(live)
            live ^= card
            if card & hidden:
                in_doubt |= (1 << table.seats) - 1 << shift
                for step in range(table.seats):
                    if world.sights[seat_after(table, table.mover, step)].hand & card:
                        holders |= 1 << shift + step
            shift += MAX_SEATS
        choices.holders[row, suit, 0], choices.in_doubt[row, suit, 0] = holders, in_doubt


@numba.njit
def _begin(worlds: Array, starts: Array) -> None:
    for game in range(len(worlds)):
        _restart(worlds, game, starts)


@numba.njit
def _observe(worlds: Array, scratch: Array, choices: Choices, first: int) -> None:
    inputs = scratch[0]
    for game in range(len(worlds)):
        world, row = worlds[game], first + game
        moves = next_choice(world)
        describe(world.table, world.sights[decider(world.table, world.table.mover)], moves, inputs)
        for suit in range(SUITS):
            for word in range(ROW_WORDS):
                choices.suits[row, suit, word] = inputs.suits[suit].words[word]
        for word in range(TABLE_WORDS):
            choices.table[row, word] = inputs.table.words[word]
        choices.move_count[row] = inputs.move_count
        for move in range(inputs.move_count):
            choices.moves[row, move], choices.move_suits[row, move] = (
                inputs.moves[move],
                inputs.move_suits[move],
            )
            for word in range(MOVE_WORDS):
                choices.move_rows[row, move, word] = inputs.move_rows[move].words[word]
        _tell_holders(world, choices, row)


@numba.njit
def _step(worlds: Array, starts: Array, moves: Array, results: Array) -> None:
    for game in range(len(worlds)):
        world = worlds[game]
        make_move(world, moves[game])
        if not next_choice(world):
            results[game, 0], results[game, 1], results[game, 2] = (
                1,
                world.table.outcome == WON,
                _progress(world),
            )
            _restart(worlds, game, starts)
