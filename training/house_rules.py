"""Made-up missions and tasks, so that the crew also plays those that people write."""

from dataclasses import replace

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
from crewsolve.model.goals.algebra import OWNER, Cards, Count, DealtTo, Goal, TrickIs, Tricks, Who
from crewsolve.model.mission import Mission, Owners
from crewsolve.model.tasks import TaskCard, Token
from crewsolve.support.dice import Dice


def random_task(dice: Dice) -> TaskCard:
    """Like those that people make up."""
    rank, count = dice.choice(range(1, 10)), dice.choice([0, 1, 2, 3])
    of_a_rank = frozenset(card for card in CARDS if card.rank == rank) - ROCKETS
    a_few = frozenset(dice.shuffled(CARDS)[: dice.choice([1, 2, 3])])
    cards, most = dice.choice([of_a_rank, dice.choice(SUIT_CARDS[:4])]), dice.choice([count, count + 1])
    goals: list[Goal[Who]] = [
        Count(Cards(OWNER, cards), dice.choice([0, count]), most),
        Count(Cards(OWNER, a_few), *dice.choice([(len(a_few), None), (0, 0)])),
        Count(Tricks(OWNER), dice.choice([0, count]), most),
        Count(Tricks(OWNER, TrickIs(at=frozenset({dice.choice([2, 3, 4, 5, -2])}))), 1),
        Count(
            Tricks(OWNER, TrickIs(won_with=dice.choice([cards, a_few]))), *dice.choice([(1, None), (0, 0)])
        ),
    ]
    return TaskCard(f"own-{dice.random()}", dice.choice(goals), (3, 3, 3))


def random_mission(dice: Dice) -> Mission:
    tasks = dice.choice([0, 0, 1, 2, 2, 3, 4, 5])
    roles = dice.choice([(), (), ("chosen",)])
    conditions = [_random_condition(dice, roles) for _ in range(dice.choice([1, 1, 2]))]
    mission = Mission(name="house rules", tasks=tasks, roles=roles, conditions=tuple(conditions))
    return replace(
        mission,
        tokens=tuple(dice.shuffled(Token)[: min(tasks, dice.choice([0, 0, 1, 2]))]),
        owners=dice.weighted([Owners.DRAFT, Owners.DECISION, Owners.DISTRIBUTION], [4, 1, 1]),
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
