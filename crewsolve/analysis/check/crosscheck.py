"""Put the same question to both engines, and say how their answers compare."""

from time import perf_counter

from crewsolve.analysis.check.findings import Comparison, Finding, Opinion, Trial
from crewsolve.analysis.check.trials import Trials
from crewsolve.analysis.engines import decide, load_engine, shortest_win
from crewsolve.formats.files import Entry
from crewsolve.model.answer import Engine, Verdict
from crewsolve.model.game import replay
from crewsolve.model.referee import Status
from crewsolve.model.validation import check_distress_is_open
from crewsolve.support.deadline import Deadline
from crewsolve.support.errors import BadInput, IllegalSolution

ENGINES = (Engine.SEARCH, Engine.CPSAT)


def compare(trial: Trial, timeout: float | None = None, *, shortest: bool = False) -> Comparison:
    """Ask both engines, each with its own `timeout`. With `shortest`, ask for the fewest tricks too."""
    attempt = trial.attempt
    if trial.distress:
        check_distress_is_open(attempt)
    if attempt.tricks and replay(attempt).status is not Status.UNFINISHED:
        return Comparison(trial, Finding.OVER, {})
    if attempt.awaits_draw:
        cause = f"CP-SAT solves {attempt.rules.title} only with its draw given, so it cannot be checked."
        raise BadInput(cause, hint="Add the draw: the card taken from each player.")
    opinions = {engine: _opinion(trial, engine, timeout, shortest) for engine in ENGINES}
    return Comparison(trial, _finding(*opinions.values()), opinions)


def _opinion(trial: Trial, engine: Engine, timeout: float | None, shortest: bool) -> Opinion:
    load_engine(engine)
    start, deadline = perf_counter(), Deadline(timeout)
    try:
        decision = decide(trial.attempt, deadline, engine=engine, distress=trial.distress)
        passes = bool(decision.solution and decision.solution.distress != trial.attempt.distress)
        tricks = None
        if shortest and decision.solution:
            best, proved = shortest_win(trial.attempt, decision.solution, deadline, engine)
            tricks = len(best.tricks) if proved else 0
    except IllegalSolution as refused:
        fault = f"gave a line that the referee refused: {refused}"
    except Exception as error:
        fault = f"failed with {type(error).__name__}: {error}"
    else:
        return Opinion(decision.verdict, perf_counter() - start, passes, tricks)
    return Opinion(Verdict.UNKNOWN, perf_counter() - start, fault=fault)


def _finding(first: Opinion, second: Opinion) -> Finding:
    if first.fault or second.fault:
        return Finding.DISAGREEMENT
    if Verdict.UNKNOWN in (first.verdict, second.verdict):
        return Finding.TIMEOUT
    if (first.verdict, first.passes) != (second.verdict, second.passes):
        return Finding.DISAGREEMENT
    if 0 in (first.tricks, second.tricks):
        return Finding.TIMEOUT
    return Finding(first.verdict) if first.tricks == second.tricks else Finding.DISAGREEMENT


def check_trial(trials: Trials, index: int, *, shortest: bool = False) -> Comparison:
    """Compare the engines on one of a series."""
    load_engine()  # Making a trial asks the search, against the clock.
    return compare(trials.make(index), trials.timeout, shortest=shortest)


def check_entry(entry: Entry, timeout: float | None, *, distress: bool, shortest: bool) -> Comparison:
    """Compare the engines on an attempt from a file. Raises BadInput."""
    trial = Trial(entry.attempt(), distress=distress)
    return compare(trial, timeout, shortest=shortest)._replace(place=entry.place)
