"""Train the crew by playing among copies of itself and varied partners: python -m training.train FOLDER

A run resumes from the checkpoint in its folder, and leaves weights.npz, curve.csv and curve.png there.
It uses a CUDA card if there is one. Without one, try --games 1024.
"""

import math
import time
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import Any

import click
import torch
from torch.optim import Optimizer

from training.devices import Device
from training.halls import Halls
from training.learner import FIGURES, Lessons, Steps, choose, lessons_of, loss_of
from training.muon import Muon
from training.network import Network
from training.recipe import Recipe
from training.saving import Curve, export_weights, load_checkpoint, save_checkpoint, save_curve

_ROUNDS_OF_WARM_UP = 10
_ROUNDS_A_LINE, _ROUNDS_A_SAVE = 50, 500


class Trainer:
    """While one round is played, the round before it is learned from."""

    def __init__(self, recipe: Recipe) -> None:
        self.recipe, self.device = recipe, Device()
        place, dtype = self.device.place, self.device.dtype
        self.network = Network().to(place)
        matrices = [part for part in self.network.parameters() if part.dim() == 2 and len(part) > 1]
        others = [part for part in self.network.parameters() if part.dim() == 1 or len(part) == 1]
        self.rate = torch.zeros((), device=place)
        self.optimisers: list[Optimizer] = [
            Muon(matrices, self.rate, recipe.weight_decay, dtype),
            torch.optim.Adam(others, self.rate, fused=True, capturable=self.device.is_card),
        ]
        self.steps = Steps.empty(recipe.steps + 1, 2 * recipe.games, place)
        self.latest = Steps(*(part[0] for part in Steps.empty(1, recipe.games, place)))
        self.lessons: Lessons | None = None
        self.rows = torch.zeros(recipe.games, dtype=torch.int64, device=place)  # The lessons to learn next.
        self.entropy_weight = torch.zeros((), device=place)
        self.figures = torch.zeros(len(FIGURES), device=place)
        self._choose = partial(self.device.fused(choose), self.network, dtype=dtype)
        self._loss_of = partial(self.device.fused(loss_of), self.network, dtype=dtype)
        self.choose, self.learn = map(self.device.replayed, (self._choose_latest, self._learn_rows))

    def follow_schedules(self, rounds_done: int) -> None:
        recipe, done = self.recipe, rounds_done / self.recipe.rounds
        self.entropy_weight.fill_(recipe.first_entropy + (recipe.last_entropy - recipe.first_entropy) * done)
        self.rate.fill_(recipe.learning_rate * min(1 - done, (rounds_done + 1) / _ROUNDS_OF_WARM_UP))

    @torch.no_grad()
    def _choose_latest(self) -> None:
        for kept, new in zip(self.latest[1:], self._choose(self.latest.records), strict=True):
            kept.copy_(new)

    def _learn_rows(self) -> None:
        assert self.lessons is not None
        lessons = Lessons(*(part[self.rows] for part in self.lessons))
        loss, figures = self._loss_of(lessons, self.recipe, self.entropy_weight)
        self.network.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), 1.0)
        for optimiser in self.optimisers:
            optimiser.step()
        self.figures += figures

    def play_round(self, halls: Halls) -> dict[str, float]:
        games, steps = self.recipe.games, self.recipe.steps
        order = torch.randperm(2 * games * steps, device=self.device.place).view(steps, 2, games)
        for step in range(0 if self.lessons is None else 1, steps + 1):
            for hall in range(2):
                self.latest.records.copy_(halls.records(hall), non_blocking=True)
                self.choose()
                halls.picks[hall].copy_(self.latest.picks, non_blocking=True)
                wait_for_picks = self.device.mark()
                for kept, new in zip(self.steps, self.latest, strict=True):
                    kept[step, hall * games : (hall + 1) * games] = new
                if self.lessons is not None:
                    self.rows.copy_(order[step - 1, hall])
                    self.learn()
                wait_for_picks()
                halls.start_step(hall)
        lessons = lessons_of(self.steps, self.recipe.trace)
        self.lessons = self.lessons or Lessons(*map(torch.empty_like, lessons))
        for kept, new in zip(self.lessons, lessons, strict=True):
            kept.copy_(new)
        for part in self.steps:
            part[0] = part[-1]
        figures = dict(zip(FIGURES, (self.figures / (2 * steps)).tolist(), strict=True))
        self.figures.zero_()
        return halls.shares_won() | figures


def train(recipe: Recipe, folder: Path, minutes: float = math.inf) -> None:
    deadline, trainer = time.monotonic() + 60 * minutes, Trainer(recipe)
    curve: Curve = load_checkpoint(folder, trainer.network, trainer.optimisers)
    torch.manual_seed(recipe.seed + len(curve))
    halls = Halls(recipe, len(curve), pinned=trainer.device.is_card)
    while len(curve) < recipe.rounds:
        started = time.monotonic()
        trainer.follow_schedules(len(curve))
        curve.append(trainer.play_round(halls) | {"seconds": time.monotonic() - started})
        is_last = len(curve) == recipe.rounds or time.monotonic() > deadline
        if is_last or len(curve) % _ROUNDS_A_LINE == 0:
            rounds = curve[-_ROUNDS_A_LINE:]
            means = (f"{name} {sum(row[name] for row in rounds) / len(rounds):.3f}" for name in rounds[-1])
            print(len(curve), *means, flush=True)
        if is_last or len(curve) % _ROUNDS_A_SAVE == 0:
            save_checkpoint(folder, trainer.network, trainer.optimisers, curve)
            export_weights(trainer.network, folder / "weights.npz")
        if is_last:
            break
    halls.close()
    save_curve(curve, folder)


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--minutes", default=math.inf, help="Stop after so long. The same command goes on from there.")
def main(folder: Path, minutes: float, **settings: Any) -> None:
    recipe = Recipe(**settings)
    torch.manual_seed(recipe.seed)
    train(recipe, folder, minutes)


for _field in fields(Recipe):
    click.option(f"--{_field.name.replace('_', '-')}", default=_field.default, show_default=True)(main)

if __name__ == "__main__":
    main()
