"""What a form still lacks, and whose card comes next."""

from collections.abc import Iterator
from typing import NamedTuple

from crewsolve.model.cards import SUIT_CARDS, Card
from crewsolve.model.game import Game
from crewsolve.model.games import PLANET_NINE
from crewsolve.model.setup import said
from crewsolve.model.view import announced_cards
from crewsolve.report.text import counted, listing, plain
from crewsolve.web.entry import meaning
from crewsolve.web.entry.form import Form


class Need(NamedTuple):
    part: str  # Where in the app it is entered.
    words: str


def needs(form: Form) -> list[Need]:
    if meaning.is_result_alone(form):
        return []
    parts = {"hands": lacking_hands, "tasks": _lacking_goals, "tricks": lacking_cards, "more": lacking_moves}
    found = [(part, words) for part, lacking in parts.items() for words in lacking(form)]
    return [Need(part, plain(said(form.setup, words))) for part, words in found]


def lacking_hands(form: Form) -> Iterator[str]:
    given, commander = form.record.commander, meaning.commander_of(form)
    if given not in (None, commander):
        yield f"{form.name(given)} is given as the commander, but does not hold rocket 4."
    more = ", or tricks" if form.record.left_over else ""
    if form.seat is not None and form.record.left_over and commander is None:
        yield "Who was the commander?"  # It tells which of the played cards were one's own.
        return
    form = meaning.as_dealt(form)
    short = meaning.short_hands(form)
    if meaning.lacks_piles(form):
        yield "JARVIS's piles are not complete."
    elif short and meaning.rest_seat(form) is None:
        yield f"Cards are missing for {listing(map(form.name, short))}{more}."
    elif form.seat is not None:
        if len(form.setup.deck) % form.setup.seats and meaning.long_seat(form) is None:
            yield "Who was dealt a card more?"
        for card in unplaced_holders(form):
            if card not in form.holders:
                yield f"Who was dealt {card.words}?"
    if commander is None and form.seat is not None:
        yield "Who was the commander?"


def unplaced_holders(form: Form) -> list[Card]:
    """With one hand known: the cards whose holders say so, and that this seat cannot see."""
    form = meaning.as_dealt(form)
    cards = announced_cards(form.setup.rules) if form.seat is not None else []
    return [
        card for card in cards if card not in form.tops and all(card not in hand for hand in form.setup.hands)
    ]


def _lacking_goals(form: Form) -> Iterator[str]:
    setup, rules = form.setup, form.setup.rules
    hidden = meaning.face_down(form)
    if meaning.is_endgame(form):  # It has only the tasks that are still to do.
        return
    if setup.mission and setup.game is PLANET_NINE and len(setup.tasks) > rules.tasks:
        yield f"The mission has {counted(rules.tasks, 'task')}, not {len(setup.tasks)}."
    elif (missing := rules.tasks - len(setup.tasks) - len(hidden)) > 0:
        yield f"The mission has {counted(missing, 'more task' if setup.tasks else 'task')}."
    elif not setup.tasks and (not setup.mission or rules.difficulty or rules.fixed_tasks) and not hidden:
        yield "There is no task yet."
    elif unused := set(rules.tokens).difference(hidden, (task.token for task in setup.tasks)):
        yield f"No task has token {min(unused)}."
    elif form.record.tricks and setup.has_open_choices:
        yield "Cards are played, so each task and role needs its player."


def lacking_cards(form: Form) -> Iterator[str]:
    """Only the last trick may be unfinished, and with one hand every card and its turn has to be known."""
    tricks = form.record.tricks
    for number, trick in enumerate(tricks, 1):
        if len(trick.cards) < (form.setup.seats if number < len(tricks) else 1):
            yield f"Cards are missing in trick {number}."
        elif form.seat is not None and not trick.is_certain:
            yield f"With one hand alone, trick {number} needs all its cards, in play order."


def seen_slots(form: Form) -> dict[str, list[int]]:
    """The seats whose cards of the pass and the draw are to be given."""
    seats = form.setup.seats
    step = form.direction.step if form.direction else 0

    def seen(count: int, step: int, *watched: int | None) -> list[int]:
        return [
            giver
            for giver in range(count)
            if form.seat is None or {giver, (giver + step) % seats} & {*watched}
        ]

    return {
        "passed": seen(len(form.passed), step, form.seat, form.jarvis),
        "drawn": seen(len(form.drawn), 1, form.seat),
    }


def lacking_moves(form: Form) -> Iterator[str]:
    seen, tricks = seen_slots(form), form.record.tricks
    only_agreed = form.seat is not None and not (any(form.passed) or tricks)
    if not only_agreed and any(form.passed[seat] is None for seat in seen["passed"]):
        yield "A card of the distress pass is missing."
    if (any(form.drawn) or len(tricks) > 1) and any(form.drawn[seat] is None for seat in seen["drawn"]):
        yield "A card of the draw is missing."
    if pile_to_turn(form) is not None:
        yield "Which card turned up in JARVIS's pile?"


def pile_to_turn(form: Form) -> int | None:
    """With one hand known: a pile of JARVIS's whose lower card has been seen, but not entered."""
    if form.seat is None or form.jarvis is None:
        return None
    played = {card for trick in form.record.tricks if len(trick.cards) == 3 for card in trick.cards}
    swap = (
        {form.passed[form.jarvis]: form.passed[(form.jarvis - form.direction.step) % 3]}
        if form.direction
        else {}
    )
    piles = enumerate(zip(form.tops, form.unders, strict=True))
    return next((index for index, (top, under) in piles if swap.get(top, top) in played and not under), None)


def likely_cards(form: Form, game: Game | None) -> list[Card] | None:
    """The cards that can come next, if that is known. `game` is the position, where every hand is known."""
    seats, tricks = form.setup.seats, form.record.tricks
    current = tricks[-1] if tricks and len(tricks[-1].cards) < seats else None
    if form.seat is None:
        return game.legal_cards() if game and (not current or current.ordered) else None
    leader = meaning.leaders(form)[-1 - bool(current)]
    if leader is None or form.record.left_over or any(lacking_cards(form)):
        return None
    hand = set(form.setup.hands[form.seat])
    for cards, step in ((form.passed, form.direction.step if form.direction else 0), (form.drawn, 1)):
        if cards and (gained := cards[(form.seat - step) % seats]):
            hand = hand - {cards[form.seat]} | {gained}
    played = {card for trick in tricks for card in trick.named}
    if (leader + (len(current.cards) if current else 0)) % seats != form.seat:
        return sorted(form.setup.deck - hand - played)
    hand -= played
    return sorted((current and hand & SUIT_CARDS[current.named[0].suit]) or hand)
