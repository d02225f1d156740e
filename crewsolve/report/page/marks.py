"""The page's marks: at each step of each line, which legal cards keep the win."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from crewsolve.analysis.engines import load_engine
from crewsolve.analysis.solve.moves import Positions
from crewsolve.model.answer import Engine, Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.referee import Status
from crewsolve.report.page.steps import positions
from crewsolve.support.deadline import Deadline

Marks = dict[int, dict[Card, Verdict]]

# Every card gets a small share of the time before any gets more, so one hard card cannot blank the page.
_SHARES_OF_TIME_LEFT = (0.03, 0.3)


@dataclass
class _Question:
    plays: list[Card]
    marks: Marks
    steps: list[int]  # Those to work out, the most wanted first.
    solver: Positions


def line_marks(
    lines: list[tuple[Attempt, Mapping[int, Mapping[Card, Verdict]], int]],
    timeout: float | None,
    engine: Engine,
) -> list[Marks]:
    """The marks of each line, given as its attempt, the marks already known and the step to start with.

    A step has none once the mission is over, or while owners or roles are open.
    """
    clock = Deadline()  # Shared by the solvers, and set anew for each card.
    setups = [replace(attempt, tricks=(), radio=()) for attempt, _, _ in lines]
    solvers = [Positions(setup, clock, engine) for setup in setups]
    questions = [
        _question(*line, solvers[setups.index(setup)]) for line, setup in zip(lines, setups, strict=True)
    ]
    if any(question.steps for question in questions):
        load_engine(engine)
    deadline = Deadline(timeout)
    for share in _SHARES_OF_TIME_LEFT:
        for question in questions:
            for step in question.steps:
                marks = question.marks[step]
                for card in [card for card in marks if marks[card] is Verdict.UNKNOWN]:
                    if _doomed_before(question, step):
                        marks[card] = Verdict.DOOMED
                    elif not deadline.passed:
                        clock.end = deadline.share(share).end
                        marks[card] = question.solver.verdict([*question.plays[:step], card])
    return [question.marks for question in questions]


def _question(
    attempt: Attempt, given: Mapping[int, Mapping[Card, Verdict]], first: int, solver: Positions
) -> _Question:
    marks: Marks = {}
    if not attempt.has_open_choices:
        tables = list(positions(attempt))
        for step, (table, outcome) in enumerate(tables):
            if outcome.status is Status.UNFINISHED and not (attempt.awaits_draw and table.tricks):
                marks[step] = dict.fromkeys(table.legal_cards(), Verdict.UNKNOWN)
                if tables[-1][1].status is Status.WON:
                    marks[step][attempt.plays[step]] = Verdict.WINNABLE
    steps = [] if attempt.awaits_draw else [step for step in marks if step not in given]
    marks |= {step: dict(verdicts) for step, verdicts in given.items()}
    return _Question(attempt.plays, marks, sorted(steps, key=lambda step: step != first), solver)


def _doomed_before(question: _Question, step: int) -> bool:
    played = enumerate(question.plays[:step])
    return any(question.marks.get(earlier, {}).get(card) is Verdict.DOOMED for earlier, card in played)
