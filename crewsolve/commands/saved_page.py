"""`--html`: have the engine mark a page's cards, and write it."""

from dataclasses import replace
from pathlib import Path

from crewsolve.analysis.solve.marks import line_marks
from crewsolve.commands import common
from crewsolve.model.answer import Engine
from crewsolve.report.page.content import Page
from crewsolve.report.page.document import render_page

MARKING_SECONDS = 10.0


def write_page(page: Page, path: Path, timeout: float, engine: Engine = Engine.AUTO) -> None:
    if page.viewer is None:  # One hand alone has no open-hand verdicts.
        asked = [(line.attempt, line.marks, line.start) for line in page.lines]
        marks = line_marks(asked, min(timeout, MARKING_SECONDS), engine)
        page = replace(
            page, lines=[replace(line, marks=each) for line, each in zip(page.lines, marks, strict=True)]
        )
    common.write_output(path, render_page(page))
    common.note(f"Wrote {path}.")
