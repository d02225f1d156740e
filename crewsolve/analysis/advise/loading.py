"""Loading the compiled crew, which the first time means compiling it."""

import sys
from importlib import import_module

from crewsolve.support.compile_cache import is_compiled

_COMPILED = "crewsolve.crew.desk"


def crew_needs_compiling() -> bool:
    return _COMPILED not in sys.modules and not is_compiled("crew")


def compile_crew() -> None:
    """Fill the compile cache if it needs that, so that workers do not each compile the crew."""
    if crew_needs_compiling():
        import_module("crewsolve.crew.thinking")
