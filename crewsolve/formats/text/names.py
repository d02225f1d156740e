"""Players' names: finding them in a file, the seat that one stands for, and writing them."""

import json
import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import pairwise, takewhile

from crewsolve.formats.json.parsing import STRING
from crewsolve.formats.text.lexicon import JARVIS, ME, ROBOTS, Lexicon, read_literal
from crewsolve.formats.text.lines import Line, excerpt, plain, trimmed
from crewsolve.formats.text.vocabulary import LETTER
from crewsolve.formats.text.words import HANDS, Kind, Word, Words, has, kinds, only, split, without
from crewsolve.model.games import Edition
from crewsolve.support.errors import BadInput

FULL_HAND = 7  # No trick has this many cards, and few players have as many tasks.

_MOST_NAMES = 200
_NAMES_THAT_ARE_WORDS = ("Drew", "Rosa", "Rose", "Von", "An", "Lo")
_LABEL = re.compile(
    rf"(?:^(?:[0-9][.)] )?|(?<=[,;:]) *)({STRING}|[^\s:,;(][^:,;(]{{0,40}}?)(?: ?\([^:]*\))? ?:(?=([^:]*))"
)
_ALIAS = re.compile(
    rf"(?<!\w)({STRING}|{LETTER}+|(?:Seat|Player) [0-9]) ?(?:\(({LETTER}+)[,)]|= ({LETTER}+)(?=[,.]|$))"
)
_LIST_DIVIDER = re.compile(r"\s*(?:[,;|/&+→>]|-+>| [-–] |\b(?:and|und|then)\b)\s*(?![^()]*\))", re.IGNORECASE)
_HEADINGS = kinds("TASKS TRICKS TRICK OPEN ROLES DISTRESS DRAW RADIO TALK")
_NO_NAMES = (*HANDS, *_HEADINGS, *kinds("PLAYERS SEATING NOTES RESULT MISSION FACE_UP FACE_DOWN PLAYS HOLDS"))
_IN_A_HAND = kinds("CARD REST SUIT NUMBER HANDS COMMA AND BREAK SLASH DASH COLON ARROW BRACKET END_BRACKET")
_NAMES_ONLY_IN_CAPITALS = kinds("HIGHEST LOWEST COMMANDER CHOSEN NTH LAST")


class Players:
    """Who sits where, clockwise. `typed` has the spellings that the lexicon knows them by."""

    def __init__(self, typed: Sequence[str], names: Sequence[str] | None = None) -> None:
        self.typed = list(typed)
        self.names = list(names or typed)

    def __len__(self) -> int:
        return len(self.names)

    def seat(self, name: str) -> int:
        if name in self.typed:
            return self.typed.index(name)
        raise self.nobody(name)

    def nobody(self, typed: str) -> BadInput:
        close = get_close_matches(typed.title()[:40], self.names, n=1)
        hint = f"Did you mean {close[0]}?" if close else f"The players are {', '.join(self.names)}."
        cause = f"There is no player {excerpt(typed)}." if typed.strip() else "A name is needed here."
        return BadInput(cause, hint=hint if self.names else "Give the hands.")


def with_names(lines: Sequence[Line], nameless: Lexicon) -> Lexicon:
    """A lexicon that knows whoever has a hand, is in a list of players, or writes in a chat."""
    names = list(dict.fromkeys(map(_usual, _names(lines, nameless))))[:_MOST_NAMES]
    lexicon, known = Lexicon(nameless.spelling), Lexicon(names=names)
    for found in (found for line in lines for found in _ALIAS.finditer(line.text)):
        name, alias = map(_usual, (found[1], found[2]) if found[2] else (found[3], found[1]))
        is_role = alias in (ME, *ROBOTS.values()) or name in ROBOTS.values()
        new = [each for each in (name, alias) if not known.find(each)]
        is_new_name = len(new) == 1 and new[0].istitle() and has(nameless.words(new[0]), Kind.UNKNOWN)
        is_known = name[0] == '"' or (name[0].isupper() and len(new) < 2)
        if is_new_name or (is_role and is_known):
            name, alias = (alias, name) if new == [name] and alias == ME else (name, alias)
            lexicon.add(alias, lexicon.add(name))
    for name in (*names, *ROBOTS.values(), *(f"Seat {seat}" for seat in range(5))):
        lexicon.add(name)
    lexicon.add("dummy", next(name for name in lexicon.names if name in map(lexicon.find, ROBOTS)))
    return lexicon


def _usual(name: str) -> str:
    return ME if name.lower() in ("me", "i", "my", "mine") else ROBOTS.get(name.lower(), name)


def _names(lines: Sequence[Line], nameless: Lexicon) -> Iterator[str]:
    rows = [nameless.words(line.text) for line in lines]
    is_headed = False  # Under "hands:", a few cards are a hand. So they are at the top of an endgame.
    is_early = all(len(only(words, Kind.CARD)) < FULL_HAND for words in rows)
    for index, (line, words) in enumerate(zip(lines, rows, strict=True)):
        if has(words[:1], *HANDS, *_HEADINGS) and words[0].text not in _NAMES_THAT_ARE_WORDS:
            is_headed, is_early = has(words[:1], *HANDS) and (len(words) == 1 or ":" in line.text), False
        if has(words[:1], Kind.PLAYERS, Kind.SEATING) and not has(words, Kind.NUMBER, Kind.GAME):
            listed = listed_names(line.text.partition(":")[2])
            yield from (name for name in listed if re.fullmatch(rf"{STRING}|{LETTER}+(?:[ '-]?\w+)?", name))
        if len(words) <= 6 and (line.text.endswith(":") or not _size(words)):
            next_rows = filter(None, rows[index + 1 : index + 8])
            below = takewhile(lambda row: not without(row, *_IN_A_HAND), next_rows)
            words = [*words, *(word for row in below for word in only(row, Kind.CARD, Kind.REST))]
        if is_headed or is_early or _size(words) >= FULL_HAND:
            fewest = 1 if is_headed or is_early else FULL_HAND
            labels = list(_labels(line, words, nameless, fewest, is_headed))
            yield from labels or _before_hands(words, line.text, fewest)
    yield from (line.speaker for line in lines if line.speaker)


