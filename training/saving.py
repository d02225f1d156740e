"""What a training run leaves in its folder."""

import csv
from collections.abc import Sequence
from pathlib import Path

import torch
from matplotlib.figure import Figure
from torch.optim import Optimizer

from training.network import Network
from training.syllabus import SUBJECTS

Curve = list[dict[str, float]]  # A row for each stretch of rounds.


def save_checkpoint(folder: Path, network: Network, optimisers: Sequence[Optimizer], curve: Curve) -> None:
    state = {
        "network": network.state_dict(),
        "optimisers": [optimiser.state_dict() for optimiser in optimisers],
        "curve": curve,
    }
    folder.mkdir(parents=True, exist_ok=True)
    torch.save(state, folder / "checkpoint.new")
    (folder / "checkpoint.new").replace(folder / "checkpoint.pt")


def load_checkpoint(folder: Path, network: Network, optimisers: Sequence[Optimizer]) -> Curve:
    """Restore a run if the folder holds one, and return its curve so far."""
    if not (folder / "checkpoint.pt").exists():
        return []
    state = torch.load(folder / "checkpoint.pt", weights_only=True)
    network.load_state_dict(state["network"])
    for optimiser, saved in zip(optimisers, state["optimisers"], strict=True):
        optimiser.load_state_dict(saved)
    curve: Curve = state["curve"]
    return curve


def save_curve(curve: Curve, folder: Path) -> None:
    with (folder / "curve.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, curve[0])
        writer.writeheader()
        writer.writerows(curve)
    figure = Figure(figsize=(6.5, 3), layout="constrained")
    axes = figure.subplots()
    for subject in SUBJECTS:
        axes.plot([row["round"] for row in curve], [100 * row[subject] for row in curve], label=subject)
    axes.set(xlabel="Rounds of training", ylabel="Games won while exploring, %", ylim=(0, None))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, ncols=2)
    figure.savefig(folder / "curve.png", dpi=110)
