"""The calls of the puzzles. Each is told the puzzle and all of the solver's cards, so no state is kept."""

import datetime
from dataclasses import replace
from functools import lru_cache, partial
from itertools import islice
from typing import Literal, TypedDict

from crewsolve.analysis.logbook.rows import Logged
from crewsolve.analysis.puzzles.answering import refute_obvious, reply
from crewsolve.analysis.puzzles.finding import daily_seed, puzzle_from_loss, seeded_puzzle
from crewsolve.analysis.puzzles.puzzle import Grade, Puzzle, Reply
from crewsolve.analysis.review.findings import Cause
from crewsolve.formats.json.shared import read_cards
from crewsolve.model.games import Edition
from crewsolve.model.referee import Status
from crewsolve.records.readings import readings_of
from crewsolve.report.facts import deal_title
from crewsolve.report.page.content import Line
from crewsolve.report.page.lines import line_data
from crewsolve.report.page.shapes import LineData
from crewsolve.report.puzzle import words
from crewsolve.report.text import plain
from crewsolve.support.deadline import Deadline
from crewsolve.support.errors import BadInput
from crewsolve.web.call import Call
from crewsolve.web.folder import parted
from crewsolve.web.items import Item, newest_first
from crewsolve.web.missions import MissionData, mission_data

LOSSES_TRIED = 20  # The latest.
_PROGRESS_SECONDS = 1.0  # The list of losses is answered in parts this far apart.

# Only a saving: a seed always gives the same puzzle.
_seeded = lru_cache(maxsize=32)(seeded_puzzle)

Stage = Literal["open", "refuted", "solved", "shown"]


class PuzzleData(TypedDict):
    title: str
    deal: str
    mission: MissionData
    grade: Grade
    state: Stage
    line: LineData  # It starts where there is something new to see.
    words: list[str]  # The question, the refutation or the solution.


class OwnPuzzleData(TypedDict):
    name: str
    title: str
    grade: Grade
    date: str | None


class OwnPuzzlesData(TypedDict):
    puzzles: list[OwnPuzzleData]
    untried: int  # While there are such losses, ask again.


def puzzle(call: Call) -> PuzzleData:
    """The table after the solver's `plays` and the partners' answers. With `show`, the solution."""
    asked = _named(call)
    now, start = Reply(asked.attempt), len(asked.attempt.plays)
    if call.gives("show", True):
        return _data(asked, "shown", Line("The solution", asked.line, start), _explained(asked, call))
    plays = read_cards(call.field("plays")) if call.has("plays") else ()
    for card in plays:
        if now.refutation or now.is_solved:
            raise BadInput("This puzzle is over.")
        start = len(now.attempt.plays) + 1
        now = reply(asked, now.attempt, card, call.deadline)
    if now.refutation:
        line = Line("How it fails", now.attempt, start, mistake=start - 1)
        return _data(asked, "refuted", line, [words.refutation_words(asked, now.refutation)])
    line = Line("The tricks", now.attempt, start)
    if now.is_solved:
        return _data(asked, "solved", line, _explained(asked, call))
    if plays:
        return _data(asked, "open", line, ["That keeps the win. Now finish the mission."])
    return _data(asked, "open", line, [words.question(asked)], asked.viewer)


def _explained(asked: Puzzle, call: Call) -> list[str]:
    return words.explanation(asked, refute_obvious(asked, call.deadline))


def _data(
    asked: Puzzle,
    state: Stage,
    line: Line,
    paragraphs: list[str],
    viewer: int | None = None,
) -> PuzzleData:
    return {
        "title": words.title(asked),
        "deal": plain(deal_title(asked.attempt)),
        "mission": mission_data(asked.attempt.rules),
        "grade": asked.grade,
        "state": state,
        "line": line_data(line, line.attempt, viewer),
        "words": list(map(plain, paragraphs)),
    }


def _named(call: Call) -> Puzzle:
    """`name` is a seed, a day such as 2027-01-31, or a lost attempt."""
    name = call.name
    if ".crew" in name.lower():
        item = Item(name, call.folder.file(name), parted(name)[1])
        if found := _of_loss(item, call.deadline):
            return found
        raise BadInput(
            "This attempt gives no puzzle.", hint="It takes a loss that a single card could have saved."
        )
    try:
        seed = daily_seed(datetime.date.fromisoformat(name)) if "-" in name else int(name[:18])
    except ValueError:
        raise BadInput("That is not the address of a puzzle.") from None
    game, grade = call.field("game").choice(Edition), call.field("grade").choice(Grade)
    return _seeded(seed, game, grade, one_hand=call.gives("oneHand", True))


def _of_loss(item: Item, deadline: Deadline) -> Puzzle | None:
    # Within a share of the time, so that even an attempt that uses it all is kept.
    return item.stored.answer(("puzzle", item.number), deadline, partial(_find, item, deadline.share(0.2)))


def _find(item: Item, deadline: Deadline) -> Puzzle | None:
    try:
        readings = readings_of(item.stored.entry(item.number).read(), limit=2, deadline=deadline)
    except BadInput:
        return None
    found = None if readings.slip else puzzle_from_loss(readings.attempts[0], deadline)
    # Of several readings, this may not be the one that was played.
    return found if not found or readings.count == 1 else replace(found, played=None)


def _may_give_one(item: Item, deadline: Deadline) -> bool:
    logged, record = item.standing(deadline), item.entry.record
    return (
        isinstance(logged, Logged)
        and logged.outcome is not Status.WON
        and logged.cause in (None, Cause.PLAY, Cause.UNKNOWN)
        and bool(record and record.has_deal and record.tricks)
    )


def own_puzzles(call: Call) -> OwnPuzzlesData:
    """Those that the group's latest losses give."""
    losses = list(
        islice((item for item in newest_first(call) if _may_give_one(item, call.deadline)), LOSSES_TRIED)
    )
    enough = call.deadline.within(_PROGRESS_SECONDS)
    puzzles: list[OwnPuzzleData] = []
    for place, item in enumerate(losses, 1):
        is_new = ("puzzle", item.number) not in item.stored.answers
        if found := _of_loss(item, call.deadline):
            title, date = plain(deal_title(found.attempt)), item.date.isoformat() if item.date else None
            puzzles.append({"name": item.name, "title": title, "grade": found.grade, "date": date})
        if is_new and enough.passed:
            return {"puzzles": puzzles, "untried": len(losses) - place}
    return {"puzzles": puzzles, "untried": 0}
