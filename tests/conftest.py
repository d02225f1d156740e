import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from crewsolve.analysis import engines
from crewsolve.analysis.advise.loading import compile_crew
from crewsolve.analysis.engines import load_engine, load_general_search
from crewsolve.model.attempt import Attempt
from tests.optional import unavailable

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")

if not engines.has_cpsat() and not os.environ.get("CREWSOLVE_FULL_TESTS"):
    collect_ignore = ["cpsat"]


def pytest_sessionstart():
    os.environ["LOKY_MAX_CPU_COUNT"] = "1"  # Workers take a second to start, so a test must ask for them.
    load_engine()  # Compile once, before any worker or child process would.
    load_general_search()
    compile_crew()
    # A shell's background job starts with Ctrl-C ignored, and its children would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def skip_at_the_first_need_of_cpsat(request, monkeypatch):
    if not engines.has_cpsat() and not request.node.get_closest_marker("without_cpsat"):
        monkeypatch.setattr(engines, "BadInput", lambda *_, **__: unavailable("ortools"))


@pytest.fixture
def short_deck(monkeypatch):
    """Makes the cards that were dealt the whole deck."""
    monkeypatch.setattr(Attempt, "deck", property(lambda self: frozenset().union(*self.hands)))
