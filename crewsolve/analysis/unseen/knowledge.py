"""A view, as limits on where each card can have been. Nothing here sees the real deal."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from crewsolve.model.attempt import Attempt, Jarvis, Position
from crewsolve.model.cards import ROCKETS, SUIT_CARDS, Card
from crewsolve.model.conditions import with_players
from crewsolve.model.goals.algebra import DealtTo
from crewsolve.model.tricks import winning_card
from crewsolve.model.view import View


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


def knowledge_of(view: View) -> Knowledge:
    places = _places(view)
    options = {card: set(range(len(places))) for card in sorted(view.deck)}
    jarvis = view.jarvis.seat if view.jarvis else None

    def limit(card: Card, seats: set[int], trick: int) -> None:
        options[card] = {index for index in options[card] if places[index].holder(trick) in seats}

    for card, place in _seen_places(view, places).items():
        options[card] = {places.index(place)}

    # Who played each card, and who failed to follow suit.
    unplayed, leader = set(view.deck), view.commander
    for number, cards in enumerate(view.tricks, 1):
        for offset, card in enumerate(cards):
            seat = (leader + offset) % view.seats
            limit(card, {seat}, number)
            limit(card, {seat}, 2)  # A card played in trick 1 was not drawn.
            unplayed.remove(card)
            if card.suit is not cards[0].suit and seat != jarvis:
                for lacking in unplayed & SUIT_CARDS[cards[0].suit]:
                    limit(lacking, set(range(view.seats)) - {seat}, number)
        leader = (leader + cards.index(winning_card(cards))) % view.seats

    for card, seats in _known_holders(view).items():
        limit(card, seats, 1)

    signals = []
    for signal in view.radio:
        trick = signal.before_trick
        colour = SUIT_CARDS[signal.card.suit].difference(*view.tricks[: trick - 1]) & view.deck
        if signal.seat not in (view.seat, jarvis) and signal.card in colour - ROCKETS:
            limit(signal.card, {signal.seat}, trick)
            held = frozenset(i for i, place in enumerate(places) if place.holder(trick) == signal.seat)
            signals.append(Shown(signal.card, signal.position, colour - {signal.card}, held))

    fixed = {card: frozenset(indices) for card, indices in options.items()}
    return Knowledge(tuple(places), fixed, tuple(signals), _public(view))


def _after_pass(view: View, seat: int, card: Card) -> Card:
    """A card of the viewer's or a face-up one of JARVIS's, or the card that took its place in the pass."""
    if not view.distress or view.distress.cards[seat] is not card:
        return card
    received = view.distress.cards[(seat - view.distress.direction.step) % view.seats]
    assert received
    return received


def _places(view: View) -> list[Place]:
    """Each hand, the card that is drawn from it, and the card beneath each of JARVIS's."""
    piles, places = view.jarvis, []
    drawn_pile = piles and piles.drawn_from and _after_pass(view, piles.seat, piles.drawn_from)
    for seat, size in enumerate(view.sizes):
        left = (seat + 1) % view.seats
        if piles and piles.seat == seat:
            places.append(Place(seat, seat, size - len(piles.covers)))
            for top in sorted(_after_pass(view, seat, top) for top in piles.covers):
                places.append(Place(seat, left if top is drawn_pile else seat, 1, top))
        elif view.draw:
            pile = drawn_pile if piles and piles.seat == left else None
            places += [Place(seat, seat, size - 1), Place(seat, left, 1, pile)]
        else:
            places.append(Place(seat, seat, size))
    return places


def _seen_places(view: View, places: list[Place]) -> dict[Card, Place]:
    """The viewer's own cards, JARVIS's that have lain face up, and the drawn cards that they saw."""
    hands = {place.first: place for place in places if place.first == place.then and not place.pile}
    seen = {_after_pass(view, view.seat, card): hands[view.seat] for card in view.hand}
    if piles := view.jarvis:
        beneath = {place.pile: place for place in places if place.first == piles.seat}
        for dealt_top, under in piles.covers.items():
            top = _after_pass(view, piles.seat, dealt_top)
            seen |= {top: hands[piles.seat]} | ({under: beneath[top]} if under else {})
    for place in places:
        if view.draw and place.first != place.then and (card := view.draw[place.first]):
            seen[card] = place
    return seen


def _known_holders(view: View) -> dict[Card, set[int]]:
    """The cards that were announced or seen to be passed, and who may have held each after the pass."""
    dealt = {Card.R4: view.commander} | view.holders
    holders = {card: {seat} for card, seat in dealt.items()}
    if view.distress:
        for giver, passed in enumerate(view.distress.cards):
            receiver = (giver + view.distress.direction.step) % view.seats
            if passed:
                holders[passed] = {receiver}
            else:
                holders |= {
                    card: {giver, receiver} for card in dealt.keys() - ROCKETS if dealt[card] == giver
                }
    return holders


def _public(view: View) -> Attempt:
    """A player whom the deal fixes is counted from the commander, since rocket 4 is never passed."""

    def pinned(who: DealtTo) -> DealtTo:
        return DealtTo(Card.R4, (view.dealt_to(who.card) + who.offset - view.commander) % view.seats)

    mission = view.mission
    return Attempt(
        hands=(frozenset(),) * view.seats,
        tasks=view.tasks,
        mission=mission
        and replace(mission, conditions=tuple(with_players(each, pinned) for each in mission.conditions)),
        challenge=view.challenge,
        players=view.players,
        jarvis=view.jarvis and Jarvis(view.jarvis.seat, {}),
        roles=view.roles,
        tricks=view.tricks,
        id=view.id,
        game=view.game,
        predictions=view.predictions,
        sonar=view.sonar,
        timer=view.timer,
    )
