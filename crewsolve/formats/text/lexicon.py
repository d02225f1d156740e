"""A line as words, given who plays and how the file spells its cards."""

import json
import re
from collections.abc import Iterable, Iterator

from crewsolve.formats.json.parsing import STRING
from crewsolve.formats.text.cards import with_cards
from crewsolve.formats.text.spelling import Spelling
from crewsolve.formats.text.vocabulary import VOCABULARY, Atom, Phrases, atoms_of
from crewsolve.formats.text.words import MARKS, TOKENS, Kind, Word, Words, has, kind_at, only
from crewsolve.model.games import DEEP_SEA

JARVIS = "JARVIS"
ROBOTS = {"jarvis": JARVIS, "tonoja": DEEP_SEA.robot}
ME = "Me"

_LITERAL = re.compile(STRING)
_ITEM = re.compile(r"[0-9]{1,2}(?:\.(?![0-9])|\)|(?= *[:|=]| +[-–] |\t|  ))")
_SHORT_TRICK = re.compile(r"[tr]([0-9]{1,2})(?= ?[:)])", re.IGNORECASE)
_VERBS = (Kind.HOLDS, Kind.GETS, Kind.TAKES, Kind.TAKES_IT, Kind.MUST_WIN, Kind.GIVES, Kind.DRAW, Kind.PLAYS)
_AFTER_A_PLAYER = (*_VERBS, Kind.LEADS, Kind.WINS, Kind.RADIO, Kind.TO_PLAY, Kind.COMMANDER, Kind.CHOSEN)
_BEFORE_A_PLAYER = (Kind.WON_BY, Kind.LED_BY, Kind.COMMANDER, Kind.CHOSEN, Kind.FROM, Kind.TO)


def read_literal(text: str) -> str | None:
    """Text in double quotes, which is taken exactly as it is."""
    if not _LITERAL.fullmatch(text):
        return None
    try:
        return str(json.loads(text, strict=False))
    except ValueError:
        return text[1:-1]  # A Windows path, whose backslashes are not escapes.


