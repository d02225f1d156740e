"""Could they have known? Judge a card from its player's view, not from the real deal."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from crewsolve.analysis.review.as_seen.comparing import as_advised, compare, turn_of
from crewsolve.analysis.review.budget import Budget
from crewsolve.analysis.review.judgements import DEFAULT_SAMPLES, Hindsight
from crewsolve.analysis.unseen.fitting_deals import FittingDeals
from crewsolve.model.answer import Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.dealing import with_random_draw
from crewsolve.model.game import Game
from crewsolve.model.turns import Ask
from crewsolve.support.dice import Dice

NODES_PER_QUESTION = 200_000
NODES_PER_SAMPLE = 120_000


def could_they_have_known(
    before: Attempt, card: Card, rivals: Sequence[Card], budget: Budget, *, seed: int, samples: int
) -> Hindsight | None:
    """Judge playing `card` after the last card of `before`. None if time runs out first."""
    if len(before.plays) < before.seats:
        before = replace(before, draw=None)  # It has not happened yet.
    game = Game(before)
    view = game.view(game.turn)
    if not (turn := turn_of(view, game.turn, Ask.CARD)) or budget.ran_out():
        return None
    weighing = as_advised(view, turn, budget, seed, samples)
    if not (comparison := compare(weighing, card, rivals, budget, seed=seed, samples=samples)):
        return None
    played = map(weighing.open_hands.deal, range(weighing.open_hands.played))
    wins, undecided, deals = open_hand_counts(filter(None, played), game.legal_cards(), budget, seed, samples)
    if not deals:
        return None
    fitting = FittingDeals(view).count
    exact = weighing.thought.fitting is not None and deals == fitting
    return Hindsight(view.seat, card, tuple(rivals), comparison, wins, undecided, deals, fitting, exact)


def open_hand_counts(
    played: Iterable[Attempt], cards: Sequence[Card], budget: Budget, seed: int, samples: int
) -> tuple[dict[Card, int], dict[Card, int], int]:
    """For each legal card, the deals that it keeps winnable and those left undecided; then all deals.

    They are the deals that the crew played, so that its chances cannot exceed these shares.
    """
    # Answers about the real deal must not make room in the budget.
    budget = budget.afresh(max(samples, DEFAULT_SAMPLES) * NODES_PER_SAMPLE, each=NODES_PER_QUESTION)
    wins, undecided, deals = dict.fromkeys(cards, 0), dict.fromkeys(cards, 0), 0
    for deal in played:
        verdicts = _verdicts(deal, budget, (seed, deals))
        if Verdict.UNKNOWN in verdicts.values() and budget.ran_out():
            break
        for each, verdict in verdicts.items():
            wins[each] += verdict is Verdict.WINNABLE
            undecided[each] += verdict is Verdict.UNKNOWN
        deals += 1
    return wins, undecided, deals


def _verdicts(deal: Attempt, budget: Budget, key: tuple[int, int]) -> dict[Card, Verdict]:
    """The verdict after each legal card. Before a draw, the deal is given a random one."""
    if not deal.awaits_draw:
        return budget.card_verdicts(deal, lines=False)
    return {
        card: budget.verdict(with_random_draw(deal.with_plays([*deal.plays, card]), Dice(*key)))
        for card in Game(deal).legal_cards()
    }
