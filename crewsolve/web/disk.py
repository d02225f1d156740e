"""The store of `crewsolve serve`: a folder on the disk, which other servers may be using too."""

import os
import stat
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import RLock

from filelock import FileLock

from crewsolve.support.fence import inside_fence


class Disk:
    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self._turn = RLock()  # Reads take it too, since Windows cannot replace a file that is open.
        self._other_servers = FileLock(self.path / ".crewsolve.lock", timeout=10, thread_local=False)

    def names(self, within: str) -> list[str]:
        folder = inside_fence(self.path / within)
        return [within + name for name in os.listdir(folder)] if folder.is_dir() else []

    def stamp(self, name: str) -> Hashable:
        try:
            found = os.stat(os.path.join(self.path, name))
        except (OSError, ValueError):
            return None
        # Opening a pipe or a device could wait for ever.
        return (
            (found.st_mtime_ns, found.st_ctime_ns, found.st_size, found.st_ino)
            if stat.S_ISREG(found.st_mode)
            else None
        )

    def read(self, name: str, most: int) -> bytes:
        with self._turn, inside_fence(self.path / name).open("rb") as file:
            return file.read(most)

    def write(self, name: str, data: bytes) -> None:
        path = inside_fence(self.path / name)
        draft = inside_fence(path.with_name(".crewsolve.tmp"))
        with self.changing():
            path.parent.mkdir(exist_ok=True)
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)

    def move(self, name: str, new_name: str) -> None:
        path, new_path = inside_fence(self.path / name), inside_fence(self.path / new_name)
        with self.changing():
            new_path.parent.mkdir(exist_ok=True)
            path.rename(new_path)

    @contextmanager
    def changing(self) -> Iterator[None]:
        with self._turn, self._other_servers:
            yield
