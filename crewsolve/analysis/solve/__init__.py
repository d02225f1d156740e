"""Whether an attempt can be won with open hands, and how."""
