"""What a training run leaves in its folder."""

import csv
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from matplotlib.figure import Figure
from torch.optim import Optimizer

from crewsolve.crew.compiled.shape import LAYERS
from training.network import Network
from training.syllabus import SUBJECTS

Curve = list[dict[str, float]]  # A row for each round.
_ROUNDS_A_POINT = 25


def save_checkpoint(folder: Path, network: Network, optimisers: Sequence[Optimizer], curve: Curve) -> None:
    state = {
        "network": network.state_dict(),
        "optimisers": [optimiser.state_dict()["state"] for optimiser in optimisers],
        "curve": curve,
    }
    folder.mkdir(parents=True, exist_ok=True)
    torch.save(state, folder / "checkpoint.new")
    (folder / "checkpoint.new").replace(folder / "checkpoint.pt")


def load_checkpoint(folder: Path, network: Network, optimisers: Sequence[Optimizer]) -> Curve:
    """Restore a run if the folder holds one, on any device, and return its curve so far."""
    if not (folder / "checkpoint.pt").exists():
        return []
    state = torch.load(folder / "checkpoint.pt", map_location="cpu", weights_only=True)
    network.load_state_dict(state["network"])
    for optimiser, saved in zip(optimisers, state["optimisers"], strict=True):
        groups = optimiser.param_groups  # They hold the tensor that the schedule sets.
        optimiser.load_state_dict(optimiser.state_dict() | {"state": saved})
        optimiser.param_groups = groups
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
    for subject in SUBJECTS:
        shares = [100 * np.mean([row[subject] for row in rounds]) for rounds in stretches]
        axes.plot(np.cumsum([len(rounds) for rounds in stretches]), shares, label=subject)
    axes.set(xlabel="Rounds of training", ylabel="Games won while exploring, %", ylim=(0, None))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, ncols=2)
    figure.savefig(folder / "curve.png", dpi=110)


def export_weights(network: Network, path: Path) -> None:
    """The layers that play, laid out as in crewsolve/crew/compiled/layers.py."""
    state = {name: part.cpu() for name, part in network.layers.state_dict().items()}
    matrices = [state[f"{name}.weight"].t() for name in LAYERS]
    scales = [matrix.abs().amax(1).clamp(min=1e-12) / 127 for matrix in matrices]
    steps = [
        (matrix / scale[:, None]).round().flatten() for matrix, scale in zip(matrices, scales, strict=True)
    ]
    with path.with_suffix(".new").open("wb") as file:
        np.savez_compressed(
            file,
            bytes=torch.cat(steps).to(torch.int8).numpy(),
            scales=torch.cat(scales).numpy(),
            biases=torch.cat([state[f"{name}.bias"] for name in LAYERS]).numpy(),
        )
    path.with_suffix(".new").replace(path)
