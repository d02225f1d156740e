"""Answers kept for an attempt as it stands, so that a second phone or a reload need not wait."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Generic, TypeVar

from crewsolve.formats.files import Entry
from crewsolve.formats.text.writer import record_to_text, view_to_text
from crewsolve.support.deadline import Deadline

T = TypeVar("T")


class Memo(Generic[T]):
    def __init__(self, size: int) -> None:
        self._size, self._lock = size, Lock()
        self._answers: dict[Hashable, T] = {}

    def kept(self, entry: Entry) -> T | None:
        return self._answers.get(_key(entry))

    def answer(self, entry: Entry, deadline: Deadline, work: Callable[[], T]) -> T:
        """What is kept, or else what `work` gives. That is not kept if it was cut short."""
        if (found := self.kept(entry)) is not None:
            return found
        found = work()
        if not deadline.passed:
            with self._lock:
                self._answers[_key(entry)] = found
                if len(self._answers) > self._size:
                    del self._answers[next(iter(self._answers))]
        return found


def _key(entry: Entry) -> str:
    return view_to_text(entry.view, entry.told) if entry.view else record_to_text(entry.read())
