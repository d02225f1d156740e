"""The crew's opinion of a turn, from a view alone: the policy, then rollouts over deals that fit the view."""

import math
from collections.abc import Collection
from pathlib import Path

from crewsolve.crew.asking import choices_now, open_turns, pose
from crewsolve.crew.compiled.entries import KNOWN, NO_MOVE, PLAYED, fit_unseen, roll_out, score_moves
from crewsolve.crew.compiled.fitting import FITS
from crewsolve.crew.compiled.network import Weights
from crewsolve.crew.desk import Workplace, load_weights
from crewsolve.crew.evidence import DEFAULT_SAMPLES, Evidence
from crewsolve.crew.lift import lifted, thinking_ahead
from crewsolve.crew.loading import world_of_view
from crewsolve.crew.no_deal import no_deal_fits
from crewsolve.crew.rules import as_bits
from crewsolve.crew.weights import weights_path
from crewsolve.model.turns import Ask, Choice, Option, Turn
from crewsolve.model.view import View
from crewsolve.support.deadline import Deadline
from crewsolve.support.dice import Dice
from crewsolve.support.errors import BadInput


def fitted(view: View, seed: int = 0, *, distress: bool = False) -> Workplace:
    """The view's world, with one placing of the unseen cards. Raises BadInput if no deal fits."""
    dice = Dice("think", seed, view.seat, as_bits(view.hand), len(view.plays))
    place = Workplace(world_of_view(view, dice, distress=distress))
    if (fault := fit_unseen(place.desk, view.seat)) != FITS:
        raise no_deal_fits(place, view, fault)
    return place


def turns_of(view: View, *, distress: bool = False) -> list[Turn]:
    """What the seat may choose now, in order. Raises BadInput if no deal fits the view."""
    if view.awaits_draw:
        return []
    return open_turns(fitted(view, distress=distress), view.rules, view.seat)


def weigh(
    view: View,
    turn: Turn,
    *,
    samples: int = DEFAULT_SAMPLES,
    seed: int = 0,
    distress: bool = False,
    insist: Collection[Choice] = (),
    deadline: Deadline | None = None,
    weights: Path | None = None,
) -> list[Option]:
    """The turn's choices with their chances, the best first.

    They are played out on up to `samples` deals, the same for all. A choice drops out once it is unlikely to
    be the best, unless it is in `insist`. With 0 samples the policy alone decides. A passed deadline ends the
    rollouts early. `distress` says that the crew may still use the signal.
    """
    evidence = gather(view, turn, samples, seed, distress, insist, deadline, weights)
    return lifted(evidence.options(), thinking_ahead(view, samples))


def gather(
    view: View,
    turn: Turn,
    samples: int = DEFAULT_SAMPLES,
    seed: int = 0,
    distress: bool = False,
    insist: Collection[Choice] = (),
    deadline: Deadline | None = None,
    weights: Path | None = None,
    even_odds: bool = False,
) -> Evidence:
    """The rollouts behind `weigh`. With `even_odds`, nothing is guessed from how the others chose."""
    network = load_weights(weights or weights_path())
    place = fitted(view, seed, distress=distress)
    if not pose(place, turn.seat, turn.ask):
        raise BadInput(f"{view.name(turn.seat)} has no such choice to make now.")
    legal = choices_now(place, view.rules)
    moves = [legal[choice] for choice in turn.choices]
    log_odds = _log_odds(place, network, moves)
    if even_odds:
        place.desk.sampler.odds[:] = [float(odds > 0) for odds in place.desk.sampler.odds]
    evidence = Evidence(turn.choices, log_odds, place.desk.chance, insist)
    while (round_ := evidence.next_round(samples, _price(view, turn))) and not (deadline and deadline.passed):
        options, deals = round_
        evidence.add(options, _wins(place, network, [moves[option] for option in options], deals), deals)
    return evidence


def _price(view: View, turn: Turn) -> float:
    """A rollout costs as much as there is left to play. Signals are many, and repay thought the least."""
    left = 1 - len(view.plays) / (view.seats * view.total_tricks)
    return 2 * left if turn.ask is Ask.RADIO else left


def _log_odds(place: Workplace, network: Weights, options: list[tuple[int, ...]]) -> list[float]:
    """How the policy rates each option. A second step can only lower it. It leaves the sampler ready."""
    after = {}
    for first in {move for moves in options if len(moves) > 1 for move in moves} & set(place.moves()):
        place.try_move(first)
        after[first] = _policy(place, network, PLAYED)
    now = _policy(place, network, KNOWN)

    def score_of(moves: tuple[int, ...]) -> float:
        if len(moves) == 1:
            return now[moves[0]]
        orders = (moves, moves[::-1])  # Two tokens swap whichever is named first.
        return max(now[first] + after[first][second] for first, second in orders if first in after)

    scores = list(map(score_of, options))
    total = math.log(sum(math.exp(score - max(scores)) for score in scores)) + max(scores)
    return [score - total for score in scores]


def _policy(place: Workplace, network: Weights, world: int) -> dict[int, float]:
    """Each move's score, less the best one's."""
    score_moves(network, place.desk, world, world == KNOWN)
    mind = place.desk.mind
    scores = mind.scores[: mind.inputs.move_count]
    return {move: score - max(scores) for move, score in zip(mind.inputs.moves, scores, strict=False)}


def _wins(place: Workplace, network: Weights, options: list[tuple[int, ...]], deals: int) -> list[int]:
    """For each option, a bit for each of so many new deals: whether it won."""
    desk = place.desk
    desk.option_count = count = len(options)
    desk.first_moves[:count] = [moves[0] for moves in options]
    desk.second_moves[:count] = [moves[1] if len(moves) > 1 else NO_MOVE for moves in options]
    roll_out(network, place.desk, deals)
    return desk.wins[:count]
