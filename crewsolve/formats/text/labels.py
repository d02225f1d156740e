"""A label before a whole hand is a player's name, whatever else the word may mean: "Drew:", "Bot2:"."""

import re
from collections.abc import Iterator

from crewsolve.formats.text.lexicon import Lexicon
from crewsolve.formats.text.vocabulary import NAMES_THAT_ARE_WORDS, Kind
from crewsolve.formats.text.words import PUNCTUATION, Word, without

_LABEL = re.compile(r"(?:^|(?<=[,;:])) *([^\W\d_][^,;:()]{0,39}?) ?(?:\([^():]{0,40}\))? ?:")
_BARE_LABEL = re.compile(
    r"([A-Z][\w'-]{0,38}?\w)(?:'s(?: hand| cards)?)?"
    r"(?: \([^():]{0,40}\))?(?::| [-–—]| had| has| held|(?= )|$)"
)
_ONE_NAME = re.compile(r"(?:[^\W\d_]{1,4}\. )?[\w.'@-]+(?: [A-Z]\.?)?")
_HEADING = re.compile(
    r"(?i)hands?|cards|deal|dealt|holdings?|left-?overs?|remaining|rest|hände|\w*karten|tasks?|aufgaben|aufträge"
    r"|objectives|goals|draft|picks|open|offen|(?:tricks?|rounds?|stiche?|runden?|t|r)[0-9]*|play|played|plays"
    r"|moves|log|distress|pass|draw|radio|comms?|mission|notes?|players|piles|seat[0-9]*|.*'s"
)
_AMONG_CARDS = (*PUNCTUATION, Kind.FILLER, Kind.OVER, Kind.NO)


def labelled_cards(text: str, lexicon: Lexicon) -> Iterator[tuple[str, list[Word]]]:
    """Each label of one word that is new and no heading, where only cards or "rest" follow it."""
    labels = list(_LABEL.finditer(text))
    if (bare := _BARE_LABEL.match(text)) and _is_misread(bare[1], lexicon):
        labels = [bare, *(label for label in labels if label.start() >= bare.end())]
    for label, following in zip(labels, [*labels[1:], None], strict=False):
        content = text[label.end() : following.start() if following else None]
        if label.start() and label[1].lower() in ("me", "my", "mine", "i"):
            continue  # It is whoever's label comes before it.
        is_new = _ONE_NAME.fullmatch(label[1]) and not (
            _HEADING.fullmatch(label[1]) or lexicon.find(label[1])
        )
        if is_new and (content.strip() or _is_misread(label[1], lexicon)):
            words = without(lexicon.nameless().words(content), *_AMONG_CARDS)
            is_suit = lexicon.spelling.suit(label[1]) is not None
            if all(word.kind in (Kind.CARD, Kind.REST) for word in words) and (words or not is_suit):
                yield label[1], words


def _is_misread(name: str, lexicon: Lexicon) -> bool:
    """Whether the word is shaped like a name, yet would be taken for something else."""
    kinds = [word.kind for word in lexicon.nameless().words(name)]
    is_handle = kinds == [Kind.MISTYPED] and re.match(r"[^\W\d]{3}", name) is not None
    return is_handle or kinds == [Kind.OTHER, Kind.DASH, Kind.OTHER] or name in NAMES_THAT_ARE_WORDS
