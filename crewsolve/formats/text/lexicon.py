"""A line as words, given who plays and how the file spells its cards."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache

from crewsolve.formats.json.parsing import STRING
from crewsolve.formats.text.cards import not_a_card, with_cards
from crewsolve.formats.text.spelling import Spelling
from crewsolve.formats.text.vocabulary import PHRASE, PHRASE_KINDS, SUITS, Kind
from crewsolve.formats.text.words import Word, kind_at
from crewsolve.model.cards import Suit

_LITERAL = re.compile(STRING)
_LETTERS = re.compile(r"[^\W\d_]+|.")
_DIGITS = re.compile(r"[0-9]+\u20e3?(?!st\b|nd\b|rd\b|th\b|[0-9])", re.IGNORECASE)
_ITEM = re.compile(r"[| ]*(?:\([0-9]{1,2}\)|[0-9]{1,2}(?:\.(?![0-9])|\)|(?= *[:|]| +[-–] |\t|  )))")
# A name that is not known yet, and would be read as something else: one in quotes, or P1 before a hand.
_ODD_LABEL = re.compile(
    rf"(?:{STRING}|p[1-5](?=[^:]*:(?: *$| *(?:rest|\?)|(?:.*?[0-9]){{2}})))(?= ?(?:\([^:]*\))? ?:)", re.I
)
_SHORT_TRICK = re.compile(r"t[0-9]{1,2}(?!\w)|r[0-9]{1,2}(?= ?[:)])", re.IGNORECASE)
_SHORT_MISSION = re.compile(rf"m[ .#-]?[0-9]{{1,2}}(?!\w| (?:{'|'.join(SUITS)})\b(?! ?[0-9]))", re.IGNORECASE)
_PLURAL_RANK = re.compile(r"[1-9]'?s(?!\w)")  # "No 9s may win."
_SPACED_QUESTION = re.compile(r"\w [a-z]+ \?$")  # As in French.
_ALL_ROCKETS = re.compile(r"all (?:the )?(?:four |4 )?rockets", re.IGNORECASE)
_SPEAKS_OF_A_PLAYER = (Kind.WON_BY, Kind.LED_BY, Kind.COMMANDER, Kind.FROM, Kind.ROLES)
_A_PLAYER_DOES = (
    Kind.HOLDS,
    Kind.TAKES,
    Kind.MUST_WIN,
    Kind.GIVES,
    Kind.PLAYS,
    Kind.LEADS,
    Kind.WINS,
    Kind.RADIO,
)


@lru_cache(4096)
def key(name: str) -> str:
    """What the spellings of one name have in common."""
    return " ".join(unicodedata.normalize("NFC", name).upper().casefold().split())


def read_literal(text: str) -> str | None:
    """Text in double quotes, which is taken exactly as it is."""
    if not _LITERAL.fullmatch(text):
        return None
    try:
        return str(json.loads(text, strict=False))
    except ValueError:
        return text[1:-1]  # A Windows path, whose backslashes are not escapes.


def _typed_key(typed: str) -> str:
    """In double quotes, even the spaces tell one name from another."""
    return literal.casefold() if (literal := read_literal(typed)) else key(typed)


class Lexicon:
    def __init__(self, spelling: Spelling = Spelling(), names: Iterable[str] = ()) -> None:  # noqa: B008 (a tuple)
        self.spelling = spelling
        self.names: list[str] = []  # As first typed.
        self._aliases: dict[str, str] = {}
        self._longest = 0
        self._read: dict[object, list[Word]] = {}  # Each line is looked at many times.
        for name in names:
            self.add(name)

    def add(self, name: str, aliases: Iterable[str] = ()) -> str:
        """Learn a player's name, and return the spelling that it is known by."""
        if known := self.find(name):
            name = known
        else:
            self.names.append(name)
        if key(name) in ("i", "me", "my", "mine"):
            aliases = [*aliases, "me"]
        for alias in (name, *aliases):
            self._aliases.setdefault(_typed_key(alias), name)
            self._longest = min(max(self._longest, len(alias)), 200)
        return name

    def find(self, typed: str) -> str | None:
        return typed if typed in self.names else self._aliases.get(_typed_key(typed))

    def with_names(self, names: Iterable[str]) -> "Lexicon":
        """Another that knows these players too."""
        other = self.nameless()
        other.names, other._aliases, other._longest = list(self.names), dict(self._aliases), self._longest
        for name in names:
            other.add(name)
        return other

    def nameless(self) -> "Lexicon":
        other = Lexicon(self.spelling)
        other._read = self._read
        return other

    def words(self, text: str, speaker: str = "") -> list[Word]:
        """The words of a line. Fillers such as "the" are among them."""
        asked = text, speaker, *self.names, *self._aliases.items()
        if asked not in self._read:
            self._read[asked] = self._words(text, speaker)
        return list(self._read[asked])

    def _words(self, text: str, speaker: str) -> list[Word]:
        words = list(self._scanned(re.sub(r"\s", " ", self.spelling.without_calls(text)), _ITEM.match(text)))
        words = [self._settled(words, index, speaker) for index in range(len(words))]
        words = with_cards(list(_with_mistypings(words)), ranges=self.spelling.ranges)
        return [self._card_or_player(words, index) for index in range(len(words))]

    def _scanned(self, text: str, item: re.Match[str] | None) -> Iterator[Word]:
        position, last = 0, Word(Kind.OTHER, "")
        if (label := _ODD_LABEL.match(text)) and not self.find(label[0]):
            yield Word(Kind.OTHER, label[0])
            position = label.end()
        elif item:
            name = self.find(item[0].strip("| ")) if text[item.end() :].lstrip().startswith(":") else None
            yield Word(Kind.NAME if name else Kind.ITEM, item[0], name=name or "")
            position = item.end()
        items = _items_within(text)
        while position < len(text):
            if text[position] == " ":
                position += 1
            elif position in items and last.kind is not Kind.SUIT:
                yield (last := Word(Kind.ITEM, items[position], position))
                position = last.end
            elif rockets := _ALL_ROCKETS.match(text, position):
                yield Word(Kind.SUIT, "R", position, suit=Suit.ROCKET)
                yield Word(Kind.NUMBER, "1234", position + 1)
                position = rockets.end()
            elif word := self._word_at(text, position, last):
                yield word
                last = last if (last.kind, word.text) == (Kind.SUIT, "-") else word  # As in "green-8".
                position = word.end
            else:
                position += 1

    def _word_at(self, text: str, start: int, last: Word) -> Word | None:
        word = self._common_word(text, start, last)
        if word and word.kind is Kind.COMMANDER and self.find(word.text[1:-1]):
            return Word(Kind.BRACKET, text[start], start)  # "(C)" is the player C.
        if not (found := self._name_at(text, start)):
            return word
        typed, name = found
        is_label = re.match(r" ?(?:\((?:[^\W\d]| ){4,}\))? ?:", text[start + len(typed) :])
        if word is None or is_label or word.kind in (Kind.OTHER, Kind.ME):
            return Word(Kind.NAME, typed, start, name=name)
        if word.kind in (Kind.SUIT, Kind.NUMBER) and re.fullmatch(r"[^\W\d]* ?[0-9]*[^\W\d]?", typed):
            return word._replace(name=name)  # What stands around it will tell.
        is_longer = len(typed) > len(word.text) or (word.kind is Kind.FILLER and len(typed) > 1)
        is_sure = is_longer or (typed == name and len(typed) == len(word.text))
        return Word(Kind.NAME, typed, start, name=name) if is_sure else word

    def _name_at(self, text: str, start: int) -> tuple[str, str] | None:
        """The longest name that begins here: as typed, and as known."""
        if not self.names or (start and text[start - 1].isalnum()):
            return None
        if literal := _LITERAL.match(text, start):
            return (literal[0], name) if (name := self.find(literal[0])) else None
        ahead = text[start : start + self._longest + 4]
        ends = [end for end in range(1, len(ahead) + 1) if not text[start + end : start + end + 1].isalnum()]
        typed = (ahead[:end] for end in reversed(ends) if ahead[end - 1] != " ")
        return next(((each, self._aliases[key(each)]) for each in typed if key(each) in self._aliases), None)

    def _common_word(self, text: str, start: int, last: Word) -> Word | None:
        is_glued = start > 0 and text[start - 1].isalnum()
        digits = _DIGITS.match(text, start)
        if digits and last.kind is Kind.SUIT and text[last.end : start] in ("", " ", "_", "-"):
            return Word(Kind.NUMBER, digits[0], start)
        if (
            text[start] == "?"
            and last.end == start
            and (last.text[-1:].isalpha() or last.kind is Kind.STOP)
            and last.kind is not Kind.SUIT
        ):
            return Word(Kind.STOP, "?", start)
        if text[start:] == "?" and last.kind is Kind.OTHER and _SPACED_QUESTION.search(text[-40:]):
            return Word(Kind.STOP, "?", start)
        letters = _LETTERS.match(text, start)
        assert letters
        suit = self.spelling.suit(letters[0])
        if not is_glued:
            if self.spelling.suit("s") is None and (plural := _PLURAL_RANK.match(text, start)):
                return Word(Kind.OTHER, plural[0], start)
            short = _SHORT_TRICK.match(text, start)
            is_label = (
                short and not text[:start].strip(" |") and text[short.end() :].lstrip()[:1] in (":", ")")
            )
            if short and (is_label or suit is None):
                return Word(Kind.TRICK, short[0], start)
            if not self.spelling.m_is_pink and (short := _SHORT_MISSION.match(text, start)):
                return Word(Kind.MISSION, short[0], start)
        if suit is not None:
            return Word(Kind.SUIT, letters[0], start, suit=suit)
        if not (found := PHRASE.match(text, start)):
            return None
        kind = PHRASE_KINDS[(found.lastindex or 0) - 1]
        if digits and kind is Kind.COUNT and last.kind is Kind.NUMBER and len(digits[0]) == 1:
            return Word(Kind.NUMBER, digits[0], start)  # "blue 1 4 tasks: G4"
        return Word(kind, found[0], start)

    def _settled(self, words: list[Word], index: int, speaker: str) -> Word:
        """The word, or the player that it stands for: "I", an initial, or a name that is also a suit."""
        word, after = words[index], kind_at(words, index + 1)
        if word.kind is Kind.ME or (speaker and word.kind is Kind.NAME and key(word.text) in ("i", "me")):
            name = self.find(speaker) or speaker or self.find("me") or self.find("i")
            return word._replace(kind=Kind.NAME, name=name) if name else word
        is_seen = word.text.lower().startswith(("show", "offen")) or word.text.lower() == "open"
        if is_seen and index and words[index - 1].text.upper() == "JARVIS":
            return word._replace(kind=Kind.FACE_UP)  # It has no radio.
        if word.kind not in (Kind.SUIT, Kind.OTHER, Kind.FILLER, Kind.TOKEN):
            return word
        is_glued = _is_glued(words, index) or _is_glued(words, index + 1)
        if word.kind is Kind.SUIT:
            takes_number = is_glued or (after is Kind.NUMBER and not _is_glued(words, index + 2))
            is_hyphened = after is Kind.DASH and _is_lone(words, index + 2) and not word.name
            takes_number |= is_hyphened and [each.start for each in words[index + 2 : index + 3]] == [
                word.end + 1
            ]
            follows_number = _follows_its_number(words, index)
            if (
                takes_number
                or follows_number
                or (after is Kind.COLON and not word.name and _is_lone(words, index + 2))
            ):
                return word
        elif is_glued:
            return word
        is_possessive = word.kind is Kind.OTHER and word.text[-1] == "s" and after in (Kind.TASKS, Kind.HANDS)
        name = word.name or (is_possessive and self.find(word.text[:-1])) or self._shortened(word, after)
        return word._replace(kind=Kind.NAME, name=name) if name else word

    def _shortened(self, word: Word, after: Kind | None) -> str | None:
        """The one player whose name begins so."""
        leads_cards = after in (Kind.COLON, Kind.SUIT, Kind.NUMBER)
        if word.kind is Kind.OTHER:
            may_be = word.text[0].isupper() or leads_cards or len(word.text) == 1
        else:
            may_be = len(word.text) == 1 and (
                word.text.isupper()
                or after is Kind.COLON
                or word.kind is Kind.SUIT
                or (leads_cards and not word.start)
            )
            may_be &= word.kind is not Kind.TOKEN or after is Kind.COLON
        fitting = {name for alias, name in self._aliases.items() if alias.startswith(key(word.text))}
        return fitting.pop() if may_be and len(fitting) == 1 else None

    def _card_or_player(self, words: list[Word], index: int) -> Word:
        """A player may be called P1 or 2. Such a word is the player only where no card can stand."""
        word = words[index]
        if word.kind not in (Kind.CARD, Kind.NUMBER) or not (name := self.find(word.text) or ""):
            return word
        earlier = [each.kind for each in words[:index] if each.kind is not Kind.COLON]
        before = Kind.ROLES if earlier[:1] == [Kind.ROLES] else earlier[-1] if earlier else None
        after = kind_at(words, index + 1)
        ends_line = before in (Kind.TO, Kind.BRACKET) and after in (None, Kind.END_BRACKET) and index > 2
        does = kind_at(words, index + 1 + (after is Kind.FILLER))
        is_player = (
            before in _SPEAKS_OF_A_PLAYER
            or does in (*_A_PLAYER_DOES, Kind.ROLES, Kind.COMMANDER)
            or ends_line
        )
        return Word(Kind.NAME, word.text, word.start, name=name) if is_player else word._replace(name=name)


