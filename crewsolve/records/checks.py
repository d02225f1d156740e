"""Faults in a record that show before its readings are worked out, and why a reading stops fitting."""

from collections.abc import Iterator, Sequence

from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card, card_list
from crewsolve.model.setup import Setup
from crewsolve.model.tricks import winning_card
from crewsolve.model.validation import shape
from crewsolve.records.left_over import hand_sizes, piles_are_as_dealt
from crewsolve.records.record import Record, RecordedTrick
from crewsolve.support.errors import BadInput, Field


def check_outline(record: Record) -> None:
    """Check the number of hands, and that what refers to seats fits it."""
    setup = record.setup
    if not record.has_deal and record.result:
        cause = f"This says only that the attempt was {record.result}."
        raise BadInput(cause, hint="'crewsolve logbook' counts it. To solve or review it, add the hands.")
    shape.check_table(setup, setup.jarvis.seat if setup.jarvis else None)
    for field, seat in _seats_named(record):
        if seat is not None:
            shape.check_seat(setup, seat, field)
    for index, trick in enumerate(record.tricks):
        if trick.winner is not None and len(trick.cards) < setup.seats:
            cause = f"Trick {index + 1} has a winner, but only {len(trick.cards)} of {setup.seats} cards."
            raise BadInput(cause, hint="Write ? for a card that nobody remembers.", field=("tricks", index))
    shape.check_draw_is_given(setup, setup.draw, record.tricks)
    if jarvis := setup.jarvis:
        is_unknown = record.rest == jarvis.seat or jarvis.seat in record.forgotten
        if is_unknown or not (jarvis.covers or record.left_over):
            hint = f"Give its {shape.pile_count(setup)} piles, each as face up/face down: P3/B4 G2/Y1 ..."
            raise BadInput("JARVIS's piles are not given.", hint=hint, field=("jarvis",))


def _seats_named(record: Record) -> Iterator[tuple[Field, int | None]]:
    yield ("commander",), record.commander
    yield from ((("played", card.name), seat) for card, seat in record.played_by.items())
    yield from ((("radio", index), signal.seat) for index, signal in enumerate(record.setup.radio))
    for index, trick in enumerate(record.tricks):
        if trick.leader is not None or trick.winner is not None:
            yield from ((("tricks", index), seat) for seat in (trick.leader, trick.winner))


def misshapen_trick(record: Record) -> BadInput | None:
    return shape.misshapen_trick(record.setup, [trick.cards for trick in record.tricks])


def check_uncertain_deal(record: Record, *, so_far: bool = False) -> None:
    """Check that the cards add up, where hands are left over or have gaps. With `so_far`, more will come."""
    if fault := misshapen_trick(record):
        raise fault
    _check_piles(record)
    _check_moved_cards(record)
    _check_each_card_once(record, so_far)
    if not so_far:
        _check_sizes(record)


def _check_piles(record: Record) -> None:
    if jarvis := record.setup.jarvis:
        hand = record.setup.hands[jarvis.seat]
        shape.check_piled(hand, [*jarvis.covers, *jarvis.covers.values()])
        count = shape.pile_count(record.setup)
        fewest = 0 if record.left_over else count
        if not fewest <= len(jarvis.covers) <= len(hand) - len(jarvis.covers) <= count:
            raise BadInput(
                f"JARVIS's cards do not make {count} piles.", hint=shape.PILES_HINT, field=("jarvis",)
            )


def _check_moved_cards(record: Record) -> None:
    """Check that each card passed or drawn is in the hand that the record says."""
    setup = record.setup
    route: dict[Card, list[int]] = {}
    passed = setup.distress
    moves = [("distress", passed.cards, passed.direction.step)] if passed else []
    for key, cards, step in [*moves, *([("draw", setup.draw, 1)] if setup.draw is not None else [])]:
        shape.check_one_each(setup, key, cards)
        for seat, card in enumerate(cards):
            if route.setdefault(card, [seat])[-1] != seat:
                cause = f"{card} is drawn from {setup.name(seat)}, but was passed to someone else."
                raise BadInput(cause, hint="Check the pass and the draw.", field=(key, seat))
            route[card].append((seat + step) % setup.seats)
    # While tricks are still being entered, only the size of the hands shows that play went on.
    fullest = len(setup.deck) // setup.seats - 1
    may_be_before_draw = len(record.tricks) < 2 and min(hand_sizes(record).values()) >= fullest
    for card, seats in route.items():
        holder = next((seat for seat, hand in enumerate(setup.hands) if card in hand), None)
        before_draw = may_be_before_draw and card in (setup.draw or ())
        fitting = seats[-1 - before_draw :] if record.left_over else seats[:1]
        if _is_dealt_jarvis(record, seats[0]):
            fitting = [*fitting, seats[0]]
        if holder is not None and holder not in fitting:
            way = " to ".join(map(setup.name, seats))
            cause = f"{card} went from {way}, yet it is in {setup.name(holder)}'s hand."
            raise BadInput(cause, hint="Check the hands and the cards that moved.", field=("hands", holder))


