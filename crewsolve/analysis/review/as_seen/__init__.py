"""Choices judged from what their players could see, by the hidden-hand crew."""
