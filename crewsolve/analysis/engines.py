"""Put one question to an engine, and have the referee check its line."""

import importlib.util
from collections.abc import Callable
from functools import cache
from time import perf_counter
from types import ModuleType
from typing import NamedTuple

from crewsolve.model.answer import Answer, Confirms, Engine, Verdict, checked_ending, checked_solution
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.game import Game, replay
from crewsolve.model.games import PLANET_NINE
from crewsolve.model.packed_deal import packed_deal
from crewsolve.model.referee import Status
from crewsolve.support.compile_cache import is_compiled
from crewsolve.support.deadline import Deadline
from crewsolve.support.errors import BadInput, IllegalSolution

# `auto` gives CP-SAT its turn after this many nodes, which take about as long as it needs for a hard deal.
# It is a count and not a time, so that results repeat.
HAND_OVER_NODES = 1_000_000
# With tasks that are goals the search is still the quicker one by then, unless it has to try distress passes.
_GOAL_FACTOR = 10


class Decision(NamedTuple):
    verdict: Verdict
    solution: Attempt | None
    engine: Engine  # The one that answered.
    nodes: int = 0
    loading: float = 0.0  # Seconds spent on importing an engine that was not expected to be needed.


_MODULES = {Engine.SEARCH: "crewsolve.search.lazy.solver", Engine.CPSAT: "crewsolve.cpsat"}
_GENERAL = "crewsolve.search.general.solver"
_FOR_CARDS, _FOR_GOALS = "crewsolve.model.quick_referee", "crewsolve.model.quick_goals"
_loaded: dict[Engine, ModuleType] = {}
before_compiling: set[Callable[[], None]] = set()  # Each is called if the general search has to be compiled.


@cache
def has_cpsat() -> bool:
    """OR-Tools is not made for every system and Python. Without it the search answers alone."""
    return importlib.util.find_spec("ortools") is not None


def check_cpsat() -> None:
    if not has_cpsat():
        raise BadInput("This needs CP-SAT, but OR-Tools is not installed: pip install ortools.")


def needs_compiling() -> bool:
    """Whether loading the search will compile it, which takes a while. This check is quick."""
    return Engine.SEARCH not in _loaded and not is_compiled("search.lazy")


def compile_engine(engine: Engine = Engine.AUTO) -> None:
    """Fill the compile cache if the engine needs that, so that workers do not each compile it."""
    if engine is not Engine.CPSAT and needs_compiling():
        load_engine()


def load_engine(engine: Engine = Engine.AUTO) -> ModuleType:
    """Import an engine, compiling it if need be. Call this before starting a clock."""
    engine = Engine.SEARCH if engine is Engine.AUTO else engine
    if engine not in _loaded:
        if engine is Engine.SEARCH:
            _quick_referee(_FOR_CARDS)
        else:
            check_cpsat()
        _loaded[engine] = importlib.import_module(_MODULES[engine])
    return _loaded[engine]


@cache
def load_general_search() -> ModuleType:
    """The search for goals that the lazy one cannot take. Planet Nine's missions never need it."""
    if not is_compiled("search.general"):
        for announce in before_compiling:
            announce()
    _quick_referee(_FOR_GOALS)
    return importlib.import_module(_GENERAL)


def _search_for(attempt: Attempt, deadline: Deadline) -> tuple[ModuleType, Confirms, float]:
    """The search and the quick referee that suit the attempt, and the seconds spent loading them.

    The deadline gets those back.
    """
    if (lazy := load_engine()).can_solve(attempt):
        return lazy, _quick_referee(_FOR_CARDS), 0.0
    if load_general_search.cache_info().currsize:
        return load_general_search(), _quick_referee(_FOR_GOALS), 0.0
    start, general = perf_counter(), load_general_search()
    deadline.postpone(loading := perf_counter() - start)
    return general, _quick_referee(_FOR_GOALS), loading


@cache
def _quick_referee(module: str) -> Confirms:
    confirms: Confirms = importlib.import_module(module).confirms_win
    return confirms


def decide(
    attempt: Attempt,
    deadline: Deadline,
    *,
    engine: Engine = Engine.AUTO,
    distress: bool = False,
    within: int | None = None,
    max_nodes: int | None = None,
) -> Decision:
    """Whether the attempt can be won from its last recorded card, by trick `within` if that is given.

    Open owners, roles and token changes are chosen. With `distress` a pass is chosen too, but only if the
    deal is doomed without one. A mission's draw must be given. The attempt is not validated, so it may
    have fewer tasks than its mission, as long as they have owners. `max_nodes` asks the search alone, and
    gives it that many nodes without a pass and as many again with one.
    """
    if attempt.tricks and (outcome := replay(attempt)).status is not Status.UNFINISHED:
        asked = Engine.SEARCH if engine is Engine.AUTO else engine
        if outcome.status is Status.LOST or (within is not None and outcome.trick > within):
            return Decision(Verdict.DOOMED, None, asked)
        return Decision(Verdict.WINNABLE, checked_solution(attempt, attempt), asked)
    decision = _ask(attempt, deadline, engine, False, within, max_nodes)
    if distress and decision.verdict is Verdict.DOOMED:
        passed = _ask(attempt, deadline, engine, True, within, max_nodes)
        return passed._replace(nodes=decision.nodes + passed.nodes, loading=decision.loading + passed.loading)
    return decision


