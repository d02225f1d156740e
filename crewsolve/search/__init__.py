"""The compiled search. docs/engines.md explains it in prose.

Start reading at `solver`, which plans the work, and at `kernel`, which does it. Importing `solver` loads
Numba and, on the first run, compiles.
"""
