"""Derive which of Deep Sea's tasks clash, and write data/deep-sea/clashes.csv. Needs python-sat.

    python -m benchmarks.clashes

A pair fits once the referee has found both tasks met in some game: a random one, or the search's in a random
deal. It clashes if its goals plainly contradict each other, or if the CP-SAT engine's encoding has no
solution when the deal is left free too. CaDiCaL gets that encoding first, as it keeps what it learns from
pair to pair.

With a free deal the order of the seats after the captain makes no difference, so seats 0, 1 and 2 stand for
all: see `placing`.
"""

from collections.abc import Iterator
from itertools import combinations, product

from pysat.solvers import Cadical153

from crewsolve.analysis.engines import decide
from crewsolve.cpsat.choices import Choices, Holds
from crewsolve.cpsat.formula import FALSE, TRUE, Formula, Literal
from crewsolve.cpsat.goals import Goals
from crewsolve.cpsat.play import Hand, Play
from crewsolve.cpsat.solver import run
from crewsolve.formats.task_cards import deep_sea_tasks
from crewsolve.model.answer import Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import CARDS, FULL_DECK, Card
from crewsolve.model.clashes import Owned, placing, plainly_contradict
from crewsolve.model.dealing import deal_hands
from crewsolve.model.demands import Seating, task_at
from crewsolve.model.game import Game
from crewsolve.model.games import DEEP_SEA
from crewsolve.model.goals.algebra import Cards, Goal, Seats, Tricks
from crewsolve.model.goals.standing import is_met
from crewsolve.model.referee import past_of
from crewsolve.model.tasks import Task, TaskCard
from crewsolve.support.deadline import Deadline
from crewsolve.support.dice import Dice
from crewsolve.support.package import data_folder

SEATS = (3, 4, 5)
_OWNERS = [(0, 0), (1, 1), (0, 1), (1, 0), (1, 2)]
_RANDOM_GAMES = 500
_DEALS_TRIED = 20
_MOST_NODES = 1_000
_MOST_CONFLICTS = 5_000
_HEAD = """\
# Written by benchmarks/clashes.py. For 3, 4 and 5 hands: the owners with whom no deal lets both tasks be met.
# C is the captain, and A and B are two other players. A row with no other task is about that task alone.
task,other,3,4,5
"""


class FreePlay(Play):
    """Every game of every deal in which seat 0 is the captain."""

    def _hands_after_pass(self, start: Game) -> list[Hand]:
        formula, seats = self.formula, self.attempt.seats
        holders = {card: formula.one_of(seats) for card in CARDS if card is not Card.R4}
        holders[Card.R4] = [TRUE, *[FALSE] * (seats - 1)]
        return [{card: holders[card][seat] for card in CARDS} for seat in range(seats)]

    def _empty_the_hands(self) -> None:
        """Each seat plays a card to each trick, so that is all it takes to deal them evenly."""
        unplayed = [~gone for gone in self.gone[-1].values()]
        if len(CARDS) % self.attempt.seats:
            self.formula.exactly_one(unplayed)
        else:
            self.formula.implies(TRUE, self.gone[-1].values())

    def game(self, holds: Holds) -> Game:
        hands = tuple(frozenset(card for card in hand if holds(hand[card])) for hand in self.hands)
        return Game(Attempt(hands, game=DEEP_SEA).with_plays(self.read(holds)))


class Games:
    """Finds a game in which given tasks are met, or proves that there is none."""

    def __init__(self, seats: int, tasks: list[Owned]) -> None:
        self._seats, self._play, self._dice = seats, _free_play(seats), Dice("deals", seats)
        goals, formula = Goals(self._play), self._play.formula
        self._wanted = {task: formula.new() for task in tasks}
        for task, wanted in self._wanted.items():
            goals.require(_goal(task, seats), wanted)
        self._solver = Cadical153(bootstrap_with=[list(map(_signed, each)) for each in _clauses(formula)])

    def meeting(self, tasks: list[Owned]) -> Game | None:
        """A game is quick to find in a random deal, but only the free one can show that there is none."""
        owned = tuple(Task(card, owner) for card, owner in tasks)
        for _ in range(_DEALS_TRIED):
            attempt = Attempt(_hands(self._seats, self._dice), owned, game=DEEP_SEA)
            if won := decide(attempt, Deadline(None), max_nodes=_MOST_NODES).solution:
                return _played_out(Game(won), self._dice)
        self._solver.conf_budget(_MOST_CONFLICTS)
        if not (found := self._solver.solve_limited([_signed(self._wanted[task]) for task in tasks])):
            return self._by_counting(tasks) if found is None else None
        model = self._solver.get_model()
        return self._play.game(lambda literal: model[max(literal, ~literal)] == _signed(literal))

    def _by_counting(self, tasks: list[Owned]) -> Game | None:
        """Clauses are poor at proofs by counting. So CP-SAT is told that each trick has a card a seat."""
        play = _free_play(self._seats)
        goals, most = Goals(play), self._seats * len(play.tricks)
        for task in tasks:
            goals.require(_goal(task, self._seats), TRUE)
        for who in (frozenset({seat}) for seat in range(self._seats)):
            lost = [~won for won in goals.measures.value(Tricks(who))]
            taken = goals.measures.value(Cards(who, FULL_DECK))
            play.formula.count(taken + lost * self._seats, most, most)
        answer = run(play.formula, Deadline(None), {})
        assert answer.verdict is not Verdict.UNKNOWN
        return play.game(answer.holds) if answer.verdict is Verdict.WINNABLE else None


