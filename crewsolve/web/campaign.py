"""The calls behind the logbook and the list of missions."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from crewsolve.analysis.logbook import keeping as log
from crewsolve.analysis.logbook.rows import Logged, LogRow, player_logs
from crewsolve.analysis.review.findings import Cause
from crewsolve.formats.files import Entry
from crewsolve.formats.mission_file import LOGBOOK, find_mission, logbook_mission
from crewsolve.model.mission import Mission
from crewsolve.model.referee import Status
from crewsolve.report.review.logbook import player_words, totals
from crewsolve.report.text import capitalised, counted, plain
from crewsolve.support.deadline import Deadline
from crewsolve.support.errors import BadInput
from crewsolve.web.call import Call, Json
from crewsolve.web.entry.form import Form
from crewsolve.web.entry.saving import unfinished_form
from crewsolve.web.folder import Folder
from crewsolve.web.memo import Memo
from crewsolve.web.missions import mission_data

PROGRESS_SECONDS = 2.0  # A long campaign is answered in parts this far apart.

_LOGGED: Memo[Logged] = Memo(5000)
_LOSSES = {
    Cause.PLAY: "Lost in the play",
    Cause.DRAFT: "Lost in the draft",
    Cause.PASS: "Lost to the pass",
    Cause.DRAW: "Lost to the draw",
    Cause.DEAL: "Doomed by the deal",
}


def missions(call: Call) -> Json:
    """The logbook's, and then those whose files lie in the folder."""
    found = list(map(logbook_mission, LOGBOOK))
    for path in sorted(call.folder.path.glob("*.toml")):
        with suppress(BadInput):  # Other programs keep TOML files too.
            found += [find_mission(path.name, call.folder.path)] if path.is_file() else []
    return {"missions": list(map(mission_data, found))}


def _entries(folder: Folder) -> Iterator[tuple[str, Entry, Form | None]]:
    """Each attempt's name and entry, and its form while it is being entered."""
    for name in folder.files():
        try:
            text = folder.text(name)
        except BadInput as error:
            yield name, Entry(name, error=error), None
            continue
        entries = folder.entries(text)
        for number, entry in enumerate(entries, 1):
            yield f"{name}:{number}" if len(entries) > 1 else name, entry, unfinished_form(text)


def _goal_title(goal: Mission | int) -> str:
    return plain(capitalised(goal.title)) if isinstance(goal, Mission) else counted(goal, "task")


def attempts(call: Call) -> Json:
    """What is in the folder, without a solve, and the table as it was last."""
    listed, latest = [], None
    for name, entry, form in _entries(call.folder):
        form = form or (None if entry.error else Form.of(entry))
        latest = form if form and form.setup.players else latest
        kind = "view" if entry.view else "record" if entry.record else "entering" if form else "unreadable"
        listed.append(
            {
                "name": name,
                "kind": "result" if entry.record and not entry.record.has_deal else kind,
                "title": _goal_title(form.setup.mission or len(form.setup.tasks)) if form else "",
                "date": form.record.date.isoformat() if form and form.record.date else None,
                "fault": plain(entry.error or ""),
            }
        )
    return {"attempts": listed, "latest": latest and latest.to_json()}


def logbook(call: Call) -> Json:
    """The mission log, as `crewsolve logbook` gives it. With `more`, it is not complete yet: ask again."""
    logged, faults, more, enough = [], {}, False, Deadline(PROGRESS_SECONDS)
    for name, entry, _ in _entries(call.folder):
        if entry.error:
            continue
        if enough.passed and not _LOGGED.kept(entry):
            more = True
            continue
        try:
            found = _LOGGED.answer(entry, call.deadline, partial(_log, entry, call.deadline))
            logged.append(found._replace(place=name))
        except BadInput as error:
            faults[name] = plain(error)
    rows = log.logbook(logged)
    return {
        "rows": list(map(_row_data, rows)),
        "score": sum(row.score for row in rows),
        "totals": totals(rows) if rows else [],
        "players": [plain(player_words(each)) for each in player_logs(rows)],
        "faults": faults,
        "more": more,
    }


def _log(entry: Entry, deadline: Deadline) -> Logged:
    # Within a share of the time, so that even an attempt that uses it all is kept, and the log gets on.
    return log.log_attempt(entry.view or entry.read(), told=entry.told, deadline=deadline.share(0.5))


def _row_data(row: LogRow) -> Json:
    return {
        "title": _goal_title(row.goal),
        "number": row.goal.number if isinstance(row.goal, Mission) else None,
        "won": row.won,
        "score": row.score,
        "distress": row.distress,
        "attempts": [
            {"name": each.place, "outcome": each.outcome, "words": _outcome_words(each)}
            for each in row.logged
        ],
    }


def _outcome_words(logged: Logged) -> str:
    if logged.outcome is not Status.LOST:
        return "Won" if logged.outcome is Status.WON else "Not played to the end"
    unexplained = "Lost, with no tricks entered" if logged.without_tricks else "Lost"
    words = _LOSSES.get(logged.cause or Cause.UNKNOWN, unexplained)
    return f"{words}: {logged.judgement}" if logged.judgement else words
