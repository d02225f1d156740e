"""Compiled functions, and structs that Python and compiled code share.

Numba is imported only if something has to be compiled, as loading it takes longer than most commands.
"""

import ctypes
from collections.abc import Callable
from functools import cache, cached_property, update_wrapper
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any, TypeVar, cast, get_args

from crewsolve.support import compile_cache, memory
from crewsolve.support.package import data_folder
from crewsolve.support.target import BUILDING_SITE, IN_BROWSER

F = TypeVar("F", bound=Callable[..., Any])
R = TypeVar("R", bound="Struct")
if TYPE_CHECKING:
    Byte = int
    Int32 = int
else:
    Byte = ctypes.c_uint8
    Int32 = ctypes.c_int32

_NUMBERS: dict[object, Any] = {
    int: ctypes.c_int64,
    float: ctypes.c_double,
    bool: ctypes.c_bool,
    bytes: ctypes.c_char_p,
}

SIDE_MODULE = "kernels.wasm"  # In a site's data folder: every entry point, as WebAssembly.
SITE_ENTRY_POINTS: list[Callable[..., Any]] = []  # Those that have been imported while a site is built.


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
    buffer = memory.zeros(ctypes.sizeof(cls))
    fresh = cls.from_buffer(buffer)
    fresh.mapping = buffer
    return fresh


def use_large_pages(whole: Struct) -> None:
    """For one from `zeroed` of which much is used: large pages are quicker to reach, but slow to claim."""
    memory.prefer_large_pages(whole.mapping)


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
    if BUILDING_SITE:
        SITE_ENTRY_POINTS.append(function)
        return function
    kinds = dict(function.__annotations__)
    returned = _NUMBERS.get(kinds.pop("return"), ctypes.c_void_p)
    # Numba's calling convention: a status comes back, and the result and any exception through pointers.
    outputs = ctypes.POINTER(returned), ctypes.c_void_p
    inputs = [_NUMBERS.get(kind) or ctypes.POINTER(kind) for kind in kinds.values()]
    native = ctypes.CFUNCTYPE(ctypes.c_int, *outputs, *inputs)(_address(function))
    exception = ctypes.byref(ctypes.c_void_p())  # Written, but never read.

    def call(*arguments: Any) -> Any:
        if native(result := returned(), exception, *arguments) not in (0, -2):  # -2 stands for None.
            raise RuntimeError(f"An internal check failed in {symbol_of(function)}.")
        return result.value

    return cast(F, update_wrapper(call, function))


def symbol_of(function: Callable[..., Any]) -> str:
    return f"{function.__module__}.{function.__name__}".replace(".", "_")


def object_file_of(function: Callable[..., Any]) -> bytes:
    """An entry point's code for the target, from the cache or compiled now."""
    if not (code := compile_cache.load(function)):
        code = _compiler().compile_entry_point(function, symbol_of(function))
        compile_cache.save(function, code)
    return code


def _address(function: Callable[..., Any]) -> int:
    if IN_BROWSER:
        return cast(int, ctypes.cast(_side_module()[symbol_of(function)], ctypes.c_void_p).value)
    from crewsolve.support.machine_code import link

    return link(object_file_of(function), symbol_of(function))


@cache
def _side_module() -> ctypes.CDLL:
    return ctypes.CDLL(str(data_folder() / SIDE_MODULE))
