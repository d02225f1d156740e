"""All that touches Numba. Use it through `compiling`.

Left to itself, Numba optimises each function and makes machine code of it, and again for every caller up the
chain. Here that is done once, for an entry point with all that it calls: it is quicker, and so is the code.
"""

from collections.abc import Callable
from functools import cache
from typing import Any
from unittest.mock import patch

import numba
from llvmlite import binding as llvm
from llvmlite import ir
from numba.core import cgutils, config
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Flags, compile_extra
from numba.core.compiler_lock import global_compiler_lock
from numba.core.imputils import RefType, iternext_impl
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate
from numba.extending import intrinsic, lower_builtin, models, register_model

from crewsolve.support.machine_code import MachineCode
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


class _Part(JITCodeLibrary):  # type: ignore[misc]
    """A function that is only translated, to be linked into its callers."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self.codegen._data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _Whole(JITCodeLibrary):  # type: ignore[misc]
    """An entry point. LLVM is told that nothing else calls its parts, so that it may reshape them."""

    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if function.linkage == llvm.Linkage.linkonce_odr:
                # Merely internal, it would keep its name, and later code would be linked to the reshaped one.
                function.linkage = llvm.Linkage.private
        super()._optimize_final_module()


@cache  # The results own the machine code.
def _compile(function: Callable[..., Any], kinds: tuple[Any, ...], returned: Any, whole: bool) -> Any:
    typing, target, flags = cpu_target.typing_context, cpu_target.target_context, Flags()
    cpu_target.options.parse_as_flags(flags, _OPTIONS | {"nopython": True})
    flags.no_compile = True
    with global_compiler_lock:
        library = (_Whole if whole else _Part)(target.codegen(), function.__name__)
        library.enable_object_caching()
        return compile_extra(typing, target, function, kinds, returned, flags, {}, library)


def compile_entry_point(function: Callable[..., Any]) -> tuple[MachineCode, int]:
    """The code to keep, and the address at which it can be called now."""
    cpu_target.target_context.refresh()
    *kinds, returned = map(_numba_type, function.__annotations__.values())
    result = _compile(function, tuple(kinds), returned, True)
    library, symbol = result.library, result.fndesc.llvm_func_name
    short = getattr(function, "has_short_loops", False)
    with global_compiler_lock, patch.multiple(config, LOOP_VECTORIZE=not short, SLP_VECTORIZE=short):
        address = library.get_pointer_to_function(symbol)
    module = llvm.parse_assembly(library.get_llvm_str())
    declared = [each.name for each in (*module.functions, *module.global_variables) if each.is_declaration]
    object_file, _ = library.serialize_using_object_code()[2]
    code = MachineCode(symbol, [name for name in declared if not name.startswith("llvm.")], object_file)
    return code, address


def _numba_type(kind: Any) -> Any:
    return _PLAIN_TYPES.get(kind) or Reference(kind)


def type_of(function: Callable[..., Any], is_instruction: bool) -> Any:
    """Teach Numba the function, and return the type by which it knows it."""
    if is_instruction:
        return known_type(_instruction(*_INSTRUCTIONS[function.__name__]))

    class Call(AbstractTemplate):  # type: ignore[misc]
        key = function

        def generic(self, kinds: tuple[Any, ...], named: object) -> Any:
            return _compile(function, tuple(map(types.unliteral, kinds)), None, False).signature

    def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        part = _compile(function, signature.args, None, False)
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
