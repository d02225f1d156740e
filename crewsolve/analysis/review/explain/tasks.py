"""A single card that cannot win its trick, or cannot reach the player who needs it."""

from collections.abc import Iterator

from crewsolve.analysis.review.explain.holdings import Argument, Holdings
from crewsolve.model.cards import Card, Suit
from crewsolve.model.words import counted, spoken


def task_arguments(holdings: Holdings) -> Iterator[Argument]:
    for card, owner in holdings.owner.items():
        if holdings.holder[card] != owner:
            if why := cannot_catch(holdings, card, owner):
                yield Argument("out of reach", why, frozenset({card}))
        elif card in holdings.barred(owner) or cannot_win_with(holdings, card):
            why = cannot_win_with(holdings, card) or "the mission forbids that"
            own = f"{holdings.name(owner)} holds their own task, {card.words}, so must win a trick with it."
            yield Argument("own task", f"{own} But {why}.", frozenset({card}))


def cannot_win_with(holdings: Holdings, card: Card) -> str | None:
    """A clause that says why a colour card can never win a trick: another hand has only higher ones."""
    holder, colour = holdings.holder[card], card.suit.word
    if card in holdings.face_down or card.suit is Suit.ROCKET:
        return None
    rounds = len(holdings.held(holder, card.suit)) - 1
    for seat in holdings.others(holder):
        higher, discards = holdings.showing(seat, card.suit), holdings.discards(seat, card.suit)
        if len(higher) > rounds + discards and holdings.held(seat, card.suit)[0] > card:
            name, them = holdings.name(seat), {1: "it", 2: "both"}.get(len(higher), "them all")
            others = counted(rounds, f"other {colour} card") if rounds else f"no other {colour}"
            ways = f"{holdings.name(holder)} has {others} to follow with"
            return (
                f"{name} holds {spoken(higher)} and nothing lower, and cannot get rid of {them} in time: "
                f"{ways}, and {name} {_gets(discards)}"
            )
    return None


def cannot_catch(holdings: Holdings, card: Card, catcher: int) -> str | None:
    """Sentences that say why `catcher` can never win a trick that holds another player's colour card."""
    holder, colour = holdings.holder[card], card.suit.word
    if card in holdings.face_down or card.suit is Suit.ROCKET or holdings.held(catcher, Suit.ROCKET):
        return None
    if any(other > card for other in holdings.held(catcher, card.suit)):
        return None
    suits = [suit for suit in Suit if suit is not card.suit and holdings.held(catcher, suit)]
    for suit in suits:
        to_shed = len(holdings.showing(holder, suit)) - len(holdings.held(catcher, suit)) + 1
        hidden = len(holdings.held(catcher, suit)) != len(holdings.showing(catcher, suit))
        if hidden or to_shed <= holdings.discards(holder, card.suit, suit):
            return None
    name, other = holdings.name(catcher), holdings.name(holder)
    higher = f" and no {colour} above {card.rank}" if card.rank < 9 else f" to beat {card.words}"
    start = f"{name} has no rocket{higher}"
    if not suits:
        return f"{start}, and no other colour on which {other} could discard {card.words}."
    return (
        f"{start}, so {other} would have to discard {card.words} on another colour. "
        f"But {other} cannot run out of any colour before {name} does."
    )


def _gets(discards: int) -> str:
    return f"can discard at most {counted(discards, 'card')}" if discards else "never gets to discard"
