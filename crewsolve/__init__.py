"""An exact solver and deal analyzer for The Crew: The Quest for Planet Nine and Mission Deep Sea.

The names in `__all__` are the public API; docs/python.md describes them. Everything else may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from crewsolve.analysis.advise.advice import Advice
    from crewsolve.analysis.estimate.estimating import estimate
    from crewsolve.analysis.estimate.result import Estimate
    from crewsolve.analysis.review.findings import Review
    from crewsolve.analysis.solve.result import Result
    from crewsolve.api import deal, dumps, review, solve
    from crewsolve.crew_api import advise, play, win_rate
    from crewsolve.formats.arguments import attempt
    from crewsolve.formats.files import load, loads
    from crewsolve.model.answer import Verdict
    from crewsolve.model.attempt import Attempt
    from crewsolve.model.cards import Card
    from crewsolve.model.game import Game
    from crewsolve.model.mission import Mission
    from crewsolve.model.tasks import Task
    from crewsolve.model.turns import Bot, Choice, Turn
    from crewsolve.model.view import View
    from crewsolve.support.errors import BadInput

__all__ = [
    "Advice",
    "Attempt",
    "BadInput",
    "Bot",
    "Card",
    "Choice",
    "Estimate",
    "Game",
    "Mission",
    "Result",
    "Review",
    "Task",
    "Turn",
    "Verdict",
    "View",
    "advise",
    "attempt",
    "deal",
    "dumps",
    "estimate",
    "load",
    "loads",
    "play",
    "review",
    "solve",
    "win_rate",
]

_HOMES = {
    "Advice": "analysis.advise.advice",
    "Attempt": "model.attempt",
    "BadInput": "support.errors",
    "Bot": "model.turns",
    "Card": "model.cards",
    "Choice": "model.turns",
    "Estimate": "analysis.estimate.result",
    "Game": "model.game",
    "Mission": "model.mission",
    "Result": "analysis.solve.result",
    "Review": "analysis.review.findings",
    "Task": "model.tasks",
    "Turn": "model.turns",
    "Verdict": "model.answer",
    "View": "model.view",
    "advise": "crew_api",
    "attempt": "formats.arguments",
    "estimate": "analysis.estimate.estimating",
    "load": "formats.files",
    "loads": "formats.files",
    "play": "crew_api",
    "win_rate": "crew_api",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        # Imported on first use, so that each command starts with only what it needs.
        if name not in __all__:
            raise AttributeError(f"module 'crewsolve' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"crewsolve.{_HOMES.get(name, 'api')}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*__all__, *globals()})
