"""The game itself, in plain Python: cards, missions, attempts and the referee."""
