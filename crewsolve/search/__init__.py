"""Two searches over tricks: `lazy` for cards to win and the logbook's conditions, and `general` for any goals."""
