"""Solve clauses by learning a new one from each dead end, so that no obstacle is met twice.

It is written out here, and not taken from a library, because it must start in microseconds and run in a
browser.
"""
