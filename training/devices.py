"""What differs between training on a graphics card and on the processor."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import torch

F = TypeVar("F", bound=Callable[..., Any])
_WARM_UP = 3


class Device:
    def __init__(self) -> None:
        self.is_card = torch.cuda.is_available()
        self.place = torch.device("cuda" if self.is_card else "cpu")
        self.dtype = torch.bfloat16 if self.is_card else torch.float32
        if self.is_card:
            torch.cuda.set_stream(torch.cuda.Stream())  # The default stream cannot be recorded.

    def fused(self, function: F) -> F:
        """On a card: in 16 bits, and compiled."""
        if not self.is_card:
            return function
        in_16_bits = torch.autocast("cuda", self.dtype, cache_enabled=False)
        return cast(F, in_16_bits(torch.compile(function, dynamic=False)))

    def replayed(self, work: Callable[[], None]) -> Callable[[], None]:
        """On a card its kernels are recorded once and then replayed, so it must keep to the same tensors."""
        if not self.is_card:
            return work
        graph, calls = torch.cuda.CUDAGraph(), 0

        def replay() -> None:
            nonlocal calls
            calls += 1
            if calls <= _WARM_UP:
                return work()
            if calls == _WARM_UP + 1:
                with torch.cuda.graph(graph, stream=torch.cuda.current_stream()):
                    work()
            return graph.replay()

        return replay

    def mark(self) -> Callable[[], object]:
        """A function that waits until all that was asked of the device so far is done."""
        return torch.cuda.current_stream().record_event().synchronize if self.is_card else lambda: None
