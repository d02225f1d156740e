"""Puzzles: positions in which one card keeps the win, and it is not the obvious one.

Start at `finding`. `obvious` says which card a player would reach for, and `answering` plays a puzzle out.
They ask the search alone and count its nodes, so they repeat and also run in a browser.
"""
