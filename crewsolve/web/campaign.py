"""The calls behind the logbook. The score needs no solve, so it comes first and the reviews follow."""

import hashlib
from contextlib import suppress
from typing import TypedDict

from crewsolve.analysis.logbook.rows import Logged, LogRow, player_logs
from crewsolve.analysis.review.findings import Cause
from crewsolve.formats.files import Entry
from crewsolve.model.games import Edition
from crewsolve.model.mission import Mission
from crewsolve.model.referee import Status
from crewsolve.report.review.log_words import player_words, totals
from crewsolve.report.text import capitalised, counted, plain
from crewsolve.support.errors import BadInput
from crewsolve.web.call import Call, NameData
from crewsolve.web.entry import meaning
from crewsolve.web.entry.form import FormData
from crewsolve.web.folder import DISCARDED
from crewsolve.web.items import Item, newest_first, read_items
from crewsolve.web.lessons import LearningData, learning_data
from crewsolve.web.next_up import Campaign, UpData, up_data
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
    up: UpData
    rows: list[RowData]
    score: int
    totals: list[str]
    players: list[str]
    learning: LearningData | None
    going: list[ListedData]  # Still being entered, or played.
    faulty: list[ListedData]
    discarded: list[str]


def logbook(call: Call) -> LogData | None:
    """The log of one `game`, as `crewsolve logbook` gives it. None if the asker has this version."""
    read, unreadable, unread = read_items(call, call.deadline.within(PROGRESS_SECONDS))
    standings = {item.name: (item, standing) for item, standing in read}
    asked = call.field("game").choice(Edition) if call.has("game") else None
    discarded = call.folder.files(DISCARDED)[::-1]
    state = [
        (item.name, id(item.stored), item.stored.version, item.is_reviewed) for item, _ in standings.values()
    ]
    version = hashlib.sha256(ascii((asked, state, list(unreadable), discarded)).encode()).hexdigest()[:16]
    if call.gives("version", version):
        return None

    campaign = Campaign.of([] if unread else read, asked)
    rows = campaign.rows
    unreviewed = sum(not standings[each.place][0].is_reviewed for row in rows for each in row.logged)
    players = [] if unreviewed else player_logs(rows)
    titles = {
        each.place: f"{_goal_title(row.goal)}, attempt {number}"
        for row in rows
        for number, each in enumerate(row.logged, 1)
    }
    going, faulty = [], [_unreadable(name, error) for name, error in unreadable.items()]
    for item, standing in standings.values():
        if isinstance(standing, Logged):
            if standing.in_progress:
                going.append(_listed(item, "Not over yet, so it does not count") | {"screen": "enter"})
        elif item is campaign.entering or (item is campaign.begun and meaning.is_begun(campaign.coming)):
            continue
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
        "up": up_data(campaign, call.folder.id),
        "rows": [_row_data(row, [standings[each.place][0] for each in row.logged]) for row in rows],
        "score": sum(row.score for row in rows),
        "totals": totals(rows)[: 1 if unreviewed else None] if rows else [],
        "players": [plain(player_words(each)) for each in players],
        "learning": learning_data(players, campaign.game, titles),
        "going": going[::-1],
        "faulty": faulty[::-1],
        "discarded": discarded,
    }


def review_some(call: Call) -> None:
    """Review the newest attempts that lack it, for a moment."""
    enough = call.deadline.within(PROGRESS_SECONDS)
    for item in newest_first(call):
        if not item.is_reviewed and isinstance(item.standing(call.deadline), Logged):
            item.standing(call.deadline, review=True)
            if enough.passed:
                break


def last_table(call: Call) -> FormData | None:
    """The last attempt whose players have names."""
    for item in newest_first(call):
        with suppress(BadInput):
            form = item.form()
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


def _listed(item: Item, words: str) -> ListedData:
    entry, form = item.entry, item.stored.unfinished
    return {
        "name": item.name,
        "screen": screen_of(item.stored, entry),
        "title": _goal_title(form.setup.mission or len(form.setup.tasks)) if form else title_of(entry),
        "words": words,
        "outcome": None,
        "date": item.date.isoformat() if item.date else None,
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


def _row_data(row: LogRow, items: list[Item]) -> RowData:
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
