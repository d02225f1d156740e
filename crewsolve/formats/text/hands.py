"""The hands of a typed record. They are told by their heading or by their size."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from crewsolve.formats.text.cards import CARD_HINT, Cards
from crewsolve.formats.text.facts import Fact
from crewsolve.formats.text.findings import Findings
from crewsolve.formats.text.grammar import Meaning, meanings
from crewsolve.formats.text.lines import Line, excerpt
from crewsolve.formats.text.names import FULL_HAND
from crewsolve.formats.text.words import HANDS, TOKENS, Kind, kind_at, only
from crewsolve.model.cards import Card
from crewsolve.model.validation.shape import PILES_HINT
from crewsolve.support.errors import BadInput

_ROWS = meanings("face_up face_down")
_CONTENT = (*_ROWS, *meanings("cards holds gets piles rest none"))
_LABELS = meanings("player commander")
_OTHER_HEADINGS = meanings("tasks open tricks trick roles radio draw")


@dataclass
class TypedHand:
    line: Line
    name: str  # As the lexicon knows it; empty if the hand has none.
    is_jarvis: bool = False
    is_rest: bool = False
    cards: Cards = field(default_factory=list)
    covers: dict[Card, Card | None] = field(default_factory=dict)
    size: int | None = None  # Where it is said: "? (14 cards)".
    rows: dict[Meaning, Cards] = field(default_factory=dict)  # JARVIS's, if given face up and face down.

    @property
    def named(self) -> list[Card]:
        return [card for card in self.cards if card]

    def add(self, fact: Fact) -> None:
        for word in only(fact.words, Kind.NUMBER, *TOKENS):
            raise BadInput(f"{excerpt(word.text)} has no colour.", hint=CARD_HINT)
        if (self.is_rest and fact.cards) or (fact.meaning is Meaning.REST and self.cards):
            raise BadInput("This hand has both cards and 'rest'.", hint="Begin each hand with its name.")
        self.is_rest |= fact.meaning is Meaning.REST
        self.cards += fact.cards
        self.size = next((word.number for word in only(fact.words, Kind.SIZE)), self.size)
        pairs = self._pairs(fact)
        if self.is_jarvis:
            if any(top is None for top, _ in pairs):
                raise BadInput("JARVIS's face-up cards have to be known.", hint=PILES_HINT)
            self.covers |= {top: under for top, under in pairs if top}
        elif 2 * len(pairs) == len(self.cards) > 8 and not fact.has(Kind.COMMA) > fact.has(Kind.OVER):
            raise BadInput("Only JARVIS has its cards in piles.", hint="Call it JARVIS, or 'Robot (JARVIS)'.")

    def _pairs(self, fact: Fact) -> list[tuple[Card | None, Card | None]]:
        """Piles are pairs, as in P3/B4, "P3 on B4" or "P3 (B4)", or else a row up and a row down."""
        if fact.meaning in _ROWS:
            self.rows.setdefault(fact.meaning, []).extend(fact.cards)
            up, down = (self.rows.get(row, []) for row in _ROWS)
            return list(zip(up, down, strict=True)) if len(up) == len(down) else []
        words, pairs, taken = fact.words, [], -1
        for top, under in pairwise(index for index, word in enumerate(words) if word.kind is Kind.CARD):
            is_linked = kind_at(words, top + 1) in (Kind.SLASH, Kind.OVER, Kind.BRACKET)
            if top > taken and (is_linked or kind_at(words, under + 1) in (Kind.UNDER, Kind.FACE_DOWN)):
                pairs.append((words[top].card, words[under].card))
                taken = under
        return pairs


class HandReader:
    def __init__(self, robots: Sequence[str], findings: Findings) -> None:
        self.hands: list[TypedHand] = []
        self.left_over: bool | None = None  # Where a heading says so.
        self._robots, self._findings = robots, findings  # What the third hand of two players may be called.
        self._open: TypedHand | None = None  # The hand that cards without a name would add to.
        self._label: Fact | None = None  # A name on its own, or "Anna's hand", with no cards yet.
        self._is_headed, self._is_at_top = False, True

    def read(self, facts: Sequence[Fact]) -> list[Fact]:
        """Take the hands, and return the other facts. A heading stays in the place of each hand."""
        others = []
        shown = {fact.player for fact in facts if fact.meaning in _CONTENT and len(fact.cards) >= FULL_HAND}
        has_heading = any(fact.meaning is Meaning.HANDS and not fact.player for fact in facts)
        for fact in facts:
            if fact.meaning in _CONTENT and (hand := self._hand_for(fact, shown, has_heading)):
                with self._findings.at(fact.line):
                    hand.add(fact)
                self._open, self._label = hand, None
                others.append(Fact(Meaning.HANDS, fact.line, (), fact.sentence, hand.name))
            else:
                self._follow(fact)
                others.append(fact)
        return others

    def _follow(self, fact: Fact) -> None:
        has_cards = fact.items and not fact.is_bracketed
        if fact.meaning is Meaning.DOUBT:
            if fact.player and len(fact.cards) >= FULL_HAND:  # Its fault is told once, not at each mention.
                self._open = self._find(fact.player) or self._new(fact, fact.player)
        elif fact.meaning is Meaning.HANDS or (fact.meaning in _LABELS and fact.player and not fact.earlier):
            if fact.meaning is Meaning.HANDS:
                self._findings.places.setdefault(("hands",), fact.line.place)
                self.left_over = self.left_over if fact.has(Kind.HANDS) else fact.has(Kind.LEFT_OVER)
            self._label, self._open = fact if fact.player else None, None
            self._is_headed |= not fact.player
            is_blank = fact.line.text.endswith(":") and self._is_headed
            if fact.player and not self._find(fact.player) and (is_blank or fact.has(*HANDS)):
                self._new(fact, fact.player)
        elif fact.meaning in _OTHER_HEADINGS or has_cards or (fact.meaning is Meaning.WAY and self.hands):
            self._open, self._label, self._is_headed, self._is_at_top = None, None, False, False

    def _hand_for(self, fact: Fact, shown: set[str], has_heading: bool) -> TypedHand | None:
        """`shown` are the players who have a whole hand somewhere."""
        label, is_whole = self._label, len(fact.cards) >= FULL_HAND or fact.meaning is Meaning.REST
        name = fact.names[0] if fact.names else fact.player or (label.player if label else "")
        if fact.meaning in _ROWS:
            name = name or next(filter(self._find, self._robots), self._robots[0])
            return self._find(name) or self._new(fact, name)
        if not is_whole and (fact.is_bracketed or fact.has(Kind.GOAL, *TOKENS)):
            return None
        if not name and self._open and self._goes_on(self._open, fact):
            return self._open
        if not (name := name or (fact.line.speaker if is_whole else "")):
            is_hand = (self._is_headed and fact.cards) or (is_whole and self._is_at_top)
            return self._new(fact, "") if is_hand and not any(hand.name for hand in self.hands) else None
        is_its_own = label is not None and label.player == name and label.meaning is Meaning.HANDS
        if (hand := self._find(name)) and (is_its_own or (label and label.player == name and not hand.cards)):
            return hand
        if hand:
            return self._new(fact, name) if is_whole and self._is_headed else None  # Two with one name.
        if is_whole:
            is_hand = self._is_at_top or not has_heading or fact.meaning is not Meaning.CARDS
        else:
            is_hand = name not in shown and not has_heading and (label is not None or self._is_at_top)
        is_listed = self._is_headed and (is_whole or name not in shown)
        return self._new(fact, name) if is_hand or is_listed or is_its_own else None

    def _goes_on(self, hand: TypedHand, fact: Fact) -> bool:
        """Whether these cards are more of the hand above them, and not a trick or a task."""
        is_new = not any(set(fact.cards).intersection(each.named) for each in self.hands)
        room = 14 if hand is self.hands[0] or hand.is_jarvis else len(self.hands[0].cards) + 1
        fits = 0 < len(fact.cards) <= room - len(hand.cards)
        return bool(hand.name) and is_new and fits and not (hand.is_rest or fact.has(*TOKENS, Kind.BRACE))

    def _find(self, name: str) -> TypedHand | None:
        return next((hand for hand in self.hands if name and hand.name == name), None)

    def _new(self, fact: Fact, name: str) -> TypedHand:
        self.hands.append(TypedHand(fact.line, name, name in self._robots))
        return self.hands[-1]
