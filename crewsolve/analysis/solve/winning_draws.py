"""The draws under which a known win can be played card for card, so that they need no search of their own.

Goals are judged by the tricks alone, so the same cards win wherever they are legal. Say a seat loses another
card to the draw, and the line plays neither that one nor the one first drawn. Both then stay in hand to the
end, each with the other seat. Every card played is still held when its turn comes, and the line is legal
unless one of the two is of a suit that its new holder fails to follow. No seat's choice bears on another's.

The card that JARVIS gets goes beneath the pile that lost one. So JARVIS can lose another card only if the
one that it gets is just as idle.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card, Suit
from crewsolve.model.game import Game


class WinningDraws:
    """For one opening. `options` is what can be drawn from each seat."""

    def __init__(self, options: Sequence[Sequence[Card]]) -> None:
        self._options, self._count = options, 0
        self._wins_without: dict[Card, int] = defaultdict(int)  # A bit for each win that can spare the card.

    def add(self, win: Attempt) -> None:
        """Take in a win that the referee has checked."""
        for card in _spare_cards(win, self._options):
            self._wins_without[card] |= 1 << self._count
        self._count += 1

    def __contains__(self, draw: Sequence[Card]) -> bool:
        wins = -1
        for card in draw:
            wins &= self._wins_without[card]
        return wins != 0


def _spare_cards(win: Attempt, options: Sequence[Sequence[Card]]) -> Iterator[Card]:
    assert win.draw
    seats, played = win.seats, set(win.plays)
    not_followed: list[set[Suit]] = [set() for _ in range(seats)]
    for leader, cards, _, _ in Game(win).tricks[1:]:
        for turn, card in enumerate(cards):
            if card.suit is not cards[0].suit:
                not_followed[(leader + turn) % seats].add(cards[0].suit)

    def is_idle(card: Card, holder: int) -> bool:
        return card not in played and card.suit not in not_followed[holder % seats]

    for seat, drawn in enumerate(win.draw):
        yield drawn
        is_jarvis = win.jarvis and win.jarvis.seat == seat
        if is_idle(drawn, seat) and (not is_jarvis or is_idle(win.draw[seat - 1], seat)):
            yield from (card for card in options[seat] if is_idle(card, seat + 1))
