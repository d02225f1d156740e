"""Puzzles from one hand: one card keeps a win in every deal that fits, and each other card loses in some."""

from collections.abc import Iterator
from itertools import islice
from math import factorial, prod

from crewsolve.analysis.puzzles.obvious import obvious_card
from crewsolve.analysis.puzzles.puzzle import Grade, Puzzle, Unseen
from crewsolve.analysis.puzzles.wins import ask, may_play_alike, play_alike, short_win
from crewsolve.analysis.unseen.fitting_deals import FittingDeals
from crewsolve.model.answer import Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.deep_sea_dealing import calls_for_redeal
from crewsolve.model.game import Game
from crewsolve.support.dice import Dice

# A grade is how many deals there are to think of.
_DEALS = {Grade.EASY: range(2, 4), Grade.MEDIUM: range(4, 6), Grade.HARD: range(6, 71)}
_MOST_TRICKS_LEFT = 5
_DEALS_FOR_AN_UPSET = 5


def one_hand_puzzles(win: Attempt, grade: Grade) -> Iterator[Puzzle]:
    """Those in the last tricks of a win, the latest first."""
    first = (win.total_tricks - _MOST_TRICKS_LEFT) * win.seats
    for step in reversed(range(first, len(win.plays))):
        game = Game(win.with_plays(win.plays[:step]))
        if _most_deals(game) < _DEALS[grade].start or play_alike(game, game.legal_cards()):
            continue
        if (view := game.view(game.turn)).predictions != win.predictions:
            continue  # The player would not know what the crew has to do.
        fitting = FittingDeals(view)
        if fitting.count >= _DEALS[grade].stop:
            return
        if fitting.count in _DEALS[grade] and (puzzle := _puzzle(game, win.plays[step], fitting, grade)):
            yield puzzle


def _most_deals(game: Game) -> int:
    """The ways to share out the unseen cards, if nobody had shown a void."""
    sizes = [len(hand) for seat, hand in enumerate(game.hands) if seat != game.turn]
    return factorial(sum(sizes)) // prod(map(factorial, sizes))


def _puzzle(game: Game, winner: Card, fitting: FittingDeals, grade: Grade) -> Puzzle | None:
    """Most positions are none, so a few deals have to show that the wrong cards can lose.

    `winner` keeps the win in the real deal, and only it or a card that plays alike is tried as the answer.
    """
    deals, few = fitting.shuffled(Dice("deals that fit")), []
    for deal in islice(deals, _DEALS_FOR_AN_UPSET):
        if _after(deal, winner) is not Verdict.WINNABLE:
            return None
        few.append(deal)
    sure, upsets = [winner], dict[Card, Attempt]()
    for card in (card for card in game.legal_cards() if card is not winner):
        for deal in few:
            if (verdict := _after(deal, card)) is Verdict.DOOMED and not calls_for_redeal(deal):
                upsets[card] = deal
                break
            if verdict is not Verdict.WINNABLE:
                return None
        else:
            sure = sorted([*sure, card])
            if not may_play_alike(game, sure):
                return None
    if not play_alike(game, sure) or (obvious := obvious_card(game)) in sure:
        return None
    if any(_after(deal, card) is not Verdict.WINNABLE for deal in deals for card in sure):
        return None
    line = short_win(game.attempt, sure[0])
    unseen = Unseen(fitting.count, upsets)
    return Puzzle(game.attempt, tuple(sure), obvious, grade, line, unseen) if line else None


def _after(deal: Attempt, card: Card) -> Verdict:
    return ask(deal.with_plays([*deal.plays, card])).verdict
