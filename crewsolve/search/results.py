"""What a compiled search comes back with."""

UNSETTLED, LOST, WON = range(3)
