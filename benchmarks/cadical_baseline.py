"""The baseline: a direct SAT encoding of plain, owned tasks, solved by CaDiCaL. Needs python-sat."""

from itertools import combinations
from time import perf_counter

from pysat.formula import IDPool
from pysat.solvers import Cadical153

from crewsolve.model.answer import Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card, Suit

MAX_CONFLICTS = 100_000  # A rare deal would take minutes, and would lift its cell's ratio all by itself.


def solve(attempt: Attempt) -> tuple[Verdict, float]:
    """The verdict, and the seconds for loading and solving the clauses. Building them is not counted."""
    clauses = _encode(attempt)
    start = perf_counter()
    with Cadical153(bootstrap_with=clauses) as solver:
        solver.conf_budget(MAX_CONFLICTS)
        found = solver.solve_limited()
        seconds = perf_counter() - start
    return {True: Verdict.WINNABLE, False: Verdict.DOOMED, None: Verdict.UNKNOWN}[found], seconds


def _encode(attempt: Attempt) -> list[list[int]]:
    hands, pool, tricks = [sorted(hand) for hand in attempt.hands], IDPool(), range(attempt.total_tricks)
    holder = {card: seat for seat, hand in enumerate(hands) for card in hand}
    clauses: list[list[int]] = []

    def var(*name: object) -> int:
        return int(pool.id(name))

    def at_most_one(literals: list[int], exactly: bool = True) -> None:
        clauses.extend([-one, -other] for one, other in combinations(literals, 2))
        if exactly:
            clauses.append(literals)

    for card, seat in holder.items():
        at_most_one([var("plays", card, trick) for trick in tricks], len(hands[seat]) == len(tricks))
    clauses.append([var("wins", attempt.commander, -1)])
    for trick in tricks:
        at_most_one([var("wins", seat, trick) for seat in range(attempt.seats)])
        at_most_one([var("led", suit, trick) for suit in Suit])
        for hand in hands:
            at_most_one([var("plays", card, trick) for card in hand])
        for card, seat in holder.items():
            plays, wins, led = (
                var("plays", card, trick),
                var("wins", seat, trick),
                var("led", card.suit, trick),
            )
            if trick or seat == attempt.commander:
                clauses.append([-var("wins", seat, trick - 1), -plays, led])
            gone = [var("plays", card, earlier) for earlier in range(trick)]
            follows = [var("plays", other, trick) for other in hands[seat] if other.suit is card.suit]
            clauses.append([-led, *gone, *follows])
            if card.suit is not Suit.ROCKET:
                clauses.append([-wins, -plays, led])
            for other, rival in holder.items():
                if rival != seat and _beats(other, card):
                    clauses.append([-wins, -plays, -var("plays", other, trick)])
    for card, owner, _ in attempt.tasks:
        clauses.append([var("plays", card, trick) for trick in tricks])
        clauses.extend([-var("plays", card, trick), var("wins", owner, trick)] for trick in tricks)
    return clauses


def _beats(card: Card, other: Card) -> bool:
    return card > other if card.suit is other.suit else card.suit is Suit.ROCKET
