"""Two searches over tricks: `lazy` for cards to win and simple conditions, and `general` for any goals."""
