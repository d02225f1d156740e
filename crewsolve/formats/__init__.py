"""Attempts as typed text, JSON and JSON Lines, in and out."""
