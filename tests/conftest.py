import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from crewsolve.analysis.advise.loading import compile_crew
from crewsolve.analysis.engines import load_engine
from crewsolve.model.attempt import Attempt

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


def pytest_sessionstart():
    os.environ["LOKY_MAX_CPU_COUNT"] = "1"  # Workers take a second to start, so a test must ask for them.
    load_engine()  # Compile once, before any worker or child process would.
    compile_crew()
    # A shell's background job starts with Ctrl-C ignored, and its children would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def short_deck(monkeypatch):
    """Makes the cards that were dealt the whole deck."""
    monkeypatch.setattr(Attempt, "deck", property(lambda self: frozenset().union(*self.hands)))
