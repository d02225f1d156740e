"""Parts of an attempt or a view that the typed form and JSON read alike."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from crewsolve.formats.mission_file import find_mission
from crewsolve.model.cards import Card, card_list
from crewsolve.model.games import PLANET_NINE, Edition
from crewsolve.model.mission import Mission
from crewsolve.model.setup import Setup
from crewsolve.model.talk import Remark, Topic
from crewsolve.model.validation import validate_view
from crewsolve.model.view import View, announced_cards, face_up_tasks
from crewsolve.support.errors import BadInput
from crewsolve.support.fence import inside_fence


def hand_of(cards: Sequence[Card | None], seat: int) -> frozenset[Card]:
    """The cards that a hand names."""
    named = [card for card in cards if card is not None]
    hand = frozenset(named)
    if len(hand) < len(named):
        cause = f"{max(sorted(hand), key=named.count)} is in this hand twice."
        raise BadInput(cause, hint="There is one of each card.", field=("hands", seat))
    return hand


def named_mission(reference: str, folder: Path, game: Edition = PLANET_NINE) -> Mission:
    """The mission that an attempt names by number or by file."""
    try:
        # Opening a pipe or a device could wait for ever.
        path = folder / reference
        if not reference.isdigit() and os.path.exists(inside_fence(path)) and not path.is_file():
            raise BadInput(f"The mission {reference} is not a file.", hint="Give a number, or a TOML file.")
        return find_mission(reference, folder, game)
    except BadInput as error:
        cause = f"{error.place}: {error.cause}" if error.place else error.cause
        raise BadInput(cause, hint=error.hint, field=("mission",)) from None


def seat_named(setup: Setup, name: str) -> int:
    """The seat with that name, in any letter case, or else with that number."""
    names = [setup.name(seat) for seat in range(setup.seats)]
    for keys in ([each.casefold() for each in names], [str(seat) for seat in range(setup.seats)]):
        if (wanted := name.strip().casefold()) in keys:
            return keys.index(wanted)
    raise BadInput(f"There is no player {name[:40]!r}.", hint=f"The players are {', '.join(names)}.")


def completed_view(view: View, named: Sequence[frozenset[Card]]) -> View:
    """The valid view that a written one stands for, or BadInput. `named` has the cards given in each hand."""
    piles = view.jarvis
    piled = {*piles.covers, *filter(None, piles.covers.values())} if piles else set()
    announced = announced_cards(view.rules)
    holders = {card: piles.seat for card in announced if card in piled} if piles else {}
    for seat, cards in enumerate(named):
        holders |= {card: seat for card in announced if card in cards}
        if seat == view.seat:
            continue
        public = {Card.R4} if seat == view.commander else piled if piles and seat == piles.seat else set()
        if unseen := cards.difference(public, announced):
            cause = f"This is one seat's view, yet it shows {card_list(unseen)} in another hand."
            raise BadInput(cause, hint="Write ? for each card that was not seen.", field=("hands", seat))
    if holders:
        view = replace(view, holders=holders | view.holders)
    if view.distress and not any(view.distress.cards):  # It is agreed on, but no card has moved yet.
        agreed = Remark(view.commander, Topic.DISTRESS, str(view.distress.direction))
        view = replace(view, distress=None, talk=view.talk if agreed in view.talk else (*view.talk, agreed))
    if len(face_up := face_up_tasks(view)) < len(view.tasks):
        hidden = tuple(task.token for task in view.tasks if task not in face_up)
        view = replace(view, tasks=face_up, face_down=hidden + view.face_down)
    validate_view(view)
    return view
