"""Telling the user how a typed record was understood, and what in it is only a remark."""

from crewsolve.formats.text.grammar import Meaning
from crewsolve.formats.text.lines import Line, excerpt
from crewsolve.formats.text.sections import Sections
from crewsolve.formats.text.writer import task_text
from crewsolve.model.games import DEEP_SEA
from crewsolve.model.view import View
from crewsolve.records.record import Record

_MOST = 5  # Remarks that are named.


def notes_on(read: Record | View, sections: Sections) -> tuple[str, ...]:
    attempt, notes = sections.attempt, [*sections.findings.notes]
    remarks = [line for line in remark_lines(sections) if line is not attempt.lines[0]]
    notes += [f"{line.place.capitalize()} is a remark: {excerpt(line.text, 60)}" for line in remarks[:_MOST]]
    notes += [f"So are {len(remarks) - _MOST} more."] * (len(remarks) > _MOST)
    if notes or not any(line.text.lower().endswith("hands:") for line in attempt.lines):
        notes.insert(0, _summary(read))
    if attempt.titles.mission_text is None:
        notes.append("No mission is given, so the tasks are the whole goal.")
    return tuple(notes)


def remark_lines(sections: Sections) -> list[Line]:
    """The lines from which no fact was taken."""
    idle = (Meaning.NOTHING, Meaning.PLAYER, Meaning.TURN, Meaning.CORRECTION)
    doubts = set(sections.doubts)
    facts = sections.attempt.facts
    used = {fact.line.number for fact in facts if fact not in doubts and fact.meaning not in idle}
    said = {fact.line.number for fact in facts if fact in doubts or not (fact.words or fact.value)}
    return [line for line in sections.attempt.lines if line.number in said - used]


def _summary(read: Record | View) -> str:
    setup = read if isinstance(read, View) else read.setup
    tasks = ", ".join(
        f"{'open' if task.owner is None else setup.name(task.owner)} {task_text(task)}"
        for task in setup.tasks
    )
    count = len(read.tricks)
    parts = [
        f"{setup.name(read.seat)}'s view" if isinstance(read, View) else "hands left over" * read.left_over,
        "Deep Sea" * (setup.game is DEEP_SEA),
        setup.rules.title if setup.mission else "",
        "the challenge variant" * setup.challenge,
        "clockwise " + ", ".join(map(setup.name, range(setup.seats))),
        tasks and f"tasks {tasks}",
        *(f"{role} {setup.name(seat)}" for role, seat in setup.roles.items()),
        f"a pass to the {setup.distress.direction}" if setup.distress else "",
        "a draw" if setup.draw else "",
        f"{len(setup.radio)} by radio" if setup.radio else "",
        f"{count or 'no'} trick{'s' * (count != 1)}",
    ]
    return f"Read as: {'; '.join(filter(None, parts))}. 'crewsolve clean' prints it in full."
