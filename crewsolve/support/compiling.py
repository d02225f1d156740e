"""Compiled functions, and structs that Python and compiled code share.

Numba is imported only if something has to be compiled, as loading it takes longer than most commands.
"""

import ctypes
import mmap
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, update_wrapper
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any, TypeVar, cast, get_args

from crewsolve.support import compile_cache
from crewsolve.support.machine_code import link

F = TypeVar("F", bound=Callable[..., Any])
R = TypeVar("R", bound="Struct")
if TYPE_CHECKING:
    Byte = int
else:
    Byte = ctypes.c_uint8

_NUMBERS: dict[object, Any] = {
    int: ctypes.c_int64,
    float: ctypes.c_double,
    bool: ctypes.c_bool,
    bytes: ctypes.c_char_p,
}


class Struct(ctypes.Structure):
    """Fixed memory with named fields. Compiled code gets it by reference."""


def struct(cls: type[R]) -> type[R]:
    """Lay out a Struct from its annotations: `int` is 64 bits, `Annotated[list[T], n]` is n of T."""

    def c_type(annotation: Any) -> Any:
        if parts := get_args(annotation):
            return c_type(get_args(parts[0])[0]) * parts[1]
        return _NUMBERS.get(annotation, annotation)

    cls._fields_ = [(name, c_type(annotation)) for name, annotation in cls.__annotations__.items()]
    return cls


def zeroed(cls: type[R]) -> R:
    """A struct full of zeros, whose memory is claimed only as it is touched."""
    memory = mmap.mmap(-1, ctypes.sizeof(cls), access=mmap.ACCESS_COPY)
    fresh = cls.from_buffer(memory)
    fresh.mapping = memory
    return fresh


def use_large_pages(whole: Struct) -> None:
    """For one from `zeroed` of which much is used: large pages are quicker to reach, but slow to claim."""
    with suppress(AttributeError, OSError):  # Only Linux takes this hint.
        whole.mapping.madvise(mmap.MADV_HUGEPAGE)


def _compiler() -> ModuleType:
    return import_module("crewsolve.support.compiler")


class _Compilable:
    """A function that is made known to Numba when Numba first meets it. Python can call it too."""

    def __init__(self, function: Callable[..., Any], is_instruction: bool, home: str = "") -> None:
        update_wrapper(self, function)
        self._function, self._is_instruction, self._home = function, is_instruction, home

    def __call__(self, *arguments: Any) -> Any:
        return self._function(*arguments)

    @cached_property
    def _numba_type_(self) -> object:
        if self._home:
            return _compiler().known_type(getattr(import_module(self._home), self._function.__name__))
        return _compiler().type_of(self._function, self._is_instruction)


def compiled(function: F) -> F:
    """A function that compiled code calls."""
    return cast(F, _Compilable(function, is_instruction=False))


def instruction(function: F) -> F:
    """A function that `compiler` spells out in machine instructions. Its body says what they do."""
    return cast(F, _Compilable(function, is_instruction=True))


def spelled_out_in(module: str) -> Callable[[F], F]:
    """As `instruction`, for one whose Numba intrinsic has the same name in `module`."""

    def declare(function: F) -> F:
        return cast(F, _Compilable(function, is_instruction=True, home=module))

    return declare


def short_loops(function: F) -> F:
    """For an entry point whose loops have few rounds: vectors then pay within a round, not across rounds."""
    vars(function)["has_short_loops"] = True
    return function


def entry_point(function: F) -> F:
    """A function that Python calls with numbers, bytes and structs.

    It is compiled at once, or loaded from the cache. It runs without the interpreter's lock.
    """
    kinds = dict(function.__annotations__)
    returned = _NUMBERS.get(kinds.pop("return"), ctypes.c_void_p)
    code = compile_cache.load(function)
    address = code and link(code)
    if not address:
        code, address = _compiler().compile_entry_point(function)
        compile_cache.save(function, code)
    # Numba's calling convention: a status comes back, and the result and any exception through pointers.
    outputs = ctypes.POINTER(returned), ctypes.c_void_p
    inputs = [_NUMBERS.get(kind) or ctypes.POINTER(kind) for kind in kinds.values()]
    native = ctypes.CFUNCTYPE(ctypes.c_int, *outputs, *inputs)(address)
    exception = ctypes.byref(ctypes.c_void_p())  # Written, but never read.

    def call(*arguments: Any) -> Any:
        if native(result := returned(), exception, *arguments) not in (0, -2):  # -2 stands for None.
            raise RuntimeError(f"Compiled code raised an exception in {function.__name__}.")
        return result.value

    return cast(F, update_wrapper(call, function))
