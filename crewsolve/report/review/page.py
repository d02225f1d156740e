"""A review as a board shows it."""

from dataclasses import replace

from crewsolve.analysis.review.findings import Review
from crewsolve.analysis.words import in_person
from crewsolve.model.attempt import Attempt
from crewsolve.report.page.content import Page
from crewsolve.report.review.changes import choice_changes, pass_changes
from crewsolve.report.review.terminal import review_lines, review_sections, tone
from crewsolve.report.review.words import summary, title
from crewsolve.support.errors import BadInput


def review_page(review: Review) -> Page:
    if not review.readings:
        raise BadInput("Time ran out before any reading of the record was found, so there is no board.")
    lines = review_lines(review)
    lines = [replace(line, changes=changes_sentence(lines[0].attempt, line.attempt)) for line in lines]
    return Page(title(review), summary(review), lines, review_sections(review), tone(review))


def changes_sentence(real: Attempt, other: Attempt) -> str:
    changes = [
        choice_changes(real, other),
        pass_changes(other) if other.distress != real.distress else "",
        "a draw picked for this line" if other.draw not in (None, real.draw) else "",
    ]
    sentence = f"With {', and '.join(filter(None, changes))}." if any(changes) else ""
    return in_person(sentence, real.players)
