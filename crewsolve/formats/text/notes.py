"""Telling the user how a typed record was understood, and what in it was passed over."""

import re

from crewsolve.formats.mission_file import LOGBOOK, logbook_mission
from crewsolve.formats.text.facts import MissionMention
from crewsolve.formats.text.lexicon import Lexicon
from crewsolve.formats.text.lines import excerpt
from crewsolve.formats.text.sections import Sections
from crewsolve.formats.text.vocabulary import Kind, number_in
from crewsolve.formats.text.words import PUNCTUATION, has, only, without
from crewsolve.formats.text.writer import task_text
from crewsolve.model.mission import Mission, Owners
from crewsolve.model.view import View
from crewsolve.records.record import Record

_MAX_UNUSED = 5
_MOST_TASKS = 10  # A larger number in a title does not count the tasks.


def summary(read: Record | View) -> str:
    setup = read if isinstance(read, View) else read.setup
    tasks = ", ".join(
        f"{'open' if task.owner is None else setup.name(task.owner)} {task_text(task)}"
        for task in setup.tasks
    )
    count = len(read.tricks)
    parts = [
        f"{setup.name(read.seat)}'s view" if isinstance(read, View) else "hands left over" * read.left_over,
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


def unused_lines(sections: Sections) -> list[str]:
    """A note for each sentence that was passed over. Only a title of plain words gets none."""
    outline, notes = sections.outline, []
    for statement in outline.prose:
        is_title = statement.number == 1 and not without(
            statement.words, Kind.OTHER, Kind.COMMA, *PUNCTUATION
        )
        is_count = not without(statement.words, Kind.COUNT, Kind.PLAYERS, Kind.NUMBER, *PUNCTUATION) and has(
            statement.words, Kind.COUNT, Kind.PLAYERS
        )
        is_date = statement.line.date and not has(statement.words, Kind.CARD, Kind.NUMBER, Kind.NAME)
        if not (statement.number in sections.findings.used or is_title or is_count or is_date):
            notes.append(f"{statement.line.place.capitalize()} is not used: {excerpt(statement.text, 60)}")
    more = len(notes) - _MAX_UNUSED
    return notes[:_MAX_UNUSED] + [f"Nor are {more} more."] * (more > 0)


def mission_in_passing(sections: Sections) -> Mission | None:
    """The mission of a record that names none, but has it in a comment on top, and has just its tasks.

    A bare number that could be such a mission counts too, but is a fault if it would change the verdict.
    """
    outline = sections.outline
    for line in outline.lines:
        for word in only(Lexicon(outline.lexicon.spelling).words(line.comment[:200]), Kind.MISSION):
            number = number_in(word.text)
            is_switched_off = re.fullmatch(r"# ?mission: ?[0-9]+", line.comment)
            is_hedged = re.search(
                r"(?i)\b(?:like|but|not?|without|next|after|before|instead)\b",
                line.comment[: word.start + 1] if ":" in line.comment else line.comment,
            )
            if (
                number in LOGBOOK
                and not (is_switched_off or is_hedged)
                and _fits(logbook_mission(number), sections)
            ):
                outline.facts.missions.append(MissionMention(line, str(number), 1))
                outline.findings.note(line, f"This comment is taken to mean that it is mission {number}.")
                return logbook_mission(number)
            if not is_switched_off:
                sections.findings.note(line, f"This is a comment, so {excerpt(word.text)} does not apply.")
    for statement in outline.prose:
        for word in only(statement.words, Kind.NUMBER, Kind.TOKEN, Kind.ITEM, Kind.MISTYPED):
            number = number_in(word.text) or 0
            if statement.number not in sections.findings.used and number in LOGBOOK:
                rules = logbook_mission(number)
                if not _fits(rules, sections):
                    continue
                if rules.conditions or rules.draw or rules.owners is not Owners.DRAFT:
                    cause = f"This could be just a title, or mean that this is mission {number}."
                    sections.findings.fault(
                        statement.line, cause, f"Add the line 'mission: {number}' or 'mission: none'."
                    )
                elif number > _MOST_TASKS and {task.token for task in sections.tasks} >= set(rules.tokens):
                    outline.facts.missions.append(MissionMention(statement.line, str(number), 1))
                    outline.findings.note(statement.line, f"{number} is taken to be the mission.")
                    return rules
    return None


def _fits(mission: Mission, sections: Sections) -> bool:
    tokens = {task.token for task in sections.tasks} - {None}
    return len(sections.tasks) == mission.tasks and tokens <= set(mission.tokens)
