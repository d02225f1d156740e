"""From an incomplete record to the attempts that fit it: its readings."""
