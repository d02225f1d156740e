"""What a form says so far: the hand that fills itself, the commander, and the record or view."""

from dataclasses import replace
from typing import TypeGuard

from crewsolve.formats.parts import completed_view
from crewsolve.model.attempt import Attempt, Jarvis, Pass
from crewsolve.model.cards import Card
from crewsolve.model.mission import Owners
from crewsolve.model.tasks import Token
from crewsolve.model.tricks import winning_card
from crewsolve.model.view import SeenPass, SeenPiles, View
from crewsolve.records.record import Record
from crewsolve.web.entry.form import SHARED_WITH_VIEW, Form, Slots


def hand_size(form: Form, seat: int) -> int:
    return len(form.setup.hands[seat]) + form.record.forgotten.get(seat, 0)


def fewest_cards(form: Form) -> int:
    """The size of the smallest hand, as it is to be entered."""
    each, extra = divmod(len(form.setup.deck), form.setup.seats)
    if is_endgame(form):
        return max(hand_size(form, seat) for seat in range(form.setup.seats)) - (
            extra and form.jarvis is None
        )
    return each - form.record.left_over * len(form.record.tricks)


def is_endgame(form: Form) -> bool:
    return form.record.endgame_leader is not None


def short_hands(form: Form) -> list[int]:
    """The players' hands that lack cards."""
    seats = range(form.setup.seats) if form.seat is None else [form.seat]
    return [seat for seat in seats if seat != form.jarvis and hand_size(form, seat) < fewest_cards(form)]


def lacks_piles(form: Form) -> bool:
    if form.record.left_over or is_endgame(form):
        return form.jarvis is not None and len([*filter(None, form.tops + form.unders)]) < fewest_cards(form)
    return None in form.tops or (form.seat is None and None in form.unders)


def rest_seat(form: Form) -> int | None:
    """The last hand, if it is left empty. It holds whatever is placed nowhere else."""
    short = short_hands(form)
    if len(short) != 1 or form.seat is not None or lacks_piles(form) or is_endgame(form):
        return None
    return None if hand_size(form, short[0]) else short[0]


def known_commander(form: Form) -> int | None:
    """The commander, if the cards show it."""
    record, hands = form.record, form.setup.hands
    if record.left_over and form.setup.rules.draw:
        return None
    holder = next((seat for seat, hand in enumerate(hands) if Card.R4 in hand), None)
    if holder is not None:
        return holder
    if form.seat is not None:
        return (
            None
            if form.jarvis is None or short_hands(form) or record.left_over
            else 3 - form.seat - form.jarvis
        )
    is_played = record.left_over and any(Card.R4 in trick.cards for trick in record.tricks)
    is_forgotten = record.forgotten or (
        record.left_over and any(None in trick.cards for trick in record.tricks)
    )
    return None if is_played or is_forgotten else rest_seat(form)


def commander_of(form: Form) -> int | None:
    known = known_commander(form)
    return form.record.commander if known is None else known


def asks_commander(form: Form) -> bool:
    """Whether it takes an answer: the cards do not show the commander, and will not once they are all in."""
    needs_one = form.seat is not None or form.record.left_over
    return needs_one and known_commander(form) is None and not is_endgame(form)


def leaders(form: Form) -> list[int | None]:
    """Who leads each trick, and the one after the last, as far as the form says."""
    found = [form.record.endgame_leader if is_endgame(form) else commander_of(form)]
    for trick in form.record.tricks:
        leader = found[-1] = found[-1] if trick.leader is None else trick.leader
        winner = trick.winner
        if len(trick.named) == form.setup.seats and trick.ordered and leader is not None:
            winner = (leader + trick.cards.index(winning_card(trick.named))) % form.setup.seats
        found.append(winner)
    return found


def as_dealt(form: Form) -> Form:
    """With one hand that is left over: the form with that hand as it was dealt. Any other is unchanged."""
    seat, seats, record = form.seat, form.setup.seats, form.record
    if seat is None or not record.left_over:
        return form
    hand = set(form.setup.hands[seat])
    for leader, trick in zip(leaders(form), record.tricks, strict=False):
        if leader is not None:
            hand.update(filter(None, trick.cards[(seat - leader) % seats :][:1]))
    for cards, step in ((form.drawn, 1), (form.passed, form.direction.step if form.direction else 0)):
        if cards and (given := cards[seat]) and (gained := cards[(seat - step) % seats]):
            hand = hand - {gained} | {given}
    record = replace(record, left_over=False, commander=commander_of(form))
    return replace(form, record=record).with_hand(seat, frozenset(hand))


