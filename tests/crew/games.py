"""Random games of every kind, stepped by the simulator."""

from dataclasses import replace

from crewsolve.crew.match import Match
from crewsolve.formats.mission_file import LOGBOOK, logbook_mission
from crewsolve.formats.task_cards import deep_sea_tasks
from crewsolve.model.cards import CARDS
from crewsolve.model.conditions import InLastTrick, NeverTakes, TrickCount
from crewsolve.model.dealing import deal
from crewsolve.model.deep_sea_dealing import deal_deep_sea
from crewsolve.model.games import DEEP_SEA
from crewsolve.model.goals.algebra import EVERYONE
from crewsolve.model.mission import Mission, Owners, Sonar, TokenChange
from crewsolve.model.tasks import Token
from crewsolve.model.validation import validate
from crewsolve.support.dice import Dice
from crewsolve.support.errors import BadInput
from training.house_rules import random_mission, random_task

# Those with a choice or a rule of their own, so that a short run meets them all.
UNUSUAL = [5, 6, 11, 12, 12, 12, 20, 23, 24, 25, 36, 40, 46, 50]


def odd_mission(dice):
    """House rules in mixtures that the crew was not trained on."""
    mission = random_mission(dice)
    more = [
        (),
        (InLastTrick(Token.OMEGA),),
        (TrickCount(EVERYONE, at_least=1),),
        (NeverTakes(frozenset([dice.choice(CARDS)]), "chosen"),) * len(mission.roles),
    ]
    return replace(
        mission,
        conditions=mission.conditions + dice.choice(more),
        draw=dice.random() < 0.2,
        silent_player=dice.random() < 0.2,
        token_change=dice.choice([None, *TokenChange]) if mission.tokens else None,
    )


def random_deep_sea(dice, players, index):
    """A mission, a difficulty, or house rules with other ways to choose owners and tasks of one's own."""
    goal = dice.choice(
        [logbook_mission(dice.choice(range(1, 34)), DEEP_SEA)] * 2 + [dice.choice([2, 3, 6, 10])]
    )
    deck = list(deep_sea_tasks().values())
    if dice.random() < 0.35:
        own = tuple(replace(random_task(dice), drawn=True) for _ in range(4))
        owners = dice.choice([way for way in Owners if way not in (Owners.DECISION, Owners.DISTRIBUTION)])
        goal = Mission(
            name="ours", game=DEEP_SEA, difficulty=7, owners=owners, own_tasks=own, sonar=Sonar.UNFAMILIAR
        )
        deck = [card for card in deck if card.predicts or card.commander_barred or card.cost(4) == 1]
    return deal_deep_sea(goal, deck, players, 7, index)


def random_match(index):
    """A match just dealt, and whether it may use the distress signal. Two in five are of Deep Sea."""
    dice = Dice("test games", index)
    while True:
        number = dice.choice([dice.choice(LOGBOOK), dice.choice(UNUSUAL), None])
        mission = logbook_mission(number) if number else odd_mission(dice)
        players = dice.choice([2, 3, 4, 5])
        try:
            if index % 5 in (1, 3):
                attempt = random_deep_sea(dice, players, index)
            else:
                attempt = deal(mission, players, 7, index, challenge=players <= 3 and dice.random() < 0.2)
            validate(attempt)
        except BadInput:
            continue
        distress = dice.random() < 0.35
        return Match(attempt, distress=distress, seed=index), distress


def turns(match, dice, choose):
    """Each turn of the match. One choice in eight is at random, and `choose` makes the others."""
    while turn := match.turn:
        yield turn
        match.choose(dice.choice(turn.choices) if dice.random() < 1 / 8 else choose(turn))
