"""The draws under which a known win can be played card for card, so that they need no search of their own.

Goals are judged by the tricks alone, so the same cards win wherever they are legal. Say a seat loses another
card to the draw, and the line plays neither that one nor the one first drawn. Both then stay in hand to the
end, each with the other seat. Every card played is still held when its turn comes, and the line is legal
unless one of the two is of a suit that its new holder fails to follow. No seat's choice bears on another's.

The card that JARVIS gets goes beneath the pile that lost one. So JARVIS can lose another card only if the
one that it gets is just as idle.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card, Suit
from crewsolve.model.choices import drawable_cards
from crewsolve.model.game import Game


class WinningDraws:
    """For one opening: the choices before play and trick 1."""

    def __init__(self, opening: Attempt) -> None:
        self.options, self._count = drawable_cards(opening), 0  # What can be drawn from each seat.
        self._holder = {card: seat for seat, hand in enumerate(Game.at_start(opening).hands) for card in hand}
        self._wins_without: dict[Card, int] = defaultdict(int)  # A bit for each win that can spare the card.

    def add(self, win: Attempt) -> None:
        """Take in a win that the referee has checked."""
        bit = 1 << self._count
        for card in self._spare_cards(win):
            self._wins_without[card] |= bit
        self._count += 1

    def __contains__(self, draw: Sequence[Card]) -> bool:
        wins = -1
        for card in draw:
            wins &= self._wins_without[card]
        return wins != 0

    def _spare_cards(self, win: Attempt) -> list[Card]:
        assert win.draw
        seats, played, spare = win.seats, set(win.plays), list(win.draw)
        not_followed: list[set[Suit]] = [set() for _ in range(seats)]
        for trick in win.tricks[1:]:
            led = trick[0].suit
            for card in trick:
                if card.suit is not led:
                    not_followed[(self._holder[card] + (card in win.draw)) % seats].add(led)

        def idle(cards: Iterable[Card], holder: int) -> list[Card]:
            voids = not_followed[holder % seats]
            return [card for card in cards if card not in played and card.suit not in voids]

        for seat, drawn in enumerate(win.draw):
            staying = [drawn, win.draw[seat - 1]] if win.jarvis and win.jarvis.seat == seat else [drawn]
            if idle(staying, seat) == staying:
                spare += idle(self.options[seat], seat + 1)
        return spare
