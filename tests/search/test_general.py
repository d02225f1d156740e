"""The general search, against brute force, planted wins and CP-SAT."""

from collections import Counter
from dataclasses import replace

import pytest

import crewsolve
from crewsolve.analysis.engines import decide, decide_cards
from crewsolve.formats.task_cards import deep_sea_tasks
from crewsolve.model.answer import Engine, Verdict, checked_solution
from crewsolve.model.cards import Card
from crewsolve.model.choices import owners_are_legal
from crewsolve.model.game import Game, replay
from crewsolve.model.games import DEEP_SEA
from crewsolve.model.goals.algebra import OWNER, Count, TrickIs, Tricks
from crewsolve.model.mission import Owners
from crewsolve.model.tasks import Task, TaskCard
from crewsolve.search.general import solver
from crewsolve.support.deadline import Deadline
from crewsolve.support.dice import Dice
from tests.corpus import corpus
from tests.goal_games import late_goal_question, planted_goals, small_goal_question
from tests.model.tiny import piles, tiny
from tests.search.planted import planted_win
from tests.small_games import can_win, late_question, small_question

ROUNDS = 80


@pytest.fixture(params=["one run", "learning"])
def phase(request, monkeypatch):
    """Small games end in the first run, so they are also solved with runs that leave it to the learning."""
    if request.param == "learning":
        monkeypatch.setattr(solver, "_FIRST_RUN", 1)
    return request.param


def agrees_with_brute_force(attempt, **options):
    expected = can_win(attempt, **options)
    answer = solver.solve(attempt, Deadline(), **options)
    assert answer.verdict is (Verdict.WINNABLE if expected else Verdict.DOOMED), (attempt, options)
    if expected:
        solution = checked_solution(attempt, answer.solution, may_pass=options.get("must_pass", False))
        assert len(solution.tricks) <= (options["within"] or 13)
    return expected


@pytest.mark.parametrize("ask", [late_goal_question, late_question])
def test_late_positions(phase, ask):
    questions = (ask(Dice(phase, index)) for index in range(ROUNDS))
    unfinished = (each for each in questions if replay(each[0]).status == "unfinished")
    wins = Counter(agrees_with_brute_force(game, **options) for game, options in unfinished)
    assert min(wins[True], wins[False]) > ROUNDS / 8


@pytest.mark.parametrize("ask", [small_goal_question, small_question])
def test_small_deals_with_every_kind_of_choice(phase, ask, short_deck):
    questions = (ask(Dice(phase, index)) for index in range(ROUNDS))
    wins = Counter(agrees_with_brute_force(game, **options) for game, options in questions)
    assert min(wins[True], wins[False]) > ROUNDS / 8


@pytest.mark.parametrize("plant", [planted_goals, planted_win])
def test_nothing_refutes_a_position_on_a_planted_win(phase, plant):
    verdicts = Counter()
    for index in range(ROUNDS):
        dice = Dice("planted", phase, index)
        win = plant(dice)
        cuts = range(win.seats * replay(win).trick)
        for cut in [0, *dice.shuffled(cuts)[:5]]:
            position = win.with_plays(win.plays[:cut])
            verdict, solution, _ = solver.solve(position, Deadline(), max_nodes=1_500)
            assert verdict is not Verdict.DOOMED, (index, cut)
            verdicts[verdict] += bool(solution and checked_solution(position, solution))
    assert verdicts[Verdict.WINNABLE] > 4 * ROUNDS


def test_a_planted_win_is_not_lost_when_its_owners_are_open(phase):
    tried = 0
    for index in range(ROUNDS):
        win = planted_goals(Dice("open", phase, index))
        for owners in (Owners.DRAFT, Owners.DISTRIBUTION, Owners.TWO_VOLUNTEERS, Owners.FREE):
            if owners_are_legal(ruled := replace(win, mission=replace(win.mission, owners=owners))):
                asked = replace(
                    ruled, tasks=tuple(task._replace(owner=None) for task in win.tasks), tricks=()
                )
                verdict, solution, _ = solver.solve(asked, Deadline(), max_nodes=3_000)
                assert verdict is not Verdict.DOOMED, (index, owners)
                tried += bool(solution and checked_solution(asked, solution))
    assert tried > 0.8 * ROUNDS


