"""A Dask cluster as an executor that fails with a clear error where Dask itself would wait for ever."""

import logging
import pickle
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, InvalidStateError
from contextlib import contextmanager, suppress
from functools import partial
from time import monotonic
from typing import Any, ParamSpec, TypeVar

from crewsolve.support.errors import BadInput, WorkerDied
from crewsolve.support.package import fingerprint

P = ParamSpec("P")
R = TypeVar("R")

CONNECT_SECONDS = 10.0
NO_WORKER_SECONDS = 30.0  # Long enough for a worker to be restarted.
_NEEDS = "Its scheduler and workers must be running."
_ADDRESS_HINT = "Give the address that `dask scheduler` prints, such as tcp://127.0.0.1:8786."


@contextmanager
def connect(address: str) -> Iterator[tuple[Executor, int]]:
    """The cluster of the scheduler at `address`, and how many tasks it runs at a time."""
    if not address.strip():  # Dask would start a cluster of its own.
        raise BadInput("The scheduler's address is empty.", hint=_ADDRESS_HINT)
    try:
        import distributed
    except ImportError:
        hint = 'Install it with: pip install "crewsolve[cluster]"'
        raise BadInput("A scheduler needs Dask, which is not installed.", hint=hint) from None
    with _silenced("distributed", "distributed.client", "tornado.application", "asyncio"):
        client_type: Any = distributed.Client
        try:
            client = client_type(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            cause = f"No Dask scheduler answers at {address}" if isinstance(error, OSError) else str(error)
            raise BadInput(f"{cause}.", hint=_ADDRESS_HINT) from None
        cluster = _Cluster(client, address)
        try:
            yield cluster, cluster.await_workers()
        finally:
            cluster.shutdown()


class _Cluster(Executor):
    """Dask gives a dead worker's tasks to the others. This adds a watch for the day that none is left."""

    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self._executor = client.get_executor(pure=False)
        self._guarded = _guard(fingerprint())
        self._failure: Future[Exception] = Future()
        self._pending: set[Future[Any]] = set()
        self._closed = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def await_workers(self) -> int:
        while not self._failure.done():
            if (threads := self._threads()) and self._check_workers():
                return threads
            self._closed.wait(0.1)
        raise self._failure.result()

    def submit(self, fn: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> Future[R]:
        future: Future[R] = Future()
        self._pending.add(future)
        future.add_done_callback(self._pending.discard)
        try:
            remote = self._executor.submit(self._guarded, pickle.dumps(partial(fn, *args, **kwargs)))
        except Exception as error:
            self._fail(self._explain(error))
        else:
            remote.add_done_callback(lambda done: self._relay(done, future))
        if self._failure.done():
            raise self._failure.result()
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._closed.set()
        with suppress(OSError):
            self._client.close(timeout=CONNECT_SECONDS)

    def _check_workers(self) -> bool:
        """Ask those that are there now. One that joins later is found out by its first task."""
        try:
            replies = self._client.run(self._guarded, pickle.dumps(int))
        except Exception as error:
            self._fail(self._explain(error))
        else:
            if strangers := [stranger for stranger, _ in replies.values() if stranger]:
                self._refuse(strangers)
        return not self._failure.done()

    def _relay(self, remote: Future[tuple[str, R]], future: Future[R]) -> None:
        try:
            stranger, result = remote.result()
        except Exception as error:
            self._fail(self._explain(error))
            return
        if stranger:
            self._refuse([stranger])
        with suppress(InvalidStateError):
            future.set_result(result)

    def _explain(self, error: Exception) -> str:
        if self._client.status != "running":
            return "lost its scheduler."
        cause = f"{type(error).__name__}: {error}".splitlines()[0].split(". ")[0].rstrip(":. ")
        return f"failed ({cause}). {_NEEDS}"

    def _threads(self) -> int:
        try:
            return sum(self._client.nthreads(callback_timeout=NO_WORKER_SECONDS).values())
        except Exception:
            self._fail("lost its scheduler.")
            return 0

    def _watch(self) -> None:
        last_seen = monotonic()
        while not self._closed.wait(NO_WORKER_SECONDS / 30) and not self._failure.done():
            if self._threads():
                last_seen = monotonic()
            elif monotonic() - last_seen > NO_WORKER_SECONDS:
                self._fail(f"has had no worker for {NO_WORKER_SECONDS:g} seconds. {_NEEDS}")

    def _refuse(self, strangers: list[str]) -> None:
        cause = (
            f"crewsolve is missing or differs from this copy on the Dask worker {' and '.join(strangers)}."
        )
        self._stop(BadInput(cause, hint="Install this very copy on every worker, and restart them."))

    def _fail(self, what: str) -> None:
        self._stop(WorkerDied(f"The Dask cluster at {self._address} {what}"))

    def _stop(self, error: Exception) -> None:
        with suppress(InvalidStateError):
            self._failure.set_result(error)
        for future in self._pending.copy():
            with suppress(InvalidStateError):
                future.set_exception(self._failure.result())


def _guard(expected: str) -> Callable[[bytes], tuple[str, Any]]:
    """A function that gives a pickled task's result, or else the name of a worker with another crewsolve.

    It is nested so that Dask sends its code, and it runs even where crewsolve is older or missing.
    """

    def guarded(task: bytes, dask_worker: Any = None) -> tuple[str, Any]:
        import distributed

        is_same = False
        with suppress(ImportError):
            from crewsolve.support.package import fingerprint as own_fingerprint

            is_same = own_fingerprint() == expected
        if is_same:
            return "", pickle.loads(task)()
        worker = dask_worker or distributed.get_worker()
        name = "" if worker.name == worker.address else f"{worker.name} "
        return f"{name}at {worker.address}", None

    return guarded


@contextmanager
def _silenced(*names: str) -> Iterator[None]:
    """Dask logs a traceback for every lost connection, which would bury the error that matters."""
    levels = {logger: logger.level for logger in map(logging.getLogger, names)}
    for logger in levels:
        logger.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        for logger, level in levels.items():
            logger.setLevel(level)
