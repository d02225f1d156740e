"""Forgiveness: the chance that uniformly random legal play wins.

It is too small to count directly, so it is estimated by importance sampling. A walk picks uniformly among
the cards that keep the win and multiplies the shares of such cards. A winning line that offers n1, n2, ...
legal cards, of which k1, k2, ... keep the win, is walked with probability 1/(k1 k2 ...) and then weighs
(k1 k2 ...)/(n1 n2 ...). So it adds 1/(n1 n2 ...) to the mean weight, which is its chance under random play.
"""

from dataclasses import replace
from typing import NamedTuple

from crewsolve.analysis.solve.moves import Positions
from crewsolve.model.answer import Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.dealing import with_random_draw
from crewsolve.model.game import Game
from crewsolve.model.referee import Status, judge
from crewsolve.support.deadline import Deadline
from crewsolve.support.dice import Dice


class Walk(NamedTuple):
    weight: float  # Its mean over walks is the chance; 0 for a doomed deal.
    guided: bool = True  # False if time ran out, so that the walk ended in plain random play.


def walk(attempt: Attempt, dice: Dice, deadline: Deadline) -> Walk:
    """One walk from trick 1 of an attempt whose owners and roles are settled.

    The argument above only needs every winning card to be kept. So a card that is not judged in time is
    kept too: a timeout costs precision, but adds no bias.
    """
    if attempt.rules.draw:
        attempt = _after_random_draw(attempt, dice)
    positions, game, plays = Positions(attempt, deadline), Game(attempt), attempt.plays
    weight, guided = 1.0, True

    def may_win(line: list[Card]) -> bool:
        nonlocal guided
        verdict = Verdict.UNKNOWN if deadline.passed else positions.verdict(line)
        guided &= verdict is not Verdict.UNKNOWN
        return verdict is not Verdict.DOOMED

    while game.current or (status := judge(attempt, game.tricks).status) is Status.UNFINISHED:
        legal = game.legal_cards()
        kept = legal if len(legal) == 1 else [card for card in legal if may_win([*plays, card])]
        if not kept:
            return Walk(0.0, guided)
        weight *= len(kept) / len(legal)
        plays.append(dice.choice(kept))
        game.play(plays[-1])
    return Walk(weight if status is Status.WON else 0.0, guided)


def _after_random_draw(attempt: Attempt, dice: Dice) -> Attempt:
    """Play trick 1 unguided and only then draw, as at the table: a draw fixed before would restrict it."""
    undrawn = replace(attempt, draw=None)
    game = Game.at_start(undrawn)
    while not game.tricks:
        game.play(dice.choice(game.legal_cards()))
    return with_random_draw(replace(undrawn, tricks=(game.tricks[0].cards,)), dice)
