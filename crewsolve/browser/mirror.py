"""The folder as one worker has it. The real one is kept by static/browser/database.js."""

import shutil
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path


class Mirror:
    """A store in memory, which lists its changes so that the worker can save them or take them back."""

    def __init__(self, path: Path) -> None:
        shutil.rmtree(path, ignore_errors=True)  # In the worker's memory, from an earlier mirror.
        self.path = path
        self.files: dict[str, bytes] = {}
        self._before: dict[str, bytes | None] = {}

    def names(self, within: str) -> list[str]:
        return [name for name in self.files if name.startswith(within) and "/" not in name[len(within) :]]

    def stamp(self, name: str) -> bytes | None:
        return self.files.get(name.removeprefix(f"{self.path}/"))

    def read(self, name: str, most: int) -> bytes:
        return self.files[name][:most]

    def write(self, name: str, data: bytes) -> None:
        self._change(name, data)

    def move(self, name: str, new_name: str) -> None:
        self._change(new_name, self.files[name])
        self._change(name, None)

    def changing(self) -> AbstractContextManager[object]:
        """No lock is needed: a call whose files another has changed meanwhile is taken back and run again."""
        return nullcontext()

    def receive(self, name: str, data: bytes | None) -> None:
        """Take over a file as it is saved. None stands for one that is gone."""
        if data is None:
            self.files.pop(name, None)
        else:
            self.files[name] = data
        if name.lower().endswith(".toml"):  # The readers open mission files by their paths.
            file = self.path / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.unlink(missing_ok=True) if data is None else file.write_bytes(data)

    def unsaved(self) -> dict[str, bytes | None]:
        return {name: now for name, old in self._before.items() if (now := self.files.get(name)) != old}

    def settle(self, *, saved: bool) -> None:
        for name, data in () if saved else self._before.items():
            self.receive(name, data)
        self._before.clear()

    def _change(self, name: str, data: bytes | None) -> None:
        self._before.setdefault(name, self.files.get(name))
        self.receive(name, data)