def _is_dealt_jarvis(record: Record, seat: int) -> bool:
    jarvis = record.setup.jarvis
    return jarvis is not None and jarvis.seat == seat and piles_are_as_dealt(record.setup)


def _check_each_card_once(record: Record, so_far: bool) -> None:
    setup = record.setup
    # JARVIS's piles as dealt list cards that are also in the tricks, or have moved to another hand.
    moved = {*(setup.draw or ()), *(setup.distress.cards if setup.distress else ())}
    mentions: list[tuple[Card, str, Field, bool]] = [
        (card, f"{setup.name(seat)}'s hand", ("hands", seat), record.left_over and not dealt_jarvis)
        for seat, hand in enumerate(setup.hands)
        for dealt_jarvis in [_is_dealt_jarvis(record, seat)]
        for card in sorted(hand - moved if dealt_jarvis else hand)
    ]
    mentions += [
        (card, f"trick {index + 1}", ("tricks", index), True)
        for index, trick in enumerate(record.tricks)
        for card in trick.named
    ]
    missing = setup.deck.difference(moved, *setup.hands, (card for card, *_ in mentions))
    gaps = sum(record.forgotten.values()) + sum(trick.cards.count(None) for trick in record.tricks)
    is_short = not so_far and record.rest is None and len(missing) > gaps
    nowhere = f"{card_list(missing)} {'is' if len(missing) == 1 else 'are'} in no hand and no trick."
    seen: dict[Card, tuple[str, bool]] = {}
    for card, where, field, is_final in mentions:
        shape.check_in_deck(setup, [card], field)
        if card in seen and (seen[card][1] or field[0] == "hands"):
            places = f"twice in {where}" if seen[card][0] == where else f"in {seen[card][0]} and in {where}"
            hint = nowhere if is_short else "There is one of each card."
            if record.left_over and not (is_short or so_far) and seen[card][0].endswith("hand"):
                hint = "Give all the hands as dealt, or all as they are left."
            raise BadInput(f"{card} is {places}.", hint=hint, field=field)
        seen[card] = where, is_final
    if is_short:
        sizes = hand_sizes(record)
        hint = (
            shape.challenge_hint(setup, missing)
            or "Add what is missing; write ? for a card that nobody remembers."
        )
        raise BadInput(nowhere, hint=hint, field=("hands", min(sizes, key=sizes.__getitem__)))


def _check_sizes(record: Record) -> None:
    setup = record.setup
    each, extra = divmod(len(setup.deck), setup.seats)
    played = sum(len(trick.cards) for trick in record.tricks) if record.left_over else 0
    fewest, most = each + -played // setup.seats, each + extra - played // setup.seats
    for seat, size in hand_sizes(record).items():
        if not fewest <= size <= most and not _is_dealt_jarvis(record, seat):
            expected = " or ".join(map(str, range(fewest, most + 1)))
            hint = f"{'After these tricks a' if played else 'A'} hand has {expected}."
            raise BadInput(f"{setup.name(seat)} has {size} cards.", hint=hint, field=("hands", seat))


def check_claims(record: Record, attempt: Attempt) -> None:
    """Check the commander, leaders, winners and players that a record names against a legal attempt."""
    name = attempt.name
    if record.commander not in (None, attempt.commander):
        cause = f"{name(record.commander or 0)} is named as commander, but {name(attempt.commander)} has R4."
        raise BadInput(cause, hint="The commander is whoever was dealt R4.", field=("commander",))
    check_players_named(attempt, record.tricks, record.played_by, attempt.tricks)


def check_players_named(
    setup: Setup, said: Sequence[RecordedTrick], played_by: dict[Card, int], tricks: Sequence[Sequence[Card]]
) -> None:
    """Check who is said to lead, play and win against the tricks in play order."""
    name, leader = setup.name, setup.commander
    for index, (trick, cards) in enumerate(zip(said, tricks, strict=False)):
        number, field = index + 1, ("tricks", index)
        if trick.leader not in (None, leader):
            cause = f"Trick {number} is led by {name(leader)}, not {name(trick.leader or 0)}."
            why = f"won trick {index}" if index else "has R4"
            raise BadInput(cause, hint=f"{name(leader)} {why}.", field=field)
        players = {card: (leader + place) % setup.seats for place, card in enumerate(cards)}
        for card, seat in players.items():
            if played_by.get(card, seat) != seat:
                cause = f"{card} is played by {name(seat)}, not {name(played_by[card])}."
                raise BadInput(cause, hint=f"Check trick {number}.", field=("played", card.name))
        leader = players[best := winning_card(cards)]
        if len(cards) == setup.seats and trick.winner not in (None, leader):
            cause = f"Trick {number} is won by {name(leader)}, not {name(trick.winner or 0)}."
            raise BadInput(cause, hint=f"{best} wins it.", field=field)