def _size(words: Words) -> int:
    return len(only(words, Kind.CARD)) + FULL_HAND * has(words, Kind.REST)


def _labels(line: Line, words: Words, nameless: Lexicon, fewest: int, is_headed: bool) -> Iterator[str]:
    """A label is a name if a hand follows it. Even a word of the vocabulary is, unless it is a heading."""
    for found in _LABEL.finditer(line.text):
        label, own = trimmed(found[1]), nameless.words(found[1])
        hand = nameless.words(found[2].strip()) if found[2] else words
        is_empty = has(hand[:1], Kind.DASH, Kind.NONE) or bool(line.indent and not found[2])
        is_suit = has(own, Kind.SUIT) and has(nameless.words(line.text[found.start(1) :])[:1], Kind.CARD)
        is_heading = has(own, *_NO_NAMES) or (label.islower() and has(own, *_NAMES_ONLY_IN_CAPITALS))
        is_sure = is_headed or _size(hand) >= FULL_HAND or label[-1].isdigit()
        is_word = is_sure and re.fullmatch(r"[\w'-]+(?: \w)?", label) and not (is_heading or is_suit)
        is_unknown = has(own[:1], Kind.UNKNOWN) and not without(own, *kinds("UNKNOWN NUMBER STOP DASH"))
        is_plain = is_unknown and label.count(" ") <= 2 and " - " not in label
        is_name = is_word or is_plain or label[0] == '"' or label in _NAMES_THAT_ARE_WORDS
        if is_name and (_size(hand) >= fewest or (is_empty and fewest == 1)):
            yield label


def _before_hands(words: Words, text: str, fewest: int) -> Iterator[str]:
    """The unknown words that begin a clause are a name, if a hand follows them."""
    for sentence in split(without(words, Kind.DASH), Kind.STOP):
        name: list[Word] = []
        hand: list[Word] = []
        for before, word in pairwise([Word(Kind.BREAK, ""), *sentence, Word(Kind.TASKS, "")]):
            is_name = word.kind in (Kind.UNKNOWN, Kind.PLAYER)
            is_name |= word.text in _NAMES_THAT_ARE_WORDS and not word.start
            if _size(hand) if is_name else word.kind in _HEADINGS:
                yield from [_name_in(name, text)] if name and _size(hand) >= fewest else []
                name, hand = [], []
            begins = not name and word.text[:1].isalpha() and before.kind not in _HEADINGS
            if is_name and (begins or (name[-1:] == [before] and word.start - before.end <= 1)):
                name.append(word)
            elif name:
                hand.append(word)


def _name_in(run: Words, text: str) -> str:
    """Of words in mixed case, those with capitals at the end."""
    capitals = list(takewhile(lambda word: word.text[0].isupper(), reversed(run))) or run[::-1]
    return ME if has(run, Kind.PLAYER) else text[capitals[-1].start : run[-1].end]


def listed_names(text: str) -> list[str]:
    """The items of "Anna, Ben and Cleo", or of "Anna Ben Cleo"."""
    literals = re.findall(STRING, text)
    hidden = re.sub(STRING, "\0", text.replace("\0", "")).strip(" .[]")
    items = [item for item in map(trimmed, _LIST_DIVIDER.split(hidden)) if item]
    if not re.search(r"[,;|/]", hidden) and not any(re.search(r"[0-9(=]", item) for item in items):
        items = [word for item in items for word in item.split()]
    return [re.sub("\0", lambda _: literals.pop(0), item) for item in items]


def usual_seat_names(seats: int, jarvis: int | None, game: Edition) -> list[str]:
    return [game.robot if seat == jarvis else f"Seat {seat}" for seat in range(seats)]


def shown_names(typed: Sequence[str]) -> list[str]:
    """Names keep their case, but north is North, and so is NORTH where all the names are in capitals."""
    people = [name for name in typed if name.lower() not in ROBOTS]
    is_shouted = all(map(str.isupper, people)) and any(len(name) > 3 for name in people)

    def shown(name: str) -> str:
        if (literal := read_literal(name)) is not None:
            return literal
        name = " ".join(name.split())
        are_initials = bool(re.fullmatch(r"(?i)[b-df-hj-np-tv-xz]{2,3}", name))
        if name.upper() == JARVIS or (are_initials and (name.islower() or name.isupper())):
            return name.upper()
        if _usual(name) == ME:
            return ME
        return name.title() if name[:1].islower() or (is_shouted and len(name) > 2) else name

    return list(map(shown, typed))


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=not text.isprintable())


def write_name(name: str) -> str:
    """The name so that it reads back, and nothing takes it for a heading or a card."""
    is_spelled = re.fullmatch(rf"{LETTER}+(?:[ '-]{LETTER}+){{0,2}}(?: [0-9]+)?", name) and len(name) <= 40
    if not is_spelled or name.lower() in ("id", "date") or shown_names([plain(name), "SHOUTED"])[0] != name:
        return quoted(name)
    is_unknown = {word.kind for word in Lexicon().words(name)} - {Kind.DASH} == {Kind.UNKNOWN}
    return name if is_unknown or re.fullmatch(f"Player [0-9]|Me|[AW]|{JARVIS}", name) else quoted(name)
