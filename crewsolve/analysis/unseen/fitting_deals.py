"""Count the deals that fit what a player knew, and give each a number. A random number is a uniform deal."""

from collections.abc import Iterator
from typing import NamedTuple

from crewsolve.analysis.unseen.knowledge import Shown, knowledge_of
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


class _Ways(NamedTuple):
    """The ways to lay out the cards that are left."""

    total: int
    by_place: list[tuple[int, "_Ways"]]  # Of the next card.


class FittingDeals:
    """Cards are laid out one by one. How many ways there are to finish depends only on a small state."""

    def __init__(self, view: View) -> None:
        self._knowledge = knowledge = knowledge_of(view)
        self._cards = sorted(knowledge.options)
        self._places = [sorted(knowledge.options[card]) for card in self._cards]
        self._known: dict[_State, _Ways] = {}
        # The room that cards with one option will need, so that no other card is tried there.
        self._reserved = [[0] * len(knowledge.places)]
        for card in reversed(self._cards):
            needed = list(self._reserved[0])
            if len(options := knowledge.options[card]) == 1:
                needed[min(options)] += 1
            self._reserved.insert(0, needed)
        room = tuple(place.size for place in knowledge.places)
        self._all = self._ways(0, (room, (0,) * len(knowledge.signals)))
        self.count = self._all.total

    def deal(self, number: int) -> Attempt:
        """Deal `number`, from 0 to below `count`, with the tricks so far."""
        if not 0 <= number < self.count:
            raise IndexError(number)
        layout, ways = {}, self._all
        for card in self._cards:
            for place, after in ways.by_place:
                if number < after.total:
                    layout[card], ways = place, after
                    break
                number -= after.total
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

    def _ways(self, done: int, state: _State) -> _Ways:
        """The room that is left tells how many cards are `done`, so the state alone is the key."""
        if done == len(self._cards):
            return _Ways(1, [])
        card, (room, beside), signals = self._cards[done], state, self._knowledge.signals
        reserved, total, by_place = self._reserved[done + 1], 0, []
        for place in self._places[done]:
            if room[place] <= reserved[place]:
                continue
            seen = beside and tuple(
                [_beside(each, beside[at], card, place) for at, each in enumerate(signals)]
            )
            if -1 not in seen:
                after = (*room[:place], room[place] - 1, *room[place + 1 :]), seen
                ways = self._known.get(after) or self._ways(done + 1, after)
                by_place.append((place, ways))
                total += ways.total
        ways = self._known[state] = _Ways(total, by_place)
        return ways


def _beside(signal: Shown, before: int, card: Card, place: int) -> int:
    """What lies beside a signal's card once `card` is laid; -1 if that makes the signal untrue."""
    if card.suit is not signal.card.suit:
        return 0
    if card in signal.colour and place in signal.places:
        before |= _HIGHER if card > signal.card else _LOWER
    if card.rank < 9:
        return before
    return 0 if before in _TRUTHFUL[signal.position] else -1
