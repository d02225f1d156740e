"""The cards that change hands: the distress pass, and the draw of mission 12."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from crewsolve.formats.text.facts import Fact
from crewsolve.formats.text.findings import Findings
from crewsolve.formats.text.grammar import Meaning
from crewsolve.formats.text.lines import Line
from crewsolve.formats.text.names import Players
from crewsolve.formats.text.titles import one_value
from crewsolve.formats.text.words import Kind
from crewsolve.model.attempt import Direction
from crewsolve.model.cards import Card
from crewsolve.support.errors import BadInput, Field

_ONE_EACH = "Give the card that left each player's hand, as in 'North: P2'."
_GETS = (Meaning.TAKES, Meaning.GETS, Meaning.DRAWS)


class Moves(NamedTuple):
    """The card that left each seat. None is one that was not seen, and a seat may have been left out."""

    cards: dict[int, Card | None]
    line: Line
    direction: Direction | None = None
    beneath: Card | None = None  # The card on the pile from which JARVIS lost one.
    is_by_verb: bool = False  # If not, each name could also be that of the player who got the card.


@dataclass
class _Move:
    line: Line
    card: Card | None
    giver: str = ""
    taker: str = ""


def _says_whether(fact: Fact) -> bool:
    """Whether it says that the signal was used, or was not. A heading with nothing after it does not."""
    if fact.meaning is Meaning.DISTRESS:
        return fact.line.text[fact.words[-1].end :].strip() != ":"
    return fact.meaning in (Meaning.WAY, Meaning.NO_DISTRESS)


def read_distress(facts: Sequence[Fact], players: Players, findings: Findings) -> Moves | None:
    """None if the signal is not used. It may be used with no cards given."""
    moves = list(_moves(facts))
    ways = [(fact, _way(fact)) for fact in facts if fact.meaning is Meaning.WAY]
    direction = one_value("direction", ways, findings)
    told = [fact for fact in facts if fact.cards or _says_whether(fact)]
    used = [(fact, "no" if fact.meaning is Meaning.NO_DISTRESS else "yes") for fact in told]
    if one_value("distress signal", used, findings) != "yes":
        return None
    if not moves:
        return Moves({}, told[0].line, direction)
    with findings.at(moves[0].line):
        whole = [move for move in moves if move.giver and move.taker]
        steps = {players.seat(move.taker) - players.seat(move.giver) for move in whole}
        fitting = (way for way in Direction if any((way.step - step) % len(players) == 0 for step in steps))
        if not (direction := direction or next(fitting, None)):
            hint = "Write 'left' or 'right', then the card that each player passed."
            raise BadInput("The distress signal has no direction.", hint=hint)
        cards = _by_giver(moves, direction, ("distress", "cards"), players, findings)
        return Moves(cards, moves[-1].line, direction)
    return None


def read_draw(facts: Sequence[Fact], players: Players, findings: Findings) -> Moves | None:
    if not (moves := list(_moves(facts))):
        return None
    cards = _by_giver(moves, Direction.LEFT, ("draw",), players, findings)
    beneath = next((fact.cards[-1] for fact in facts if fact.cards and fact.has(Kind.UNDER)), None)
    is_by_verb = any(move.taker for move in moves) or any(fact.meaning is Meaning.GIVES for fact in facts)
    return Moves(cards, moves[-1].line, Direction.LEFT, beneath, is_by_verb)


def _way(fact: Fact) -> Direction:
    return Direction.LEFT if fact.has(Kind.LEFT, Kind.CLOCKWISE) else Direction.RIGHT


def _moves(facts: Sequence[Fact]) -> Iterator[_Move]:
    """The verb, "to" and "from" say who gave a card and who got it. A verb carries on."""
    gets, move = False, None
    for fact in facts:
        if move and fact.meaning in (Meaning.WINNER, Meaning.PLAYER):
            move.taker = fact.who
        if not fact.cards:
            continue
        is_bare = fact.meaning is Meaning.CARDS
        gets = gets if is_bare else fact.meaning in _GETS and "swap" not in fact.text.lower()
        source = _name_after(fact, Kind.FROM)
        target = _name_after(fact, Kind.TO, Kind.ARROW, Kind.CHEVRON, Kind.GIVES)
        others = [name for name in fact.names if name not in (source, target)]
        subject = others[0] if others else fact.player if is_bare else fact.subject or fact.player
        for card in fact.cards[: 1 if fact.has(Kind.UNDER) else None]:
            if source or (gets and not target):
                yield (move := _Move(fact.line, card, source, target or subject))
            else:
                yield (move := _Move(fact.line, card, subject, target))


def _name_after(fact: Fact, *kinds: Kind) -> str:
    followers = [word for mark, word in pairwise(fact.words) if mark.kind in kinds]
    return next((word.name for word in followers if word.kind is Kind.PLAYER), "")


def _by_giver(
    moves: Sequence[_Move], direction: Direction, field: Field, players: Players, findings: Findings
) -> dict[int, Card | None]:
    seats, names = len(players), players.names
    cards: dict[int, Card | None] = {}
    for move in moves:
        with findings.at(move.line):
            by_taker = (players.seat(move.taker) - direction.step) % seats if move.taker else None
            giver = players.seat(move.giver) if move.giver else len(cards) if by_taker is None else by_taker
            if by_taker not in (None, giver):
                taker = (giver + direction.step) % seats
                cause = f"Cards go {direction}, so {names[giver]}'s goes to {names[taker]}."
                raise NotClockwise(cause, hint="Check the direction, and that the hands are clockwise.")
            if giver >= seats:
                raise BadInput(f"There are more than {seats} cards here.", hint=_ONE_EACH)
            if cards.setdefault(giver, move.card) is not move.card:
                raise BadInput(f"{names[giver]} has two cards here.", hint=_ONE_EACH)
            findings.places[(*field, giver)] = move.line.place
    return cards


class NotClockwise(BadInput):
    """A card that went to a player who is not the giver's neighbour, as the hands are listed."""


def one_each(moves: Moves, players: Players) -> tuple[Card, ...]:
    """The cards in the order of the seats, where all have to be known."""
    for seat, name in enumerate(players.names):
        if not moves.cards.get(seat):
            raise BadInput(f"There is no card for {name}.", hint=_ONE_EACH, place=moves.line.place)
    return tuple(card for _, card in sorted(moves.cards.items()) if card)
