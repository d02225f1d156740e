"""Changing the record in a file while all that its author wrote stays.

Each line of the file is matched with the line of the clean form that it stands for, if there is one. A change
to the clean form then touches only those lines. A line that would now be misread becomes a comment.
"""

import re
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from itertools import chain
from typing import NamedTuple

Reader = Callable[[str], object]  # What a text says, to compare. None if it cannot be read.

_BEFORE_COMMENT = re.compile(r'(?:"(?:\\.|[^"\\])*"|[^#])*')
_MOST_TRIES = 60  # Each reads the whole text. Lines beyond these stay comments.


class Row(NamedTuple):
    typed: str  # As in the file, without its comment.
    comment: str  # With the spaces before it.
    clean: str  # The line of the clean form that it stands for, or nothing.
    blanks: int  # How many blank lines are above it.

    @property
    def is_plain(self) -> bool:
        """Whether it holds nothing but the clean line and a comment."""
        return self.typed.split() == self.clean.split()

    def spelled(self, clean: str) -> list["Row"]:
        """The row with this clean line in its place, or none. Its author's words are kept as a comment."""
        if self.is_plain or not _has_own_words(self):
            comment = self.comment if clean else self.comment.lstrip()
            return [Row(clean, comment, clean, self.blanks)] if clean or comment else []
        remark = Row("", f"# {self.typed.strip()}{self.comment}", "", self.blanks)
        return [remark, Row(clean, "", clean, 0)] if clean else [remark]


def rewritten(text: str, old_clean: str, new_clean: str, read: Reader) -> str:
    """The `text`, which says the same as `old_clean`, changed to say the same as `new_clean`."""
    own, old, new = _rows(text), _clean_rows(old_clean), _clean_rows(new_clean)
    pairs = _pairs(own, old)
    for place, row in enumerate(old):  # The author may have another order.
        moved = (at for at, each in enumerate(own) if at not in pairs and _words(each) == _words(row))
        if place not in pairs.values() and (found := next(moved, None)) is not None:
            pairs[found] = place
    slots = [[row._replace(clean=old[pairs[at]].clean) if at in pairs else row] for at, row in enumerate(own)]
    if len(pairs) < len(old):
        rows = _read_alike(_completed(slots, pairs, old), old_clean, read)
    else:
        rows = list(chain(*slots))

    changes = _pairs(old, new)
    # Equal lines, as two forgotten tricks are, stand for each other in order.
    places = {row.clean: iter([at for at, each in enumerate(old) if each.clean == row.clean]) for row in old}
    slots, pairs = [], {}
    for at, row in enumerate(rows):
        kept = changes.get(next(places[row.clean])) if row.clean else None
        clean = "" if kept is None else new[kept].clean
        slots.append([row] if clean == row.clean else row.spelled(clean))
        pairs |= {} if kept is None else {at: kept}
    return _text(_read_alike(_completed(slots, pairs, new), new_clean, read))


def _rows(text: str) -> list[Row]:
    rows, blanks = [], 0
    for line in text.split("\n"):
        if line.strip():
            before = _BEFORE_COMMENT.match(line)
            typed = before[0].rstrip() if before else line
            rows.append(Row(typed, line[len(typed) :].rstrip(), "", blanks))
        blanks = 0 if line.strip() else blanks + 1
    return rows


def _clean_rows(text: str) -> list[Row]:
    return [row._replace(clean=row.typed) for row in _rows(text)]


def _text(rows: Sequence[Row]) -> str:
    return "".join("\n" * row.blanks + f"{row.typed}{row.comment}\n" for row in rows).lstrip("\n")


def _words(row: Row) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+|[^\w\s,;:]", row.typed.casefold()))


def _has_own_words(row: Row) -> bool:
    """Whether it is more than another spelling of the cards in its clean line."""
    words = re.findall(r"[^\W\d]{2,}", row.typed.casefold())
    has_more = any(word not in row.clean.casefold() for word in words)
    return has_more or not (row.clean and re.search(r"\d", row.typed))


def _pairs(ones: Sequence[Row], others: Sequence[Row]) -> dict[int, int]:
    """For rows of the one text, the places of the same or similar rows in the other, in order."""
    left, right, pairs = list(map(_words, ones)), list(map(_words, others)), {}
    for kind, start, end, first, last in SequenceMatcher(None, left, right, autojunk=False).get_opcodes():
        for at in range(start, end):
            similar = (
                place for place in range(first, last) if kind == "equal" or _alike(left[at], right[place])
            )
            if (place := next(similar, None)) is not None:
                pairs[at], first = place, place + 1
    return pairs


def _alike(words: tuple[str, ...], others: tuple[str, ...]) -> bool:
    ranks, other_ranks = (re.findall(r"\d", "".join(each)) for each in (words, others))
    if len(ranks) > 2 and ranks == other_ranks:  # The same cards, with their suits in words.
        return True
    return bool(words) and (words[0] == others[0] or 2 * len({*words} & {*others}) >= len({*others}))


def _completed(slots: list[list[Row]], pairs: dict[int, int], clean: Sequence[Row]) -> list[Row]:
    """The rows, with each clean row that has no pair put after the one before it and that one's remarks."""
    slot_of = {place: at for at, place in pairs.items()}
    first = min(pairs, default=len(slots))
    added: dict[int, list[Row]] = {}
    at = first
    for place, row in enumerate(clean):
        if place not in slot_of:
            added.setdefault(at, []).append(row)
            continue
        at = slot_of[place] + 1
        while at < len(slots) and at not in pairs and not any(each.blanks for each in slots[at]):
            at += 1
    return [row for at, slot in enumerate([*slots, []]) for row in (*added.get(at, ()), *slot)]


def _read_alike(rows: list[Row], clean: str, read: Reader) -> list[Row]:
    """The rows, with as few as need be put in the clean form so that they are read as it is."""
    if all(row.is_plain for row in rows) or (wanted := read(clean)) is None or read(_text(rows)) == wanted:
        return rows
    slots = [[row] if row.is_plain else row.spelled(row.clean) for row in rows]
    for at in [at for at, row in enumerate(rows) if not row.is_plain][:_MOST_TRIES]:
        tried = [*slots[:at], [rows[at]], *slots[at + 1 :]]
        if read(_text(list(chain(*tried)))) == wanted:
            slots = tried
    return list(chain(*slots))
