"""A puzzle in words, as JSON and for the terminal."""
