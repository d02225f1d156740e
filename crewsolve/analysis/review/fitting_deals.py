"""Count the deals that fit what a player knew, and give each a number. A random number is a uniform deal."""

from collections.abc import Iterator

from crewsolve.analysis.review.knowledge import Shown, knowledge_of
from crewsolve.model.attempt import Attempt, Position
from crewsolve.model.cards import Card
from crewsolve.model.view import View
from crewsolve.support.dice import Dice

# What the hand that signalled holds beside the card shown, in that colour.
_LOWER, _HIGHER = 1, 2
_TRUTHFUL = {
    Position.HIGHEST: {_LOWER},
    Position.LOWEST: {_HIGHER},
    Position.ONLY: {0},
    None: {0, _LOWER, _HIGHER},
}

# The room left in each place, and for each signal what has been laid beside its card.
_State = tuple[tuple[int, ...], tuple[int, ...]]


class FittingDeals:
    """Cards are laid out one by one. How many ways there are to finish depends only on a small state."""

    def __init__(self, view: View) -> None:
        self._knowledge = knowledge = knowledge_of(view)
        self._cards = sorted(knowledge.options)
        self._start = (tuple(place.size for place in knowledge.places), (0,) * len(knowledge.signals))
        self._counts: dict[tuple[int, _State], int] = {}
        # The room that cards with one option will need, so that no other card is tried there.
        self._reserved = [[0] * len(knowledge.places)]
        for card in reversed(self._cards):
            needed = list(self._reserved[0])
            if len(options := knowledge.options[card]) == 1:
                needed[min(options)] += 1
            self._reserved.insert(0, needed)
        self.count = self._ways(0, self._start)

    def deal(self, number: int) -> Attempt:
        """Deal `number`, from 0 to below `count`, with the tricks so far."""
        if not 0 <= number < self.count:
            raise IndexError(number)
        layout, state = {}, self._start
        for done, card in enumerate(self._cards):
            for place, after in self._steps(done, state):
                if number < (ways := self._ways(done + 1, after)):
                    layout[card], state = place, after
                    break
                number -= ways
        return self._knowledge.attempt(layout)

    def shuffled(self, dice: Dice) -> Iterator[Attempt]:
        """Every deal once, in random order. Only the swaps so far are stored: there can be 10^18 deals."""
        swapped: dict[int, int] = {}
        for done in range(self.count):
            # One random() has 53 bits, and there can be more deals than that.
            bits = int(dice.random() * 2**53) << 53 | int(dice.random() * 2**53)
            picked = done + (bits * (self.count - done) >> 106)
            yield self.deal(swapped.get(picked, picked))
            swapped[picked] = swapped.get(done, done)

    def _ways(self, done: int, state: _State) -> int:
        if done == len(self._cards):
            return 1
        if (done, state) not in self._counts:
            self._counts[done, state] = sum(
                self._ways(done + 1, after) for _, after in self._steps(done, state)
            )
        return self._counts[done, state]

    def _steps(self, done: int, state: _State) -> Iterator[tuple[int, _State]]:
        """Each place that the next card can take, and the state that it leaves."""
        card, (room, beside), signals = self._cards[done], state, self._knowledge.signals
        for place in sorted(self._knowledge.options[card]):
            if room[place] <= self._reserved[done + 1][place]:
                continue
            seen = [
                _beside(signal, before, card, place) for signal, before in zip(signals, beside, strict=True)
            ]
            if min(seen, default=0) >= 0:
                yield place, ((*room[:place], room[place] - 1, *room[place + 1 :]), tuple(seen))


def _beside(signal: Shown, before: int, card: Card, place: int) -> int:
    """What lies beside a signal's card once `card` is laid; -1 if that makes the signal untrue."""
    if card.suit is not signal.card.suit:
        return 0
    if card in signal.colour and place in signal.places:
        before |= _HIGHER if card > signal.card else _LOWER
    if card.rank < 9:
        return before
    return 0 if before in _TRUTHFUL[signal.position] else -1
