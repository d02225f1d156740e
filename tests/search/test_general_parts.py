"""The general search's bounds and clauses, each by itself, on wins that no engine found."""

from collections import Counter
from dataclasses import replace
from itertools import chain, count, islice, product

import pytest

from crewsolve.formats.task_cards import deep_sea_tasks
from crewsolve.model.answer import Verdict, checked_solution
from crewsolve.model.attempt import Attempt
from crewsolve.model.choices import passable_cards
from crewsolve.model.game import Game, replay
from crewsolve.model.games import DEEP_SEA
from crewsolve.model.goals.lowering import as_bits
from crewsolve.model.tasks import Task
from crewsolve.search.general import solver
from crewsolve.search.general.clauses.conflicts import solve_clauses
from crewsolve.search.general.clauses.state import FALSE, HOLDS, Clauses
from crewsolve.search.general.clauses.store import forget_clauses, new_literal, require
from crewsolve.search.general.entry_points import GO_ON
from crewsolve.search.general.learning.asking import BEGUN
from crewsolve.search.general.learning.names import at, holds
from crewsolve.search.general.problem import packed
from crewsolve.search.results import LOST, WON
from crewsolve.support.compiling import zeroed
from crewsolve.support.deadline import Deadline
from crewsolve.support.dice import Dice
from tests.goal_games import planted_goals
from tests.model.tiny import cards
from tests.search.planted import planted_win

PASSES = 60


@pytest.fixture(scope="module")
def outlooks():
    """What the bounds say between the tricks of planted wins, each with the tricks that then came."""
    found, workspace = [], solver._Workspace()
    for index in range(250):
        win = planted_goals(Dice("outlooks", index))
        tricks = Game(win).tricks
        for done in range(bool(win.draw), replay(win).trick):
            position = win.with_plays(win.plays[: done * win.seats])
            assert workspace.settle(packed(position, [0] * win.seats, None), 0, Deadline()) != LOST
            outlook = workspace.search.path[0].outlook
            found.append((type(outlook).from_buffer_copy(outlook), done, tricks[done:]))
    return found


def test_whoever_takes_a_card_was_not_forbidden_it(outlooks):
    for outlook, _, tricks in outlooks:
        assert not any(as_bits(trick.cards) & outlook.forbidden_to[trick.winner] for trick in tricks)
        assert not outlook.required & ~as_bits(card for trick in tricks for card in trick.cards)
        assert not outlook.not_yet & as_bits(tricks[0].cards)
    assert sum(bool(outlook.required) for outlook, _, _ in outlooks) > 200


def test_a_card_that_wins_was_among_the_winners(outlooks):
    for outlook, _, tricks in outlooks:
        assert all(outlook.winners[trick.winner] >> trick.winning_card & 1 for trick in tricks)
        tops = as_bits(trick.winning_card for trick in tricks)
        for claim in range(outlook.top_claims):
            assert (tops & outlook.tops[claim]).bit_count() >= outlook.top_wins[claim]
    assert sum(list(outlook.winners[:3]) != list(outlook.hands[:3]) for outlook, _, _ in outlooks) > 500


def test_each_seat_wins_a_number_of_tricks_within_its_window(outlooks):
    for outlook, done, tricks in outlooks:
        winners = [trick.winner for trick in tricks]
        for seat in range(len(tricks[0].cards)):
            assert outlook.fewest[seat] <= winners.count(seat) <= outlook.most[seat]
        assert all(outlook.may_win[seat] >> number & 1 for number, seat in enumerate(winners, done))
    assert sum(outlook.fewest[0] == outlook.most[0] for outlook, _, _ in outlooks) > 200


def test_no_suit_is_led_more_often_than_it_has_rounds(outlooks):
    tight = 0
    for outlook, _, tricks in outlooks:
        led = [trick.cards[0].suit for trick in tricks]
        assert all(led.count(suit) <= rounds for suit, rounds in enumerate(outlook.rounds))
        tight += sum(outlook.rounds) == len(tricks)
    assert tight


def test_each_claim_is_kept(outlooks):
    claims = [(claim, tricks) for it, _, tricks in outlooks for claim in it.claims[: it.claim_count]]
    for claim, tricks in claims:
        taken = as_bits(card for trick in tricks if trick.winner == claim.seat for card in trick.cards)
        assert claim.fewest <= (taken & claim.cards).bit_count() <= claim.most
    assert len(claims) > 300


