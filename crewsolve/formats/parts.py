"""Parts of an attempt that the typed form and JSON read alike."""

import os
from collections.abc import Sequence
from pathlib import Path

from crewsolve.formats.mission_file import find_mission
from crewsolve.model.cards import Card
from crewsolve.model.mission import Mission
from crewsolve.support.errors import BadInput


def hand_of(cards: Sequence[Card | None], seat: int) -> frozenset[Card]:
    """The cards that a hand names."""
    named = [card for card in cards if card is not None]
    hand = frozenset(named)
    if len(hand) < len(named):
        cause = f"{max(sorted(hand), key=named.count)} is in this hand twice."
        raise BadInput(cause, hint="There is one of each card.", field=("hands", seat))
    return hand


def named_mission(reference: str, folder: Path) -> Mission:
    """The mission that an attempt names by number or by file."""
    try:
        # Opening a pipe or a device could wait for ever.
        if os.path.exists(folder / reference) and not (reference.isdigit() or (folder / reference).is_file()):
            raise BadInput(f"The mission {reference} is not a file.", hint="Give a number, or a TOML file.")
        return find_mission(reference, folder)
    except BadInput as error:
        cause = f"{error.place}: {error.cause}" if error.place else error.cause
        raise BadInput(cause, hint=error.hint, field=("mission",)) from None
