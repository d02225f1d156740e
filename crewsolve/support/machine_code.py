"""Run compiled code without Numba, through LLVM's own loader."""

from typing import NamedTuple

from llvmlite import binding as llvm

_engines: list[object] = []  # They own the loaded code.


class MachineCode(NamedTuple):
    symbol: str  # The function to call.
    imports: list[str]  # The functions that it calls and does not contain, such as `exp`.
    object_file: bytes


def processor() -> str:
    """What machine code has to fit."""
    return f"{llvm.get_process_triple()} {llvm.get_host_cpu_name()} {llvm.get_host_cpu_features().flatten()}"


def link(code: MachineCode) -> int | None:
    """The function's address, or None if it needs a part of Numba that is not loaded."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine()
    _engines.append(engine := llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine))
    if not all(map(llvm.address_of_symbol, code.imports)):
        return None
    engine.add_object_file(llvm.ObjectFileRef.from_data(code.object_file))
    engine.finalize_object()
    return int(engine.get_function_address(code.symbol))
