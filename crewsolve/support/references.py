"""How Numba reads and writes a Struct: through a bare address, at the offsets that ctypes gave its fields.

Numba's own records test each index for being negative, and take any write for a change to every field. Here
each access is tagged with its field, so LLVM keeps the others in registers. No index may be negative.
"""

import ctypes
from operator import getitem, setitem
from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.core.imputils import lower_getattr_generic, lower_setattr_generic
from numba.core.typing.ctypes_utils import from_ctypes
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_getattr, infer_global
from numba.extending import lower_builtin, models, register_model

types: Any = numba.types
_BYTE = ir.IntType(8)


class Reference(types.Type):  # type: ignore[misc]
    """The type of a struct, or of the array in one field of a struct."""

    def __init__(self, target: Any, field: str = "") -> None:
        self.target = target
        super().__init__(field or f"{target.__module__}.{target.__name__}")

    def field(self, name: str) -> tuple[Any, str]:
        """Its type and its tag."""
        return _part(dict(self.target._fields_)[name], f"{self.name}.{name}")

    def item(self) -> tuple[Any, str]:
        return _part(self.target._type_, f"{self.name}[]")


def _part(target: Any, tag: str) -> tuple[Any, str]:
    if issubclass(target, ctypes.Structure):
        return Reference(target), tag
    return Reference(target, tag) if issubclass(target, ctypes.Array) else from_ctypes(target), tag


@register_model(Reference)
class _Address(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _BYTE.as_pointer())


@infer_getattr
class _TypeOfField(AttributeTemplate):  # type: ignore[misc]
    key = Reference

    def generic_resolve(self, whole: Reference, name: str) -> Any:
        return whole.field(name)[0]


@infer_global(getitem)
@infer_global(setitem)
@infer_global(len)
class _TypeOfArrayUse(AbstractTemplate):  # type: ignore[misc]
    def generic(self, kinds: tuple[Any, ...], named: object) -> Any:
        if not isinstance(array := kinds[0], Reference):
            return None
        item, index = array.item()[0], types.int64
        return {len: index(array), getitem: item(array, index), setitem: types.none(array, index, item)}[
            self.key
        ]


@lower_getattr_generic(Reference)
def _get_field(context: Any, builder: Any, whole: Reference, address: Any, name: str) -> Any:
    return _read(context, builder, *whole.field(name), _field_address(builder, whole, address, name))


@lower_setattr_generic(Reference)
def _set_field(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    whole, given = signature.args
    kind, tag = whole.field(name)
    value = context.cast(builder, args[1], given, kind)
    _write(context, builder, kind, tag, _field_address(builder, whole, args[0], name), value)


@lower_builtin(getitem, Reference, types.Integer)
def _get_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    array: Reference = signature.args[0]
    return _read(context, builder, *array.item(), _item_address(context, builder, array, args[0], args[1]))


@lower_builtin(setitem, Reference, types.Integer, types.Any)
def _set_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    array: Reference = signature.args[0]
    _write(context, builder, *array.item(), _item_address(context, builder, array, args[0], args[1]), args[2])
    return context.get_dummy_value()


@lower_builtin(len, Reference)
def _length(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return cgutils.intp_t(signature.args[0].target._length_)


def _field_address(builder: Any, whole: Reference, address: Any, name: str) -> Any:
    return builder.gep(address, [cgutils.intp_t(getattr(whole.target, name).offset)], inbounds=True)


def _item_address(context: Any, builder: Any, array: Reference, address: Any, index: Any) -> Any:
    if context.enable_boundscheck:
        cgutils.do_boundscheck(context, builder, index, cgutils.intp_t(array.target._length_))
    items = builder.bitcast(address, ir.ArrayType(_BYTE, ctypes.sizeof(array.target._type_)).as_pointer())
    return builder.bitcast(builder.gep(items, [index], inbounds=True), address.type)


def _read(context: Any, builder: Any, kind: Any, tag: str, address: Any) -> Any:
    if isinstance(kind, Reference):
        return address
    model = context.data_model_manager[kind]
    stored = builder.load(builder.bitcast(address, model.get_data_type().as_pointer()))
    _mark(builder, stored, tag)
    return model.from_data(builder, stored)


def _write(context: Any, builder: Any, kind: Any, tag: str, address: Any, value: Any) -> None:
    if isinstance(kind, Reference):
        cgutils.raw_memcpy(builder, address, value, cgutils.intp_t(1), ctypes.sizeof(kind.target))
    else:
        stored = context.data_model_manager[kind].as_data(builder, value)
        _mark(builder, builder.store(stored, builder.bitcast(address, stored.type.as_pointer())), tag)


def _mark(builder: Any, access: Any, tag: str) -> None:
    """LLVM's type-based alias analysis: accesses with different tags never meet."""
    node, offset = builder.module.add_metadata, ir.IntType(64)(0)
    field = node([tag, node(["fields"]), offset])
    access.set_metadata("tbaa", node([field, field, offset]))
