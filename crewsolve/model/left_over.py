"""Hands as they lie after the tricks, and the way back to the deal."""

from collections.abc import Sequence
from dataclasses import replace

from crewsolve.model.attempt import Attempt, Jarvis
from crewsolve.model.cards import Card
from crewsolve.model.errors import BadInput
from crewsolve.model.record import Record
from crewsolve.model.table import winning_card


def hand_sizes(record: Record) -> dict[int, int]:
    """How many cards each hand is said to have. The hand that is `rest` does not say."""
    hands = enumerate(record.setup.hands)
    return {seat: len(hand) + record.forgotten.get(seat, 0) for seat, hand in hands if seat != record.rest}


def piles_are_as_dealt(setup: Attempt) -> bool:
    return setup.jarvis is not None and len(setup.jarvis.covers) == (5 if setup.challenge else 7)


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


def moved_back(setup: Attempt, cards: Sequence[Card], step: int, *, in_piles: bool = True) -> Attempt:
    """Undo a pass or a draw, in which each seat's card went `step` seats on."""
    hands = tuple(hand.difference(cards) | {card} for hand, card in zip(setup.hands, cards, strict=True))
    if jarvis := setup.jarvis:
        swap = {cards[(jarvis.seat - step) % setup.seats]: cards[jarvis.seat]} if in_piles else {}
        covers = {swap.get(top, top): swap.get(under, under) for top, under in jarvis.covers.items()}
        jarvis = Jarvis(jarvis.seat, covers)
    return replace(setup, hands=hands, jarvis=jarvis)


def before_the_pass(record: Record) -> Record:
    """Full hands that were typed after the distress pass, as they were before it."""
    setup, passed = record.setup, record.setup.distress
    if not passed or len(passed.cards) != setup.seats or record.forgotten:
        return record
    hands = list(setup.hands)
    if record.rest is not None:
        hands[record.rest] = setup.deck.difference(*hands)
    step = passed.direction.step
    if any(card not in hands[(seat + step) % setup.seats] for seat, card in enumerate(passed.cards)):
        return record
    return replace(
        record, setup=moved_back(replace(setup, hands=tuple(hands)), passed.cards, step), rest=None
    )


def players_of(record: Record, commander: int) -> list[list[int]]:
    """Who played each card of tricks that are all certain, whether or not the play was legal."""
    seats, leader, players = record.setup.seats, commander, []
    for trick in record.tricks:
        cards = trick.named
        players.append([(leader + place) % seats for place in range(len(cards))])
        leader = players[-1][cards.index(winning_card(cards))]
    return players
