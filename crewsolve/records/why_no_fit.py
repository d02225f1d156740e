"""Saying why no attempt fits a record, or why several do."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card, card_list
from crewsolve.model.game import Game
from crewsolve.model.validation import validate
from crewsolve.records.checks import check_claims
from crewsolve.records.left_over import dealt_if_led_by
from crewsolve.records.questions import best_question
from crewsolve.records.record import Record
from crewsolve.support.errors import BadInput, IllegalPlay


class Slip(NamedTuple):
    """Where a record with a certain deal stops being legal play."""

    trick: int  # Counted from 1.
    seat: int  # Whose turn it was.
    card: Card | None  # None where the record names no card that was theirs to play.
    error: BadInput  # Its cause, hint and place.


def slip_after(record: Record, legal: Attempt) -> Slip:
    """What is wrong with the card that follows `legal`. Raises BadInput if the fault is not in the play."""
    game = Game(legal)
    index, place, seat = len(game.tricks), len(game.current), game.turn
    trick, name = record.tricks[index], legal.name(seat)
    check_claims(record, legal)
    unplayed = [card for card in trick.named if card not in game.current]
    held = [card for card in unplayed if card in game.hands[seat]]
    card = trick.cards[place] if trick.ordered else min(held, default=None)
    if card:
        try:
            game.play(card)
        except IllegalPlay as illegal:
            return Slip(index + 1, seat, card, illegal)
        check_claims(record, legal.with_plays([*legal.plays, card]))
    elif not trick.ordered and len(unplayed) == len(trick.cards) - place:
        cause = f"Trick {index + 1}: it is {name}'s turn, but they hold none of {card_list(unplayed)}."
        hint = "A trick has one card from each hand."
        return Slip(index + 1, seat, None, IllegalPlay(cause, hint=hint, field=("tricks", index, place)))
    raise BadInput(
        f"Trick {index + 1}: no card that {name} can have played fits the rest of the record.",
        hint="Check who led and won it, and the cards named in later tricks.",
        field=("tricks", index),
    )


def nothing_fits(record: Record, trick: int | None, *, so_far: bool = False) -> BadInput:
    """For an uncertain deal, of which no reading gets through that trick, or else to the hands at the end."""
    if fault := _fault_in_certain_tricks(record, so_far):
        return fault
    if trick is None:
        hint = "Check the size of each hand, and who has R4."
        return BadInput("The hands do not fit the tricks.", hint=hint, field=("hands",))
    return BadInput(
        f"No legal play fits trick {trick + 1}, {record.tricks[trick]}, after the earlier ones.",
        hint="Check the order of the tricks, who led and won them, and the commander. If someone failed to "
        "follow suit, give the hands as dealt.",
        field=("tricks", trick),
    )


def _fault_in_certain_tricks(record: Record, so_far: bool) -> BadInput | None:
    """With every card in order, the likeliest commander gives a deal, and the referee can name the fault."""
    if not (record.is_complete and record.tricks) or record.setup.jarvis or record.rest is not None:
        return None
    deals = [dealt_if_led_by(record, seat) for seat in range(record.setup.seats)]
    holders = [seat for seat, hand in enumerate(record.setup.hands) if Card.R4 in hand]
    even = [seat for seat, deal in enumerate(deals) if len({len(hand) for hand in deal.hands}) == 1]
    fitting = [seat for seat, deal in enumerate(deals) if Card.R4 in deal.hands[seat]]
    named = [seat for seat in (record.commander, record.tricks[0].leader) if seat is not None]
    commander = [*named, *holders, *(seat for seat in even if seat in fitting), *fitting, 0][0]
    deal, name = deals[commander], record.setup.name
    if not any(Card.R4 in hand for hand in deal.hands):
        hands = [hand | {Card.R4} if seat == commander else hand for seat, hand in enumerate(deal.hands)]
        deal = replace(deal, hands=tuple(hands))
    if deal.commander != commander:
        where = next((index for index, trick in enumerate(deal.tricks) if Card.R4 in trick), None)
        does = "still holds" if where is None else "plays"
        is_named = where is None and record.commander is not None
        return BadInput(
            f"If {name(commander)} leads trick 1, {name(deal.commander)} {does} R4.",
            hint="Whoever was dealt R4 leads trick 1. Check the commander and the order in each trick.",
            field=("commander",) if is_named else ("tricks", where or 0),
        )
    sizes = [len(hand) for hand in deal.hands]
    if not so_far and min(sizes) < len(deal.deck) // deal.seats:
        short = sizes.index(min(sizes))
        return BadInput(
            f"With {name(commander)} as commander, these tricks mean that {name(short)} was dealt only "
            f"{sizes[short]} cards.",
            hint="Check that hand, the commander, and the order in each trick, which says who won it.",
            field=("hands", short),
        )
    try:
        if not so_far:
            validate(deal.with_plays([]))
        Game(deal)
        check_claims(record, deal)
    except IllegalPlay as illegal:
        illegal.hint += (
            f" That is with {name(commander)} as commander. If the order is unsure, put the trick in {{ }}; "
            "if it did happen, give the hands as dealt."
        )
        return illegal
    except BadInput as error:
        return error
    return None


def several_commanders(attempts: Sequence[Attempt]) -> BadInput | None:
    names = [attempts[0].name(seat) for seat in sorted({attempt.commander for attempt in attempts})]
    if len(names) == 1:
        return None
    return BadInput(
        f"These left-over hands fit more than one commander: {', '.join(names)}.",
        hint="Say who was dealt R4 by adding one of these lines:"
        + "".join(f"\n  commander: {name}" for name in names),
        field=("hands",),
    )


def several_readings(record: Record, two: Sequence[Attempt], count: str) -> BadInput:
    question = best_question(record, two, range(2))
    assert question
    unsure = next((index for index, trick in enumerate(record.tricks) if not trick.is_certain), None)
    return BadInput(
        f"{count} attempts fit this record. {question.text} It could be {' or '.join(question.answers)}.",
        hint=f"{question.how_to_answer} Or use 'crewsolve review', which weighs them all.",
        field=("hands",) if unsure is None else ("tricks", unsure),
    )


def cut_before(record: Record, index: int) -> Record:
    """The record up to a trick of the wrong size. Cards in play order still count as far as they go."""
    trick = record.tricks[index]
    keep = trick.ordered and 0 < len(trick.cards) < record.setup.seats and index < record.setup.total_tricks
    return replace(record, tricks=record.tricks[: index + keep], played_by={})
