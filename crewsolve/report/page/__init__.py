"""The saved page, which steps through lines of play."""
