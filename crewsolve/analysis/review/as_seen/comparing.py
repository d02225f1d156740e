"""Set a player's choice against the others, by the hidden-hand crew's games from that player's view."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from crewsolve.analysis.review.budget import Budget
from crewsolve.analysis.review.judgements import FEWEST_DEALS, MARGIN, Comparison
from crewsolve.crew.evidence import DEFAULT_SAMPLES as USUAL_THINKING
from crewsolve.crew.lift import lifted, thinking_ahead
from crewsolve.crew.thinking import gather, turns_of, weigh
from crewsolve.model.cards import Card
from crewsolve.model.turns import Ask, Choice, Option, Turn
from crewsolve.model.view import View

LATER_LOOKS = 4  # How many times as many deals it takes to say that another choice was better.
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
    """None if time runs out. It takes up to three looks, each on fresh deals.

    1. Every choice, to find the rival.
    2. If the rival seems better, just the two: the best of several noisy figures is too high.
    3. If the choice is then costly, on deals that are all equally likely. The crew guesses the hands from
       its own habits, and people have others.
    """
    # A true signal can be ignored. If it does worse than silence, that is only the bots misreading it.
    own = [choice for choice in turn.choices if choice.card in (card, None)]

    def look(number: int, choices: Sequence[Choice], deals: int) -> dict[Card | None, Option]:
        evidence = gather(
            view,
            turn._replace(choices=tuple(choices)),
            deals,
            3 * seed + number,
            insist=own if number == 1 else choices,
            deadline=budget.deadline,
            even_odds=number == 3,
        )
        options = lifted(evidence.options(), thinking_ahead(view, USUAL_THINKING))
        return {option.choice.card: option for option in options}

    def trails(options: dict[Card | None, Option], gap: float = 0.0, errors: float = 0.0) -> bool:
        return all(options[each.card].behind > max(gap, errors * options[each.card].error) for each in own)

    if budget.ran_out():
        return None
    options = look(1, turn.choices, samples)
    rival = next((other for other in options if other not in (card, None)), card)
    found, finalists = Comparison(card, options, rival), [*own, options[rival].choice]
    if trails(options, MARGIN / 2):
        options = options | look(2, finalists, samples * LATER_LOOKS)
        better = options[card].samples >= FEWEST_DEALS and trails(options, errors=BEYOND_NOISE)
        found = Comparison(card, options, rival, better)
    if found.costly and not trails(look(3, finalists, samples * LATER_LOOKS), MARGIN / 2):
        found = replace(found, by_guessing=True)
    return None if budget.ran_out() else found
