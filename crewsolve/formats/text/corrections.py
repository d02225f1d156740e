"""A slip that is put right in the same breath: "Y8 (sorry, Y4)", "won by Ben, no, Cleo"."""

from crewsolve.formats.text.grammar import pattern_of, spelled
from crewsolve.formats.text.words import Kind, Word, kinds, only
from crewsolve.model.cards import Card

_SLIP, _CONTRAST = pattern_of("slip"), pattern_of("contrast")
_DENIED = kinds("PLAYER MISSION NUMBER")


def corrected(words: list[Word]) -> list[Word]:
    """The words with each new value in the place of the old one, and with no "not Dan" after Ben."""
    for found in reversed(list(_SLIP.finditer(spelled(word.kind for word in words)))):
        old, *others = words[found.start() : found.end()]
        new = next(word for word in reversed(others) if word.kind is not Kind.END_BRACKET)
        if old.kind is not Kind.CARD or _is_plain(old, new, only(words[: found.start()], Kind.CARD)):
            value = (
                old._replace(number=new.number) if old.kind is Kind.MISSION else new._replace(start=old.start)
            )
            words = [*words[: found.start()], value, *words[found.end() :]]
    for found in reversed(list(_CONTRAST.finditer(spelled(word.kind for word in words)))):
        before, (denial, other) = words[: found.start()], only(words[found.start() :], Kind.NO, *_DENIED)[:2]
        said = [word.name or word.number for word in only(before, *_DENIED)]
        if denial.text.lower() == "not" and (other.name or other.number) not in said:
            words = [*before, *words[found.end() :]]
    return words


def are_alike(old: Card, new: Card | None) -> bool:
    return new is not None and (old.suit is new.suit or old.rank == new.rank)


def _is_plain(old: Word, new: Word, earlier: list[Word]) -> bool:
    """Of several cards, the last is meant only if the new one is like it."""
    if not (old.card and new.card) or new.card in [word.card for word in earlier]:
        return False
    return not earlier or are_alike(old.card, new.card)
