"""Quick proofs that a position is lost. Each module argues why its bound is sound.

A bound looks at a position between tricks, after any pass or draw, and refutes it only if every real position
that it stands for is lost. `voids` and `piles` refute nothing themselves: they work out what the others read.
"""
