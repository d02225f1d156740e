"""The three ways of making the choices before play, and the deals that `estimate` solves under each."""

from enum import StrEnum

from crewsolve.analysis.deals import check_playable, deal
from crewsolve.analysis.estimate.rule_of_thumb import with_own_predictions, with_sensible_choices
from crewsolve.model.attempt import Attempt
from crewsolve.model.dealing import with_random_choices, with_random_draw
from crewsolve.model.mission import Target
from crewsolve.support.dice import Dice


class Draft(StrEnum):
    RANDOM = "random"  # Any legal owners and roles, all equally likely. Predictions are as in the next.
    SENSIBLE = "sensible"  # A rule of thumb in which each player sees only their own hand.
    BEST = "best"  # Left open for the solver, as are any token change and predictions.


class SeededDeal:
    """Deal number `index` of a goal, player count and seed. All drafts share its cards, tasks and draw."""

    def __init__(
        self,
        goal: Target,
        players: int,
        seed: int,
        index: int = 0,
        *,
        challenge: bool = False,
        timer: bool = False,
    ) -> None:
        dealt = deal(goal, players, seed, index, challenge=challenge, timer=timer)
        self._key = seed, dealt.rules.number, len(dealt.tasks), players, index
        self._open = with_random_draw(dealt, self.dice("draw")) if dealt.awaits_draw else dealt

    def dice(self, purpose: str) -> Dice:
        """A stream for each purpose, so that no choice depends on which others were asked for."""
        return Dice(purpose, *self._key)

    def under(self, draft: Draft) -> Attempt:
        if draft is Draft.RANDOM:
            return with_own_predictions(with_random_choices(self._open, self.dice("draft")))
        return with_sensible_choices(self._open) if draft is Draft.SENSIBLE else self._open


def drafted_deal(
    goal: Target,
    players: int,
    seed: int,
    index: int,
    draft: Draft | None,
    *,
    challenge: bool = False,
    timer: bool = False,
) -> Attempt:
    """Deal number `index`, counted from 0, exactly as `estimate` solves it under `draft`, or else as dealt.

    Under a draft, a mission's draw is sampled.
    Raises BadInput if the mission cannot be played at such a table.
    """
    check_playable(goal, players, challenge=challenge, timer=timer)
    if draft is None:
        return deal(goal, players, seed, index, challenge=challenge, timer=timer)
    return SeededDeal(goal, players, seed, index, challenge=challenge, timer=timer).under(Draft(draft))
