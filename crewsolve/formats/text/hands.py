"""The hands of a typed record. They are told by their size, and their labels say who plays."""

from dataclasses import dataclass, field

from crewsolve.formats.text.cards import Cards, only_cards
from crewsolve.formats.text.findings import Statement
from crewsolve.formats.text.lexicon import Lexicon
from crewsolve.formats.text.lines import Line
from crewsolve.formats.text.names import JARVIS, aliases_in, marks_jarvis, name_in
from crewsolve.formats.text.vocabulary import Kind, number_in
from crewsolve.formats.text.words import (
    PUNCTUATION,
    Word,
    Words,
    before_first,
    bracketed,
    has,
    kind_at,
    named_cards,
    only,
    outside_brackets,
    split,
    without,
)
from crewsolve.model.cards import Card
from crewsolve.model.validation.shape import PILES_HINT
from crewsolve.support.errors import BadInput

CONTENT = (Kind.CARD, Kind.MISTYPED, Kind.REST)
FULL_HAND = 7  # No trick has this many cards, and few players have as many tasks.
LONGEST_HAND = 14

# Before the cards, these show that a line is about something else.
_NOT_OF_A_HAND = (
    *(
        Kind.TRICK,
        Kind.TRICKS,
        Kind.TASKS,
        Kind.OPEN,
        Kind.DISTRESS,
        Kind.DRAW,
        Kind.RADIO,
        Kind.NOTES,
        Kind.MISSION,
    ),
    *(Kind.PLAYS, Kind.LEADS, Kind.LED_BY, Kind.WINS, Kind.WON_BY, Kind.TAKES, Kind.MUST_WIN, Kind.GIVES),
)


@dataclass
class TypedHand:
    line: Line
    name: str  # As the lexicon knows it; empty if the hand has none.
    is_jarvis: bool = False
    is_rest: bool = False
    cards: Cards = field(default_factory=list)
    covers: dict[Card, Card | None] = field(default_factory=dict)
    size: int | None = None  # Where it is said: "? (14 cards)".
    rows: dict[Kind, Cards] = field(default_factory=dict)  # JARVIS's, if given face up and face down.

    @property
    def named(self) -> list[Card]:
        return [card for card in self.cards if card]

    def add(self, words: Words) -> None:
        """Add the cards among these words."""
        words = without_asides(_with_slashes(words) if self.is_jarvis else words)
        cards = only_cards(words)
        for index, word in enumerate(words):  # A void is marked, as in "blue -", or stands apart.
            if word.kind is Kind.SUIT and kind_at(words, index + 1) is Kind.CARD:
                raise BadInput(f"{word.text} has no number.", hint="For a suit without cards, write: blue -")
        if (self.is_rest and cards) or (has(words, Kind.REST) and self.cards):
            cause = f"{self.name or 'This hand'} has both cards and 'rest'."
            raise BadInput(cause, hint="Begin each hand with a name and a colon.")
        self.is_rest |= has(words, Kind.REST) and not cards
        self.cards += cards
        for count in only(words, Kind.COUNT):
            self.size = number_in(count.text)
        if self.is_jarvis:
            self._add_piles(words)
        elif len(cards) > 8 and _are_piles(_with_slashes(words)):
            hint = f"Call this hand JARVIS, or '{self.name or 'Robot'} (JARVIS)'."
            raise BadInput("Only JARVIS has its cards in piles.", hint=hint)

    def _add_piles(self, words: Words) -> None:
        """Piles are pairs, as in P3/B4, "P3 on B4" or "P3 (B4)", or else a row up and a row down."""
        links = (Kind.SLASH, Kind.OVER, Kind.UNDER, Kind.BRACKET, Kind.TO, Kind.TOKEN)
        layers = {Kind.FACE_UP: Kind.FACE_UP, Kind.FACE_DOWN: Kind.FACE_DOWN}
        row, pairs = self._last_row(), []
        kept = [
            word
            for word in words
            if word.kind in (Kind.CARD, Kind.POSITION, Kind.COMMA, Kind.COLON, *links, *layers)
        ]
        for index, word in enumerate(kept):
            if (
                word.kind in layers
                or word.kind is Kind.POSITION
                or (word.kind is Kind.UNDER and not _is_link(kept, index))
            ):
                row = (
                    Kind.FACE_UP
                    if word.kind is Kind.FACE_UP or word.text.lower() == "top"
                    else Kind.FACE_DOWN
                )
                self.rows.setdefault(row, [])
            elif word.kind is Kind.CARD and row:
                self.rows[row].append(word.card)
            elif word.kind in links and _is_link(kept, index):
                pair = kept[index - 1].card, kept[index + 1].card
                pairs.append(pair[::-1] if word.kind is Kind.UNDER else pair)
        up, down = self.rows.get(Kind.FACE_UP, []), self.rows.get(Kind.FACE_DOWN, [])
        if up and len(up) == len(down):
            pairs = list(zip(up, down, strict=True))
        if any(top is None for top, _ in pairs):
            raise BadInput("JARVIS's face-up cards have to be known.", hint=PILES_HINT)
        self.covers |= {top: under for top, under in pairs if top}

    def _last_row(self) -> Kind | None:
        return next(reversed(self.rows), None)


