"""Run one function over a stream of items on several cores, and keep the order."""

import gc
import math
import multiprocessing.connection
import os
import signal
import sys
import threading
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from time import perf_counter
from typing import Generic, NamedTuple, TypeVar

from crewsolve.analysis.engines import load_engine

T = TypeVar("T")
R = TypeVar("R")

_CHUNK_SECONDS = 0.1  # Sending a chunk costs under a hundredth of this.
_PATIENCE_SECONDS = 0.4  # After this long on a chunk, a worker hands the rest back to be shared out.
_FADING = 0.7
_MAX_CHUNK = 512
_MAX_AHEAD = 20_000  # Items that may be taken up while an earlier one is still being worked on.


class WorkerDied(RuntimeError):
    """A worker process ended in the middle of its work."""


def default_workers() -> int:
    """The cores that this process may use, within its CPU affinity and any container's quota."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with suppress(OSError, ValueError):
        quota, period = Path("/sys/fs/cgroup/cpu.max").read_text().split()
        cores = min(cores, math.ceil(int(quota) / int(period)))
    return cores


def ordered_map(
    function: Callable[[T], R],
    items: Iterable[T],
    *,
    workers: int | None = None,
    executor: Executor | None = None,
    prepare: Callable[[], object] | None = load_engine,
) -> Generator[R, None, None]:
    """`map(function, items)` on `workers` processes (default: all cores), in bounded memory.

    The function, items and results must pickle. With one worker or one item it all runs in this process.
    `prepare` runs here before processes start, so that the engine is compiled once. With an `executor`,
    such as Dask's, the work goes there instead, and `workers` says how many tasks it runs at a time.
    An exception is raised after the results before it. Closing the generator stops the workers.
    """
    workers, stream = workers or default_workers(), iter(items)
    if executor:
        yield from _Schedule(function, stream, executor, workers).results()
        return
    first = list(islice(stream, workers)) if workers > 1 else []
    if len(first) < 2:
        yield from map(function, chain(first, stream))
        return
    if prepare:
        prepare()
    with _local_pool(len(first)) as (pool, is_broken):
        yield from _Schedule(function, chain(first, stream), pool, len(first)).results(is_broken)


class _Done(NamedTuple):
    """What a worker made of the start of a chunk."""

    results: list[object]
    seconds: float
    error: Exception | None = None  # Raised by the item after the last result.


def _run_chunk(function: Callable[[T], object], items: list[T]) -> _Done:
    start, results = perf_counter(), []
    for item in items:
        try:
            results.append(function(item))
        except Exception as error:
            error.add_note(f"In the worker:\n{traceback.format_exc()}")
            return _Done(results, perf_counter() - start, error)
        if perf_counter() - start > _PATIENCE_SECONDS:
            break
    return _Done(results, perf_counter() - start)


@dataclass
class _Schedule(Generic[T, R]):
    """Cuts the stream into chunks that each take a short while, and puts their results back in order."""

    function: Callable[[T], R]
    stream: Iterator[T]
    executor: Executor
    workers: int

    def __post_init__(self) -> None:
        # A chunk is known by the position of its first item in the stream.
        self.running: dict[Future[_Done], tuple[int, list[T]]] = {}
        self.handed_back: deque[tuple[int, list[T]]] = deque()
        self.finished: dict[int, _Done] = {}
        self.taken = self.given = 0
        self.size = 1
        self.recent_items = self.recent_seconds = 0.0

    def results(self, is_broken: Callable[[], bool] = lambda: False) -> Iterator[R]:
        try:
            while self._submit() or self.finished:
                ready = self.given in self.finished
                for future in wait(self.running, 0 if ready else 0.2, FIRST_COMPLETED).done:
                    self._collect(future)
                if done := self.finished.pop(self.given, None):
                    self.given += len(done.results)
                    yield from done.results  # type: ignore[misc]
                    if done.error:
                        raise done.error
                elif is_broken():
                    raise BrokenExecutor
        except BrokenExecutor:
            raise WorkerDied(
                "A worker process died. If memory ran out, try again with fewer --workers."
            ) from None
        finally:
            if not isinstance(self.executor, ProcessPoolExecutor):  # A pool fails its own futures as it ends.
                for future in self.running:
                    future.cancel()

    def _submit(self) -> bool:
        """Give every worker a chunk to run and one to follow. Says whether any is running."""
        while len(self.running) <= 2 * self.workers and (chunk := self._next_chunk()):
            self.running[self.executor.submit(_run_chunk, self.function, chunk[1])] = chunk
        return bool(self.running)

    def _next_chunk(self) -> tuple[int, list[T]] | None:
        if self.handed_back:
            start, items = self.handed_back.popleft()
            if rest := items[self.size :]:
                self.handed_back.appendleft((start + self.size, rest))
            return start, items[: self.size]
        start, items = self.taken, []
        if start - self.given < _MAX_AHEAD:
            try:
                items.extend(islice(self.stream, self.size))
            except Exception as error:
                self.finished[start + len(items)] = _Done([], 0.0, error)
                self.stream = iter(())
        self.taken += len(items)
        return (start, items) if items else None

    def _collect(self, future: Future[_Done]) -> None:
        start, items = self.running.pop(future)
        done = self.finished[start] = future.result()
        count = len(done.results)
        if count < len(items) and not done.error:
            self.handed_back.append((start + count, items[count:]))
        # Fading sums, so that one slow item does not shrink the chunks after it to nothing.
        self.recent_items = _FADING * self.recent_items + count
        self.recent_seconds = _FADING * self.recent_seconds + min(done.seconds, _PATIENCE_SECONDS)
        fitting = self.recent_items * _CHUNK_SECONDS / max(self.recent_seconds, 1e-6)
        self.size = max(1, int(min(fitting, 2 * self.recent_items, _MAX_CHUNK)))


def _start_method() -> str:
    """Forked workers start at once, with the engine loaded; but a fork is safe only with no other thread."""
    chosen = multiprocessing.get_start_method(allow_none=True)
    may_fork = sys.platform == "linux" and threading.active_count() == 1 and chosen in (None, "fork")
    return "fork" if may_fork else "spawn"


@contextmanager
def _local_pool(workers: int) -> Iterator[tuple[Executor, Callable[[], bool]]]:
    """A pool that is killed on the way out, and a test of whether it has lost a worker."""
    if sys.platform == "win32":
        workers = min(workers, 61)  # The most that Windows can wait for.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context(_start_method()), _start_worker)
    # Before Python 3.14 there is no public way to stop a busy worker.
    processes, results = pool._processes, pool._result_queue
    try:
        with _ctrl_c_deferred():
            for _ in range(workers):
                pool.submit(int)
        yield pool, lambda: bool(multiprocessing.connection.wait([p.sentinel for p in processes.values()], 0))
    finally:
        with _ctrl_c_deferred():
            for process in list(processes.values()):
                process.kill()
            results._writer.close()  # type: ignore[attr-defined]  # Or half a result is awaited for ever.
            pool.shutdown()


@contextmanager
def _ctrl_c_deferred() -> Iterator[None]:
    """Processes started meanwhile inherit the block, so Ctrl-C cannot catch them half started."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker() -> None:
    gc.freeze()  # Collecting among the objects inherited by a fork would copy all their pages.
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent hears Ctrl-C and stops its workers.
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
