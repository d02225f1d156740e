"""The typed form of an attempt."""
