"""Hand a formula to OR-Tools, and stay open to the clock and to Ctrl-C while it runs."""

import math
import threading
from collections.abc import Mapping
from concurrent.futures import Future, wait
from typing import NamedTuple

from ortools.sat.python import cp_model

from crewsolve.cpsat.formula import TRUE, Formula, Literal
from crewsolve.model.answer import Verdict
from crewsolve.model.deadline import Deadline

# docs/cp-sat.md gives what each of these is worth.
PARAMETERS: Mapping[str, object] = {
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "linearization_level": 0,
    "symmetry_level": 0,
}
_POLL_SECONDS = 0.05


class Run(NamedTuple):
    verdict: Verdict
    values: list[int]  # Of each variable, when winnable.
    branches: int = 0
    work: float = 0.0  # CP-SAT's deterministic time.

    def holds(self, literal: Literal) -> bool:
        return bool(self.values[literal]) if literal >= 0 else not self.values[~literal]


def run(formula: Formula, deadline: Deadline, parameters: Mapping[str, object] = PARAMETERS) -> Run:
    if formula.contradictory:
        return Run(Verdict.DOOMED, [])
    model, solver = to_model(formula), cp_model.CpSolver()
    for name, value in parameters.items():
        setattr(solver.parameters, name, value)
    solver.parameters.num_workers = 1
    solver.parameters.random_seed = 1
    solver.parameters.catch_sigint_signal = False  # It would leave Python's own handler removed.
    if deadline.passed:
        return Run(Verdict.UNKNOWN, [])
    if math.isfinite(deadline.remaining):
        solver.parameters.max_time_in_seconds = deadline.remaining
    _solve_interruptibly(solver, model)
    response = solver.response_proto
    if response.status == cp_model.MODEL_INVALID:
        raise RuntimeError(f"CP-SAT refused the model: {response.solution_info}")
    verdict = Verdict.UNKNOWN
    if response.status == cp_model.INFEASIBLE:
        verdict = Verdict.DOOMED
    elif response.status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        verdict = Verdict.WINNABLE
    return Run(verdict, list(response.solution), response.num_branches, response.deterministic_time)


def to_model(formula: Formula) -> cp_model.CpModel:
    model = cp_model.CpModel()
    variables, constraints = model.proto.variables, model.proto.constraints
    variables.add().domain.extend((1, 1))
    for _ in range(formula.variables - 1):
        variables.add().domain.extend((0, 1))
    for clause in formula.clauses:
        constraints.add().bool_or.literals.extend(clause)
    for literals in formula.exactly_ones:
        constraints.add().exactly_one.literals.extend(literals)
    for literals, fewest, most, when in formula.counts:
        constraint, negated = constraints.add(), sum(each < 0 for each in literals)
        if when != TRUE:
            constraint.enforcement_literal.append(when)
        constraint.linear.vars.extend([max(each, ~each) for each in literals])
        constraint.linear.coeffs.extend([-1 if each < 0 else 1 for each in literals])
        constraint.linear.domain.extend((fewest - negated, most - negated))
    return model


def _solve_interruptibly(solver: cp_model.CpSolver, model: cp_model.CpModel) -> None:
    """Solve in a second thread, because Python handles no signal in a thread that is inside native code."""
    solved: Future[object] = Future()

    def solve() -> None:
        if solved.set_running_or_notify_cancel():
            try:
                solved.set_result(solver.solve(model))
            except BaseException as error:
                solved.set_exception(error)

    try:
        threading.Thread(target=solve, name="CP-SAT").start()
        while not solved.done():
            wait([solved], _POLL_SECONDS)
    finally:
        # A request to stop is lost if the solver has not started yet, so repeat it.
        while not solved.cancel() and not solved.done():
            solver.stop_search()
            wait([solved], _POLL_SECONDS)
    solved.result()
