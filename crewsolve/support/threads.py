"""Work that is mostly compiled code, which runs without the interpreter's lock, on several cores."""

import os
from collections.abc import Callable, Iterable
from concurrent import futures
from typing import TypeVar

from crewsolve.support.interruptions import is_interruptible
from crewsolve.support.target import IN_BROWSER

T = TypeVar("T")
R = TypeVar("R")

_MOST_THREADS = 4  # More would only wait for the lock.


def threaded_map(function: Callable[[T], R], items: Iterable[T]) -> list[R]:
    if IN_BROWSER or is_interruptible():
        return list(map(function, items))
    pool = futures.ThreadPoolExecutor(min(_MOST_THREADS, os.cpu_count() or 1))
    try:
        return list(pool.map(function, items))
    finally:
        pool.shutdown(cancel_futures=True)  # After Ctrl-C, nothing more is begun.
