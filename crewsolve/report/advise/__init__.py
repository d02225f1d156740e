"""Advice and played games, in words and as JSON."""
