"""Tables, from a spreadsheet or lined up with spaces. Each row is written out as a sentence."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from crewsolve.formats.text.lexicon import Lexicon
from crewsolve.formats.text.lines import Line
from crewsolve.formats.text.words import Kind, has

# For each kind of table, its columns in the order of the sentence: their heading, and how a cell is written.
# A column that is not listed is a player's, or else holds remarks.
_CARDS = r"cards?(?: in order)?|card ?[0-9]+|(?:1st|2nd|3rd|[45]th)(?: card)?"
_PLAYER = r"player|name|who|owner|assigned to|spieler"
_TABLES = {
    "log": {
        r"date|day|datum": "",
        r"mission(?: no\.?| #)?|level|#|no\.?|nr\.?": "mission {}:",
        r"won\??|success\??|completed?\??|done\??": "result {},",
        r"result|outcome|ergebnis": "{},",
        r"(?:no\.? of |number of )?(?:attempts|tries)|versuche": "{} attempts,",
        r"attempt|try": "",
        r"distress(?: signal)?(?: used)?\??|sos|signal|notsignal": "distress: {},",
        r"score|points|total": "",
    },
    "tricks": {
        r"trick|round|stich|#|no\.?|": "trick {}:",
        r"lead(?:er)?|led by": "led by {},",
        _PLAYER: "{} plays",
        _CARDS: "{},",
        r"winner|won by": "won by {},",
    },
    "hands": {
        rf"{_PLAYER}|seat|": "{}'s hand:",
        rf"hand|{_CARDS}": "{},",
        r"tasks?": "tasks: {},",
    },
    "tasks": {r"task": "task: {}", r"(?:order )?token|order": "({})", _PLAYER: "for {},", r"done\??": ""},
}
_SAYS_WHAT_IT_IS = {
    "log": r"attempts|tries|versuche|result|outcome|ergebnis|won\??|.* of (?:attempts|tries)",
    "tricks": r"trick|round|stich|lead(?:er)?|led by|winner",
    "hands": rf"hand|{_CARDS}",
    "tasks": r"task",
}
_ROWS = {  # Of a table with a column for each player, by the kind of their first cell.
    Kind.CARD: "{name}'s hand: {text}",
    Kind.HANDS: "{name}'s hand: {text}",
    Kind.SUIT: "{name}'s hand: {label} {text}",
    Kind.TASKS: "{name}'s task: {text}",
    Kind.TOKEN: "{name}'s task: ({text})",
}
_NAME = re.compile(r"[^\W\d][\w'.-]*(?: \w+)?")
_HAND_AND_TASKS = r"^([^|]+\|(?:[^|1-9]*[1-9]){8,}[^|1-9]*\|)(?=[^|]+\|?$)"  # Three columns with no header.
_LEGEND = re.compile(r"\(?(?:[a-z ]+ (?:are|is|as) |[a-z ]+: )?((?:\w+ ?/ ?){3,4}\w+)\)?", re.IGNORECASE)
_TRUE = r"y|yes|true|x|1|ja|✓|✔|✅"
_FALSE = r"n|no|false|0|nein|✗|❌"


class _Cell(NamedTuple):
    text: str
    start: int


class _Header(NamedTuple):
    cells: list[_Cell]
    divider: str
    table: str  # A key of _TABLES, or "players" where each column is a player's.


def without_tables(lines: Sequence[Line], lexicon: Lexicon) -> Iterator[Line]:
    """The lexicon needs no names."""
    header = None
    for index, line in enumerate(lines):
        if found := _header(line, lines[index + 1 : index + 2], lexicon):
            header = found
            title = found.cells[0].text if has(lexicon.words(found.cells[0].text), Kind.MISSION) else ""
            yield line._replace(text=title or ("tricks:" if found.table == "tricks" else ""))
        elif header and line.text and (rows := list(_rows(line, header, lexicon))):
            yield from rows
        else:
            header = None if line.text else header
            yield line._replace(text=re.sub(_HAND_AND_TASKS, r"\1 tasks:", line.text))


def _cells(line: Line, divider: str) -> list[_Cell]:
    text = line.indent * (divider != "|") + line.text
    if divider == " ":
        found = re.finditer(r"\S+(?: \S+)*", text)
    else:
        cell = rf'(?:^|(?<=[{divider}]))(?: *"[^"]*" *|[^{divider}]*)'
        found = re.finditer(cell, text.strip("|") if divider == "|" else text)
    return [_Cell(each[0].strip(' "*'), each.start()) for each in found]


def _header(line: Line, below: Sequence[Line], lexicon: Lexicon) -> _Header | None:
    if legend := _LEGEND.fullmatch(line.text):
        suits = [_Cell(suit.strip(), 0) for suit in legend[1].split("/")]
        return _Header([_Cell("", 0), *suits], "/", "hands") if _are_suits(suits, lexicon) else None
    divider = next((each for each in ("\t", "|", ";", ",", "  ") if each in line.text), "")[:1]
    if not divider or ":" in line.text or len(cells := _cells(line, divider)) < 2:
        return None
    if divider == " " and line.indent and not re.fullmatch(r"(?i)#|trick|player|name", cells[0].text):
        cells = [_Cell("", 0), *(cell for cell in cells if not cell.text.startswith("("))]
    labels = [cell.text for cell in cells]
    if any(has(lexicon.words(label), Kind.CARD) for label in labels):
        return None
    if _are_suits(cells[1:], lexicon):
        return _Header(cells, divider, "hands")
    is_prose = ", " in line.text
    for table, telling in _SAYS_WHAT_IT_IS.items():
        known = [label for label in labels if _column(label, table) is not None]
        fewest = len(labels) if is_prose else 1 if table == "tricks" else 2
        if len(known) >= fewest and any(re.fullmatch(telling, label, re.IGNORECASE) for label in labels):
            return _Header(cells, divider, table)
    are_names = len(labels) > 2 and all(map(_NAME.fullmatch, labels[1:]))
    rows = [row for row in below if re.fullmatch("[^:]*[1-9][^:]*", row.text)]
    has_row = any(len(_cells(row, divider)) > 2 for row in rows)
    return _Header(cells, divider, "players") if are_names and has_row and not is_prose else None


def _column(label: str, table: str) -> int | None:
    return next((index for index, top in enumerate(_TABLES[table]) if re.fullmatch(top, label, re.I)), None)


def _are_suits(cells: Sequence[_Cell], lexicon: Lexicon) -> bool:
    return sum(lexicon.spelling.suit(cell.text) is not None for cell in cells) >= 4


def _rows(line: Line, header: _Header, lexicon: Lexicon) -> Iterator[Line]:
    """Nothing, if the line is no row of this table."""
    cells = _cells(line, header.divider)
    if header.divider == "/" and (name := re.match(r"(.*?[^\W\d])[: ]+(?=[-1-9])", line.text)):
        cells = [_Cell(name[1], 0), _Cell(cells[0].text[name.end() :], 0), *cells[1:]]
    if header.divider == " " and 1 < len(cells) < len(header.cells):  # Each is in the nearest column.
        nearest = {min(header.cells, key=lambda top: abs(top.start - cell.start)): cell for cell in cells}
        cells = [nearest.get(top, _Cell("", 0)) for top in header.cells] if len(nearest) == len(cells) else []
    is_short = len(cells) < 2 or (len(cells) == 2 < len(header.cells) and cells[0].text.lower() == "mission")
    if (is_short and not line.indent) or len(cells) > len(header.cells) or not re.search("[1-9]", line.text):
        return
    row = [(top.text, cell.text) for top, cell in zip(header.cells, cells, strict=False)]
    if header.table == "players":
        yield from _by_player(line, row, lexicon)
    elif header.table == "log" and re.match(r"(?i)total|sum", cells[0].text):
        yield line._replace(text="")
    else:
        yield _sentence(line, row, header.table, lexicon)


def _sentence(line: Line, row: list[tuple[str, str]], table: str, lexicon: Lexicon) -> Line:
    forms = list(_TABLES[table].values())
    parts: list[tuple[int, str]] = []
    for label, text in (cell for cell in row if cell[1].strip("-–—")):
        if (place := _column(label, table)) is not None:
            parts.append((place, _written(forms[place], text)))
        elif table == "hands" and lexicon.spelling.suit(label) is not None:
            parts.append((1, f"{label} {text},"))
        elif table == "tricks" and [word.kind for word in lexicon.words(text)] == [Kind.CARD]:
            parts.append((3, f"{label}: {text},"))
            line = line._replace(is_by_seat=True)
        else:
            parts.append((len(forms), f". {text}"))
    parts.sort(key=lambda part: part[0])
    return line._replace(text=" ".join(text for _, text in parts), is_row=table == "log")


def _written(form: str, text: str) -> str:
    text = text.removesuffix(".0")
    if form.startswith(("result", "distress")):
        yes, no = ("won", "lost") if form.startswith("result") else ("yes", "no")
        text = yes if re.fullmatch(_TRUE, text, re.I) else no if re.fullmatch(_FALSE, text, re.I) else text
    return form.format(text)


def _by_player(line: Line, row: list[tuple[str, str]], lexicon: Lexicon) -> Iterator[Line]:
    """The first cell says what the row holds. Without such a cell, each column is a hand."""
    (_, label), *cells = row
    kind = next((word.kind for word in lexicon.words(label)), Kind.CARD)
    if kind in (Kind.TRICK, Kind.NUMBER):
        plays = ", ".join(f"{name}: {text}" for name, text in cells if text)
        yield line._replace(text=f"{'trick ' * label.isdigit()}{label}: {plays}", is_by_seat=True)
    elif form := _ROWS.get(Kind.TOKEN if "token" in label.lower() else kind):
        for name, text in row if kind is Kind.CARD else cells:
            if text or kind is Kind.SUIT:
                yield line._replace(text=form.format(name=name, label=label, text=text or "-"))
