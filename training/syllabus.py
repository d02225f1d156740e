"""The games that the crew learns from: plain tasks, both logbooks, and made-up house rules and tasks."""

from typing import NamedTuple

from crewsolve.crew.compiled.book import Book
from crewsolve.crew.compiled.layers import Weights
from crewsolve.crew.compiled.world import MAX_SEATS
from crewsolve.crew.loading import load_attempt
from crewsolve.crew.simulator import Simulator
from crewsolve.formats.mission_file import LOGBOOKS, logbook_mission
from crewsolve.formats.task_cards import deep_sea_tasks
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import FULL_DECK
from crewsolve.model.dealing import deal
from crewsolve.model.deep_sea_dealing import deal_deep_sea
from crewsolve.model.demands import Seating
from crewsolve.model.games import DEEP_SEA, PLANET_NINE
from crewsolve.model.mission import Mission
from crewsolve.model.tasks import Prediction
from crewsolve.support.compiling import zeroed
from crewsolve.support.dice import Dice
from training.compiled.dealing import Syllabus
from training.house_rules import random_mission, random_task


class Subject(NamedTuple):
    """In per cent: its share of the games, and of those the shares with partners of each kind."""

    share: int
    other_talk: int
    other_play: int


SUBJECTS = {
    "plain tasks": Subject(42, 10, 82),
    "Planet Nine": Subject(12, 35, 27),
    "house rules": Subject(1, 35, 27),
    "Deep Sea drafts": Subject(40, 25, 12),
    "Deep Sea": Subject(5, 35, 27),
}
_HARD_TO_LEARN = (5, 9, 26, 26, 29, 33, 34, 41, 44, 46, 48, 50)  # These missions come more often.
_CHALLENGE_SHARE = 0.12  # Of the games with three hands.
_DISTRESS_SHARE = 0.08
_UNHEARD_SHARE = 0.12  # Games without the answers, which many records leave out.
_OWN_TASKS = 12


def made_syllabus(count: int, seed: int) -> tuple[Book, Syllabus]:
    """So many games before their first choice, and the book of their goals."""
    simulator, syllabus = Simulator(zeroed(Weights)), zeroed(Syllabus)
    pile = [
        *deep_sea_tasks().values(),
        *(random_task(Dice("task", seed, each)) for each in range(_OWN_TASKS)),
    ]
    syllabus.start_count, syllabus.pile_size = count, len(pile)
    for seats in (3, 4, 5):
        for commander in range(seats):
            seating = Seating(seats, len(FULL_DECK) // seats, FULL_DECK, commander)
            for out, card in zip(syllabus.piles[seats * MAX_SEATS + commander].cards, pile, strict=False):
                out.offers[:seats] = [simulator.book.task(card, owner, seating) for owner in range(seats)]
                out.cost, out.is_barred = card.cost(seats), card.commander_barred
                out.predicts, out.is_secret = card.predicts is not None, card.predicts is Prediction.HIDDEN
    for index, start in enumerate(syllabus.starts[:count]):
        dice = Dice("syllabus", seed, index)
        subject = dice.weighted(list(SUBJECTS), [each.share for each in SUBJECTS.values()])
        attempt, start.difficulty = _random_attempt(subject, dice, seed, index)
        distress = dice.random() < (_DISTRESS_SHARE if attempt.mission else _DISTRESS_SHARE / 3)
        load_attempt(
            simulator, attempt, dice, distress=distress, answers_heard=dice.random() >= _UNHEARD_SHARE
        )
        start.world, start.subject = simulator.world, list(SUBJECTS).index(subject)
        _, start.company.other_talk, start.company.other_play = SUBJECTS[subject]
    return simulator.memory.book, syllabus


def _random_attempt(subject: str, dice: Dice, seed: int, index: int) -> tuple[Attempt, int]:
    """It comes with the difficulty to which its tasks are drawn anew, in Deep Sea."""
    is_plain = subject in ("plain tasks", "Deep Sea drafts")
    players = dice.weighted([2, 3, 4, 5], [7, 9, 75, 9] if is_plain else [17, 20, 42, 21])
    goal: Mission | int
    if subject in ("Deep Sea", "Deep Sea drafts"):
        goal = (
            dice.weighted(range(3, 16), [1, 1, 1, 1, 2, 2, 3, 4, 4, 5, 5, 5, 6])
            if is_plain
            else logbook_mission(dice.choice(LOGBOOKS[DEEP_SEA]), DEEP_SEA)
        )
        attempt = deal_deep_sea(goal, list(deep_sea_tasks().values()), players, seed, index)
        return attempt, goal if isinstance(goal, int) else goal.difficulty
    if subject == "Planet Nine":
        goal = logbook_mission(dice.choice([*LOGBOOKS[PLANET_NINE], *_HARD_TO_LEARN]))
    elif subject == "house rules":
        goal = random_mission(dice)
    else:
        goal = dice.weighted(range(1, 13), [1, 3, 2, 3, 4, 9, 4, 4, 4, 6, 1, 1])
    return deal(goal, players, seed, index, challenge=players <= 3 and dice.random() < _CHALLENGE_SHARE), 0