def decide_cards(
    attempt: Attempt,
    deadline: Deadline,
    *,
    engine: Engine = Engine.AUTO,
    max_nodes: int | None = None,
    lines: bool = True,
) -> dict[Card, Decision]:
    """What `decide` says after each card that is legal now, from one search. Any thread may call this.

    Owners, roles and a mission's draw must be given. `max_nodes` is for each card. Cards that the deadline
    cuts off are unknown. Without `lines` each win is refereed all the same, but no solution is built.
    """
    if attempt.has_open_choices or attempt.awaits_draw:
        raise ValueError("Cards are judged only once the owners, the roles and any draw are given.")
    game = Game(attempt)
    played, cards, decisions = attempt.plays, game.legal_cards(), {}

    def alone(card: Card, engine: Engine) -> Decision:
        return decide(attempt.with_plays([*played, card]), deadline, engine=engine)

    if engine is Engine.CPSAT or game.outcome is not Status.UNFINISHED:
        return {card: alone(card, engine) for card in cards}
    may_hand_over = engine is Engine.AUTO and max_nodes is None and has_cpsat()
    search, confirms, _ = _search_for(attempt, deadline)
    answers = search.solve_cards(
        game, cards, deadline, _patience(attempt, False) if may_hand_over else max_nodes
    )
    packed = packed_deal(attempt)
    for card, (verdict, plays, nodes) in answers.items():
        solution = None
        if verdict is Verdict.WINNABLE:
            if plays[0] is not card:
                raise IllegalSolution(f"the line for {card} starts with {plays[0]}")
            line = played + plays
            if not confirms(attempt, line, packed):
                line = [each for trick in checked_ending(game, plays) for each in trick.cards]
            solution = attempt.with_plays(line) if lines else None
        decisions[card] = Decision(verdict, solution, Engine.SEARCH, nodes)
        if verdict is Verdict.UNKNOWN and may_hand_over and not deadline.passed:
            second = alone(card, Engine.CPSAT)
            decisions[card] = second._replace(nodes=nodes + second.nodes)
    return decisions


def decide_with_pass(attempt: Attempt, deadline: Deadline) -> Decision:
    """Whether some distress pass wins an unplayed attempt. For callers who know that it needs one."""
    return _ask(attempt, deadline, Engine.AUTO, True, None, None)


def shortest_win(attempt: Attempt, best: Attempt, deadline: Deadline, engine: Engine) -> tuple[Attempt, bool]:
    """Narrow the window from the win `best`. Also says whether it is proved that no shorter one is left."""
    may_pass = best.distress != attempt.distress
    while len(best.tricks) > 1:
        shorter = decide(attempt, deadline, engine=engine, distress=may_pass, within=len(best.tricks) - 1)
        if not shorter.solution:
            return best, shorter.verdict is Verdict.DOOMED
        best = shorter.solution
    return best, True


def _patience(attempt: Attempt, must_pass: bool) -> int:
    if must_pass or (attempt.game is PLANET_NINE and not attempt.rules.own_tasks):
        return HAND_OVER_NODES
    return HAND_OVER_NODES * _GOAL_FACTOR


def _ask(
    attempt: Attempt,
    deadline: Deadline,
    engine: Engine,
    must_pass: bool,
    within: int | None,
    max_nodes: int | None,
) -> Decision:
    nodes, loading = 0, 0.0
    if engine is not Engine.CPSAT:
        may_hand_over = max_nodes is None and engine is Engine.AUTO and has_cpsat()
        decision = _ask_search(
            attempt,
            deadline,
            must_pass,
            within,
            _patience(attempt, must_pass) if may_hand_over else max_nodes,
        )
        if decision.solution or decision.verdict is Verdict.DOOMED or not may_hand_over or deadline.passed:
            return decision
        nodes, loading = decision.nodes, decision.loading
    start = perf_counter()
    cpsat = load_engine(Engine.CPSAT)
    loading += perf_counter() - start
    answer: Answer = cpsat.solve(attempt, deadline, must_pass=must_pass, within=within)
    solution = _refereed(attempt, answer, must_pass, within, None)  # CP-SAT alone compiles nothing.
    return Decision(answer.verdict, solution, Engine.CPSAT, nodes + answer.nodes, loading)


def _ask_search(
    attempt: Attempt, deadline: Deadline, must_pass: bool, within: int | None, max_nodes: int | None
) -> Decision:
    mission = attempt.mission
    has_choices = must_pass or (mission and (mission.token_change or mission.roles))
    as_dealt = not (attempt.tricks or attempt.jarvis or attempt.distress or attempt.draw)
    if has_choices or not as_dealt or within is not None or not (packed := packed_deal(attempt)):
        search, confirms, loading = _search_for(attempt, deadline)
        answer: Answer = search.solve(
            attempt, deadline, must_pass=must_pass, within=within, max_nodes=max_nodes
        )
        solution = _refereed(attempt, answer, must_pass, within, confirms)
        return Decision(answer.verdict, solution, Engine.SEARCH, answer.nodes, loading)
    verdict, plays, nodes = load_engine().solve_packed(packed, len(attempt.hands), deadline, max_nodes)
    solution = None
    if verdict is Verdict.WINNABLE:
        solution = attempt.with_plays(plays)
        if not _quick_referee(_FOR_CARDS)(attempt, plays, packed):
            solution = checked_solution(attempt, solution)
    return Decision(verdict, solution, Engine.SEARCH, nodes)


def _refereed(
    attempt: Attempt, answer: Answer, may_pass: bool, within: int | None, confirms: Confirms | None
) -> Attempt | None:
    if not answer.solution:
        if answer.verdict is Verdict.WINNABLE:
            raise IllegalSolution("there is no line")
        return None
    solution = checked_solution(attempt, answer.solution, may_pass=may_pass, confirms=confirms)
    if within is not None and len(solution.tricks) > within:
        raise IllegalSolution(f"the line does not win by trick {within}")
    return solution
