"""All that touches Numba. Use it through `compiling`.

Left to itself, Numba optimises each function and makes machine code of it, and again for every caller up the
chain. Here it only translates to LLVM's language, and `machine_code` does the rest once, for an entry point
with all that it calls: it is quicker, and so is the code. Numba documents neither `compile_extra` nor
`CodeLibrary`, so pyproject.toml allows only the versions that are tested.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import numba
from llvmlite import binding as llvm
from llvmlite import ir
from numba.core import cgutils
from numba.core.codegen import CodeLibrary
from numba.core.compiler import Flags, compile_extra
from numba.core.compiler_lock import global_compiler_lock
from numba.core.imputils import RefType, iternext_impl
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate
from numba.extending import intrinsic, lower_builtin, models, register_model

from crewsolve.support.machine_code import object_file
from crewsolve.support.references import Reference

types: Any = numba.types

# Compiled code allocates nothing, so it needs no reference counts, and it never divides by zero.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True, "no_cpython_wrapper": True}
_PLAIN_TYPES: dict[object, Any] = {
    int: types.int64,
    float: types.float64,
    bool: types.boolean,
    bytes: types.CPointer(types.int8),
    None: types.none,
}


class _Translation(CodeLibrary):  # type: ignore[misc]
    """Keeps what Numba makes of one function as it is, with the translations of those that it calls."""

    def __init__(self, name: str) -> None:
        super().__init__(cpu_target.target_context.codegen(), name)
        self.text = ""
        self.callees: list[Any] = []

    def add_ir_module(self, module: Any) -> None:
        assert not self.text, "Without wrappers a function is one module."
        self.text = cgutils.normalize_ir_text(str(module))

    def add_linking_library(self, library: Any) -> None:
        self.callees.append(library)

    def finalize(self) -> None:
        pass

    def get_llvm_str(self) -> str:
        return self.text

    def get_function(self, name: str) -> Any:
        return llvm.parse_assembly(self.text).get_function(name)

    def get_asm_str(self) -> str:
        raise NotImplementedError("Machine code is made only of a whole entry point.")


@cache
def _translate(function: Callable[..., Any], kinds: tuple[Any, ...], returned: Any) -> Any:
    typing, target, flags = cpu_target.typing_context, cpu_target.target_context, Flags()
    cpu_target.options.parse_as_flags(flags, _OPTIONS | {"nopython": True})
    flags.no_compile = True
    return compile_extra(
        typing, target, function, kinds, returned, flags, {}, _Translation(function.__name__)
    )


@global_compiler_lock  # type: ignore[untyped-decorator]
def compile_entry_point(function: Callable[..., Any], symbol: str) -> bytes:
    """An object file whose only public function is this one, under the name `symbol`."""
    cpu_target.target_context.refresh()
    *kinds, returned = map(_numba_type, function.__annotations__.values())
    result = _translate(function, tuple(kinds), returned)
    libraries = [result.library]
    for library in libraries:  # Numba's own, for such as `min`, already hold all that they call.
        libraries += [
            each for each in dict.fromkeys(getattr(library, "callees", ())) if each not in libraries
        ]
    whole, *parts = (llvm.parse_assembly(library.get_llvm_str()) for library in libraries)
    for part in parts:
        whole.link_in(part)
    whole.get_function(result.fndesc.llvm_func_name).name = symbol
    return object_file(whole, symbol, short_loops=getattr(function, "has_short_loops", False))


def _numba_type(kind: Any) -> Any:
    return _PLAIN_TYPES.get(kind) or Reference(kind)


def type_of(function: Callable[..., Any], is_instruction: bool) -> Any:
    """Teach Numba the function, and return the type by which it knows it."""
    if is_instruction:
        return known_type(_instruction(*_INSTRUCTIONS[function.__name__]))

    class Call(AbstractTemplate):  # type: ignore[misc]
        key = function

        def generic(self, kinds: tuple[Any, ...], named: object) -> Any:
            return _translate(function, tuple(map(types.unliteral, kinds)), None).signature

    def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        part = _translate(function, signature.args, None)
        context.add_linking_libs([part.library])
        return context.call_internal(builder, part.fndesc, signature, arguments)

    lower_builtin(function, types.VarArg(types.Any))(call)
    cpu_target.target_context.refresh()
    return types.Function(Call)


def known_type(known: object) -> Any:
    cpu_target.target_context.refresh()
    return cpu_target.typing_context.resolve_value_type(known)


def _instruction(returned: Any, emit: Callable[[Any, Any], Any]) -> Any:
    def typed(context: Any, bits: Any) -> Any:
        return returned(types.int64), lambda context, builder, signature, args: emit(builder, args[0])

    return intrinsic(typed)


# A loop over bits is an iterator whose whole state is a pointer to the bits that are left.
class _Members(types.SimpleIteratorType):  # type: ignore[misc]
    pass


@register_model(_Members)
class _MembersModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, ir.IntType(64).as_pointer())


def _next_member(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    left = builder.load(args[0])
    result.set_valid(builder.icmp_signed("!=", left, left.type(0)))
    result.yield_(builder.cttz(left, _ZERO_IS_ALLOWED))
    builder.store(builder.and_(left, builder.sub(left, left.type(1))), args[0])


lower_builtin("iternext", _Members)(iternext_impl(RefType.UNTRACKED)(_next_member))

_ZERO_IS_ALLOWED = ir.IntType(1)(0)  # LLVM's "is_zero_poison", switched off.
_INSTRUCTIONS = {
    "size": (types.int64, lambda builder, bits: builder.ctpop(bits)),
    "lowest_index": (types.int64, lambda builder, bits: builder.cttz(bits, _ZERO_IS_ALLOWED)),
    "_leading_zeros": (types.int64, lambda builder, bits: builder.ctlz(bits, _ZERO_IS_ALLOWED)),
    "members": (_Members("members", types.int64), cgutils.alloca_once_value),
}
