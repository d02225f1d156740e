"""Checks of a form: what no tap may do, and the slips that are caught at the tap."""

from collections.abc import Iterable
from dataclasses import replace

from crewsolve.model.cards import ROCKETS, Card
from crewsolve.model.conditions import NeverWinWith
from crewsolve.model.game import Game
from crewsolve.model.radio import radio_faults
from crewsolve.model.setup import reworded, said
from crewsolve.model.tasks import card_tasks
from crewsolve.records.readings import check_so_far, only_reading, readings_of
from crewsolve.report.text import capitalised
from crewsolve.support.errors import BadInput
from crewsolve.web.entry import meaning
from crewsolve.web.entry.form import Form
from crewsolve.web.entry.needs import Need, lacking_cards, lacking_hands, lacking_moves
from crewsolve.web.words import fault_words

LONGEST_NAME = 40
_NO_GOAL = NeverWinWith(frozenset())

# Where in the app each field of a record is entered. The others are with the hands.
_PARTS = {
    **dict.fromkeys(("mission", "variant", "players", "timer"), "setup"),
    **dict.fromkeys(("tasks", "roles", "sonar"), "tasks"),
    **dict.fromkeys(("tricks", "played", "draw"), "tricks"),
    **dict.fromkeys(("distress", "radio", "talk"), "more"),
}


def check_form(form: Form) -> None:
    """Raise BadInput for what is never saved, not even on the way to a whole attempt."""
    try:
        _check_table(form)
        _check_cards(form)
    except BadInput as error:
        raise reworded(form.setup, error) from None


def _check_cards(form: Form) -> None:
    setup, record = form.setup, form.record
    each, extra = divmod(len(setup.deck), setup.seats)
    for seat in range(setup.seats):
        if meaning.hand_size(form, seat) > each + (extra and form.jarvis is None):
            raise BadInput(f"{form.name(seat)}'s hand is full.")
    if extra and sum(meaning.hand_size(form, seat) > each for seat in range(setup.seats)) > 1:
        raise BadInput(f"Only one hand has {each + 1} cards.")
    if len(record.tricks) > each or any(len(trick.cards) > setup.seats for trick in record.tricks):
        raise BadInput(f"This deal has {each} tricks of {setup.seats} cards.")
    if form.seat is not None and record.forgotten:
        raise BadInput("With one hand alone, none of its cards can be forgotten.")
    held = [(card, f"{form.name(seat)}'s hand") for seat, hand in enumerate(setup.hands) for card in hand]
    played = [
        (card, f"trick {number}") for number, trick in enumerate(record.tricks, 1) for card in trick.named
    ]
    _check_once(form, held + [(card, "JARVIS's piles") for card in form.tops + form.unders if card])
    _check_once(form, (held if record.left_over else []) + played)
    _check_once(form, ((card, "the tasks") for card in card_tasks(setup.tasks)))
    if len({task.card for task in setup.tasks}) < len(setup.tasks):
        raise BadInput("There is only one card of each task.")
    for what, cards in (("the pass", form.passed), ("the draw", form.drawn)):
        _check_once(form, ((card, what) for card in cards if card))
    if ROCKETS.intersection([*form.passed, *(task.card for task in setup.tasks)]):
        raise BadInput("A rocket is never a task, and is never passed.")


def _check_table(form: Form) -> None:
    setup, record = form.setup, form.record
    if not 3 <= setup.seats <= 5 or len(setup.players) not in (0, setup.seats):
        raise BadInput("The game needs 3 to 5 hands, and a name for each.")
    if setup.seats > 3 and (setup.challenge or form.jarvis is not None):
        raise BadInput("JARVIS and the challenge variant are played with three hands.")
    names = [name.strip().casefold() for name in setup.players]
    if not all(0 < len(name) <= LONGEST_NAME for name in names) or len(set(names)) < len(names):
        raise BadInput(f"Each player needs a name of their own, of up to {LONGEST_NAME} letters.")
    seats = [
        form.jarvis,
        form.seat,
        form.long,
        record.endgame_leader,
        record.commander,
        *form.holders.values(),
        *setup.roles.values(),
    ]
    seats += [task.owner for task in setup.tasks] + [signal.seat for signal in setup.radio]
    seats += [seat for trick in record.tricks for seat in (trick.leader, trick.winner)]
    seats += [seat for remark in setup.talk for seat in (remark.seat, remark.to)] + [
        *record.played_by.values()
    ]
    if any(seat not in (None, *range(setup.seats)) for seat in seats):
        raise BadInput(f"Seats are 0 to {setup.seats - 1}.")
    if form.jarvis is not None and (form.seat == form.jarvis or meaning.hand_size(form, form.jarvis)):
        raise BadInput("JARVIS has piles, and no hand or view of its own.")


