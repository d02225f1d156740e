"""The CP-SAT engine. It shares only the model with the search, so that their agreement is evidence."""

from crewsolve.cpsat.engine import solve

__all__ = ["solve"]
