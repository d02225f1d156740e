"""One self-contained web page that steps through lines of play."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from crewsolve.model.answer import Engine, Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.report.facts import deal_title, seat_roles, setup_facts
from crewsolve.report.page.marks import line_marks
from crewsolve.report.page.steps import positions, step_data, trick_rows
from crewsolve.report.text import percent, plain

MARKING_SECONDS = 10.0


@dataclass(frozen=True)
class Line:
    """A line of play to step through. Step n is the position after n cards, with card n to be played.

    The attempt may have no tricks, and then open owners too: the page just shows the deal.
    """

    label: str  # On the switch: "As played", "Winning line".
    attempt: Attempt
    start: int = 0  # The step at which the line opens.
    mistake: int | None = None  # The step at which the losing card is played.
    notes: Mapping[int, str] = field(default_factory=dict)  # A sentence to show at a step.
    # At a step, a share from 0 to 1 to print under each legal card. Say in the step's note what it means.
    shares: Mapping[int, Mapping[Card, float]] = field(default_factory=dict)
    # At a step, verdicts to show in place of those that the page would work out from `attempt`.
    marks: Mapping[int, Mapping[Card, Verdict]] = field(default_factory=dict)


@dataclass(frozen=True)
class Section:
    """Plain text below the table: paragraphs, then a table if there are rows."""

    title: str
    paragraphs: Sequence[str] = ()
    header: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()


def render_page(
    title: str,
    headline: Sequence[str],
    lines: Sequence[Line],
    sections: Sequence[Section] = (),
    *,
    tone: Literal["good", "bad", "neutral"] = "neutral",
    timeout: float | None = MARKING_SECONDS,
    engine: Engine = Engine.AUTO,
) -> str:
    """The page, as HTML. All text is shown as text.

    `title` is the verdict in a few words, and `headline` the sentences under it. There is at least one line,
    and the first is shown first. Cards that are not judged within `timeout` seconds are marked as unknown.
    """
    from jinja2 import Environment, PackageLoader, StrictUndefined

    templates = Environment(
        loader=PackageLoader("crewsolve.report.page"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=lambda value: plain(value) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    marks = line_marks(
        [(line.attempt, line.marks, line.mistake or line.start) for line in lines], timeout, engine
    )
    setups = [replace(line.attempt, tricks=(), radio=()) for line in lines]
    data = [
        {**_line_data(line, marks[index]), "setup": setups.index(setups[index])}
        for index, line in enumerate(lines)
    ]
    return templates.get_template("page.html").render(
        title=title,
        deal=deal_title(lines[0].attempt),
        summary=lines[0].attempt.rules.summary,
        headline=headline,
        tone=tone,
        lines=[
            {**each, "rows": trick_rows(line.attempt), "facts": setup_facts(line.attempt)}
            for each, line in zip(data, lines, strict=True)
        ],
        data=data,
        sections=sections,
    )


def _line_data(line: Line, marks: Mapping[int, Mapping[Card, Verdict]]) -> dict[str, Any]:
    """All that the page's script needs, so that it has no rules of its own."""
    attempt, plays = line.attempt, line.attempt.plays
    steps = [
        {
            **step_data(table, outcome, marks.get(step, {}), plays[step] if step < len(plays) else None),
            "note": plain(line.notes.get(step, "")),
            "shares": {card.name: _short(share) for card, share in line.shares.get(step, {}).items()},
        }
        for step, (table, outcome) in enumerate(positions(attempt))
    ]
    return {
        "label": plain(line.label),
        "seats": [
            {"name": plain(attempt.name(seat)), "roles": seat_roles(attempt, seat)}
            for seat in range(attempt.seats)
        ],
        "tasks": [
            {"card": card.name, "owner": owner, "token": token and token.replace("omega", "Ω")}
            for card, owner, token in attempt.tasks
        ],
        "plays": [card.name for card in plays],
        "start": min(line.start, len(plays)),
        "mistake": line.mistake,
        "steps": steps,
    }


def _short(share: float) -> str:
    return percent(share).replace("under ", "<").replace("over ", ">")
