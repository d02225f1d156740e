"""Seeded deals of either game."""

from itertools import chain

from crewsolve.formats.task_cards import deep_sea_tasks
from crewsolve.model import dealing
from crewsolve.model.attempt import Attempt
from crewsolve.model.choices import can_complete_owners
from crewsolve.model.deep_sea_dealing import calls_for_redeal, deal_deep_sea
from crewsolve.model.games import DEEP_SEA
from crewsolve.model.mission import MOST_DIFFICULTY, Difficulty, Mission, Target
from crewsolve.model.validation import validate
from crewsolve.support.errors import BadInput


def deal(
    target: Target, players: int, seed: int, index: int = 0, *, challenge: bool = False, timer: bool = False
) -> Attempt:
    """Deal number `index` of `seed`. Owners, roles, predictions and any draw stay open."""
    if timer and not (isinstance(target, Mission) and target.timed_difficulty):
        raise BadInput("This is not played against a timer.", hint="Deep Sea's missions 14-16 and 26 can be.")
    if isinstance(target, int) or (isinstance(target, Mission) and target.game is not DEEP_SEA):
        return _planet_nine(target, players, seed, index, challenge)
    if challenge:
        raise BadInput("Mission Deep Sea has no challenge variant.")
    if isinstance(target, Difficulty) and target.points not in range(1, MOST_DIFFICULTY + 1):
        raise BadInput(f"The difficulty can be 1 to {MOST_DIFFICULTY}, not {target.points}.")
    goal = target.points if isinstance(target, Difficulty) else target
    return deal_deep_sea(goal, list(deep_sea_tasks().values()), players, seed, index, timer=timer)


def _planet_nine(target: Mission | int, players: int, seed: int, index: int, challenge: bool) -> Attempt:
    """A mission's own tasks can call for a redeal, or find no legal owners. Then all is dealt again."""
    first = dealing.deal(target, players, seed, index, challenge=challenge)
    if not first.rules.own_tasks:
        return first
    others = (
        dealing.deal(target, players, seed + (n << 64), index, challenge=challenge) for n in range(1, 100)
    )
    sound = (it for it in chain([first], others) if can_complete_owners(it) and not calls_for_redeal(it))
    return next(sound, first)


def check_playable(target: Target, players: int, *, challenge: bool = False, timer: bool = False) -> None:
    """Raise BadInput unless the target fits the table. That depends on no card, so one deal tells."""
    validate(deal(target, players, 0, challenge=challenge, timer=timer))
