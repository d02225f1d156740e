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
from crewsolve.formats.text.words import BETWEEN_CLAUSES, TOKENS, Kind, Word, Words, has, only, split, without
from crewsolve.support.errors import BadInput

FULL_HAND = 7  # No trick has this many cards, and few players have as many tasks.

_MOST_NAMES = 200
_NAMES_THAT_ARE_WORDS = ("Drew", "Rosa", "Rose", "Von", "An", "Lo")
_LABEL = re.compile(
    rf"(?:^(?:[0-9][.)] )?|(?<=[,;:]) *)({STRING}|[^\s:,;(][^:,;(]{{0,40}}?)(?: ?\([^:]*\))? ?:(?=([^:]*))"
)
_ALIAS = re.compile(rf"(?<!\w)({STRING}|{LETTER}+) ?(?:\(({LETTER}+)[,)]|= ({LETTER}+)(?=[,.]|$))")
_LIST_DIVIDER = re.compile(r"\s*(?:[,;|/&+→>]|-+>| [-–] |\b(?:and|und|then)\b)\s*(?![^()]*\))", re.IGNORECASE)
_HANDS = (Kind.HANDS, Kind.DEALT_HANDS, Kind.LEFT_OVER)
_HEADINGS = (
    Kind.TASKS,
    Kind.TRICKS,
    Kind.TRICK,
    Kind.OPEN,
    Kind.ROLES,
    Kind.DISTRESS,
    Kind.DRAW,
    Kind.RADIO,
    Kind.TALK,
)
_NO_NAMES = (
    *_HANDS,
    *_HEADINGS,
    Kind.PLAYERS,
    Kind.SEATING,
    Kind.NOTES,
    Kind.RESULT,
    Kind.MISSION,
    Kind.FACE_UP,
    Kind.FACE_DOWN,
    Kind.PLAYS,
    Kind.HOLDS,
)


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
    lexicon, names = Lexicon(nameless.spelling), list(dict.fromkeys(_names(lines, nameless)))[:_MOST_NAMES]
    known = Lexicon(names=names)
    for found in (found for line in lines for found in _ALIAS.finditer(line.text)):
        pair = [
            ME if name == "me" else ROBOTS.get(name.lower(), name)
            for name in (found[1], found[2] or found[3])
        ]
        are_names = (
            known.find(name)
            or name in (ME, *ROBOTS.values())
            or (name.istitle() and has(nameless.words(name), Kind.UNKNOWN))
            for name in pair
        )
        if (
            any(map(known.find, pair))
            and all(are_names)
            and not (all(map(known.find, pair)) and found[2] and pair[1] not in (ME, *ROBOTS.values()))
        ):
            is_short_first = found[3] or (pair[1] == ME and not known.find(pair[0]))  # "T = Tina"
            name, alias = pair[::-1] if is_short_first else pair
            lexicon.add(alias, lexicon.add(name))
    for name in names:
        lexicon.add(ROBOTS.get(name.lower(), name))
    robots = [lexicon.find(robot) for robot in ROBOTS] + list(map(lexicon.add, ROBOTS.values()))
    lexicon.add("dummy", next(filter(None, robots)))
    for seat in range(5):
        lexicon.add(f"Seat {seat}")
    return lexicon


def _names(lines: Sequence[Line], nameless: Lexicon) -> Iterator[str]:
    rows = [nameless.words(line.text) for line in lines]
    is_headed = False  # Under "hands:", a few cards are a hand. So they are at the top of an endgame.
    is_early = not any(len(only(words, Kind.CARD)) >= FULL_HAND for words in rows)
    for index, (line, words) in enumerate(zip(lines, rows, strict=True)):
        if has(words[:1], *_HANDS, *_HEADINGS) and words[0].text not in _NAMES_THAT_ARE_WORDS:
            is_headed, is_early = has(words[:1], *_HANDS) and (len(words) == 1 or ":" in line.text), False
        if has(words[:1], Kind.PLAYERS, Kind.SEATING) and not has(words, Kind.NUMBER):
            listed = listed_names(line.text.partition(":")[2])
            yield from (name for name in listed if re.fullmatch(rf"{STRING}|{LETTER}+(?:[ '-]?\w+)?", name))
        if len(words) <= 6 and (
            line.text.endswith(":") or not _size(words)
        ):  # The hand may be on the lines below.
            below = takewhile(_has_only_cards, (row for row in rows[index + 1 : index + 8] if row))
            words = [*words, *(word for row in below for word in only(row, Kind.CARD, Kind.REST))]
        fewest = 0 if is_headed or is_early else FULL_HAND
        yield from list(_before_colons(line, words, nameless, fewest, is_headed)) or _before_hands(
            words, line.text, fewest or 1
        )
    yield from (line.speaker for line in lines if line.speaker)


def _has_only_cards(words: Words) -> bool:
    return not without(words, Kind.CARD, Kind.REST, Kind.SUIT, Kind.NUMBER, Kind.HANDS, *BETWEEN_CLAUSES)


