"""Whether an attempt or a view is one that the game allows. Records with gaps share these checks."""

from crewsolve.model.validation.attempt import attempt_faults, check_distress_is_open, validate, warnings
from crewsolve.model.validation.setup import tokens_hint
from crewsolve.model.validation.view import validate_view

__all__ = ["attempt_faults", "check_distress_is_open", "tokens_hint", "validate", "validate_view", "warnings"]
