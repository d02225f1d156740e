"""An attempt that is being entered, one answer at a time."""
