"""Entering an attempt by tapping."""
