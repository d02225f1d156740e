"""Tables and spreadsheets: a cell takes its meaning from its column's heading, and so joins a plain line."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from crewsolve.formats.text.hands import FULL_HAND
from crewsolve.formats.text.lines import MAX_LENGTH, Line
from crewsolve.formats.text.vocabulary import SUITS

_DIVIDERS = ("|", "\t", ";", ",", "  ")
# What a cell is put behind, by its column's heading.
_COLUMNS = {
    r"(?:order )?token|order|marker|priority": "token {}",
    r"winner|won by|won|taken by": "won by {}",
    r"leader|led by|lead": "led by {}",
    r"tasks?(?: cards?)?": "task {}",
    r"hand|cards|(?:card|play) ?[0-9]{1,2}": "{}",
    r"(?:1st|2nd|3rd|[45]th|first|second|third|fourth|fifth)(?: card)?": "{}",
    r"trick|round|#|no\.?": "{})",
    r"before trick|before": "before trick {}",
    r"mission|level": "mission {}",
    r"attempt|try": "attempt {}",
    r"result|outcome|date|player|name|owner|who|seat|card|position|notes?|comments?|done\??": "{}",
}
_KEYED = re.compile(r"(name|player|seat|hand|cards|commander|captain|tasks?) ?[:=] *(.*)", re.IGNORECASE)
_BY_SUIT = re.compile(r"([^\W\d_]{2,})[ :]+([1-9](?:[ ,]*[1-9])*|-)")
_SUIT_LINE = re.compile(r"([^\W\d_]+|\W)[ :=–-]*(?:[1-9][1-9 ,]*|[-–—]|none)", re.IGNORECASE)
_RANK_GROUPS = re.compile(r"([^\W\d_][^/|]{0,30}?)[ :]+([-–1-9 ,]*(?:[/|.][-–1-9 ,]*){3,4})")
_OF_HANDS = re.compile(r"(?i)hands|hände|left|remaining|karten")
_LEAD_MARK = re.compile(r"(?i) ?\((?:lead|led|leads)\)")

_Row = tuple[Line, list[str]]


def without_tables(lines: Sequence[Line]) -> list[Line]:
    flat: list[Line] = []
    index = 0
    while index < len(lines):
        readers = _table_at, _suit_lines_at, _keyed_player_at, _legend_at, _hand_blocks_at
        found = (read(lines, index) for read in readers)
        taken, rows = next(filter(None, found), (1, [lines[index]]))
        flat += rows
        index += taken
    return flat


def _cells(line: Line, divider: str) -> list[str]:
    text = line.text.strip("|") if divider == "|" else line.text
    if divider == "  ":
        return re.split(" {2,}", text)
    if "\0" in text or "\r" in text or len(text) > MAX_LENGTH:
        return [text]
    return [cell.strip() for cell in next(csv.reader([text], delimiter=divider, skipinitialspace=True), [])]


def _table_at(lines: Sequence[Line], start: int) -> tuple[int, list[Line]] | None:
    header = lines[start]
    divider = next((each for each in _DIVIDERS if each in header.text), None)
    if divider is None or len(titles := _cells(header, divider)) < 2:
        return None
    if any(re.search(r"\b(?:[pbgyr] ?[0-9]|[0-9] ?[pbgyr]\b)|:.", title, re.IGNORECASE) for title in titles):
        return None
    padded = (_with_empty_cells(line, divider, header) for line in lines[start + 1 : start + 60])
    below = takewhile(lambda line: _is_row(line, divider, header), padded)
    rows = [(line, _cells(line, divider)) for line in below]
    rows = list(takewhile(lambda row: len(row[1]) <= len(titles) + 1, rows))
    if not rows:
        return None
    if by_player := _players_in_columns(header, titles, rows):
        return 1 + len(rows), by_player
    if len(rows[0][1]) == len(titles) + 1 and titles[0].lower() in SUITS:
        titles = ["", *titles]
    forms = list(map(_form, titles))
    if forms[0] == "{})" and 3 <= forms.count(None) <= 5 and "".join(titles).replace(" ", "").isalpha():
        # A column for each player's card.
        forms = [form or f"{title} {{}}" for form, title in zip(forms, titles, strict=True)]
    if sum(form is not None for form in forms) < max(2, len(titles) - 1 - (len(titles) > 5)):
        return None
    rows = list(takewhile(lambda row: len(row[1]) <= len(titles), rows))
    is_play = any(form == "won by {}" for form in forms) or titles[0].lower() in ("trick", "round")
    flat = [line._replace(text=_row_text(forms, cells)) for line, cells in rows]
    return 1 + len(rows), [*[header._replace(text="tricks:")] * is_play, *flat]


def _with_empty_cells(line: Line, divider: str, header: Line) -> Line:
    """The row with those of its empty first cells that lie under a heading: ",,R2"."""
    is_sure = divider in ",;" or (divider == "\t" and divider not in line.text)  # A tab may only indent.
    return line._replace(text=divider * (line.empty_cells - header.empty_cells) * is_sure + line.text)


def _is_row(line: Line, divider: str, header: Line) -> bool:
    has_digit = (
        bool(re.search(r"[0-9]|\brest\b|\w[ |]*[-–—][ |]*[-–—]", line.text)) or line.text.lower() in SUITS
    )
    return divider in line.text and has_digit and header.text.startswith("|") == line.text.startswith("|")


def _form(title: str) -> str | None:
    if title.lower() in SUITS:
        return f"{title} {{}}"
    return next((form for words, form in _COLUMNS.items() if re.fullmatch(words, title.lower())), None)


def _row_text(forms: Sequence[str | None], cells: Sequence[str]) -> str:
    parts = []
    for form, cell in zip(forms, cells, strict=False):
        if cell.strip("-–— ") and cell.lower() != "none":
            has_digit = bool(re.search("[0-9]", cell))
            is_plain = (form == "led by {}" and has_digit) or (form == "token {}" and not cell.isdigit())
            parts.append(cell if form is None or is_plain else form.format(cell))
    return ", ".join(parts)


def _players_in_columns(header: Line, titles: list[str], rows: Sequence[_Row]) -> list[Line] | None:
    """A column for each player: a card in each cell, or rows that are labelled and begin with the hands."""
    dealt = list(takewhile(lambda row: _is_of_hands(row[1][0]), rows))
    width = max(len(cells) for _, cells in dealt or rows) - bool(dealt)
    names = titles[-width:] if dealt else titles
    if not (3 <= len(names) == width <= 5 and all(names)) or any(map(_form, names)):
        return None
    if len(dealt) >= 4 or (len(dealt) == 1 and dealt[0][1][0].lower() not in SUITS):
        hands = [
            [
                f"{cells[0] * (len(dealt) > 1)} {cell}"
                for _, cells in dealt
                for cell in _filled(cells[1:], seat)
            ]
            for seat in range(width)
        ]
    elif len(rows) == -(-40 // width) and not any(re.fullmatch(r"[0-9.]+", cells[0]) for _, cells in rows):
        dealt = list(rows)
        hands = [[cell for _, cells in rows for cell in _filled(cells, seat)] for seat in range(width)]
    else:
        return None
    corner = [header._replace(text=title) for title in titles[:-width] if re.search("[0-9]", title)]
    listed = [
        rows[0][0]._replace(text=f"{name}: {', '.join(hand)}")
        for name, hand in zip(names, hands, strict=True)
    ]
    return [*corner, *listed, *_rows_by_player(names, rows[len(dealt) :])]


def _is_of_hands(label: str) -> bool:
    return label.lower().rstrip(":") in (*SUITS, "hand", "cards")


def _filled(cells: Sequence[str], seat: int) -> list[str]:
    return [cell for cell in cells[seat : seat + 1] if re.search(r"[\w>]", cell) and cell.lower() != "none"]


def _rows_by_player(names: Sequence[str], rows: Sequence[_Row]) -> Iterator[Line]:
    """Each cell behind its player's name. A row of tokens belongs to the tasks above it."""
    for index, (line, (label, *cells)) in enumerate(rows):
        below = rows[index + 1][1] if rows[index + 1 :] else [""]
        tokens = below[1:] if _form(below[0]) == "token {}" else []
        parts = [
            f"{name} {re.sub(_LEAD_MARK, '', cell)}"
            + "".join(f" ({token})" for token in _filled(tokens, seat))
            for seat, name in enumerate(names)
            for cell in _filled(cells, seat)
        ]
        if _form(label) == "token {}" and index:
            continue
        is_by_player = _form(label) == "task {}" or re.fullmatch(r"(?i)(?:trick|round|t)? ?[0-9]+", label)
        yield line._replace(text=f"{label}: {', '.join(parts)}") if is_by_player and parts else line


