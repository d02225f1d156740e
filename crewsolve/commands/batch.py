"""The one loop of every command that takes many attempts: workers, order, progress, refusals and status."""

import os
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing, nullcontext
from functools import partial
from itertools import chain, islice
from typing import NamedTuple, Self, TypeVar

from crewsolve.commands import common
from crewsolve.commands.common import Exit
from crewsolve.formats.files import STANDARD_INPUT, Entry, Parser, read_lazily
from crewsolve.support.errors import BadInput, IllegalSolution
from crewsolve.support.workers import ordered_map

T = TypeVar("T")
R = TypeVar("R")

_MAX_BYTES_COUNTED = 100_000_000


class Source(NamedTuple):
    """Which entry of the input a result belongs to."""

    place: str
    id: str | int | None
    notes: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        return self.place if self.id is None else str(self.id)


class _Refusal(NamedTuple):
    error: BadInput  # The message, whether or not the input is at fault.
    status: Exit


class Batch:
    """The entries of a command's input, one or many. They are read as they are needed, and only once."""

    def __init__(self, parsers: Iterable[Parser], count: Callable[[], int | None] = lambda: None) -> None:
        rest = iter(parsers)
        first = list(islice(rest, 2))
        self.is_single = len(first) == 1
        self._parsers, self._count = chain(first, rest), count

    @classmethod
    def read(cls, files: Sequence[str]) -> Self:
        return cls(chain.from_iterable(map(read_lazily, files)), partial(_count_entries, files))

    def run(
        self,
        work: Callable[[Entry], R],
        show: Callable[[Source, R], Exit | None],
        *,
        as_json: bool,
        workers: int | None,
        prepare: Callable[[], object] | None = None,
        show_refusal: Callable[[Source, Exit], None] | None = None,
    ) -> Exit:
        """Do `work` on each entry, `show` the results in order, and return the gravest status.

        `work` and its result must pickle, because several entries go to worker processes; `prepare` runs
        here before those start. `show` returns a status, or None for answered. An entry whose work raises
        BadInput gets its message, and with `as_json` its error object, and the rest run.
        """

        def show_either(result: tuple[Source, R | _Refusal]) -> Exit | None:
            source, answer = result
            for note in source.notes:
                common.note(note if self.is_single else f"{source.place}: {note}")
            if not isinstance(answer, _Refusal):
                return show(source, answer)
            common.print_error(answer.error)
            if as_json:
                common.print_json({"id": source.id, "error": str(answer.error)})
            if show_refusal:
                show_refusal(source, answer.status)
            return answer.status

        answer = partial(_answer, work)
        if self.is_single:
            return show_either(answer(next(self._parsers))) or Exit.ANSWERED
        total = self._count()
        return run_each(answer, self._parsers, show_either, workers=workers, prepare=prepare, total=total)


def run_each(
    work: Callable[[T], R],
    items: Iterable[T],
    show: Callable[[R], Exit | None],
    *,
    workers: int | None,
    prepare: Callable[[], object] | None = None,
    total: int | None = None,
) -> Exit:
    """The loop under `Batch.run`, for items that come from no file."""
    status = Exit.ANSWERED
    results = ordered_map(work, items, workers=workers, prepare=prepare)
    with closing(results), common.progress(total, delay=0) as bar:
        shares_the_terminal = not bar.disable and sys.stdout.isatty()
        for result in results:
            with bar.external_write_mode() if shares_the_terminal else nullcontext():
                status = common.gravest(status, show(result) or Exit.ANSWERED)
            bar.update()
    return status


def _answer(work: Callable[[Entry], R], parse: Parser) -> tuple[Source, R | _Refusal]:
    entry = parse()
    source = Source(entry.place, entry.id, entry.notes)
    try:
        return source, work(entry)
    except BadInput as error:
        error.place = error.place or entry.place
        return source, _Refusal(error, Exit.BAD_INPUT)
    except IllegalSolution as fault:
        cause = f"The referee refused an engine's line: {fault}. Please report this fault in crewsolve."
        return source, _Refusal(BadInput(cause, place=entry.place), Exit.FAILED)


def _count_entries(files: Sequence[str]) -> int | None:
    """The length of the progress bar, if there is one and the input can be read twice in a moment."""
    if not (sys.stderr.isatty() and all(map(os.path.isfile, files))) or STANDARD_INPUT in files:
        return None
    if sum(map(os.path.getsize, files)) > _MAX_BYTES_COUNTED:
        return None
    return sum(1 for file in files for _ in read_lazily(file))
