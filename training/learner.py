"""Learning from how the games of a batch turned out: a policy gradient, with a critic that sees all hands."""

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from crewsolve.crew.compiled.rows import HOLDER_FACTS
from training.batches import Batch, unpacked
from training.network import Network
from training.recipe import Recipe


def returns_of(values: Tensor, batch: Batch, trace: float) -> Tensor:
    """What each choice led to: a blend of the critic's later estimates and the game's result (GAE)."""
    returns, later = [], 0.0
    rows = zip(values.tolist(), batch.is_last.tolist(), batch.was_won.tolist(), strict=True)
    for value, is_last, was_won in reversed(list(rows)):
        returns.append(float(was_won) if is_last else later)
        later = value + trace * (returns[-1] - value)
    return torch.tensor(returns[::-1])


def losses_of(
    network: Network, batch: Batch, recipe: Recipe, entropy_weight: float, *, with_side_lessons: bool
) -> tuple[Tensor, dict[str, float]]:
    """The whole loss, and its parts. The side lessons are needed only now and then."""
    reading = network.read(batch)
    log_odds, chances = network.scores(reading, batch).log_softmax(1), network.chances(reading)
    odds, values = log_odds.exp(), chances + network.corrections(reading, batch)
    expected = values.detach().sigmoid()
    returns = returns_of(expected, batch, recipe.trace)
    gain = (returns - expected) * log_odds.gather(1, batch.picks[:, None])[:, 0]
    gain = gain + recipe.telling * (odds * batch.tells).sum(1)
    parts = {  # Each with its weight.
        "gain": (gain.mean(), -1 / recipe.usual_advantage),
        "entropy": (-(odds * log_odds).sum(1).mean(), -entropy_weight),
        "value": (cross_entropy(values, returns), 1.0),
        "chance": (cross_entropy(chances, returns, batch.crew_plays_on.float()), 0.5),
    }
    if with_side_lessons:
        holders, in_doubt = (
            torch.from_numpy(unpacked(words[:, 0].numpy(), HOLDER_FACTS)).float()
            for words in (batch.holders, batch.in_doubt)
        )
        guesses = cross_entropy(network.guesses(reading), holders, in_doubt, reduction="sum") / len(odds)
        copying = -(odds.detach() * network.novice_scores(batch).log_softmax(1)).sum(1).mean()
        activity = torch.stack([layer.mean() for layer in reading.hidden]).sum()
        parts |= {
            "guess": (guesses / 10, recipe.batches * recipe.guess_weight),
            "novice": (copying, 1.0),
            "activity": (activity, recipe.batches * recipe.activity_weight),
        }
    loss = torch.stack([part * weight for part, weight in parts.values()]).sum()
    return loss, {name: part.item() for name, (part, _) in parts.items()}
