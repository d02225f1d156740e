"""Hand a formula to OR-Tools, and stay open to the clock and to Ctrl-C while it runs."""

import math
import threading
from collections.abc import Mapping
from concurrent.futures import Future, wait
from typing import NamedTuple

from ortools.sat.python import cp_model

from crewsolve.cpsat.formula import Count, Formula, Literal
from crewsolve.model.answer import Verdict
from crewsolve.support.deadline import Deadline

_POLL_SECONDS = 0.05


class Run(NamedTuple):
    verdict: Verdict
    values: list[int]  # Of each variable, when winnable.
    branches: int = 0

    def holds(self, literal: Literal) -> bool:
        return bool(self.values[literal]) if literal >= 0 else not self.values[~literal]


def run(formula: Formula, deadline: Deadline, parameters: Mapping[str, object]) -> Run:
    if formula.contradictory:
        return Run(Verdict.DOOMED, [])
    if deadline.passed:
        return Run(Verdict.UNKNOWN, [])
    model, solver = to_model(formula), cp_model.CpSolver()
    for name, value in parameters.items():
        setattr(solver.parameters, name, value)
    solver.parameters.num_workers = 1
    solver.parameters.random_seed = 1
    solver.parameters.catch_sigint_signal = False  # It would leave Python's own handler removed.
    if math.isfinite(deadline.remaining):
        solver.parameters.max_time_in_seconds = deadline.remaining
    _solve_interruptibly(solver, model, deadline)
    response = solver.response_proto
    if response.status == cp_model.MODEL_INVALID:
        raise RuntimeError(f"CP-SAT refused the model: {response.solution_info}")
    verdict = Verdict.UNKNOWN
    if response.status == cp_model.INFEASIBLE:
        verdict = Verdict.DOOMED
    elif response.status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        verdict = Verdict.WINNABLE
    return Run(verdict, list(response.solution), response.num_branches)


def to_model(formula: Formula) -> cp_model.CpModel:
    """The model is parsed from text, which is several times faster than a call for each constraint."""
    constraints = [
        *[f"bool_or {{literals: {clause}}}" for clause in formula.clauses],
        *[f"exactly_one {{literals: {literals}}}" for literals in formula.exactly_ones],
        *[
            f"enforcement_literal: {premise} bool_and {{literals: {consequences}}}"
            for premise, consequences in formula.implications.items()
        ],
        *map(_linear, formula.counts),
    ]
    variables = "variables {domain: [1, 1]}" + "variables {domain: [0, 1]}" * (formula.variables - 1)
    model = cp_model.CpModel()
    if not model.proto.parse_text_format(variables + "".join([f"constraints {{{c}}}" for c in constraints])):
        raise RuntimeError("CP-SAT could not read the model.")
    return model


def _linear(count: Count) -> str:
    """A sum takes variables and not literals, so a negated one is written as 1 - x."""
    variables = [max(each, ~each) for each in count.literals]
    signs = [-1 if each < 0 else 1 for each in count.literals]
    domain = [count.fewest - signs.count(-1), count.most - signs.count(-1)]
    return f"enforcement_literal: {count.when} linear {{vars: {variables} coeffs: {signs} domain: {domain}}}"


def _solve_interruptibly(solver: cp_model.CpSolver, model: cp_model.CpModel, deadline: Deadline) -> None:
    """Solve in a second thread, because Python handles no signal in a thread that is inside native code."""
    solved: Future[object] = Future()

    def solve() -> None:
        if solved.set_running_or_notify_cancel():
            try:
                solved.set_result(solver.solve(model))
            except BaseException as error:
                solved.set_exception(error)

    thread = threading.Thread(target=solve, name="CP-SAT")
    try:
        thread.start()
        while not solved.done():
            if deadline.passed:
                solver.stop_search()
            wait([solved], _POLL_SECONDS)
    finally:
        # A request to stop is lost if the solver has not started yet, so repeat it.
        while not solved.cancel() and not solved.done():
            solver.stop_search()
            wait([solved], _POLL_SECONDS)
        if thread.is_alive():
            thread.join()  # Leave no thread behind, so that the caller may fork.
    solved.result()
