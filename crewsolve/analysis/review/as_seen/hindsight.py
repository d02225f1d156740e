"""Could they have known? Judge a card from its player's view, not from the real deal."""

from collections.abc import Sequence
from dataclasses import replace

from crewsolve.analysis.review.as_seen.comparing import compare, turn_of
from crewsolve.analysis.review.budget import Budget
from crewsolve.analysis.review.judgements import Hindsight
from crewsolve.analysis.unseen.fitting_deals import FittingDeals
from crewsolve.model.answer import Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.dealing import with_random_draw
from crewsolve.model.game import Game
from crewsolve.model.turns import Ask
from crewsolve.support.dice import Dice

NODES_PER_QUESTION = 200_000
NODES_PER_SAMPLE = 60_000


def could_they_have_known(
    before: Attempt, card: Card, rivals: Sequence[Card], budget: Budget, *, seed: int, samples: int
) -> Hindsight | None:
    """Judge playing `card` after the last card of `before`. None if time runs out first."""
    if len(before.plays) < before.seats:
        before = replace(before, draw=None)  # It has not happened yet.
    game = Game(before)
    view = game.view(game.turn)
    turn = turn_of(view, game.turn, Ask.CARD, [card, *rivals])
    if not turn or not (comparison := compare(view, turn, card, budget, seed=seed, samples=samples)):
        return None
    fitting = FittingDeals(view)
    wins, undecided, deals = open_hand_counts(fitting, game.legal_cards(), budget, seed, samples)
    if not deals:
        return None
    exact = deals == fitting.count and not before.awaits_draw
    return Hindsight(view.seat, card, tuple(rivals), comparison, wins, undecided, deals, fitting.count, exact)


def open_hand_counts(
    fitting: FittingDeals, cards: Sequence[Card], budget: Budget, seed: int, samples: int
) -> tuple[dict[Card, int], dict[Card, int], int]:
    """For each legal card, the deals that it keeps winnable and those left undecided; then all deals."""
    # Answers about the real deal must not make room in the budget.
    budget = budget.afresh(samples * NODES_PER_SAMPLE, each=NODES_PER_QUESTION)
    wins, undecided, deals = dict.fromkeys(cards, 0), dict.fromkeys(cards, 0), 0
    for deal in fitting.shuffled(Dice("hindsight", seed)):
        verdicts = _verdicts(deal, budget, (seed, deals))
        if Verdict.UNKNOWN in verdicts.values() and budget.ran_out():
            break
        for each, verdict in verdicts.items():
            wins[each] += verdict is Verdict.WINNABLE
            undecided[each] += verdict is Verdict.UNKNOWN
        if (deals := deals + 1) == samples:
            break
    return wins, undecided, deals


def _verdicts(deal: Attempt, budget: Budget, key: tuple[int, int]) -> dict[Card, Verdict]:
    """The verdict after each legal card. Before a draw, the deal is given a random one."""
    if not deal.awaits_draw:
        return budget.card_verdicts(deal, lines=False)
    return {
        card: budget.verdict(with_random_draw(deal.with_plays([*deal.plays, card]), Dice(*key)))
        for card in Game(deal).legal_cards()
    }
