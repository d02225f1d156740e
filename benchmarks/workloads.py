"""One piece of work for `side_by_side.py`, done by whichever crewsolve is on the path. Prints CPU seconds.

python benchmarks/workloads.py sampling|draw|hard
"""

import json
import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from time import process_time
from typing import Any

import crewsolve
from crewsolve import Attempt, Card

ROOT = Path(__file__).parents[1]
SAMPLES = 100

Work = list[Callable[[], object]]


def sampling() -> Work:
    """The open-hand counts for the losing card of every fourth review in the tests' corpus."""
    files = (ROOT / "tests" / "corpus" / name for name in ("reviews.jsonl", "reviews.expected.jsonl"))
    work: Work = []
    for line, answer in zip(*(file.read_text().splitlines()[::4] for file in files), strict=True):
        attempt, card = crewsolve.loads(line), Card[json.loads(answer)["mistake"]["card"]]
        before = attempt.with_plays(attempt.plays[: attempt.plays.index(card)])
        work.append(partial(_sample if find_spec("crewsolve.crew") else _sample_in_49aa9fa, before, card))
    return work


def _sample(before: Attempt, card: Card) -> None:
    hindsight, game = _module("analysis.review.as_seen.hindsight"), crewsolve.Game(before)
    budget = hindsight.Budget(_module("support.deadline").Deadline(), _module("model.answer").Engine.AUTO)
    fitting = hindsight.FittingDeals(game.view(game.turn))
    hindsight.open_hand_counts(fitting, game.legal_cards(), budget, 0, SAMPLES)


def _sample_in_49aa9fa(before: Attempt, card: Card) -> None:
    hindsight = _module("analysis.hindsight")
    effort = hindsight.Effort(_module("model.deadline").Deadline(), _module("analysis.engines").Engine.AUTO)
    hindsight.could_they_have_known(before, card, effort, samples=SAMPLES)


def _module(name: str) -> Any:
    return import_module(f"crewsolve.{name}")


def draw() -> Work:
    """Mission 12 as dealt, two deals for each number of players."""
    deals = [crewsolve.deal(12, players=players, seed=seed) for players in (2, 3, 4, 5) for seed in (1, 2)]
    return [partial(crewsolve.solve, deal, timeout=None) for deal in deals]


def hard() -> Work:
    lines = (ROOT / "benchmarks" / "hard.jsonl").read_text().splitlines()
    return [partial(crewsolve.solve, crewsolve.loads(line), engine="search", timeout=None) for line in lines]


if __name__ == "__main__":
    first, *_ = jobs = {"sampling": sampling, "draw": draw, "hard": hard}[sys.argv[1]]()
    first()  # It loads the engine.
    start = process_time()
    for job in jobs:
        job()
    print(process_time() - start)
