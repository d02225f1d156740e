"""The search's node signature. A change that should only tidy it or make it faster must leave this as it is.

A change to what is searched, or in what order, moves it. Such a change needs `crewsolve check`, and then the
new figures here: `pytest tests/search/test_signature.py` prints them.
"""

from itertools import product

from crewsolve.analysis.estimate.drafts import Draft, SeededDeal
from crewsolve.formats.mission_file import LOGBOOK, logbook_mission
from crewsolve.model.mission import Difficulty
from crewsolve.search.general import solver as general
from crewsolve.search.lazy.solver import solve
from crewsolve.support.deadline import Deadline


def nodes(goals, players, deals):
    """Over the first deals of each cell of benchmarks/engines.py."""
    cells = product(goals, players, range(deals))
    attempts = (SeededDeal(goal, seats, 1, index).under(Draft.RANDOM) for goal, seats, index in cells)
    return sum(solve(attempt, Deadline()).nodes for attempt in attempts)


def test_plain_tasks():
    assert nodes((4, 6, 8, 10), (3, 4, 5), 30) == 242_077


def test_missions():
    assert nodes(map(logbook_mission, LOGBOOK), (2, 3, 4, 5), 5) == 272_255


def test_deep_sea():
    cells = product((6, 10, 14), (3, 4, 5), range(15), (Draft.RANDOM, Draft.BEST))
    attempts = (SeededDeal(Difficulty(n), seats, 1, index).under(draft) for n, seats, index, draft in cells)
    assert sum(general.solve(attempt, Deadline()).nodes for attempt in attempts) == 559_423
