"""What both kinds of puzzle ask of the search."""

from crewsolve.analysis.engines import Decision, decide, decide_cards
from crewsolve.model.answer import Engine, Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.game import Game
from crewsolve.support.deadline import Deadline

FEW_NODES = 3_000  # A position that takes the search longer is passed over.


def ask(attempt: Attempt, nodes: int = FEW_NODES, within: int | None = None) -> Decision:
    return decide(attempt, Deadline(), engine=Engine.SEARCH, max_nodes=nodes, within=within)


def ask_each_card(attempt: Attempt) -> dict[Card, Verdict]:
    decisions = decide_cards(attempt, Deadline(), engine=Engine.SEARCH, max_nodes=FEW_NODES, lines=False)
    return {card: decision.verdict for card, decision in decisions.items()}


def short_win(position: Attempt, card: Card, nodes: int = FEW_NODES) -> Attempt | None:
    """The shortest win through the card, as far as so many nodes can tell."""
    after = position.with_plays([*position.plays, card])
    best = ask(after, nodes).solution
    while best and len(best.tricks) > len(after.tricks):
        if not (shorter := ask(after, nodes, within=len(best.tricks) - 1).solution):
            break
        best = shorter
    return best


def play_alike(game: Game, cards: list[Card]) -> bool:
    """Whether these legal cards, in order, are of one suit with only cards of earlier tricks between them."""
    return _only_between(game, cards, set(cards))


def may_play_alike(game: Game, cards: list[Card]) -> bool:
    """Whether they would, together with the player's cards between them."""
    return _only_between(game, cards, game.hands[game.turn])


def _only_between(game: Game, cards: list[Card], own: set[Card]) -> bool:
    if len(cards) > 1 and game.setup.decider(game.turn) != game.turn:
        return False  # Each of JARVIS's cards may uncover another.
    between = set(map(Card, range(cards[0], cards[-1]))) & game.setup.deck
    return cards[0].suit is cards[-1].suit and between <= own.union(*(trick.cards for trick in game.tricks))
