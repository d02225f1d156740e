"""Set a player's choice against the others, by the hidden-hand crew's games from that player's view."""

from collections.abc import Collection

from crewsolve.analysis.review.budget import Budget
from crewsolve.analysis.review.judgements import FEWEST_DEALS, MARGIN, Comparison
from crewsolve.crew.thinking import turns_of, weigh
from crewsolve.model.cards import Card
from crewsolve.model.turns import Ask, Option, Turn
from crewsolve.model.view import View

SECOND_LOOK = 4  # How many times as many deals it takes to say that another choice was better.
BEYOND_NOISE = 2.33  # Standard errors. Of choices that are equally good, 1 in 100 leads by so many.


def turn_of(view: View, seat: int, ask: Ask, cards: Collection[Card] | None = None) -> Turn | None:
    """The seat's turn at this, if it has one now, with only `cards` to choose from if they are given."""
    turn = next((turn for turn in turns_of(view) if (turn.seat, turn.ask) == (seat, ask)), None)
    if turn and cards is not None:
        return turn._replace(choices=tuple(choice for choice in turn.choices if choice.card in cards))
    return turn


def favourite(view: View, turn: Turn) -> Card | None:
    """The policy's own choice."""
    return weigh(view, turn, samples=0)[0].choice.card


def compare(
    view: View, turn: Turn, card: Card, budget: Budget, *, seed: int, samples: int
) -> Comparison | None:
    """None if time runs out.

    The best of several noisy figures is too high. So a choice that seems better is tried again on fresh
    deals, and only those count, for it and for `card`.
    """

    def weighed(
        turn: Turn, insist: Collection[Card | None], deals: int, look: int
    ) -> dict[Card | None, Option]:
        kept = [choice for choice in turn.choices if choice.card in insist]
        options = weigh(
            view, turn, samples=deals, seed=2 * seed + look, insist=kept, deadline=budget.deadline
        )
        return {option.choice.card: option for option in options}

    if budget.ran_out():
        return None
    options = weighed(turn, [card], samples, 0)
    rival, better = next((other for other in options if other is not card), card), False
    if options[card].behind >= MARGIN / 2:
        pair = turn._replace(choices=(options[card].choice, options[rival].choice))
        options |= weighed(pair, [card, rival], SECOND_LOOK * samples, 1)
        own = options[card]
        better = own.samples >= FEWEST_DEALS and own.behind > BEYOND_NOISE * own.error
    return None if budget.ran_out() else Comparison(card, options, rival, better)
