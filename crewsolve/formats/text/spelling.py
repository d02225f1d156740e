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
    red: str = ""  # "r", "R" or both, where they stand for red.
    m_is_pink: bool = True  # If not, M17 is a mission.
    ranks_in_brackets: bool = False  # Blue(4), as programs print it.
    ranges: bool | None = None  # Whether P2-6 is five cards. It is two in a file that has 2-3-5.

    @classmethod
    def of(cls, text: str) -> Self:
        among_cards = _ranks_by_spelling(text)
        lower: dict[str, set[str]] = {}
        for word, ranks in among_cards.items():
            lower.setdefault(word.lower(), set()).update(ranks)
        rockets = "".join(
            letter for letter in ROCKET_LETTERS if letter in lower and max(lower[letter]) <= "4"
        )
        high = "".join(letter for letter in "rR" if max(among_cards.get(letter, "0")) > "4")
        has_pink = any(
            SUITS.get(word) is Suit.PINK
            and word not in ("red", "rot")
            and max(ranks) > "5"  # P1 to P5 may play.
            for word, ranks in lower.items()
        )
        has_rockets = rockets or any(SUITS.get(word) is Suit.ROCKET and word != "r" for word in lower)
        by_case = len(high) == 1 and high.swapcase() in among_cards
        red = "" if has_pink or not high else "rR" if has_rockets else high if by_case else ""
        m_is_pink = "m" in lower or bool(
            re.search(r"(?im)^[^\n:]+: *m[1-9](?:\(|$)", text) and "p" not in lower
        )
        # No attempt has more than five tokens that are numbers.
        ranks_in_brackets = len(_CALL.findall(text)) > 5 + len(_RANK_THEN_SUIT.findall(text))
        ranges = False if re.search(r"(?<![\w-])[1-9]-[1-9]-[1-9](?![0-9])", text) else None
        return cls(rockets, red, m_is_pink, ranks_in_brackets, ranges)

    def suit(self, word: str) -> Suit | None:
        if len(word) == 1 and word in self.red:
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
    """The ranks that go with each suit's word, as typed, in cards that follow or precede another."""
    by_suit = [(found, found[1], found[2]) for found in _SUIT_THEN_RANK.finditer(text)]
    by_rank = [(found, found[2], found[1]) for found in _RANK_THEN_SUIT.finditer(text)]
    # In "2p 6b" there is a "p 6" too, but each line has one card more that is read the right way round.
    cards = by_rank if len(by_rank) > len(by_suit) else by_suit
    ranks: dict[str, set[str]] = {}
    for index, (found, word, digits) in enumerate(cards):
        after = index and re.fullmatch(_GAP, text[cards[index - 1][0].end() : found.start()][:9])
        before = index + 1 < len(cards) and re.fullmatch(
            _GAP, text[found.end() : cards[index + 1][0].start()][:9]
        )
        begins_line = not text[text.rfind("\n", 0, found.start()) + 1 : found.start()].strip()
        is_label = text[found.end() : found.end() + 1] == ":"
        if (after or (before and not begins_line)) and not is_label:
            ranks.setdefault(word, set()).update(filter(str.isdigit, digits))
    return ranks
