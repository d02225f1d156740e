"""Text cut into atoms, and the phrases of vocabulary.txt found among them."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Generic, NamedTuple, TypeVar

from crewsolve.formats.text.words import Kind
from crewsolve.model.cards import Suit

Meaning = TypeVar("Meaning")

_CARDINALS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth"
_GERMAN_STEMS = "erst zweit dritt viert fünft sechst siebt acht neunt zehnt"
_NUMBERS = {word: value for value, word in enumerate(_CARDINALS.split(), 1)}
_NUMBERS |= {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50}
_NTHS = {word: value for value, word in enumerate(_ORDINALS.split(), 1)}
_NTHS |= {stem + end: n for n, stem in enumerate(_GERMAN_STEMS.split(), 1) for end in ("e", "en", "er", "es")}
_MULTIPLES = {"single": 1, "double": 2, "triple": 3, "quadruple": 4, "once": 1, "twice": 2, "thrice": 3}

# Many scripts write their vowels as combining marks, which \w leaves out.
_COMBINING = "".join(chr(code) for code in range(0x300, 0x1E00) if unicodedata.category(chr(code))[0] == "M")
LETTER = rf"(?:[^\W\d_]|[{_COMBINING}\u200c\u200d])"
_ATOM = re.compile(
    rf"[0-9]{{1,2}}(?:st|nd|rd|th)\b|[0-9]+|(?:twenty|thirty|forty)[ -](?:{'|'.join(list(_NUMBERS)[:9])})\b"
    rf"|'(?:s|d|ll|ve|re|m)\b|(?-i:[OD]'(?=[A-Z]))?{LETTER}+(?:'t\b)?"
    r"|<?[-=–—]+>+|<-+|[>›»](?: ?[>›»])*|[-–—]+|[.!]+|//|[^\s_]",
    re.IGNORECASE,
)


class Atom(NamedTuple):
    """A run of letters, a number or a mark."""

    key: str  # What its spellings have in common.
    start: int
    end: int
    number: int | None = None
    stands_for: str = ""  # N or NTH.


def atoms_of(text: str) -> list[Atom]:
    atoms = []
    for found in _ATOM.finditer(text):
        key, number, stands_for = found[0].upper().casefold(), None, ""
        if key[0] in "0123456789":
            number, stands_for = int(key.rstrip("stndrh")[:9]), "N" if key.isdigit() else "NTH"
        elif (parts := key.replace("-", " ").split()) and parts[0] in _NUMBERS:
            number, stands_for = sum(_NUMBERS.get(part, 0) for part in parts), "N"
        elif key in _NTHS:
            number, stands_for = _NTHS[key], "NTH"
        atoms.append(Atom(key, found.start(), found.end(), _MULTIPLES.get(key, number), stands_for))
    return atoms


@dataclass
class Phrases(Generic[Meaning]):
    """A tree of phrases, with a branch for each atom."""

    meaning: Meaning | None = None
    after: dict[str, "Phrases[Meaning]"] = field(default_factory=dict)

    def add(self, keys: Sequence[str], meaning: Meaning) -> None:
        """A phrase that is there already keeps its meaning."""
        node = self
        for key in keys:
            node = node.after.get(key) or node.after.setdefault(key, Phrases())
        node.meaning = meaning if node.meaning is None else node.meaning

    def at(self, atoms: Sequence[Atom], start: int) -> Iterator[tuple[int, Meaning]]:
        """Each phrase that begins at that atom, with the index at which it ends."""
        if self.meaning is not None:
            yield start, self.meaning
        if start < len(atoms):
            for key in (atoms[start].key, atoms[start].stands_for):
                if node := self.after.get(key):
                    yield from node.at(atoms, start + 1)


def _spellings(phrase: str) -> list[str]:
    """ "trick[s] (up|down)" as its four phrases."""
    if len(phrase) < 3 or not (choice := re.search(r"\(([^()\[\]]+)\)|\[([^()\[\]]+)\]", phrase)):
        return [phrase]
    options = choice[1].split("|") if choice[1] else ["", *choice[2].split("|")]
    before, after = phrase[: choice.start()], phrase[choice.end() :]
    return [each for option in options for each in _spellings(before + option + after)]


def entries_of(file: str) -> Iterator[tuple[str, str]]:
    """Each phrase of a file such as vocabulary.txt, with the name that it is listed under."""
    text = files(__package__).joinpath(file).read_text("utf-8")
    for name, entries in re.findall(r"(?m)^([\w-]+): (.*(?:\n +.*)*)", text):
        for entry in re.split(r",\s+", entries):
            yield from ((name, phrase) for phrase in _spellings(entry))


def keys_of(phrase: str) -> list[str]:
    return [key if key in ("N", "NTH") else key.casefold() for key in _ATOM.findall(phrase)]


def _vocabulary() -> Phrases[Kind]:
    phrases: Phrases[Kind] = Phrases()
    for name, phrase in _ENTRIES:
        if name in Kind.__members__:
            phrases.add(keys_of(phrase), Kind[name])
    return phrases


_ENTRIES = list(entries_of("vocabulary.txt"))
SUITS = {phrase: Suit[name] for name, phrase in _ENTRIES if name in Suit.__members__}
VOCABULARY = _vocabulary()
