"""A folder outside which no file may be opened on behalf of input, for as long as a server handles it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from crewsolve.support.errors import BadInput

_folder: ContextVar[Path | None] = ContextVar("fence", default=None)


@contextmanager
def fenced(folder: Path) -> Iterator[None]:
    token = _folder.set(folder.resolve())
    try:
        yield
    finally:
        _folder.reset(token)


def inside_fence(path: Path) -> Path:
    """The path, unless it leads out of the fenced folder, by a link or otherwise. Raises BadInput."""
    folder = _folder.get()
    if folder and ("\0" in str(path) or not Path(os.path.realpath(path)).is_relative_to(folder)):
        raise BadInput("That file is outside the folder that is served.", hint="Copy it into the folder.")
    return path
