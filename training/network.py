"""The crew's network in PyTorch. crewsolve/crew/compiled/network.py is its twin for play."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from crewsolve.crew.compiled.rows import HOLDER_FACTS, MOVE_FACTS, SUIT_FACTS, TABLE_FACTS
from crewsolve.crew.compiled.widths import (
    CODE_WIDTH,
    GUESS_WIDTH,
    MOVE_WIDTH,
    POSITION_WIDTH,
    SCORE_WIDTH,
    SUIT_WIDTH,
)
from crewsolve.model.bits import SUITS
from training.batches import Batch
from training.games import MOST_MOVES

NO_MOVE = -1e4  # The score of a place without a move.
_CRITIC_CODE_WIDTH = 64
_CRITIC_WIDTH = 128


class Reading(NamedTuple):
    suits: Tensor  # A row for each suit of each choice, suit by suit.
    position: Tensor


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.suit = nn.Linear(SUIT_FACTS, SUIT_WIDTH)
        self.code = nn.Linear(SUIT_WIDTH, CODE_WIDTH)
        self.position = nn.Linear(2 * CODE_WIDTH + TABLE_FACTS, POSITION_WIDTH)
        self.deeper = nn.Linear(POSITION_WIDTH, POSITION_WIDTH)
        self.move_position = nn.Linear(POSITION_WIDTH, MOVE_WIDTH)
        self.move_suit = nn.Linear(SUIT_WIDTH, MOVE_WIDTH, bias=False)
        self.move = nn.Linear(MOVE_FACTS, MOVE_WIDTH, bias=False)
        self.weigh = nn.Linear(MOVE_WIDTH, SCORE_WIDTH)
        self.score = nn.Linear(SCORE_WIDTH, 1, bias=False)
        self.chance = nn.Linear(POSITION_WIDTH, 1)
        self.guess_position = nn.Linear(POSITION_WIDTH, GUESS_WIDTH)
        self.guess_suit = nn.Linear(SUIT_WIDTH, GUESS_WIDTH, bias=False)
        self.guess = nn.Linear(GUESS_WIDTH, HOLDER_FACTS)
        # The critic sees all hands. It only steers the training, and is not shipped.
        self.critic_suit = nn.Linear(SUIT_WIDTH, _CRITIC_CODE_WIDTH)
        self.critic_holders = nn.Linear(HOLDER_FACTS, _CRITIC_CODE_WIDTH, bias=False)
        self.critic_position = nn.Linear(2 * _CRITIC_CODE_WIDTH + POSITION_WIDTH, _CRITIC_WIDTH)
        self.critic_value = nn.Linear(_CRITIC_WIDTH, 1)
        for layer in (self.suit, self.move, self.critic_holders):
            nn.init.normal_(layer.weight, std=0.1)  # Few of their inputs are on.

    def read(self, batch: Batch) -> Reading:
        """One encoder reads each suit, and the colours are summed, so that none is special."""
        suits = self.suit(batch.suits.flatten(0, 1)).relu_()
        position = self.position(_pooled(self.code(suits).relu_(), batch.table)).relu_()
        return Reading(suits, position + self.deeper(position).relu_())

    def scores(self, reading: Reading, batch: Batch) -> Tensor:
        """A row for each choice, with the logit of each of its moves."""
        context = self.move_suit(reading.suits).unflatten(0, (SUITS, -1)) + self.move_position(
            reading.position
        )
        moves = self.move(batch.moves).add_(context.flatten(0, 1).index_select(0, batch.move_suits)).relu_()
        scores = _logits(self.score(self.weigh(moves).relu_()))
        places = torch.full((len(batch.table) * MOST_MOVES + 1,), NO_MOVE)
        return places.scatter(0, batch.move_places, scores)[:-1].view(-1, MOST_MOVES)

    def chances(self, reading: Reading) -> Tensor:
        """The logit of a win, from the mover's view."""
        return _logits(self.chance(reading.position))

    def guesses(self, reading: Reading, batch: Batch, some: slice) -> Tensor:
        """For some of the choices, the logit that each seat holds each card, laid out as `Batch.holders`."""
        suits = self.suit(batch.suits[:, some]).relu()  # Cheaper than the gradient of a slice of the reading.
        hidden = (self.guess_suit(suits) + self.guess_position(reading.position[some])).relu_()
        return _logits(self.guess(hidden)).view(SUITS, -1, HOLDER_FACTS)

    def values(self, reading: Reading, batch: Batch) -> Tensor:
        """The logit of a win, with all hands seen."""
        codes = self.critic_suit(reading.suits).add_(self.critic_holders(batch.holders.flatten(0, 1))).relu_()
        hidden = self.critic_position(_pooled(codes, reading.position)).relu_()
        return _logits(self.critic_value(hidden))


def _logits(outputs: Tensor) -> Tensor:
    return outputs.float().flatten()


def _pooled(codes: Tensor, rest: Tensor) -> Tensor:
    """The colours together, the rockets, and the rest."""
    *colours, rockets = codes.chunk(SUITS)
    return torch.cat([sum(colours[1:], colours[0]), rockets, rest], dim=1)
