"""The hands of a typed attempt, and finding a player by name."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches

from crewsolve.formats.text.cards import (
    Cards,
    are_cards,
    excerpt,
    is_rest,
    is_suit,
    read_cards,
    read_piles,
)
from crewsolve.formats.text.lines import (
    JARVIS,
    Line,
    is_misspelt_heading,
    read_literal,
    read_name,
    trimmed,
    unknown_heading,
)
from crewsolve.model.cards import Card
from crewsolve.support.errors import BadInput

_MARKED = re.compile(r"(.*\S)\s*\((jarvis|commander)\)", re.IGNORECASE)


@dataclass
class TypedHand:
    line: Line
    name: str
    has_own_name: bool  # Not just "Seat 0", which is what a seat without a name is called.
    is_jarvis: bool = False
    is_commander: bool = False
    is_rest: bool = False
    cards: Cards = field(default_factory=list)
    covers: dict[Card, Card] = field(default_factory=dict)


class Players:
    """The names at a table, clockwise."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = list(names)

    def find(self, typed: str) -> int | None:
        literal = read_literal(typed)
        if literal in self.names:
            return self.names.index(literal)
        keys = [_key(name) for name in self.names]
        wanted = _key(typed if literal is None else literal)
        return next((keys.index(key) for key in (wanted, f"seat {wanted}") if key in keys), None)

    def seat(self, typed: str) -> int:
        if (seat := self.find(typed)) is not None:
            return seat
        close = get_close_matches(read_name(typed)[:40], self.names, n=1)
        hint = f"Did you mean {close[0]}?" if close else f"The players are {', '.join(self.names)}."
        cause = f"There is no player {excerpt(typed)}." if typed.strip() else "A name is needed here."
        raise BadInput(cause, hint=hint if self.names else "Give the hands.")

    def labelled(self, line: Line) -> Line:
        """The line with a name that lacks its colon, as in "North G4", made its label."""
        if line.label is None:
            for gap in list(re.finditer(r"[\s,;=]+", line.text[:200]))[:4][::-1]:
                name, after = line.text[: gap.start()], trimmed(line.text[gap.end() :])
                if not name.isdigit() and not are_cards(line.text) and self.find(name) is not None:
                    return line._replace(label=name, text=after)
        return line

    def owner(self, line: Line) -> int:
        """The seat that a line's label names. A label with nothing after it is more likely a heading."""
        assert line.label is not None
        if not line.text and self.find(line.label) is None:
            raise unknown_heading(line)
        return self.seat(line.label)


def _key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).upper().casefold().split())


def read_hands(lines: list[Line]) -> list[TypedHand]:
    """A hand for each name. Lines without one go on with the hand above, unless no hand has a name."""
    if all(line.label is None for line in lines):
        lines = list(map(_name_without_colon, lines))
    hands: list[TypedHand] = []
    for line in lines:
        if line.label is not None or not hands or hands[-1].line.label is None:
            if (len(hands) == 5 and not are_cards(line.text)) or is_misspelt_heading(line):
                raise unknown_heading(line)
            hands.append(_empty_hand(line, len(hands)))
        above = hands[-1].line
        if (
            above is not line
            and not above.text
            and not hands[-1].cards
            and not re.search("[0-9?]|(?i:rest)", line.text)
        ):
            raise unknown_heading(above)
        with line.blamed():
            _add_cards(hands[-1], line)
    if rests := [hand for hand in hands if hand.is_rest][1:]:
        raise rests[0].line.fault("Only one hand may be 'rest'.", "Type this hand's cards.")
    if others := [hand for hand in hands if hand.is_jarvis][1:]:
        raise others[0].line.fault("Only one hand can be JARVIS's.")
    if len(hands) > 3:
        for hand in hands:
            hand.is_jarvis = bool(hand.covers)  # At a larger table, Jarvis is just a name.
    return hands


def _name_without_colon(line: Line) -> Line:
    found = re.fullmatch(r"([^\W\d_]{2,})[\s,;=]+(.+)", line.text)
    if found and not is_suit(found[1]) and not is_rest(line.text):
        return line._replace(label=found[1], text=found[2])
    return line


def _empty_hand(line: Line, seat: int) -> TypedHand:
    label, mark = line.label or f"Seat {seat}", ""
    if marked := _MARKED.fullmatch(label[-2000:]):
        label, mark = label[: marked.end(1) - len(marked[0])], marked[2].lower()
    is_jarvis = mark == "jarvis" or label.upper() == JARVIS
    is_usual = label.upper() == JARVIS or (label.lower() == f"seat {seat}" and not is_jarvis)
    return TypedHand(line, read_name(label), not is_usual, is_jarvis, mark == "commander")


def _add_cards(hand: TypedHand, line: Line) -> None:
    if hand.is_rest or (is_rest(line.text) and hand.cards):
        raise BadInput(
            f"{hand.name} has both cards and 'rest'.", hint="Begin each hand with a name and a colon."
        )
    if is_rest(line.text):
        hand.is_rest = True
    elif hand.is_jarvis:
        covers, cards = read_piles(line.text)
        hand.covers |= covers
        hand.cards += cards
    elif line.label and line.text and not re.search(r"[0-9?]|^\W+$|^(?i:none|empty|keine|leer)$", line.text):
        raise unknown_heading(line) if line.label.islower() else _no_cards(line)
    else:
        cards_ = read_cards(line.text)
        if line.text.count("/") > 4 and 2 * line.text.count("/") == len(cards_):
            hint = f"Call this hand JARVIS, or '{hand.name} (JARVIS)'."
            raise BadInput("Only JARVIS has its cards in piles.", hint=hint)
        hand.cards += cards_


def _no_cards(line: Line) -> BadInput:
    return BadInput(f"{excerpt(line.text)} is not a hand.", hint="Type cards such as P2 B6, or 'rest'.")
