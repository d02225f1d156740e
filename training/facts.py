"""Packed facts times a matrix. Few facts are on, so adding their rows is far quicker than a product."""

from typing import Any

import numba
import torch
from torch import Tensor

from crewsolve.model.bits import members


@numba.njit(nogil=True)  # type: ignore[untyped-decorator]
def _add_rows(words: Any, matrix: Any, sums: Any, backwards: bool) -> None:
    for row in range(len(words)):
        for word in range(words.shape[1]):
            for bit in members(words[row, word]):
                source, target = matrix[64 * word + bit], sums[row]
                if backwards:
                    source, target = target, source
                for column in range(len(target)):
                    target[column] += source[column]


class _FactsTimes(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, words: Tensor, matrix: Tensor, bias: Tensor) -> Tensor:
        context.words, context.shape = words.numpy(), matrix.shape
        sums = bias.repeat(len(words), 1)
        _add_rows(context.words, matrix.detach().numpy(), sums.numpy(), False)
        return sums

    @staticmethod
    def backward(context: Any, *slopes: Tensor) -> tuple[None, Tensor, Tensor]:
        of_matrix = torch.zeros(context.shape)
        _add_rows(context.words, of_matrix.numpy(), slopes[0].contiguous().numpy(), True)
        return None, of_matrix, slopes[0].sum(0)


def facts_times(words: Tensor, matrix: Tensor, bias: Tensor) -> Tensor:
    sums: Tensor = _FactsTimes.apply(words, matrix, bias)  # type: ignore[no-untyped-call]
    return sums
