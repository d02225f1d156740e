"""Task cards found by their ids, or by the words in which a player would say them: "no subs"."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from crewsolve.formats.text.vocabulary import SUITS, Phrases, atoms_of, entries_of, keys_of
from crewsolve.model.cards import Suit
from crewsolve.model.games import DEEP_SEA
from crewsolve.model.tasks import TaskCard

_MAY_BE_LEFT_OUT = frozenset(("EXACTLY", "AT_LEAST", "TRICK"))
_RANK = "([1-9]|one|two|three|four|five|six|seven|eight|nine)"
_CARD_BY_RANK = re.compile(  # "The 3 submarine" is one card, and "3 submarines" are three.
    rf"(?i)(?<!exactly )\b(?:the {_RANK} (?:of )?|([2-9]) (?:of |(?=sub\b|submarine\b)))"
    r"(pink|red|blue|green|yellow|sub|submarine)\b(?! cards?)"
)
_NOUN = re.compile(r"(?i)colou?r|suit|trick|sub|pink|red|blue|green|yellow|[a-z] ?[0-9]")
_PLURALS = ["", "ones", "twos", "threes", "fours", "fives", "sixes", "sevens", "eights", "nines"]
_COUNTED = ("TRICK", "ROW", *Suit.__members__)


class Said(NamedTuple):
    """A task card, with the prediction that was named in the same breath."""

    card: TaskCard
    prediction: int | None = None


def find_tasks(words: str, cards: Iterable[TaskCard]) -> list[TaskCard]:
    """The card that these words say. If they say none wholly, all the cards of which they say a part."""
    cards = list(cards)
    if said := tasks_said(words, cards):
        return [each.card for each in said]
    terms = _terms(words) or frozenset()
    loose = {_loose(term) for term in terms}
    by_id = [card for card in cards if words.strip().casefold() in card.id.casefold()]
    by_terms = [card for card in cards if terms and any(terms <= way for way in _ways(card))]
    by_parts = [card for card in cards if terms and any(loose <= _all_loose(way) for way in _ways(card))]
    return by_terms or by_parts or by_id


def tasks_said(words: str, cards: Iterable[TaskCard]) -> list[Said]:
    """The cards that these words say wholly, with no word left over."""
    cards = list(cards)
    if named := [Said(card) for card in cards if card.id.casefold() == words.strip().casefold()]:
        return named
    terms = _terms(words)
    if not terms or (len(terms) == 1 and not _NOUN.search(words)):  # "All", "first" and "even" say no task.
        return []
    numbers = {term for term in terms if term[1:].isdigit() and term[0] in "x#"}
    prediction = int(min(numbers)[1:]) if len(numbers) == 1 else None
    said = []
    for card in cards:
        own = terms - numbers if card.predicts and prediction is not None else terms
        if any(own <= way and way - own <= _MAY_BE_LEFT_OUT for way in _ways(card)) or (
            card.predicts and own - _MAY_BE_LEFT_OUT == {"PREDICT", card.predicts.name}
        ):
            said.append(Said(card, prediction if card.predicts else None))
    return [each for each in said if terms in _ways(each.card)] or said


def speaks_of_a_task(words: str) -> bool:
    return any(term not in ("IDLE", "") for term, _ in _scanned(words))


@cache
def _table() -> tuple[Phrases[str], dict[str, list[str]]]:
    terms: Phrases[str] = Phrases()
    sayings: dict[str, list[str]] = {}
    for name, phrase in entries_of("task_words.txt"):
        if name.isupper():
            terms.add(keys_of(phrase), name)
        else:
            sayings.setdefault(name, []).append(phrase)
    return terms, sayings


@lru_cache(1024)
def _ways(card: TaskCard) -> list[frozenset[str]]:
    """The terms of each way to say the card. An id such as tricks-2 or first-2 has its count last."""
    spelled = re.sub(r"^(tricks|(?:only-|no-)?run)-([0-9])", r"\2-\1", card.id)
    phrases = (spelled, DEEP_SEA.says(card.words), *_table()[1].get(card.id, ()))
    return [terms for terms in map(_terms, phrases) if terms]


def _scanned(words: str) -> Iterator[tuple[str, int | None]]:
    """Each term, with its number. A word that is not known is an empty term."""
    atoms, index = atoms_of(words[:300]), 0
    while index < len(atoms):
        atom = atoms[index]
        end, term = max(_table()[0].at(atoms, index), default=(index + 1, ""))
        if not term and atom.stands_for == "N":
            is_plural = [each.key for each in atoms[end : end + 1]] in (["s"], ["'s"])
            term, end = "RANK" if is_plural else "N", end + is_plural
        elif not term and atom.key in SUITS:
            term = SUITS[atom.key].name
        elif not term and atom.key in _PLURALS:
            term, atom = "RANK", atom._replace(number=_PLURALS.index(atom.key))
        yield term, atom.number
        index = end


@lru_cache(4096)
def _terms(words: str) -> frozenset[str] | None:
    """ "green 2" is the card G2, "2 green" is x2 and GREEN, and "2s" is #2. None for an unknown word."""
    scanned = [
        (term, number) for term, number in _scanned(_CARD_BY_RANK.sub(r"\3 \1\2", words)) if term != "IDLE"
    ]
    if any(not term for term, _ in scanned):
        return None
    names = ["", *(term for term, _ in scanned), ""]
    terms: list[str] = []
    suit = ""  # Of the last card, which "blue 1, 2 and 3" carries on.
    for before, (term, number), after in zip(names, scanned, names[2:], strict=False):
        is_count = after in (*_COUNTED, "RANK") or before == "FIRST"
        takes_suit = before in Suit.__members__ and not (terms[-2:-1] and terms[-2][0] == "x")
        if term == "N" and (takes_suit or (suit and not is_count)):
            suit = terms.pop()[0] if takes_suit else suit
            term = f"{suit}{number}"
        elif term in ("N", "RANK") and (number, after) == (0, "TRICK"):
            term = "NO"
        elif term in ("N", "RANK"):
            term = f"x{number}" if term == "N" and is_count else f"#{number}"
        terms.append(term)
    return _bound(terms)


def _bound(terms: list[str]) -> frozenset[str]:
    """ "Than" and "with" are joined to what follows them, so that "5 with a 7" is not "7 with a 5"."""
    bound = set()
    for before, term in zip(["", *terms], terms, strict=False):
        is_tool = before == "WITH" and (term[0] == "#" or term == "ROCKET") and "SUM" not in terms
        is_rival = before == "THAN" and term in Suit.__members__
        bound.add(f"{before} {term}" if is_tool or is_rival else term)
    return frozenset(bound - {"WITH", "THAN"})


def _loose(term: str) -> str:
    return term.split()[-1].lstrip("x#")


def _all_loose(terms: Iterable[str]) -> set[str]:
    """For a search, a card also answers to its colour and its number."""
    loose = set(map(_loose, terms))
    cards = [term for term in loose if re.fullmatch("[PBGYR][1-9]", term)]
    return loose.union(*({Suit("PBGYR".index(card[0])).name, card[1]} for card in cards))
