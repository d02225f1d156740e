"""A game: the position of an attempt, with play and undo."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain
from typing import Self

from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import CARDS, SUIT_CARDS, Card, card_list
from crewsolve.model.referee import Outcome, Status, judge
from crewsolve.model.tricks import BEATEN_BY, Trick, winning_card
from crewsolve.model.view import View, seen_by
from crewsolve.support.errors import BadInput, IllegalPlay

_SUIT_OF = tuple(SUIT_CARDS[card.suit] for card in CARDS)
_new_tuple = tuple.__new__  # A third of the time of a NamedTuple's own constructor.


def replay(attempt: Attempt) -> Outcome:
    """Play out the recorded cards. Raises IllegalPlay; legal play after the mission ended is accepted."""
    return Game(attempt).judged


class Game:
    """An attempt being played out, from the position after its recorded cards.

    Play may go on after the mission is won or lost, as it does at real tables.
    """

    def __init__(self, attempt: Attempt) -> None:
        self.setup = attempt  # The deal and the choices. Its tricks are not kept up: see `attempt`.
        self._start()
        if attempt.tricks:
            self.play_all(chain.from_iterable(attempt.tricks))

    @classmethod
    def at_start(cls, attempt: Attempt) -> Self:
        """The game before trick 1, after any distress pass."""
        return cls(attempt.with_plays([]) if attempt.tricks else attempt)

    def _start(self) -> None:
        setup = self.setup
        self.hands = list(map(set, setup.hands))  # JARVIS's face-down cards too.
        self.covers = dict(setup.jarvis.covers) if setup.jarvis else {}
        self.leader = setup.commander
        self.tricks: list[Trick] = []
        self.current: list[Card] = []
        if setup.distress:
            self.hand_on(setup.distress.cards, setup.distress.direction.step)

    def __repr__(self) -> str:
        turn = "over" if self.over else f"trick {len(self.tricks) + 1}, {self.setup.name(self.turn)} to play"
        return f"<Game: {turn}, {self.outcome}>"

    @property
    def plays(self) -> list[Card]:
        """Every card played, in order."""
        return [card for trick in self.tricks for card in trick.cards] + self.current

    @property
    def attempt(self) -> Attempt:
        """The record of the game so far."""
        return self.setup.with_plays(self.plays)

    @property
    def outcome(self) -> Status:
        return self.judged.status

    @property
    def judged(self) -> Outcome:
        """The referee's word on the play so far, with its trick and its reason."""
        return judge(self.setup, self.tricks, self.current)

    def view(self, seat: int) -> View:
        """What that seat knows now. The commander decides for JARVIS, so its view is the commander's."""
        if seat not in range(len(self.hands)):
            raise BadInput(f"There is no seat {seat}.", hint=f"Seats are 0 to {len(self.hands) - 1}.")
        return seen_by(self.attempt, seat)

    def copy(self) -> Self:
        other = object.__new__(type(self))
        other.setup, other.leader = self.setup, self.leader
        other.hands = list(map(set, self.hands))
        other.covers = dict(self.covers)
        other.tricks = list(self.tricks)
        other.current = list(self.current)
        return other

    @property
    def turn(self) -> int:
        return (self.leader + len(self.current)) % len(self.hands)

    @property
    def over(self) -> bool:
        return len(self.tricks) == self.setup.total_tricks

    def face_up(self, seat: int) -> set[Card]:
        """A seat's hand without the cards that lie face down."""
        return self.hands[seat].difference(self.covers.values())

    def legal_cards(self) -> list[Card]:
        """The cards that may be played now.

        With the draw given there can be none in trick 1: a card to be drawn must stay in hand, yet it
        obliges its holder to follow suit.
        """
        if self.over:
            return []
        cards = self.face_up(self.turn)
        if self.current:
            cards = cards & SUIT_CARDS[self.current[0].suit] or cards
        return sorted(cards.difference(self._out_of_reach()))

    def play(self, card: Card | str) -> None:
        """Play the next card, given as a Card or as "P9". Raises BadInput if it may not be played."""
        if self.setup.has_open_choices:
            raise BadInput("No card can be played while an owner or a role is open.")
        if self.tricks and self.setup.awaits_draw:
            raise BadInput("Play cannot go past trick 1 without the draw.", hint="Give it in the attempt.")
        self.play_all((Card.named(card),))

    def undo(self) -> Card:
        """Take back the last card played, and return it."""
        if not (plays := self.plays):
            raise BadInput("No card has been played, so there is nothing to undo.")
        # Playing 40 cards again is quick, and needs no second account of the draw and of JARVIS's piles.
        self._start()
        self.play_all(plays[:-1])
        return plays[-1]

    def play_all(self, cards: Iterable[Card]) -> None:
        """Play cards in turn. The first that the rules forbid raises IllegalPlay and is not played."""
        # Every engine's line comes through here, which on an easy deal takes as long as to find it.
        hands, current, seats = self.hands, self.current, len(self.hands)
        seat, last = (self.leader + len(current)) % seats, (self.leader - 1) % seats
        unusual = self.covers or self.setup.draw
        out_of_reach = self._out_of_reach() if unusual else ()
        if current:
            led, best = _SUIT_OF[current[0]], winning_card(current)
            higher, winner = BEATEN_BY[best], (self.leader + current.index(best)) % seats
        for card in cards:
            hand = hands[seat]
            # A card that is held and follows suit needs no closer look.
            if not current:
                if card not in hand or card in out_of_reach or not all(hands):
                    self._check(card)
                led, best, higher, winner = _SUIT_OF[card], card, BEATEN_BY[card], seat
            else:
                if card not in hand or card in out_of_reach or not (card in led or hand.isdisjoint(led)):
                    self._check(card)
                if card in higher:
                    best, higher, winner = card, BEATEN_BY[card], seat
            hand.remove(card)
            current.append(card)
            if seat != last:
                seat = (seat + 1) % seats
                continue
            self.tricks.append(_new_tuple(Trick, (self.leader, tuple(current), winner, best)))
            current.clear()
            self.leader, seat, last = winner, winner, (winner - 1) % seats
            if unusual:
                self._draw_and_turn_up()
                out_of_reach = self._out_of_reach()

    def played_through(self, trick: int) -> Iterator[Self]:
        """The game after each legal way to play on until trick number `trick` is over."""
        if len(self.tricks) >= trick:
            yield self
            return
        for card in self.legal_cards():
            after = self.copy()
            after.play_all((card,))
            yield from after.played_through(trick)

    def hand_on(self, cards: Sequence[Card], step: int) -> None:
        """Move each seat's card `step` seats on. In JARVIS's piles the new card takes the old one's place."""
        seats = len(self.hands)
        for seat, card in enumerate(cards):
            self.hands[seat].remove(card)
            self.hands[(seat + step) % seats].add(card)
        if jarvis := self.setup.jarvis:
            swap = {cards[jarvis.seat]: cards[(jarvis.seat - step) % seats]}
            self.covers = {swap.get(top, top): swap.get(under, under) for top, under in self.covers.items()}

    def _out_of_reach(self) -> Collection[Card]:
        """The cards that are held but cannot be played in this trick: face down, or to be drawn after it."""
        face_down = self.covers.values()
        return (*face_down, *self.setup.draw) if self.setup.draw and not self.tricks else face_down

    def _draw_and_turn_up(self) -> None:
        if self.setup.draw and len(self.tricks) == 1:
            self.hand_on(self.setup.draw, 1)
        if self.covers:
            cards = self.tricks[-1].cards
            self.covers = {top: under for top, under in self.covers.items() if top not in cards}

    def _check(self, card: Card) -> None:
        if card in self.legal_cards():
            return
        cause, hint = self._objection(card)
        raise IllegalPlay(
            f"Trick {len(self.tricks) + 1}: {cause}",
            hint=hint,
            field=("tricks", len(self.tricks), len(self.current)),
        )

    def _objection(self, card: Card) -> tuple[str, str]:
        name = self.setup.name(self.turn)
        if self.over:
            return f"{card} comes after the last trick.", f"This deal has {len(self.tricks)} tricks."
        if card not in self.hands[self.turn]:
            holders = [self.setup.name(seat) for seat, hand in enumerate(self.hands) if card in hand]
            gone = "was played before" if card in self.setup.deck else "is not in this deck"
            where = f"is in {holders[0]}'s hand" if holders else gone
            return (
                f"it is {name}'s turn, but {card} {where}.",
                f"List a trick in play order, from its leader, here {self.setup.name(self.leader)}.",
            )
        if card not in self.face_up(self.turn):
            return f"{card} is still face down.", f"{name} shows {card_list(self.face_up(self.turn))}."
        if self.setup.draw and not self.tricks and card in self.setup.draw:
            return f"{card} is played, yet it is drawn from {name} after this trick.", "Check the draw."
        led = self.current[0].suit
        return (
            f"{name} plays {card} but must follow {led.word}.",
            f"{name} still holds {card_list(self.face_up(self.turn) & SUIT_CARDS[led])}.",
        )
