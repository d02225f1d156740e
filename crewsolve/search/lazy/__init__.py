"""The search that puts off every choice among cards that no goal names. docs/engines.md explains it.

Start reading at `solver`, which plans the work, and at `kernel`, which does it.
"""
