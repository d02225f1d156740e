"""The glue to Numba: compiled functions, and structs that Python and compiled code share."""

import ctypes
from collections.abc import Callable, Sequence
from typing import Any, TypeVar, cast, get_args

import numba
import numpy as np
from numba.extending import register_jitable

from crewsolve.support.compile_cache import cache_folder

F = TypeVar("F", bound=Callable[..., Any])
R = TypeVar("R", bound="Struct")

# Compiled code allocates nothing, so it needs no reference counts, and it never divides by zero.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True, "nogil": True}
_CACHE_LINE = 64
_dispatchers: list[object] = []  # They own the machine code.


class Struct(ctypes.Structure):
    """Fixed memory with named fields. Compiled code gets it by reference."""


def struct(cls: type[R]) -> type[R]:
    """Lay out a Struct from its annotations: `int` is 64 bits, `Annotated[list[T], n]` is n of T."""

    def c_type(annotation: Any) -> Any:
        if parts := get_args(annotation):
            return c_type(get_args(parts[0])[0]) * parts[1]
        return ctypes.c_int64 if annotation is int else annotation

    cls._fields_ = [(name, c_type(annotation)) for name, annotation in cls.__annotations__.items()]
    return cls


def allocate(cls: type[R]) -> tuple[R, Sequence[R]]:
    """A zeroed struct, as Python sees it and as entry points take it. Memory is claimed as it is touched."""
    size = ctypes.sizeof(cls)
    raw = np.zeros(size + _CACHE_LINE, np.uint8)
    memory = raw[-raw.ctypes.data % _CACHE_LINE :][:size]
    return cls.from_buffer(memory.data), cast(Sequence[R], memory.view(np.dtype(cls)))


def compiled(function: F) -> F:
    """A function that only compiled code calls."""
    return cast(F, register_jitable(**_OPTIONS)(function))


def entry_point(function: F) -> F:
    """A function that Python calls, with memory from `allocate` and integers. It is compiled at once."""
    signature = tuple(
        numba.int64 if kind is int else numba.from_dtype(np.dtype(get_args(kind)[0]))[::1]
        for name, kind in function.__annotations__.items()
        if name != "return"
    )
    folder, usual_folder = cache_folder(function.__module__.split(".")[1]), numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(folder)
    try:
        dispatcher = numba.njit([signature], cache=folder is not None, **_OPTIONS)(function)
    except Exception:
        # A full disk or a damaged cache file. A fault in the code itself is raised again here.
        dispatcher = numba.njit([signature], **_OPTIONS)(function)
    finally:
        numba.config.CACHE_DIR = usual_folder
    _dispatchers.append(dispatcher)
    # Past the dispatcher, which would work out the arguments' types on every call.
    return cast(F, dispatcher.get_overload(signature))
