"""What was said before trick 1, a remark a line: "North: handover offer G4 to West"."""

from collections.abc import Sequence

from crewsolve.formats.fields import Value
from crewsolve.formats.task_cards import task_named
from crewsolve.formats.text.facts import TALK, Fact
from crewsolve.formats.text.findings import Findings
from crewsolve.formats.text.lexicon import Lexicon, read_literal
from crewsolve.formats.text.names import Players
from crewsolve.model.mission import Mission
from crewsolve.model.talk import Remark, Topic


def read_talk(
    facts: Sequence[Fact], lexicon: Lexicon, players: Players, rules: Mission, findings: Findings
) -> tuple[Remark, ...]:
    def seat(typed: str) -> int:
        return players.seat(lexicon.find(typed) or typed)

    talk: list[Remark] = []
    for fact in facts:
        found = TALK.fullmatch(fact.line.text)
        assert found
        with findings.at(fact.line):
            says = read_literal(found["says"]) or found["says"].lower()
            card = task_named(Value(found["card"]), rules.game, rules.own_tasks) if found["card"] else None
            to = seat(found["to"]) if found["to"] else None
            findings.places["talk", len(talk)] = fact.line.place
            talk.append(Remark(seat(found["seat"]), Topic(found["topic"].lower()), says, card, to))
    return tuple(talk)
