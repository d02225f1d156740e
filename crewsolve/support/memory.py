"""Memory for large tables. It is claimed only as it is touched, so an easy search uses next to none."""

import ctypes
import mmap
import weakref
from collections import defaultdict
from contextlib import suppress
from typing import Any

from crewsolve.support.target import FOR_BROWSER, IN_BROWSER

_LINE = 64  # Of the processor's cache, in bytes.
_released: defaultdict[int, list[int]] = defaultdict(list)  # A browser's free blocks, by size.


def table_size(entries: int) -> int:
    """The length for a table that has so many `entries` on a computer. A phone has less memory."""
    return entries // 4 if FOR_BROWSER else entries


def zeros(size: int) -> Any:
    """A buffer of so many bytes."""
    return _from_heap_end(size) if IN_BROWSER else mmap.mmap(-1, size, access=mmap.ACCESS_COPY)


def prefer_large_pages(buffer: Any) -> None:
    with suppress(AttributeError, OSError):  # Only Linux takes this hint.
        buffer.madvise(mmap.MADV_HUGEPAGE)


def _from_heap_end(size: int) -> Any:
    """Emscripten's `mmap` and `calloc` write to every page, whereas memory that has just grown is zero."""
    if _released[size]:
        address = ctypes.memset(_released[size].pop(), 0, size)
    else:
        grow = ctypes.CFUNCTYPE(ctypes.c_size_t, ctypes.c_ssize_t)(("sbrk", ctypes.CDLL(None)))
        if (end := grow(size + _LINE)) == ctypes.c_size_t(-1).value:
            raise MemoryError
        address = end + -end % _LINE
    buffer = (ctypes.c_char * size).from_address(address)
    weakref.finalize(buffer, _released[size].append, address)
    return buffer
