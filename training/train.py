"""Train the crew by playing among copies of itself and varied partners: python -m training.train FOLDER

A run resumes from the checkpoint in its folder, and leaves weights.npz, curve.csv and curve.png there.
"""

import math
import time
from collections import ChainMap
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import fields
from pathlib import Path
from statistics import fmean
from typing import Any

import click
import numpy as np
import torch
from torch import Tensor
from torch.optim import Optimizer

from crewsolve.crew.compiled.layers import Weights
from crewsolve.support.compiling import zeroed
from crewsolve.support.dice import Dice
from training.batches import batch_of
from training.compiled.games import Room, play_games
from training.compiled.novice import Novice
from training.learner import losses_of
from training.muon import Muon
from training.network import Network
from training.recipe import Recipe
from training.saving import load_checkpoint, save_checkpoint, save_curve
from training.syllabus import SUBJECTS, made_syllabus
from training.weights import copy_for_play, save_weights, take_over_weights

_ROUNDS_OF_WARM_UP = 100
_ROUNDS_A_SAVE = 200


class Trainer:
    def __init__(self, recipe: Recipe, folder: Path, start_from: Path | None) -> None:
        self.recipe, self.network = recipe, Network()
        if start_from:
            take_over_weights(self.network, start_from)
        self.parts = list(self.network.parameters())
        self.optimisers: list[Optimizer] = [
            Muon([part for part in self.parts if part.squeeze().dim() == 2], recipe.weight_decay),
            torch.optim.Adam([part for part in self.parts if part.squeeze().dim() < 2], betas=(0.9, 0.99)),
        ]
        self.curve = load_checkpoint(folder, self.network, self.optimisers)
        self.rounds_done = int(self.curve[-1]["round"]) if self.curve else 0
        self.book, self.syllabus = made_syllabus(recipe.kinds_of_game, recipe.seed + self.rounds_done)
        self.rooms = [zeroed(Room) for _ in range(recipe.batches)]
        for index, room in enumerate(self.rooms):
            room.world.luck = int(Dice("room", recipe.seed, self.rounds_done, index).random() * 2**53)
        self.weights, self.novice = zeroed(Weights), zeroed(Novice)
        copy_for_play(self.network, self.weights, self.novice)

    @property
    def heat(self) -> float:
        """It falls from 1 to 0, fastest at the end. The rate of learning and the exploring follow it."""
        return float(np.interp(self.rounds_done / self.recipe.rounds, (0, 0.7, 1), (1, 0.5, 0)))

    def learn_round(self, cores: Executor) -> dict[str, float]:
        slopes, figures = zip(*cores.map(self._play_batch, self.rooms), strict=True)
        for part, its_slopes in zip(self.parts, zip(*slopes, strict=True), strict=True):
            part.grad = sum(slope for slope in its_slopes if slope is not None)  # type: ignore[assignment]
        torch.nn.utils.clip_grad_norm_(self.parts, 2.0 * self.recipe.batches)
        rate = self.recipe.learning_rate * min(self.heat, (self.rounds_done + 1) / _ROUNDS_OF_WARM_UP)
        for optimiser in self.optimisers:
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()
        copy_for_play(self.network, self.weights, self.novice)
        self.rounds_done += 1
        return dict(ChainMap(*figures))

    def _play_batch(self, room: Room) -> tuple[tuple[Tensor | None, ...], dict[str, float]]:
        recipe = self.recipe
        play_games(self.book, self.syllabus, self.weights, self.novice, room, recipe.choices)
        entropy_weight = recipe.last_entropy + (recipe.first_entropy - recipe.last_entropy) * self.heat
        loss, figures = losses_of(
            self.network, batch_of(room), recipe, entropy_weight, with_side_lessons=room is self.rooms[0]
        )
        return torch.autograd.grad(loss, self.parts, allow_unused=True), figures

    def shares_won(self) -> dict[str, float]:
        """Of the games that the crew has played among itself since the last call."""
        won, ended = (sum(np.array(getattr(room, name)) for room in self.rooms) for name in ("won", "ended"))
        for room in self.rooms:
            room.won[:] = room.ended[:] = [0] * len(room.won)
        return dict(zip(SUBJECTS, (won / np.maximum(ended, 1)).tolist(), strict=False))


def train(
    recipe: Recipe, folder: Path, minutes: float = math.inf, start_from: Path | None = None, workers: int = 1
) -> None:
    deadline = time.monotonic() + 60 * minutes
    torch.manual_seed(recipe.seed)
    trainer, is_last = Trainer(recipe, folder, start_from), False
    with ThreadPoolExecutor(workers) as cores:
        while trainer.rounds_done < recipe.rounds and not is_last:
            started, rounds = time.process_time(), list[dict[str, float]]()
            while len(rounds) < _ROUNDS_A_SAVE and not is_last:
                rounds.append(trainer.learn_round(cores))
                is_last = trainer.rounds_done == recipe.rounds or time.monotonic() > deadline
            row = trainer.shares_won() | {name: fmean(each[name] for each in rounds) for name in rounds[0]}
            row["seconds"] = time.process_time() - started
            print(trainer.rounds_done, *(f"{name} {value:.3f}" for name, value in row.items()), flush=True)
            trainer.curve.append({"round": trainer.rounds_done} | row)
            save_checkpoint(folder, trainer.network, trainer.optimisers, trainer.curve)
            save_weights(trainer.weights, folder / "weights.npz")
    save_curve(trainer.curve, folder)


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--minutes", default=math.inf, help="Stop after so long. The same command goes on from there.")
@click.option("--start-from", type=click.Path(path_type=Path), help="The weights that a new run begins with.")
@click.option("--workers", default=1, show_default=True, help="Cores to use, at most one for each batch.")
def main(folder: Path, minutes: float, start_from: Path | None, workers: int, **settings: Any) -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    train(Recipe(**settings), folder, minutes, start_from, workers)


for _field in fields(Recipe):
    click.option(f"--{_field.name.replace('_', '-')}", default=_field.default, show_default=True)(main)

if __name__ == "__main__":
    main()
