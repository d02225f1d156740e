"""Long work that gives way. In a browser one thread does it all: it stops for each tap, and begins again.

Outside `interruptible`, nothing here has any effect.
"""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple, TypeVar, cast

T = TypeVar("T")
Pieces = deque[tuple[object, object]]  # Questions with their answers.


class Interrupted(BaseException):
    """Ends the work at once, as Ctrl-C would."""


class _Work(NamedTuple):
    is_called_off: Callable[[], bool]
    pieces: Pieces


_current: ContextVar[_Work | None] = ContextVar("work", default=None)


@contextmanager
def interruptible(is_called_off: Callable[[], bool], pieces: Pieces) -> Iterator[None]:
    """`pieces` collects the finished parts, for when the work is begun again."""
    token = _current.set(_Work(is_called_off, pieces))
    try:
        yield
    finally:
        _current.reset(token)


def is_interruptible() -> bool:
    return _current.get() is not None


def give_way() -> None:
    """Every look at a deadline calls this. So must a long loop that has none."""
    if (work := _current.get()) and work.is_called_off():
        raise Interrupted


def piece(question: object, find: Callable[[], T], is_cut_short: Callable[[], bool]) -> T:
    """A part of long work whose answer depends on `question` alone, unless it is cut short."""
    if not (work := _current.get()):
        return find()
    for known, answer in work.pieces:
        if known == question:
            return cast(T, answer)
    found = find()
    if not is_cut_short():
        work.pieces.append((question, found))
    return found
