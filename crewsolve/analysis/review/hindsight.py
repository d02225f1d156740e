"""Could they have known? Judge a card over the deals that fit what its player knew, not the real one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from math import comb

from crewsolve.analysis.review.budget import Budget
from crewsolve.analysis.review.fitting_deals import deals_that_fit
from crewsolve.model.answer import Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.dealing import with_random_draw
from crewsolve.model.game import Game
from crewsolve.support.dice import Dice

DEFAULT_SAMPLES = 100
FALSE_BLAME = 0.05  # The most that the chance may be of calling a card avoidable when no other was better.
MARGIN = 0.1  # A smaller difference in the chance to win is nothing to hold against a player.
FEWEST_DEALS = 20  # A smaller sample clears nobody.
NODES_PER_QUESTION = 200_000
NODES_PER_SAMPLE = 60_000


class Judgement(StrEnum):
    AVOIDABLE = "avoidable"  # A rival was better, by the margin and beyond sampling error.
    UNLUCKY = "unlucky"  # No rival did better.
    TOO_CLOSE = "too close to call"


@dataclass(frozen=True, slots=True)
class Hindsight:
    """How each legal card fares over the same deals, all of which fit what `player` knew.

    The rivals of `card` are those that did better in the real deal: no other could have avoided the loss.
    """

    player: int  # Who chose the card: the commander, if JARVIS played it.
    card: Card
    judgement: Judgement
    rival: Card  # The best of them.
    better: tuple[Card, ...]  # All cards that beat it by the margin and beyond sampling error, best first.
    wins: dict[Card, int]  # For each legal card, the deals in which it keeps an open-hand win.
    undecided: dict[Card, int]  # For each, the deals that the search gave up on.
    deals: int  # Deals tried.
    fitting: int  # Deals that fit.
    exact: bool  # Whether every one of them was tried.

    def share(self, card: Card) -> float:
        return self.wins[card] / self.deals

    @property
    def nearly_hopeless(self) -> bool:
        """Whether even the best card had less of a chance than the margin."""
        most = max(self.wins[card] + self.undecided[card] for card in self.wins)
        return most < MARGIN * self.deals and (self.exact or self.deals >= FEWEST_DEALS)


def could_they_have_known(
    before: Attempt,
    card: Card,
    rivals: Sequence[Card],
    budget: Budget,
    *,
    seed: int = 0,
    samples: int = DEFAULT_SAMPLES,
) -> Hindsight | None:
    """Judge playing `card` after the last card of `before`. None if there was no time for a single deal."""
    if len(before.plays) < before.seats:
        before = replace(before, draw=None)  # It has not happened yet.
    game = Game(before)
    view = game.view(game.turn)
    fitting = deals_that_fit(view)
    # Answers about the real deal must not make room in the budget.
    budget = budget.afresh(samples * NODES_PER_SAMPLE, each=NODES_PER_QUESTION)
    rows: list[dict[Card, Verdict]] = []
    for index, deal in zip(range(samples), fitting.shuffled(Dice("hindsight", seed)), strict=False):
        row = _verdicts(deal, budget, (seed, index))
        if Verdict.UNKNOWN in row.values() and budget.ran_out():
            break
        rows.append(row)
    if not rows:
        return None
    exact = len(rows) == fitting.count and not before.awaits_draw
    wins = {each: sum(row[each] is Verdict.WINNABLE for row in rows) for each in game.legal_cards()}
    undecided = {each: sum(row[each] is Verdict.UNKNOWN for row in rows) for each in wins}
    judgement, better = judge_card(card, rivals, rows, exact=exact)
    rival = max(rivals, key=lambda each: (each in better, wins[each]))
    return Hindsight(
        view.seat, card, judgement, rival, better, wins, undecided, len(rows), fitting.count, exact
    )


def _verdicts(deal: Attempt, budget: Budget, key: tuple[int, int]) -> dict[Card, Verdict]:
    """The verdict after each legal card. Before a draw, the deal is given a random one."""
    if not deal.awaits_draw:
        return budget.card_verdicts(deal, lines=False)
    return {
        card: budget.verdict(with_random_draw(deal.with_plays([*deal.plays, card]), Dice(*key)))
        for card in Game(deal).legal_cards()
    }


def judge_card(
    card: Card, rivals: Sequence[Card], rows: list[dict[Card, Verdict]], *, exact: bool
) -> tuple[Judgement, tuple[Card, ...]]:
    """Compare `card` with each other one, deal by deal. What is undecided never counts against it."""
    others = [other for other in rows[0] if other is not card]
    leads = {}
    for other in others:
        ahead = sum(row[other] is Verdict.WINNABLE and row[card] is Verdict.DOOMED for row in rows)
        behind = sum(row[other] is not Verdict.WINNABLE and row[card] is not Verdict.DOOMED for row in rows)
        if ahead - behind >= MARGIN * len(rows) and (
            exact or _sign_test(ahead, behind) <= FALSE_BLAME / len(others)
        ):
            leads[other] = ahead - behind
    better = tuple(sorted(leads, key=lambda other: -leads[other]))
    if leads.keys() & rivals:
        return Judgement.AVOIDABLE, better
    wins = {each: sum(row[each] is Verdict.WINNABLE for row in rows) for each in (card, *rivals)}
    cleared = wins[card] == max(wins.values()) > 0 and (exact or len(rows) >= FEWEST_DEALS)
    return Judgement.UNLUCKY if cleared else Judgement.TOO_CLOSE, better


def _sign_test(ahead: int, behind: int) -> float:
    """The chance of so large a lead if two cards were equally good."""
    tosses = ahead + behind
    return sum(comb(tosses, heads) for heads in range(ahead, tosses + 1)) / (1 << tosses)