@pytest.mark.parametrize(
    ("hands", "tasks"),
    [
        pytest.param("B1 B5 G4 Y2 R2 | P1 P9 R1 | P3 R3 R4", "1:exactly-two-9s 2:min-three-9s", id="claims"),
        pytest.param("R3 | P1 | R1 R2 R4", "0:exactly-3-subs", id="a rocket falls only to a higher one"),
        pytest.param("G6 R4 | P1 | P2", "0:win-G6 0:tricks-1", id="sure wins add up"),
        pytest.param("R4 | P1 | P2", "1:same-as-captain 2:tricks-2", id="13 less 2 is odd"),
        pytest.param("P5 R4 | P1 | B5 G5 Y5 P7", "0:with-5 2:5-with-7", id="a card that two tasks need"),
    ],
)
def test_a_bound_refutes_a_deal_without_search(hands, tasks):
    dealt = [set(cards(hand)) for hand in hands.split("|")]
    for card in sorted(Attempt(()).deck.difference(*dealt)):
        min(dealt, key=len).add(card)
    owned = tuple(Task(deep_sea_tasks()[task[2:]], int(task[0])) for task in tasks.split())
    answer = solver.solve(Attempt(tuple(map(frozenset, dealt)), owned, game=DEEP_SEA), Deadline())
    assert (answer.verdict, answer.nodes) == (Verdict.DOOMED, 1)


def test_random_clauses_get_the_answer_of_brute_force():
    """The solver runs as plain Python here."""
    store, answers = zeroed(Clauses), []
    for index in range(60):
        dice = Dice("clauses", index)
        forget_clauses(store)
        variables = [new_literal(store) for _ in range(10)]
        clauses = [[each + dice.choice([0, 1]) for each in dice.shuffled(variables)[:3]] for _ in range(48)]
        for clause in clauses:
            require(store, *clause)
        choices = map(set, product(*((each, each + 1) for each in variables)))
        can_be_met = any(all(not true.isdisjoint(clause) for clause in clauses) for true in choices)
        answers.append(solve_clauses(store, 10**9))
        assert answers[-1] == (WON if can_be_met else LOST)
        assert not can_be_met or all(HOLDS in [store.values[each] for each in clause] for clause in clauses)
    assert 15 < answers.count(WON) < 45


@pytest.mark.parametrize("plant", [planted_goals, planted_win])
def test_the_clauses_for_an_open_pass_allow_a_planted_one_and_only_legal_lines(plant, monkeypatch):
    """The search is stopped where its learning begins. Half the time the clauses get the planted cards."""
    monkeypatch.setattr(solver, "_FIRST_RUN", 1)
    workspace, found = solver._Workspace(), Counter()
    search = workspace.search
    wins = (plant(Dice("passes", index)) for index in count())
    for index, win in enumerate(islice((win for win in wins if win.distress and not win.draw), PASSES)):
        asked = replace(win, distress=None, tricks=())
        problem, passable = packed(asked, [0] * win.seats, None), as_bits(chain(*passable_cards(asked)))
        result = workspace.settle(problem, 70, Deadline(), passable=passable)
        assert result != LOST, index
        if result == WON or search.clauses.is_full:
            continue
        assert (search.learning, search.clauses.level) == (BEGUN, 0)
        facts = [search.names.goes_left ^ (win.distress.direction.step < 0)]
        facts += [holds(search, seat, card) ^ 1 for seat, card in enumerate(win.distress.cards)]
        facts += [search.names.played[at(card, step // win.seats)] for step, card in enumerate(win.plays)]
        for fact in facts if index % 2 else ():
            require(search.clauses, fact, FALSE, FALSE)
        search.learning_end = search.nodes + 3_000
        result = workspace.settle(problem, search.learning_end, Deadline(), passable=passable, stage=GO_ON)
        assert result != LOST, index
        if result == WON and search.learning == BEGUN:
            checked_solution(asked, workspace.solution(asked, True), may_pass=True)
            found[bool(win.jarvis)] += 1
    assert min(found[True], found[False]) > PASSES / 10
