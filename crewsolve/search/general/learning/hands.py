"""Who holds each card, and which lie face up. With a distress pass still open, those are variables too."""

from crewsolve.model.bits import lowest_index, members
from crewsolve.search.general.bounds.outlook import clear_outlook
from crewsolve.search.general.clauses.state import HOLDS, TRUE
from crewsolve.search.general.clauses.store import both, new_literal, require
from crewsolve.search.general.learning.names import at, exactly_one, holds
from crewsolve.search.general.state import MAX_SEATS, Position, Search
from crewsolve.support.compiling import compiled


@compiled
def write_hands(search: Search, root: Position) -> None:
    """With a pass, the outlook's hands become all that each seat may hold, and it rules nothing out."""
    problem, names, clauses, outlook = search.problem, search.names, search.clauses, root.outlook
    for card in members(root.live):
        names.holds[MAX_SEATS * card + problem.holder[card]] = TRUE
    if not names.moving:
        return
    clear_outlook(search, outlook)
    root.choices, names.goes_left = root.live, new_literal(clauses)
    for seat in range(problem.seats):
        outlook.hands[seat] = problem.hands[seat]
        outlook.fewest[seat], outlook.most[seat] = 0, problem.total_tricks
    for seat in range(problem.seats):
        left, right, count = (seat + 1) % problem.seats, (seat + problem.seats - 1) % problem.seats, 0
        for card in members(problem.hands[seat] & names.moving):
            names.row[count] = passed = new_literal(clauses)
            count += 1
            names.holds[MAX_SEATS * card + seat] = passed ^ 1
            names.holds[MAX_SEATS * card + left] = both(clauses, passed, names.goes_left)
            names.holds[MAX_SEATS * card + right] = both(clauses, passed, names.goes_left ^ 1)
            outlook.hands[left] |= 1 << card
            outlook.hands[right] |= 1 << card
        exactly_one(search, count)


@compiled
def passed_cards(search: Search) -> int:
    """Once the clauses are met. The problem's hands are as dealt."""
    cards = 0
    for card in members(search.names.moving):
        cards |= (search.clauses.values[holds(search, search.problem.holder[card], card)] != HOLDS) << card
    return cards


@compiled
def write_piles(search: Search, root: Position, trick: int) -> None:
    """A card is face up once its cover is gone. The card that JARVIS gets covers the pile it passed from."""
    problem, names, tops = search.problem, search.names, search.problem.covering & root.live
    for card in members(root.live):
        names.face_up[at(card, trick)] = TRUE
    if not tops:
        return
    jarvis, received_is_gone = problem.holder[lowest_index(tops)], TRUE
    if names.moving:
        received_is_gone = new_literal(search.clauses)
        for card in members(root.outlook.hands[jarvis] & ~problem.hands[jarvis]):
            _equal_if(search, holds(search, jarvis, card), received_is_gone, names.gone[at(card, trick)])
    for top in members(tops):
        shows = is_gone = names.gone[at(top, trick)]
        if names.moving >> top & 1:
            shows = new_literal(search.clauses)
            _equal_if(search, holds(search, jarvis, top), shows, is_gone)
            _equal_if(search, holds(search, jarvis, top) ^ 1, shows, received_is_gone)
        names.face_up[at(lowest_index(problem.beneath[top]), trick)] = shows


@compiled
def _equal_if(search: Search, when: int, first: int, second: int) -> None:
    require(search.clauses, when ^ 1, first ^ 1, second)
    require(search.clauses, when ^ 1, first, second ^ 1)
