"""Loading the compiled crew, which the first time means compiling it."""

import sys
from importlib import import_module

from crewsolve.analysis.engines import compile_engine, needs_compiling
from crewsolve.support.compile_cache import is_compiled

_COMPILED = "crewsolve.crew.simulator"


def crew_needs_compiling() -> bool:
    """Its certainties rest on the search, so that counts too."""
    return (_COMPILED not in sys.modules and not is_compiled("crew")) or needs_compiling()


def compile_crew() -> None:
    """Fill the compile cache if it needs that, so that workers do not each compile the crew."""
    if crew_needs_compiling():
        import_module(_COMPILED)
        compile_engine()
