"""The calls behind the logbook. The score needs no solve, so it comes first and the reviews follow."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple, TypedDict

from crewsolve.analysis.logbook import keeping as log
from crewsolve.analysis.logbook.rows import Logged, LogRow, player_logs
from crewsolve.analysis.review.findings import Cause
from crewsolve.formats.files import Entry
from crewsolve.model.mission import Mission
from crewsolve.model.referee import Status
from crewsolve.report.review.logbook import player_words, totals
from crewsolve.report.text import capitalised, counted, plain
from crewsolve.support.deadline import Deadline
from crewsolve.support.errors import BadInput
from crewsolve.web.call import Call, NameData
from crewsolve.web.entry import meaning
from crewsolve.web.entry.form import Form, FormData
from crewsolve.web.folder import DISCARDED
from crewsolve.web.stored import Stored
from crewsolve.web.words import fault_words, lines_of

PROGRESS_SECONDS = 1.5  # Long work is answered in parts this far apart.

_LOSSES = {
    Cause.PLAY: "Lost in the play",
    Cause.DRAFT: "Lost in the draft",
    Cause.PASS: "Lost to the pass",
    Cause.DRAW: "Lost to the draw",
    Cause.DEAL: "Doomed by the deal",
}


class ListedData(TypedDict):
    name: str
    screen: str  # The one that opens it.
    title: str
    words: str
    outcome: Status | None
    date: str | None
    oneHand: bool


class RowData(TypedDict):
    """The attempts at one mission, up to its win."""

    title: str
    won: bool
    score: int
    distress: bool
    attempts: list[ListedData]


class LogData(TypedDict):
    version: str
    unread: int  # While there are such files there is no score: ask again.
    unreviewed: int
    rows: list[RowData]
    score: int
    totals: list[str]
    players: list[str]
    going: list[ListedData]  # Still being entered, or played.
    faulty: list[ListedData]
    discarded: list[str]


class _Item(NamedTuple):
    """One attempt of the folder."""

    name: str
    stored: Stored
    number: int

    @property
    def entry(self) -> Entry:
        return self.stored.outline[max(self.number - 1, 0)]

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


def _items(call: Call, name: str) -> list[_Item] | BadInput:
    try:
        stored = call.folder.file(name)
    except BadInput as error:
        return error
    except OSError as error:
        return BadInput(f"This cannot be read: {error.strerror}.")
    if len(stored.outline) == 1:
        return [_Item(name, stored, 0)]
    return [_Item(f"{name}:{number}", stored, number) for number in range(1, len(stored.outline) + 1)]


def logbook(call: Call) -> LogData | None:
    """The mission log, as `crewsolve logbook` gives it. None if the asker has this version."""
    names, enough = call.folder.files(), call.deadline.within(PROGRESS_SECONDS)
    standings: dict[str, tuple[_Item, Logged | BadInput]] = {}
    unreadable: dict[str, BadInput] = {}
    unread = len(names)
    for name in names:
        is_new = not call.folder.has_read(name)
        if isinstance(items := _items(call, name), BadInput):
            unreadable[name] = items
        else:
            standings |= {item.name: (item, item.standing(call.deadline)) for item in items}
        unread -= 1
        if is_new and enough.passed and name not in unreadable:
            break
    discarded = call.folder.files(DISCARDED)[::-1]
    state = [
        (item.name, id(item.stored), item.stored.version, item.is_reviewed) for item, _ in standings.values()
    ]
    version = hashlib.sha256(ascii((state, list(unreadable), discarded)).encode()).hexdigest()[:16]
    if call.gives("version", version):
        return None

    counted_in = [
        each._replace(place=name) for name, (_, each) in standings.items() if isinstance(each, Logged)
    ]
    rows = [] if unread else log.logbook(counted_in)
    unreviewed = sum(not standings[each.place][0].is_reviewed for row in rows for each in row.logged)
    going, faulty = [], [_unreadable(name, error) for name, error in unreadable.items()]
    for item, standing in standings.values():
        if isinstance(standing, Logged):
            if standing.in_progress:
                going.append(_listed(item, "Not over yet, so it does not count") | {"screen": "enter"})
        elif item.stored.unfinished:
            going.append(_listed(item, "Carry on, or add your hand"))
        else:
            faulty.append(
                _listed(item, lines_of(f"{standing.place}: " * bool(standing.place)) + fault_words(standing))
                | {"title": plain(item.name), "screen": "text"}
            )
    return {
        "version": version,
        "unread": unread,
        "unreviewed": unreviewed,
        "rows": [_row_data(row, [standings[each.place][0] for each in row.logged]) for row in rows],
        "score": sum(row.score for row in rows),
        "totals": totals(rows)[: 1 if unreviewed else None] if rows else [],
        "players": [] if unreviewed else [plain(player_words(each)) for each in player_logs(rows)],
        "going": going[::-1],
        "faulty": faulty[::-1],
        "discarded": discarded,
    }


def _newest_first(call: Call) -> Iterator[_Item]:
    for name in reversed(call.folder.files()):
        if not isinstance(items := _items(call, name), BadInput):
            yield from reversed(items)


def review_some(call: Call) -> None:
    """Review the newest attempts that lack it, for a moment."""
    enough = call.deadline.within(PROGRESS_SECONDS)
    for item in _newest_first(call):
        if not item.is_reviewed and isinstance(item.standing(call.deadline), Logged):
            item.standing(call.deadline, review=True)
            if enough.passed:
                break


def last_table(call: Call) -> FormData | None:
    """The last attempt whose players have names."""
    for item in _newest_first(call):
        with suppress(BadInput):
            form = item.stored.unfinished or Form.of(item.entry)
            if form.setup.players:
                return form.to_json()
    return None


def discard(call: Call) -> NameData:
    return {"name": call.folder.move(call.name, DISCARDED)}


def restore(call: Call) -> NameData:
    return {"name": call.folder.move(call.name, "")}


def _goal_title(goal: Mission | int) -> str:
    return plain(capitalised(goal.title)) if isinstance(goal, Mission) else counted(goal, "task")


def title_of(entry: Entry) -> str:
    """Nothing if it cannot be read."""
    setup = entry.view or (entry.record and entry.record.setup)
    return _goal_title(setup.mission or len(setup.tasks)) if setup else ""


def screen_of(stored: Stored, entry: Entry) -> str:
    """The screen that shows most of the attempt."""
    if entry.view or (entry.record and entry.record.has_deal):
        return "board"
    return "enter" if stored.unfinished or (entry.record and len(stored.outline) == 1) else "text"


def _listed(item: _Item, words: str) -> ListedData:
    entry, form = item.entry, item.stored.unfinished
    record = form.record if form else entry.record or entry.told
    return {
        "name": item.name,
        "screen": screen_of(item.stored, entry),
        "title": _goal_title(form.setup.mission or len(form.setup.tasks)) if form else title_of(entry),
        "words": words,
        "outcome": None,
        "date": record.date.isoformat() if record and record.date else None,
        "oneHand": bool(entry.view),
    }


def _unreadable(name: str, error: BadInput) -> ListedData:
    return {
        "name": name,
        "screen": "text",
        "title": plain(name),
        "words": fault_words(error),
        "outcome": None,
        "date": None,
        "oneHand": False,
    }


def _row_data(row: LogRow, items: list[_Item]) -> RowData:
    return {
        "title": _goal_title(row.goal),
        "won": row.won,
        "score": row.score,
        "distress": row.distress,
        "attempts": [
            _listed(item, f"Attempt {number}")
            | {"title": _outcome_words(logged, item.is_reviewed), "outcome": logged.outcome}
            for number, (item, logged) in enumerate(zip(items, row.logged, strict=True), 1)
        ],
    }


def _outcome_words(logged: Logged, is_reviewed: bool) -> str:
    if logged.outcome is Status.UNFINISHED:
        return "Not played to the end" if is_reviewed else "Not reviewed yet"
    if logged.outcome is Status.WON:
        return "Won"
    unexplained = "Lost, with no tricks entered" if logged.without_tricks else "Lost"
    words = _LOSSES.get(logged.cause or Cause.UNKNOWN, unexplained)
    return f"{words}: {logged.judgement}" if logged.judgement else words
