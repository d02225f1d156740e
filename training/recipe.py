"""The settings of a training run. The defaults are meant for a graphics card."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Recipe:
    seed: int = 1
    rounds: int = 4000
    games: int = (
        32768  # In each of two halls: the processor steps one while the network chooses for the other.
    )
    steps: int = 12  # Choices of each game in a round. Each is learned from once, in the next round.
    kinds_of_game: int = 4096
    learning_rate: float = 1e-3
    weight_decay: float = 0.05
    first_entropy: float = 0.03
    last_entropy: float = 0.004
    trace: float = 0.85  # GAE's lambda.
    clip: float = 0.25
    usual_advantage: float = 0.15  # Advantages are divided by this.
    telling: float = 0.004  # A share of a win, for each point of what a signal tells a person.
    guess_weight: float = 0.05
    activity_weight: float = 0.004
