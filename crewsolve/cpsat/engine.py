"""One question for CP-SAT: encode it, solve it, and read the line back."""

from crewsolve.cpsat.choices import Choices
from crewsolve.cpsat.formula import Formula
from crewsolve.cpsat.goals import require_win
from crewsolve.cpsat.play import Play
from crewsolve.cpsat.solver import run
from crewsolve.model.answer import Answer, Verdict
from crewsolve.model.attempt import Attempt, Direction
from crewsolve.model.deadline import Deadline
from crewsolve.model.errors import BadInput
from crewsolve.model.validation import check_distress_is_open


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
    verdict, nodes = Verdict.DOOMED, 0
    for direction in Direction if must_pass else [None]:
        play = encode(attempt, horizon, direction)
        result = run(play.formula, deadline)
        nodes += result.branches
        if result.verdict is Verdict.WINNABLE:
            solution = play.choices.read(result.holds).with_plays(play.read(result.holds))
            return Answer(Verdict.WINNABLE, solution, nodes)
        if result.verdict is Verdict.UNKNOWN:
            verdict = Verdict.UNKNOWN
    return Answer(verdict, None, nodes)


def encode(attempt: Attempt, horizon: int, direction: Direction | None = None) -> Play:
    """The ways to win within `horizon` tricks, after a pass in `direction` if there is one."""
    formula = Formula()
    play = Play(formula, Choices(formula, attempt, direction), horizon)
    require_win(play)
    return play
