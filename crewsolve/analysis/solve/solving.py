"""Answer an attempt: the verdict, a line, and the extras that were asked for."""

from dataclasses import replace
from time import perf_counter

from crewsolve.analysis.engines import Decision, decide, load_engine, shortest_win
from crewsolve.analysis.solve.chance import decide_before_draw
from crewsolve.analysis.solve.moves import Positions
from crewsolve.analysis.solve.result import Chance, Result
from crewsolve.model.answer import Engine, Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.game import Game
from crewsolve.model.validation import check_distress_is_open
from crewsolve.support.deadline import Deadline
from crewsolve.support.errors import BadInput

DEFAULT_TIMEOUT = 60.0


def solve_valid(
    attempt: Attempt,
    *,
    engine: Engine = Engine.AUTO,
    distress: bool = False,
    timeout: float | None = DEFAULT_TIMEOUT,
    shortest: bool = False,
    moves: bool = False,
    verify: bool = False,
) -> Result:
    """Solve an attempt that has passed validation, from its last recorded card."""
    if distress:
        check_distress_is_open(attempt)
    if attempt.awaits_draw and (engine is Engine.CPSAT or verify):
        raise BadInput(
            f"CP-SAT solves {attempt.rules.title} only with its draw given.",
            hint="Add the draw, or use the search alone: it weighs every draw.",
        )
    load_engine(engine)
    if verify:
        load_engine(engine.other)
    start, deadline = perf_counter(), Deadline(timeout)
    if attempt.awaits_draw:
        decision, chance = decide_before_draw(attempt, deadline, engine=engine, distress=distress)
    else:
        decision, chance = decide(attempt, deadline, engine=engine, distress=distress), None
    result = Result(
        attempt, decision.verdict, decision.solution, decision.engine, decision.nodes, chance=chance
    )
    if verify and result.verdict is not Verdict.UNKNOWN:
        result.second_verdict = decide(
            attempt, deadline, engine=decision.engine.other, distress=distress
        ).verdict
    if shortest and result.solution:
        win = result.solution
        # With a draw that was not given, the first trick and the draw stay those shown.
        asked = replace(win, tricks=win.tricks[:1]) if attempt.awaits_draw else attempt
        result.solution, result.shortest = shortest_win(asked, win, deadline, engine)
    if moves:
        result.moves = _moves(attempt, decision, chance, deadline, engine)
    result.seconds = perf_counter() - start - decision.loading
    return result


def _moves(
    attempt: Attempt, decision: Decision, chance: Chance | None, deadline: Deadline, engine: Engine
) -> dict[Card, Verdict]:
    """Cards are judged under the choices that the answer shows."""
    shown = chance.opening if chance else decision.solution
    settled = replace(shown, tricks=attempt.tricks, draw=attempt.draw) if shown else attempt
    cards = Game(settled).legal_cards()
    if decision.verdict is Verdict.DOOMED or not shown:
        return dict.fromkeys(cards, decision.verdict)
    if not attempt.awaits_draw:
        return Positions(settled, deadline, engine).moves(settled.plays)
    if len(attempt.plays) == attempt.seats:
        return {}  # The draw comes next, not a card.
    verdicts = {}
    for done, card in enumerate(cards):
        if decision.solution and card is shown.plays[len(attempt.plays)]:
            verdicts[card] = Verdict.WINNABLE
            continue
        after, time = settled.with_plays([*settled.plays, card]), deadline.share(1 / (len(cards) - done))
        verdicts[card] = decide_before_draw(after, time, engine=engine, odds=False)[0].verdict
    return verdicts
