"""Proofs that a position is lost, which need no search. Each only ever rules out what cannot happen."""
