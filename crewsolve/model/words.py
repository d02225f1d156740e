"""Small pieces of English that goals, arguments and reports share."""

import re
from collections.abc import Iterable
from functools import partial
from itertools import groupby
from typing import NamedTuple

from crewsolve.model.cards import Card, Suit


class _Person(NamedTuple):
    subject: str
    object: str
    possessive: str
    verbs: dict[str, str]  # The irregular ones. The others drop their "s".


_FIRST = _Person("I", "me", "my", {"is": "am", "was": "was", "has": "have", "does": "do", "passes": "pass"})
_SECOND = _Person(
    "you", "you", "your", {"is": "are", "was": "were", "has": "have", "does": "do", "passes": "pass"}
)
_PRONOUNS = {"me": _FIRST, "i": _FIRST, "myself": _FIRST, "you": _SECOND}
_BEFORE_NAME = r"(?P<preposition>\b(?:for|to|of|with|than|by|from) )?(?<![\w'])"
_AFTER_NAME = (
    r"(?P<possessive>'s)?(?!\w)(?:(?P<participle>(?= (?:taking|handing|predicting|as)\b))|"
    r"(?P<adverb> still| never)? "
    r"(?P<verb>is|was|has|does|holds|wins|gets|plays|shows|takes|needs|completes|predicts|passes)\b"
    r"(?P<their> their)?)?"
)


def listing(items: Iterable[object], last: str = "and") -> str:
    """As in "North, East and South"."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def spoken(cards: Iterable[Card], last: str = "and") -> str:
    """Cards in deck order, as they are said aloud: "pink 2, pink 9 and green 4", or "pink 2 and 9"."""
    ordered = sorted(cards)
    suits = [suit for suit, _ in groupby(card.suit for card in ordered)]
    if len(suits) == 1:
        plural = "s" * (suits[0] is Suit.ROCKET and len(ordered) > 1 and last == "and")
        return f"{suits[0].word}{plural} {listing((card.rank for card in ordered), last)}"
    return listing((card.words for card in ordered), last)


def counted(count: int, noun: str) -> str:
    """A number with its noun: "1 trick", "1,200 tricks"."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def in_person(text: str, names: Iterable[str]) -> str:
    """Mend the grammar around a player whose name is a pronoun: "Me's task" becomes "my task"."""
    for name in names:
        if person := _PRONOUNS.get(name.lower()):
            text = re.sub(_BEFORE_NAME + name + _AFTER_NAME, partial(_as_pronoun, person), text)
    return text


def _as_pronoun(person: _Person, found: re.Match[str]) -> str:
    if found["possessive"]:
        words = person.possessive
    else:
        words = person.object if found["preposition"] or found["participle"] is not None else person.subject
    if verb := found["verb"]:
        words += f"{found['adverb'] or ''} {person.verbs.get(verb, verb[:-1])}"
        words += f" {person.possessive}" * bool(found["their"])
    words = (found["preposition"] or "") + words
    opens_sentence = re.search(r"(?:^|[.?] )$", found.string[: found.start()])
    return words[0].upper() + words[1:] if opens_sentence else words
