"""One self-contained web page that steps through lines of play."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from crewsolve.analysis.engines import Engine
from crewsolve.model.answer import Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card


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
    timeout: float | None = 10.0,
    engine: Engine = Engine.AUTO,
) -> str:
    """The page, as HTML. All text is shown as text.

    `title` is the verdict in a few words, and `headline` the sentences under it. There is at least one line,
    and the first is shown first. Cards that are not judged within `timeout` seconds are marked as unknown.
    """
    raise NotImplementedError
