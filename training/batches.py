"""Records, laid out for the network: a row for each suit, check and move that there is, with no padding."""

from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from crewsolve.crew.compiled.rows import GROUPS
from crewsolve.model.bits import SUITS
from training.compiled.games import Room
from training.compiled.records import MOST_CHECKS, MOST_MOVES


class Batch(NamedTuple):
    """Facts stay packed in words of 64."""

    # A row for each choice.
    table: Tensor
    secrets: Tensor
    is_move: Tensor  # With a column for each place, like `tells`.
    tells: Tensor
    picks: Tensor
    crew_plays_on: Tensor
    is_last: Tensor
    was_won: Tensor

    # A row for each suit of each choice.
    suits: Tensor
    holders: Tensor
    in_doubt: Tensor

    # A row for each check.
    checks: Tensor
    groups: Tensor  # Counted on through the choices.

    # A row for each move.
    moves: Tensor
    move_suits: Tensor  # Its place in `suits_in_play`.

    suits_in_play: Tensor  # The rows of the suits that some move is about.
    linked_moves: Tensor  # Side by side: a move, and a check of the task that it is about.
    linked_checks: Tensor


def batch_of(room: Room) -> Batch:
    records: NDArray[np.void] = np.asarray(room.records)[: room.count]
    count = len(records)

    in_groups = unpacked(records["groups"], MOST_CHECKS)
    choice, check = np.nonzero(in_groups.any(1))
    check_rows = np.zeros((count, MOST_CHECKS), np.int64)
    check_rows[choice, check] = np.arange(len(check))
    checks = records["checks"].reshape(count, MOST_CHECKS, -1)[choice, check]
    groups = choice * GROUPS + in_groups[choice, :, check].argmax(1)

    is_move = np.arange(MOST_MOVES) < records["move_count"][:, None]
    choice, place = np.nonzero(is_move)
    suits, move_suits = np.unique(choice * SUITS + records["move_suits"][choice, place], return_inverse=True)
    linked_moves, check = np.nonzero(unpacked(records["move_checks"][choice, place], MOST_CHECKS))
    arrays = {
        "table": records["table"],
        "secrets": records["secrets"][:, None],
        "is_move": is_move,
        "tells": records["tells"],
        "picks": records["pick"],
        "crew_plays_on": records["crew_plays_on"],
        "is_last": records["is_last"],
        "was_won": records["was_won"],
        "suits": records["suits"].reshape(count * SUITS, -1),
        "holders": records["holders"].reshape(-1, 1),
        "in_doubt": records["in_doubt"].reshape(-1, 1),
        "checks": checks,
        "groups": groups,
        "moves": records["moves"].reshape(count, MOST_MOVES, -1)[choice, place],
        "move_suits": move_suits,
        "suits_in_play": suits,
        "linked_moves": linked_moves,
        "linked_checks": check_rows[choice[linked_moves], check],
    }
    return Batch(**{name: torch.from_numpy(np.ascontiguousarray(part)) for name, part in arrays.items()})


def unpacked(words: NDArray[Any], facts: int) -> NDArray[np.uint8]:
    """The first facts of each word, along a new last axis."""
    as_bytes = np.ascontiguousarray(words)[..., None].view(np.uint8)
    return np.unpackbits(as_bytes, axis=-1, count=facts, bitorder="little")