class Lexicon:
    def __init__(self, spelling: Spelling = Spelling(), names: Iterable[str] = ()) -> None:  # noqa: B008 (a tuple)
        self.spelling = spelling
        self.names: list[str] = []  # As first typed.
        self._known: Phrases[str] = Phrases()
        self._literals: dict[str, str] = {}
        for name in names:
            self.add(name)

    def add(self, alias: str, name: str = "") -> str:
        """Learn a player's name, or another for the same player. Returns the one that they are known by."""
        literal = read_literal(alias)
        if known := self.find(alias) if literal is None else self._literals.get(literal):
            return known
        if not name:
            self.names.append(name := alias)
        if literal is not None:
            self._literals[literal] = name
        atoms = atoms_of(alias if literal is None else literal)[:12]
        is_word = literal is not None and (literal.lower() in ROBOTS or any(VOCABULARY.at(atoms, 0)))
        if atoms and not is_word:  # Without its quotes, "Open" is still a heading.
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
        words = list(self._scanned(self.spelling.without_calls(text)))
        if has(words, Kind.SUIT):
            words = with_cards(_without_head_count(words), ranges=self.spelling.ranges)
        words = [self._settled(words, index, speaker) for index in range(len(words))]
        words = _without_spare_marks([word for word in words if word.kind is not Kind.FILLER])
        return [_card_or_player(words, index) if word.name else word for index, word in enumerate(words)]

    def _scanned(self, text: str) -> Iterator[Word]:
        last = self._label(text) or Word(Kind.BREAK, "")
        if last.text:
            yield last
        atoms, items = atoms_of(text), _items_within(text)
        index = 0
        while index < len(atoms):
            if (start := atoms[index].start) >= last.end:
                item = items.get(start) if last.kind is not Kind.SUIT else None
                yield (word := item or self._word_at(text, atoms, index, last))
                last = (
                    word._replace(kind=Kind.SUIT) if (last.kind, word.text) == (Kind.SUIT, "-") else word
                )  # Green-8
            index += 1

    def _label(self, text: str) -> Word | None:
        """A list's number at the start of a line, or a trick's that would otherwise be a card."""
        if short := _SHORT_TRICK.match(text):
            return Word(Kind.TRICK, short[0], number=int(short[1]))
        if (item := _ITEM.match(text)) and not (self.find(item[0]) and ":" in text[item.end() :][:2]):
            return Word(Kind.ITEM, item[0], number=int(item[0].rstrip(".)")))
        return None

    def _word_at(self, text: str, atoms: list[Atom], index: int, last: Word) -> Word:
        start = atoms[index].start
        if (literal := text[start] == '"' and _LITERAL.match(text, start)) and (
            name := self.find(literal[0])
        ):
            return Word(Kind.PLAYER, literal[0], start, name=name)
        word = self._common_word(text, atoms, index, last)
        if not (names := list(self._known.at(atoms, index))) or (start and text[start - 1].isalnum()):
            return word
        end, name = names[-1]
        typed, after = text[start : atoms[end - 1].end], text[atoms[end - 1].end :]
        player = Word(Kind.PLAYER, typed, start, name=name)
        is_initial = word.kind is Kind.MISSION and word.text[1] == " "  # "M 2" is not a mission if M plays.
        is_label = after.lstrip().startswith(":")
        if (len(typed) < len(word.text) and not (is_initial or (is_label and typed == name))) or after[
            :1
        ].isalnum():
            return word
        if is_label or word.kind is Kind.UNKNOWN or is_initial:
            return player
        if word.kind in (Kind.SUIT, Kind.NUMBER) and re.fullmatch(r"[^\W\d]? ?[0-9]*[^\W\d]?", typed):
            return word._replace(name=name) if typed == word.text else word  # B, or P1: the place will tell.
        is_spare = word.kind is Kind.ME or (word.kind is Kind.FILLER and len(typed) > 1)
        return player if len(typed) > len(word.text) or typed == name or is_spare else word

    def _common_word(self, text: str, atoms: list[Atom], index: int, last: Word) -> Word:
        atom = atoms[index]
        typed, is_glued = text[atom.start : atom.end], last.end == atom.start
        following = text[atoms[index + 1].start : atoms[index + 1].end] if atoms[index + 1 :] else ""
        if atom.stands_for == "N" and (
            last.kind is Kind.SUIT or (following in ("x", "X") and self.spelling.rockets)
        ):
            return Word(Kind.NUMBER, typed, atom.start, atom.number)
        if (suit := self.spelling.suit(typed)) is not None:
            is_shape = atom.key in ("circle", "square") and last.kind is Kind.SUIT and last.suit is not suit
            return Word(Kind.FILLER if is_shape else Kind.SUIT, typed, atom.start, suit=suit)
        if atom.key == "?" and text[atom.end :][:1] != "!":
            ends_a_word = is_glued and (last.text[-1:].isalnum() or last.kind in (Kind.QUESTION, Kind.STOP))
            is_french = (
                last.kind in (Kind.UNKNOWN, Kind.FILLER)
                and atom.end == len(text)
                and " " in text[: last.start]
            )
            return Word(Kind.QUESTION if ends_a_word or is_french else Kind.CARD, typed, atom.start)
        for end, meaning in sorted(VOCABULARY.at(atoms, index), key=lambda each: -each[0]):
            stop = atoms[end - 1].end
            if text[stop : stop + 1].isalnum() and text[stop - 1].isdigit():
                continue  # Its number is a card's: "game 2p".
            number = next((each.number for each in atoms[index:end] if each.number is not None), None)
            if isinstance(meaning, Kind):
                return Word(meaning, text[atom.start : stop], atom.start, number)
            if end > index + 1:
                return Word(Kind.SUIT, text[atom.start : stop], atom.start, suit=meaning)
        if typed.isalpha() and not atom.number and following.isdigit() and text[atom.end].isdigit():
            typed += following  # Tom2 has no card in it.
        return Word(_kind_of_atom(atom, text), typed, atom.start, atom.number)

    def _settled(self, words: Words, index: int, speaker: str) -> Word:
        """The word, or the player that it stands for: "I", an initial, or a name that is also a suit."""
        word, after = words[index], kind_at(words, index + 1)
        if word.kind is Kind.ME or (speaker and word.name == ME):
            name = self.find(speaker) or speaker or self.find(ME)
            is_idle = self.names and not name and word.text.lower() == "my"
            return word._replace(kind=Kind.FILLER if is_idle else Kind.PLAYER, name=name or ME)
        if word.kind in (Kind.CARD, Kind.NUMBER):
            return word._replace(name=self.find(word.text) or "") if self._has_odd_names() else word
        if word.kind in (Kind.RADIO, Kind.OPEN) and index and words[index - 1].name.lower() in ROBOTS:
            return word._replace(kind=Kind.FACE_UP)  # It has no radio.
        if word.kind is Kind.SUIT and not word.name and _says_no_card(words, index):
            return word._replace(kind=Kind.FILLER)
        if word.kind in (Kind.SUIT, Kind.UNKNOWN, Kind.FILLER, Kind.LAST):
            name = word.name or self._shortened(word, after)
            return word._replace(kind=Kind.PLAYER, name=name) if name else word
        return word

    def _has_odd_names(self) -> bool:
        return any(len(name) <= 2 and any(map(str.isdigit, name)) for name in self.names)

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
    if not suit.text.isalpha():
        return not cards or kind_at(words, index + 1) is Kind.DASH
    after = [word.kind for word in words[index + 1 : index + 3]]
    is_void = after[:1] in ([Kind.DASH], [Kind.NO]) or after in (
        [Kind.COLON],
        [Kind.COLON, Kind.DASH],
        [Kind.COLON, Kind.NO],
    )
    return is_void and (index > 0 and not has(words, Kind.TASKS) if cards >= 7 else len(suit.text) > 1)


