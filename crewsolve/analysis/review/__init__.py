"""Whether a loss was doomed and why, or else which choice lost it. Start at `reviewing`.

`findings` and `judgements` are the results, `budget` limits the solver, and `consensus` keeps what holds for
every reading of an incomplete record. `causes` asks the solver what took the win, `explain` proves it in a
player's words, and `as_seen` asks whether the player could have known.
"""
