"""The rules of play: who holds a card, following suit, and who wins each trick."""

from crewsolve.cpsat.choices import Choices, Holds, chosen
from crewsolve.cpsat.formula import FALSE, TRUE, Formula, Literal, constant
from crewsolve.model.cards import CARDS, ROCKETS, Card, Suit
from crewsolve.model.game import Game
from crewsolve.model.tricks import Trick

Hand = dict[Card, Literal]

_BEATEN_BY = {
    card: [other for other in CARDS if other > card and other.suit in (card.suit, Suit.ROCKET)]
    for card in CARDS
}


class Play:
    """Every legal way to play the first `horizon` tricks. Its lists are by trick, from 0.

    Finished tricks of the record are there too, as constants, so that no goal has to know what is past.
    """

    def __init__(self, formula: Formula, choices: Choices, horizon: int) -> None:
        self.formula, self.choices, self.attempt = formula, choices, choices.attempt
        self.deck = sorted(self.attempt.deck)
        self.tricks = range(horizon)
        self.played: list[dict[Card, Literal]] = []  # The card is in this trick.
        self.gone: list[dict[Card, Literal]] = []  # The card is in this trick or an earlier one.
        self.takes: list[dict[Card, Literal]] = []  # The card wins this trick.
        self.wins: list[list[Literal]] = []  # The seat wins this trick.
        # The rest are for open tricks only.
        self.led: dict[int, list[Literal]] = {}  # By trick, then suit.
        self.plays_suit: dict[tuple[int, int, Suit], Literal] = {}  # By trick, seat and suit.
        self._plays: list[list[Hand]] = []  # The seat plays the card in this trick.

        start, self._game = Game.at_start(self.attempt), Game(self.attempt)
        self.hands = self._hands_after_pass(start)  # Whether a seat has the card, or had it and played it.
        self._piles = dict(start.covers)
        for trick in self.tricks:
            if trick < len(self._game.tricks):
                self._add_finished(self._game.tricks[trick])
            else:
                self._add_open(trick)
            if trick == 0 and self.attempt.draw:
                self._draw(self.attempt.draw)
        if self.to_the_end:
            self._empty_the_hands()

    @property
    def to_the_end(self) -> bool:
        """Whether the horizon takes in the last trick."""
        return len(self.tricks) == self.attempt.total_tricks

    def leads(self, trick: int) -> list[Literal]:
        """For each seat, whether it leads this trick."""
        if trick:
            return self.wins[trick - 1]
        return [constant(seat == self.attempt.commander) for seat in range(self.attempt.seats)]

    def plays_one_of(self, trick: int, seat: int, cards: frozenset[Card], turn: int | None = None) -> Literal:
        """Whether the seat plays one of `cards` to this trick and, if `turn` is given, in that place."""
        seats, finished = self.attempt.seats, self._game.tricks
        if (in_turn := TRUE if turn is None else self.leads(trick)[(seat - turn) % seats]) == FALSE:
            return FALSE
        if trick < len(finished):
            return constant(finished[trick].cards[(seat - finished[trick].leader) % seats] in cards)
        options = self._plays[trick - len(finished)][seat]
        return self.formula.both(self.formula.any_of([options[it] for it in options if it in cards]), in_turn)

    def _hands_after_pass(self, start: Game) -> list[Hand]:
        hands = [dict.fromkeys(sorted(hand), TRUE) for hand in start.hands]
        if direction := self.choices.direction:
            for seat in range(len(hands)):
                for card, passed in self.choices.passes(seat).items():
                    hands[seat][card] = ~passed
                    hands[(seat + direction.step) % len(hands)][card] = passed
        return hands

    def _draw(self, drawn: tuple[Card, ...]) -> None:
        for seat, card in enumerate(drawn):
            self.hands[(seat + 1) % len(drawn)][card] = self.hands[seat].pop(card)
        if jarvis := self.attempt.jarvis:
            lost, received = drawn[jarvis.seat], drawn[jarvis.seat - 1]
            self._piles = {top: received if under is lost else under for top, under in self._piles.items()}

    def _gone_so_far(self) -> dict[Card, Literal]:
        return self.gone[-1] if self.gone else dict.fromkeys(self.deck, FALSE)

    def _add_finished(self, trick: Trick) -> None:
        self.played.append({card: constant(card in trick.cards) for card in self.deck})
        self.gone.append(self._gone_so_far() | dict.fromkeys(trick.cards, TRUE))
        self.takes.append({card: constant(card is trick.winning_card) for card in self.deck})
        self.wins.append([constant(seat == trick.winner) for seat in range(self.attempt.seats)])

    def _add_open(self, trick: int) -> None:
        formula, gone = self.formula, self._gone_so_far()
        face_down = self._face_down(gone)
        on_table = self._game.current if trick == len(self._game.tricks) else []
        barred = self.attempt.draw or () if trick == 0 else ()
        played = {
            card: TRUE
            if card in on_table
            else FALSE
            if gone[card] == TRUE or card in barred
            else formula.new()
            for card in self.deck
        }
        plays = [{card: formula.both(played[card], has) for card, has in hand.items()} for hand in self.hands]
        for options in plays:
            formula.exactly_one(options.values())
        for card, hidden in face_down.items():
            formula.require(~hidden, ~played[card])
        self._follow_suit(trick, plays, face_down)
        self._find_winner(played, plays, self.led[trick])
        self._plays.append(plays)
        self.played.append(played)
        self.gone.append({card: formula.the_one_of((gone[card], played[card])) for card in self.deck})

    def _face_down(self, gone: dict[Card, Literal]) -> dict[Card, Literal]:
        """For the lower card of each of JARVIS's piles, whether it is still covered."""
        formula, jarvis, direction = self.formula, self.attempt.jarvis, self.choices.direction
        if not jarvis or not direction:
            return {under: ~gone[top] for top, under in self._piles.items()}
        # The card that JARVIS receives covers the pile from which it passed.
        given, received = self.choices.passes(jarvis.seat), self.choices.passes(jarvis.seat - direction.step)
        new_top_gone = formula.any_of([formula.both(passed, gone[card]) for card, passed in received.items()])
        face_down = {}
        for top, under in self._piles.items():
            replaced = given.get(top, FALSE)
            ways = formula.both(~replaced, gone[top]), formula.both(replaced, new_top_gone)
            face_down[under] = ~formula.any_of(ways)
        return face_down

    def _follow_suit(self, trick: int, plays: list[Hand], face_down: dict[Card, Literal]) -> None:
        """The leader's card sets the suit, and whoever has a card of it face up plays one."""
        formula, gone = self.formula, self._gone_so_far()
        leads = self.leads(trick)
        led = self.led[trick] = formula.one_of(len(Suit))
        for seat, hand in enumerate(self.hands):
            for suit in Suit:
                cards = [card for card in hand if card.suit is suit]
                follows = formula.the_one_of([plays[seat][card] for card in cards])
                self.plays_suit[trick, seat, suit] = follows
                formula.require(~leads[seat], ~follows, led[suit])
                formula.require(~leads[seat], ~led[suit], follows)
                for card in cards:
                    formula.require(~led[suit], follows, ~hand[card], gone[card], face_down.get(card, FALSE))

    def _find_winner(self, played: dict[Card, Literal], plays: list[Hand], led: list[Literal]) -> None:
        """Exactly one card takes the trick, and no card may do so that another one beats."""
        formula = self.formula
        live = [card for card in self.deck if played[card] != FALSE]
        takes = dict.fromkeys(self.deck, FALSE) | dict(zip(live, formula.one_of(len(live)), strict=True))
        for card in live:
            could_win = [played[card]] if card in ROCKETS else [played[card], led[card.suit]]
            formula.implies(takes[card], could_win)
            formula.implies(takes[card], [~played[other] for other in _BEATEN_BY[card] if other in played])
        wins = formula.one_of(len(plays))
        for hand, options, winner in zip(self.hands, plays, wins, strict=True):
            for card, has in hand.items():
                formula.require(~takes[card], ~has, winner)
                formula.require(~winner, ~options[card], takes[card])
        self.takes.append(takes)
        self.wins.append(wins)

    def _empty_the_hands(self) -> None:
        """Redundant: only a hand with a card more than there are tricks keeps one back."""
        spare = [len(dealt) > len(self.tricks) for dealt in self.attempt.hands]
        for hand, keeps_one in zip(self.hands, spare, strict=True):
            if keeps_one:
                self.formula.exactly_one(
                    [self.formula.both(has, ~self.gone[-1][c]) for c, has in hand.items()]
                )
            else:
                for card, has in hand.items():
                    self.formula.require(~has, self.gone[-1][card])

    def read(self, holds: Holds) -> list[Card]:
        """The cards of a solution in play order, from trick 1."""
        line = [card for trick in self._game.tricks for card in trick.cards]
        leader = self._game.leader
        for trick, plays in enumerate(self._plays, len(self._game.tricks)):
            for options in plays[leader:] + plays[:leader]:
                line.append(next(card for card, literal in options.items() if holds(literal)))
            leader = chosen(self.wins[trick], holds)
        return line if self._plays else self.attempt.plays
