"""`crewsolve review`"""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import chain, islice
from pathlib import Path
from threading import Timer
from typing import Any, NamedTuple, TypeVar

import click

from crewsolve.analysis.parallel import ordered_map
from crewsolve.analysis.review.findings import Review
from crewsolve.analysis.review.hindsight import DEFAULT_SAMPLES
from crewsolve.analysis.review.reviewing import review
from crewsolve.commands import common
from crewsolve.formats.files import Entry, read_entries
from crewsolve.records.record import Record
from crewsolve.support.errors import BadInput

T = TypeVar("T")

PATIENCE_SECONDS = 3.0

files_argument = click.argument("files", nargs=-1, required=True, metavar="FILE...")
seed_option = click.option("--seed", type=int, default=0, show_default=True, help="Seed for what is sampled.")
SAMPLES_HELP = 'Deals to try for "Could they have known?"; 0 skips it.'


class Place(NamedTuple):
    """Which entry of the input an answer belongs to."""

    place: str
    id: str | int | None


def entries_of(files: Sequence[str]) -> Iterator[Entry]:
    return chain.from_iterable(map(read_entries, files))


def answers(
    function: Callable[[Record], T], entries: Iterator[Entry], workers: int
) -> Generator[tuple[Place, T | BadInput], None, None]:
    """What `function` makes of each entry, in order, with a progress bar."""
    common.announce_compiling()
    results = ordered_map(partial(_answer, function), entries, workers=workers)
    with closing(results), common.progress() as bar:
        for result in results:
            bar.clear()
            yield result
            bar.update()


def _answer(function: Callable[[Record], T], entry: Entry) -> tuple[Place, T | BadInput]:
    try:
        return Place(entry.place, entry.id), function(entry.read())
    except BadInput as error:
        error.place = error.place or entry.place
        return Place(entry.place, entry.id), error


def report_bad_input(where: Place, error: BadInput, as_json: bool) -> None:
    common.print_error(error)
    if as_json:
        common.print_json({"id": where.id, "error": str(error)})


@click.command()
@files_argument
@common.json_option
@common.html_option
@click.option("--brief", is_flag=True, help="Print only the sentences, without the cards.")
@click.option(
    "--samples",
    type=click.IntRange(min=0),
    metavar="N",
    help=f"{SAMPLES_HELP}  [default: {DEFAULT_SAMPLES}, but 0 for a batch with --json]",
)
@seed_option
@common.timeout_option
@common.workers_option
def command(
    files: tuple[str, ...],
    as_json: bool,
    html: Path | None,
    brief: bool,
    samples: int | None,
    seed: int,
    timeout: float,
    workers: int,
) -> None:
    """Say whether a loss was doomed and why, or which card lost it.

    FILE is a typed attempt, a .json file, a .jsonl batch, or - for standard input. Hands may be those left
    over, tricks may be in {unknown order}, and ? stands for a forgotten card.

    \b
        crewsolve review friday.crew
        crewsolve review friday.crew --html friday.html
    """
    entries = entries_of(files)
    first = list(islice(entries, 2))
    batch = len(first) > 1
    if html:
        if batch:
            raise BadInput("--html shows one attempt, but there are several.", hint="Give one file.")
        common.check_page_output(html, files)
    if samples is None:
        samples = 0 if batch and as_json else DEFAULT_SAMPLES
    function = partial(review if batch else _review_one, timeout=timeout, seed=seed, samples=samples)
    bad_input = unknown = False
    with closing(answers(function, chain(first, entries), workers)) as results:
        for index, (where, found) in enumerate(results):
            if isinstance(found, BadInput):
                report_bad_input(where, found, as_json)
                bad_input = True
                continue
            for warning in found.warnings:
                common.warn(warning, where.place)
            _print(found, where if batch else None, index, as_json, brief)
            unknown |= found.timed_out
            if html:
                _write_page(found, html, timeout)
    common.finish(bad_input=bad_input, unknown=unknown)


def _review_one(record: Record, **options: Any) -> Review:
    """If the extras keep the reader waiting, tell them the main answer meanwhile."""
    timers = []

    def tell_soon(found: Review) -> None:
        from crewsolve.report.review.words import summary

        timers.append(Timer(PATIENCE_SECONDS, common.note, [f"{summary(found)[0]} Working out the rest..."]))
        timers[0].start()

    try:
        return review(record, on_answer=tell_soon, **options)
    finally:
        for timer in timers:
            timer.cancel()


def _print(found: Review, where: Place | None, index: int, as_json: bool, brief: bool) -> None:
    if as_json:
        from crewsolve.report.review.json import review_to_json

        common.print_json(review_to_json(found))
        return
    from crewsolve.report.review.terminal import print_review
    from crewsolve.report.terminal import make_console, sentence, show

    console = make_console()
    if where:
        console.line(bool(index))
        show(
            console, sentence(where.place if where.id is None else f"{where.id} ({where.place})", "underline")
        )
    print_review(console, found, brief=brief)


def _write_page(found: Review, path: Path, timeout: float) -> None:
    from crewsolve.report.page.document import MARKING_SECONDS
    from crewsolve.report.review.terminal import review_page

    common.write_output(path, review_page(found, timeout=min(timeout, MARKING_SECONDS)))
    common.note(f"Wrote {path}.")
