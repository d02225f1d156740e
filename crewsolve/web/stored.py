"""One version of a file, read once, with the answers that have been worked out for it."""

import hashlib
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Any, TypeVar, cast

from crewsolve.formats.files import Entry
from crewsolve.support.deadline import Deadline
from crewsolve.support.errors import BadInput
from crewsolve.support.inputs import noting_inputs
from crewsolve.web.entry.form import Form
from crewsolve.web.entry.saving import editable_form, entries_in, unfinished_form
from crewsolve.web.skimming import skimmed

T = TypeVar("T")


class Stored:
    def __init__(self, text: str, folder: Path) -> None:
        self.text, self._folder = text, folder
        self.version = hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
        with noting_inputs() as self.mission_files:
            self.unfinished = unfinished_form(text)
            record = None if self.unfinished else skimmed(text)
            self._entries = None if record else entries_in(text, self.unfinished, folder)
        # The attempts without their notes and line numbers, which is enough for a list and a score.
        self.outline = [Entry.of("", record)] if record else self.entries
        self.answers: dict[Hashable, Any] = {}

    @property
    def entries(self) -> list[Entry]:
        self._entries = self._entries or entries_in(self.text, self.unfinished, self._folder)
        return self._entries

    def entry(self, number: int) -> Entry:
        """From 1. With 0, the first."""
        if number > len(self.entries):
            raise BadInput(f"That file has no attempt {number}.")
        return self.entries[max(number - 1, 0)]

    def form(self) -> Form:
        """The file's one attempt, to be edited by tapping. Raises BadInput if only its text can be edited."""
        if self.unfinished:
            return self.unfinished
        if len(self.entries) > 1:
            raise BadInput("This file holds several attempts, so it is changed as text.")
        return editable_form(self.entries[0])

    def answer(self, question: Hashable, deadline: Deadline, work: Callable[[], T]) -> T:
        """What is kept, so that a second phone need not wait, or else what `work` gives."""
        if question in self.answers:
            return cast(T, self.answers[question])
        found = work()
        if not deadline.passed:  # Or else it may have been cut short.
            self.answers[question] = found
        return found
