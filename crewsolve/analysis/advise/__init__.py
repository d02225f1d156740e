"""What to choose with hidden hands, and games played by the hidden-hand crew."""
