"""Cards and tokens, in all the ways that people type them."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import get_close_matches
from itertools import pairwise
from typing import NamedTuple

from crewsolve.model.cards import CARDS, Card, Suit
from crewsolve.model.tasks import Task, Token
from crewsolve.support.errors import BadInput

CARD_HINT = "Cards are P1-P9 (pink), B1-B9 (blue), G1-G9 (green), Y1-Y9 (yellow) and R1-R4 (rockets)."
_MAX_LENGTH = 2000  # Of a line of cards: the whole deck, spelled out, is a quarter of this.

_SUIT_WORDS = {
    Suit.PINK: "p m pink red magenta rot rosa",
    Suit.BLUE: "b blue blau",
    Suit.GREEN: "g green grün gruen grun",
    Suit.YELLOW: "y yellow gelb",
    Suit.ROCKET: "r rocket rockets black rakete raketen schwarz",
}
_SUITS = {word: suit for suit, words in _SUIT_WORDS.items() for word in words.split()}
_TOKENS = {
    **{token.value: token for token in Token},
    **{ordinal: Token(ordinal[0]) for ordinal in ("1st", "2nd", "3rd", "4th", "5th")},
    **dict.fromkeys(("ω", "o", "last"), Token.OMEGA),
}
_TOKEN = re.compile(r"[(\[]([^()\[\]]*)[)\]]|(>(?:\s*>)*|ω|(?<![^\W\d])(?:omega|last|o)(?![^\W\d]))")
# "G -" is a colour of which the hand has none.
_VOID = re.compile(rf"\b(?:{'|'.join(_SUITS)}) *[-–—]++(?! *[0-9])")
_NOTHING = ("", "-", "--", "–", "—", "none", "empty", "keine", "leer")

Cards = list[Card | None]  # None is a card that nobody remembers.


class _Word(NamedTuple):
    """A suit, some ranks, or both. With neither, it is a forgotten card."""

    suit: Suit | None = None
    ranks: str = ""
    ranks_first: bool = False


def excerpt(text: str) -> str:
    """A user's text, quoted and short enough for a message."""
    return repr(text if len(text) <= 40 else text[:37] + "...")


def cards_text(cards: Sequence[Card | None]) -> str:
    return " ".join(card.name if card else "?" for card in cards)


def is_nothing(text: str) -> bool:
    return text.strip().lower() in _NOTHING


def is_rest(text: str) -> bool:
    return text.lower().strip(" .()") in ("rest", "the rest")


def is_suit(word: str) -> bool:
    return _plain(word) in _SUITS


def are_cards(text: str, at_least: int = 1) -> bool:
    try:
        return is_rest(text) or len(read_tasks(text, forgotten=True)) >= at_least
    except BadInput:
        return False


def read_cards(text: str) -> Cards:
    """Cards in the order typed. Raises BadInput for anything else, and for what can be read two ways."""
    if is_nothing(text):
        return []
    plain = _plain(text)
    if found := re.search(r"(?<![a-zü0-9])([a-zü]* ?[0-9])[-–]([0-9])(?![a-zü0-9])", plain):
        cause = f"{excerpt(found[0].strip().upper())} could be two cards, or all from one to the other."
        raise BadInput(cause, hint="Write each card, such as P2 P3 P4 or P234.")
    words = _words(plain)
    ways = _ways(words)
    if len(ways) != 1:
        # Commas may settle it: "pink 2, 6 blue".
        parts = [_ways(_words(part)) for part in re.split(r"[,;|/]", plain)]
        if all(len(part) == 1 for part in parts):
            ways = [[pair for [part] in parts for pair in part]]
    readings = [[None if suit is None else _card(suit, rank) for suit, rank in way] for way in ways]
    if len(readings) == 2:
        cause = f"{excerpt(text)} could be {cards_text(readings[0])} or {cards_text(readings[1])}."
        raise BadInput(cause, hint="Write each card with its colour.")
    if not readings:
        raise BadInput(f"In {excerpt(text)}, {_unpaired(words)}.", hint=CARD_HINT)
    return readings[0]


def read_named_cards(text: str) -> list[Card]:
    """Cards of which none may be forgotten."""
    cards = read_cards(text)
    if None in cards:
        raise BadInput("This card has to be known.", hint="? may stand only in a trick or a player's hand.")
    return [card for card in cards if card]


def read_piles(text: str) -> tuple[dict[Card, Card], list[Card]]:
    """JARVIS's hand: each face-up card with the one beneath it, and all the cards."""
    if "?" in text:
        raise BadInput("JARVIS's cards have to be known.", hint="Turn its face-down cards over.")
    parts = [read_named_cards(part) for part in re.split(r"(?i)/|\b(?:on|over|auf)\b", text)]
    covers = {}
    for place, (before, after) in enumerate(pairwise(parts)):
        if len(before) < (2 if place else 1) or not after:
            raise BadInput("A pile is two cards.", hint="Write each as face up/face down: P3/B4 G2/Y1.")
        covers[before[-1]] = after[0]
    return covers, [card for part in parts for card in part]