def _are_piles(words: Words) -> bool:
    kinds = [word.kind for word in only(words, Kind.CARD, Kind.SLASH)]
    return kinds == [Kind.CARD, Kind.SLASH, Kind.CARD] * (len(kinds) // 3)


def _with_slashes(words: Words) -> list[Word]:
    """One card in brackets lies under the card before it, whatever the words: "P3 (over B4)".

    So does the second of "P3 with B4 under it".
    """
    plain: list[Word] = []
    words = list(words)
    for index in range(2, len(words)):
        kinds = [kind_at(words, index + step) for step in range(-3, 2)]
        is_pair = kinds[1:3] == [Kind.CARD, Kind.CARD] and Kind.CARD not in (kinds[0], kinds[4])
        if is_pair and kinds[3] in (Kind.UNDER, Kind.FACE_DOWN) and kinds[4] is not Kind.COLON:
            words[index - 1 : index + 1] = words[index]._replace(kind=Kind.SLASH), words[index - 1]
    for run, is_inside in bracketed(words):
        cards = only(run, Kind.CARD)
        is_beneath = is_inside and len(cards) == 1 and kind_at(plain, len(plain) - 1) is Kind.CARD
        is_up = has(run, Kind.FACE_UP, Kind.POSITION)
        plain += [run[0]._replace(kind=Kind.SLASH), *cards] if is_beneath and not is_up else run
    return plain


def _is_heading(label: Words, cards: int) -> bool:
    """Whether a label is no name. Before a whole hand, only the form's own headings are none."""
    words = outside_brackets(label)
    if cards >= FULL_HAND and len(words) == 1 and words[0].kind not in (Kind.TRICK, Kind.TRICKS, Kind.TASKS):
        return words[0].text.lower() in ("open", "hand", "hands", "cards", "played", "play", "deal", "dealt")
    return has(words, *_NOT_OF_A_HAND, Kind.PLAYERS, Kind.ATTEMPT, Kind.RESULT)


def _is_link(words: Words, index: int) -> bool:
    return kind_at(words, index - 1) is Kind.CARD is kind_at(words, index + 1)


def without_asides(words: Words) -> list[Word]:
    """The words less brackets that hold a remark or a count, such as "(has R4)" and "(10)"."""
    kept: list[Word] = []
    for run, is_inside in bracketed(words):
        is_remark = has(run, Kind.OTHER, Kind.HOLDS, Kind.COMMANDER, Kind.NO) and len(named_cards(run)) < 3
        if not (is_inside and (is_remark or (has(run, Kind.NUMBER) and not has(run, Kind.CARD)))):
            kept += run
    return kept


class HandList:
    """The hands so far, and whether a sentence adds to them."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.hands: list[TypedHand] = []
        self.expected = 3  # How many hands an earlier look found.
        self._has_full_hands = lexicon.spelling.has_full_hands

    def of(self, name: str) -> TypedHand | None:
        return next((hand for hand in self.hands if name and hand.name == name), None)

    def new_names(self, line: Line, words: Words) -> list[tuple[str, list[str]]]:
        """The names, with their aliases, that a sentence would bring in if it were one of hands."""
        names = []
        for label, content in _labelled(words):
            whole, inner = before_first(label, Kind.COLON), label[len(before_first(label, Kind.COLON)) + 1 :]
            second = "" if has(inner, Kind.ME) else name_in(inner, line.text, is_whole=False)
            is_sentence = has(inner, Kind.HOLDS, Kind.COLON, Kind.HANDS) and second[:1].isupper()
            if len(whole) == len(label):
                part, name = list(label), name_in(label, line.text, is_whole=False)
            elif is_sentence or has(inner, Kind.NAME) or _is_heading(whole, len(named_cards(content))):
                part, name = inner, second
            else:
                part, name = list(whole), name_in(whole, line.text, is_whole=True)
            if name and not has(outside_brackets(part), Kind.NAME):
                names.append((name, aliases_in(part, line.text)))
        return names

    def accepts(self, words: Words, name: str, *, under_heading: bool, in_block: bool) -> bool:
        """Whether the words are a hand, or more of one. `in_block` is that nothing has come between."""
        words = without_asides(before_first(words, Kind.TASKS) if has(words, Kind.CARD) else words)
        if not (groups := _labelled(words)):
            return False
        label, content = groups[0]
        size, cards = len(only(content, *CONTENT)), named_cards(content)
        if size >= FULL_HAND and has(label[-1:], Kind.HOLDS, Kind.GETS):
            label = split(label, Kind.COMMA, Kind.COLON)[-1]  # "Going round, Anna was dealt ..."
        signs = [word for word in without(label, *PUNCTUATION) if word.kind in _NOT_OF_A_HAND]
        if signs and not (
            size >= FULL_HAND - 2 and all(word.text.lower().startswith("show") for word in signs)
        ):
            return False
        if has(words, Kind.ASIDE) and not name and size < 4:
            return False
        held = [card for hand in self.hands for card in hand.named]
        is_mostly_held = 2 * len(set(cards).intersection(held)) > len(cards)
        if (hand := self.of(name)) or (not name and self.hands and self.hands[-1].name):
            hand = hand or self.hands[-1]
            is_row = hand.is_jarvis and has(label, Kind.FACE_UP, Kind.FACE_DOWN, Kind.UNDER, Kind.POSITION)
            has_room = in_block and hand is self.hands[-1] and self._has_room(hand, size, under_heading)
            return is_row or (
                has_room and not is_mostly_held and not has(content, Kind.TOKEN, Kind.NAME) > (size > 3)
            )
        if len(self.hands) >= 3 and is_mostly_held and not (under_heading and size >= FULL_HAND):
            return False
        if under_heading and in_block:
            return len(self.hands) < 5 or size >= FULL_HAND
        is_unseen = not cards and len(without(words, *PUNCTUATION, Kind.COUNT, Kind.HOLDS, Kind.CARD)) <= 3
        if size >= FULL_HAND or (name and is_unseen):
            return bool(name) or not any(hand.name for hand in self.hands)
        if not name or has(content, Kind.WINS, Kind.WON_BY) or len(only(words, Kind.OTHER)) > size:
            return False
        if not in_block:
            return not self._has_full_hands and has(label, Kind.HOLDS, Kind.HANDS, Kind.LEFT)
        if self.hands:
            return size >= len(self.hands[0].cards) - 2 or (
                len(self.hands[0].cards) < FULL_HAND and len(self.hands) < 3
            )
        is_first_row = has(label, Kind.FACE_UP) or size > 3
        return is_first_row or (not self._has_full_hands and not has(content, Kind.TOKEN))

    def _has_room(self, hand: TypedHand, size: int, under_heading: bool) -> bool:
        others = [len(other.cards) for other in self.hands if other is not hand and other.named]
        most = max(others) + 2 if others and not hand.is_jarvis else LONGEST_HAND
        is_unseen = hand.is_rest or hand.cards == [None]
        return not is_unseen and len(hand.cards) + size <= most + 4 * under_heading * (
            len(hand.cards) < most - 2
        )

    def add(self, statement: Statement) -> None:
        """Take the hands of a statement that `accepts` agreed to."""
        for label, content in _labelled(statement.words) or [(statement.words, [])]:
            names = only(before_first(label, Kind.BRACKET), Kind.NAME) or only(label, Kind.NAME)
            name = names[-1].name if names else statement.subject
            hand = self.of(name) or (
                self.hands[-1] if not name and self.hands and self.hands[-1].name else None
            )
            if hand is None:
                self.start(statement.line, name, is_jarvis=marks_jarvis(label))
            head = before_first(label, Kind.COLON)
            (hand or self.hands[-1]).add(
                [*without(head, Kind.NUMBER, Kind.SUIT), *label[len(head) :], *content]
            )

    def start(self, line: Line, name: str, *, is_jarvis: bool = False) -> None:
        seat = len(self.hands)
        if not name or name.lower() == f"seat {seat}":
            self.lexicon.add(f"Seat {seat}", [str(seat)])
        if not name and self.lexicon.find(f"Player {seat + 1}") is None:
            self.lexicon.add(f"Seat {seat}", [f"Player {seat + 1}"])
        self.hands.append(TypedHand(line, name, is_jarvis or name.upper() == JARVIS))


def _labelled(words: Words) -> list[tuple[list[Word], list[Word]]]:
    """Each hand of a sentence: the words before its cards, and the rest."""
    groups: list[tuple[list[Word], list[Word]]] = []
    gap: list[Word] = []
    for run, is_inside in bracketed(words):
        for word in run:
            if word.kind not in CONTENT or (
                is_inside and not groups and len(named_cards(run)) < 2 and len(run) > 3
            ):
                gap.append(word)
                continue
            start = _start_of_label(gap) if groups else 0
            if groups:
                groups[-1][1].extend(gap[:start])
            if start is not None:
                groups.append((gap[start:], []))
            groups[-1][1].append(word)
            gap = []
    if groups:
        groups[-1][1].extend(gap)
    return groups


def _start_of_label(gap: list[Word]) -> int | None:
    """Where a new hand's label begins among the words between two cards, if one does."""
    depth = 0
    for index, word in enumerate(gap):
        depth += (word.kind is Kind.BRACKET) - (word.kind is Kind.END_BRACKET)
        is_new = word.kind in (Kind.OTHER, Kind.ME) and kind_at(gap, index + 1) is not Kind.NUMBER
        is_marked = word.text[:1].isupper() or has(gap[index:], Kind.COLON, Kind.HOLDS)
        is_marked |= index == 1 and [each.kind for each in gap] == [Kind.COMMA, Kind.OTHER, Kind.DASH]
        if depth <= 0 and (
            word.kind is Kind.NAME
            or (is_new and is_marked)
            or (word.kind is Kind.OTHER and has(gap[index:], Kind.COLON))
        ):
            return index
    return None
