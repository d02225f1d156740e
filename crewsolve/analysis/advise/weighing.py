"""A turn's choices with their chances. Every figure that is shown for a choice, anywhere, comes from here."""

from pathlib import Path

from crewsolve.analysis.advise.certainty import OpenHands
from crewsolve.crew.compiled.world import WON
from crewsolve.crew.evidence import DEFAULT_SAMPLES
from crewsolve.crew.later_thinking import lifted, mended, thinking_ahead
from crewsolve.crew.thinking import Thought
from crewsolve.model.turns import Ask, Certainty, Choice, Option, Turn
from crewsolve.model.view import View
from crewsolve.support.deadline import Deadline
from crewsolve.support.shares import Z

_TELLING = 0.006  # The chance that is given up, within noise, for each point of what a signal tells a person.
_NO_GAP = 0.005


def weigh(
    view: View,
    turn: Turn,
    *,
    samples: int = DEFAULT_SAMPLES,
    seed: int = 0,
    distress: bool = False,
    deadline: Deadline | None = None,
    weights: Path | None = None,
) -> list[Option]:
    """The best first. What is certain comes before any estimate, and none exceeds what open hands allow.

    The choices are played out on up to `samples` deals, the same for all. With 0 the policy alone decides.
    A passed deadline ends the work early. `distress` says that the crew may still use the signal.
    """
    weighing = Weighing(Thought(view, turn, seed, distress=distress, weights=weights), samples, deadline)
    return weighing.options()


def choose(
    view: View,
    turn: Turn,
    *,
    samples: int = DEFAULT_SAMPLES,
    seed: int = 0,
    distress: bool = False,
    weights: Path | None = None,
) -> Choice:
    """The first choice of `weigh`, found with fewer questions to the engine."""
    thought = Thought(view, turn, seed, distress=distress, weights=weights)
    if thought.is_sensible.count(True) == 1:
        return turn.choices[thought.is_sensible.index(True)]
    return turn.choices[Weighing(thought, samples).best()]


class Weighing:
    def __init__(self, thought: Thought, samples: int, deadline: Deadline | None = None) -> None:
        self.thought, self.evidence = thought, thought.gather(samples, deadline=deadline)
        self.open_hands = OpenHands(thought, self.evidence, deadline)
        ahead = thinking_ahead(thought.view, samples)
        self._options = [
            mended(option, self.open_hands.missed_wins(place), ahead) if option.exact else option
            for place, option in enumerate(lifted(self.evidence.options(), ahead))
        ]
        self._checked = set[int]()
        self._all = range(len(self._options))
        for place, note in enumerate(thought.notes if thought.turn.ask is Ask.CARD else ()):
            if note:
                self._options[place] = _certain(self._options[place], Certainty(note == WON, at_once=True))
                self._checked.add(place)
            elif self.open_hands.played and (certain := self.open_hands.sure_win(place)):
                self._options[place] = _certain(self._options[place], certain)
                self._checked.add(place)

    def best(self) -> int:
        """A check can only lower a figure, so it is enough that the leader has had one."""
        while (top := max(self._all, key=self._rank)) not in self._checked:
            self._check(top)
        if self.thought.turn.ask is not Ask.RADIO or not self.open_hands.played:
            return top
        for place in self._all:
            self._check(place)
        equals = [
            place for place in self._all if self.thought.is_sensible[place] and self._is_equal(place, top)
        ]
        return max(equals, key=lambda place: self._chance(place) + _TELLING * self.thought.notes[place])

    def options(self) -> list[Option]:
        best = self.best()
        for place in self._all:
            self._check(place)
        ranked = sorted(self._all, key=lambda place: (place == best, self._rank(place)), reverse=True)
        return [self._beside(place, best) for place in ranked]

    def _check(self, place: int) -> None:
        if place not in self._checked and self.open_hands.played:
            option = self._options[place]
            if certain := self.open_hands.sure_loss(place):
                self._options[place] = _certain(option, certain)
            elif not option.exact:
                self._options[place] = _at_most(option, self.open_hands.limit(place, self._chance(place)))
        self._checked.add(place)

    def _chance(self, place: int) -> float:
        return self._options[place].chance or 0.0

    def _rank(self, place: int) -> tuple[int, bool, float, float]:
        option = self._options[place]
        sureness = 0 if option.certain is None else 1 + option.certain.at_once if option.certain.wins else -1
        liking = option.preference + (place == self.evidence.favourite)
        return sureness, self.thought.is_sensible[place], self._chance(place), liking

    def _is_equal(self, place: int, best: int) -> bool:
        option, top = self._options[place], self._options[best]
        if place == best or option.chance is None or self._rank(place)[:2] != self._rank(best)[:2]:
            return place == best
        return self._chance(best) - option.chance <= max(Z * max(option.error, top.error), _NO_GAP)

    def _beside(self, place: int, best: int) -> Option:
        """A choice that the crew would not consider is given no more than the best one's chance."""
        option, wins = self._options[place], self.evidence.wins
        if not self.thought.is_sensible[place] and not option.exact and not option.certain:
            option = _at_most(option, self._chance(best))
        return option._replace(
            behind=max(0.0, self._chance(best) - option.chance) if option.chance is not None else 0.0,
            error=0.0 if place == best else max(option.error, self._options[best].error),
            equal=self._is_equal(place, best),
            flaw=self.thought.flaw(place, wins[best] & ~wins[place]),
        )


def _certain(option: Option, certain: Certainty) -> Option:
    chance = float(certain.wins)
    low, high = (chance, chance) if option.samples else (None, None)
    return option._replace(chance=chance, low=low, high=high, error=0.0, certain=certain)


def _at_most(option: Option, limit: float) -> Option:
    if option.chance is None or option.low is None or option.chance <= limit:
        return option
    return option._replace(chance=limit, low=max(0.0, option.low - (option.chance - limit)))
