"""A line as words, given who plays and how the file spells its cards."""

import json
import re
from collections.abc import Iterable, Iterator

from crewsolve.formats.json.parsing import STRING
from crewsolve.formats.text.cards import with_cards
from crewsolve.formats.text.scanning import list_numbers, word_at
from crewsolve.formats.text.spelling import USUAL, Spelling
from crewsolve.formats.text.vocabulary import SUITS, VOCABULARY, Atom, Phrases, atoms_of
from crewsolve.formats.text.words import TOKENS, Kind, Word, Words, has, kind_at, kinds, only
from crewsolve.model.cards import Card
from crewsolve.model.games import DEEP_SEA

JARVIS = "JARVIS"
ROBOTS = {"jarvis": JARVIS, "tonoja": DEEP_SEA.robot}
ME = "Me"

_LITERAL = re.compile(STRING)
_PLAIN_CARDS = re.compile(r"([^\W\d]+(?: [0-9])?: +)?((?:(?:[PBGY][1-9]|R[1-4])(?: |$))+)")
_AFTER_A_PLAYER = kinds("HOLDS GETS TAKES TAKES_IT MUST_WIN GIVES DRAW PLAYS LEADS WINS RADIO TO_PLAY CHOSEN")
_BEFORE_A_PLAYER = kinds("WON_BY LED_BY COMMANDER CHOSEN FROM TO")


def read_literal(text: str) -> str | None:
    """Text in double quotes, which is taken exactly as it is."""
    if not _LITERAL.fullmatch(text):
        return None
    try:
        return str(json.loads(text, strict=False))
    except ValueError:
        return text[1:-1]  # A Windows path, whose backslashes are not escapes.


class Lexicon:
    def __init__(self, spelling: Spelling = USUAL, names: Iterable[str] = ()) -> None:
        self.spelling = spelling
        self.names: list[str] = []  # As first typed.
        self._known: Phrases[str] = Phrases()
        self._literals: dict[str, str] = {}
        self._has_odd_names = False  # Such as P1.
        self._read: dict[tuple[str, str], list[Word]] = {}
        for name in names:
            self.add(name)

    def add(self, alias: str, name: str = "") -> str:
        """Learn a player's name, or another for the same player. Returns the one that they are known by."""
        literal = read_literal(alias)
        if known := self.find(alias) if literal is None else self._literals.get(literal):
            return known
        if not name:
            self.names.append(name := alias)
        self._has_odd_names |= bool(re.fullmatch(r"\w?[0-9]\w?", alias))
        self._read.clear()
        if literal is not None:
            self._literals[literal] = name
        atoms = atoms_of(alias if literal is None else literal)[:12]
        is_word = (literal or "").lower() in (*ROBOTS, *SUITS) or any(VOCABULARY.at(atoms, 0))
        if atoms and (literal is None or not is_word):  # Without its quotes, "Open" is still a heading.
            self._known.add([atom.key for atom in atoms], name)
        return name

    def find(self, typed: str) -> str | None:
        literal = read_literal(typed)
        atoms = atoms_of(typed if literal is None else literal)
        if literal is not None and self._literals:
            return self._literals.get(literal)
        names = (name for end, name in self._known.at(atoms, 0) if end == len(atoms))
        return next(names, None)

    def words(self, text: str, speaker: str = "") -> list[Word]:
        """The words of a line, without its fillers."""
        if (plain := _PLAIN_CARDS.fullmatch(text)) and not (self.spelling.r_is_red or self._has_odd_names):
            cards = re.compile(r"\w+").finditer(text, plain.start(2))  # Most lines are such.
            row = [Word(Kind.CARD, each[0], each.start(), card=Card[each[0]]) for each in cards]
            return [*self.words(plain[1] or "", speaker), *row]
        if (text, speaker) not in self._read:
            words = list(self._scanned(self.spelling.without_calls(text)))
            if has(words, Kind.SUIT):
                words = with_cards(_without_head_count(words), ranges=self.spelling.ranges)
            words = [self._settled(words, index, speaker) for index in range(len(words))]
            words = _without_spare_marks([word for word in words if word.kind is not Kind.FILLER])
            self._read[text, speaker] = [_card_or_player(words, index) for index in range(len(words))]
        return self._read[text, speaker]

    def _scanned(self, text: str) -> Iterator[Word]:
        atoms, items, last = atoms_of(text), list_numbers(text), Word(Kind.BREAK, "")
        for index, atom in enumerate(atoms):
            if atom.start >= last.end:
                item = items.get(atom.start) if last.kind is not Kind.SUIT else None
                word = item or word_at(text, atoms, index, last, self.spelling)
                yield (word := self._name_or(word, text, atoms, index))
                is_hyphen = last.kind is Kind.SUIT and word.text == "-"  # Green-8
                last = word._replace(kind=Kind.SUIT) if is_hyphen else word

    def _name_or(self, word: Word, text: str, atoms: list[Atom], index: int) -> Word:
        """The player whose name begins at the word, unless the word is more likely meant."""
        start = word.start
        if (literal := _LITERAL.match(text, start)) and (name := self.find(literal[0])):
            return Word(Kind.PLAYER, literal[0], start, name=name)
        end, name = max(self._known.at(atoms, index), default=(0, ""))
        typed, after = text[start : atoms[end - 1].end], text[atoms[end - 1].end :]
        if not name or text[start - 1 : start].isalnum() or after[:1].isalnum():
            return word
        is_label = after.lstrip().startswith(":") and (typed == name or len(typed) >= len(word.text))
        is_initial = word.kind is Kind.MISSION and word.text[1] == " "  # "M 2" is not a mission if M plays.
        if word.kind in (Kind.SUIT, Kind.NUMBER) and len(typed) <= 2 and not is_label:
            return word._replace(name=name) if typed == word.text else word  # B, or P1: the place will tell.
        is_spare = word.kind in (Kind.ME, Kind.UNKNOWN) or (word.kind is Kind.FILLER and len(typed) > 1)
        is_sure = len(typed) > len(word.text) or (typed == word.text and (typed == name or is_spare))
        return Word(Kind.PLAYER, typed, start, name=name) if is_label or is_initial or is_sure else word

    def _settled(self, words: Words, index: int, speaker: str) -> Word:
        """The word, or the player that it stands for: "I", an initial, or a name that is also a suit."""
        word, after = words[index], kind_at(words, index + 1)
        if word.kind is Kind.ME or (speaker and word.name == ME):
            return word._replace(kind=Kind.PLAYER, name=self.find(speaker or ME) or speaker or ME)
        if word.kind in (Kind.CARD, Kind.NUMBER):
            return word._replace(name=self.find(word.text) or "") if self._has_odd_names else word
        if word.kind in (Kind.RADIO, Kind.OPEN) and index and words[index - 1].name.lower() in ROBOTS:
            return word._replace(kind=Kind.FACE_UP)  # It has no radio.
        if word.text.lower() == "next" and after in (None, Kind.END_BRACKET, Kind.STOP):
            return word._replace(kind=Kind.UNKNOWN)
        if word.text in ("A", "W") and not (word.start or self.names) and after is Kind.CARD:
            return word._replace(kind=Kind.UNKNOWN)  # No filler, if a hand follows.
        if word.kind is Kind.SUIT and not word.name and _says_no_card(words, index):
            return word._replace(kind=Kind.FILLER)
        if word.kind in (Kind.SUIT, Kind.UNKNOWN, Kind.FILLER, Kind.LAST):
            name = word.name or self._shortened(word, after)
            return word._replace(kind=Kind.PLAYER, name=name) if name else word
        return word

    def _shortened(self, word: Word, after: Kind | None) -> str | None:
        """The one player whose name begins so, or whose name this is with an s for 's."""
        typed, leads_cards = word.text, after in (Kind.COLON, Kind.CARD)
        if word.kind is Kind.UNKNOWN:
            if typed.endswith("s") and after in (Kind.TASKS, Kind.HANDS):
                return self.find(typed[:-1])
            may_be = after is not Kind.NUMBER and (typed[0].isupper() or leads_cards or len(typed) == 1)
        else:
            is_initial = after is Kind.COLON or (leads_cards and (typed.isupper() or not word.start))
            may_be = len(typed) == 1 and (word.kind is Kind.SUIT or is_initial or typed in "W")
        fitting = [name for name in self.names if name.casefold().startswith(typed.casefold())]
        return fitting[0] if may_be and len(fitting) == 1 else None


