"""What took the win, with every hand open: a card, some tasks, or a choice before trick 1."""