def _keyed_player_at(lines: Sequence[Line], start: int) -> tuple[int, list[Line]] | None:
    """A player as YAML has one: "name: Anna", with "hand: ..." and "tasks: ..." on the lines below."""
    values: dict[str, str] = {}
    for line in lines[start : start + 5]:
        if not (found := _KEYED.fullmatch(line.text)):
            break
        key = found[1].lower()
        key = {"player": "name", "cards": "hand", "captain": "commander", "task": "tasks"}.get(key, key)
        if key in values or not found[2] or (not values and key != "name"):
            break
        values[key] = found[2].strip("\"'")
    if "hand" not in values:
        return None
    commands = values.get("commander", "").lower() in ("true", "yes", values["name"].lower())
    tasks = values.get("tasks", "").strip("[] ")
    text = f"{values['name']}{' (commander)' * commands}: {values['hand']}" + f"; tasks: {tasks}" * bool(
        tasks
    )
    is_shared = not commands and values.get("commander", "no").lower() not in ("false", "no")
    return None if is_shared else (len(values), [lines[start]._replace(text=text)])


def _suit_lines_at(lines: Sequence[Line], start: int) -> tuple[int, list[Line]] | None:
    """A line for each suit that says who has what: "pink: Anna 2 6, Ben 3 8 9"."""
    hands: dict[str, list[str]] = {}
    count = 0
    for line in lines[start : start + 5]:
        suit, _, rest = line.text[:MAX_LENGTH].partition(":")
        shares = _BY_SUIT.findall(rest) if suit.lower() in SUITS else []
        if not shares or any(name.lower() in SUITS for name, _ in shares):
            break
        count += 1
        for name, ranks in shares:
            hands.setdefault(name, []).extend([f"{suit} {ranks}"] * (ranks != "-"))
    if count < 4:
        return None
    return count, [lines[start]._replace(text=f"{name}: {', '.join(hand)}") for name, hand in hands.items()]


