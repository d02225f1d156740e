"""What was said before trick 1, a remark a line: "North: handover offer G4 to West"."""

import re
from collections.abc import Sequence

from crewsolve.formats.json.parsing import STRING
from crewsolve.formats.text.findings import Findings, Statement
from crewsolve.formats.text.lexicon import Lexicon, read_literal
from crewsolve.formats.text.names import Players, quoted
from crewsolve.model.cards import Card
from crewsolve.model.talk import Remark, Topic

REMARK = re.compile(
    rf"(?P<seat>{STRING}|[^:]+?) ?: *(?P<topic>{'|'.join(Topic)}) +(?P<says>{STRING}|[\w-]+)"
    r"(?: +(?P<card>[pbgyr][1-9]))?(?: +to +(?P<to>.+))?",
    re.IGNORECASE,
)


def read_talk(
    statements: Sequence[Statement], lexicon: Lexicon, players: Players, findings: Findings
) -> tuple[Remark, ...]:
    def seat(typed: str) -> int:
        return players.seat(lexicon.find(typed) or typed)

    talk: list[Remark] = []
    for statement in statements:
        found = REMARK.fullmatch(statement.line.text)
        assert found
        with findings.at(statement.line):
            says = read_literal(found["says"]) or found["says"].lower()
            card = Card.named(found["card"]) if found["card"] else None
            to = seat(found["to"]) if found["to"] else None
            findings.places["talk", len(talk)] = statement.line.place
            talk.append(Remark(seat(found["seat"]), Topic(found["topic"].lower()), says, card, to))
    return tuple(talk)


def remark_text(remark: Remark, names: Sequence[str]) -> str:
    says = remark.says if re.fullmatch("[a-z0-9_-]+", remark.says) else quoted(remark.says)
    card = f" {remark.card}" if remark.card else ""
    return f"{remark.topic} {says}{card}" + ("" if remark.to is None else f" to {names[remark.to]}")
