"""The typed form's outline: lines, the sections that they belong to, and players' names."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import NamedTuple

from crewsolve.formats.json.parsing import STRING
from crewsolve.formats.text.cards import are_cards, excerpt
from crewsolve.support.errors import BadInput

JARVIS = "JARVIS"
OPEN = "open"
LEFT_OVER, DEALT = "left-over hands", "dealt hands"
HANDS = ("hands", LEFT_OVER, DEALT)
# Headings that are followed by one value, and those that are followed by lines.
_VALUES = ("id", "mission", "variant", "commander", "result")
_SECTIONS = (*HANDS, "tasks", "roles", "distress", "draw", "radio", "tricks", "played")
_LOGBOOK_ROLES = ("chosen", "first", "last")
_HEADINGS = {
    **{word: word for word in (*_VALUES, *_SECTIONS, OPEN, *_LOGBOOK_ROLES)},
    **dict.fromkeys(("hands left", "leftover hands", "left over hands", "hands left over"), LEFT_OVER),
    **dict.fromkeys(("hands dealt", "hands as dealt"), DEALT),
    **dict.fromkeys(("distress signal", "distress pass"), "distress"),
    **{"task": "tasks", "open tasks": OPEN, "role": "roles"},
    **{"hände": "hands", "aufgaben": "tasks", "aufträge": "tasks", "stiche": "tricks"},
    **{"kommandant": "commander", "offen": OPEN},
}

_SEPARATORS = " \t,;\xa0"
_BEFORE_COMMENT = re.compile(rf'(?:{STRING}|[^#"]|"[^#]*+)*+')
_LABELLED = re.compile(rf'((?:{STRING})?+[^:："{{]*+)[:：](.*)', re.DOTALL)
_NEXT_LABEL = re.compile(r"[,;]\s*+(?=[^\W\d][^,;:]{0,40}+:)")
_BARE_MISSION = re.compile(r"mission[\s:=,;]*#?([0-9]+)[\s,;]*(#.*)?", re.IGNORECASE)


class Line(NamedTuple):
    """`label: text`, or text alone."""

    place: str
    label: str | None
    text: str

    def fault(self, cause: str, hint: str = "") -> BadInput:
        return BadInput(cause, hint=hint, place=self.place)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Put this line's place on any error raised within."""
        try:
            yield
        except BadInput as error:
            error.place = error.place or self.place
            raise


class Outline:
    """The lines of a typed attempt, by heading. `headings` has the line on which each first appears."""

    def __init__(self) -> None:
        self.sections: dict[str, list[Line]] = {}
        self.headings: dict[str, Line] = {}
        self.notes: list[str] = []  # Titles and comments.
        self._section: str | None = None
        self._titles: list[Line] = []

    @classmethod
    def of(cls, text: str) -> "Outline":
        outline = cls()
        for number, typed in enumerate(text.split("\n"), 1):
            outline.add(typed, f"line {number}")
        outline._check_titles()
        return outline

    def lines(self, heading: str) -> list[Line]:
        return self.sections.get(heading, [])

    def value(self, heading: str) -> Line | None:
        """What follows a heading that takes one value."""
        if not self.lines(heading):
            return None
        first, *others = self.lines(heading)
        for other in others:
            if other.text.casefold() != first.text.casefold():
                cause = f"The {heading} is given twice, as {excerpt(first.text)} and {excerpt(other.text)}."
                raise other.fault(cause, "One file holds one attempt.")
        return first

    def add(self, typed: str, place: str) -> None:
        if bare := _BARE_MISSION.fullmatch(typed.strip()):
            typed = f"mission: {bare[1]}"
        kept = _BEFORE_COMMENT.match(typed)
        if kept and (comment := typed[kept.end() :].strip()):
            self.notes.append(comment)
        typed = re.sub(r"^[-*•]\s+", "", trimmed(kept[0] if kept else typed))
        if not typed or (len(typed) > 2 and not typed.strip("-=_*~\x1a")) or typed == "\x1a":
            return
        line = split_label(typed, place)
        heading = _heading_of(line)
        if kept and (heading or self._section) in ("tasks", OPEN):
            _refuse_hash_token(line, comment)
        if heading == OPEN:
            self.add_to("tasks", Line(place, OPEN, "" if line.label is None else line.text))
        elif heading in _LOGBOOK_ROLES:
            self.headings.setdefault("roles", line)
            self.sections.setdefault("roles", []).append(line)
        elif heading:
            self._add_heading(heading, line)
        elif self._section:
            self._append(line)
        elif line.label and are_cards(line.text, at_least=3) and not self._has_hands:
            self.add_to("hands", line)
        elif not self.headings and _could_be_title(line):
            self._titles.append(line)
            self.notes.append(f"# {typed}")
        else:
            raise unknown_heading(line)

    def add_to(self, heading: str, line: Line) -> None:
        self._enter(heading, line)
        self._append(line)

    @property
    def _has_hands(self) -> bool:
        return any(heading in self.headings for heading in HANDS)

    def _add_heading(self, heading: str, line: Line) -> None:
        text = "" if line.label is None else line.text
        if heading in _VALUES:
            self.headings.setdefault(heading, line)
            self.sections.setdefault(heading, []).extend([line] if text else [])
            # A value may follow on the next line; a section that a value interrupts goes on.
            self._section = self._section if text else heading
            return
        if (heading in HANDS and self._has_hands) or (heading == "tricks" and heading in self.headings):
            raise line.fault(f"The {heading} are given twice.", "One file holds one attempt.")
        self._enter(heading, line)
        if text:
            self._append(split_label(text, line.place))

    def _enter(self, heading: str, line: Line) -> None:
        self.headings.setdefault(heading, line)
        self._section = heading

    def _append(self, line: Line) -> None:
        assert self._section
        lines = self.sections.setdefault(self._section, [])
        if self._section in _VALUES:
            if line.label is not None:
                raise unknown_heading(line)
            lines.append(line)
            self._section = None
            return
        first, *others = [line.text] if '"' in line.text else _NEXT_LABEL.split(line.text)
        lines.append(line._replace(text=first))
        lines += (split_label(other, line.place) for other in others)

    def _check_titles(self) -> None:
        for line in self._titles:
            found = re.search(r"\bmission\W{0,3}([0-9]{1,2})\b", f"{line.label} {line.text}", re.IGNORECASE)
            if found and "mission" not in self.headings:
                raise line.fault(
                    f"This could be just a title, or mean that this is mission {found[1]}.",
                    f"Add the line 'mission: {found[1]}', or begin the title with #.",
                )


