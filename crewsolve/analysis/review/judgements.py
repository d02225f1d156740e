"""Choices as their players saw them: the hidden-hand crew's chances, and what can fairly be said."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, cast

from crewsolve.model.cards import Card
from crewsolve.model.tasks import TaskId
from crewsolve.model.turns import Ask, Option

DEFAULT_SAMPLES = 100
MARGIN = 0.1  # A smaller difference in the chance to win is nothing to hold against a player.
FEWEST_DEALS = 20  # A smaller sample says nothing about a player.


@dataclass(frozen=True, slots=True)
class Comparison:
    """The card that was picked, shown or played, beside others. None stands for silence on the radio."""

    card: TaskId
    options: dict[TaskId | None, Option]  # With that of `card`.
    rival: TaskId  # The other card that did best, or `card` if there is no other.
    better: bool = False  # Whether the rival is better beyond sampling error.
    by_guessing: bool = False  # Whether its lead rests on guessing the hands from a bot's habits.

    def chance(self, card: TaskId | None) -> float:
        return self.options[card].chance or 0.0

    @property
    def well_sampled(self) -> bool:
        return any(each.exact or each.samples >= FEWEST_DEALS for each in self.options.values())

    @property
    def costly(self) -> bool:
        own = max(self.chance(each) for each in self.options if each in (self.card, None))
        return self.better and not self.by_guessing and self.chance(self.rival) - own >= MARGIN


class Moment(NamedTuple):
    """A point of the curve: a pick, a signal or a card, from the view of the player who chose it."""

    ask: Ask
    seat: int
    player: int  # The commander, if the seat is JARVIS's.
    trick: int  # From 1; 0 for a pick.
    step: int  # How many cards were played before it.
    comparison: Comparison
    costly: bool

    def __repr__(self) -> str:
        chances = f"{self.before:.0%} to {self.after:.0%}{', costly' * self.costly}"
        return f"<Moment: {self.ask} {self.card} by seat {self.seat} in trick {self.trick}, {chances}>"

    @property
    def card(self) -> TaskId:
        return self.comparison.card

    @property
    def best(self) -> TaskId:
        """Within sampling error, the player's own choice counts as the best."""
        return self.comparison.rival if self.comparison.better else self.card

    @property
    def before(self) -> float:
        return self.comparison.chance(self.best)

    @property
    def after(self) -> float:
        return self.comparison.chance(self.card)


class Judgement(StrEnum):
    AVOIDABLE = "avoidable"  # A rival was better, by the margin and beyond sampling error.
    UNLUCKY = "unlucky"  # No rival did better.
    TOO_CLOSE = "too close to call"


@dataclass(frozen=True, slots=True, repr=False)
class Hindsight:
    """How `card` and its rivals fare over deals that fit what `player` knew.

    The rivals are the cards that did better in the real deal: no other could have avoided the loss. The
    hidden-hand crew's chances decide. The open-hand `wins` can clear a player, but never blame one.
    """

    player: int  # Who chose the card: the commander, if JARVIS played it.
    card: Card
    rivals: tuple[Card, ...]
    comparison: Comparison
    wins: dict[Card, int]  # For each legal card, the deals in which it keeps an open-hand win.
    undecided: dict[Card, int]  # For each, the deals that the search gave up on.
    deals: int  # Deals tried with open hands.
    fitting: int  # Deals that fit.
    exact: bool  # Whether every one of them was tried.

    def __repr__(self) -> str:
        return f"<Hindsight: {self.card} by seat {self.player}, {self.judgement}, beside {self.rival}>"

    def share(self, card: Card) -> float:
        return self.wins[card] / self.deals

    @property
    def judgement(self) -> Judgement:
        comparison = self.comparison
        own, rival = comparison.chance(self.card), comparison.chance(comparison.rival)
        if comparison.costly and not self.hopeless_when_open:
            found = Judgement.AVOIDABLE
        elif own >= rival and comparison.well_sampled and not self.nearly_hopeless:
            if own - rival >= MARGIN:
                return Judgement.UNLUCKY  # Plainly the better card, whatever open hands could have done.
            found = Judgement.UNLUCKY
        else:
            found = Judgement.TOO_CLOSE
        return found if self._by_count in (None, found) else Judgement.TOO_CLOSE

    @property
    def cleared_by_count(self) -> bool:
        """Whether the open-hand wins over all deals show as much as the judgement says for the player."""
        return self._by_count is self.judgement is not Judgement.AVOIDABLE

    @property
    def rival(self) -> Card:
        """The one to hold up against the card that was played."""
        return (
            max(self.rivals, key=self.share) if self.cleared_by_count else cast(Card, self.comparison.rival)
        )

    @property
    def better(self) -> tuple[Card, ...]:
        """If it was avoidable: the rival, and any other whose interval lies wholly above the card's."""
        options = self.comparison.options
        above = (card for card in self.rivals if (options[card].low or 0) > (options[self.card].high or 1))
        return tuple(dict.fromkeys([self.rival, *above])) if self.judgement is Judgement.AVOIDABLE else ()

    @property
    def hopeless_when_open(self) -> bool:
        most = max(self.wins[card] + self.undecided[card] for card in self.wins)
        return most < MARGIN * self.deals and (self.exact or self.deals >= FEWEST_DEALS)

    @property
    def nearly_hopeless(self) -> bool:
        """Whether even the best card had less of a chance than the margin."""
        best = max(map(self.comparison.chance, (self.card, self.comparison.rival)))
        return self.hopeless_when_open or (best < MARGIN and self.comparison.well_sampled)

    @property
    def _by_count(self) -> Judgement | None:
        """What the open-hand wins say, if every deal was tried. What is undecided speaks for the card."""
        if not self.exact:
            return None
        best = max(self.wins[rival] for rival in self.rivals)
        if best - self.wins[self.card] - self.undecided[self.card] >= MARGIN * self.deals:
            return Judgement.AVOIDABLE
        return Judgement.UNLUCKY if self.wins[self.card] >= best else Judgement.TOO_CLOSE
