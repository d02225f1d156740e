"""The two engines, checked against each other."""
