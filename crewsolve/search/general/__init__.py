"""The search for any goals. It plays real cards, and reads goals only as the checks of `tallies`."""
