"""The order in which a campaign's files were played, going by their names."""

import re
from collections.abc import Sequence
from itertools import groupby
from os.path import dirname


def in_played_order(files: Sequence[str]) -> list[str]:
    """Put attempt-10 after attempt-2 where a shell has sorted the names. An order that was typed is kept."""
    runs = [files] if _alphabetical(files) else [list(run) for _, run in groupby(files, dirname)]
    return [file for run in runs for file in (sorted(run, key=by_number) if _alphabetical(run) else run)]


def by_number(file: str) -> list[tuple[str, int]]:
    """A sort key that reads digits as numbers, and puts "try.crew" before "try-2.crew"."""
    stem = re.sub(r"\.[a-z]+$", "", file.casefold())
    return [(letters, int(digits or -1)) for letters, digits in re.findall(r"(\D*)(\d*)", stem)]


def _alphabetical(files: Sequence[str]) -> bool:
    """Shells differ in whether case and punctuation count."""
    spellings = (
        list(files),
        [file.casefold() for file in files],
        [re.sub(r"[\W_]", "", file.casefold()) for file in files],
    )
    return any(names == sorted(names) for names in spellings)