def test_each_card_gets_the_verdict_that_it_gets_alone():
    mixed = 0
    for index in range(ROUNDS):
        attempt, _ = late_goal_question(Dice("cards", index))
        found = {
            card: it.verdict for card, it in decide_cards(attempt, Deadline(), engine=Engine.SEARCH).items()
        }
        after = {card: attempt.with_plays([*attempt.plays, card]) for card in Game(attempt).legal_cards()}
        assert found == {
            card: Verdict.WINNABLE if can_win(it) else Verdict.DOOMED for card, it in after.items()
        }
        mixed += len(set(found.values())) > 1
    assert mixed > ROUNDS / 20


@pytest.mark.parametrize("name", ["deep-sea-missions", "deep-sea-open", "deep-sea-tasks"])
def test_the_corpus(name):
    verdicts = Counter()
    for attempt, expected in corpus(name):
        verdict = decide(attempt, Deadline(), engine=Engine.SEARCH, max_nodes=20_000).verdict
        assert verdict in (expected, Verdict.UNKNOWN), attempt.id
        verdicts[verdict] += 1
    assert verdicts[Verdict.UNKNOWN] < 0.03 * verdicts.total()


def test_a_colour_beneath_a_rocket_lets_a_lower_rocket_trump(short_deck):
    """JARVIS shows nothing but higher rockets. Yet it can trump with one, and then lead the card beneath."""
    hands, covers = "R4 B2 B1 G1 | R1 B3 G8 G9 | R3 P1 R2 G2 G4", piles(2, "R3/P1 G2/G4")
    attempt = tiny(hands, "G1 G9 G2 | G8 G4 R4", jarvis=covers, game=DEEP_SEA)
    with_r1 = TaskCard("own", Count(Tricks(OWNER, TrickIs(won_with=frozenset({Card.R1}))), 1))
    assert agrees_with_brute_force(replace(attempt, tasks=(Task(with_r1, 1),)), within=None)


def test_a_doom_that_no_pass_can_reach_is_not_proved_pass_by_pass():
    """The three lower submarines are in one hand, and cannot all fall to the fourth."""
    hands = "P2 P5 B1 B7 G3 G8 Y4 R1 R2 R3 | P1 P3 P4 B2 B3 G1 G2 Y1 Y2 Y3"
    hands += " | P6 P7 B4 B5 B6 G4 G5 Y5 Y6 Y7 | P8 P9 B8 B9 G6 G7 G9 Y8 Y9 R4"
    tasks = [Task(deep_sea_tasks()[name], 0) for name in ("no-8s-9s", "exactly-1-sub")]
    attempt = replace(tiny(hands, game=DEEP_SEA), tasks=tuple(tasks))
    answer = solver.solve(attempt, Deadline(), must_pass=True, max_nodes=200_000)
    assert answer.verdict is Verdict.DOOMED


def with_rocket(rank):
    return {"id": f"with-R{rank}", "goal": {"tricks": "all", "won_with": f"R{rank}", "at_least": 1}}


@pytest.mark.parametrize(
    ("rules", "options"),
    [
        (
            {"owners": "two-volunteers", "handover": True, "own_tasks": [*map(with_rocket, (1, 2, 3))]},
            {"players": 5},
        ),
        (
            {
                "conditions": [
                    {
                        "player": "commander",
                        "tricks": "all",
                        "won_with": ["colours", "rockets"],
                        "holds": "P1",
                        "exactly": 0,
                    }
                ]
            },
            {},
        ),
        ({"conditions": [{"order": ["G1", "R4"]}]}, {"players": 3, "challenge": True}),
        ({"own_tasks": [{"id": "gone", "goal": {"order": ["G1", "R4"]}}]}, {"players": 3, "challenge": True}),
    ],
)
def test_the_engines_agree_on_unusual_missions(rules, options):
    results = [crewsolve.solve(crewsolve.deal(rules, seed=seed, **options), verify=True) for seed in range(6)]
    assert all(result.verdict is result.second_verdict for result in results)
    assert any(result.solution for result in results)
