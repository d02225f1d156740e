"""Answers that took thought, kept beside the files, so that other tabs and later visits have them too."""

import pickle
from weakref import WeakKeyDictionary

from crewsolve.browser.mirror import Mirror
from crewsolve.web.folder import Folder, parted
from crewsolve.web.stored import Stored

_MOST_BYTES = 50_000  # Of one answer. Every tab holds all notes, and a logbook's answers are far smaller.


class NotedFolder(Folder):
    """A note is a pickle. Only this build of the app writes or reads it, and none is ever imported."""

    def __init__(self, mirror: Mirror) -> None:
        super().__init__(mirror)
        self.notes: dict[str, bytes] = {}  # By the name of the file.
        self._opened: dict[str, tuple[Stored, int]] = {}  # By this call, with how many answers it had.
        self._merged: WeakKeyDictionary[Stored, bytes] = WeakKeyDictionary()

    def secret_file(self, name: str) -> Stored:
        stored, (name, _) = super().secret_file(name), parted(name)
        if (note := self.notes.get(name)) and self._merged.get(stored) != note:
            self._merged[stored] = note
            about, answers = pickle.loads(note)
            if about == self._identity(stored):
                new = answers.keys() - stored.answers.keys()
                stored.answers |= {question: pickle.loads(answers[question]) for question in new}
        self._opened.setdefault(name, (stored, len(stored.answers)))
        return stored

    def start_call(self) -> None:
        self._opened.clear()

    def new_notes(self) -> dict[str, bytes]:
        """For each file about which this call has worked something out."""
        notes = {}
        for name, (stored, known) in self._opened.items():
            if len(stored.answers) > known:
                answers = {question: pickle.dumps(answer) for question, answer in stored.answers.items()}
                small = {question: data for question, data in answers.items() if len(data) <= _MOST_BYTES}
                notes[name] = pickle.dumps((self._identity(stored), small))
        return notes

    def _identity(self, stored: Stored) -> object:
        return stored.version, [self.store.stamp(str(file)) for file in sorted(stored.mission_files)]
