"""What `solve` found, in words, as JSON and as a page."""
