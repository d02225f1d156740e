"""How the bots fare in the logbooks' missions, and what that says of the distress signal."""

import csv
from functools import cache
from math import inf
from typing import Literal, TypedDict

from crewsolve.model.games import Edition
from crewsolve.model.mission import Mission
from crewsolve.support.package import data_folder


class DifficultyData(TypedDict):
    """How often the bots win a mission with so many players."""

    players: int
    deals: int
    share: float
    low: float
    high: float
    attempts: float | None


class DistressData(TypedDict):
    repays: Literal["yes", "no", "unclear"]
    words: str


def difficulty(mission: Mission, *, distress: bool = False) -> list[DifficultyData]:
    return _rows().get((mission.game, mission.number or 0, distress), [])


def at_table(mission: Mission, players: int, *, distress: bool = False) -> DifficultyData | None:
    return next((row for row in difficulty(mission, distress=distress) if row["players"] == players), None)


def distress_advice(plain: DifficultyData | None, helped: DifficultyData | None) -> DistressData | None:
    """The signal costs one point, so it repays if it saves more than one attempt. Chance must not decide."""
    if not plain:
        return None
    fewest, most = _attempts(plain["high"]), _attempts(plain["low"])
    usual = f"The bots need {_rounded(plain)} attempts"
    if not helped:  # With it a win still takes one attempt.
        if most <= 2:
            return {"repays": "no", "words": f"Not worth its point here. {usual} without it."}
        return {
            "repays": "unclear",
            "words": f"It repays its point if it saves an attempt. {usual} without it.",
        }
    both = f"{usual} without it, and {_rounded(helped)} with it."
    if (helped["attempts"] or inf) > (plain["attempts"] or inf) - 0.1:
        both = "The bots do no better with it."
    if fewest - _attempts(helped["low"]) > 1:
        return {"repays": "yes", "words": f"Worth its point here. {both}"}
    if most - _attempts(helped["high"]) < 1 or most <= 2:
        return {"repays": "no", "words": f"Not worth its point here. {both}"}
    return {"repays": "unclear", "words": f"{both} They played too few games to be sure."}


def _attempts(share: float) -> float:
    return 1 / share if share > 1e-9 else inf


def _rounded(row: DifficultyData) -> str:
    return "very many" if row["attempts"] is None else f"{row['attempts']:.1f}"


@cache
def _rows() -> dict[tuple[Edition, int, bool], list[DifficultyData]]:
    rows: dict[tuple[Edition, int, bool], list[DifficultyData]] = {}
    with (data_folder() / "crew" / "difficulty.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            key = Edition(row["game"]), int(row["mission"]), row["distress"] == "True"
            rows.setdefault(key, []).append(
                {
                    "players": int(row["players"]),
                    "deals": int(row["deals"]),
                    "share": float(row["share"]),
                    "low": float(row["low"]),
                    "high": float(row["high"]),
                    "attempts": float(row["attempts"]) if row["attempts"] else None,
                }
            )
    return rows
