"""The three ways of making the choices before play, and the deals that `estimate` solves under each."""

from enum import StrEnum

from crewsolve.analysis.estimate.rule_of_thumb import with_sensible_choices
from crewsolve.model.attempt import Attempt
from crewsolve.model.dealing import deal, with_random_choices, with_random_draw
from crewsolve.model.mission import Mission
from crewsolve.model.validation import validate
from crewsolve.support.dice import Dice

# What is to be won: a mission, or that many plain tasks.
Goal = Mission | int


class Draft(StrEnum):
    RANDOM = "random"  # Any legal owners and roles, all equally likely.
    SENSIBLE = "sensible"  # A rule of thumb in which each player sees only their own hand.
    BEST = "best"  # Left open for the solver, as is any token change.


class SeededDeal:
    """Deal number `index` of a goal, player count and seed. All drafts share its cards, tasks and draw."""

    def __init__(
        self, goal: Goal, players: int, seed: int, index: int = 0, *, challenge: bool = False
    ) -> None:
        dealt = deal(goal, players, seed, index, challenge=challenge)
        self._key = seed, dealt.rules.number, len(dealt.tasks), players, index
        self._open = with_random_draw(dealt, self.dice("draw")) if dealt.awaits_draw else dealt

    def dice(self, purpose: str) -> Dice:
        """A stream for each purpose, so that no choice depends on which others were asked for."""
        return Dice(purpose, *self._key)

    def under(self, draft: Draft) -> Attempt:
        if draft is Draft.RANDOM:
            return with_random_choices(self._open, self.dice("draft"))
        return with_sensible_choices(self._open) if draft is Draft.SENSIBLE else self._open


def drafted_deal(
    goal: Goal, players: int, seed: int, index: int, draft: Draft, *, challenge: bool = False
) -> Attempt:
    """Deal number `index`, counted from 0, exactly as `estimate` solves it under `draft`.

    A mission's draw is sampled. Raises BadInput if the mission cannot be played at such a table.
    """
    check_playable(goal, players, challenge=challenge)
    return SeededDeal(goal, players, seed, index, challenge=challenge).under(Draft(draft))


def check_playable(goal: Goal, players: int, *, challenge: bool = False) -> None:
    """Raise BadInput unless the goal fits the table. That depends on no card, so one deal tells."""
    validate(deal(goal, players, 0, challenge=challenge))