def trimmed(text: str) -> str:
    return text.strip().strip(_SEPARATORS)


def split_label(text: str, place: str) -> Line:
    if found := _LABELLED.fullmatch(text):
        return Line(place, trimmed(found[1]), trimmed(found[2]))
    return Line(place, None, text)


def _heading_of(line: Line) -> str | None:
    heading = _HEADINGS.get(" ".join((line.text if line.label is None else line.label).lower().split()))
    if heading in ("commander", *_LOGBOOK_ROLES) and (line.label is None or are_cards(line.text)):
        return None  # A player who goes by that name.
    return heading


def _refuse_hash_token(line: Line, comment: str) -> None:
    """In "G4 #1", taking the #1 for a comment would silently drop a token."""
    found = re.match(r"#([1-5])(?![0-9])", comment)
    if found and re.search(r"[^\W_]$", line.text) and re.search("[0-9]", line.text):
        raise line.fault(
            f"The {found[0]} could be a token or begin a comment.",
            f"Write a token in brackets, as in G4({found[1]}), and a comment with a space after its #.",
        )


def _close_heading(word: str) -> str | None:
    close = get_close_matches(word[:40].lower(), _HEADINGS, n=1, cutoff=0.78)
    return close[0] if close else None


def is_misspelt_heading(line: Line) -> bool:
    return line.label is not None and not line.text and _close_heading(line.label) in (*_SECTIONS, "task")


def _could_be_title(line: Line) -> bool:
    if line.label is None:
        first = line.text.split()[0].lower()
        setting = first in ("variant", "challenge", "distress", "commander") and len(line.text.split()) < 3
        return not (setting or are_cards(line.text, at_least=3))
    is_word = line.label.isalpha() and line.label.islower()
    return bool(line.text) and not is_word and not _close_heading(line.label)


def unknown_heading(line: Line) -> BadInput:
    word = line.text if line.label is None else line.label
    close = _close_heading(word)
    headings = "mission, variant, hands, commander, tasks, open, roles, distress, draw, radio, tricks, played"
    hint = f"Did you mean '{close}:'?" if close else f"The headings are {headings}, result and id."
    if line.label is None:
        return line.fault(f"{excerpt(word)} is under no heading.", f"{hint} A comment begins with #.")
    return line.fault(f"There is no section {excerpt(word)}.", hint)


def read_literal(text: str) -> str | None:
    """Text in double quotes, which is taken exactly as it is."""
    if not re.fullmatch(STRING, text):
        return None
    try:
        return str(json.loads(text, strict=False))
    except ValueError:
        return text[1:-1]  # A Windows path, whose backslashes are not escapes.


def read_name(text: str) -> str:
    """A player's name. Letter case changes nothing, so NORTH and north are North; McCoy stays."""
    if (literal := read_literal(text)) is not None:
        return literal
    name = " ".join(text.split())
    if name.upper() == JARVIS:
        return JARVIS
    return name.title() if name.isupper() or name[:1].islower() else name


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=not text.isprintable())


def write_name(name: str) -> str:
    """The name so that `read_name` gives it back, and nothing takes it for a heading or a card."""
    plain = (
        re.fullmatch(r"[^\W\d_]+(?:[ '-][^\W\d_]+)*(?: [0-9]+)?", name)
        and len(name) <= 40
        and name.lower() not in _HEADINGS
        and not re.match(r"(?i)(mission|trick|stich)\b", name)
        and not are_cards(name)
        and read_name(name) == name
    )
    return name if plain else quoted(name)
