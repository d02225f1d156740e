"""A campaign: its attempts in order, its score, and each player's part."""
