"""Dates and times of day in a line. Their digits must not be taken for cards."""

import datetime
import re
from contextlib import suppress

_MONTHS = ("jan", "feb", "m[aä]r", "apr", "ma[yi]", "jun", "jul", "aug", "sep", "o[ck]t", "nov", "de[cz]")
_MONTH = rf"(?P<month>(?:{'|'.join(_MONTHS)})(?:uary?|ruary?|ch|z|il|e|y|i|ust|t|tember|ober|ember)?)\b\.?"
_DAY = r"(?P<day>[0-3]?[0-9])(?:st|nd|rd|th|\.)?"
_YEAR = r"(?P<year>(?:19|20)[0-9]{2})"
TIME = r"[0-2]?[0-9]:[0-5][0-9](?::[0-5][0-9])?(?: ?[ap]\.?m\b\.?)?"
NUMERIC_DATE = r"[0-9]{1,4}[./-][0-9]{1,2}[./-][0-9]{2,4}"
_DATES = [
    re.compile(rf"(?<![\w./-]){form}(?![\w/-])", re.IGNORECASE)
    for form in (
        rf"{_YEAR}[./-](?P<month>[01]?[0-9])[./-](?P<day>[0-3]?[0-9])",
        r"(?P<day>[0-3]?[0-9])[./-](?P<month>[0-3]?[0-9])[./-](?P<year>(?:19|20)?[0-9]{2})",
        rf"{_DAY} (?:of )?{_MONTH},? {_YEAR}",
        rf"{_MONTH} {_DAY},? {_YEAR}",
    )
]
_TIMES = re.compile(
    rf"(?<![\w:])(?<!trick )(?<!round )(?:{TIME}|[01]?[0-9] ?[ap]m)(?![\w:])(?! ?[pbgyr]\b)", re.I
)
_SUMS = re.compile(r"(?i)\b(?:sum|adds? up|total|value)")  # A task of Deep Sea has 7/11/15.


def without_date(text: str) -> tuple[str, datetime.date | None]:
    """The text less any date and time, and the date. The day comes before the month wherever it can."""
    if not re.search(r"[0-9][:./-][0-9]|[0-9]{4}|[0-9] ?[ap]m", text) or _SUMS.search(text):
        return text, None
    text = _TIMES.sub("", text)
    for form in _DATES:
        if found := form.search(text):
            year, day, typed = int(found["year"]), int(found["day"]), found["month"]
            months = (number for number, name in enumerate(_MONTHS, 1) if re.match(name, typed.lower()))
            month = next(months, 0) or int(typed)
            if month > 12:
                day, month = month, day
            with suppress(ValueError):
                date = datetime.date(year + 2000 * (year < 100), month, day)
                return text[: found.start()] + text[found.end() :], date
    return text, None
