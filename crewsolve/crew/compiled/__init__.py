"""The compiled part of the crew: simulator, features, network, sampling of deals and rollouts."""
