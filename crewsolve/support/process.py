"""Settings for a process that crewsolve has to itself: the command, or a worker."""

import gc


def collect_garbage_rarely() -> None:
    """Numba leaves a large heap, and by default a pass over it would stall a solve by 50 ms or more."""
    gc.set_threshold(100_000)
