"""Players' names: finding them in a label or a list, and the seat that one stands for."""

import json
import re
from collections.abc import Sequence
from difflib import get_close_matches

from crewsolve.formats.json.parsing import STRING
from crewsolve.formats.text.lexicon import Lexicon, key, read_literal
from crewsolve.formats.text.lines import excerpt, plain, trimmed
from crewsolve.formats.text.vocabulary import Kind
from crewsolve.formats.text.words import (
    PUNCTUATION,
    Word,
    Words,
    before_first,
    bracketed,
    has,
    outside_brackets,
    split,
)
from crewsolve.support.errors import BadInput

JARVIS = "JARVIS"

# A label may hold these besides the name: "Commander Anna's hand".
DECORATION = (
    *(Kind.HANDS, Kind.HOLDS, Kind.GETS, Kind.COMMANDER, Kind.COUNT, Kind.FACE_UP, Kind.FACE_DOWN, Kind.LEFT),
    *(Kind.ASIDE, Kind.ROLES, Kind.POSITION, Kind.TO, Kind.ITEM, Kind.FILLER, *PUNCTUATION),
)
_FIXED_LABELS = ("id", "mission", "variant", "talk", "date")
_LIST_DIVIDER = re.compile(r"\s*(?:[,;|/&+→>]|-+>| [-–] |\b(?:and|und|then)\b)\s*(?![^()]*\))", re.IGNORECASE)


class Players:
    """Who sits where, clockwise. `typed` has the spellings that the lexicon knows them by."""

    def __init__(self, typed: Sequence[str], names: Sequence[str] | None = None) -> None:
        self.typed = list(typed)
        self.names = list(names or typed)

    def __len__(self) -> int:
        return len(self.names)

    def seat(self, name: str) -> int:
        if name in self.typed:
            return self.typed.index(name)
        raise self.nobody(name)

    def nobody(self, typed: str) -> BadInput:
        close = get_close_matches(typed.title()[:40], self.names, n=1)
        hint = f"Did you mean {close[0]}?" if close else f"The players are {', '.join(self.names)}."
        cause = f"There is no player {excerpt(typed)}." if typed.strip() else "A name is needed here."
        return BadInput(cause, hint=hint if self.names else "Give the hands.")

    def refuse_stranger(self, words: Words) -> None:
        """Raise if the words begin with a label that is nobody's name."""
        kinds = [word.kind for word in words[:4]]
        if Kind.COLON in kinds and set(kinds[: (end := kinds.index(Kind.COLON))]) in (
            {Kind.OTHER},
            {Kind.ME},
        ):
            raise self.nobody(" ".join(word.text for word in words[:end]))


def name_in(label: Words, text: str, *, is_whole: bool) -> str:
    """The name among the words of a label, if any. A whole label, before a colon, may be any word."""
    words = outside_brackets(label)
    if words and read_literal(words[0].text) is not None:
        return words[0].text
    if is_whole:
        if has(subject := before_first(words, Kind.HOLDS, Kind.GETS), Kind.OTHER):
            words = list(subject)  # "Anna got the extra card:"
        core = [index for index, word in enumerate(words) if word.kind not in DECORATION]
        spare = [word for word in words if word.kind not in (Kind.FILLER, *PUNCTUATION)]
        if not core or (len(core) == 1 and words[core[0]].kind is Kind.NUMBER and has(words, Kind.HANDS)):
            is_heading = not core and has(words, Kind.HANDS, Kind.HOLDS, Kind.FACE_UP, Kind.FACE_DOWN)
            return "" if is_heading or not words else text[words[0].start : words[-1].end].strip(" |")
        if len(spare) > len(core) or (
            has(words, Kind.DASH, Kind.COMMA) and " " in text[: words[-1].end].strip()
        ):
            words = words[core[0] : core[-1] + 1]
        pieces = re.split(r" [-–—] |, | = | \(", text[words[0].start : words[-1].end])
        return trimmed(pieces[-1] if re.search("[0-9]", pieces[0]) else pieces[0])
    runs = [run for run in split(words, *DECORATION) if _may_be_name(run)]
    if not runs:
        return words[0].text if len(words) == 1 and words[0].text == "a" else ""
    run = next((run for run in reversed(runs) if run[-1].text[0].isupper()), runs[-1])
    if len(run) > 1 and run[-1].text[0].isupper() and not run[0].text[0].isupper():
        run = run[-1:]
    return text[run[0].start : run[-1].end]


def _may_be_name(run: list[Word]) -> bool:
    kinds = {word.kind for word in run[:-1]} | {run[-1].kind} - ({Kind.NUMBER} if run[1:] else set())
    return len(run) <= 3 and kinds <= {Kind.OTHER, Kind.MISTYPED, Kind.ME, Kind.SUIT}


def aliases_in(label: Words, text: str) -> list[str]:
    """Other names for the player, in brackets: "North (Anna)", "Tom (me)"."""
    insides = (run[1:-1] for run, is_inside in bracketed(label) if is_inside)
    runs = [run for inside in insides for run in split(inside, Kind.COMMA, Kind.SLASH)]
    return [text[run[0].start : run[-1].end] for run in runs if len(run) <= 2 and _may_be_name(run)]


def marks_jarvis(label: Words) -> bool:
    """Whether the label is such as "Robot (JARVIS)"."""
    insides = (run[1:-1] for run, is_inside in bracketed(label) if is_inside)
    return any([word.text.upper() for word in inside] == [JARVIS] for inside in insides)


def listed_names(text: str) -> list[str]:
    """The items of "Anna, Ben and Cleo", or of "Anna Ben Cleo"."""
    literals = re.findall(STRING, text)
    hidden = re.sub(STRING, "\0", text.replace("\0", "")).strip(" .[]")
    items = [item for item in map(trimmed, _LIST_DIVIDER.split(hidden)) if item]
    if not re.search(r"[,;|/]", hidden) and not any(re.search(r"[0-9(=]", item) for item in items):
        items = [word for item in items for word in item.split()]
    return [re.sub("\0", lambda _: literals.pop(0), item) for item in items]


def shown_names(typed: Sequence[str]) -> list[str]:
    """Names keep their case, but north is North, and so is NORTH where all the names are in capitals."""
    people = [name for name in typed if name.upper() != JARVIS]
    is_shouted = all(map(str.isupper, people)) and any(len(name) > 3 for name in people)

    def shown(name: str) -> str:
        if (literal := read_literal(name)) is not None:
            return literal
        name = " ".join(name.split())
        are_initials = bool(re.fullmatch(r"(?i)[b-df-hj-np-tv-xz]{2,3}", name))
        if name.upper() == JARVIS or (are_initials and (name.islower() or name.isupper())):
            return name.upper()
        if key(name) in ("i", "my", "mine"):
            return "Me"
        return name.title() if name[:1].islower() or (is_shouted and len(name) > 2) else name

    return list(map(shown, typed))


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=not text.isprintable())


def write_name(name: str) -> str:
    """The name so that it reads back, and nothing takes it for a heading or a card."""
    is_plain = (
        re.fullmatch(r"[^\W\d_]+(?:[ '-][^\W\d_]+)*(?: [0-9]+)?", name)
        and len(name) <= 40
        and name.lower() not in _FIXED_LABELS
        and plain(name) == name
        and {word.kind for word in Lexicon().words(name)} <= {Kind.OTHER, Kind.NUMBER, Kind.DASH, Kind.ME}
        and Lexicon().words(name)[0].kind is not Kind.NUMBER
        and shown_names([name, "SHOUTED"])[0] == name
    )
    return name if is_plain or name == JARVIS else quoted(name)
