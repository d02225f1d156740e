"""Puzzles from one hand: one card keeps a win in every deal that fits, and each other card loses in some."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from crewsolve.analysis.puzzles.obvious import obvious_card
from crewsolve.analysis.puzzles.puzzle import Grade, Puzzle, Unseen
from crewsolve.analysis.puzzles.wins import ask, ask_each_card, play_alike, short_win
from crewsolve.analysis.unseen.fitting_deals import FittingDeals
from crewsolve.model.answer import Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.deep_sea_dealing import calls_for_redeal
from crewsolve.model.game import Game
from crewsolve.support.dice import Dice


class _Demands(NamedTuple):
    """What a grade asks of a position."""

    tricks_left: range
    deals: range  # That fit what the player knows.
    wrong_cards: int  # At least.


_GRADES = {
    Grade.EASY: _Demands(range(2, 4), range(2, 4), 1),
    Grade.MEDIUM: _Demands(range(2, 5), range(4, 10), 1),
    Grade.HARD: _Demands(range(3, 7), range(10, 127), 2),
}
_MOST_WINNING_CARDS = 4  # With more in the real deal, the other deals seldom leave just one.
_DEALS_FOR_AN_UPSET, _DEALS_FOR_A_FIRST_TEST = 3, 6


def one_hand_puzzles(win: Attempt, grade: Grade, *, longer: bool = False) -> Iterator[Puzzle]:
    """Those in the last tricks of a win, the latest first. `longer` leaves out the grade's shortest."""
    demands = _GRADES[grade]
    if longer:
        demands = demands._replace(tricks_left=demands.tricks_left[1:])
    for game in reversed(list(_positions(win, demands))):
        real = ask_each_card(game.attempt)
        if {*real.values()} != {Verdict.WINNABLE, Verdict.DOOMED}:
            continue  # Few such positions are puzzles, and in their real deal any card would do.
        if [*real.values()].count(Verdict.WINNABLE) > _MOST_WINNING_CARDS:
            continue
        if (view := game.view(game.turn)).predictions != win.predictions:
            continue  # The player would not know what the crew has to do.
        fitting = FittingDeals(view)
        if fitting.count >= demands.deals.stop:
            return
        if fitting.count in demands.deals and (puzzle := _puzzle(game, real, fitting, grade)):
            yield puzzle


def _positions(win: Attempt, demands: _Demands) -> Iterator[Game]:
    """Those with the right number of tricks left, and enough to choose from."""
    first = (win.total_tricks - demands.tricks_left[-1]) * win.seats
    last = (win.total_tricks - demands.tricks_left[0] + 1) * win.seats
    if not (cards := win.plays[first:last]):
        return
    game = Game(win.with_plays(win.plays[:first]))
    for card in cards:
        if len(legal := game.legal_cards()) > demands.wrong_cards and not play_alike(game, legal):
            yield game.copy()
        game.play_all((card,))


def _puzzle(game: Game, real: dict[Card, Verdict], fitting: FittingDeals, grade: Grade) -> Puzzle | None:
    """Most positions are none, so a few deals have to show that the wrong cards can lose."""
    upsets = {card: game.attempt for card in real if real[card] is Verdict.DOOMED}
    sure, idle = [card for card in real if card not in upsets], 0
    deals = fitting.shuffled(Dice("deals that fit"))
    while not play_alike(game, sure):
        if idle == _DEALS_FOR_AN_UPSET or not (deal := next(deals, None)):
            return None
        verdicts = ask_each_card(deal)
        losing = [card for card in sure if verdicts[card] is Verdict.DOOMED]
        if losing == sure:
            return None
        upsets |= dict.fromkeys(losing, deal)
        sure, idle = [card for card in sure if card not in losing], 0 if losing else idle + 1
    if len(upsets) < _GRADES[grade].wrong_cards:
        return None
    if any(_after(deal, sure[0]) is not Verdict.WINNABLE for deal in islice(deals, _DEALS_FOR_A_FIRST_TEST)):
        return None
    if (obvious := obvious_card(game)) in sure or any(map(calls_for_redeal, upsets.values())):
        return None
    every_deal = fitting.shuffled(Dice("every deal"))
    if any(_after(deal, card) is not Verdict.WINNABLE for deal in every_deal for card in sure):
        return None
    line = short_win(game.attempt, sure[0])
    unseen = Unseen(fitting.count, upsets)
    return Puzzle(game.attempt, tuple(sure), obvious, grade, line, unseen) if line else None


def _after(deal: Attempt, card: Card) -> Verdict:
    return ask(deal.with_plays([*deal.plays, card])).verdict
