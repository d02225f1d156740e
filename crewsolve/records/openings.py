"""What a record says of the hands at the start of trick 1, and the way back from there to the deal."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from crewsolve.model.attempt import Attempt, Jarvis
from crewsolve.model.cards import Card
from crewsolve.model.validation.shape import pile_count
from crewsolve.records.left_over import hand_sizes, moved_back, piles_are_as_dealt, swapped
from crewsolve.records.record import Record

ON_TOP = -1


class Opening(NamedTuple):
    """The cards that each seat is known to hold after any pass, and how many more it holds."""

    commander: int
    hands: tuple[frozenset[Card], ...]
    gaps: tuple[int, ...]


class Placing(NamedTuple):
    """A card given to a seat. `source` is ON_TOP, or which of JARVIS's unknown turned-up cards it is."""

    card: Card
    seat: int
    source: int | None = None


class Openings:
    def __init__(self, record: Record) -> None:
        self.record, self.setup = record, record.setup
        setup, jarvis = self.setup, self.setup.jarvis
        self.piles_are_unknown = bool(jarvis) and not piles_are_as_dealt(setup)
        lying = [
            hand
            for seat, hand in enumerate(setup.hands)
            if record.left_over and (self.piles_are_unknown or not jarvis or seat != jarvis.seat)
        ]
        self.unplayed = frozenset[Card]().union(*lying)
        # Of JARVIS's unknown piles: cards that were in them, and those whose layer is known.
        self.loose: set[Card] = set()
        self.only_on_top: set[Card] = set()
        self.never_on_top: set[Card] = set()
        self.unknown_tops = 0
        self._first_covers: dict[Card, Card] = {}
        self._later_covers: dict[Card, Card] = {}
        if jarvis:
            self._read_piles(jarvis)

    def covers(self, trick: int) -> dict[Card, Card]:
        """JARVIS's known piles, as they lie at the start of play or, from trick 2, after any draw."""
        return self._later_covers if trick else self._first_covers

    def _read_piles(self, jarvis: Jarvis) -> None:
        setup, (seat, covers) = self.setup, jarvis
        passed, drawn = {}, {}
        if setup.distress:
            cards = setup.distress.cards
            passed = {cards[seat]: cards[(seat - setup.distress.direction.step) % setup.seats]}
        if setup.draw:
            drawn = {setup.draw[seat]: setup.draw[seat - 1]}
        self._first_covers = covers if self.piles_are_unknown else swapped(covers, passed)
        self._later_covers = swapped(self._first_covers, drawn)
        if self.piles_are_unknown:
            piled = {*self._later_covers, *self._later_covers.values()}
            self.unknown_tops = pile_count(setup) - len(covers)
            self.only_on_top = set(passed.values()) - piled
            self.never_on_top = set(drawn.values()) - piled
            lying = {drawn.get(card, card) for card in setup.hands[seat]}
            self.loose = (lying - piled) | self.only_on_top | self.never_on_top

    def choices(self, *, trust_radio: bool, so_far: bool) -> Iterator[Opening]:
        """An opening for each possible commander, and each seat that can have had the odd card.

        With `so_far`, the record lacks later tricks, so the sizes of its hands say nothing yet.
        """
        setup, holders = self.setup, self._holders(trust_radio)
        for commander in range(setup.seats):
            if self.record.commander not in (None, commander) or holders.get(Card.R4, commander) != commander:
                continue
            if setup.jarvis and commander == setup.jarvis.seat:
                continue
            known = holders | {Card.R4: commander}
            hands = tuple(
                frozenset(card for card, holder in known.items() if holder == seat)
                for seat in range(setup.seats)
            )
            for sizes in self._dealt_sizes(so_far):
                gaps = tuple(size - len(hand) for size, hand in zip(sizes, hands, strict=True))
                if min(gaps) >= 0:
                    yield Opening(commander, hands, gaps)

    def _holders(self, trust_radio: bool) -> dict[Card, int]:
        setup = self.setup
        holders = {signal.card: signal.seat for signal in setup.radio} if trust_radio else {}
        if setup.jarvis:
            holders = {card: seat for card, seat in holders.items() if seat != setup.jarvis.seat}
        holders |= {card: seat for seat, hand in enumerate(setup.hands) for card in hand}
        if setup.distress:
            step = setup.distress.direction.step
            holders |= {card: (seat + step) % setup.seats for seat, card in enumerate(setup.distress.cards)}
        holders = {card: seat for card, seat in holders.items() if card not in self.loose}
        return holders | {card: seat for seat, card in enumerate(setup.draw or ())}

    def _dealt_sizes(self, so_far: bool) -> Iterator[list[int]]:
        record, setup = self.record, self.setup
        each, extra = divmod(len(setup.deck), setup.seats)
        given, played = hand_sizes(record), {0}
        if record.left_over:
            whole, part = divmod(sum(len(trick.cards) for trick in record.tricks), setup.seats)
            played = {whole, whole + (part > 0)}
        if setup.jarvis:
            given.pop(setup.jarvis.seat, None)
        for odd in [setup.jarvis.seat] if setup.jarvis else range(setup.seats if extra else 1):
            sizes = [each + extra * (seat == odd) for seat in range(setup.seats)]
            if so_far or all(sizes[seat] - size in played for seat, size in given.items()):
                yield sizes

    def attempt(self, opening: Opening, placings: Sequence[Placing], plays: int) -> Attempt:
        """The attempt in which the first `plays` of the placings are played, and the others stay in hand."""
        setup, hands = self.setup, [set(hand) for hand in opening.hands]
        covers, tops = dict(self._later_covers), []
        for card, seat, source in placings:
            hands[seat].add(card)
            if source == ON_TOP:
                tops.append(card)
            elif source is not None:
                covers[tops.pop(source)] = card
        jarvis = Jarvis(setup.jarvis.seat, covers) if setup.jarvis else None
        dealt = replace(setup, hands=tuple(map(frozenset, hands)), jarvis=jarvis)
        if setup.draw:
            dealt = moved_back(dealt, setup.draw, 1)
        if setup.distress:
            dealt = moved_back(dealt, setup.distress.cards, setup.distress.direction.step)
        return dealt.with_plays([placing.card for placing in placings[:plays]])
