"""Suits and numbers joined into cards, whichever comes first: P269, pink 2 6 9, 2 and 6 of pink."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import groupby, pairwise

from crewsolve.formats.text.lines import excerpt
from crewsolve.formats.text.vocabulary import SUITS
from crewsolve.formats.text.words import DIVIDERS, Kind, Word, Words, has, kind_at, only, split
from crewsolve.model.cards import CARDS, Card, Suit
from crewsolve.support.errors import BadInput

CARD_HINT = "Cards are P1-P9 (pink), B1-B9 (blue), G1-G9 (green), Y1-Y9 (yellow) and R1-R4 (rockets)."
_IN_A_RUN = (Kind.SUIT, Kind.NUMBER, Kind.FILLER, *DIVIDERS)

Cards = list[Card | None]  # None is a card that nobody remembers.
_Pairing = dict[Word, Word]  # The suit of each number.
_Piece = tuple[Word | None, Word | None]  # A suit, a number, or both where they are typed as one.


class RangeOrPair(BadInput):
    """P2-6, in a file that does not show whether that is five cards or two."""


def cards_text(cards: Sequence[Card | None]) -> str:
    return " ".join(card.name if card else "?" for card in cards)


def with_cards(words: Words, *, ranges: bool | None) -> list[Word]:
    """The words with cards in place of suits and numbers. Those that pair with nothing stay.

    `ranges` says whether P2-6 is five cards or two. If that is not known, it is MISTYPED.
    """
    joined: list[Word] = []
    # A colon joins a suit to its numbers, and divides all else.
    colons = {word for last, word in pairwise(words) if (last.kind, word.kind) == (Kind.SUIT, Kind.COLON)}
    for is_run, group in groupby(words, key=lambda word: word.kind in _IN_A_RUN or word in colons):
        for run in _phrases(list(group)):
            joined += _joined(run, ranges) if is_run and has(run, Kind.SUIT) else run
    return joined


def _phrases(run: list[Word]) -> Iterator[list[Word]]:
    """The run cut around "the 3 of blue" or "the 1 rocket", which go the other way from "green 2".

    A filler that is no part of a list of cards cuts it too, as in "P8 with the 2".
    """
    texts, start = [word.text.lower() for word in run], 0
    for index in range(1, len(run)):
        begins = texts[index] == "the" and kind_at(run, index + 1) is Kind.NUMBER
        begins &= "of" in texts[index:] or [word.kind for word in run[index + 2 :]] == [Kind.SUIT]
        has_ended = index > 2 and texts[index - 2] == "of" and run[index - 1].kind is Kind.SUIT
        is_foreign = run[index].kind is Kind.FILLER and texts[index] not in ("the", "a", "of", "is", "was")
        has_a_card = has(run[start:index], Kind.SUIT) and has(run[start:index], Kind.NUMBER)
        if has_a_card and (begins or has_ended or is_foreign):
            yield run[start:index]
            start = index
    yield run[start:]


def suit_like(letters: str) -> str | None:
    """The suit that these letters may be a slip for."""
    close = get_close_matches(letters[:20].lower(), [word for word in SUITS if len(word) > 3], 1, 0.75)
    return close[0] if close else None


def _joined(run: list[Word], ranges: bool | None) -> list[Word]:
    ways = _best_pairings(run)
    if len(ways) > 1 or _unpaired(run, ways[0]):  # Commas may settle it: "pink 2, 6 blue".
        parts = [_best_pairings(part) for part in split(run, Kind.COMMA, Kind.AND, Kind.BREAK, Kind.SLASH)]
        merged = {number: suit for part in parts for number, suit in part[0].items()}
        if all(len(part) == 1 for part in parts) and len(merged) >= max(map(len, ways)):
            ways = [merged]
    readings = [list(_cards_in_place(run, way, ranges)) for way in ways]
    if len(readings) == 1:
        return readings[0]
    one, other = (cards_text([word.card for word in each if word.card]) for each in readings)
    typed = "".join(" " * (word.start > run[index - 1].end) + word.text for index, word in enumerate(run))
    cause = f"{excerpt(typed.strip(' :'))} could be {one} or {other}."
    fault = BadInput(cause, hint="Write each card with its colour.")
    return [*readings[0], Word(Kind.MISTYPED, "", run[-1].end, fault=fault)]


def _best_pairings(run: list[Word]) -> list[_Pairing]:
    """Lone numbers take the suit before them, or else the suit after them: whichever leaves less over."""
    ways = [_paired(_pieces(run), backwards=backwards) for backwards in (False, True)]
    suits = [{number: suit.suit for number, suit in way.items()} for way in ways]
    if suits[0] != suits[1] and not any(_unpaired(run, way) for way in ways):
        return ways
    ways.sort(key=lambda way: sum(abs(run.index(number) - run.index(suit)) for number, suit in way.items()))
    return [min(ways, key=lambda way: _unpaired(run, way))]


def _unpaired(run: Words, way: _Pairing) -> int:
    return len(only(run, Kind.SUIT, Kind.NUMBER)) - len({*way, *way.values()})


def _pieces(run: list[Word]) -> list[_Piece]:
    pieces: list[_Piece] = []
    for last, word in pairwise([Word(Kind.BREAK, "", -1), *only(run, Kind.SUIT, Kind.NUMBER)]):
        if last.end == word.start and last.kind is not word.kind and None in pieces[-1]:
            pieces[-1] = (last, word) if last.kind is Kind.SUIT else (word, last)
        else:
            pieces.append((word, None) if word.kind is Kind.SUIT else (None, word))
    return pieces


def _paired(pieces: list[_Piece], *, backwards: bool) -> _Pairing:
    pairing: _Pairing = {}
    current = None
    for suit, number in reversed(pieces) if backwards else pieces:
        if suit and number:
            pairing[number] = suit
            current = suit if (number.start < suit.start) == backwards else None
        elif suit:
            current = suit
        elif current and number:
            pairing[number] = current
    return pairing


def _cards_in_place(run: list[Word], pairing: _Pairing, ranges: bool | None) -> Iterator[Word]:
    suits, first_seen = set(pairing.values()), set()
    inside = False  # Between a suit and its first number, where "pink: 2" and "green-7" have marks.
    for index, word in enumerate(run):
        if word in suits:
            inside = word not in first_seen
        elif suit := pairing.get(word):
            ranks = word.text if word.text.isdigit() else str(word.number)
            is_lone = suit in first_seen and len(ranks) == 1 and kind_at(run, index - 1) is not Kind.SUIT
            if (low := _range_start(run, index)) and low + 1 < int(ranks):
                if ranges is None:
                    cause = f"'{suit.text}{low}-{ranks}' could be two cards, or all from one to the other."
                    yield word._replace(kind=Kind.MISTYPED, fault=RangeOrPair(cause, hint="Write each card."))
                ranks = "123456789"[low : int(ranks)] if ranges else ranks
            start = word.start if suit in first_seen else min(word.start, suit.start)
            for step, rank in enumerate(ranks):  # Each card needs a position of its own.
                card = _card(suit, word, rank)
                yield card._replace(start=min(start + step, word.end), is_lone_rank=is_lone)
            first_seen.add(suit)
            inside = False
        elif not inside:
            yield word


def _range_start(run: list[Word], index: int) -> int | None:
    """The 2 of "2-6", if the word is the 6 and they are not part of a list such as "2-6-9"."""
    if [kind_at(run, index - 2), kind_at(run, index - 1)] != [Kind.NUMBER, Kind.DASH]:
        return None
    low, _, high = run[index - 2 : index + 1]
    is_in_list = Kind.DASH in (kind_at(run, index - 3), kind_at(run, index + 1))
    return low.number if high.end - low.start == len("2-6") and not is_in_list else None


def _card(suit: Word, number: Word, rank: str) -> Word:
    assert suit.suit is not None
    typed = f"{suit.text}{' ' * (len(suit.text) > 1)}{number.text if rank == '0' else rank}"
    if rank != "0" and (suit.suit is not Suit.ROCKET or int(rank) <= 4):
        return Word(Kind.CARD, typed, card=CARDS[9 * suit.suit + int(rank) - 1])
    hint = CARD_HINT if rank == "0" else "Rockets run from 1 to 4."
    if suit.text.lower() == "r" and rank != "0":
        hint = f"R is a rocket, and they run from 1 to 4. Pink (red) is P: did you mean P{rank}?"
    return Word(Kind.MISTYPED, typed, fault=BadInput(f"There is no card {typed[:40]}.", hint=hint))
