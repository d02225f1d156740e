"""Could they have known? Judge a card over the deals that fit what its player knew, not the real one."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from math import comb

from crewsolve.analysis.review.budget import Effort
from crewsolve.analysis.review.fitting_deals import FittingDeals
from crewsolve.analysis.review.knowledge import decider, knowledge_at
from crewsolve.model.answer import Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.dealing import with_random_draw
from crewsolve.model.game import Game
from crewsolve.support.dice import Dice

DEFAULT_SAMPLES = 100
FALSE_BLAME = 0.05  # The most that the chance may be of calling a card avoidable when no other was better.
FEWEST_DEALS = 20  # A smaller sample clears nobody.
NODES_PER_QUESTION = 200_000
NODES_PER_SAMPLE = 60_000


class Judgement(StrEnum):
    AVOIDABLE = "avoidable"  # Another card was better, beyond sampling error.
    UNLUCKY = "unlucky"  # No other card did better.
    TOO_CLOSE = "too close to call"


@dataclass(frozen=True, slots=True)
class Hindsight:
    """How each legal card fares over the same deals, all of which fit what `player` knew."""

    player: int  # Who chose the card: the commander, if JARVIS played it.
    card: Card
    judgement: Judgement
    better: tuple[Card, ...]  # The cards that beat it beyond sampling error, best first.
    wins: dict[Card, int]  # For each legal card, the deals in which it keeps an open-hand win.
    undecided: dict[Card, int]  # For each, the deals that the search gave up on.
    deals: int  # Deals tried.
    fitting: int  # Deals that fit.
    exact: bool  # Whether every one of them was tried.

    def share(self, card: Card) -> float:
        return self.wins[card] / self.deals


def could_they_have_known(
    before: Attempt, card: Card, effort: Effort, *, seed: int = 0, samples: int = DEFAULT_SAMPLES
) -> Hindsight | None:
    """Judge playing `card` after the last card of `before`. None if there was no time for a single deal."""
    if len(before.plays) < before.seats:
        before = replace(before, draw=None)  # It has not happened yet.
    game = Game(before)
    fitting = FittingDeals(knowledge_at(before))
    if not fitting.count:  # A signal was visibly untrue.
        fitting = FittingDeals(knowledge_at(before, radio=False))
    in_full = fitting.count <= samples and not before.awaits_draw
    numbers = (
        Dice("enumerate", seed).shuffled(range(fitting.count)) if in_full else _drawn(fitting, seed, samples)
    )
    # Answers about the real deal must not make room in the budget.
    effort = effort.afresh(samples * NODES_PER_SAMPLE, each=NODES_PER_QUESTION)
    rows: list[dict[Card, Verdict]] = []
    for index, number in enumerate(numbers):
        row = _verdicts(fitting.deal(number), effort, (seed, index))
        if effort.spent and Verdict.UNKNOWN in row.values():
            break
        rows.append(row)
    if not rows:
        return None
    exact = in_full and len(rows) == fitting.count
    wins = {each: sum(row[each] is Verdict.WINNABLE for row in rows) for each in game.legal_cards()}
    undecided = {each: sum(row[each] is Verdict.UNKNOWN for row in rows) for each in wins}
    judgement, better = judge_card(card, rows, exact=exact)
    player = decider(before, game.turn)
    return Hindsight(player, card, judgement, better, wins, undecided, len(rows), fitting.count, exact)


def _drawn(fitting: FittingDeals, seed: int, samples: int) -> Iterator[int]:
    dice = Dice("hindsight", seed)
    for _ in range(samples):
        # One random() has 53 bits, and there can be more deals than that.
        bits = int(dice.random() * 2**53) << 53 | int(dice.random() * 2**53)
        yield bits * fitting.count >> 106


def _verdicts(deal: Attempt, effort: Effort, key: tuple[int, int]) -> dict[Card, Verdict]:
    """The verdict after each legal card. Before a draw, the deal is given a random one."""
    game, plays = Game(deal), deal.plays
    verdicts: dict[Card, Verdict] = {}
    for card in game.legal_cards():
        if (twin := _lower_twin(card, game)) in verdicts:
            verdicts[card] = verdicts[twin]
        else:
            verdicts[card] = effort.verdict(with_random_draw(deal.with_plays([*plays, card]), Dice(*key)))
    return verdicts


def _lower_twin(card: Card, game: Game) -> Card | None:
    """The next lower card of the suit that is still in play, if swapping the two changes nothing."""
    attempt = game.setup
    live = {*game.current}.union(*game.hands)
    lower = max((other for other in live if other.suit is card.suit and other < card), default=None)
    if lower is None or attempt.awaits_draw or {card, lower} & game.covers.keys():
        return None
    named = {task.card for task in attempt.tasks}.union(
        *(getattr(condition, "cards", ()) for condition in attempt.rules.conditions)
    )
    return None if {card, lower} & named else lower


def judge_card(
    card: Card, rows: list[dict[Card, Verdict]], *, exact: bool
) -> tuple[Judgement, tuple[Card, ...]]:
    """Compare `card` with each other one, deal by deal. What is undecided never counts against it."""
    others = [other for other in rows[0] if other is not card]
    leads = {}
    for other in others:
        ahead = sum(row[other] is Verdict.WINNABLE and row[card] is Verdict.DOOMED for row in rows)
        behind = sum(row[other] is not Verdict.WINNABLE and row[card] is not Verdict.DOOMED for row in rows)
        if ahead > behind and (exact or _sign_test(ahead, behind) <= FALSE_BLAME / len(others)):
            leads[other] = ahead - behind
    if leads:
        return Judgement.AVOIDABLE, tuple(sorted(leads, key=lambda other: -leads[other]))
    wins = {each: sum(row[each] is Verdict.WINNABLE for row in rows) for each in rows[0]}
    cleared = wins[card] == max(wins.values()) > 0 and (exact or len(rows) >= FEWEST_DEALS)
    return Judgement.UNLUCKY if cleared else Judgement.TOO_CLOSE, ()


def _sign_test(ahead: int, behind: int) -> float:
    """The chance of so large a lead if two cards were equally good."""
    tosses = ahead + behind
    return sum(comb(tosses, heads) for heads in range(ahead, tosses + 1)) / (1 << tosses)
