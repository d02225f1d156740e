"""The search for any goals. It plays real cards, and reads goals only as the checks of `tallies`.

Start reading at `state`, then at `cases`, which plans the work, and at `kernel`, which does it.
"""
