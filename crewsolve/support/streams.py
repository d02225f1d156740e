"""Standard streams that a command can rely on, whatever their encoding and even if they were closed."""

import codecs
import io
import os
import sys
import unicodedata
from typing import Any, TextIO

from crewsolve.support.errors import BadInput

_STAND_INS = {
    "✓": "+",
    "✗": "x",
    "…": "~",
    "Ω": "O",
    "±": "~",
    "·": "-",
    "–": "-",
    "─": "-",
    "█": "#",
    "▄": "_",
    "░": ":",
}


def prepare_streams() -> None:
    """Call this first. Raises BadInput if there is nowhere to print."""
    if sys.stdin is None:
        _fill(0)
        sys.stdin = io.TextIOWrapper(io.BufferedReader(_ClosedInput()), "utf-8")
    if sys.stderr is None:
        sys.stderr = open(_fill(2), "w", encoding="utf-8")  # noqa: SIM115
    if sys.stdout is None:
        raise BadInput("Standard output is closed, so nothing can be printed.")
    use_stand_ins(sys.stdout)
    use_stand_ins(sys.stderr)


def _fill(descriptor: int) -> int:
    """Put the null device there, or the next file to be opened would become the workers' stream."""
    os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    os.set_inheritable(descriptor, True)
    return descriptor


def use_stand_ins(stream: TextIO) -> None:
    """Have the stream print something similar for each character that its encoding lacks."""
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors="crewsolve")


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    """ASCII of the same width, so that columns stay aligned."""
    from rich.cells import cell_len

    assert isinstance(error, UnicodeEncodeError)
    letter = error.object[error.start]
    bare = unicodedata.normalize("NFD", letter)[0]
    return _STAND_INS.get(letter, bare if bare.isascii() else "?" * cell_len(letter)), error.start + 1


codecs.register_error("crewsolve", _stand_in)


class _ClosedInput(io.RawIOBase):
    """An error only for the command that reads it."""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        raise BadInput("Standard input is closed, so nothing can be read.")
