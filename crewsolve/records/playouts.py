"""A record played out card by card, in every way that the rules allow.

A card whose holder is not known waits in a pool until someone plays it. A player who fails to follow a suit
takes no more of it from the pool. What is in the pool at the end fills the gaps in the hands. Sets of cards
are bit masks; `held`, `gaps` and `voids` have a field for each seat.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import combinations

from crewsolve.model.cards import CARDS, SUIT_CARDS, Card, Suit
from crewsolve.records.left_over import hand_sizes
from crewsolve.records.openings import ON_TOP, Opening, Openings, Placing
from crewsolve.records.record import Record

_HAND_BITS, _GAP_BITS, _VOID_BITS = 40, 4, 5
_HAND, _GAP = (1 << _HAND_BITS) - 1, (1 << _GAP_BITS) - 1
_ROCKETS_FROM = int(Card.R1)
_NO_TRICK = (-1, -1, -1)

# For JARVIS's piles, when they are not given as dealt: how many unknown cards still lie on top, the suits
# that those cannot be, and the same for each unknown card that has turned up, oldest first.
Piles = tuple[int, int, tuple[int, ...]]
# held, gaps, voids, pool, turn, (suit led, best card, its player), piles
State = tuple[int, int, int, int, int, tuple[int, int, int], Piles]

Move = Placing | Opening | None
Step = Callable[[State], Iterable[tuple[State, Move]]]


def mask(cards: Iterable[Card]) -> int:
    return sum(1 << card for card in set(cards))


_SUITS = [mask(cards) for cards in SUIT_CARDS]


def _cards_in(cards: int) -> Iterator[int]:
    while cards:
        yield (cards & -cards).bit_length() - 1
        cards &= cards - 1


class Unfolding:
    """The starts and steps of a record. With `look_ahead`, a way that cannot last is ended early."""

    def __init__(self, record: Record, *, look_ahead: bool) -> None:
        self.record, setup = record, record.setup
        self.seats = setup.seats
        self.openings = Openings(record)
        self.jarvis = setup.jarvis.seat if setup.jarvis else None
        self.draw = setup.draw or ()
        named = mask(card for trick in record.tricks for card in trick.named)
        self.forgettable = mask(setup.deck - self.openings.unplayed) & ~named
        self.not_played_by = [
            mask(card for card, player in record.played_by.items() if player != seat)
            for seat in range(self.seats)
        ]
        self.only_jarvis = mask(self.openings.loose)
        self._can_last = cache(self._later_tricks_fit) if look_ahead else lambda trick, voids: True
        self._live_voids = cache(self._voids_that_matter)
        self._needs = cache(self._cards_by_suits)
        self._placing = cache(Placing)

    def starts(self, *, trust_radio: bool = False, so_far: bool = False) -> Iterator[tuple[State, Move]]:
        for opening in self.openings.choices(trust_radio=trust_radio, so_far=so_far):
            held = sum(mask(hand) << _HAND_BITS * seat for seat, hand in enumerate(opening.hands))
            gaps = sum(count << _GAP_BITS * seat for seat, count in enumerate(opening.gaps))
            pool = mask(self.record.setup.deck.difference(*opening.hands))
            piles = (self.openings.unknown_tops, 0, ())
            yield (held, gaps, 0, pool, opening.commander, _NO_TRICK, piles), opening

    def play_steps(self) -> Iterator[tuple[int, Step]]:
        """Each step, with the trick that it belongs to."""
        for index, trick in enumerate(self.record.tricks):
            for place in range(len(trick.cards)):
                yield index, self._play_step(index, place)
            if index == 0 and self.draw:
                yield index, self._draw

    def last_steps(self) -> Iterator[Step]:
        yield partial(self._check_sizes, hand_sizes(self.record) if self.record.left_over else {})
        yield from [self._fill_gap] * len(self.record.setup.deck)  # Enough to empty any pool.

    def _play_step(self, index: int, place: int) -> Step:
        trick, seats = self.record.tricks[index], self.seats
        if trick.ordered:
            card = trick.cards[place]
            named, spare = (0, 1) if card is None else (1 << card, 0)
        else:
            named, spare = mask(trick.named), len(trick.cards) - place
        may_forget = None in trick.cards
        allowed = ~mask(self.draw) if index == 0 else -1
        covers = self.openings.covers(index).items()
        hidden = 1 << self.draw[self.jarvis] if index == 0 and self.draw and self.jarvis is not None else 0
        leader = trick.leader if place == 0 else None
        is_last = place == seats - 1
        every_seat = sum(1 << _HAND_BITS * seat for seat in range(seats))

        def step(state: State) -> Iterator[tuple[State, Move]]:
            held, gaps, voids, pool, turn, (led, best, winner), piles = state
            if leader is not None and turn != leader:
                return
            hand = held >> _HAND_BITS * turn & _HAND
            if turn == self.jarvis:
                hand &= ~(hidden | sum(1 << under for top, under in covers if hand >> top & 1))
            options = named
            if may_forget and (pool & named).bit_count() + (held & named * every_seat).bit_count() < spare:
                options |= self.forgettable
            options &= (hand | pool) & allowed & ~self.not_played_by[turn]
            if place and hand & _SUITS[led]:
                options &= _SUITS[led]
            is_piled = turn == self.jarvis and self.openings.piles_are_unknown
            for card in _cards_in(options):
                suit, bit = card // 9, 1 << card
                if not place:
                    standing = (suit, card, turn)
                elif card > best and (suit == led or card >= _ROCKETS_FROM):
                    standing = (led, card, turn)
                else:
                    standing = (led, best, winner)
                after = (turn + 1) % seats
                if is_last:
                    after, standing = standing[2], _NO_TRICK
                    if trick.winner is not None and after != trick.winner:
                        continue
                void = 1 << led if place and suit != led else 0
                new_held, new_gaps, new_voids, new_pool = held, gaps, voids, pool
                if hand & bit:
                    new_held -= bit << _HAND_BITS * turn
                elif self._may_take(card, turn, gaps, voids):
                    new_gaps, new_pool = gaps - (1 << _GAP_BITS * turn), pool - bit
                else:
                    continue
                if is_piled:
                    for new_piles, source in self._from_piles(card, piles, void):
                        placing = self._placing(CARDS[card], turn, source)
                        yield (new_held, new_gaps, voids, new_pool, after, standing, new_piles), placing
                    continue
                if void and turn != self.jarvis:
                    new_voids |= void << _VOID_BITS * turn
                    if not self._can_last(index, new_voids):
                        continue
                new_voids &= self._live_voids(new_pool)
                placing = self._placing(CARDS[card], turn)
                yield (new_held, new_gaps, new_voids, new_pool, after, standing, piles), placing

        return step

    def _may_take(self, card: int, seat: int, gaps: int, voids: int) -> bool:
        return bool(
            gaps >> _GAP_BITS * seat & _GAP
            and not voids >> _VOID_BITS * seat + card // 9 & 1
            and (seat == self.jarvis or not self.only_jarvis >> card & 1)
        )

    def _from_piles(self, card: int, piles: Piles, void: int) -> Iterator[tuple[Piles, int]]:
        """Where in JARVIS's unknown piles the card can have lain, and the piles after it is played."""
        tops, top_voids, turned_up = piles
        suit, others = 1 << card // 9, tuple(voids | void for voids in turned_up)
        if tops and not top_voids & suit and card not in self.openings.never_on_top:
            yield (tops - 1, top_voids | void if tops > 1 else 0, (*others, 0)), ON_TOP
        if card not in self.openings.only_on_top:
            for place, voids in enumerate(turned_up):
                if not voids & suit:
                    yield (tops, top_voids | void if tops else 0, others[:place] + others[place + 1 :]), place

    def _draw(self, state: State) -> Iterator[tuple[State, Move]]:
        held, gaps, voids, pool, turn, standing, piles = state
        for seat, card in enumerate(self.draw):
            taker = (seat + 1) % self.seats
            held -= 1 << card + _HAND_BITS * seat
            if card in self.openings.never_on_top:
                pool, gaps = pool | 1 << card, gaps + (1 << _GAP_BITS * taker)
            else:
                held += 1 << card + _HAND_BITS * taker
        yield (held, gaps, voids, pool, turn, standing, piles), None

    def _check_sizes(self, sizes: dict[int, int], state: State) -> Iterator[tuple[State, Move]]:
        held, gaps, voids, pool, _, _, piles = state
        hands = [held >> _HAND_BITS * seat & _HAND for seat in range(self.seats)]
        if piles[0] or (pool | sum(hands)) & mask(self.record.played_by):
            return
        if all(
            hands[seat].bit_count() + (gaps >> _GAP_BITS * seat & _GAP) == size
            for seat, size in sizes.items()
            if seat != self.jarvis or self.openings.piles_are_unknown
        ):
            yield (0, gaps, voids, pool, 0, _NO_TRICK, piles), None

    def _fill_gap(self, state: State) -> Iterator[tuple[State, Move]]:
        _, gaps, voids, pool, _, _, piles = state
        if not pool:
            yield (0, 0, 0, 0, 0, _NO_TRICK, piles), None
            return
        card = next(_cards_in(pool))
        pool -= 1 << card
        for seat in range(self.seats):
            if not self._may_take(card, seat, gaps, voids):
                continue
            before = (0, gaps - (1 << _GAP_BITS * seat), voids & self._live_voids(pool), pool, 0, _NO_TRICK)
            if seat != self.jarvis:
                yield (*before, piles), self._placing(CARDS[card], seat)
            elif self.only_jarvis >> card & 1:
                for new_piles, source in self._from_piles(card, piles, 0):
                    yield (*before, new_piles), self._placing(CARDS[card], seat, source)

    def _voids_that_matter(self, pool: int) -> int:
        suits = sum(1 << suit for suit in Suit if pool & _SUITS[suit])
        return sum(suits << _VOID_BITS * seat for seat in range(self.seats))

    def _later_tricks_fit(self, index: int, voids: int) -> bool:
        """Hall's condition: any suits of a later trick have as many players left for them as cards."""
        for suits, count in self._needs(index):
            if sum(voids >> _VOID_BITS * seat & suits != suits for seat in range(self.seats)) < count:
                return False
        return True

    def _cards_by_suits(self, index: int) -> list[tuple[int, int]]:
        """For each set of suits, the most cards of them in one trick after this one."""
        needs: dict[int, int] = {}
        for trick in self.record.tricks[index + 1 :]:
            suits = [card.suit for card in trick.named if card not in self.draw]
            for size in range(1, len(set(suits)) + 1):
                for some in combinations(sorted(set(suits)), size):
                    key = sum(1 << suit for suit in some)
                    needs[key] = max(needs.get(key, 0), sum(suit in some for suit in suits))
        return list(needs.items())
