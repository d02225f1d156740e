"""The widths of the network's hidden layers, each a multiple of 16."""

SUIT_WIDTH = 128
CODE_WIDTH = 96  # What a suit tells the whole position.
POSITION_WIDTH = 256
MOVE_WIDTH = 96
SCORE_WIDTH = 32
GUESS_WIDTH = 64
