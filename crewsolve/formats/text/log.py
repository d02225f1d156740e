"""How attempts ended, as a campaign's log has it: "lost twice, then won", "3 attempts, distress signal"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from crewsolve.formats.text.facts import Fact
from crewsolve.formats.text.findings import Findings
from crewsolve.formats.text.grammar import Meaning
from crewsolve.formats.text.words import Kind
from crewsolve.model.referee import Status

MAX_ATTEMPTS = 200  # That one line may count.


class Ending(NamedTuple):
    result: Status
    distress: bool = False


def result_of(fact: Fact) -> Status:
    return Status.LOST if fact.has(Kind.LOST, Kind.UNDONE) else Status.WON


def is_verdict(attempt: Fact) -> bool:
    """Whether the attempt's number is all that is said of a mission, as in "Mission 4: first try"."""
    return attempt.has(Kind.ATTEMPT) and bool(
        re.search(r"[:–—-] *$", attempt.line.text[: attempt.words[0].start])
    )


def endings_of(facts: Sequence[Fact], lost_before: int, findings: Findings) -> list[Ending]:
    """Each attempt that these facts count. The file has had `lost_before` at this mission already."""
    results: list[Status] = []
    signalled: set[int] = set()
    count: tuple[Fact, int] | None = None
    for before, fact in zip([None, *facts], facts, strict=False):
        follows_result = before and before.meaning is Meaning.RESULT and before.sentence == fact.sentence
        if (fact.number or 0) > MAX_ATTEMPTS:
            findings.fault(fact.line, f"This counts over {MAX_ATTEMPTS} attempts.")
        elif fact.meaning is Meaning.DISTRESS:
            signalled.add(len(results) - 1)
        elif fact.meaning is Meaning.RESULT or (fact.meaning is Meaning.TICK and not follows_result):
            times = fact.number if fact.has(Kind.TIMES, Kind.SIZE, Kind.NUMBER) else 1
            results = (results[:-1] if fact.corrects else results) + [result_of(fact)] * (times or 0)
        elif fact.meaning is Meaning.TRIES:
            count = fact, fact.number or 0
        elif (
            fact.meaning is Meaning.ATTEMPT
            and fact.has(Kind.ATTEMPT)
            and (follows_result or is_verdict(fact))
        ):
            count = fact, (fact.number or 0) - lost_before
    if count:
        results = _counted(results, *count, findings)
    last = len(results) - 1
    marked = {last if len(facts) and index < 0 and count else max(index, 0) for index in signalled}
    return [Ending(result, index in marked) for index, result in enumerate(results)]


def _counted(results: list[Status], fact: Fact, count: int, findings: Findings) -> list[Status]:
    """A count with no result is a mission that was won, as in the game's own log."""
    if len(results) <= 1 <= count:
        return [Status.LOST] * (count - 1) + (results or [Status.WON])
    if len(results) != count:
        cause = f"This counts {count} attempts, and gives the results of {len(results)}."
        findings.fault(fact.line, cause, "Write it like this: Mission 3: lost twice, then won")
    return results
