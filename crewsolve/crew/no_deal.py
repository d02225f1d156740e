"""Why no deal fits a view."""

from crewsolve.crew.compiled.fitting import RADIO_MISFITS
from crewsolve.crew.desk import Workplace
from crewsolve.model.bits import members
from crewsolve.model.cards import CARDS, card_list
from crewsolve.model.view import View
from crewsolve.support.errors import BadInput

_HINT = "Check the radio, and the cards that did not follow suit."


def no_deal_fits(place: Workplace, view: View, fault: int) -> BadInput:
    """`fault` is what `find_placing` returned."""
    placing, players = place.desk.sampler.placing, place.table.players
    others = [seat for seat in range(view.seats) if seat != view.seat]
    if fault == RADIO_MISFITS:
        signals = [
            f"{view.name(signal.seat)} showed {signal.card}"
            + (f" as {signal.position}" if signal.position else "")
            for signal in view.radio
            if signal.seat in others
            and (players[signal.seat].holds_one_of or players[signal.seat].either_side)
        ]
        cause = (
            f"{', and '.join(signals)}, but the other cards of that colour cannot lie so that this was true"
        )
        hint = "A card that is alone in its colour is shown as 'only'."
        return BadInput(f"No deal fits this view: {cause}.", hint=hint, field=("radio",))
    cramped = [seat for seat in others if fault >> seat & 1]
    stuck = placing.cards
    for seat in set(others).difference(cramped):
        stuck &= ~placing.allowed[seat]
    cards = card_list(CARDS[card] for card in members(stuck))
    if cramped:
        room = sum(placing.room[seat] for seat in cramped)
        cause = f"only {' and '.join(map(view.name, cramped))} can hold {cards}, with room for {room} of them"
    else:
        cause = f"nobody can hold {cards}"
    return BadInput(f"No deal fits this view: by the radio and the suits not followed, {cause}.", hint=_HINT)
