"""The hidden-hand crew finishes a dealt attempt, with a user's own bots in any seats."""

from collections.abc import Mapping
from pathlib import Path

from crewsolve.analysis.advise.advice import Played
from crewsolve.analysis.advise.weighing import choose
from crewsolve.crew.evidence import DEFAULT_SAMPLES
from crewsolve.crew.match import Match
from crewsolve.model.attempt import Attempt
from crewsolve.model.game import replay
from crewsolve.model.turns import Bot, Choice, Turn
from crewsolve.model.view import View
from crewsolve.support.errors import BadInput, IllegalSolution

NO_BOTS: Mapping[int, Bot] = {}


def play_valid(
    attempt: Attempt,
    bots: Mapping[int, Bot] = NO_BOTS,
    *,
    samples: int = DEFAULT_SAMPLES,
    seed: int = 0,
    distress: bool = False,
    weights: Path | None = None,
    radio: bool = True,
) -> Played:
    """Each choice is made from the chooser's view. The referee checks the whole game.

    Without `radio` nobody signals.
    """
    if distress and (attempt.tricks or attempt.distress or attempt.radio):
        raise BadInput("The distress signal comes before all radio and play, and only once.")
    match = Match(attempt, distress=distress, final_owners=True, radio=radio, seed=seed)
    if not bots and not samples:
        match.finish_by_policy(weights)
    while turn := match.turn:
        if len(turn.choices) == 1:
            match.choose(turn.choices[0])
            continue
        view = match.view(turn.seat)
        choice = _ask(bots[view.seat], view, turn) if view.seat in bots else None
        if choice is None:
            choice = choose(view, turn, samples=samples, seed=seed, distress=distress, weights=weights)
        match.choose(choice)
    played = match.attempt
    if (verdict := replay(played).status) is not match.outcome:
        raise IllegalSolution(f"the crew's game is {verdict}, not {match.outcome}")
    return Played(match.outcome, played)


def _ask(bot: Bot, view: View, turn: Turn) -> Choice | None:
    choice = bot(view, turn)
    if choice is not None and choice not in turn.choices:
        raise BadInput(
            f"The bot of {view.name(view.seat)} returned {choice!r} for {turn.ask}.",
            hint="Return one of turn.choices, or None to leave the choice to the crew.",
        )
    return choice
