"""Between the network that learns and the weights that play, laid out as in crew/compiled/layers.py."""

from pathlib import Path

import numpy as np
import torch

from crewsolve.crew.compiled.layers import Weights
from crewsolve.crew.compiled.shape import LAYERS
from crewsolve.crew.simulator import load_weights
from training.compiled.novice import Novice
from training.network import Network

_ARRAYS = "bytes", "scales", "biases"


@torch.no_grad()
def copy_for_play(network: Network, weights: Weights, novice: Novice) -> None:
    steps, scales, biases = (torch.from_numpy(np.asarray(getattr(weights, name))) for name in _ARRAYS)
    for name, (inputs, outputs, weight, row, bias) in LAYERS.items():
        matrix = network.matrices[name]
        scales[row : row + inputs] = scale = matrix.abs().amax(1).clamp(min=1e-12) / 127
        steps[weight : weight + inputs * outputs] = (matrix / scale[:, None]).round_().flatten()
        biases[bias : bias + outputs] = network.biases[name]
    parts = network.matrices["novice_move"], network.biases["novice_move"], network.matrices["novice_score"]
    np.frombuffer(memoryview(novice), np.float32)[:] = torch.cat([part.flatten() for part in parts]).numpy()


def save_weights(weights: Weights, path: Path) -> None:
    with path.with_suffix(".new").open("wb") as file:
        np.savez_compressed(file, **{name: getattr(weights, name) for name in _ARRAYS})
    path.with_suffix(".new").replace(path)


@torch.no_grad()
def take_over_weights(network: Network, path: Path) -> None:
    steps, scales, biases = (torch.tensor(np.asarray(getattr(load_weights(path), name))) for name in _ARRAYS)
    for name, (inputs, outputs, weight, row, bias) in LAYERS.items():
        matrix = steps[weight : weight + inputs * outputs].view(inputs, outputs)
        network.matrices[name].copy_(matrix * scales[row : row + inputs, None])
        network.biases[name].copy_(biases[bias : bias + outputs])
