"""The word that begins at one place of a line, leaving aside who plays."""

import re

from crewsolve.formats.text.spelling import Spelling
from crewsolve.formats.text.vocabulary import VOCABULARY, Atom
from crewsolve.formats.text.words import Kind, Word

_ITEM = re.compile(r"[0-9]{1,2}(?:\.(?![0-9])|\)|(?= *[:|=]| +[-–] |\t|  ))")
_SHORT_TRICK = re.compile(r"[tr]([0-9]{1,2})(?= ?[:)])", re.IGNORECASE)
_SHAPES = {  # Of the atoms that are too various to list.
    Kind.BREAK: r"[.!]*\.\.[.!]*|\.(?=\w)",
    Kind.STOP: r"[.!]+",
    Kind.ARROW: r"<?[-=–—]+>",
    Kind.DASH: r"<-|[-–—]",
    Kind.TOKEN: r"[>›»]",
    Kind.FILLER: r"[😀-😿🙁-🙄🤐-🤕🤣-🤯]",
}


def list_numbers(text: str) -> dict[int, Word]:
    """A list's number at the start of a line, and the others of "1. G9 G1 G4 2. P2 P8 P1", by position."""
    if short := _SHORT_TRICK.match(text):  # Otherwise T1 or R1 could be a card.
        return {0: Word(Kind.TRICK, short[0], number=int(short[1]))}
    items: dict[int, Word] = {}
    if first := re.search(r"(?:^|: +)(1([.)])) ", text):
        for found in re.finditer(rf"(?<![^ ])[0-9]{{1,2}}\{first[2]}(?= .*[0-9])", text):
            if found.start() >= first.start(1) and int(found[0][:-1]) == len(items) + 1:
                items[found.start()] = Word(Kind.ITEM, found[0], found.start(), len(items) + 1)
    if item := _ITEM.match(text):
        items[0] = Word(Kind.ITEM, item[0], number=int(item[0].rstrip(".)")))
    return items


def word_at(text: str, atoms: list[Atom], index: int, last: Word, spelling: Spelling) -> Word:
    """The longest phrase of the vocabulary, unless this is a part of a card."""
    atom, after = atoms[index], text[atoms[index].end :]
    typed = text[atom.start : atom.end]
    is_rank = last.kind is Kind.SUIT or (spelling.rockets and re.match(r"(?i) ?x\b", after))
    if atom.stands_for == "N" and is_rank:
        return Word(Kind.NUMBER, typed, atom.start, atom.number)
    if (suit := spelling.suit(typed)) is not None:
        is_shape = atom.key in ("circle", "square") and last.kind is Kind.SUIT and last.suit is not suit
        return Word(Kind.FILLER if is_shape else Kind.SUIT, typed, atom.start, suit=suit)
    if typed == "?" and after[:1] != "!":
        ends_a_word = last.end == atom.start and last.text[-1:] not in ("", *"/({:,?-")
        is_french = last.kind in (Kind.UNKNOWN, Kind.FILLER) and not after and " " in text[: last.start]
        is_asked = ends_a_word or is_french or last.kind is Kind.QUESTION
        return Word(Kind.QUESTION if is_asked else Kind.CARD, typed, atom.start)
    for end, kind in sorted(VOCABULARY.at(atoms, index), key=lambda each: -each[0]):
        phrase = text[atom.start : (stop := atoms[end - 1].end)]
        ends_in_a_rank = phrase[-1].isdigit() and text[stop : stop + 1].isalnum()  # "game 2p"
        number = next((each.number for each in atoms[index:end] if each.number is not None), None)
        if not ends_in_a_rank:
            return Word(kind, phrase, atom.start, number)
    if atom.stands_for == "N":
        return Word(Kind.NUMBER, typed, atom.start, atom.number)
    if typed.isalpha() and (digits := re.match("[0-9]+", after)):
        return Word(Kind.UNKNOWN, typed + digits[0], atom.start)  # Tom2 has no card in it.
    kinds = (kind for kind, shape in _SHAPES.items() if re.match(shape, typed + after[:1]))
    return Word(next(kinds, Kind.UNKNOWN), typed, atom.start)
