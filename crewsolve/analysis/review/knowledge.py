"""What one player knew when it was their turn, as limits on where each card can have been.

This is the only place where "Could they have known?" reads the real deal. All that leaves it was visible
to that player.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

from crewsolve.model.attempt import Attempt, Jarvis, Position
from crewsolve.model.cards import ROCKETS, SUIT_CARDS, Card
from crewsolve.model.conditions import Condition, DealtTo
from crewsolve.model.game import Game


class Place(NamedTuple):
    """Where cards lie at the start of trick 1, and where they lie after the draw, if there is one."""

    first: int
    then: int
    size: int
    pile: Card | None = None  # Face down, beneath this card of JARVIS's.

    def holder(self, trick: int) -> int:
        return self.first if trick == 1 else self.then


class Shown(NamedTuple):
    """A radio signal: `card` is at one end of those of `colour` that lie in `places`."""

    card: Card
    position: Position | None
    colour: frozenset[Card]  # The other cards of its colour that were not yet played.
    places: frozenset[int]


@dataclass(frozen=True, slots=True)
class Knowledge:
    places: tuple[Place, ...]
    options: dict[Card, frozenset[int]]  # The places, by index, in which each card can be.
    signals: tuple[Shown, ...]
    public: Attempt  # Goals and tricks, with empty hands, and no pass since places are those after it.

    def attempt(self, layout: dict[Card, int]) -> Attempt:
        """The attempt so far, had each card been in the place that `layout` gives it."""
        hands: list[set[Card]] = [set() for _ in self.public.hands]
        covers, drawn = {}, {}
        for card, index in layout.items():
            place = self.places[index]
            hands[place.first].add(card)
            if place.pile is not None and place.first == self._jarvis_seat:
                covers[place.pile] = card
            if place.first != place.then:
                drawn[place.first] = card
        return replace(
            self.public,
            hands=tuple(map(frozenset, hands)),
            jarvis=None if self._jarvis_seat is None else Jarvis(self._jarvis_seat, covers),
            draw=tuple(card for _, card in sorted(drawn.items())) or None,
        )

    @property
    def _jarvis_seat(self) -> int | None:
        return self.public.jarvis.seat if self.public.jarvis else None


def decider(attempt: Attempt, seat: int) -> int:
    """Who chooses the cards of `seat`: the commander does for JARVIS."""
    return attempt.commander if attempt.jarvis and attempt.jarvis.seat == seat else seat


def knowledge_at(attempt: Attempt, *, radio: bool = True) -> Knowledge:
    """What the player knew who is to choose the card after the attempt's last one."""
    start, now = Game.at_start(attempt), Game(attempt)
    observer = decider(attempt, now.turn)
    draw = attempt.draw if now.tricks else None
    places, truth = _places(start, draw)
    options = {card: set(range(len(places))) for card in sorted(attempt.deck)}

    def limit(card: Card, seats: set[int], trick: int) -> None:
        options[card] = {index for index in options[card] if places[index].holder(trick) in seats}

    # Their own cards, and JARVIS's that have lain face up.
    for card, index in truth.items():
        place = places[index]
        turned_up = place.pile is not None and place.pile not in now.covers and place.then == _jarvis(attempt)
        if observer in (place.first, place.then) or card in start.covers or turned_up:
            options[card] = {index}

    # Who played each card, and who failed to follow suit.
    unplayed = set(attempt.deck)
    leaders = [*(trick.leader for trick in now.tricks), now.leader]
    for number, cards in enumerate(attempt.tricks, 1):
        for offset, card in enumerate(cards):
            seat = (leaders[number - 1] + offset) % attempt.seats
            limit(card, {seat}, number)
            limit(card, {seat}, 2)  # A card played in trick 1 was not drawn.
            unplayed.remove(card)
            if card.suit is not cards[0].suit and seat != _jarvis(attempt):
                for lacking in unplayed & SUIT_CARDS[cards[0].suit]:
                    limit(lacking, set(range(attempt.seats)) - {seat}, number)

    # The commander, any other holder that the mission has announced, and the passes that they saw.
    for card, seats in _known_holders(attempt, observer):
        limit(card, seats, 1)

    signals = []
    for signal in attempt.radio if radio else ():
        trick = signal.before_trick
        if signal.seat in (observer, _jarvis(attempt)) or trick > len(now.tricks) + 1:
            continue
        colour = SUIT_CARDS[signal.card.suit].difference(*attempt.tricks[: trick - 1]) & attempt.deck
        if signal.card in colour - ROCKETS:
            limit(signal.card, {signal.seat}, trick)
            held = frozenset(i for i, place in enumerate(places) if place.holder(trick) == signal.seat)
            position = None if attempt.rules.dead_zone else signal.position
            signals.append(Shown(signal.card, position, colour - {signal.card}, held))

    fixed = {card: frozenset(indices) for card, indices in options.items()}
    return Knowledge(tuple(places), fixed, tuple(signals), _public(attempt))


