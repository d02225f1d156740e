"""Random missions on games that are small enough to play out in every way."""

from dataclasses import replace

from crewsolve.analysis.check.house_rules import random_condition
from crewsolve.model.attempt import Attempt, Direction, Jarvis, Pass
from crewsolve.model.cards import ROCKETS, SUIT_CARDS, Card
from crewsolve.model.choices import pass_choices, passable_cards, settlements
from crewsolve.model.dealing import deal, with_random_choices, with_random_draw
from crewsolve.model.game import Game, replay
from crewsolve.model.mission import Mission, Owners, TokenChange
from crewsolve.model.referee import Status, judge
from crewsolve.model.tasks import Task, Token


def can_win(attempt, *, must_pass=False, within=None):
    """Brute force: every choice and every card, judged by the referee."""

    def wins(game):
        if not game.current:
            outcome = judge(game.setup, game.tricks)
            if outcome.status is not Status.UNFINISHED:
                return outcome.status is Status.WON and outcome.trick <= (within or 99)
            if len(game.tricks) >= (within or 99):
                return False
        for card in game.legal_cards():
            after = game.copy()
            after.play(card)
            if wins(after):
                return True
        return False

    passes = list(pass_choices(attempt)) if must_pass else [attempt.distress]
    return any(wins(Game(replace(s, distress=p))) for s in settlements(attempt) for p in passes)


def random_tasks(dice, cards):
    tokens = dice.shuffled([Token.ONE, Token.TWO, Token.ARROW_1, Token.ARROW_2, Token.OMEGA, None, None])
    colours = dice.shuffled(card for card in cards if card not in ROCKETS)[: dice.choice([0, 1, 2, 3])]
    return tuple(Task(card, None, token) for card, token in zip(colours, tokens, strict=False))


def with_random_pass(attempt, dice):
    if not all(options := passable_cards(attempt)):
        return attempt
    return replace(attempt, distress=Pass(dice.choice(list(Direction)), tuple(map(dice.choice, options))))


def late_position(dice):
    """A full deal with about three tricks to go, and goals that the referee has not ruled lost."""
    players = dice.choice([2, 2, 3, 4, 5])
    rules = Mission(roles=("a", "b"), commander_takes_role=True, draw=dice.random() < 0.2)
    attempt = deal(rules, players, int(dice.random() * 1e9), challenge=players < 4 and dice.random() < 0.3)
    attempt = with_random_choices(attempt, dice)
    attempt = with_random_draw(with_random_pass(attempt, dice) if dice.random() < 0.3 else attempt, dice)
    game, plays = Game.at_start(attempt), []
    for _ in range(attempt.seats * attempt.total_tricks - dice.choice(range(7, 13))):
        if not game.legal_cards():
            return late_position(dice)
        plays.append(dice.choice(game.legal_cards()))
        game.play(plays[-1])
    attempt = attempt.with_plays(plays)
    cards = sorted({*plays[-5:]}.union(*game.hands))
    while True:
        tasks = tuple(t._replace(owner=dice.choice(range(attempt.seats))) for t in random_tasks(dice, cards))
        count = dice.choice([0, 1, 1, 2]) or int(not tasks)
        conditions = tuple(random_condition(dice, cards, attempt.total_tricks, "ab") for _ in range(count))
        position = replace(attempt, tasks=tasks, mission=replace(rules, conditions=conditions))
        if replay(position).status is not Status.LOST:
            return position


def small_deal(dice):
    """Three tricks, with open choices. It needs the `short_deck` fixture."""
    sizes = dice.choice([(3, 3, 3), (4, 3, 3), (3, 3, 4), (3, 3, 4), (3, 3, 4), (3, 3, 3, 3), (3,) * 5])
    pile = dice.shuffled(sorted(SUIT_CARDS[0] | SUIT_CARDS[1] | {Card.G1, Card.G2, Card.R2, Card.R3}))
    pile.insert(dice.choice(range(6)), Card.R4)
    hands = [[pile.pop(0) for _ in range(size)] for size in sizes]
    cards = sorted(card for hand in hands for card in hand)
    has_jarvis = sizes[-1] == 4 and dice.random() < 0.8
    jarvis = Jarvis(2, dict(zip(hands[2][:2], hands[2][2:], strict=True))) if has_jarvis else None
    tasks, roles = random_tasks(dice, cards), dice.choice([(), ("a",), ("a", "b")])
    count = dice.choice([0, 1, 1, 2]) or int(not tasks)
    mission = Mission(
        token_change=dice.choice([None, *TokenChange]),
        owners=dice.choice([Owners.DRAFT, Owners.DECISION, Owners.DISTRIBUTION]),
        handover=dice.random() < 0.7,
        roles=roles,
        commander_takes_role=dice.random() < 0.5,
        draw=dice.random() < 0.3,
        conditions=tuple(random_condition(dice, cards, 3, roles) for _ in range(count)),
    )
    attempt = Attempt(tuple(map(frozenset, hands)), tasks, mission, jarvis=jarvis)
    settled, share = with_random_choices(attempt, dice), dice.choice([0, 0.6, 1, 1])
    tasks = tuple(task._replace(owner=None) if dice.random() < share else task for task in settled.tasks)
    given = {role: seat for role, seat in settled.roles.items() if dice.random() >= share}
    attempt = replace(attempt, tasks=tasks, roles=given)
    return with_random_draw(with_random_pass(attempt, dice) if dice.random() < 0.15 else attempt, dice)


def late_question(dice):
    """A late position, and the engines' options for it."""
    attempt = late_position(dice)
    within = attempt.total_tricks - dice.choice([1, 1, 2, 3]) if dice.random() < 0.3 else None
    return attempt, {"within": within}


def small_question(dice):
    attempt = small_deal(dice)
    must_pass = attempt.seats == 3 and not attempt.distress and dice.random() < 0.5
    if len(list(settlements(attempt))) > (4 if must_pass else 60):
        attempt = with_random_choices(attempt, dice)  # Or brute force takes seconds.
    return attempt, {"within": dice.choice([None, None, None, 1, 2]), "must_pass": must_pass}
