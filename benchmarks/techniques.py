"""What each technique of the two searches is worth: its work with one of them switched off at a time.

    python benchmarks/techniques.py [WORD...]

With words, such as "general" or "quotas", only those rows are run. Each row compiles its own engine.
"""

import os
import sys
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from itertools import product
from multiprocessing import get_context
from tempfile import TemporaryDirectory
from typing import Any

from engines import MISSION_CELLS, attempt_of, print_table

from crewsolve.analysis.estimate.drafts import Draft, SeededDeal
from crewsolve.formats.mission_file import LOGBOOKS, logbook_mission
from crewsolve.model.answer import Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.model.games import DEEP_SEA
from crewsolve.support.deadline import Deadline

DEALS = 10
MANY_NODES, MAX_NODES = 200, 200_000


def endless_rounds(search: Any, position: Any) -> bool:
    for suit_or_seat in range(5):
        position.outlook.rounds[suit_or_seat], position.outlook.discards[suit_or_seat] = 20, 100
    return True


# For each row: names in the search's package, and a function to compile in their place or a value.
LAZY: dict[str, dict[str, Any]] = {
    "Nothing": {},
    "Earliest tricks": {"bounds.schedule.earliest_trick": lambda search, position, card: 1},
    "Move ordering": {"assess._distance": lambda search, position: 0},
    "Restarts": {"workspace._FIRST_RUN": 1 << 60},
    "Suit order": {
        f"{module}.suit_order_refutes": lambda search, cards, unobliging, ducks: False
        for module in ("assess", "ranks")
    },
    "Mimicked tasks": {"losses.find_mimicked": lambda search: 0},
    "Losses shared among leaders": {"losses._suits_to_follow": lambda deal, position, hand, seat: 0},
    "Cost of discards": {"bounds.voids._cost_of_discards": lambda search, hand, suit, count, paid, kept: 0},
    "Trick count": {
        "tricks.trick_count_refutes": lambda search, position: False,
        "bounds.schedule.fit_in": lambda search, cards, tricks: True,
    },
    "Order of piles": {"derive.add_pile_order": lambda deal, goals: None},
    "Rockets that must win": {"assess.rockets_refute": lambda search, position: False},
    "Quotas": {"assess.quotas_refute": lambda search, position: False},
    "Repeated cards": {"options.repeated_cards": lambda search, showing, possible: 0},
    "Equivalent holdings": {"ranks.lowest_equivalent": lambda deal, holding, suit, fixed: holding},
    "Equivalent rockets": {"losses.with_lowest_rockets": lambda search, cards: cards},
    "Widened patterns": {"losses.widened": lambda search, twin: twin.pattern},
}
GENERAL: dict[str, dict[str, Any]] = {
    "Nothing": {},
    "Duties": {"bounds.duties.is_duty": lambda position, item: False},
    "Rounds": {"bounds.outlook.has_enough_rounds": endless_rounds},
    "Winners": {"bounds.winners.SUITS": 0},
    "Trick counts": {"bounds.outlook.counts_fit": lambda search, position: True},
    "Reach": {"bounds.outlook.can_be_met": lambda search, position, entry: True},
    "Clause learning": {"cases._RUNS_FIRST": 1 << 40, "cases._CASES_FIRST": 1 << 40},
}
WITHOUT = {"lazy": LAZY, "general": GENERAL}


def attempts_for(search: str) -> list[Attempt]:
    if search == "lazy":
        return [attempt_of(cell, 1, index) for cell, index in product(MISSION_CELLS, range(DEALS))]
    missions = [logbook_mission(number, DEEP_SEA) for number in LOGBOOKS[DEEP_SEA]]
    cells = product(missions, range(2, 6), range(DEALS), (Draft.RANDOM, Draft.BEST))
    return [SeededDeal(mission, players, 1, index).under(draft) for mission, players, index, draft in cells]


def measure(search: str, technique: str, cache: str) -> list[object]:
    os.environ["CREWSOLVE_CACHE"] = cache
    compiled = import_module("crewsolve.support.compiling").compiled
    for path, stand_in in WITHOUT[search][technique].items():
        module, _, name = f"crewsolve.search.{search}.{path}".rpartition(".")
        getattr(import_module(module), name)
        setattr(import_module(module), name, compiled(stand_in) if callable(stand_in) else stand_in)
    solve = import_module(f"crewsolve.search.{search}.solver").solve
    answers = [solve(attempt, Deadline(), max_nodes=MAX_NODES) for attempt in attempts_for(search)]
    unsettled = sum(answer.verdict is Verdict.UNKNOWN for answer in answers)
    nodes = [answer.nodes for answer in answers]
    return [technique, sum(nodes) // len(nodes), sum(each > MANY_NODES for each in nodes), unsettled]


def main() -> None:
    for search, techniques in WITHOUT.items():
        rows = []
        for technique in techniques:
            if any(word.lower() in f"{search} {technique.lower()}" for word in sys.argv[1:] or [""]):
                with TemporaryDirectory() as cache, ProcessPoolExecutor(1, get_context("spawn")) as pool:
                    rows.append(pool.submit(measure, search, technique, cache).result())
        if rows:
            print_table(
                f"The {search} search",
                ["Switched off", "Mean nodes", f"Over {MANY_NODES}", "Unsettled"],
                rows,
            )


if __name__ == "__main__":
    main()
