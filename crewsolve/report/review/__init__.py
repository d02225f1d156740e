"""What `review` and `logbook` found."""
