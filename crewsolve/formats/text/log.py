"""A campaign's log, which has results and no cards: "lost twice, then won", "3 attempts, distress signal"."""

from crewsolve.formats.text.doubts import refuse_doubts
from crewsolve.formats.text.facts import Fact
from crewsolve.formats.text.findings import Findings
from crewsolve.formats.text.grammar import Meaning
from crewsolve.formats.text.names import shown_names
from crewsolve.formats.text.outline import Topic
from crewsolve.formats.text.sections import Sections, result_of
from crewsolve.formats.text.words import Kind
from crewsolve.model.attempt import Attempt
from crewsolve.model.referee import Status
from crewsolve.records.record import Origin, Record
from crewsolve.support.errors import BadInput

MAX_ATTEMPTS = 200  # That one line may count.


def logged(sections: Sections, lost_before: int, source: str) -> list[Record]:
    """A record for each attempt that is counted. The file has had `lost_before` at this mission already."""
    attempt, findings = sections.attempt, sections.findings
    facts, titles = attempt.outline.facts[Topic.RESULTS], attempt.titles
    results = _results(facts, lost_before, findings)
    refuse_doubts(sections, None)
    if not results and not findings.faults:
        hint = "Give a line for each player, as 'North: P2 P6 B9'. In a log, write 'Mission 3: lost, won'."
        place = findings.places.get(("hands",)) or findings.places.get(("mission",), "")
        findings.faults.append(BadInput("There are no cards in the hands.", hint=hint, place=place))
    findings.raise_faults(source)
    players = tuple(shown_names(titles.seating.names)) if titles.seating else ()
    setup = Attempt((), mission=titles.mission, id=titles.id, players=players, game=titles.game)
    is_on = sections.distress is not None  # It counts once for the mission, so the last attempt will do.
    return [
        Record(setup, result=result, distress_on=is_on and last, date=titles.date, origin=Origin(source))
        for result, last in zip(results, [False] * (len(results) - 1) + [True], strict=True)
    ]


def _results(facts: list[Fact], lost_before: int, findings: Findings) -> list[Status]:
    results: list[Status] = []
    counts: list[tuple[Fact, int]] = []
    for fact in facts:
        number = 1 if fact.number is None else fact.number
        follows_result = any(each.meaning is Meaning.RESULT for each in fact.earlier)
        is_lone_tick = fact.meaning is Meaning.TICK and not fact.is_beside(Meaning.RESULT)
        if number > MAX_ATTEMPTS:
            findings.fault(fact.line, f"This counts over {MAX_ATTEMPTS} attempts.")
        elif fact.meaning is Meaning.RESULT or is_lone_tick:
            times = number if fact.has(Kind.TIMES, Kind.SIZE, Kind.NUMBER) else 1
            results = (results[:-1] if fact.corrects else results) + [result_of(fact)] * times
        elif fact.meaning is Meaning.TRIES:
            counts.append((fact, number))
        elif fact.meaning is Meaning.VERDICT or (fact.has(Kind.ATTEMPT) and follows_result):  # "won, 3rd try"
            counts.append((fact, number - lost_before))
    for fact, count in counts:
        if len(results) <= 1 <= count:  # With no result, the mission was won, as in the game's own log.
            results = [Status.LOST] * (count - 1) + (results or [Status.WON])
        elif len(results) != count:
            cause = f"This counts {count} attempts, and gives the results of {len(results)}."
            findings.fault(fact.line, cause, "Write it like this: Mission 3: lost twice, then won")
    return results
