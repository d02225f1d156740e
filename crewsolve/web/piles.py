"""The board's questions about JARVIS's piles.

A record holds the piles only all at once. So the phone keeps the answers, and sends them along until they
are complete. They map a card's name to that of the card beneath it, or to `NONE`.
"""

from dataclasses import replace

from crewsolve.analysis.review.findings import Doubt
from crewsolve.model.attempt import Attempt, Jarvis
from crewsolve.model.cards import Card
from crewsolve.records.questions import NONE, Kind
from crewsolve.records.record import Record


def possible_answers(doubt: Doubt, said: dict[str, str]) -> dict[str, list[str]]:
    """For each card that is asked about, what may still lie beneath it. Empty if the answers do not fit."""
    asked = {
        each.about.card.name: each.answers
        for each in doubt.questions
        if each.about.kind is Kind.BENEATH and each.about.card
    }
    if not asked or any(under not in asked.get(top, ()) for top, under in said.items()):
        return {}
    if doubt.all_listed and said:
        fitting = set.intersection(*(set(asked[top][under]) for top, under in said.items()))
        left = {top: {under for under in each if fitting & {*each[under]}} for top, each in asked.items()}
    else:  # No reading of a sample need have all the true piles.
        left = _narrowed({top: {said[top]} if top in said else set(each) for top, each in asked.items()})
    return {top: sorted(left[top], key=_in_order) for top in left} if all(left.values()) else {}


def _narrowed(left: dict[str, set[str]]) -> dict[str, set[str]]:
    """A card lies in one pile only, and either on top or beneath."""
    piles: dict[str, str] = {}
    while top := next(
        (top for top in left if len(left[top]) == 1 and left[top] != {NONE} and top not in piles), None
    ):
        (piles[top],) = left[top]
        for other in left.keys() - {top}:
            left[other] &= {NONE} if other == piles[top] else left[other] - {top, piles[top]}
    return left


def _in_order(under: str) -> int:
    return len(Card) if under == NONE else Card[under]


def with_piles(record: Record, reading: Attempt, possible: dict[str, list[str]]) -> Record:
    """With JARVIS's piles as dealt: each card's one possible answer, and the rest as in any reading."""
    assert reading.jarvis
    seat, usual = reading.jarvis
    covers = {top: under for top, under in usual.items() if top.name not in possible}
    covers |= {Card[top]: Card[under] for top, (under,) in possible.items() if under != NONE}
    hands = list(record.setup.hands)
    hands[seat] = frozenset([*covers, *covers.values()])
    return replace(record, setup=replace(record.setup, hands=tuple(hands), jarvis=Jarvis(seat, covers)))