def _size(words: Words) -> int:
    return len(only(words, Kind.CARD)) + FULL_HAND * has(words, Kind.REST)


def _before_colons(
    line: Line, all_words: Words, nameless: Lexicon, fewest: int, is_headed: bool
) -> Iterator[str]:
    """Even a word of the vocabulary is a name, if it labels a hand and is no heading."""
    for found in _LABEL.finditer(text := line.text):
        label, words = trimmed(found[1]), nameless.words(found[1])
        hand = nameless.words(found[2]) if found[2] else only(all_words, Kind.CARD, Kind.REST)
        is_hand = _size(hand) >= max(fewest, 1) or (
            not fewest and (has(hand[:1], Kind.DASH, Kind.NO) or bool(line.indent and not found[2]))
        )
        is_plain = (
            label.count(" ") <= 2
            and has(words[:1], Kind.UNKNOWN)
            and not without(words, Kind.UNKNOWN, Kind.NUMBER, Kind.STOP, Kind.DASH)
            and " - " not in label
        )
        is_word = re.fullmatch(r"[\w'-]+(?: \w)?", label) and (
            is_headed or _size(hand) >= FULL_HAND or label[-1].isdigit()
        )
        is_heading = has(words, *_NO_NAMES) or (
            label.islower() and has(words, Kind.HIGHEST, Kind.LOWEST, Kind.COMMANDER, Kind.CHOSEN, *TOKENS)
        )
        is_suit = nameless.spelling.suit(label) is not None and has(
            nameless.words(text[found.start(1) :])[:1], Kind.CARD
        )
        if is_hand and label.lower() in ("me", "i", "my", "mine"):
            yield ME
        elif is_hand and (
            label[0] == '"'
            or label in _NAMES_THAT_ARE_WORDS
            or is_plain
            or (is_word and not (is_heading or is_suit))
        ):
            yield label


def _before_hands(words: Words, text: str, fewest: int) -> Iterator[str]:
    """The unknown words that begin a clause are a name, if a hand follows them."""
    for sentence in split(words, Kind.STOP):
        name: list[Word] = []
        hand: list[Word] = []
        for before, word in pairwise(
            [Word(Kind.BREAK, ""), *without(sentence, Kind.DASH), Word(Kind.TASKS, "")]
        ):
            is_name = word.kind in (Kind.UNKNOWN, Kind.PLAYER) or (
                word.text in _NAMES_THAT_ARE_WORDS and not word.start
            )
            if (is_name and _size(hand)) or (word.kind in _HEADINGS and not is_name):
                if name and _size(hand) >= fewest:
                    yield _name_in(name, text)
                name, hand = [], []
            if name and before is name[-1] and word.start - before.end <= 1 and is_name:
                name.append(word)
            elif is_name and not name and word.text[0].isalpha() and before.kind not in _HEADINGS:
                name = [word]
            else:
                hand += [word] if name else []


def _name_in(run: Words, text: str) -> str:
    """Of words in mixed case, those with capitals at the end."""
    if has(run, Kind.PLAYER):
        return ME
    lower = [index for index, word in enumerate(run) if word.text.islower() and run[-1].text[0].isupper()]
    start = lower[-1] + 1 if lower and lower[-1] < len(run) - 1 else 0
    return text[run[start].start : run[-1].end]


def listed_names(text: str) -> list[str]:
    """The items of "Anna, Ben and Cleo", or of "Anna Ben Cleo"."""
    literals = re.findall(STRING, text)
    hidden = re.sub(STRING, "\0", text.replace("\0", "")).strip(" .[]")
    items = [item for item in map(trimmed, _LIST_DIVIDER.split(hidden)) if item]
    if not re.search(r"[,;|/]", hidden) and not any(re.search(r"[0-9(=]", item) for item in items):
        items = [word for item in items for word in item.split()]
    return [re.sub("\0", lambda _: literals.pop(0), item) for item in items]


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
        if name.lower() in ("i", "my", "mine"):
            return ME
        return name.title() if name[:1].islower() or (is_shouted and len(name) > 2) else name

    return list(map(shown, typed))


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=not text.isprintable())


def write_name(name: str) -> str:
    """The name so that it reads back, and nothing takes it for a heading or a card."""
    is_plain = (
        re.fullmatch(rf"{LETTER}+(?:[ '-]{LETTER}+){{0,2}}(?: [0-9]+)?", name)
        and len(name) <= 40
        and name.lower() not in ("id", "date")
        and plain(name) == name
        and shown_names([name, "SHOUTED"])[0] == name
        and (
            re.fullmatch("Player [0-9]|Me|[AW]", name)
            or {word.kind for word in Lexicon().words(name)} - {Kind.DASH} == {Kind.UNKNOWN}
        )
    )
    return name if is_plain or name == JARVIS else quoted(name)
