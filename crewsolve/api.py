"""The public functions that check their arguments before they call the analysis."""

import json
import math
from os import PathLike
from typing import Literal, TypeVar

from crewsolve.analysis.estimate.drafts import Draft, drafted_deal
from crewsolve.analysis.review import reviewing
from crewsolve.analysis.review.findings import Review
from crewsolve.analysis.review.judgements import DEFAULT_SAMPLES
from crewsolve.analysis.solve.result import Result
from crewsolve.analysis.solve.solving import DEFAULT_TIMEOUT, solve_valid
from crewsolve.formats.arguments import AnyMission, checked_attempt, entry_from, goal_from
from crewsolve.formats.json.form import attempt_to_json
from crewsolve.formats.text.writer import attempt_to_text
from crewsolve.model.answer import Engine
from crewsolve.model.attempt import Attempt
from crewsolve.model.validation import validate_view
from crewsolve.model.view import View
from crewsolve.records.record import Record
from crewsolve.report.review.words import review_text
from crewsolve.support.errors import BadInput

Option = TypeVar("Option", Engine, Draft)


def solve(
    attempt: Attempt,
    *,
    engine: str = "auto",
    distress: bool = False,
    timeout: float | None = DEFAULT_TIMEOUT,
    shortest: bool = False,
    moves: bool = False,
    verify: bool = False,
) -> Result:
    """Whether the attempt can be won with every hand open, from its last recorded card, and how.

    Open owners and roles are chosen, and with `distress` a pass if the deal needs one. `engine` is "auto",
    "search" or "cpsat". After `timeout` seconds the verdict is unknown. Raises BadInput.
    """
    return solve_valid(
        checked_attempt(attempt),
        engine=_option(Engine, engine),
        distress=distress,
        timeout=_seconds(timeout),
        shortest=shortest,
        moves=moves,
        verify=verify,
    )


def review(
    attempt: Attempt | View | str | PathLike[str],
    *,
    timeout: float | None = DEFAULT_TIMEOUT,
    seed: int = 0,
    samples: int = DEFAULT_SAMPLES,
) -> Review:
    """Whether the attempt was doomed and why, or else which card lost it. Raises BadInput.

    An incomplete record is no single Attempt, so this also takes a file's path, or its text, typed
    or JSON. A View gets the review of that player's choices. Each choice is judged from its player's
    view on `samples` deals, drawn from `seed`; 0 skips that.
    """
    source: Attempt | Record | View
    told = None
    if isinstance(attempt, Attempt):
        source = checked_attempt(attempt)
    elif isinstance(attempt, View):
        validate_view(source := attempt)
    else:
        entry = entry_from(attempt)
        source, told = entry.view or entry.read(), entry.told
    found = reviewing.review(source, told=told, timeout=_seconds(timeout), seed=seed, samples=samples)
    found.text = review_text(found)
    return found


def deal(
    mission: AnyMission | None = None,
    *,
    tasks: int | None = None,
    players: int = 4,
    seed: int = 0,
    index: int = 0,
    draft: str | None = None,
    challenge: bool = False,
    game: str | None = None,
    difficulty: int | None = None,
    timer: bool = False,
) -> Attempt:
    """Deal number `index` of `seed`, for a mission (a number, path or dict) or so many plain `tasks`.

    With `game` "deep-sea" it is a deal of that game, for a mission or a `difficulty`.
    With a `draft`, "random", "sensible" or "best", it is that deal exactly as `estimate` solves it.
    """
    goal, way = goal_from(mission, tasks, difficulty, game), None if draft is None else _option(Draft, draft)
    return drafted_deal(goal, players, seed, index, way, challenge=challenge, timer=timer)


def dumps(attempt: Attempt, *, form: Literal["text", "json"] = "text") -> str:
    """The attempt in the typed form, or as one line of JSON. `loads` reads either back equal."""
    if form not in ("text", "json"):
        raise BadInput(f"There is no form {form!r}.", hint="Choose text or json.")
    return attempt_to_text(attempt) if form == "text" else json.dumps(attempt_to_json(attempt))


def _option(options: type[Option], name: str) -> Option:
    if name not in list(options):
        raise BadInput(
            f"There is no {options.__name__.lower()} {name!r}.", hint=f"Choose {', '.join(options)}."
        )
    return options(name)


def _seconds(timeout: float | None) -> float | None:
    if timeout is not None and (math.isnan(timeout) or timeout <= 0):
        raise BadInput(
            f"The timeout cannot be {timeout}.", hint="Give seconds above 0, or None for no limit."
        )
    return timeout
