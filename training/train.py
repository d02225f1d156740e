"""Train the crew by self-play (PPO): python -m training.train FOLDER

A run resumes from the checkpoint in its folder, and leaves weights.npz, curve.csv and curve.png there.
"""

import time
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from training.batches import spread
from training.games import Choices, Games
from training.network import Network
from training.saving import Curve, export_weights, load_checkpoint, save_checkpoint, save_curve


@dataclass(frozen=True)
class Recipe:
    seed: int = 1
    rounds: int = 2500  # Of playing, then learning.
    games: int = 2048  # Played side by side.
    steps: int = 16  # Choices of each game in a round.
    minibatch: int = 4096
    kinds_of_game: int = 8192
    learning_rate: float = 2e-3
    first_entropy: float = 0.025
    last_entropy: float = 0.002
    progress_reward: float = 0.3  # At first. Once half is `done`, only a win counts.
    trace: float = 0.85  # GAE's lambda.
    clip: float = 0.2
    guess_weight: float = 0.05
    bfloat16: bool = True

    def done(self, number: int) -> float:
        """How far the schedules have run by a round, from 0 to 1. The last quarter cools down quickly."""
        return float(np.interp(number / self.rounds, (0, 3 / 4, 1), (0, 15 / 32, 1)))


class Experience(NamedTuple):
    picks: Tensor  # The place of each move that was made among its choice's moves.
    log_odds: Tensor
    advantages: Tensor
    returns: Tensor


@torch.no_grad()
def play(
    network: Network, games: Games, choices: Choices, recipe: Recipe, done: float
) -> tuple[Experience, float]:
    """A round of self-play, and the share of its finished games that were won."""
    dtype = torch.bfloat16 if recipe.bfloat16 else torch.float32
    picks, log_odds, values, results = [], [], [], []
    for step in range(recipe.steps + 1):
        rows = np.arange(step * recipe.games, (step + 1) * recipe.games)
        games.observe(choices, rows[0])
        batch = spread(choices, rows, dtype)
        reading = network.read(batch)
        values.append(network.values(reading, batch).sigmoid())
        if step < recipe.steps:
            odds = network.scores(reading, batch).log_softmax(1)
            pick = (odds - torch.empty_like(odds).exponential_().clamp_(min=1e-20).log_()).argmax(1)
            picks.append(pick)
            log_odds.append(odds.gather(1, pick[:, None])[:, 0])
            results.append(torch.from_numpy(games.step(choices.moves[rows, pick.numpy()])))

    ended, won, progress = torch.stack(results).unbind(2)
    rewards = torch.lerp(won, progress, recipe.progress_reward * max(0, 1 - 2 * done))
    returns, later = torch.empty_like(rewards), values[-1]
    for step in reversed(range(recipe.steps)):
        later = torch.where(ended[step] > 0, rewards[step], torch.lerp(values[step + 1], later, recipe.trace))
        returns[step] = later
    advantages = (returns - torch.stack(values[:-1])).flatten()
    experience = Experience(
        torch.cat(picks), torch.cat(log_odds), advantages / advantages.std(), returns.flatten()
    )
    return experience, float(won.sum() / ended.sum().clamp(min=1))


def losses(
    network: Network, choices: Choices, experience: Experience, rows: Tensor, recipe: Recipe
) -> dict[str, Tensor]:
    batch = spread(choices, rows.numpy(), torch.bfloat16 if recipe.bfloat16 else torch.float32)
    picks, old_log_odds, advantages, returns = (part[rows] for part in experience)
    reading = network.read(batch)
    log_odds = network.scores(reading, batch).log_softmax(1)
    ratio = (log_odds.gather(1, picks[:, None])[:, 0] - old_log_odds).exp()
    gain = torch.min(ratio * advantages, ratio.clamp(1 - recipe.clip, 1 + recipe.clip) * advantages)
    some = slice(len(rows) // 8)  # Who holds what is learned as well from a part of the batch.
    guesses = network.guesses(reading, batch, some)
    holders, in_doubt = batch.holders[:, some].float(), batch.in_doubt[:, some].float()
    return {
        "policy": -gain.mean(),
        "entropy": -(log_odds.exp() * log_odds).sum(1).mean(),
        "value": cross_entropy(network.values(reading, batch), returns),
        "chance": cross_entropy(network.chances(reading), returns),
        "guess": cross_entropy(guesses, holders, in_doubt, reduction="sum") / guesses.shape[1] / 10,
        "drift": (ratio - 1 - ratio.log()).mean().detach(),
    }


def train(recipe: Recipe, folder: Path, stop_after: int | None = None) -> None:
    torch.set_num_threads(1)
    torch.manual_seed(recipe.seed)
    network, games = Network(), Games(recipe.games, recipe.kinds_of_game, recipe.seed)
    choices = Choices.empty((recipe.steps + 1) * recipe.games)
    matrices = [part for part in network.parameters() if part.dim() == 2 and len(part) > 1]
    others = [part for part in network.parameters() if part.dim() == 1 or len(part) == 1]
    optimisers = [
        torch.optim.Muon(matrices, weight_decay=0.01, momentum=0.9, adjust_lr_fn="match_rms_adamw"),
        torch.optim.Adam(others),
    ]
    curve: Curve = load_checkpoint(folder, asdict(recipe), network, optimisers, games)
    last_round = min(recipe.rounds, stop_after or recipe.rounds)

    for number in range(len(curve), last_round):
        started, done = time.process_time(), recipe.done(number)
        entropy_weight = recipe.first_entropy + (recipe.last_entropy - recipe.first_entropy) * done
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = recipe.learning_rate * min(1 - done, (number + 1) / 10)
        with torch.autocast("cpu", enabled=recipe.bfloat16):
            experience, won = play(network, games, choices, recipe, done)
        for rows in torch.randperm(recipe.steps * recipe.games).split(recipe.minibatch):
            with torch.autocast("cpu", enabled=recipe.bfloat16):
                loss = losses(network, choices, experience, rows, recipe)
            total = loss["policy"] - entropy_weight * loss["entropy"] + loss["value"] + loss["chance"] / 4
            network.zero_grad()
            (total + recipe.guess_weight * loss["guess"]).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            for optimiser in optimisers:
                optimiser.step()
        figures = {name: value.item() for name, value in loss.items()}
        curve.append({"won": won, **figures, "seconds": time.process_time() - started})
        if len(curve) % 25 == 0 or len(curve) == last_round:
            save_checkpoint(folder, asdict(recipe), network, optimisers, games, curve)
            export_weights(network, folder / "weights.npz")
            save_curve(curve, folder)
            means = {name: np.mean([row[name] for row in curve[-25:]]) for name in curve[-1]}
            print(len(curve), *(f"{name} {mean:.3f}" for name, mean in means.items()), flush=True)


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--seed", default=Recipe.seed, show_default=True)
@click.option("--rounds", default=Recipe.rounds, show_default=True, help="Of 32,768 choices each.")
@click.option("--float32", is_flag=True, help="Faster on a CPU without bfloat16 instructions.")
def main(folder: Path, seed: int, rounds: int, float32: bool) -> None:
    train(Recipe(seed=seed, rounds=rounds, bfloat16=not float32), folder)


if __name__ == "__main__":
    main()
