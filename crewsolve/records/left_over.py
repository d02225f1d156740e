"""Hands as they lie after the tricks, and the way back to the deal."""

from collections.abc import Sequence
from dataclasses import replace

from crewsolve.model.attempt import Attempt, Jarvis
from crewsolve.model.cards import Card
from crewsolve.model.tricks import winning_card
from crewsolve.model.validation.shape import pile_count
from crewsolve.records.record import Record
from crewsolve.support.errors import BadInput


def hand_sizes(record: Record) -> dict[int, int]:
    """How many cards each hand is said to have. The hand that is `rest` does not say."""
    hands = enumerate(record.setup.hands)
    return {seat: len(hand) + record.forgotten.get(seat, 0) for seat, hand in hands if seat != record.rest}


def piles_are_as_dealt(setup: Attempt) -> bool:
    return setup.jarvis is not None and len(setup.jarvis.covers) == pile_count(setup)


def hands_are_left_over(record: Record) -> bool:
    """Tell left-over hands from dealt ones. With a typo neither fits, so take the one that fits better."""
    setup, sizes = record.setup, hand_sizes(record)
    if not record.tricks or not sizes:
        return False
    if setup.jarvis and piles_are_as_dealt(setup):
        sizes.pop(setup.jarvis.seat, None)
    played = {card for trick in record.tricks for card in trick.named}
    in_hands = sum(len(played & setup.hands[seat]) for seat in sizes)
    each, extra = divmod(len(setup.deck), setup.seats)
    whole, part = divmod(sum(len(trick.cards) for trick in record.tricks), setup.seats)

    def misfit(fewest: int, most: int) -> int:
        return sum(max(fewest - size, size - most, 0) for size in sizes.values())

    unheld = len(played.difference(*setup.hands)) - sum(record.forgotten.values())
    as_dealt = misfit(each, each + extra) + (max(unheld, 0) if record.rest is None else 0)
    as_left = misfit(each - whole - (part > 0), each + extra - whole) + in_hands
    if record.rest is None:
        surplus = sum(hand_sizes(record).values()) - len(setup.deck)
        as_dealt += abs(surplus)
        as_left += abs(surplus + whole * setup.seats + part)
    if as_left == as_dealt == 0 and not record.is_complete:
        if any(None in trick.cards for trick in record.tricks) and not extra:
            return False
        raise BadInput(
            "These hands could be as they were dealt, or as they are left after the tricks.",
            hint="Change the heading to 'dealt hands:' or 'left-over hands:'.",
            field=("hands",),
        )
    return as_left <= as_dealt


def with_rest_filled(record: Record) -> Record:
    """The record with the cards of the hand that is `rest`, if nothing forgotten could be among them."""
    if record.rest is None or record.forgotten:
        return record
    hands, rest = list(record.setup.hands), record.setup.deck.difference(*record.setup.hands)
    if record.left_over:
        if any(None in trick.cards for trick in record.tricks) or piles_are_as_dealt(record.setup):
            return record
        rest = rest.difference(*(trick.named for trick in record.tricks))
    hands[record.rest] = rest
    return replace(record, setup=replace(record.setup, hands=tuple(hands)), rest=None)


def swapped(covers: dict[Card, Card], swap: dict[Card, Card]) -> dict[Card, Card]:
    return {swap.get(top, top): swap.get(under, under) for top, under in covers.items()}


def moved_back(setup: Attempt, cards: Sequence[Card], step: int) -> Attempt:
    """Undo a pass or a draw, in which each seat's card went `step` seats on."""
    hands = tuple(hand.difference(cards) | {card} for hand, card in zip(setup.hands, cards, strict=True))
    if jarvis := setup.jarvis:
        swap = {cards[(jarvis.seat - step) % setup.seats]: cards[jarvis.seat]}
        jarvis = Jarvis(jarvis.seat, swapped(jarvis.covers, swap))
    return replace(setup, hands=hands, jarvis=jarvis)


def before_the_pass(record: Record) -> Record:
    """If the full hands were typed after the distress pass, the record with them as they were before it."""
    filled, passed = with_rest_filled(record), record.setup.distress
    hands = filled.setup.hands
    if not passed or len(passed.cards) != len(hands):
        return record
    step = passed.direction.step
    if any(card not in hands[(seat + step) % len(hands)] for seat, card in enumerate(passed.cards)):
        return record
    return replace(filled, setup=moved_back(filled.setup, passed.cards, step))


def dealt_if_led_by(record: Record, commander: int) -> Attempt:
    """Give the cards of certain tricks back to left-over hands, whether or not their play was legal."""
    setup, hands, leader = record.setup, [set(hand) for hand in record.setup.hands], commander
    for cards in (trick.named for trick in record.tricks):
        for place, card in enumerate(cards):
            hands[(leader + place) % setup.seats].add(card)
        leader = (leader + cards.index(winning_card(cards))) % setup.seats
    dealt = replace(setup, hands=tuple(map(frozenset, hands)))
    if setup.draw:
        dealt = moved_back(dealt, setup.draw, 1)
    if setup.distress:
        dealt = moved_back(dealt, setup.distress.cards, setup.distress.direction.step)
    return dealt.with_plays([card for trick in record.tricks for card in trick.named])
