"""Tables, from a spreadsheet or lined up with spaces. Each row is written out as a sentence."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from crewsolve.formats.text.lexicon import Lexicon
from crewsolve.formats.text.lines import Line
from crewsolve.formats.text.words import Kind, has, only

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
        rf"{_PLAYER}|": "{}'s hand:",
        rf"hand|{_CARDS}": "{},",
        r"tasks?": "tasks: {},",
        r"seat": "",
    },
    "tasks": {r"task": "task: {}", r"(?:order )?token|order": "({})", _PLAYER: "for {},", r"done\??": ""},
}
_SAYS_WHAT_IT_IS = {
    "log": r"attempts|tries|versuche|result|outcome|ergebnis|won\??|.* of (?:attempts|tries)",
    "tricks": r"trick|round|stich|lead(?:er)?|led by|winner",
    "hands": rf"hand|{_CARDS}",
    "tasks": r"task",
}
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


_HAND_AND_TASKS = r"^([^|]+\|(?:[^|1-9]*[1-9]){8,}[^|1-9]*\|)(?=[^|]+\|?$)"  # Three columns with no header.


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
    divider = next((each for each in ("\t", "|", ";", ",") if each in line.text), " " * ("  " in line.text))
    if not divider or ":" in line.text:
        return None
    cells = _cells(line, divider)
    if len(cells) < 2 or any(has(lexicon.words(cell.text), Kind.CARD) for cell in cells):
        return None
    if (
        divider == " "
        and line.indent
        and not re.fullmatch(r"#|trick|player|name", cells[0].text, re.IGNORECASE)
    ):
        cells = [_Cell("", 0), *(cell for cell in cells if not cell.text.startswith("("))]
    labels = [cell.text for cell in cells]
    if _are_suits(cells[1:], lexicon):
        return _Header(cells, divider, "hands")
    for table, pattern in _SAYS_WHAT_IT_IS.items():
        known = [label for label in labels if any(re.fullmatch(each, label, re.I) for each in _TABLES[table])]
        if any(re.fullmatch(pattern, label, re.I) for label in labels) and len(known) >= 1 + (
            table != "tricks"
        ):
            return (
                _Header(cells, divider, table)
                if divider != "," or ", " not in line.text or known == labels
                else None
            )
    names = [label for label in labels[1:] if re.fullmatch(r"[^\W\d][\w'.-]*(?: \w+)?", label)]
    row = _cells(below[0], divider) if below else []
    is_grid = len(names) == len(labels) - 1 >= 2 and len(row) > 2 and re.search("[1-9]", below[0].text)
    return (
        _Header(cells, divider, "players")
        if is_grid and ", " not in line.text and ":" not in below[0].text
        else None
    )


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
    is_alone = len(cells) < 2 and not (header.table == "players" and line.indent)
    if is_alone or len(cells) > len(header.cells) or not (line.date or re.search("[1-9]", line.text)):
        return
    row = [(top.text, cell.text) for top, cell in zip(header.cells, cells, strict=False)]
    if header.table == "players":
        yield from _by_player(line, row, lexicon)
    elif header.table != "log" or re.search("[0-9]", " ".join(text for _, text in row[:2])):
        yield _sentence(line, row, header.table, lexicon)


def _sentence(line: Line, row: list[tuple[str, str]], table: str, lexicon: Lexicon) -> Line:
    columns = list(_TABLES[table].items())
    parts: list[tuple[int, str]] = []
    for label, text in (cell for cell in row if cell[1].strip("-–—")):
        place = next(
            (index for index, (top, _) in enumerate(columns) if re.fullmatch(top, label, re.I)), None
        )
        if place is not None:
            parts.append((place, _written(columns[place][1], text, table)))
        elif table == "hands" and lexicon.spelling.suit(label) is not None:
            parts.append((1, f"{label} {text},"))
        elif (
            table == "tricks" and re.fullmatch(r"\?|\S+ ?\S*", text) and only(lexicon.words(text), Kind.CARD)
        ):
            parts.append((3, f"{label}: {text},"))
            line = line._replace(is_by_seat=True)
        else:
            parts.append((len(columns), f". {text}"))
    return line._replace(text=" ".join(text for _, text in sorted(parts, key=lambda part: part[0])))


def _written(form: str, text: str, table: str) -> str:
    if table == "log" and form.startswith(("result", "distress")):
        yes, no = ("won", "lost") if form.startswith("result") else ("yes", "no")
        text = yes if re.fullmatch(_TRUE, text, re.I) else no if re.fullmatch(_FALSE, text, re.I) else text
    return form.format(
        re.sub(r"(?i)^(?:mission|trick|t) ?(?=[0-9])", "", text) if form.endswith(":") else text
    )


def _by_player(line: Line, row: list[tuple[str, str]], lexicon: Lexicon) -> Iterator[Line]:
    """The first cell says what the row holds. Without such a cell, each column is a hand."""
    kinds = [word.kind for word in lexicon.words(row[0][1])] or [Kind.CARD]
    label, cells = row[0][1], [(name, re.sub(r"(?i)\(lead\)", "", text)) for name, text in row[1:] if text]
    if kinds in ([Kind.TRICK], [Kind.NUMBER]):
        plays = ", ".join(f"{name}: {text}" for name, text in cells)
        yield line._replace(text=f"{'trick ' * label.isdigit()}{label}: {plays}", is_by_seat=True)
    elif kinds == [Kind.TASKS] or "token" in label.lower():
        form = "{}'s task: {}" if kinds == [Kind.TASKS] else "{}'s task: ({})"
        yield from (line._replace(text=form.format(name, text)) for name, text in cells)
    elif kinds == [Kind.SUIT]:
        yield from (line._replace(text=f"{name}'s hand: {label} {text or '-'}") for name, text in row[1:])
    elif kinds == [Kind.CARD]:
        yield from (line._replace(text=f"{name}'s hand: {text}") for name, text in row)
