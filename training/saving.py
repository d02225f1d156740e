"""What a training run leaves in its folder."""

import csv
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
import numpy as np
import torch
from matplotlib.figure import Figure
from torch.optim import Optimizer

from crewsolve.report.estimate.plots import tidy
from training.games import Games
from training.network import Network

Curve = list[dict[str, float]]  # A row for each round.
_ROUNDS_A_POINT = 25


def save_checkpoint(
    folder: Path,
    recipe: dict[str, Any],
    network: Network,
    optimisers: Sequence[Optimizer],
    games: Games,
    curve: Curve,
) -> None:
    """All that is needed to go on exactly as if the run had not stopped."""
    state = {
        "recipe": recipe,
        "network": network.state_dict(),
        "optimisers": [optimiser.state_dict() for optimiser in optimisers],
        "worlds": torch.from_numpy(games.worlds.view(np.int64)),
        "luck": torch.get_rng_state(),
        "curve": curve,
    }
    folder.mkdir(parents=True, exist_ok=True)
    torch.save(state, folder / "checkpoint.new")
    (folder / "checkpoint.new").replace(folder / "checkpoint.pt")


def load_checkpoint(
    folder: Path, recipe: dict[str, Any], network: Network, optimisers: Sequence[Optimizer], games: Games
) -> Curve:
    """Restore a run if the folder holds one, and return its curve so far."""
    if not (folder / "checkpoint.pt").exists():
        return []
    state = torch.load(folder / "checkpoint.pt", weights_only=True)
    fixed = [name for name in recipe if name != "bfloat16"]  # A run may move to another kind of processor.
    if changed := [name for name in fixed if state["recipe"].get(name) != recipe[name]]:
        raise click.ClickException(f"The run in {folder} was begun with another {' and '.join(changed)}.")
    network.load_state_dict(state["network"])
    for optimiser, saved in zip(optimisers, state["optimisers"], strict=True):
        optimiser.load_state_dict(saved)
    games.worlds.view(np.int64)[:] = state["worlds"].numpy()
    torch.set_rng_state(state["luck"])
    curve: Curve = state["curve"]
    return curve


def save_curve(curve: Curve, folder: Path) -> None:
    with (folder / "curve.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, curve[0])
        writer.writeheader()
        writer.writerows(curve)
    stretches = [curve[start : start + _ROUNDS_A_POINT] for start in range(0, len(curve), _ROUNDS_A_POINT)]
    figure = Figure(figsize=(6.5, 3), layout="constrained")
    axes = figure.subplots()
    axes.plot(
        np.cumsum([len(rounds) for rounds in stretches]),
        [100 * np.mean([row["won"] for row in rounds]) for rounds in stretches],
    )
    axes.set(xlabel="Rounds of training", ylabel="Games won while exploring, %", ylim=(0, None))
    tidy(axes)
    figure.savefig(folder / "curve.png", dpi=110)


def export_weights(network: Network, path: Path) -> None:
    """The layers that play, each matrix with a row for each input."""
    played = {name: part for name, part in network.state_dict().items() if not name.startswith("critic")}
    with path.with_suffix(".new").open("wb") as file:
        np.savez_compressed(file, **{name: part.t().half().numpy() for name, part in played.items()})
    path.with_suffix(".new").replace(path)
