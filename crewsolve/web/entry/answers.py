"""The table's answer to the question that settles most, put into the form."""

from dataclasses import replace

from crewsolve.model.cards import Card
from crewsolve.records.questions import About
from crewsolve.records.record import RecordedTrick
from crewsolve.web.entry.form import Form


def with_answer(form: Form, about: About, answer: str) -> Form | None:
    """None if a record has no way to say it."""
    record, card = form.record, about.card
    seat = next((seat for seat in range(form.setup.seats) if form.name(seat) == answer), None)
    if about.kind == "trick" and card and answer.isdecimal():
        return _with_card_in_trick(form, card, int(answer))
    if seat is None:
        return None
    if about.kind == "commander":
        return replace(form, record=replace(record, commander=seat))
    if about.kind == "winner":
        return _with_trick(form, about.trick, record.tricks[about.trick - 1]._replace(winner=seat))
    if about.kind == "player" and card:
        return replace(form, record=replace(record, played_by=record.played_by | {card: seat}))
    has_moved = not record.left_over and card in form.passed + form.drawn
    if about.kind == "holder" and card and seat in record.forgotten and not has_moved:
        counts = record.forgotten | {seat: record.forgotten[seat] - 1}
        record = replace(record, forgotten={each: count for each, count in counts.items() if count})
        return replace(form, record=record).with_hand(seat, form.setup.hands[seat] | {card})
    return None


def _with_card_in_trick(form: Form, card: Card, number: int) -> Form | None:
    trick = form.record.tricks[number - 1]
    gaps = trick.cards.count(None)
    if not gaps or (trick.ordered and gaps > 1):
        return None
    cards = list(trick.cards)
    cards[cards.index(None)] = card
    return _with_trick(form, number, trick._replace(cards=tuple(cards)))


def _with_trick(form: Form, number: int, trick: RecordedTrick) -> Form:
    tricks = form.record.tricks
    return replace(form, record=replace(form.record, tricks=(*tricks[: number - 1], trick, *tricks[number:])))
