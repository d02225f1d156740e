"""What only some tests need. They skip without it, but fail under CREWSOLVE_FULL_TESTS, which CI sets."""

import importlib.util
import os

import pytest


def unavailable(what):
    (pytest.fail if os.environ.get("CREWSOLVE_FULL_TESTS") else pytest.skip)(f"needs {what}")


def need(*modules):
    for module in modules:
        if not importlib.util.find_spec(module):
            unavailable(module)
