"""What a file's doubtful letters and words mean, judged by the whole of it."""

import re
from typing import NamedTuple, Self

from crewsolve.formats.text.vocabulary import SUITS
from crewsolve.model.cards import Suit

# These are rockets only in a file that has them among other cards: T2 can also be trick 2.
ROCKET_LETTERS = "tkxs"

_SUIT = "(?:" + "|".join(sorted([*SUITS, *ROCKET_LETTERS], key=len, reverse=True)) + ")"
_NO_LETTER_BEFORE, _NO_LETTER_AFTER = r"(?<![^\W\d_])", r"(?![^\W\d_])"
_RANKS = r"[ _:(-]{0,2}[1-9]+(?:[ ,]{1,2}[1-9](?![^\W\d_]))*+\)?"
_GAP = r"""(?:[^\S\n]|[,;/'"-]){0,4}"""
_SUIT_THEN_RANK = re.compile(rf"{_NO_LETTER_BEFORE}({_SUIT})({_RANKS})", re.IGNORECASE)
_RANK_THEN_SUIT = re.compile(
    rf"(?<![0-9])([1-9](?:[ ,]{{0,2}}[1-9]){{0,8}}+) ?({_SUIT}){_NO_LETTER_AFTER}", re.IGNORECASE
)
_CALL = re.compile(rf"{_NO_LETTER_BEFORE}({_SUIT}) ?[(\[]([1-9][0-9 ,]*)[)\]]", re.IGNORECASE)


class Spelling(NamedTuple):
    rockets: str = ""  # Those of ROCKET_LETTERS that the file uses.
    r_is_red: bool = False
    m_is_pink: bool = True  # If not, M17 is a mission.
    ranks_in_brackets: bool = False  # Blue(4), as programs print it.
    ranges: bool | None = None  # Whether P2-6 is five cards. None until the deck has told.

    @classmethod
    def of(cls, text: str) -> Self:
        ranks = _ranks_by_spelling(text)
        rockets = "".join(letter for letter in ROCKET_LETTERS if max(ranks.get(letter, "9")) <= "4")
        pinks = [word for word in ranks if SUITS.get(word) is Suit.PINK and word not in ("red", "rot")]
        has_pink = any(max(ranks[word]) > "5" for word in pinks)  # P1 to P5 may be players.
        has_rockets = rockets or any(SUITS.get(word) is Suit.ROCKET and word != "r" for word in ranks)
        r_is_red = max(ranks.get("r", "0")) > "4" and bool(has_rockets) and not has_pink
        # No attempt has more than five tokens that are numbers.
        ranks_in_brackets = len(_CALL.findall(text)) > 5 + len(_RANK_THEN_SUIT.findall(text))
        return cls(rockets, r_is_red, "m" in ranks, ranks_in_brackets)

    def suit(self, word: str) -> Suit | None:
        if word in ("r", "R") and self.r_is_red:
            return Suit.PINK
        if word in ("m", "M") and not self.m_is_pink:
            return None
        return Suit.ROCKET if len(word) == 1 and word.lower() in self.rockets else SUITS.get(word.lower())

    def without_calls(self, text: str) -> str:
        """Blue(4) as "Blue 4 ", which has the same length."""
        if not self.ranks_in_brackets:
            return text
        return _CALL.sub(lambda found: re.sub(r"[()\[\]]", " ", found[0]), text)


USUAL = Spelling()


def _ranks_by_spelling(text: str) -> dict[str, set[str]]:
    """The ranks that go with each suit's word, in lower case, in cards that follow or precede another."""
    by_suit = [(found, found[1], found[2]) for found in _SUIT_THEN_RANK.finditer(text)]
    by_rank = [(found, found[2], found[1]) for found in _RANK_THEN_SUIT.finditer(text)]
    # In "2p 6b" there is a "p 6" too, but each line has one card more that is read the right way round.
    cards = by_rank if len(by_rank) > len(by_suit) else by_suit
    ranks: dict[str, set[str]] = {}
    for index, (found, word, digits) in enumerate(cards):
        after = index and _are_close(text, cards[index - 1][0], found)
        before = index + 1 < len(cards) and _are_close(text, found, cards[index + 1][0])
        begins_line = not text[text.rfind("\n", 0, found.start()) + 1 : found.start()].strip()
        is_label = text[found.end() : found.end() + 1] == ":"
        if (after or (before and not begins_line)) and not is_label:
            ranks.setdefault(word.lower(), set()).update(filter(str.isdigit, digits))
    return ranks


def _are_close(text: str, one: re.Match[str], other: re.Match[str]) -> bool:
    return bool(re.fullmatch(_GAP, text[one.end() : other.start()][:9]))
