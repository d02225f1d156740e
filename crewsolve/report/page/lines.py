"""A page and its lines as plain data."""

from collections.abc import Iterator
from dataclasses import replace

from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.demands import prediction_of
from crewsolve.model.game import Game
from crewsolve.model.setup import Setup, said
from crewsolve.model.standings import condition_label, task_label
from crewsolve.model.talk import Remark, Topic
from crewsolve.model.tasks import Task
from crewsolve.model.view import View, seen_by
from crewsolve.report.facts import deal_title, setup_facts, table_facts
from crewsolve.report.page.content import Line, Page
from crewsolve.report.page.pictures import task_picture
from crewsolve.report.page.shapes import CellData, LineData, PageData, SeatData, TaskData
from crewsolve.report.page.steps import UNSEEN, seen_moves, shown_conditions, steps_data
from crewsolve.report.tasks import tasks_words
from crewsolve.report.text import plain


def page_data(page: Page) -> PageData:
    """All that the board's script needs, so that it has no rules of its own."""
    first = page.lines[0].attempt
    setups = [setup_of(line.attempt) for line in page.lines]
    return {
        "title": plain(page.title),
        "deal": plain(deal_title(first)),
        "summary": plain(first.rules.summary),
        "tone": page.tone,
        "headline": list(map(plain, page.headline)),
        "lines": [
            line_data(line, first, page.viewer, setups.index(setup))
            for line, setup in zip(page.lines, setups, strict=True)
        ],
        "sections": [
            {
                "title": plain(section.title),
                "paragraphs": list(map(plain, section.paragraphs)),
                "header": list(map(plain, section.header)),
                "rows": [list(map(plain, row)) for row in section.rows],
            }
            for section in page.sections
        ],
        "curve": [
            {"step": step, "trick": trick, "chance": chance, "missed": missed, "words": plain(words)}
            for step, trick, chance, missed, words in page.curve
        ],
    }


def setup_of(attempt: Attempt) -> Attempt:
    """Equal for lines that start from the same hands and choices."""
    return replace(attempt, tricks=(), radio=(), talk=())


def line_data(line: Line, real: Attempt, viewer: int | None = None, setup: int = 0) -> LineData:
    """A line, with the choices marked that differ from the `real` ones. A `viewer` gets only their view."""
    attempt = line.attempt
    view = None if viewer is None else seen_by(attempt, viewer)
    tasks = [
        task_data(view or attempt, task, _differs(task, attempt, real)) for task in (view or attempt).tasks
    ]
    tasks += [{"card": UNSEEN, "owner": None, "token": token} for token in (view.face_down if view else ())]
    passed = attempt.distress.cards if attempt.distress and attempt.distress != real.distress else ()
    facts = _seen_facts(view) if view else setup_facts(attempt)
    data: LineData = {
        "label": plain(line.label),
        "setup": setup,
        "seats": [_seat(attempt, real, seat, view) for seat in range(attempt.seats)],
        "jarvis": attempt.jarvis.seat if attempt.jarvis else None,
        "game": attempt.game,
        "tasks": tasks,
        "conditions": [plain(condition_label(attempt, rule)) for rule in shown_conditions(attempt)],
        "plays": [card.name for card in attempt.plays],
        "first": line.first,
        "start": min(line.start, len(attempt.plays)),
        "mistake": line.mistake,
        "steps": steps_data(line, view),
        "rows": _trick_rows(attempt),
        "facts": [(label, plain(said(attempt, words))) for label, words in facts],
        "changes": plain(line.changes),
        "passed": [card.name for card in passed],
    }
    if line.first:
        _hide_made_up_tricks(data)
    return data


def _hide_made_up_tricks(line: LineData) -> None:
    seats, opening = len(line["seats"]), line["steps"][line["first"]]
    won_before, tricks = opening["won"], line["first"] // seats
    opening.update({"cards": [None] * seats, "winner": None, "trick": tricks + 1, "story": ""})
    for step in line["steps"][line["first"] :]:
        step["won"] = [now - before for now, before in zip(step["won"], won_before, strict=True)]
    line["rows"][:tricks] = [[] for _ in range(tricks)]
    for seat in line["seats"]:
        seat["commander"] = False


def task_data(setup: Setup, task: Task, changed: bool = False) -> TaskData:
    data: TaskData = {"card": task.card.name, "owner": task.owner, "token": task.token, "changed": changed}
    if not isinstance(task.card, Card):
        data["words"] = plain(task_label(setup, task.card))
        data["picture"] = task_picture(task.card, setup.seats, setup.predictions.get(task.card))
    return data


def _differs(task: Task, attempt: Attempt, real: Attempt) -> bool:
    return task not in real.tasks or prediction_of(attempt, task.card) != prediction_of(real, task.card)


def _seat(attempt: Attempt, real: Attempt, seat: int, view: View | None) -> SeatData:
    roles = [role for role, holder in attempt.roles.items() if holder == seat]
    dealt = [
        attempt.game.says(f"dealt {card.words}")
        for card, holder in (view.holders if view else {}).items()
        if holder == seat
    ]
    remarks = [words for remark in attempt.talk if remark.seat == seat and (words := _said(attempt, remark))]
    silent = [
        attempt.game.says("no radio")
        for remark in attempt.talk
        if remark.topic is Topic.SILENCE and remark.to == seat
    ]
    return {
        "name": plain(attempt.name(seat)),
        "commander": seat == attempt.commander,
        "roles": list(map(plain, roles + dealt + silent)),
        "says": plain(remarks[-1]) if remarks and view and not attempt.tricks else "",
        "changed": any(real.roles.get(role) != seat for role in roles),
        "radio": [
            {
                "card": signal.card.name,
                "position": signal.position,
                "step": (signal.before_trick - 1) * attempt.seats,
            }
            for signal in (view or attempt).radio
            if signal.seat == seat
        ],
    }


def _said(attempt: Attempt, remark: Remark) -> str:
    """A remark in a few words; none for one that leaves things as they are, or shows on the table."""
    card = tasks_words(attempt, [remark.card]) if remark.card else ""
    if remark.topic is Topic.DISTRESS:
        return "no pass" if remark.says == "no" else f"we pass {remark.says}"
    if remark.says == "offer" and remark.to is not None:
        return f"{card} for {attempt.name(remark.to)}?"
    if remark.says in ("done", "keep", "silent"):
        return ""
    return f"{remark.says} to {card}" if card else remark.says


def _seen_facts(view: View) -> Iterator[tuple[str, str]]:
    yield from table_facts(view)
    if view.distress:
        direction, cards = view.distress
        yield "Distress", f"Cards go to the {direction}: {seen_moves(view, cards, direction.step)}."
    if view.draw:
        yield "Draw", f"After trick 1, {seen_moves(view, view.draw, 1)}."


def _trick_rows(attempt: Attempt) -> list[list[CellData | None]]:
    game, seats = Game(attempt), attempt.seats
    rows = []
    for index, cards in enumerate(attempt.tricks):
        trick = game.tricks[index] if index < len(game.tricks) else None
        leader = trick.leader if trick else game.leader
        cells: dict[int, CellData] = {
            (leader + place) % seats: {
                "card": card.name,
                "step": index * seats + place,
                "leads": place == 0,
                "wins": trick is not None and card is trick.winning_card,
            }
            for place, card in enumerate(cards)
        }
        rows.append([cells.get(seat) for seat in range(seats)])
    return rows
