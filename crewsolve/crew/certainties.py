"""What one seat knows for sure about where the cards are now."""

from typing import NamedTuple

from crewsolve.crew.loading import fitted
from crewsolve.model.bits import members
from crewsolve.model.cards import CARDS, Card
from crewsolve.model.view import View


class Certainties(NamedTuple):
    holds: list[frozenset[Card]]  # For each seat, the cards that it surely can play.
    may_hold: list[frozenset[Card]]  # Those, and the cards that it perhaps can.
    leader: int


def certainties(view: View) -> Certainties:
    simulator = fitted(view)
    table, allowed = simulator.table, simulator.memory.sampler.placing.allowed[: view.seats]
    seen = {view.seat: simulator.world.sights[view.seat].hand, table.jarvis: table.face_up}
    holds = []
    for seat, cards in enumerate(allowed):
        for other in set(range(view.seats)) - {seat}:
            cards &= ~allowed[other]
        holds.append(seen.get(seat, cards))
    may_hold = [seen.get(seat, cards) for seat, cards in enumerate(allowed)]
    return Certainties(list(map(_cards, holds)), list(map(_cards, may_hold)), table.leader)


def _cards(bits: int) -> frozenset[Card]:
    return frozenset(CARDS[card] for card in members(bits))