def _legend_at(lines: Sequence[Line], start: int) -> tuple[int, list[Line]] | None:
    """Hands as ranks alone, "Anna 26 / 69 / 2369 / - / 34", below a line with the order of the suits."""
    suits = [word for word in re.findall(r"[^\W\d_]+", lines[start].text[:200].lower()) if word in SUITS]
    if len(suits) < 4 or len({SUITS[word] for word in suits}) < len(suits):
        return None
    hands = []
    for line in lines[start + 1 : start + 6]:
        found = _RANK_GROUPS.fullmatch(line.text[:200])
        if not found or len(groups := re.split(r"[/|.]", found[2])) != len(suits):
            break
        held = [f"{suit} {ranks}" for suit, ranks in zip(suits, groups, strict=True) if ranks.strip(" ,–-")]
        hands.append(line._replace(text=f"{found[1]}: {', '.join(held)}"))
    if len(hands) < 3:
        return None
    return 1 + len(hands), [*[lines[start]] * bool(re.search("[0-9]", lines[start].text)), *hands]


def _hand_blocks_at(lines: Sequence[Line], start: int) -> tuple[int, list[Line]] | None:
    """Names that each have a line for each suit below them are the hands, whatever came before."""
    end = start
    while end < len(lines) and not _is_suit_line(lines[end]):
        suit_lines = list(takewhile(_is_suit_line, lines[end + 1 : end + 6]))
        if len(re.findall("[1-9]", "".join(line.text for line in suit_lines))) < FULL_HAND:
            break
        end += 1 + len(suit_lines)
    if end - start < 8 or any(_OF_HANDS.search(line.text) for line in lines[max(0, start - 1) : start + 1]):
        return None
    blocks = [
        line._replace(text=re.sub(r"(?i)'s (?:hand|cards)\b", "", line.text)) for line in lines[start:end]
    ]
    return end - start, [lines[start]._replace(text="hands:"), *blocks]


def _is_suit_line(line: Line) -> bool:
    found = _SUIT_LINE.fullmatch(line.text[:200])
    return found is not None and found[1].lower() in SUITS
