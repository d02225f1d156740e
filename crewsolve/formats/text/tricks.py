"""The tricks of a typed record."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from crewsolve.formats.text.cards import CARD_HINT, Cards
from crewsolve.formats.text.facts import Fact
from crewsolve.formats.text.findings import Findings, NotUnderstood
from crewsolve.formats.text.grammar import Meaning
from crewsolve.formats.text.lines import Line, excerpt
from crewsolve.formats.text.names import Players
from crewsolve.formats.text.words import Kind, kind_at, kinds, only
from crewsolve.model.cards import Card
from crewsolve.records.record import RecordedTrick
from crewsolve.support.errors import BadInput

FORGOTTEN_TRICK = "For a trick that nobody remembers, write a ? for each card."
_SURE = kinds("SORRY CORRECTION PLAYS LEADS")  # Without one, "P8 not P9" may be advice.


@dataclass
class TypedTrick:
    line: Line
    sentence: int
    cards: Cards = field(default_factory=list)
    ordered: bool = True
    leader: int | None = None
    winner: int | None = None

    @property
    def named(self) -> list[Card]:
        return [card for card in self.cards if card]


class TrickReader:
    def __init__(self, players: Players, findings: Findings, earlier: int = 0) -> None:
        self.tricks: list[TypedTrick] = []
        self.played_by: dict[Card, int] = {}
        self.starts_at = earlier + 1  # The number of the first trick, which in an endgame is not 1.
        self.by_seat = False  # Whether each trick is said to be in the order of the seats.
        self._players, self._findings = players, findings
        self._title: Fact | None = None  # "Trick 3", with no cards yet.
        self._leader: int | None = None
        self.last_line: Line | None = None  # Of the last cards.
        self._is_unordered = False

    def read(self, facts: Sequence[Fact]) -> tuple[RecordedTrick, ...]:
        if not self._read_by_player([fact for fact in facts if fact.cards]):
            for fact in facts:
                with self._findings.at(fact.line):
                    self._add(fact)
        for index, trick in enumerate(self.tricks):
            self._findings.places["tricks", index] = trick.line.place
        return tuple(
            RecordedTrick(tuple(each.cards), each.ordered, each.leader, each.winner) for each in self.tricks
        )

    def _read_by_player(self, facts: Sequence[Fact]) -> bool:
        """A line for each player, such as "Anna played: G9 P2 R3", has a card of each trick."""
        is_each = sorted(fact.player for fact in facts) == sorted(self._players.typed)
        if not (is_each and all(fact.meaning is Meaning.PLAYS and fact.cards[1:] for fact in facts)):
            return False
        for place in range(max((len(fact.cards) for fact in facts), default=0)):
            plays = [(fact.cards[place], fact.player) for fact in facts if fact.cards[place:]]
            self.tricks.append(TypedTrick(facts[0].line, facts[0].sentence, [card for card, _ in plays]))
            self.played_by |= {card: self._players.seat(name) for card, name in plays if card}
        self.by_seat = True
        return True

    def _add(self, fact: Fact) -> None:
        if fact.meaning in (Meaning.TRICK, Meaning.ITEM):
            self._title = fact if fact.meaning is Meaning.TRICK else self._title or fact
        elif fact.meaning is Meaning.LEADER:
            self._leader = self._players.seat(fact.names[0])
        elif fact.meaning is Meaning.TURN and self.tricks and self.tricks[-1].cards[1:][-1:] == [None]:
            self.tricks[-1].cards.pop()  # The card that is asked for.
        elif fact.meaning is Meaning.UNORDERED:
            if self.last_line is fact.line:
                self.tricks[-1].ordered = False
            self._is_unordered |= self.last_line is not fact.line
        elif fact.meaning in (Meaning.WINNER, Meaning.PLAYER):
            self._set_winner(fact.who, fact)
        elif fact.meaning is Meaning.REPLACE:
            self._replace(fact)
        elif fact.cards:
            self._add_cards(fact)

    def _add_cards(self, fact: Fact) -> None:
        for word in only(fact.words, Kind.NUMBER, Kind.TOKEN, Kind.NTH, Kind.LAST):
            raise BadInput(f"{excerpt(word.text)} has no colour.", hint=CARD_HINT)
        words, seats = list(fact.words), len(self._players)
        places = [index for index, word in enumerate(words) if word.kind is Kind.CARD]
        is_round = words[places[0]].text.upper() == f"R{len(self.tricks) + 1}" and not self._title
        places = places[1:] if is_round and len(places) == seats + 1 else places  # "R1" for round 1.
        if self._begins_a_trick(fact, len(places)):
            self._begin(fact)
        elif fact.has(Kind.BRACE):
            raise BadInput("Only a part of this trick is in braces.", hint="Put all of it in braces.")
        trick = self.tricks[-1]
        after = next((word.name for word in only(words[places[-1] :], Kind.PLAYER)), "")
        player = fact.player or (after if len(places) == 1 else "")
        is_label = fact.text == fact.line.text and fact.has(Kind.COLON) and not fact.line.is_by_seat
        if player and not trick.cards and (fact.meaning is Meaning.LEADS or len(places) > 1 or is_label):
            trick.leader = self._players.seat(player)
        elif player and (card := words[places[0]].card):
            self.played_by[card] = self._players.seat(player)
            self._findings.places["played", card.name] = fact.line.place
        for index in places:
            if len(self.tricks[-1].cards) == seats and kind_at(words, index - 1) is not Kind.CARD:
                self._begin(fact)
            self.tricks[-1].cards.append(words[index].card)
        self.last_line, self.by_seat = fact.line, self.by_seat or fact.line.is_by_seat
        if after and len(places) > 1:
            self._set_winner(after, fact)

    def _begins_a_trick(self, fact: Fact, count: int) -> bool:
        if not self.tricks or len(self.tricks[-1].cards) >= len(self._players):
            return True
        if self._title and self._title.number == self.starts_at + len(self.tricks) - 1 and count == 1:
            self._title = None  # A table may repeat the trick's number for each card.
        is_new_row = fact.line is not self.last_line and count > 1
        return bool(self._title) or fact.meaning is Meaning.LEADS or is_new_row

    def _begin(self, fact: Fact) -> None:
        number, due = self._title and self._title.number, self.starts_at + len(self.tricks)
        is_ordered = not (fact.has(Kind.BRACE) or self._is_unordered)
        self.tricks.append(TypedTrick(fact.line, fact.sentence, [], is_ordered, self._leader))
        self._title = self._leader = None
        if number and len(self.tricks) == 1:
            self.starts_at = number
        elif number and number != due:
            cause = f"This is numbered {number}, but it is trick {due}."
            self._findings.fault(fact.line, cause, FORGOTTEN_TRICK)

    def _set_winner(self, name: str, fact: Fact) -> None:
        index = (fact.number or 0) - self.starts_at if fact.has(Kind.TRICK) else len(self.tricks) - 1
        if not 0 <= index < len(self.tricks):
            raise NotUnderstood(f"{excerpt(fact.text)} is about no trick.", hint="Give its cards first.")
        if name:
            if self.tricks[index].winner not in (None, seat := self._players.seat(name)):
                raise BadInput("This trick is given two winners.", hint="Keep one.")
            self.tricks[index].winner = seat

    def _replace(self, fact: Fact) -> None:
        """Follow "Anna played Y4, not Y9", unless the tricks have it so already."""
        (new, old), played = fact.cards, [card for trick in self.tricks for card in trick.named]
        if new in played and old not in played and fact.has(Kind.PLAYS, Kind.LEADS):
            return
        if not (new and old and old in played and fact.has(*_SURE)) or new in played:
            raise NotUnderstood(f"It is not clear what {excerpt(fact.text)} changes.", hint="Mend the line.")
        for trick in self.tricks:
            trick.cards = [new if card is old else card for card in trick.cards]
        if old in self.played_by:
            self.played_by[new] = self.played_by.pop(old)
        elif fact.player:
            self.played_by[new] = self._players.seat(fact.player)


def read_played(facts: Sequence[Fact], players: Players, findings: Findings) -> dict[Card, int]:
    """Who played which card, from lines such as "West: G8"."""
    played: dict[Card, int] = {}
    for fact in facts:
        with findings.at(fact.line):
            for card in filter(None, fact.cards):
                played[card] = players.seat(fact.who)
                findings.places["played", card.name] = fact.line.place
    return played