def _hands(seats: int, dice: Dice) -> tuple[frozenset[Card], ...]:
    """A random deal, the captain first."""
    return tuple(sorted(deal_hands(FULL_DECK, seats, dice)[0], key=lambda hand: Card.R4 not in hand))


def _free_play(seats: int) -> FreePlay:
    blank, formula = Attempt(_hands(seats, Dice("any")), game=DEEP_SEA), Formula()
    return FreePlay(formula, Choices(formula, blank, None), blank.total_tricks)


def _goal(task: Owned, seats: int) -> Goal[Seats]:
    return task_at(*task, None, Seating(seats, len(CARDS) // seats, FULL_DECK, commander=0))


def _signed(literal: Literal) -> int:
    return literal + 1 if literal >= 0 else literal


def _clauses(formula: Formula) -> Iterator[list[Literal]]:
    for literals, fewest, most, when in formula.counts:
        more_than = [TRUE, *formula.unary(literals), FALSE]
        formula.implies(when, [more_than[fewest], ~more_than[most + 1]])
    yield [TRUE]
    yield from formula.clauses
    for premise, consequences in formula.implications.items():
        yield from ([~premise, each] for each in consequences)
    for literals in formula.exactly_ones:
        yield literals
        yield from ([~one, ~other] for one, other in combinations(literals, 2))


def _played_out(game: Game, dice: Dice) -> Game:
    while not game.over:
        game.play(dice.choice(game.legal_cards()))
    return game


def _questions_answered(game: Game, cards: list[TaskCard]) -> Iterator[tuple[str, ...]]:
    """Each task and each pair that the referee finds met in the game, as the table would name it."""
    setup = game.setup
    past, seating = (
        past_of(setup, game.tricks),
        Seating(setup.seats, setup.total_tricks, FULL_DECK, setup.commander),
    )
    met = [
        (card.id, (seat - setup.commander) % setup.seats)
        for card, seat in product(cards, range(setup.seats))
        if is_met(task_at(card, seat, None, seating), past)
    ]
    placings = {owners: placing(owners) for owners in product(range(setup.seats), repeat=2)}
    yield from ((task, "", placing([owner])) for task, owner in met)
    yield from ((one, other, placings[a, b]) for (one, a), (other, b) in combinations(met, 2))


def _name(tasks: list[Owned]) -> tuple[str, ...]:
    return tasks[0][0].id, tasks[1][0].id if tasks[1:] else "", placing([owner for _, owner in tasks])


def derive(seats: int, cards: list[TaskCard]) -> list[tuple[str, ...]]:
    """Each task, other task and placing that no game meets. Pairs with a hopeless task are left out."""
    tasks = [(card, seat) for card in cards for seat in range(3) if seat or not card.commander_barred]
    games, dice, fitting = Games(seats, tasks), Dice("clashes", seats), set[tuple[str, ...]]()
    for _ in range(_RANDOM_GAMES):
        start = Game(Attempt(_hands(seats, dice), game=DEEP_SEA))
        fitting.update(_questions_answered(_played_out(start, dice), cards))
    singles = [[task] for task in tasks if task[1] < 2]
    pairs = [[(one, a), (other, b)] for one, other in combinations(cards, 2) for a, b in _OWNERS]
    possible, found = set(tasks), []
    for asked in singles + pairs:
        if _name(asked) in fitting or not possible.issuperset(asked):
            continue
        if (len(asked) == 2 and plainly_contradict(seats, *asked)) or not (game := games.meeting(asked)):
            found.append(_name(asked))
            possible -= set(asked) if len(asked) == 1 else set()
            continue
        fitting.update(_questions_answered(game, cards))
        assert _name(asked) in fitting, f"the referee does not find {asked} met"
    assert not fitting.intersection(found), "a game meets tasks that were said to clash"
    return found


def main() -> None:
    cards = list(deep_sea_tasks().values())
    rows: dict[tuple[str, str], dict[int, list[str]]] = {(card.id, ""): {} for card in cards}
    for seats in SEATS:
        found = derive(seats, cards)
        print(f"{seats} hands: {len({each[:2] for each in found})} tasks and pairs clash for some owners")
        for task, other, owners in found:
            rows.setdefault((task, other), {}).setdefault(seats, []).append(owners)
    lines = [",".join([*names, *(" ".join(row.get(n, ())) for n in SEATS)]) for names, row in rows.items()]
    (data_folder() / "deep-sea" / "clashes.csv").write_text(_HEAD + "\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
