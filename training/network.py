"""The crew's network in PyTorch. crewsolve/crew/compiled/network.py is its twin for play."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from crewsolve.crew.compiled.rows import HOLDER_FACTS, MOVE_FACTS
from crewsolve.crew.compiled.shape import BLOCKS_IN, LAYERS, POSITION_WIDTH, SUIT_WIDTH
from crewsolve.model.bits import COLOURS
from training.batches import Batch

NO_MOVE = -1e4  # The score of a place without a move.
_SHAPES = {name: (layer.inputs, layer.outputs) for name, layer in LAYERS.items()} | {
    # These only steer the training, and are not shipped.
    "critic_suit": (SUIT_WIDTH, 128),
    "critic_holders": (HOLDER_FACTS, 128),
    "critic_code": (128, 128),
    "critic_position": (2 * 128 + POSITION_WIDTH + 64, 256),
    "critic_deeper": (256, 128),
    "critic_value": (128, 1),
    "novice_move": (MOVE_FACTS, 64),
    "novice_score": (64, 1),
}


class Reading(NamedTuple):
    suits: Tensor
    checks: Tensor
    position: Tensor
    activity: Tensor  # The mean of the largest layers' inputs. In play, only those above 0 take time.


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.ModuleDict({name: nn.Linear(*sizes) for name, sizes in _SHAPES.items()})
        for name in ("suit", "check", "move", "critic_holders", "novice_move"):
            nn.init.normal_(self.layers[name].get_parameter("weight"), std=0.1)  # Few of their inputs are on.

    def _through(self, name: str, inputs: Tensor) -> Tensor:
        outputs: Tensor = self.layers[name](inputs)
        return outputs

    def _logit(self, name: str, inputs: Tensor) -> Tensor:
        """A layer with one output, which a sum works out faster than a product of matrices."""
        layer = self.layers[name]
        return (inputs.float() * layer.get_parameter("weight")[0]).sum(-1) + layer.get_parameter("bias")

    def read(self, batch: Batch) -> Reading:
        """One encoder reads each suit, and the colours are summed, so that none is special.

        Another reads each check of the goals, and those of one seat are summed, so that any number fit.
        """
        suits = self._through("suit", batch.suits).relu()
        checks = self._through("check", batch.checks).relu()
        codes = _colours_and_rockets(self._through("suit_code", suits).relu())
        groups = batch.groups @ self._through("check_code", checks).relu()
        position = self._through("position", torch.cat([codes, groups.flatten(1), batch.table], dim=1))
        activity = codes.float().mean() + suits.float().mean()
        for block in range(len(BLOCKS_IN)):
            inner = self._through(f"block_in{block}", position.relu()).relu()
            activity = activity + position.relu().float().mean() + inner.float().mean()
            position = position + self._through(f"block_out{block}", inner)
        return Reading(suits, checks, position.relu(), activity)

    def scores(self, reading: Reading, batch: Batch) -> Tensor:
        """The logit of each move, from its own facts, its suit, the checks of its task and the position."""
        suits = self._through("move_suit", reading.suits)
        suits = suits + self._through("move_position", reading.position)[:, None]
        moves = self._through("move", batch.moves)
        for suit in range(suits.shape[1]):
            moves = moves + batch.move_suits[..., suit, None] * suits[:, None, suit]
        moves = moves + batch.move_checks @ self._through("move_check", reading.checks)
        scores = self._logit("score", self._through("weigh", moves.relu()).relu())
        return scores.where(batch.is_move, NO_MOVE)

    def novice_scores(self, batch: Batch) -> Tensor:
        """A partner that sees each move by itself, and so plays by rules of thumb."""
        scores = self._logit("novice_score", self._through("novice_move", batch.moves).relu())
        return scores.where(batch.is_move, NO_MOVE)

    def chances(self, reading: Reading) -> Tensor:
        """The logit of a win, from the mover's view."""
        return self._logit("chance", reading.position)

    def guesses(self, reading: Reading) -> Tensor:
        """The logit that each seat holds each card, laid out as `Batch.holders`."""
        position = self._through("guess_position", reading.position)[:, None]
        return self._through("guess", (self._through("guess_suit", reading.suits) + position).relu()).float()

    def values(self, reading: Reading, batch: Batch) -> Tensor:
        """The critic: the logit of a win, with all hands and habits seen."""
        suits = self._through("critic_suit", reading.suits) + self._through("critic_holders", batch.holders)
        codes = _colours_and_rockets(self._through("critic_code", suits.relu()).relu())
        whole = self._through("critic_position", torch.cat([codes, reading.position, batch.secrets], dim=1))
        return self._logit("critic_value", self._through("critic_deeper", whole.relu()).relu())


def _colours_and_rockets(codes: Tensor) -> Tensor:
    return torch.cat([codes[:, :COLOURS].sum(1).to(codes.dtype), codes[:, COLOURS]], dim=1)
