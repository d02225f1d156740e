"""The settings of a training run."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Recipe:
    seed: int = 1
    rounds: int = 20_000  # Each plays some batches of games, and takes one step of learning.
    batches: int = 6  # In a round. Small ones stay in the processor's cache, and each can have a core.
    choices: int = 640  # Whole games are added to a batch until it has so many.
    kinds_of_game: int = 8192
    learning_rate: float = 1.2e-3
    weight_decay: float = 0.02
    first_entropy: float = 0.015
    last_entropy: float = 0.002
    trace: float = 0.8  # GAE's lambda.
    usual_advantage: float = 0.15  # Advantages are divided by this.
    telling: float = 0.003  # A share of a win, for each point of what a signal tells a person.
    guess_weight: float = 0.05
    activity_weight: float = 0.004
