"""The file that a run resumes from: a header, then one row a deal, each a line of JSON.

Rows are only ever appended, in the order of `jobs`, so the file is always the start of one fixed sequence.
A last line without its line end was cut off by a kill or a full disk, and is written again.
"""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from crewsolve.analysis.estimate.result import Row
from crewsolve.analysis.estimate.rows import Job, jobs, verdict_columns, walk_columns
from crewsolve.analysis.estimate.study import Study
from crewsolve.model.answer import Verdict
from crewsolve.model.referee import Status
from crewsolve.support.errors import BadInput
from crewsolve.support.inputs import check_not_input

FORMAT = "crewsolve estimate"
# Raise this whenever the same settings would give other rows: other deals, drafts, walks or columns.
VERSION = 1

_MAX_LINE = 2**24  # A foreign file need not have line ends.
_ELSEWHERE = "It is left as it is. Choose another name for --out."


class RowFile:
    """Read the stored rows first; once they run out, new ones can be appended."""

    def __init__(self, path: Path, descriptor: int, study: Study) -> None:
        self._path, self._descriptor, self._study = path, descriptor, study
        self._header = {"format": FORMAT, "version": VERSION, "settings": study.settings}
        self._verdicts = list(verdict_columns(study))
        self._walks = [walk_columns(draft) for draft in study.walked_drafts]

    def stored(self, deals: int) -> Iterator[Row]:
        """The file's rows, up to `deals` deals a cell. Raises BadInput unless they are this study's."""
        with open(self._descriptor, "rb", closefd=False) as file:
            file.seek(0)
            first = file.readline(_MAX_LINE)
            if len(first) < len(header := _line(self._header)) and header.startswith(first):
                self._write(header[len(first) :])
                return
            self._check_header(first)
            for number, job in enumerate(jobs(self._study, deals), 2):
                line = file.readline(_MAX_LINE)
                if not line.endswith(b"\n") and len(line) < _MAX_LINE:
                    os.ftruncate(self._descriptor, file.tell() - len(line))
                    return
                if not self._is_row(row := _parse(line), job):
                    raise BadInput(
                        f"This is not the row of deal {job.deal} that belongs here.",
                        hint="Delete this line and all after it, and the run resumes from there.",
                        place=f"{self._path}, line {number}",
                    )
                yield row

    def append(self, row: Row) -> None:
        self._write(_line(row))

    def _write(self, data: bytes) -> None:
        try:
            while data:
                data = data[os.write(self._descriptor, data) :]
        except OSError as error:
            advice = f"{error.strerror}. The rows so far are kept: make room, and the same command resumes"
            raise OSError(error.errno, advice, str(self._path)) from None

    def _check_header(self, line: bytes) -> None:
        header = _parse(line)
        stored = header.get("settings")
        if header.get("format") != FORMAT or not line.endswith(b"\n"):
            raise BadInput(f"{self._path} was not written by crewsolve estimate.", hint=_ELSEWHERE)
        if header.get("version") != VERSION or not isinstance(stored, dict):
            versions = f"format version {header.get('version')}, and this crewsolve writes {VERSION}"
            raise BadInput(f"{self._path} has {versions}.", hint=_ELSEWHERE)
        asked = self._study.settings
        if changed := [key for key in asked | stored if asked.get(key) != stored.get(key)]:
            differences = "; ".join(
                f"{key} {json.dumps(stored.get(key))}, not {json.dumps(asked.get(key))}" for key in changed
            )
            raise BadInput(
                f"{self._path} was made with other settings: {differences}.",
                hint="It is left as it is. Use its settings, or choose another name for --out.",
            )

    def _is_row(self, row: Row, job: Job) -> bool:
        results = _OUTCOMES if self._study.hidden else _VERDICTS
        return (
            job.fields.items() <= row.items()
            and all(row.get(column) in results for column in self._verdicts)
            and all(
                isinstance(row.get(weight), float)
                and 0 <= row[weight] <= 1
                and row.get(guided) in (True, False)
                for weight, guided in self._walks
            )
        )


_VERDICTS = (Verdict.WINNABLE, Verdict.DOOMED, Verdict.UNKNOWN)
_OUTCOMES = (Status.WON, Status.LOST)


def as_stored(study: Study, path: Path | None) -> Study:
    """The study with the weights that played the file's rows, so that a newer crew still opens them."""
    if not (study.hidden and path and os.path.isfile(path) and os.access(path, os.R_OK)):
        return study
    with path.open("rb") as file:
        settings = _parse(file.readline(_MAX_LINE)).get("settings")
    weights = settings.get("weights") if isinstance(settings, dict) else None
    if not isinstance(weights, str) or not weights.isalnum():
        return study
    return replace(study, hidden=study.hidden._replace(weights=weights))


@contextmanager
def open_row_file(path: Path, study: Study) -> Iterator[RowFile]:
    """Open or create the file, and keep other runs out of it meanwhile."""
    check_not_input(path)
    if os.path.exists(path) and not os.path.isfile(path):
        raise BadInput(f"{path} is not a plain file, so no run could resume from it.", hint=_ELSEWHERE)
    try:
        descriptor = os.open(path, os.O_RDWR | os.O_CREAT | os.O_APPEND | getattr(os, "O_BINARY", 0), 0o666)
    except OSError as error:
        raise BadInput(f"{path} cannot be written: {error.strerror}.") from None
    try:
        if not _lock(descriptor):
            raise BadInput(f"Another run is using {path}.", hint="Wait for it to end, or stop it.")
        yield RowFile(path, descriptor, study)
    finally:
        os.close(descriptor)


def _lock(descriptor: int) -> bool:
    """False if another run has the lock, in this process or any other. It ends when the file is closed."""
    from filelock import lock_descriptor

    try:
        return lock_descriptor(descriptor, blocking=False)
    except OSError:
        return True  # Some file systems have no locks at all.


def _line(fields: dict[str, Any]) -> bytes:
    return json.dumps(fields, separators=(",", ":")).encode() + b"\n"


def _parse(line: bytes) -> dict[str, Any]:
    """The line's JSON object, or an empty one if it holds none."""
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return fields if isinstance(fields, dict) else {}
