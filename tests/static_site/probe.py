"""What the engines say of an attempt. The same file runs natively and in the browser."""

import json

import crewsolve
from crewsolve.analysis.engines import decide
from crewsolve.analysis.review import reviewing
from crewsolve.model.answer import Engine
from crewsolve.support.deadline import Deadline

MOST_NODES = 50_000  # Up to here the smaller tables of a browser do not fill.


def findings(line):
    attempt = crewsolve.loads(line)
    decision = decide(attempt.with_plays([]), Deadline(), max_nodes=MOST_NODES)
    mistake = None
    if decision.solution:
        mistake = reviewing.review(
            attempt, engine=Engine.SEARCH, timeout=None, samples=0, reasons=False
        ).mistake
    losing = mistake and [mistake.trick, mistake.card.name, [card.name for card in mistake.instead]]
    return json.dumps({"verdict": decision.verdict, "nodes": decision.nodes, "losing": losing})


def chances(line):
    attempt = crewsolve.loads(line).with_plays([])
    advice = crewsolve.advise(attempt, attempt.decider(crewsolve.Game(attempt).turn), samples=0)
    return json.dumps({str(option.choice): option.preference for option in advice.parts[-1].options})
