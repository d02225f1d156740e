"""Packed records, spread out into the network's input tensors."""

from ctypes import sizeof
from typing import NamedTuple

import torch
from torch import Tensor

from crewsolve.crew.compiled.rows import GROUPS, HOLDER_FACTS
from crewsolve.model.bits import SUITS
from training.compiled import records as layout
from training.compiled.records import MOST_CHECKS, MOST_MOVES, Record

RECORD_WORDS = sizeof(Record) // 4  # Tensors hold records as 32-bit words.
_FIELDS = {
    name: slice(field.offset // 4, (field.offset + field.size) // 4)
    for name, field in ((name, getattr(Record, name)) for name in Record.__annotations__)
}


class Batch(NamedTuple):
    """The first index of each is the choice."""

    suits: Tensor  # Suit, fact.
    table: Tensor
    checks: Tensor  # Check, fact.
    groups: Tensor  # Group, check.
    moves: Tensor  # Move, fact.
    is_move: Tensor
    move_suits: Tensor  # Move, suit.
    move_checks: Tensor  # Move, check.
    bonus: Tensor  # How much each signal tells a person; for a novice, its whims.
    holders: Tensor
    in_doubt: Tensor
    secrets: Tensor


def spread(records: Tensor, dtype: torch.dtype) -> Batch:
    def facts(name: str, rows: int) -> Tensor:
        words = records[:, _FIELDS[name]]
        places = torch.arange(32, dtype=torch.int32, device=records.device)
        return (words[..., None] >> places & 1).to(dtype).view(len(records), rows, -1)

    links = facts("links", MOST_MOVES)
    return Batch(
        suits=facts("suits", SUITS),
        table=facts("table", 1)[:, 0],
        checks=facts("checks", MOST_CHECKS),
        groups=facts("groups", 8)[:, :GROUPS, :MOST_CHECKS],
        moves=facts("moves", MOST_MOVES),
        is_move=links[..., layout.IS_MOVE] > 0,
        move_suits=links[..., layout.FIRST_SUIT : layout.FIRST_CHECK],
        move_checks=links[..., layout.FIRST_CHECK : layout.FIRST_BONUS],
        bonus=(records[:, _FIELDS["links"]] >> layout.FIRST_BONUS).float(),
        holders=facts("holders", SUITS)[..., :HOLDER_FACTS],
        in_doubt=facts("in_doubt", SUITS)[..., :HOLDER_FACTS],
        secrets=facts("secrets", 1)[:, 0],
    )


def note(records: Tensor, which: int) -> Tensor:
    return records[..., _FIELDS["notes"].start] >> which & 1 > 0
