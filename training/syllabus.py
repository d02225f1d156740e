"""The games that the crew learns from: plain tasks, the 50 missions and made-up house rules."""

from dataclasses import replace

from crewsolve.crew.compiled.world import World
from crewsolve.crew.loading import world_of_attempt
from crewsolve.formats.mission_file import LOGBOOK, logbook_mission
from crewsolve.model.cards import CARDS, ROCKETS, SUIT_CARDS, Card
from crewsolve.model.conditions import (
    Balance,
    Collects,
    Condition,
    NeverTakes,
    NeverWinWith,
    TrickCount,
    WinsTricks,
    WinWith,
)
from crewsolve.model.dealing import deal
from crewsolve.model.goals.algebra import DealtTo
from crewsolve.model.mission import Mission, Owners
from crewsolve.model.tasks import Token
from crewsolve.support.dice import Dice

_CHALLENGE_SHARE = 0.15  # Of the games with three hands.
_DISTRESS_SHARE = 0.12
_UNHEARD_SHARE = 0.15  # Games without the answers, which many records leave out.


def random_world(seed: int, index: int) -> World:
    """A game before its first choice."""
    dice = Dice("syllabus", seed, index)
    kind = dice.weighted(["plain for four", "plain", "logbook", "house rules"], [30, 8, 55, 7])
    players = 4 if kind == "plain for four" else dice.weighted([2, 3, 4, 5], [21, 22, 32, 25])
    goal: Mission | int
    if kind == "logbook":
        goal = logbook_mission(dice.choice(LOGBOOK))
    elif kind == "house rules":
        goal = random_mission(dice)
    else:
        goal = dice.weighted(range(1, 13), [1, 4, 3, 3, 4, 6, 4, 4, 4, 6, 1, 1])
    challenge = players <= 3 and dice.random() < _CHALLENGE_SHARE
    return world_of_attempt(
        deal(goal, players, seed, index, challenge=challenge),
        Dice("luck"),
        distress=kind != "plain for four" and dice.random() < _DISTRESS_SHARE,
        answers_heard=dice.random() >= _UNHEARD_SHARE,
    )


def random_mission(dice: Dice) -> Mission:
    tasks = dice.choice([0, 0, 1, 2, 2, 3, 4, 5])
    roles = dice.choice([(), (), ("chosen",)])
    conditions = [_random_condition(dice, roles) for _ in range(dice.choice([1, 1, 2]))]
    mission = Mission(name="house rules", tasks=tasks, roles=roles, conditions=tuple(conditions))
    return replace(
        mission,
        tokens=tuple(dice.shuffled(Token)[: min(tasks, dice.choice([0, 0, 1, 2]))]),
        owners=dice.weighted(list(Owners), [4, 1, 1]),
        handover=dice.random() < 0.3,
        commander_takes_role=dice.random() < 0.3,
        dead_zone=dice.random() < 0.15,
        radio_from=dice.weighted([1, 2, 3], [8, 1, 1]),
    )


def _random_condition(dice: Dice, roles: tuple[str, ...]) -> Condition:
    who = roles[0] if roles else DealtTo(Card.R4, dice.choice([0, 1, -1]))
    rank = dice.choice(range(1, 10))
    of_a_rank = frozenset(card for card in CARDS if card.rank == rank) - ROCKETS
    a_few = frozenset(dice.shuffled(CARDS)[: dice.choice([1, 2, 3])]) - {Card.R4} or of_a_rank
    cards = dice.choice([of_a_rank, a_few, dice.choice(SUIT_CARDS[:2])])
    count = dice.choice([0, 1, 2, 3])
    conditions: list[Condition] = [
        Collects(who, cards),
        NeverTakes(cards=cards, player=who),
        NeverTakes(cards=cards, player=who),
        NeverWinWith(cards),
        NeverWinWith(dice.choice([cards, ROCKETS]), who),
        WinWith(a_few),
        WinWith(of_a_rank, at_least=dice.choice([1, 2])),
        WinsTricks(who, (dice.choice([1, 2, 3, 4, -1, -2]),), only=dice.random() < 0.3),
        TrickCount(who, at_least=count + 1),
        TrickCount(who, at_least=dice.choice([0, count]), at_most=count),
        Balance(max_lead=dice.choice([1, 2, 3])),
    ]
    return dice.choice(conditions)