def _check_once(form: Form, placed: Iterable[tuple[Card, str]]) -> None:
    seen: dict[Card, str] = {}
    for card, place in placed:
        if card not in form.setup.deck:
            raise BadInput(f"{capitalised(card.words)} is not in the challenge variant.")
        if card in seen:
            where = f"twice in {place}" if seen[card] == place else f"in both {seen[card]} and {place}"
            raise BadInput(f"{capitalised(card.words)} cannot be {where}.")
        seen[card] = place


def slip(form: Form) -> BadInput | None:
    """A fault in the cards that were moved, shown or played, as far as the hands so far can show one."""
    # The goals may not be in yet, so one that always holds stands in for them.
    rules = replace(form.setup.rules, tasks=0, tokens=(), roles=(), task_cards=(), own_tasks=())
    rules = replace(rules, conditions=(_NO_GOAL,))
    form = replace(form.with_setup(mission=rules, tasks=(), predictions={}, roles={}, talk=()), holders={})
    if meaning.is_endgame(form) or any(lacking_cards(form)):
        return None
    record = meaning.as_record(form)
    empty = [seat for seat, hand in enumerate(record.setup.hands) if not hand]
    if form.seat is None and record.left_over and len(empty) == 1 and empty != [form.jarvis]:
        record = replace(record, rest=empty[0])
    elif any(lacking_hands(form)) and (empty or not record.left_over):
        return None
    if meaning.is_result_alone(form) or any(lacking_moves(form)):
        return None
    if record.tricks and not (last := record.tricks[-1]).ordered:  # Its other cards may be anyone's.
        whole = last._replace(cards=(*last.cards, *[None] * 5)[: record.setup.seats])
        record = replace(record, tricks=(*record.tricks[:-1], whole))
    try:
        if form.seat is not None:
            meaning.as_view(form)
            return None
        check_so_far(record)
    except BadInput as error:
        return error
    faults = radio_faults(game.attempt) if record.setup.radio and (game := only_game(form)) else []
    return BadInput(faults[0]) if faults else None


def only_game(form: Form) -> Game | None:
    """The position after the last card, if the form has dealt hands and says whose each card is."""
    record = meaning.as_record(form)
    if (
        form.seat is not None
        or record.left_over
        or not record.has_deal
        or any(lacking_hands(form))
        or any(lacking_cards(form))
    ):
        return None
    try:
        readings = readings_of(record, limit=2)
    except BadInput:
        return None
    return Game(readings.attempts[0]) if readings.count == 1 and not readings.slip else None


def obstacle(form: Form) -> Need | None:
    """Why a form that lacks nothing cannot be reviewed."""
    try:
        if meaning.is_result_alone(form):
            return None
        if form.seat is not None:
            meaning.as_view(form)
        elif meaning.is_endgame(form):
            only_reading(meaning.as_record(form))
        else:
            readings_of(meaning.as_record(form), limit=1)
    except BadInput as error:
        if meaning.asks_commander(form) and form.record.commander is None:
            given = (
                replace(form, record=replace(form.record, commander=seat)) for seat in range(form.setup.seats)
            )
            if not all(map(obstacle, given)):
                return Need("hands", said(form.setup, "Who was the commander?"))
        return Need(
            _PARTS.get(str(error.field[0]) if error.field else "", "hands"),
            fault_words(reworded(form.setup, error)),
        )
    return None
