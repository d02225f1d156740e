"""The mission's tasks and conditions, each of which must be met within the horizon.

A mission ends at its win, yet the encoding plays on to the horizon. That loses no solution: each constraint
here says only "the referee finds this goal met", a goal that is met stays met, and play can always go on.
"""

from collections.abc import Iterable
from itertools import permutations, product
from typing import assert_never

from crewsolve.cpsat.formula import FALSE, TRUE, Literal
from crewsolve.cpsat.play import Play
from crewsolve.model.cards import Card
from crewsolve.model.conditions import (
    Balance,
    Collects,
    Condition,
    InLastTrick,
    NeverTakes,
    NeverWinWith,
    TrickCount,
    WinsTricks,
    WinWith,
)


def require_win(play: Play) -> None:
    for card, owners in play.choices.owns.items():
        _is_played(play, [card])
        _goes_to(play, card, owners)
    for (first, second), ordered in play.choices.task_order().items():
        for gone in play.gone:
            play.formula.require(~ordered, ~gone[second], gone[first])
    for condition in play.attempt.conditions:
        _require_condition(play, condition)


def _require_condition(play: Play, rule: Condition) -> None:
    match rule:
        case Collects():
            _collects(play, rule)
        case NeverTakes():
            _never_takes(play, rule)
        case WinWith(at_least=int(at_least)):
            wins = [
                play.formula.the_one_of(takes[c] for c in _in_deck(play, rule.cards)) for takes in play.takes
            ]
            play.formula.count(wins, at_least, len(wins))
        case WinWith():
            _each_wins(play, rule)
        case NeverWinWith():
            _never_win(play, rule)
        case WinsTricks():
            _wins_tricks(play, rule)
        case TrickCount():
            _trick_count(play, rule)
        case Balance():
            _balance(play, rule)
        case InLastTrick():
            _in_last_trick(play, rule)
        case _:
            assert_never(rule)


def _in_deck(play: Play, cards: frozenset[Card]) -> list[Card]:
    return sorted(cards & play.attempt.deck)


def _is_played(play: Play, cards: Iterable[Card]) -> None:
    for card in cards:
        play.formula.require(play.gone[-1][card])


def _met_at_the_end(play: Play, when: Literal = TRUE) -> None:
    if not play.to_the_end:
        play.formula.require(~when)


def _met_once_played(play: Play, cards: list[Card]) -> None:
    if not play.to_the_end:
        _is_played(play, cards)


def _goes_to(play: Play, card: Card, owners: list[Literal]) -> None:
    for played, wins in zip(play.played, play.wins, strict=True):
        for owner, winner in zip(owners, wins, strict=True):
            play.formula.require(~played[card], ~owner, winner)
            if owner != FALSE:
                play.formula.require(~played[card], ~winner, owner)


def _collects(play: Play, rule: Collects) -> None:
    cards, player = _in_deck(play, rule.cards), play.choices.is_player(rule.player)
    for card in cards:
        _goes_to(play, card, player)
    _met_once_played(play, cards)


def _never_takes(play: Play, rule: NeverTakes) -> None:
    cards, player = _in_deck(play, rule.cards), play.choices.is_player(rule.player)
    for played, wins in zip(play.played, play.wins, strict=True):
        for card, (sits, winner) in product(cards, zip(player, wins, strict=True)):
            play.formula.require(~sits, ~winner, ~played[card])
    _met_once_played(play, cards)


def _each_wins(play: Play, rule: WinWith) -> None:
    cards = _in_deck(play, rule.cards)
    _is_played(play, cards)
    for played, takes, gone in zip(play.played, play.takes, play.gone, strict=True):
        for card in cards:
            play.formula.require(~played[card], takes[card])
        for low, high in permutations(cards, 2) if rule.rising else ():
            if low.rank < high.rank:
                play.formula.require(~gone[high], gone[low])


def _never_win(play: Play, rule: NeverWinWith) -> None:
    cards = _in_deck(play, rule.cards)
    player = None if rule.player is None else play.choices.is_player(rule.player)
    for takes, wins in zip(play.takes, play.wins, strict=True):
        for card in cards:
            if player is None:
                play.formula.require(~takes[card])
            else:
                for sits, winner in zip(player, wins, strict=True):
                    play.formula.require(~sits, ~winner, ~takes[card])
    _met_once_played(play, cards)


def _wins_tricks(play: Play, rule: WinsTricks) -> None:
    wanted, player = rule.numbers(play.attempt.total_tricks), play.choices.is_player(rule.player)
    if max(wanted) > len(play.tricks):
        play.formula.require(FALSE)
    if rule.only:
        _met_at_the_end(play)
    for number, wins in enumerate(play.wins, 1):
        for sits, winner in zip(player, wins, strict=True):
            if number in wanted:
                play.formula.require(~sits, winner)
            elif rule.only:
                play.formula.require(~sits, ~winner)


def _trick_count(play: Play, rule: TrickCount) -> None:
    if rule.at_most is not None:
        _met_at_the_end(play)
    most = len(play.tricks) if rule.at_most is None else rule.at_most
    for seat, sits in enumerate(play.choices.is_player(rule.player)):
        play.formula.count([wins[seat] for wins in play.wins], rule.at_least, most, when=sits)


def _balance(play: Play, rule: Balance) -> None:
    """Count each seat's tricks in unary: `more_than[seat][n]` says that it has won more than n so far."""
    _met_at_the_end(play)
    formula, seats = play.formula, play.attempt.seats
    more_than: list[list[Literal]] = [[] for _ in range(seats)]
    for wins in play.wins:
        more_than = [formula.count_up(count, winner) for count, winner in zip(more_than, wins, strict=True)]
        for ahead, behind in permutations(more_than, 2):
            for high, low in zip(ahead[rule.max_lead :], behind, strict=False):
                formula.require(~high, low)


def _in_last_trick(play: Play, rule: InLastTrick) -> None:
    for card, has_token in play.choices.has_token(rule.token).items():
        _met_at_the_end(play, when=has_token)
        play.formula.require(~has_token, play.played[-1][card])