def has_cards(form: Form) -> bool:
    return bool(any(form.setup.hands) or any(form.tops) or form.record.tricks)


def is_begun(form: Form | None) -> bool:
    """Whether it is an attempt that is yet to be played: it has no cards and no result."""
    return form is not None and not form.record.result and not has_cards(form)


def is_result_alone(form: Form) -> bool:
    """Whether there are no cards, only a result for the logbook."""
    return bool(form.record.result) and not has_cards(form)


def _is_full(slots: Slots) -> TypeGuard[tuple[Card, ...]]:
    return bool(slots) and None not in slots


def as_result(form: Form) -> Record:
    """What counts in the logbook, whatever cards there are."""
    kept = ("id", "game", "mission", "challenge", "sonar", "timer", "players")
    return replace(
        as_told(form),
        setup=Attempt((), **{key: getattr(form.setup, key) for key in kept}),
        distress_on=form.record.distress_on or form.direction is not None,
    )


def as_record(form: Form) -> Record:
    """All of the form that a record can hold."""
    if is_result_alone(form):
        return as_result(form)
    rest = rest_seat(form)
    if form.jarvis is not None:
        covers = {top: under for top, under in zip(form.tops, form.unders, strict=True) if top and under}
        piled = frozenset(filter(None, form.tops + form.unders))
        form = form.with_hand(form.jarvis, piled).with_setup(jarvis=Jarvis(form.jarvis, covers))
    passed = Pass(form.direction, form.passed) if form.direction and _is_full(form.passed) else None
    record = form.with_setup(distress=passed, draw=form.drawn if _is_full(form.drawn) else None).record
    return replace(record, rest=rest)


def long_seat(form: Form) -> int | None:
    """With one hand known: the seat that was dealt a card more, if there is one and it is known."""
    if form.seat is None or not len(form.setup.deck) % form.setup.seats:
        return None
    if form.jarvis is not None:
        return form.jarvis
    if hand_size(form, form.seat) > fewest_cards(form):
        return form.seat
    return None if form.long == form.seat else form.long


def face_down(form: Form) -> list[Token | None]:
    """With one hand known: the tokens of the tasks that may not have been turned up yet."""
    setup, rules = form.setup, form.setup.rules
    if form.seat is None or rules.owners is Owners.DRAFT or form.record.tricks:
        return []
    left = [token for token in rules.tokens if all(task.token is not token for task in setup.tasks)]
    return [*left, *[None] * rules.tasks][: max(rules.tasks - len(setup.tasks), 0)]


def as_told(form: Form) -> Record:
    """What goes with a view: see `Entry.told`."""
    record = form.record
    return Record(Attempt(()), result=record.result, distress_on=record.distress_on, date=record.date)


def as_view(form: Form) -> View:
    """The view of a form with one hand. Raises BadInput if no seat can have it."""
    form = as_dealt(form)
    setup, commander = form.setup, commander_of(form)
    assert form.seat is not None
    covers = {top: under for top, under in zip(form.tops, form.unders, strict=True) if top}
    view = View(
        seat=form.seat,
        commander=form.seat if commander is None else commander,
        hand=setup.hands[form.seat],
        sizes=tuple(fewest_cards(form) + (seat == long_seat(form)) for seat in range(setup.seats)),
        face_down=tuple(face_down(form)),
        jarvis=None if form.jarvis is None else SeenPiles(form.jarvis, covers, form.drawn_from),
        holders=form.holders,
        distress=SeenPass(form.direction, form.passed) if form.direction else None,
        draw=form.drawn if any(form.drawn) else None,
        tricks=tuple(tuple(trick.named) for trick in form.record.tricks),
        **{key: getattr(setup, key) for key in SHARED_WITH_VIEW},
    )
    return completed_view(view, setup.hands)
