"""One question for CP-SAT: encode it, solve it, and read the line back."""

from collections.abc import Mapping
from typing import NamedTuple

from ortools.sat.python.cp_model import SatParameters

from crewsolve.cpsat.choices import Choices
from crewsolve.cpsat.formula import Formula
from crewsolve.cpsat.goals import require_win
from crewsolve.cpsat.lengths import count_suit_lengths
from crewsolve.cpsat.play import Play
from crewsolve.cpsat.solver import run
from crewsolve.model.answer import Answer, Verdict
from crewsolve.model.attempt import Attempt, Direction
from crewsolve.model.validation import check_distress_is_open
from crewsolve.support.deadline import Deadline
from crewsolve.support.errors import BadInput


class Stage(NamedTuple):
    suit_lengths: bool
    parameters: Mapping[str, object]


# Most deals take a few hundred conflicts, and any preparation costs more than it saves. The rest need all
# the help there is. The first stage ends by deterministic time, not by the clock, so that results repeat.
# benchmarks/cpsat_options.py measures each setting.
_PLAIN = {
    "cp_model_presolve": False,
    "linearization_level": 0,
    "symmetry_level": 0,
    "initial_polarity": SatParameters.POLARITY_TRUE,
}
QUICK = Stage(
    suit_lengths=False,
    parameters=_PLAIN
    | {"cp_model_probing_level": 0, "use_sat_inprocessing": False, "max_deterministic_time": 0.1},
)
THOROUGH = Stage(suit_lengths=True, parameters=_PLAIN)
STAGES = (QUICK, THOROUGH)


def solve(
    attempt: Attempt, deadline: Deadline, *, must_pass: bool = False, within: int | None = None
) -> Answer:
    """Whether the attempt can be won from its last recorded card, by trick `within` if that is given.

    Open owners, roles and token changes are chosen, and with `must_pass` a distress pass too.
    The line may go on after the win. `nodes` counts CP-SAT's branches.
    """
    if attempt.awaits_draw:
        raise BadInput(
            f"CP-SAT solves {attempt.rules.title} only with its draw given.",
            hint="Add the draw, or use the search alone: it weighs every draw.",
            field=("draw",),
        )
    if must_pass:
        check_distress_is_open(attempt)
    horizon = attempt.total_tricks if within is None else min(within, attempt.total_tricks)
    if horizon < 1:
        return Answer(Verdict.DOOMED)
    directions: list[Direction | None] = [*Direction] if must_pass else [None]
    unsettled, nodes = [encode(attempt, horizon, direction) for direction in directions], 0
    for stage in STAGES:
        for play in list(unsettled):
            if stage.suit_lengths:
                count_suit_lengths(play)
            result = run(play.formula, deadline, stage.parameters)
            nodes += result.branches
            if result.verdict is Verdict.WINNABLE:
                solution = play.choices.read(result.holds).with_plays(play.read(result.holds))
                return Answer(Verdict.WINNABLE, solution, nodes)
            if result.verdict is Verdict.DOOMED:
                unsettled.remove(play)
    return Answer(Verdict.UNKNOWN if unsettled else Verdict.DOOMED, None, nodes)


def encode(attempt: Attempt, horizon: int, direction: Direction | None = None) -> Play:
    """The ways to win within `horizon` tricks, after a pass in `direction` if there is one."""
    formula = Formula()
    play = Play(formula, Choices(formula, attempt, direction), horizon)
    require_win(play)
    return play
