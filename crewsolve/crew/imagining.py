"""Whole attempts that a view could have been seen in."""

from collections.abc import Sequence
from dataclasses import replace

from crewsolve.crew.compiled.entries import DEALT
from crewsolve.crew.loading import fitted
from crewsolve.crew.simulator import Simulator
from crewsolve.model.attempt import Attempt, Jarvis, Pass
from crewsolve.model.bits import members
from crewsolve.model.cards import CARDS, ROCKETS, Card
from crewsolve.model.game import Game
from crewsolve.model.radio import signal_fault
from crewsolve.model.tasks import Task
from crewsolve.model.view import View, seen_by
from crewsolve.support.dice import Dice
from crewsolve.support.errors import BadInput

_TRIES = 5000
_TRIES_OF_ONE_DEAL = 20


def attempt_fitting(view: View, seed: int = 0) -> Attempt:
    """One of the attempts in which the seat sees exactly this view. Raises BadInput if there is none."""
    simulator, dice = fitted(view, seed), Dice("imagine", seed)
    simulator.opinion()
    for _ in range(_TRIES):
        simulator.deal()
        # Only the unseen cards of a pass or a draw can be guessed wrongly.
        if (attempt := _as_dealt(view, simulator, dice)) and _fits(attempt, view):
            return attempt
    raise BadInput("No deal was found that fits this view.", hint="Check the pass, the draw and the radio.")


def last_deal(view: View, simulator: Simulator, dice: Dice) -> Attempt | None:
    """An attempt that leads to the position last dealt, less the radio. None if no pass or draw was found."""
    silent = replace(view, radio=())
    for _ in range(_TRIES_OF_ONE_DEAL):
        if (attempt := _as_dealt(silent, simulator, dice)) and _fits(attempt, silent):
            return attempt
    return None


def _as_dealt(view: View, simulator: Simulator, dice: Dice) -> Attempt | None:
    """Take back the play, the draw and the pass, from the hands that were just sampled."""
    world = simulator.memory.worlds[DEALT]
    hands = [{CARDS[card] for card in members(sight.hand)} for sight in world.sights[: view.seats]]
    played = view.cards_by_seat
    for hand, cards in zip(hands, played, strict=True):
        hand.update(cards[1:])
    draw = distress = None
    if view.draw:
        known = list(view.draw)
        if view.jarvis and view.jarvis.drawn_from is not None and known[view.jarvis.seat - 1] is None:
            known[view.jarvis.seat - 1] = CARDS[world.beneath[_lying(view, view.jarvis.drawn_from)]]
        draw = _take_back(hands, known, 1, frozenset(), dice)
    for hand, cards in zip(hands, played, strict=True):
        hand.update(cards[:1])
    if view.distress:
        direction = view.distress.direction
        distress = Pass(direction, _take_back(hands, view.distress.cards, direction.step, ROCKETS, dice))
    if tuple(map(len, hands)) != view.sizes:
        return None
    jarvis = None
    if view.jarvis:
        seat, covers, drawn_from = view.jarvis
        unders = {top: CARDS[world.beneath[_lying(view, top)]] for top in covers}
        if draw and drawn_from is not None:
            unders[drawn_from] = draw[seat]
        jarvis = Jarvis(seat, unders)
    hidden = reversed(world.hidden_tasks[: len(view.face_down)])
    face_down = (Task(CARDS[card], None, token) for card, token in zip(hidden, view.face_down, strict=True))
    return Attempt(
        hands=tuple(map(frozenset, hands)),
        tasks=(*view.tasks, *face_down),
        mission=view.mission,
        challenge=view.challenge,
        players=view.players,
        jarvis=jarvis,
        roles=view.roles,
        distress=distress,
        draw=draw,
        radio=view.radio,
        tricks=view.tricks,
        id=view.id,
        talk=view.talk,
        game=view.game,
        predictions=view.predictions,
        sonar=view.sonar,
        timer=view.timer,
    )


def _lying(view: View, top: Card) -> Card:
    """The card that lies, after any pass, where JARVIS was dealt `top`."""
    if view.distress and view.jarvis and view.distress.cards[view.jarvis.seat] is top:
        received = view.distress.cards[(view.jarvis.seat - view.distress.direction.step) % view.seats]
        return top if received is None else received
    return top


def _take_back(
    hands: list[set[Card]], seen: Sequence[Card | None], step: int, barred: frozenset[Card], dice: Dice
) -> tuple[Card, ...]:
    """Undo an exchange. Where its card was not seen, any of the taker's will do."""
    takers = [hands[(giver + step) % len(hands)] for giver in range(len(hands))]
    cards = tuple(
        dice.choice(sorted(taker - barred or taker)) if card is None else card
        for card, taker in zip(seen, takers, strict=True)
    )
    for card, taker, giver in zip(cards, takers, hands, strict=True):
        taker.discard(card)
        giver.add(card)
    return cards


def _fits(attempt: Attempt, view: View) -> bool:
    if not view.distress and not view.draw:
        return True
    if frozenset().union(*attempt.hands) != view.deck:
        return False
    try:
        Game(attempt)
    except (BadInput, KeyError):
        return False
    untrue = any(signal_fault(attempt, index) for index in range(len(attempt.radio)))
    return not untrue and seen_by(attempt, view.seat) == view
