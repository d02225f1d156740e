"""The hidden-hand player: a learned policy, improved by rollouts over deals that fit a view."""
