"""The JSON form of an attempt."""
