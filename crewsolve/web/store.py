"""Where a folder's files are kept. The handlers know nothing more of it than this."""

from collections.abc import Hashable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Protocol


class Store(Protocol):
    """A name is a path within the folder, with "/" in it. A failure that may pass is an OSError."""

    path: Path  # Where mission files are looked for.

    def names(self, within: str) -> list[str]:
        """The files in the folder itself, for "", or in a subfolder such as "practice/"."""

    def stamp(self, name: str) -> Hashable:
        """Something that changes whenever the file does, found without reading it. None if it is missing."""

    def read(self, name: str, most: int) -> bytes:
        """Up to `most` bytes."""

    def write(self, name: str, data: bytes) -> None:
        """Write the file whole or not at all."""

    def move(self, name: str, new_name: str) -> None: ...

    def changing(self) -> AbstractContextManager[object]:
        """Held from reading a file to writing it back, so that nobody else writes. It can be nested."""
