"""Set a player's choice against the others, by the hidden-hand crew's games from that player's view."""

from collections.abc import Collection
from dataclasses import replace

from crewsolve.analysis.advise.weighing import Weighing, choose
from crewsolve.analysis.review.budget import Budget
from crewsolve.analysis.review.judgements import DEFAULT_SAMPLES, FEWEST_DEALS, MARGIN, Comparison
from crewsolve.crew.evidence import DEFAULT_SAMPLES as SAMPLES_OF_ADVICE
from crewsolve.crew.later_thinking import lifted, thinking_ahead
from crewsolve.crew.thinking import Thought, turns_of
from crewsolve.model.tasks import TaskId
from crewsolve.model.turns import Ask, Option, Turn
from crewsolve.model.view import View

LATER_LOOKS = 2  # For each of the review's samples: the deals that it takes to say that a choice was better.
BEYOND_NOISE = 2.33  # Standard errors. Of choices that are equally good, 1 in 100 leads by so many.


def turn_of(view: View, seat: int, ask: Ask) -> Turn | None:
    """The seat's turn at this, if it has one now."""
    return next((turn for turn in turns_of(view) if (turn.seat, turn.ask) == (seat, ask)), None)


def favourite(view: View, turn: Turn, among: Collection[TaskId]) -> TaskId | None:
    """The policy's own choice."""
    choices = tuple(choice for choice in turn.choices if choice.card in among)
    return choose(view, turn._replace(choices=choices), samples=0).card if choices else None


def as_advised(view: View, turn: Turn, budget: Budget, seed: int, samples: int) -> Weighing:
    """With the default samples of each, these are the very figures that `advise` gives."""
    return Weighing(
        Thought(view, turn, seed), -(-samples * SAMPLES_OF_ADVICE // DEFAULT_SAMPLES), budget.deadline
    )


def compare(
    weighing: Weighing,
    card: TaskId,
    among: Collection[TaskId] | None,
    budget: Budget,
    *,
    seed: int,
    samples: int,
) -> Comparison | None:
    """With the best rival, which is one of `among` if those are given. None if time runs out.

    The figures are the weighing's. Before they are held against a player, two more looks on fresh deals must
    bear them out.

    1. Just the two: the best of several noisy figures is too high.
    2. On deals that are all equally likely. The crew guesses the hands from its own habits, and people have
       others.
    """
    view, turn = weighing.thought.view, weighing.thought.turn
    options = {option.choice.card: option for option in weighing.options()}
    if turn.ask is Ask.TASK:
        options = {
            each: option for each, option in options.items() if each and (among is None or each in among)
        }
    rivals = (each for each in options if each not in (card, None) and (among is None or each in among))
    rival = next(rivals, card) or card
    # A true signal can be ignored. If it does worse than silence, that is only the bots misreading it.
    own, found = [each for each in (card, None) if each in options], Comparison(card, options, rival)

    def trails(figures: dict[TaskId | None, Option], gap: float = 0.0, errors: float = 0.0) -> bool:
        best = figures[rival]
        return all(
            (best.chance or 0) - (figures[each].chance or 0) > max(gap, errors * figures[each].error)
            for each in own
        )

    def look(number: int) -> dict[TaskId | None, Option]:
        finalists = turn._replace(choices=tuple(options[each].choice for each in (*own, rival)))
        thought = Thought(view, finalists, 3 * seed + number, even_odds=number == 2)
        evidence = thought.gather(samples * LATER_LOOKS, finalists.choices, budget.deadline)
        return {
            option.choice.card: option
            for option in lifted(evidence.options(), thinking_ahead(view, SAMPLES_OF_ADVICE))
        }

    if trails(options, MARGIN / 2):
        is_settled = all(options[each].exact for each in (*own, rival))
        if is_settled or samples * LATER_LOOKS >= FEWEST_DEALS:
            found = replace(found, better=is_settled or trails(look(1), errors=BEYOND_NOISE))
        if found.costly and not is_settled and not trails(look(2), MARGIN / 2):
            found = replace(found, by_guessing=True)
    return None if budget.ran_out() else found
