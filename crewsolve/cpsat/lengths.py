"""Redundant constraints: how many cards of each suit each seat has left.

They rule out no legal play. But a clause that the solver learns about "two blue cards left" stands for all
the clauses about which two, and proofs of doom are mostly about who runs out of a suit first.
"""

from crewsolve.cpsat.formula import FALSE, Formula, Literal
from crewsolve.cpsat.play import Play
from crewsolve.model.cards import Suit


def count_suit_lengths(play: Play) -> None:
    for seat in range(play.attempt.seats):
        for suit in Suit:
            _count_down(play, seat, suit)


def _count_down(play: Play, seat: int, suit: Suit) -> None:
    """`more_than[n]` says that the seat has more than n cards of the suit before the trick."""
    formula, jarvis = play.formula, play.attempt.jarvis
    hand = {card: has for card, has in play.hands[seat].items() if card.suit is suit}
    tricks = [trick for trick in play.led if trick or not play.attempt.draw]  # The draw changes the hands.
    if len(hand) < 2 or not tricks:
        return
    more_than: list[Literal] = []
    for card, has in hand.items():
        holds = formula.both(has, ~play.gone[tricks[0] - 1][card]) if tricks[0] else has
        more_than = formula.count_up(more_than, holds)
    for trick in tricks:
        plays_suit = play.plays_suit[trick, seat, suit]
        formula.require(~plays_suit, more_than[0])
        if not jarvis or seat != jarvis.seat:  # A face-down card obliges JARVIS to nothing.
            formula.require(~play.led[trick][suit], ~more_than[0], plays_suit)
        more_than = _one_fewer(formula, more_than, plays_suit)
        held = [formula.both(~play.gone[trick][card], has) for card, has in hand.items()]
        formula.require(~more_than[0], *held)
        formula.implies(~more_than[0], [~each for each in held])


def _one_fewer(formula: Formula, more_than: list[Literal], when: Literal) -> list[Literal]:
    after = []
    for had, had_one_more in zip(more_than, [*more_than[1:], FALSE], strict=True):
        has = had if FALSE in (had, when) else formula.new()
        formula.require(~has, had)
        formula.require(~had_one_more, has)
        formula.require(~had, when, has)
        formula.require(~has, ~when, had_one_more)
        after.append(has)
    return after
