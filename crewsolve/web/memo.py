"""Answers kept for an attempt as it stands, so that a second phone or a reload need not wait."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Generic, TypeVar

from crewsolve.formats.text.writer import record_to_text, view_to_text
from crewsolve.model.view import View
from crewsolve.records.record import Record
from crewsolve.support.deadline import Deadline

T = TypeVar("T")


class Memo(Generic[T]):
    def __init__(self, size: int) -> None:
        self._size, self._lock = size, Lock()
        self._answers: dict[Hashable, T] = {}

    def kept(self, source: Record | View) -> T | None:
        return self._answers.get(_key(source))

    def answer(self, source: Record | View, deadline: Deadline, work: Callable[[], T]) -> T:
        """What is kept, or else what `work` gives. That is not kept if it was cut short."""
        if (found := self.kept(source)) is not None:
            return found
        found = work()
        if not deadline.passed:
            with self._lock:
                self._answers[_key(source)] = found
                if len(self._answers) > self._size:
                    del self._answers[next(iter(self._answers))]
        return found


def _key(source: Record | View) -> str:
    return view_to_text(source) if isinstance(source, View) else record_to_text(source)
