"""From LLVM's language to an object file for the target, and from that to code that runs, without Numba."""

import re
from functools import cache
from typing import Any

from llvmlite import binding as llvm

from crewsolve.support.target import FOR_BROWSER

_NUMBAS_RUN_TIME = re.compile("numba_|NRT_|_?Py")
_engines: list[object] = []  # They own the loaded code.


@cache
def processor() -> tuple[str, str, str]:
    """What machine code has to fit: a triple, a processor's name and its features."""
    if FOR_BROWSER:
        return "wasm32-unknown-emscripten", "generic", "+simd128"
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()


def _machine() -> Any:
    triple, name, features = processor()
    if FOR_BROWSER:
        llvm.initialize_all_targets()
        llvm.initialize_all_asmprinters()
        return llvm.Target.from_triple(triple).create_target_machine(name, features, opt=3, reloc="pic")
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    reloc = "static" if triple.startswith("x86") else "default"
    return llvm.Target.from_triple(triple).create_target_machine(name, features, opt=3, reloc=reloc, jit=True)


def object_file(module: Any, symbol: str, *, short_loops: bool) -> bytes:
    """LLVM is told that nothing but `symbol` is called from outside, so that it may reshape all else."""
    machine = _machine()
    module.triple, module.data_layout = processor()[0], str(machine.target_data)
    for each in (*module.functions, *module.global_variables):
        if not each.is_declaration and each.name != symbol:
            each.linkage = llvm.Linkage.private
    module.verify()

    # Numba's loops come out in a shape that the vectoriser knows only once they have been tidied.
    tidier = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=0))
    tidying = tidier.getModulePassManager()
    tidying.add_loop_rotate_pass()
    tidying.add_instruction_combine_pass()
    tidying.add_jump_threading_pass()
    tidying.run(module, tidier)

    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_vectorization, tuning.slp_vectorization = not short_loops, short_loops
    optimiser = llvm.create_pass_builder(machine, tuning)
    optimiser.getModulePassManager().run(module, optimiser)

    for each in (*module.functions, *module.global_variables):
        if each.is_declaration and _NUMBAS_RUN_TIME.match(each.name):  # Loading it would end the process.
            raise TypeError(f"{symbol} needs {each.name}, but compiled code runs without Numba and Python.")
    return bytes(machine.emit_object(module))


def link(code: bytes, symbol: str) -> int:
    """Load an object file, and give the address of its function."""
    _engines.append(engine := llvm.create_mcjit_compiler(llvm.parse_assembly(""), _machine()))
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    return int(engine.get_function_address(symbol))
