"""A goal's progress agrees with the referee, and its words count what a player would count."""

from dataclasses import replace

import pytest

from crewsolve.formats.task_cards import deep_sea_tasks
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import FULL_DECK, Card
from crewsolve.model.dealing import deal_hands
from crewsolve.model.game import Game
from crewsolve.model.games import DEEP_SEA
from crewsolve.model.referee import judge_task
from crewsolve.model.standings import task_label, task_progress
from crewsolve.model.tasks import Task
from crewsolve.support.dice import Dice

STATES = {"won": "done", "lost": "failed", "unfinished": "open"}
HANDS = [
    "P2 P6 B6 B9 G2 G3 G6 G9 R3 R4",
    "P3 P8 P9 B3 B4 B8 G1 Y3 Y7 R2",
    "P1 P4 P5 B2 B7 G4 G5 G7 Y1 Y9",
    "P7 B1 B5 G8 Y2 Y4 Y5 Y6 Y8 R1",
]


def cards(text):
    return [Card[name] for name in text.split()]


# North wins two tricks, and East the third.
PLAYED = Attempt(
    tuple(frozenset(cards(hand)) for hand in HANDS), players=("North", "East", "South", "West"), game=DEEP_SEA
).with_plays(cards("G9 G1 G4 G8  R3 R2 P1 R1  P2 P9 P4 P7"))


@pytest.mark.parametrize(
    ("task", "owner", "state", "words"),
    [
        ("min-5-pink", 1, "open", "4 of 5 pink"),
        ("min-5-pink", 0, "open", "1 of 5 pink"),
        ("exactly-2-green", 0, "failed", "4 of exactly 2 green"),
        ("exactly-3-subs", 0, "open", "3 of exactly 3 submarines"),
        ("all-9s", 0, "failed", "1 of 4 cards"),
        ("each-colour", 0, "open", "2 of 4"),
        ("whole-colour", 0, "open", "4 of 9 green"),
        ("no-yellow", 0, "open", ""),
        ("first-2", 0, "done", "2 of 2 tricks"),
        ("run-3", 0, "open", "0 of 3 tricks in a row"),
        ("pink-gt-green", 0, "open", "1 pink to 4 green"),
        ("most-tricks", 1, "open", "1 trick to North's 2"),
        ("majority", 0, "open", "2 tricks to the others' 1"),
        ("predict-hidden", 0, "open", "2 tricks"),
    ],
)
def test_words(task, owner, state, words):
    found = task_progress(PLAYED, Task(deep_sea_tasks()[task], owner), Game(PLAYED).tricks)
    assert (found.state, found.words) == (state, words)


def test_a_label_is_for_this_table():
    high, predicted = deep_sea_tasks()["sum-high"], deep_sea_tasks()["predict-open"]
    assert "29 or more" in task_label(PLAYED, high)
    assert "submarine" in task_label(PLAYED, high)
    assert task_label(replace(PLAYED, predictions={predicted: 1}), predicted).startswith(
        "win exactly 1 trick,"
    )


@pytest.mark.parametrize("players", [3, 4, 5])
def test_the_state_is_the_referees_after_every_card(players):
    dice, seen = Dice("progress", players), set()
    for card in deep_sea_tasks().values():
        task = Task(card, dice.choice(range(players)))
        game = Game(Attempt(deal_hands(FULL_DECK, players, dice)[0], (task,), game=DEEP_SEA))
        while True:
            found = task_progress(game.setup, task, game.tricks, game.current)
            assert found.state == STATES[judge_task(task, game.setup, game.tricks, game.current).status]
            assert 0 <= found.reached <= found.needed
            seen.add(found.state)
            if game.over:
                break
            game.play(dice.choice(game.legal_cards()))
    assert len(seen) == 3
