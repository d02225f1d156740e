"""Advice for one seat, from its view alone."""

from crewsolve.analysis.advise.advice import Advice, Part
from crewsolve.analysis.advise.card_facts import card_facts
from crewsolve.analysis.advise.setup_facts import setup_facts
from crewsolve.analysis.advise.speaker import Speaker
from crewsolve.analysis.advise.weighing import weigh
from crewsolve.crew.certainties import certainties
from crewsolve.crew.compiled.world import OVER, WON
from crewsolve.crew.evidence import DEFAULT_SAMPLES
from crewsolve.crew.loading import fitted
from crewsolve.crew.thinking import is_lost, turns_of
from crewsolve.crew.turns import skip, turn_now
from crewsolve.model.turns import Ask
from crewsolve.model.view import View
from crewsolve.support.deadline import Deadline

_AWAITED = {
    Ask.TASK: "pick a task",
    Ask.OWNER: "give out the tasks",
    Ask.ACCEPT: "accept or refuse the task",
    Ask.ROLE: "give out the roles",
    Ask.PASS: "pass a card",
    Ask.DISTRESS: "say whether the crew passes cards",
    Ask.CARD: "play",
}


def advise_view(
    view: View,
    *,
    samples: int = DEFAULT_SAMPLES,
    seed: int = 0,
    distress: bool = False,
    deadline: Deadline | None = None,
) -> Advice:
    """The view must be valid. Raises BadInput if no deal fits it."""
    turns = turns_of(view, distress=distress)
    if not turns:
        return Advice(view, [], _why_waiting(view, distress))
    parts, known = [], certainties(view)
    for done, turn in enumerate(turns):
        time = deadline and deadline.share(1 / (len(turns) - done))
        options = weigh(view, turn, samples=samples, seed=seed, distress=distress, deadline=time)
        facts_of = card_facts if turn.ask is Ask.CARD else setup_facts
        parts.append(Part(turn, options, facts_of(Speaker(view, known, turn), options[0].choice)))
    return Advice(view, parts)


def _why_waiting(view: View, distress: bool) -> str:
    if view.awaits_draw:
        return "The draw comes next: add the card that was lost and the card that was gained."
    simulator = fitted(view, distress=distress)
    if simulator.table.question != OVER and is_lost(view):
        return "The mission is lost."
    if simulator.table.question == OVER:
        return f"The mission is {'won' if simulator.table.outcome == WON else 'lost'}."
    turn = turn_now(simulator, view.rules)
    while turn.ask not in _AWAITED:
        skip(simulator)
        turn = turn_now(simulator, view.rules)
    return f"It is {view.name(turn.seat)}'s turn to {_AWAITED[turn.ask]}."
