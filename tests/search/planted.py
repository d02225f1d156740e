"""Full deals with a win that no engine found: play is random, and the goals are read off it."""

from dataclasses import replace

from crewsolve.model.cards import ROCKETS
from crewsolve.model.conditions import (
    Balance,
    Collects,
    InLastTrick,
    NeverTakes,
    NeverWinWith,
    TrickCount,
    WinsTricks,
    WinWith,
)
from crewsolve.model.dealing import deal, with_random_draw
from crewsolve.model.game import Game, replay
from crewsolve.model.goals.algebra import EVERYONE
from crewsolve.model.mission import Mission
from crewsolve.model.referee import Status, judge_condition
from crewsolve.model.tasks import Task, Token
from tests.small_games import with_random_pass

ROLES = tuple("abcde")  # One for each seat, so that a condition can name any of them.
NUMBERS = [Token(str(number)) for number in range(1, 6)]
ARROWS = [Token(">" * length) for length in range(1, 5)]


def planted_win(dice):
    """An attempt played to a win. Its goals lean to the last tricks, where bounds have the least slack."""
    attempt = random_game(dice)
    tricks = Game(attempt).tricks
    taken = [(number, card, trick.winner) for number, trick in enumerate(tricks) for card in trick.cards]
    taken = [each for each in taken if each[1] not in ROCKETS]
    winners = {trick.winning_card for trick in tricks}
    lean = dice.choice([0, 0.1, 1])
    taken.sort(key=lambda each: dice.random() - lean * each[0] - dice.choice([0, 2]) * (each[1] in winners))
    tasks = _with_tokens(dice, sorted(taken[: dice.choice([0, 1, 2, 4, 6, 8, 10, 14, 20])]))
    attempt = replace(attempt, tasks=tuple(tasks))
    met = [
        c for c in _conditions(dice, attempt, tricks) if judge_condition(c, attempt, tricks).status == "won"
    ]
    conditions = dice.shuffled(met)[: dice.choice([0, 0, 1, 3]) or 2 * (not tasks)]
    attempt = replace(attempt, mission=replace(attempt.rules, conditions=tuple(conditions)))
    outcome = replay(attempt)
    assert outcome.status is Status.WON
    return replace(attempt, tricks=attempt.tricks[: outcome.trick])


def random_game(dice):
    players = dice.choice([2, 2, 3, 4, 5])
    rules = Mission(roles=ROLES[: max(3, players)], commander_takes_role=True, draw=dice.random() < 0.15)
    attempt = deal(rules, players, int(dice.random() * 1e9), challenge=players < 4 and dice.random() < 0.2)
    attempt = replace(attempt, roles={role: seat for seat, role in enumerate(rules.roles)})
    attempt = with_random_draw(with_random_pass(attempt, dice) if dice.random() < 0.2 else attempt, dice)
    game, plays = Game.at_start(attempt), []
    while cards := game.legal_cards():
        plays.append(dice.choice(cards))
        game.play(plays[-1])
    return attempt.with_plays(plays) if game.over else random_game(dice)


def _with_tokens(dice, taken):
    """`taken` is in the order of play, so numbers go on its first tasks, arrows on any, omega on the last."""
    tokens = dict(enumerate(NUMBERS[: dice.choice([0, 0, 2, 5])]))
    later = dice.shuffled(range(len(tokens), len(taken)))[: dice.choice([0, 0, 2, 4])]
    tokens |= dict(zip(sorted(later), ARROWS, strict=False))
    if dice.random() < 0.3:
        tokens[len(taken) - 1] = Token.OMEGA
    return [Task(card, owner, tokens.get(place)) for place, (_, card, owner) in enumerate(taken)]


def _conditions(dice, attempt, tricks):
    """Conditions that the play is likely to meet."""
    seat = dice.choice(range(attempt.seats))
    won = [number for number, trick in enumerate(tricks, 1) if trick.winner == seat]
    winners = [trick.winning_card for trick in tricks]
    losers = sorted(attempt.deck.difference(winners), key=lambda card: -card.rank - 9 * (card in ROCKETS))
    others = [card for trick in tricks if trick.winner != seat for card in trick.cards]
    some_winners = frozenset(dice.shuffled(winners)[: dice.choice([1, 2, 4])])
    yield Collects(ROLES[seat], frozenset(dice.shuffled(sorted(attempt.deck.difference(others)))[:6]))
    yield NeverTakes(frozenset(dice.shuffled(others)[: dice.choice([2, 8])] or losers[:1]), ROLES[seat])
    yield TrickCount(EVERYONE, 1)
    yield WinWith(some_winners)
    yield WinWith(some_winners, rising=True)
    yield WinWith(some_winners | {losers[-1]}, at_least=len(some_winners))
    yield NeverWinWith(frozenset(losers[: dice.choice([2, 5])]))
    yield NeverWinWith(ROCKETS, ROLES[seat])
    yield TrickCount(ROLES[seat], len(won), len(won))
    yield Balance(dice.choice([1, 2, 3]))
    yield InLastTrick(Token.OMEGA)
    if won:
        yield WinsTricks(ROLES[seat], tuple(won), only=True)
