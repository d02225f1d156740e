"""The folder that is served. An attempt's name is its file's, and after a colon its number in that file."""

import datetime
import os
import re
from itertools import count
from pathlib import Path
from threading import RLock

from crewsolve.analysis.logbook.file_order import by_number
from crewsolve.formats.files import Entry, read_text
from crewsolve.support.errors import BadInput
from crewsolve.support.fence import inside_fence
from crewsolve.web.entry.form import Form
from crewsolve.web.entry.saving import entries_in, unfinished_form
from crewsolve.web.entry.slips import check_form

PRACTICE = "practice/"
DISCARDED = "discarded/"
IN_PLAY = "# Practice in progress: "  # Starts a file whose hands are still secret.

_NAME = re.compile(rf"((?:{PRACTICE})?[^/\\:\x00-\x1f\ud800-\udfff]{{1,200}}\.crew)(?::([1-9][0-9]{{0,5}}))?")


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self.lock = RLock()  # Held from reading a file to writing it back.

    def files(self, within: str = "") -> list[str]:
        """The names of the .crew files, with attempt-2 before attempt-10."""
        names = [f"{within}{path.name}" for path in (self.path / within).glob("*.crew")]
        return sorted(filter(_NAME.fullmatch, names), key=by_number)

    def _locate(self, name: str) -> tuple[Path, int]:
        if not (parts := _NAME.fullmatch(name)):
            raise BadInput("That is not the name of an attempt in this folder.")
        return inside_fence(self.path / parts[1]), int(parts[2] or 0)

    def secret_text(self, name: str) -> str:
        """The file, even that of a practice game in progress."""
        path, _ = self._locate(name)
        if not path.is_file():
            raise BadInput(f"There is no file {path.name} in the folder.", hint="It may have been moved.")
        try:
            return read_text(path)
        except BadInput as error:
            error.place = path.name
            raise

    def text(self, name: str) -> str:
        if (text := self.secret_text(name)).startswith(IN_PLAY):
            raise BadInput("The other hands stay hidden until this game is over.")
        return text

    def entries(self, text: str) -> list[Entry]:
        return entries_in(text, self.path)

    def entry(self, name: str, text: str) -> Entry:
        entries, number = self.entries(text), self._locate(name)[1]
        if number > len(entries):
            raise BadInput(f"That file has no attempt {number}.")
        return entries[max(number - 1, 0)]

    def form(self, name: str, text: str) -> Form:
        """The file's one attempt, to be edited."""
        if form := unfinished_form(text):
            return form
        first, *others = self.entries(text)
        if others:
            raise BadInput("This file holds several attempts.", hint="Change it in a text editor.")
        form = Form.of(first)
        check_form(form)
        return form

    def write(self, name: str, content: str | bytes) -> None:
        """Write the file whole or not at all, so that a crash loses nothing."""
        path, _ = self._locate(name)
        path.parent.mkdir(exist_ok=True)
        draft = inside_fence(path.with_name(f".crewsolve-{os.getpid()}.tmp"))
        with self.lock:
            with draft.open("wb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)

    def add(self, content: str | bytes, within: str = "") -> str:
        """Write a new file, named so that it comes after today's others."""
        with self.lock:
            today = f"{within}{datetime.date.today()}-"
            taken = [name.removeprefix(today).removesuffix(".crew") for name in self.files(within)]
            number = max((int(each) for each in taken if re.fullmatch("[0-9]{1,9}", each)), default=0) + 1
            self.write(name := f"{today}{number:02}.crew", content)
        return name

    def discard(self, name: str) -> None:
        """Move the file out of the campaign. Nothing is deleted."""
        path, number = self._locate(name)
        if number:
            raise BadInput("This file holds several attempts.", hint="Change it in a text editor.")
        with self.lock:
            self.secret_text(name)
            (aside := inside_fence(self.path / DISCARDED)).mkdir(exist_ok=True)
            names = (aside / f"{path.stem}{f'-{tries}' * (tries > 1)}.crew" for tries in count(1))
            path.rename(next(each for each in names if not os.path.lexists(each)))