def _kind_of_atom(atom: Atom, text: str) -> Kind:
    key = atom.key
    if key[0] in ".!":
        return Kind.BREAK if ".." in key or text[atom.end : atom.end + 1].isalnum() else Kind.STOP
    if key[0] in "-=–—<" and len(key) > 1:
        return Kind.ARROW if key.endswith(">") else Kind.DASH
    if key[0] in ">›»":
        return MARKS.get(key, Kind.TOKEN)
    is_face = len(key) == 1 and any(low <= key <= high for low, high in ("😀😿", "🙁🙄", "🤐🤕", "🤣🤯"))
    return Kind.NUMBER if atom.stands_for == "N" else Kind.FILLER if is_face else MARKS.get(key, Kind.UNKNOWN)


def _items_within(text: str) -> dict[int, Word]:
    """The numbers of a list that is all on one line, by position: "1. G9 G1 G4 2. P2 P8 P1"."""
    items: dict[int, Word] = {}
    if first := re.search(r"(?:^|: +)(1([.)])) ", text):
        for found in re.finditer(rf"(?<![^ ])[0-9]{{1,2}}\{first[2]}(?= .*[0-9])", text):
            if found.start() >= first.start(1) and int(found[0][:-1]) == len(items) + 1:
                items[found.start()] = Word(Kind.ITEM, found[0], found.start(), len(items) + 1)
    return items


def _without_head_count(words: list[Word]) -> list[Word]:
    """Beside a mission, and with no other card, 3p is three players."""
    suits = only(words, Kind.SUIT)
    if has(words, Kind.MISSION) and [suit.text for suit in suits] == ["p"]:
        return [word for word in words if word is not suits[0] and word.end != suits[0].start]
    return words


def _without_spare_marks(words: list[Word]) -> list[Word]:
    """ "(1)" as a token, "(last)" as "last", and "Tom (me)" or "T = Tina" as one player."""
    kept: list[Word] = []
    for word in words:
        opened = kind_at(kept, len(kept) - 2)
        if word.kind is Kind.END_BRACKET and opened is Kind.BRACKET:
            if kept[-1].kind in (Kind.NUMBER, *TOKENS):
                kept[-2:] = [kept[-1]._replace(kind=Kind.TOKEN) if kept[-1].kind is Kind.NUMBER else kept[-1]]
                continue
            if (
                len(kept) > 2
                and kept[-3].kind is kept[-1].kind is Kind.PLAYER
                and kept[-3].name == kept[-1].name
            ):
                del kept[-2:]
                continue
        is_again = word.kind is opened is Kind.PLAYER and kept[-1].text == "=" and kept[-2].name == word.name
        kept[len(kept) - is_again :] = [] if is_again else [word]
    return kept


def _card_or_player(words: Words, index: int) -> Word:
    """A player may be called P1 or 2. Such a word is the player only where no card can stand."""
    word, before, after = words[index], kind_at(words, index - 1), kind_at(words, index + 1)
    if word.kind not in (Kind.CARD, Kind.NUMBER):
        return word
    is_player = (
        before in _BEFORE_A_PLAYER
        or after in _AFTER_A_PLAYER
        or words[0].kind in (Kind.PLAYERS, Kind.SEATING)
        or (index == len(words) - 1 == 2 and words[0].kind in (*_BEFORE_A_PLAYER, Kind.NTH, Kind.LAST))
        or (after is Kind.BRACKET and kind_at(words, index + 2) is Kind.COMMANDER)
        or (before in (Kind.ARROW, Kind.BRACKET) and after in (None, Kind.END_BRACKET) and index > 2)
        or (before is Kind.BRACKET and index == len(words) - 2)
        or after is Kind.LAST_TRICK
    )
    return word._replace(kind=Kind.PLAYER, card=None) if is_player else word
