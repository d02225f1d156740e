"""What `solve` found, as a JSON object."""

from typing import Any

from crewsolve.analysis.solve.result import Result
from crewsolve.formats.json.form import attempt_to_json
from crewsolve.model.answer import Verdict
from crewsolve.report.tasks import rule_notes


def result_to_json(result: Result) -> dict[str, Any]:
    """The fields that docs/solve.md lists. Those that do not apply are left out, except `id`."""
    fields: dict[str, Any] = {"id": result.attempt.id, "verdict": str(result.verdict)}
    if result.solution:
        fields["solution"] = attempt_to_json(result.solution)
    if chance := result.chance:
        fields["chance"] = {
            "first_trick": [card.name for card in chance.opening.plays],
            "share": chance.share,
            "winning": chance.winning,
            "draws": chance.draws,
            "sampled": chance.sampled,
            "example": attempt_to_json(chance.example),
        }
    if notes := rule_notes(result.attempt, doomed=result.verdict is Verdict.DOOMED):
        fields["notes"] = notes
    if result.moves is not None:
        fields["moves"] = {card.name: str(verdict) for card, verdict in result.moves.items()}
    if result.shortest is not None:
        fields["shortest"] = result.shortest
    if result.second_verdict:
        fields |= {"second_verdict": str(result.second_verdict), "disputed": result.disputed}
    return fields | {"engine": str(result.engine), "nodes": result.nodes, "seconds": round(result.seconds, 7)}
