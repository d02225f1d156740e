"""The attempts of the folder, each as the logbook counts it."""

import datetime
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from crewsolve.analysis.logbook import keeping as log
from crewsolve.analysis.logbook.rows import Logged
from crewsolve.formats.files import Entry
from crewsolve.support.deadline import Deadline
from crewsolve.support.errors import BadInput
from crewsolve.web.call import Call
from crewsolve.web.entry import meaning
from crewsolve.web.entry.form import Form
from crewsolve.web.stored import Stored


class Item(NamedTuple):
    """One attempt of the folder."""

    name: str
    stored: Stored
    number: int

    @property
    def entry(self) -> Entry:
        return self.stored.outline[max(self.number - 1, 0)]

    @property
    def date(self) -> datetime.date | None:
        form = self.stored.unfinished
        record = form.record if form else self.entry.record or self.entry.told
        return record.date if record else None

    def form(self) -> Form:
        """Raises BadInput if the attempt cannot be read."""
        return self.stored.unfinished or Form.of(self.entry)

    @property
    def is_reviewed(self) -> bool:
        return ("reviewed", self.number) in self.stored.answers

    def standing(self, deadline: Deadline, *, review: bool = False) -> Logged | BadInput:
        """As it was reviewed, or else as it counts without a review."""
        review = review or self.is_reviewed
        key = ("reviewed" if review else "counted", self.number)
        return self.stored.answer(key, deadline, partial(self._log, deadline, review))

    def _log(self, deadline: Deadline, review: bool) -> Logged | BadInput:
        if self.entry.record and not review:
            with suppress(BadInput):  # The reader has the last word on a fault.
                return log.count_attempt(self.entry.record)
        entry, form = self.stored.entry(self.number), self.stored.unfinished
        if entry.error and form and form.record.result:  # It counts while its cards are being added.
            entry = Entry.of("", meaning.as_result(form))
        try:
            source = entry.view or entry.read()
            if not review:
                return log.count_attempt(source, told=entry.told)
            # Within a share of the time, so that even an attempt that uses it all is kept.
            return log.log_attempt(source, told=entry.told, deadline=deadline.share(0.5))
        except BadInput as error:
            return error


def _items(call: Call, name: str) -> list[Item] | BadInput:
    try:
        stored = call.folder.file(name)
    except BadInput as error:
        return error
    except OSError as error:
        return BadInput(f"This cannot be read: {error.strerror}.")
    if len(stored.outline) == 1:
        return [Item(name, stored, 0)]
    return [Item(f"{name}:{number}", stored, number) for number in range(1, len(stored.outline) + 1)]


def newest_first(call: Call) -> Iterator[Item]:
    for name in reversed(call.folder.files()):
        if not isinstance(items := _items(call, name), BadInput):
            yield from reversed(items)


class Read(NamedTuple):
    standings: list[tuple[Item, Logged | BadInput]]
    unreadable: dict[str, BadInput]
    unread: int


def read_items(call: Call, enough: Deadline | None = None) -> Read:
    """In the order of the files. Once it has been `enough`, no further new file is read."""
    names = call.folder.files()
    standings: list[tuple[Item, Logged | BadInput]] = []
    unreadable: dict[str, BadInput] = {}
    for number, name in enumerate(names, 1):
        is_new = not call.folder.has_read(name)
        if isinstance(items := _items(call, name), BadInput):
            unreadable[name] = items
            continue
        standings += [(item, item.standing(call.deadline)) for item in items]
        if is_new and enough and enough.passed:
            return Read(standings, unreadable, len(names) - number)
    return Read(standings, unreadable, 0)
