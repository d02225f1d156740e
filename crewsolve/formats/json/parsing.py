"""JSON text from strangers: parsed within limits, with errors that say where."""

import json
import re
from collections import Counter
from contextlib import suppress
from itertools import accumulate

from crewsolve.support.errors import BadInput, Field

MAX_DEPTH = 20
MAX_DIGITS = 100

STRING = r'"(?:[^"\\\n]|\\.)*+"'
_LEXEME = re.compile(rf"{STRING}|[][{{}},:\n]|\".*")
_ID = re.compile(rf'"id"\s*:\s*({STRING}|-?[0-9]{{1,{MAX_DIGITS}}}(?![0-9.eE]))')


class BadJson(BadInput):
    """Text that is not JSON. Its field is `(line,)`, counted from 1."""


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise BadInput(f"The field {key[:40]!r} is given twice.", hint="Keep one of them.", field=(key,))
    return fields


def _integer(digits: str) -> int:
    if len(digits) > MAX_DIGITS:
        raise BadInput(f"The number {digits[:10]}... is far too long.", hint="An id may be given as text.")
    return int(digits)


def _real(digits: str) -> int | float:
    """Data frames write 8 as 8.0 in a column that has gaps."""
    return int(digits.split(".")[0]) if re.fullmatch(r"[0-9]{1,15}\.0+", digits) else float(digits)


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_int=_integer, parse_float=_real)


def parse_json(text: str) -> object:
    # An attempt has far fewer brackets than this, and so few cannot exhaust the stack.
    if text.count("[") + text.count("{") > 100:
        steps = ((found[0] in "[{") - (found[0] in "]}") for found in _LEXEME.finditer(text))
        if any(depth > MAX_DEPTH for depth in accumulate(steps)):
            raise BadInput(f"This JSON is nested over {MAX_DEPTH} deep.", hint="No attempt is.")
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        cause = f"This is not valid JSON: {error.msg.removesuffix(' at')} at column {error.colno}."
        raise BadJson(cause, hint="Check the quotes, commas and brackets.", field=(error.lineno,)) from None


def id_in(text: str) -> str | int | None:
    """The id of an attempt that could not be read, if it can be made out."""
    if found := _ID.search(text):
        with suppress(ValueError):
            id_: str | int = json.loads(found[1])
            return id_
    return None


def field_lines(text: str) -> dict[Field, str]:
    """The line on which each field and list item of valid JSON begins."""
    lines: dict[Field, str] = {}
    path: list[str | int] = []
    line, previous = 1, ""
    for lexeme in _LEXEME.findall(text):
        if lexeme == "\n":
            line += 1
            continue
        if lexeme in "]}":
            path.pop()
        elif lexeme == "," and isinstance(path[-1], int):
            path[-1] += 1
        elif lexeme[0] == '"' and path and isinstance(path[-1], str) and previous != ":":
            path[-1] = json.loads(lexeme)
        if lexeme[0] in '"[{':
            lines.setdefault(tuple(path), f"line {line}")
        if lexeme in "[{":
            path.append(0 if lexeme == "[" else "")
        previous = lexeme
    return lines