def read_tasks(text: str, *, forgotten: bool = False) -> list[Task]:
    """Task cards, each perhaps followed by its token. With `forgotten`, a ? is passed over."""
    plain, start = _plain(text), 0
    tasks: list[Task] = []

    def add(part: str) -> int:
        cards = read_cards(part) if forgotten else read_named_cards(part)
        tasks.extend(Task(card) for card in cards if card)
        return len(cards)

    for found in _TOKEN.finditer(plain):
        typed = "".join((found[2] or found[1]).split())
        if typed not in _TOKENS:
            hint = "Tokens are (1) to (5), (>) to (>>>>) and (omega)."
            raise BadInput(f"There is no token {excerpt(typed)}.", hint=hint)
        if not add(plain[start : found.start()]) or not tasks:
            raise BadInput(f"Token {_TOKENS[typed]} follows no card.", hint="Write it like this: G4(1).")
        tasks[-1] = tasks[-1]._replace(token=_TOKENS[typed])
        start = found.end()
    add(plain[start:])
    return tasks


def loose_digits(text: str) -> list[str]:
    """The digits in tasks such as "G4 1", which could be tokens as well as cards."""
    return re.findall(r"[a-zü] ?[1-9]\s+([1-5])(?![0-9a-zü])", _plain(text))


def _plain(text: str) -> str:
    if len(text) > _MAX_LENGTH:
        raise BadInput("This line is far too long.", hint="The deck has 40 cards.")
    return unicodedata.normalize("NFKC", text).lower()


def _words(plain: str) -> list[_Word]:
    words: list[_Word] = []
    if not plain.lstrip()[:1].isdigit():
        plain = _VOID.sub(" ", plain)
    for typed in re.findall(r"\?|[^\s,;:.|/&+?\[\]\u200b\ufeff–—-]+", plain):
        runs = re.findall(r"[0-9]+|[^0-9]+", typed)
        if typed == "?":
            words.append(_Word())
        elif typed in ("and", "und"):
            continue
        elif unknown := [run for run in runs if run not in _SUITS and run[0] not in "0123456789"]:
            close = get_close_matches(unknown[0][:20], [word for word in _SUITS if len(word) > 1], n=1)
            hint = f"Did you mean {close[0]}?" if close else CARD_HINT
            raise BadInput(f"{excerpt(typed.upper() if len(typed) < 4 else typed)} is not a card.", hint=hint)
        elif len(runs) == 1:
            words.append(_Word(_SUITS[typed]) if typed in _SUITS else _Word(None, typed))
        elif len(runs) % 2:
            raise BadInput(f"{excerpt(typed.upper())} is not a card.", hint=CARD_HINT)
        else:
            for first, second in zip(runs[::2], runs[1::2], strict=True):
                words.append(
                    _Word(_SUITS[first], second) if first in _SUITS else _Word(_SUITS[second], first, True)
                )
    return words


def _unpaired(words: list[_Word]) -> str:
    """The suit that has no rank, or the rank that has no suit."""
    in_order = words[::-1] if words[-1].suit is not None and words[0].suit is None else words
    for word, after in zip(in_order, [*in_order[1:], _Word()], strict=True):
        if word.suit is not None and not word.ranks and (after.suit is not None or not after.ranks):
            return f"{word.suit.word} has no number"
    return f"{next(word.ranks for word in in_order if word.suit is None and word.ranks)} has no colour"


def _ways(words: list[_Word]) -> list[list[tuple[Suit | None, str]]]:
    """The different readings, with lone ranks taking the suit before them or else the suit after them."""
    forwards = _paired(words, ranks_first=False)
    mirrored = _paired([word._replace(ranks=word.ranks[::-1]) for word in reversed(words)], ranks_first=True)
    backwards = None if mirrored is None else mirrored[::-1]
    ways = [forwards] if forwards == backwards else [forwards, backwards]
    return [way for way in ways if way is not None]


def _paired(words: list[_Word], *, ranks_first: bool) -> list[tuple[Suit | None, str]] | None:
    pairs: list[tuple[Suit | None, str]] = []
    suit, awaits_rank = None, False
    for word in words:
        if word.suit is None and word.ranks:
            if suit is None:
                return None
            pairs += [(suit, rank) for rank in word.ranks]
            awaits_rank = False
            continue
        if awaits_rank:
            return None
        pairs += [(None, "")] if word.suit is None else [(word.suit, rank) for rank in word.ranks]
        suit = word.suit if not word.ranks or word.ranks_first == ranks_first else None
        awaits_rank = word.suit is not None and not word.ranks
    return None if awaits_rank else pairs


def _card(suit: Suit, rank: str) -> Card:
    if rank == "0":
        raise BadInput(f"There is no {suit.word} 0 or 10.", hint=CARD_HINT)
    if suit is Suit.ROCKET and int(rank) > 4:
        hint = f"R is a rocket, and they run from 1 to 4. Pink (red) is P: did you mean P{rank}?"
        raise BadInput(f"There is no card R{rank}.", hint=hint)
    return CARDS[9 * suit + int(rank) - 1]
