"""Where the readings of an incomplete record agree, and how they split where they do not."""

from collections.abc import Sequence
from typing import Any

from crewsolve.analysis.review.findings import DEPENDS, Cause, Doubt, LosingCard, Review, Share
from crewsolve.model.answer import Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.model.referee import Status
from crewsolve.model.setup import said
from crewsolve.model.words import counted, listing
from crewsolve.report.page.content import Section
from crewsolve.report.text import percent

MOST_ROWS = 6

_STARTS = {
    Verdict.WINNABLE: "could be won",
    Verdict.DOOMED: "was doomed",
    Verdict.CHANCE: "hung on the draw",
    Verdict.UNKNOWN: "was not settled in time",
}
_CAUSES = {
    Cause.PLAY: "the play",
    Cause.DRAFT: "the draft",
    Cause.PASS: "the distress pass",
    Cause.DRAW: "the draw",
    Cause.DEAL: "the deal",
    Cause.UNKNOWN: "unknown",
    None: "not lost",
}


def doubt_sentences(review: Review, doubt: Doubt) -> list[str]:
    """Said before the answer. Whatever holds for every reading is left to the usual sentences."""
    fits = f"The record can be read in {readings_words(review, doubt)} ways"
    if not doubt.example:
        return [f"{fits}, and they all give the same answer."]
    sentences = [f"{fits}{f', and {_total(doubt.starts):,} were tried at random' * doubt.sampled}."]
    if review.outcome == DEPENDS:
        sentences.append(_split("The mission", doubt.outcomes, {each: f"was {each}" for each in Status}))
    elif review.outcome is Status.LOST and not review.ending:
        sentences.append("The mission was lost whichever is right.")
    if review.start == DEPENDS:
        sentences.append(_split("The deal", doubt.starts, _STARTS))
    elif not (review.blamed or review.doom or review.outcome is Status.WON or review.timed_out):
        sentences.append(f"In every reading the deal {_STARTS[Verdict(review.start)]}.")
    if not review.blamed:
        sentences.append(_likeliest(review, doubt))
    if review.start == DEPENDS and len(doubt.starts) == 1:
        sentences.append("The readings that were not tried may differ.")
    if review.blamed or review.doom:
        sentences.append("What follows holds for every reading.")
    return sentences


def readings_words(review: Review, doubt: Doubt) -> str:
    """An estimate gets two digits."""
    if doubt.counted:
        return f"{review.readings:,}"
    return f"about {round(review.readings, 2 - len(str(review.readings))):,}"


def question_words(doubt: Doubt | None) -> str:
    if not doubt or not doubt.question:
        return ""
    return f"One answer would settle most: {doubt.question.text} {doubt.question.how_to_answer}"


def _likeliest(review: Review, doubt: Doubt) -> str:
    total = _total(doubt.mistakes)
    of = f"of the {total} that were played through" if doubt.mistakes_sampled else "of them"
    for card, count in doubt.mistakes:
        if card:
            most = "" if len(doubt.mistakes) == 1 else "likeliest "
            where = f"in {_part(count, total)} {of}"
            return f"The {most}losing card is {_losing_card(review.attempt, card)}, {where}."
    return ""


def _total(shares: Sequence[Share[Any]]) -> int:
    return sum(share.readings for share in shares)


def _part(count: int, total: int) -> str:
    return "all" if count == total else str(count) if total <= 10 else percent(count / total)


def _split(subject: str, shares: Sequence[Share[Any]], words: dict[Any, str]) -> str:
    parts = [f"{words[answer]} in {_part(count, _total(shares))}" for answer, count in shares]
    return f"{subject} {listing([f'{parts[0]} of them', *parts[1:]])}."


def _losing_card(attempt: Attempt, card: LosingCard) -> str:
    return f"{attempt.name(card.seat)}'s {card.card.words} in trick {card.trick}"


def doubt_section(review: Review, doubt: Doubt) -> Section | None:
    """The shares of each losing card and cause, if the readings differ in them."""
    total, rows = _total(doubt.mistakes), []
    if len(doubt.causes) > 1:
        rows += [[f"Lost to: {_CAUSES[cause]}", percent(count / total)] for cause, count in doubt.causes]
    if len(doubt.mistakes) > 1:
        cards = [(card, count) for card, count in doubt.mistakes if card]
        rows += [
            [
                said(review.attempt, f"Losing card: {_losing_card(review.attempt, card)}"),
                percent(count / total),
            ]
            for card, count in cards[:MOST_ROWS]
        ]
        if rest := cards[MOST_ROWS:]:
            share = percent(sum(count for _, count in rest) / total)
            rows.append([f"Losing card: {counted(len(rest), 'other')}", share])
    basis = [f"From {counted(total, 'reading')} picked at random."] * doubt.mistakes_sampled
    return Section("Where the readings differ", basis, ["Answer", "Readings"], rows) if rows else None
