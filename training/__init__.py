"""Self-play training of the hidden-hand crew. It needs the extra `train`."""
