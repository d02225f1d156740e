"""Work off the event loop, in lanes of limited width, stopped when its asker leaves."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from threading import BoundedSemaphore
from typing import TypeVar

from crewsolve.support.deadline import Deadline

T = TypeVar("T")


class Busy(Exception):
    """The lane is full."""


class Lane:
    """Each job has a thread of its own, so none waits behind a slow one. One too many is refused."""

    def __init__(self, width: int, seconds: float) -> None:
        self._threads, self._places, self._seconds = (
            ThreadPoolExecutor(width),
            BoundedSemaphore(width),
            seconds,
        )

    async def run(self, job: Callable[[Deadline], T], asker_left: Callable[[], Awaitable[object]]) -> T:
        if not self._places.acquire(blocking=False):
            raise Busy
        deadline = Deadline(self._seconds)
        running = self._threads.submit(job, deadline)
        running.add_done_callback(lambda _: self._places.release())
        watching = asyncio.ensure_future(asker_left())
        watching.add_done_callback(lambda _: deadline.cancel())
        try:
            return await asyncio.wrap_future(running)
        finally:
            watching.cancel()  # This also stops the job when the server shuts down.
