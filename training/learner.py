"""Choosing moves in many games at once, and learning from how they turn out (PPO)."""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from training.batches import RECORD_WORDS, note, spread
from training.compiled.records import BY_NOVICE, CREW_PLAYS_ON, HAS_ENDED, IS_CARELESS, WAS_WON
from training.network import Network
from training.recipe import Recipe

FIGURES = ("policy", "entropy", "value", "chance", "guess", "novice", "activity", "drift")
_WHIM = 0.25  # In logits, for each point of a novice's bonus.
_CAREFUL, _CARELESS = 0.25, 0.8  # A novice's temperatures.


class Steps(NamedTuple):
    """A row for each step, with a column for each game."""

    records: Tensor
    picks: Tensor  # The place of the move that was made, among its record's moves.
    log_odds: Tensor
    values: Tensor

    @classmethod
    def empty(cls, steps: int, games: int, device: torch.device) -> "Steps":
        return cls(
            torch.zeros(steps, games, RECORD_WORDS, dtype=torch.int32, device=device),
            torch.zeros(steps, games, dtype=torch.int64, device=device),
            torch.zeros(steps, games, device=device),
            torch.zeros(steps, games, device=device),
        )


class Lessons(NamedTuple):
    """A row for each choice."""

    records: Tensor
    picks: Tensor
    log_odds: Tensor
    advantages: Tensor
    returns: Tensor


def choose(network: Network, records: Tensor, dtype: torch.dtype) -> tuple[Tensor, Tensor, Tensor]:
    """A move drawn for each record, the log of its odds, and the critic's chance to win."""
    batch = spread(records, dtype)
    reading = network.read(batch)
    temperature = torch.where(note(records, IS_CARELESS), _CARELESS, _CAREFUL)[:, None]
    by_novice = (network.novice_scores(batch) + _WHIM * batch.bonus) / temperature
    log_odds = by_novice.where(note(records, BY_NOVICE)[:, None], network.scores(reading, batch)).log_softmax(
        1
    )
    noise = -torch.rand_like(log_odds).clamp(1e-9, 1 - 1e-7).log().neg().log()
    picks = (log_odds + noise).argmax(1)
    return picks, log_odds.gather(1, picks[:, None])[:, 0], network.values(reading, batch).sigmoid()


def lessons_of(steps: Steps, trace: float) -> Lessons:
    """For all steps but the last, which only says how things stand after them (GAE)."""
    ended, won = note(steps.records, HAS_ENDED), note(steps.records, WAS_WON).float()
    returns = steps.values.clone()
    for step in reversed(range(1, len(returns))):
        later = torch.lerp(steps.values[step], returns[step], trace)
        returns[step - 1] = torch.where(ended[step], won[step], later)
    parts = steps.records, steps.picks, steps.log_odds, returns - steps.values, returns
    return Lessons(*(part[:-1].flatten(0, 1) for part in parts))


def loss_of(
    network: Network, lessons: Lessons, recipe: Recipe, entropy_weight: Tensor, dtype: torch.dtype
) -> tuple[Tensor, Tensor]:
    """The loss, and `FIGURES`."""
    records, picks, old_log_odds, advantages, returns = lessons
    batch = spread(records, dtype)
    reading = network.read(batch)
    log_odds = network.scores(reading, batch).log_softmax(1)
    odds, by_crew = log_odds.exp(), ~note(records, BY_NOVICE)
    change = (log_odds.gather(1, picks[:, None])[:, 0] - old_log_odds).where(by_crew, 0).clamp(max=1.5)
    ratio, clipped = change.exp(), change.exp().clamp(1 - recipe.clip, 1 + recipe.clip)
    gain = torch.min(ratio * advantages, clipped * advantages) + recipe.telling * (odds * batch.bonus).sum(1)
    guesses = cross_entropy(network.guesses(reading), batch.holders.float(), reduction="none")
    chances = cross_entropy(network.chances(reading), returns, reduction="none")
    figures = {
        "policy": -(gain * by_crew).mean() / recipe.usual_advantage,
        "entropy": -((odds * log_odds).sum(1) * by_crew).mean(),
        "value": cross_entropy(network.values(reading, batch), returns),
        "chance": (chances * note(records, CREW_PLAYS_ON)).mean(),
        "guess": (guesses * batch.in_doubt).sum((1, 2)).mean() / 10,
        "novice": -(odds.detach() * network.novice_scores(batch).log_softmax(1)).sum(1).mean(),
        "activity": reading.activity,
        "drift": (ratio - 1 - change).mean().detach(),
    }
    loss = figures["policy"] - entropy_weight * figures["entropy"] + figures["value"] + figures["chance"] / 2
    loss = loss + recipe.guess_weight * figures["guess"] + figures["novice"] / 10
    loss = loss + recipe.activity_weight * figures["activity"]
    return loss, torch.stack([figures[name].detach() for name in FIGURES])
