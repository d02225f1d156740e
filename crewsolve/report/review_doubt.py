"""Where the readings of an incomplete record agree, and how they split where they do not."""

from collections.abc import Sequence
from typing import Any

from crewsolve.analysis.findings import DEPENDS, Cause, Doubt, LosingCard, Review, Share
from crewsolve.analysis.words import counted, listing
from crewsolve.model.answer import Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.model.referee import Status
from crewsolve.report.page import Section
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
    Cause.DRAW: "the draw",
    Cause.DEAL: "the deal",
    Cause.UNKNOWN: "unknown",
    None: "not lost",
}


def doubt_sentences(review: Review, doubt: Doubt) -> list[str]:
    """Said before the answer. Whatever holds for every reading is left to the usual sentences."""
    fits = f"The record can be read in {review.readings:,} ways"
    if not doubt.example:
        return [f"{fits}, and they all give the same answer."]
    sample = f"; these shares come from {_total(doubt.starts):,} of them, picked at random" * doubt.sampled
    sentences = [f"{fits}{sample}."]
    if review.outcome == DEPENDS:
        sentences.append(
            _split("The mission", doubt.outcomes, {status: f"was {status}" for status in Status})
        )
    elif review.outcome is Status.LOST and not review.ending:
        sentences.append("The mission was lost in all of them.")
    if review.start == DEPENDS:
        sentences.append(_split("The deal", doubt.starts, _STARTS))
    elif not (review.blamed or review.doom or review.outcome is Status.WON or review.timed_out):
        sentences.append(f"In all of them the deal {_STARTS[Verdict(review.start)]}.")
    elif review.blamed or review.doom:
        sentences.append("What follows holds for all of them.")
    cards = [share for share in doubt.mistakes if share.answer]
    if cards and not review.blamed:
        (card, count), total = cards[0], _total(doubt.mistakes)
        assert card
        of = f"of the {total} that were replayed" if doubt.mistakes_sampled else "of them"
        likeliest = f"The likeliest losing card is {_losing_card(review.attempt, card)}"
        sentences.append(f"{likeliest}, in {_part(count, total)} {of}.")
    if doubt.question:
        sentences.append(f"This would settle most: {doubt.question.text} {doubt.question.how_to_answer}")
    return sentences


def _total(shares: Sequence[Share[Any]]) -> int:
    return sum(share.readings for share in shares)


def _part(count: int, total: int) -> str:
    return "all" if count == total else str(count) if total <= 10 else percent(count / total)


def _split(subject: str, shares: Sequence[Share[Any]], words: dict[Any, str]) -> str:
    if len(shares) == 1:
        return f"{subject} {words[shares[0].answer]} in all that were tried, though others may differ."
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
            [f"Losing card: {_losing_card(review.attempt, card)}", percent(count / total)]
            for card, count in cards[:MOST_ROWS]
        ]
        if rest := cards[MOST_ROWS:]:
            share = percent(sum(count for _, count in rest) / total)
            rows.append([f"Losing card: {counted(len(rest), 'other')}", share])
    basis = [f"From {counted(total, 'reading')} picked at random."] * doubt.mistakes_sampled
    return Section("Where the readings differ", basis, ["Answer", "Readings"], rows) if rows else None
