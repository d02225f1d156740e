"""Run one function over a stream of items on several cores, and keep the order."""

import os
import signal
import sys
import threading
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import chain, islice
from multiprocessing import Pipe, resource_tracker
from multiprocessing.connection import Connection
from time import perf_counter
from typing import Generic, NamedTuple, TypeVar

from crewsolve.support.errors import WorkerDied
from crewsolve.support.process import collect_garbage_rarely

T = TypeVar("T")
R = TypeVar("R")

_CHUNK_SECONDS = 0.1  # Sending a chunk costs under a hundredth of this.
_PATIENCE_SECONDS = 0.4  # After this long on a chunk, a worker hands the rest back to be shared out.
_FADING = 0.7
_MAX_CHUNK = 512
_MAX_AHEAD = 20_000  # Items that may be taken up while an earlier one is still being worked on.
# loky would take a table that fills up for a leak, and restart the worker.
_WORKER_ENVIRONMENT = {"LOKY_MAX_MEMORY_LEAK_SIZE": str(2**62)}


def default_workers() -> int:
    """The cores that this process may use, within its CPU affinity and any container's quota."""
    import loky

    return int(loky.cpu_count())


def ordered_map(
    function: Callable[[T], R],
    items: Iterable[T],
    *,
    workers: int | None = None,
    executor: Executor | None = None,
    prepare: Callable[[], object] | None = None,
) -> Generator[R, None, None]:
    """`map(function, items)` on `workers` processes (default: all cores), in bounded memory.

    The function, items and results must pickle. With one worker or one item it all runs in this process.
    `prepare` runs here before processes start, so that code is compiled once. With an `executor`,
    such as Dask's, the work goes there instead, and `workers` says how many tasks it runs at a time.
    An exception is raised after the results before it. Closing the generator stops the workers.
    """
    stream = iter(items)
    if executor:
        yield from _Schedule(function, stream, executor, workers or 1).results()
        return
    workers = workers or default_workers()
    first = list(islice(stream, workers)) if workers > 1 else []
    if len(first) < 2:
        yield from map(function, chain(first, stream))
        return
    if prepare:
        prepare()
    with _local_pool(len(first)) as pool:
        yield from _Schedule(function, chain(first, stream), pool, len(first)).results()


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

    def results(self) -> Iterator[R]:
        try:
            while self._submit() or self.finished:
                ready = self.given in self.finished
                # On Windows a wait without a limit would be deaf to Ctrl-C.
                for future in wait(self.running, 0 if ready else 0.2, FIRST_COMPLETED).done:
                    self._collect(future)
                if done := self.finished.pop(self.given, None):
                    self.given += len(done.results)
                    yield from done.results  # type: ignore[misc]
                    if done.error:
                        raise done.error
        except BrokenExecutor:
            raise WorkerDied(
                "A worker process died. If memory ran out, try again with fewer --workers."
            ) from None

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


@contextmanager
def _local_pool(workers: int) -> Iterator[Executor]:
    """A pool that is killed on the way out. Its workers never import `__main__`, so that needs no guard."""
    import loky

    lifeline, held_end = Pipe(duplex=False)
    with lifeline, held_end:
        pool = loky.ProcessPoolExecutor(
            workers, initializer=_start_worker, initargs=(lifeline,), env=_WORKER_ENVIRONMENT
        )
        try:
            with _ctrl_c_deferred():
                pool.submit(int)  # The first task starts the workers.
            yield pool
        finally:
            with _ctrl_c_deferred():
                pool.shutdown(kill_workers=True)


@contextmanager
def _ctrl_c_deferred() -> Iterator[None]:
    """Processes started meanwhile inherit the block, so Ctrl-C cannot catch them half started."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # Starting it later would lift the block.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(lifeline: Connection) -> None:
    collect_garbage_rarely()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent hears Ctrl-C and stops its workers.
    threading.Thread(target=_exit_with_parent, args=(lifeline,), daemon=True).start()


def _exit_with_parent(lifeline: Connection) -> None:
    """Nothing is ever sent: the wait ends when the parent's end closes, however the parent ended."""
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
    os._exit(1)