def _jarvis(attempt: Attempt) -> int | None:
    return attempt.jarvis.seat if attempt.jarvis else None


def _places(start: Game, draw: tuple[Card, ...] | None) -> tuple[list[Place], dict[Card, int]]:
    """Every place, in an order that hidden cards have no say in, and the place that each card really had."""
    seats, jarvis = len(start.hands), _jarvis(start.setup)
    piles = {under: top for top, under in start.covers.items()}
    groups: dict[tuple[int, int, Card | None], list[Card]] = {}
    for seat, hand in enumerate(start.hands):
        for card in hand:
            then = (seat + 1) % seats if draw and card in draw else seat
            pile = piles[draw[then]] if draw and seat != then == jarvis else piles.get(card)
            groups.setdefault((seat, then, pile), []).append(card)
    keys = sorted(groups, key=lambda key: (key[0], key[1], -1 if key[2] is None else key[2]))
    places = [Place(first, then, len(groups[first, then, pile]), pile) for first, then, pile in keys]
    return places, {card: index for index, key in enumerate(keys) for card in groups[key]}


def _known_holders(attempt: Attempt, observer: int) -> list[tuple[Card, set[int]]]:
    """Cards whose holder after any pass was known, or known to be one of two."""
    named = {Card.R4} | {who.card for who in map(_player, attempt.rules.conditions) if who}
    holders = {card: {attempt.dealt_to(card)} for card in sorted(named)}
    for giver, passed in enumerate(attempt.distress.cards if attempt.distress else ()):
        assert attempt.distress
        receiver = (giver + attempt.distress.direction.step) % attempt.seats
        if {giver, receiver} & {observer, _jarvis(attempt)}:
            holders[passed] = {receiver}
        else:
            holders |= {card: {giver, receiver} for card in (named - ROCKETS) & attempt.hands[giver]}
    return list(holders.items())


def _player(condition: Condition) -> DealtTo | None:
    who = getattr(condition, "player", None)
    return who if isinstance(who, DealtTo) else None


def _public(attempt: Attempt) -> Attempt:
    """A player whom the deal fixes is counted from the commander, since rocket 4 is never passed."""

    def pinned(condition: Condition) -> Condition:
        if not (who := _player(condition)):
            return condition
        offset = (attempt.seat_of(who) - attempt.commander) % attempt.seats
        return replace(condition, player=DealtTo(Card.R4, offset))  # type: ignore[arg-type]

    mission = attempt.mission
    return replace(
        attempt,
        hands=(frozenset(),) * attempt.seats,
        mission=mission and replace(mission, conditions=tuple(map(pinned, mission.conditions))),
        jarvis=attempt.jarvis and Jarvis(attempt.jarvis.seat, {}),
        distress=None,
        draw=None,
        radio=(),
    )
