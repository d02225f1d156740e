"""Two halls of games, which the processor's cores step in turn."""

import os
from concurrent.futures import Future, ThreadPoolExecutor

import torch
from torch import Tensor

from crewsolve.support.compiling import use_large_pages, zeroed
from crewsolve.support.dice import Dice
from training.batches import RECORD_WORDS
from training.compiled.games import ROOM_SIZE, Picks, Records, Room, step_games
from training.recipe import Recipe
from training.syllabus import SUBJECTS, made_syllabus


class Halls:
    def __init__(self, recipe: Recipe, rounds_done: int = 0, *, pinned: bool = False) -> None:
        self.book, self._syllabus = made_syllabus(recipe.kinds_of_game, recipe.seed + rounds_done)
        self._games, dice = recipe.games, Dice("halls", recipe.seed, rounds_done)
        self._records = torch.zeros(2, recipe.games, RECORD_WORDS, dtype=torch.int32, pin_memory=pinned)
        self.picks = torch.zeros(2, recipe.games, dtype=torch.int64, pin_memory=pinned)
        self.rooms = [[zeroed(Room) for _ in range(0, recipe.games, ROOM_SIZE)] for _ in range(2)]
        for room in (*self.rooms[0], *self.rooms[1]):
            use_large_pages(room)
            for game in room.games[: recipe.games]:
                game.world.luck = int(dice.random() * 2**53)
        self._threads = ThreadPoolExecutor(os.cpu_count())
        self._steps: list[list[Future[None]]] = [[], []]
        self._counted = [(0, 0)] * len(SUBJECTS)
        for hall in range(2):
            self.start_step(hall)

    def start_step(self, hall: int) -> None:
        """Begin to make the hall's `picks`."""
        picks, records = self.picks[hall].data_ptr(), self._records[hall].data_ptr()
        self._steps[hall] = [
            self._threads.submit(
                step_games,
                self.book,
                self._syllabus,
                room,
                Picks.from_address(picks + 8 * first),
                Records.from_address(records + 4 * RECORD_WORDS * first),
                min(ROOM_SIZE, self._games - first),
            )
            for room, first in zip(self.rooms[hall], range(0, self._games, ROOM_SIZE), strict=True)
        ]

    def records(self, hall: int) -> Tensor:
        """Each game's next choice, once the step is done."""
        for step in self._steps[hall]:
            step.result()
        return self._records[hall]

    def shares_won(self) -> dict[str, float]:
        """Of the games that have ended since the last call."""
        rooms, shares = [*self.rooms[0], *self.rooms[1]], {}
        for place, subject in enumerate(SUBJECTS):
            won, ended = sum(room.won[place] for room in rooms), sum(room.ended[place] for room in rooms)
            won_before, ended_before = self._counted[place]
            shares[subject], self._counted[place] = (
                (won - won_before) / max(1, ended - ended_before),
                (won, ended),
            )
        return shares

    def close(self) -> None:
        self._threads.shutdown()
