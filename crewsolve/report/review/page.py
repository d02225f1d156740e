"""A review as a board shows it."""

from dataclasses import replace
from itertools import groupby

from crewsolve.analysis.review.findings import Review
from crewsolve.analysis.review.judgements import Moment
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.game import replay
from crewsolve.model.referee import Status
from crewsolve.model.setup import said
from crewsolve.model.turns import Ask
from crewsolve.report.page.content import Line, Page, Point
from crewsolve.report.review.changes import choice_changes, pass_changes
from crewsolve.report.review.content import review_lines, review_sections, tone
from crewsolve.report.review.moments import moment_words
from crewsolve.report.review.words import summary, title
from crewsolve.support.errors import BadInput


def review_page(review: Review) -> Page:
    if not review.readings:
        raise BadInput("Time ran out before any reading of the record was found, so there is no board.")
    played, *wins = review_lines(review)
    wins = [replace(line, changes=changes_sentence(played.attempt, line.attempt)) for line in wins]
    moments, viewer = review.curve or [], review.view.seat if review.view else None
    if review.view:  # It has no losing card to open on.
        played = replace(played, start=len(played.attempt.plays))
    curve = _curve(review, moments)
    lines = [_with_chances(played, moments, curve), *wins]
    return Page(title(review), summary(review), lines, review_sections(review), tone(review), curve, viewer)


def _curve(review: Review, moments: list[Moment]) -> list[Point]:
    """The chance after each choice, and at last how it ended."""
    attempt = review.attempt
    points = [_point(attempt, moment) for moment in moments]
    if points and (ending := replay(attempt)).status is not Status.UNFINISHED:
        step = min(ending.trick * attempt.seats, len(attempt.plays))
        points.append(Point(step, ending.trick, float(ending.status is Status.WON)))
    return points


def _point(attempt: Attempt, moment: Moment) -> Point:
    point = Point(moment.step, 0 if moment.ask is Ask.TASK else moment.trick, moment.after)
    if not moment.costly:
        return point
    words = said(attempt, moment_words(attempt, moment))
    return point._replace(missed=moment.before, words=words)


def _with_chances(played: Line, moments: list[Moment], curve: list[Point]) -> Line:
    shares = {
        each.step: {
            card: each.comparison.chance(card) for card in each.comparison.options if isinstance(card, Card)
        }
        for each in moments
        if each.ask is Ask.CARD
    }
    costly = groupby((point for point in curve if point.words), lambda point: point.step)
    notes = {step: " ".join(point.words for point in points) for step, points in costly}
    return replace(played, shares={**played.shares, **shares}, notes={**played.notes, **notes})


def changes_sentence(real: Attempt, other: Attempt) -> str:
    changes = [
        choice_changes(real, other),
        pass_changes(other) if other.distress != real.distress else "",
        "a draw picked for this line" if other.draw not in (None, real.draw) else "",
    ]
    sentence = f"With {', and '.join(filter(None, changes))}." if any(changes) else ""
    return said(real, sentence)
