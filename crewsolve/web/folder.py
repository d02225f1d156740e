"""The folder that is served. An attempt's name is its file's, and after a colon its number in that file."""

import datetime
import hashlib
import io
import os
import re
from collections.abc import Hashable
from functools import lru_cache
from itertools import count
from pathlib import Path

from crewsolve.analysis.logbook.file_order import by_number
from crewsolve.formats.files import Entry
from crewsolve.formats.stream import MAX_BYTES, read_lines
from crewsolve.support.errors import BadInput
from crewsolve.web.store import Store
from crewsolve.web.stored import Stored

PRACTICE = "practice/"
DISCARDED = "discarded/"
SHARED = "shared/"  # Attempts that came by a link.
SUBFOLDERS = (PRACTICE, DISCARDED, SHARED)
IN_PLAY = "# Practice in progress: "  # Starts a file whose hands are still secret.

_NAME = re.compile(rf"((?:{'|'.join(SUBFOLDERS)})?([^/\0]{{0,250}}(?i:\.crew)))(?::([1-9][0-9]{{0,5}}))?")
_order = lru_cache(maxsize=1 << 16)(by_number)


def parted(name: str) -> tuple[str, int]:
    """The name of the file, and the attempt's number in it, or 0."""
    parts = _NAME.fullmatch(name)
    if not parts or Path(parts[2]).name != parts[2]:  # Windows has other separators too.
        raise BadInput("That is not the name of an attempt in this folder.")
    return parts[1], int(parts[3] or 0)


def decoded(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise BadInput("This is over 1 MB, and no attempt is.")
    return "".join(f"{line}\n" for line in read_lines(io.BytesIO(data)))


class Folder:
    """A file is read again only once it, or a mission file that it names, has changed."""

    def __init__(self, store: Store) -> None:
        self.store, self.path, self.changing = store, store.path, store.changing
        # A phone keeps taps by it, since another folder may be served at the same address.
        self.id = hashlib.sha256(os.fsencode(store.path)).hexdigest()[:12]
        self._read: dict[str, tuple[Stored, dict[str, Hashable]]] = {}

    def files(self, within: str = "", suffix: str = ".crew") -> list[str]:
        """With attempt-2 before attempt-10. Hidden files are left out, as a shell leaves them out."""
        names = (name for name in self.store.names(within) if not name.startswith(f"{within}."))
        return sorted((name for name in names if name.lower().endswith(suffix)), key=_order)

    def has_read(self, name: str) -> bool:
        return name in self._read

    def secret_file(self, name: str) -> Stored:
        """The file, even that of a practice game in progress."""
        name, _ = parted(name)
        known, stamps = self._read.get(name, (None, {}))
        if known and all(self.store.stamp(each) == stamp for each, stamp in stamps.items()):
            return known
        if (stamp := self.store.stamp(name)) is None:
            raise BadInput(f"There is no file {name} in the folder.", hint="It may have been discarded.")
        stored = Stored(decoded(self.store.read(name, MAX_BYTES + 1)), self.path)
        stamps = {each: self.store.stamp(each) for each in map(str, stored.mission_files)}
        self._read[name] = stored, stamps | {name: stamp}
        return stored

    def file(self, name: str) -> Stored:
        if (stored := self.secret_file(name)).text.startswith(IN_PLAY):
            raise BadInput("The other hands stay hidden until this game is over.")
        return stored

    def entry(self, name: str) -> Entry:
        return self.file(name).entry(parted(name)[1])

    def write(self, name: str, text: str) -> None:
        name, _ = parted(name)
        if len(data := text.encode(errors="replace")) > MAX_BYTES:
            raise BadInput("This is over 1 MB, and no attempt is.")
        with self.changing():
            self.store.write(name, data)
            self._read.pop(name, None)

    def add(self, text: str, within: str = "") -> str:
        """Write a new file, named so that it comes after today's others, the discarded ones too."""
        today = datetime.date.today()
        with self.changing():
            names = self.store.names(within) + self.store.names(DISCARDED) * (not within)
            taken = (re.search(rf"(?i)(?:^|/){today}-([0-9]{{1,9}})\.crew$", name) for name in names)
            number = max((int(each[1]) for each in taken if each), default=0) + 1
            self.write(name := f"{within}{today}-{number:02}.crew", text)
        return name

    def move(self, name: str, within: str) -> str:
        """Move the whole file into or out of the campaign. Nothing is deleted or overwritten."""
        name, _ = parted(name)
        stem = name.rpartition("/")[2][: -len(".crew")]
        with self.changing():
            if self.store.stamp(name) is None:
                raise BadInput(f"There is no file {name} in the folder.")
            taken = {each.casefold() for each in self.store.names(within)}
            names = (f"{within}{stem}{f'-{tries}' * (tries > 1)}.crew" for tries in count(1))
            self.store.move(name, new_name := next(each for each in names if each.casefold() not in taken))
            self._read.pop(name, None)
        return new_name
