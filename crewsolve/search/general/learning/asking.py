"""Put the whole problem to the learning search, and read a line back."""

from crewsolve.model.bits import members
from crewsolve.search.general.clauses.conflicts import solve_clauses
from crewsolve.search.general.clauses.state import HOLDS
from crewsolve.search.general.clauses.store import forget_clauses
from crewsolve.search.general.kernel import copy_start, write_line
from crewsolve.search.general.learning.checks import write_checks
from crewsolve.search.general.learning.names import at
from crewsolve.search.general.learning.play import write_play
from crewsolve.search.general.owners import is_won
from crewsolve.search.general.progress import play_trick
from crewsolve.search.general.state import Position, Search
from crewsolve.search.general.tricks import describe_trick
from crewsolve.search.results import LOST, UNSETTLED, WON
from crewsolve.support.compiling import compiled

NOT_BEGUN, BEGUN, GIVEN_UP = range(3)  # The values of `search.learning`.
_WORK_A_NODE = 70  # So many looks at a clause take as long as a node of the search.


@compiled
def start_learning(search: Search, root: Position, passable: int) -> None:
    """With `passable` cards, each seat passes one."""
    search.learning, search.names.moving = BEGUN, passable
    forget_clauses(search.clauses)
    write_play(search, root)
    write_checks(search, root)
    search.nodes += search.clauses.variables // 8


@compiled
def learn(search: Search, limit: int) -> int:
    """LOST, WON if the clauses can be met, or UNSETTLED once `search.nodes` has reached `limit`."""
    clauses, before = search.clauses, search.clauses.work
    result = solve_clauses(clauses, before + _WORK_A_NODE * (limit - search.nodes))
    search.nodes += 1 + (clauses.work - before) // _WORK_A_NODE
    return result


@compiled
def verdict_of(search: Search, result: int) -> int:
    """What a result of `learn` is worth. If the clauses have left something out, the learning ends."""
    if result == WON and _follow_line(search):
        return WON
    if result == WON or search.clauses.is_full:
        search.learning, search.learning_end = GIVEN_UP, 0
    return LOST if result == LOST else UNSETTLED


@compiled
def _follow_line(search: Search) -> bool:
    """Play the cards that meet the clauses. True, with the `line`, if they win in time."""
    copy_start(search)
    for number in range(search.problem.last_win - search.start.done):
        position, child = search.path[number], search.path[number + 1]
        cards = top = 0
        for card in members(position.live):
            cards |= (search.clauses.values[search.names.played[at(card, number)]] == HOLDS) << card
            top = card if search.clauses.values[search.names.tops[at(card, number)]] == HOLDS else top
        describe_trick(search, position, cards, top, child.last_trick)
        if not play_trick(search, position, child.last_trick, child):
            return False
        if is_won(search, child):
            search.height = number + 1
            write_line(search)
            return True
    return False
