"""Whether a loss was doomed and why, or else which choice lost it."""
