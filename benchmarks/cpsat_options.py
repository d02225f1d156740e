"""What each choice in the CP-SAT engine is worth: CPU time with one thing changed at a time.

    python benchmarks/cpsat_options.py [WORD...]

With words, only the rows that hold one of them are run. The whole table takes about three CPU minutes.
"""

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from time import process_time
from typing import Any
from unittest.mock import patch

from ortools.sat.python import cp_model

from crewsolve.cpsat import engine, solver
from crewsolve.cpsat.engine import QUICK, THOROUGH, Stage
from crewsolve.cpsat.formula import Formula, Literal
from crewsolve.cpsat.play import Play
from crewsolve.formats.mission_file import LOGBOOK, logbook_mission
from crewsolve.model.answer import Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.model.dealing import deal, with_random_choices, with_random_draw
from crewsolve.support.deadline import Deadline
from crewsolve.support.dice import Dice

LIMIT = 3.0  # In CP-SAT's deterministic time, so that the rows do not depend on the machine's load.

# (mission, players, index). Typical: every mission once. Hard: every third of the deals, out of about
# 1,500, that the first stage could not settle with three times its budget.
TYPICAL = [(mission, 2 + mission % 4, 0) for mission in LOGBOOK]
HARD = [
    *[(46, 3, 3), (39, 3, 2), (47, 4, 5), (22, 3, 21), (31, 3, 36)],
    *[(31, 3, 51), (39, 3, 23), (47, 3, 47), (49, 3, 38)],
]


def attempt_of(mission: int, players: int, index: int) -> Attempt:
    dice = Dice(mission, players, index)
    return with_random_draw(
        with_random_choices(deal(logbook_mission(mission), players, 2, index), dice), dice
    )


def stages(*chosen: Stage, **changes: object) -> AbstractContextManager[Any]:
    """Run these stages, each with `changes` to its parameters."""
    limit = {"max_deterministic_time": LIMIT}
    changed = [each._replace(parameters={**limit, **each.parameters, **changes}) for each in chosen]
    return patch.object(engine, "STAGES", changed)


def through_the_api(formula: Formula, *, linear: bool = False) -> cp_model.CpModel:
    """The same model, with a call for each variable and clause. With `linear`, clauses are sums."""
    model = cp_model.CpModel()
    variables = [model.new_bool_var("") for _ in range(formula.variables)]
    model.add(variables[0] == 1)

    def objects(literals: list[Literal]) -> list[Any]:
        return [variables[each] if each >= 0 else ~variables[~each] for each in literals]

    pairs = [[~premise, each] for premise, implied in formula.implications.items() for each in implied]
    for clause in map(objects, formula.clauses + pairs):
        model.add(sum(clause) >= 1) if linear else model.add_bool_or(clause)
    for group in map(objects, formula.exactly_ones):
        model.add(sum(group) == 1) if linear else model.add_exactly_one(group)
    for literals, fewest, most, when in formula.counts:
        model.add_linear_constraint(sum(objects(literals)), fewest, most).only_enforce_if(objects([when]))
    return model


def rows() -> Iterator[tuple[str, AbstractContextManager[Any]]]:
    both = QUICK, THOROUGH
    as_sums = partial(through_the_api, linear=True)
    yield "As shipped", nullcontext()
    yield "CP-SAT's defaults, one stage", stages(Stage(False, {}))
    yield "First stage alone", stages(QUICK, max_deterministic_time=LIMIT)
    yield "Second stage alone", stages(THOROUGH)
    yield "Presolve", stages(*both, cp_model_presolve=True)
    yield "Full linearisation", stages(*both, linearization_level=2)
    yield "Symmetry detection", stages(*both, symmetry_level=2)
    yield "Probing in both stages", stages(*both, cp_model_probing_level=2)
    yield "Probing in neither", stages(*both, cp_model_probing_level=0)
    yield "Inprocessing in both stages", stages(*both, use_sat_inprocessing=True)
    yield "Inprocessing in neither", stages(*both, use_sat_inprocessing=False)
    yield "Variables tried false first", stages(*both, initial_polarity=cp_model.SatParameters.POLARITY_FALSE)
    yield "No suit lengths", stages(QUICK, THOROUGH._replace(suit_lengths=False))
    yield 'No "every card is played"', patch.object(Play, "_empty_the_hands", lambda play: None)
    yield "Model built by API calls", patch.object(solver, "to_model", through_the_api)
    yield "Clauses as linear sums, by API calls", patch.object(solver, "to_model", as_sums)


def measure(attempts: list[Attempt]) -> str:
    start = process_time()
    verdicts = [engine.solve(attempt, Deadline()).verdict for attempt in attempts]
    mean, unknown = 1000 * (process_time() - start) / len(attempts), verdicts.count(Verdict.UNKNOWN)
    return f"over {mean:,.0f} ({unknown} unsettled)" if unknown else f"{mean:,.0f}"


def main(words: list[str]) -> None:
    samples = [[attempt_of(*key) for key in keys] for keys in (TYPICAL, HARD)]
    print("| Change | Typical, ms | Hard, ms |\n|---|---:|---:|")
    for name, change in rows():
        if not words or any(word.lower() in name.lower() for word in words):
            with stages(QUICK, THOROUGH), change:
                print(f"| {name} | {' | '.join(map(measure, samples))} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
