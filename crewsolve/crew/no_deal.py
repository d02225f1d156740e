"""Why no deal fits a view."""

from crewsolve.crew.compiled.fitting import RADIO_MISFITS
from crewsolve.crew.simulator import Simulator
from crewsolve.model.attempt import Position, Signal
from crewsolve.model.bits import members
from crewsolve.model.cards import CARDS, card_list
from crewsolve.model.view import View
from crewsolve.support.errors import BadInput

_ONLY = "A card that is alone in its colour is shown as 'only'."
_HINT = "Check the radio, and the cards that did not follow suit."


def check_signals(view: View, ruled_out: int) -> None:
    """`ruled_out` has the cards that were played by a seat that was known not to hold them."""
    for index, signal in enumerate(view.radio):
        card, field = signal.card, ("radio", index)
        if (card.rank, signal.position) in ((1, Position.HIGHEST), (9, Position.LOWEST)):
            cause = f"{_showed(view, signal)}, which needs another {card.suit.word} card beside it"
            raise BadInput(f"No deal fits this view: {cause}.", hint=_ONLY, field=field)
    for card in (card for card in view.plays if ruled_out >> card & 1):
        player = next(seat for seat, cards in enumerate(view.cards_by_seat) if card in cards)
        signals = [_showed(view, signal) for signal in view.radio if signal.seat == player]
        cause = (
            f"{''.join(signals) or 'by the earlier tricks'}, so {view.name(player)} cannot have played {card}"
        )
        raise BadInput(f"No deal fits this view: {cause}.", hint=_HINT, field=("radio",))


def _showed(view: View, signal: Signal) -> str:
    position = f" as {signal.position}" if signal.position else ""
    return f"{view.name(signal.seat)} showed {signal.card}{position}"


def no_deal_fits(simulator: Simulator, view: View, fault: int) -> BadInput:
    """`fault` is what `find_placing` returned."""
    placing, players = simulator.memory.sampler.placing, simulator.table.players
    others = [seat for seat in range(view.seats) if seat != view.seat]
    if fault == RADIO_MISFITS:
        promising = [seat for seat in others if players[seat].holds_one_of or players[seat].either_side]
        signals = ", and ".join(_showed(view, signal) for signal in view.radio if signal.seat in promising)
        cause = f"{signals}, but the rest of the colour cannot lie so that this was true"
        return BadInput(f"No deal fits this view: {cause}.", hint=_ONLY, field=("radio",))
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