def _says_no_card(words: Words, index: int) -> bool:
    """Whether a suit is a void, as in "Yellow: -", or just a picture. One letter may be a player's."""
    suit, cards = words[index], len(only(words, Kind.CARD))
    after = kind_at(words, index + 1 + (kind_at(words, index + 1) is Kind.COLON))
    if not (suit.text.isalpha() or cards):
        return True
    is_void = after in (Kind.DASH, Kind.NONE) or (after is None and words[-1].kind is Kind.COLON)
    return is_void and (index > 0 and not has(words, Kind.TASKS) if cards >= 7 else len(suit.text) > 1)


def _without_head_count(words: list[Word]) -> list[Word]:
    """Beside a mission, and with no other card, 3p is three players."""
    suits = only(words, Kind.SUIT)
    if has(words, Kind.MISSION) and [suit.text for suit in suits] == ["p"]:
        return [word for word in words if word is not suits[0] and word.end != suits[0].start]
    return words


def _without_spare_marks(words: list[Word]) -> list[Word]:
    """ "(1)" as a token, "(last)" as "last", and "Tom (me)" as one player."""
    kept = [Word(Kind.BREAK, "")] * 3
    for word in words:
        outer, mark, inner = kept[-3:]
        is_closed = word.kind is Kind.END_BRACKET and mark.kind is Kind.BRACKET
        if is_closed and inner.kind in (Kind.NUMBER, *TOKENS):
            kept[-2:] = [inner._replace(kind=Kind.TOKEN) if inner.kind is Kind.NUMBER else inner]
        elif is_closed and outer.kind is inner.kind is Kind.PLAYER and outer.name == inner.name:
            del kept[-2:]
        else:
            kept.append(word)
    return kept[3:]


def _card_or_player(words: Words, index: int) -> Word:
    """A player may be called P1 or 2. Such a word is the player only where no card can stand."""
    word, before, after = words[index], kind_at(words, index - 1), kind_at(words, index + 1)
    if not word.name or word.kind not in (Kind.CARD, Kind.NUMBER):
        return word
    is_a_value = index == len(words) - 1 == 2 and has(words[:1], *_BEFORE_A_PLAYER, Kind.NTH, Kind.LAST)
    is_a_mark = before in (Kind.ARROW, Kind.BRACKET) and after in (None, Kind.END_BRACKET) and index > 1
    is_named = before in _BEFORE_A_PLAYER or after in _AFTER_A_PLAYER or is_a_value or is_a_mark
    is_listed = has(words[:1], Kind.PLAYERS, Kind.SEATING) or has(words[index:][:3], Kind.COMMANDER)
    return word._replace(kind=Kind.PLAYER, card=None) if is_named or is_listed else word
