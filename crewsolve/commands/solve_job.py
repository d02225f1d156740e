"""What `solve` does with one attempt, from its record to its answer. In a batch, workers run this."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from crewsolve.analysis.solve.result import Result
from crewsolve.analysis.solve.solving import solve_valid
from crewsolve.commands.common import Exit, json_line
from crewsolve.formats.files import Entry
from crewsolve.model.answer import Engine, Verdict
from crewsolve.model.validation import warnings
from crewsolve.report.solve import words as solve_words
from crewsolve.report.solve.json import result_to_json


class Reply(NamedTuple):
    """All that is left to do for an attempt is to print this."""

    kind: str  # The verdict, or "disputed".
    status: Exit
    text: str  # The JSON object, or the remark for a line of a batch.
    warnings: Sequence[str]
    dispute: str
    result: Result | None  # Only for a whole report.


@dataclass(frozen=True)
class Job:
    engine: Engine
    timeout: float
    distress: bool
    shortest: bool
    moves: bool
    verify: bool
    as_json: bool
    full: bool

    def run(self, entry: Entry, before_solving: Callable[[], None] | None = None) -> Reply:
        attempt = entry.attempt()
        if before_solving:
            before_solving()
        result = solve_valid(
            attempt,
            engine=self.engine,
            distress=self.distress,
            timeout=self.timeout,
            shortest=self.shortest,
            moves=self.moves,
            verify=self.verify,
        )
        return Reply(
            "disputed" if result.disputed else str(result.verdict),
            _status(result),
            json_line(result_to_json(result)) if self.as_json else solve_words.brief(result),
            # An endgame leaves out the tasks that are done, so its draft is none to warn of.
            warnings(attempt) if entry.read().endgame_leader is None else (),
            solve_words.dispute(result) if result.disputed else "",
            result if self.full else None,
        )


def _status(result: Result) -> Exit:
    """Unknown also if time ran out on something else that was asked for."""
    if result.disputed:
        return Exit.FAILED
    verdicts = {result.verdict, result.second_verdict, *(result.moves or {}).values()}
    return Exit.UNKNOWN if Verdict.UNKNOWN in verdicts or result.shortest is False else Exit.ANSWERED
