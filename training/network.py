"""The crew's network in PyTorch. crewsolve/crew/compiled/network.py is its twin for play."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from crewsolve.crew.compiled.rows import GROUPS, HOLDER_FACTS, MOVE_FACTS
from crewsolve.crew.compiled.shape import (
    BLOCKS_IN,
    CHECK_CODE_WIDTH,
    FIRST_TABLE_FACT,
    LAYERS,
    POSITION_WIDTH,
    SUIT_WIDTH,
)
from crewsolve.model.bits import COLOURS, SUITS
from training.batches import Batch
from training.compiled.novice import NOVICE_WIDTH
from training.facts import facts_times

NO_MOVE = -1e4  # The score of a place without a move.
_SHAPES = {name: (layer.inputs, layer.outputs) for name, layer in LAYERS.items()} | {
    # These only steer the training, and are not shipped.
    "critic_suit": (SUIT_WIDTH, 64),
    "critic_holders": (HOLDER_FACTS, 64),
    "critic_code": (64, 64),
    "critic_position": (2 * 64 + POSITION_WIDTH, 128),
    "critic_secrets": (64, 128),
    "critic_value": (128, 1),
    "novice_move": (MOVE_FACTS, NOVICE_WIDTH),
    "novice_score": (NOVICE_WIDTH, 1),
}


class Reading(NamedTuple):
    suits: Tensor
    checks: Tensor
    position: Tensor
    hidden: list[Tensor]  # The inputs of the largest layers. In play, only those above 0 take time.


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.matrices = nn.ParameterDict(
            {name: torch.randn(shape) * max(0.05, shape[0] ** -0.5) for name, shape in _SHAPES.items()}
        )
        self.biases = nn.ParameterDict({name: torch.zeros(shape[1]) for name, shape in _SHAPES.items()})
        nn.init.zeros_(self.matrices["critic_value"])  # The critic starts from the mover's own estimate.

    def _through(self, name: str, inputs: Tensor) -> Tensor:
        return torch.addmm(self.biases[name], inputs, self.matrices[name])

    def _from_facts(self, name: str, words: Tensor) -> Tensor:
        return facts_times(words, self.matrices[name], self.biases[name])

    def read(self, batch: Batch) -> Reading:
        """One encoder reads each suit, and the colours are summed, so that none is special.

        Another reads each check of the goals, and those of one seat are summed, so that any number fit.
        """
        count = len(batch.table)
        suits = self._from_facts("suit", batch.suits).relu_()
        checks = self._from_facts("check", batch.checks).relu_()
        codes = _colours_and_rockets(self._through("suit_code", suits).relu_())
        groups = torch.zeros(count * GROUPS, CHECK_CODE_WIDTH)
        groups.index_add_(0, batch.groups, self._through("check_code", checks).relu_())
        of_codes, of_table = self.matrices["position"].tensor_split([FIRST_TABLE_FACT])
        position = facts_times(batch.table, of_table, self.biases["position"])
        position = position.addmm(torch.cat([codes, groups.view(count, -1)], dim=1), of_codes).relu_()
        active, hidden = position, [suits, codes]
        for block in range(len(BLOCKS_IN)):
            inner = self._through(f"block_in{block}", active).relu_()
            hidden += [active, inner]
            position = position + self._through(f"block_out{block}", inner)
            active = position.relu()
        return Reading(suits, checks, active, hidden)

    def scores(self, reading: Reading, batch: Batch) -> Tensor:
        """The logit of each move, from its own facts, its suit, the checks of its task and the position."""
        suits = self._through("move_suit", reading.suits.index_select(0, batch.suits_in_play))
        suits += self._through("move_position", reading.position).index_select(
            0, batch.suits_in_play // SUITS
        )
        moves = self._from_facts("move", batch.moves) + suits.index_select(0, batch.move_suits)
        checks = self._through("move_check", reading.checks.index_select(0, batch.linked_checks))
        moves = moves.index_add_(0, batch.linked_moves, checks).relu_()
        return _by_choice(self._through("score", self._through("weigh", moves).relu_()), batch)

    def novice_scores(self, batch: Batch) -> Tensor:
        hidden = self._from_facts("novice_move", batch.moves).relu_()
        return _by_choice(self._through("novice_score", hidden), batch)

    def chances(self, reading: Reading) -> Tensor:
        """The logit of a win, from the mover's view."""
        return self._through("chance", reading.position)[:, 0]

    def guesses(self, reading: Reading) -> Tensor:
        """The logit that each seat holds each card, laid out as `Batch.holders`."""
        position = self._through("guess_position", reading.position).repeat_interleave(SUITS, 0)
        return self._through("guess", (self._through("guess_suit", reading.suits) + position).relu_())

    def corrections(self, reading: Reading, batch: Batch) -> Tensor:
        """The critic: what seeing all hands and habits adds to `chances`."""
        suits = self._through("critic_suit", reading.suits) + self._from_facts(
            "critic_holders", batch.holders
        )
        codes = _colours_and_rockets(self._through("critic_code", suits.relu_()).relu_())
        whole = self._through("critic_position", torch.cat([codes, reading.position], dim=1))
        whole += self._from_facts("critic_secrets", batch.secrets)
        return self._through("critic_value", whole.relu_())[:, 0]


def _colours_and_rockets(codes: Tensor) -> Tensor:
    """For each choice the sum of its colours' rows, and beside that its rockets' row."""
    mixing = torch.tensor([[1.0] * COLOURS + [0.0], [0.0] * COLOURS + [1.0]])
    return (mixing @ codes.view(-1, SUITS, codes.shape[1])).flatten(1)


def _by_choice(scores: Tensor, batch: Batch) -> Tensor:
    return torch.full(batch.is_move.shape, NO_MOVE).masked_scatter(batch.is_move, scores)