def _items_within(text: str) -> dict[int, str]:
    """The numbers of a list that is all on one line, by position: "1. G9 G1 G4 2. P2 P8 P1"."""
    items: dict[int, str] = {}
    if first := re.search(r"(?:^|: +)(1([.)])) ", text):
        for found in re.finditer(rf"(?<![^ ])[0-9]{{1,2}}\{first[2]}(?= .*[0-9])", text):
            if found.start() >= first.start(1) and int(found[0][:-1]) == len(items) + 1:
                items[found.start()] = found[0]
    return items


def _is_glued(words: list[Word], index: int) -> bool:
    """Whether a word and the one before it are letters and digits with no space between them."""
    if not 0 < index < len(words):
        return False
    return (
        words[index - 1].end == words[index].start
        and Kind.NUMBER in (words[index - 1].kind, words[index].kind)
        and (words[index - 1].text[-1].isalnum() or words[index - 1].kind is Kind.SUIT)
        and (words[index].text[0].isalnum() or words[index].kind is Kind.SUIT)
    )


def _follows_its_number(words: list[Word], index: int) -> bool:
    """Whether the suit ends a run of cards that begins with a number: "1 B 2 P", but not "B 1 P"."""
    while kind_at(words, index - 1) is Kind.NUMBER:
        if kind_at(words, index - 2) is not Kind.SUIT:
            return True
        index -= 2
    return False


def _is_lone(words: list[Word], index: int) -> bool:
    return kind_at(words, index) in (Kind.NUMBER, Kind.DASH, Kind.NO, None) and not _is_glued(
        words, index + 1
    )


def _with_mistypings(words: list[Word]) -> Iterator[Word]:
    """Letters that are no suit, with the number that is glued to them, become one MISTYPED word."""
    skip = False
    for index, word in enumerate(words):
        if skip:
            skip = False
            continue
        pair = words[index : index + 2]
        letters = [each for each in pair if each.kind in (Kind.OTHER, Kind.FILLER)]
        has_suit = (
            word.kind is Kind.NUMBER and _is_glued(words, index) and kind_at(words, index - 1) is Kind.SUIT
        )
        if letters and _is_glued(words, index + 1) and not has_suit:
            typed, skip = pair[0].text + pair[1].text, True
            yield Word(Kind.MISTYPED, typed, word.start, fault=not_a_card(typed, letters[0].text))
        elif not (word.kind is Kind.SUIT and pair[-1].text == "?" and pair[-1].start == word.end):
            yield word  # Of "G?", only the ? counts.
