"""The card that a player reaches for: the one that does most for the goals in this very trick."""

from collections.abc import Iterator
from itertools import islice

from crewsolve.model.cards import Card, Suit
from crewsolve.model.demands import all_goals
from crewsolve.model.game import Game
from crewsolve.model.goals.progress import State, progress
from crewsolve.model.goals.words import Wording
from crewsolve.model.referee import past_of

_MOST_ENDINGS = 60  # Of one trick, after each card. They are tried with the cheapest cards first.
LOST = -1.0


def obvious_card(game: Game) -> Card:
    """The partners are taken to help. Of cards that do as much, it is the lowest, and no rocket."""
    best: dict[Card, float] = {}
    for ending, worth in trick_endings(game):
        card = ending.tricks[-1].cards[len(game.current)]
        best[card] = max(worth, best.get(card, LOST))
    return max(best, key=best.__getitem__)


def trick_endings(game: Game) -> Iterator[tuple[Game, float]]:
    """Ways to finish the trick, each with how far the goals have come by then, or `LOST`."""
    setup, number = game.setup, len(game.tricks) + 1
    goals, wording = all_goals(setup), Wording()

    def worth(ending: Game) -> float:
        past, total = past_of(setup, ending.tricks), 0.0
        for goal in goals:
            state, _, reached, needed = progress(goal, past, wording, str)
            if state is State.FAILED:
                return LOST
            total += reached / needed if needed else state is State.DONE
        return total

    for card in _cheapest_first(game):
        for ending in islice(_endings(game, card, number), _MOST_ENDINGS):
            yield ending, worth(ending)


def _endings(game: Game, card: Card, number: int) -> Iterator[Game]:
    after = game.copy()
    after.play_all((card,))
    if len(after.tricks) == number:
        yield after
        return
    for reply in _cheapest_first(after):
        yield from _endings(after, reply, number)


def _cheapest_first(game: Game) -> list[Card]:
    return sorted(game.legal_cards(), key=lambda card: (card.suit is Suit.ROCKET, card.rank))
