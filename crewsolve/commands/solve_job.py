"""What `solve` does with one attempt, from its text to its answer. In a batch, workers run this."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from crewsolve.analysis.engines import Engine
from crewsolve.analysis.solve.solving import Result, solve_valid
from crewsolve.commands.common import Exit, json_line
from crewsolve.formats.files import Entry, Parser
from crewsolve.model.answer import Verdict
from crewsolve.model.validation import warnings
from crewsolve.report.solve import words as solve_words
from crewsolve.report.solve.json import result_to_json
from crewsolve.support.errors import BadInput, IllegalSolution


class Reply(NamedTuple):
    """All that is left to do for an attempt is to print this."""

    place: str
    label: str  # The attempt's id, or else its place.
    kind: str  # The verdict, or whatever else befell it.
    status: Exit
    text: str  # The JSON object, or the remark for a line of a batch.
    warnings: Sequence[str] = ()
    error: BadInput | None = None  # For standard error, whether or not the input is at fault.
    result: Result | None = None  # Only for a whole report.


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

    def run(self, read: Parser, before_solving: Callable[[], None] | None = None) -> Reply:
        entry = read()
        label = entry.place if entry.id is None else str(entry.id)
        try:
            attempt = entry.read().attempt()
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
        except BadInput as error:
            error.place = error.place or entry.place
            return Reply(
                entry.place, label, "bad input", Exit.BAD_INPUT, self._refusal(entry, error), (), error
            )
        except IllegalSolution as fault:
            cause = f"The referee refused an engine's line: {fault}. Please report this fault in crewsolve."
            failure = BadInput(cause, place=entry.place)
            return Reply(
                entry.place, label, "failed", Exit.FAILED, self._refusal(entry, failure), (), failure
            )
        return Reply(
            entry.place,
            label,
            "disputed" if result.disputed else str(result.verdict),
            _status(result),
            json_line(result_to_json(result)) if self.as_json else solve_words.brief(result),
            warnings(attempt),
            BadInput(solve_words.dispute(result), place=entry.place) if result.disputed else None,
            result if self.full else None,
        )

    def _refusal(self, entry: Entry, error: BadInput) -> str:
        return json_line({"id": entry.id, "error": str(error)}) if self.as_json else ""


def _status(result: Result) -> Exit:
    """Unknown also if time ran out on something else that was asked for."""
    if result.disputed:
        return Exit.FAILED
    verdicts = {result.verdict, result.second_verdict, *(result.moves or {}).values()}
    return Exit.UNKNOWN if Verdict.UNKNOWN in verdicts or result.shortest is False else Exit.ANSWERED
