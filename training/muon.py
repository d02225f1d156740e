"""The Muon optimiser. PyTorch's own always works in 16 bits, which most processors do very slowly."""

from collections.abc import Iterable

import torch
from torch import Tensor

_MOMENTUM = 0.9
_QUINTIC = 3.4445, -4.7750, 2.0315  # Five rounds of it bring every singular value near 1.


class Muon(torch.optim.Optimizer):
    """Each matrix steps along its gradient's momentum, made orthogonal. Steps are as large as Adam's."""

    def __init__(self, matrices: Iterable[Tensor], decay: float) -> None:
        super().__init__(matrices, {"lr": 0.0})
        self._decay = decay

    @torch.no_grad()
    def step(self, closure: None = None) -> None:  # type: ignore[override]
        rate = self.param_groups[0]["lr"]
        for matrix in self.param_groups[0]["params"]:
            if not self.state[matrix]:
                self.state[matrix]["momentum"] = torch.zeros_like(matrix)
            momentum = self.state[matrix]["momentum"].lerp_(matrix.grad, 1 - _MOMENTUM)
            direction = _orthogonal(matrix.grad.lerp(momentum, _MOMENTUM))
            matrix.mul_(1 - rate * self._decay).sub_(direction, alpha=0.2 * rate * max(matrix.shape) ** 0.5)


def _orthogonal(matrix: Tensor) -> Tensor:
    if len(matrix) > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix, (linear, cubic, quintic) = matrix / (matrix.norm() + 1e-12), _QUINTIC
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = matrix.addmm(gram.addmm(gram, gram, beta=cubic, alpha=quintic), matrix, beta=linear)
    return matrix
