"""`crewsolve review`"""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from itertools import count
from pathlib import Path
from threading import Timer
from typing import Any

import click

from crewsolve.analysis.engines import compile_engine
from crewsolve.analysis.review.findings import Review
from crewsolve.analysis.review.judgements import DEFAULT_SAMPLES
from crewsolve.analysis.review.reviewing import review
from crewsolve.commands import common
from crewsolve.commands.batch import Batch, Source
from crewsolve.commands.common import Exit
from crewsolve.formats.files import Entry
from crewsolve.support.compile_cache import is_compiled
from crewsolve.support.errors import BadInput

PATIENCE_SECONDS = 3.0

files_argument = click.argument("files", nargs=-1, required=True, metavar="FILE...")
seed_option = click.option("--seed", type=int, default=0, show_default=True, help="Seed for what is sampled.")
SAMPLES_HELP = "Deals on which each choice is judged from its player's view; 0 skips that."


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
    workers: int | None,
) -> None:
    """Say whether a loss was doomed and why, or which card lost it.

    FILE is a typed attempt, a .json file, a .jsonl batch, or - for standard input. Hands may be those left
    over, tricks may be in {unknown order}, and ? stands for a forgotten card. With only one hand, that
    player's choices are reviewed.

    \b
        crewsolve review friday.crew
        crewsolve review friday.crew --html friday.html
    """
    batch = Batch.read(files)
    if html:
        if not batch.is_single:
            raise BadInput("--html shows one attempt, but there are several.", hint="Give one file.")
        common.check_page_output(html, files)
    if samples is None:
        samples = 0 if as_json and not batch.is_single else DEFAULT_SAMPLES
    shown = count()

    def show_review(source: Source, found: Review) -> Exit | None:
        for warning in found.warnings:
            common.warn(warning, source.place)
        _print(found, None if batch.is_single else source, next(shown), as_json, brief)
        if html and found.readings:
            _write_page(found, html, timeout)
        return Exit.UNKNOWN if found.timed_out else None

    prepare = preparation(samples)
    work = partial(_review_one if batch.is_single else _review, timeout=timeout, seed=seed, samples=samples)
    common.finish(batch.run(work, show_review, as_json=as_json, workers=workers, prepare=prepare))


def preparation(samples: int) -> Callable[[], None]:
    """Say what has to be compiled first, and give the function that does so before any worker starts."""
    common.announce_compiling()
    if needs_crew := bool(samples) and not is_compiled("crew"):
        common.note("Compiling the hidden-hand crew for this machine. This happens once.")

    def prepare() -> None:
        compile_engine()
        if needs_crew:
            import_module("crewsolve.crew.thinking")

    return prepare


def _review(entry: Entry, **options: Any) -> Review:
    return review(entry.view or entry.read(), told=entry.told, **options)


def _review_one(entry: Entry, **options: Any) -> Review:
    """If the extras keep the reader waiting, tell them the main answer meanwhile."""
    timers = []

    def tell_soon(found: Review) -> None:
        from crewsolve.report.review.words import summary

        timers.append(Timer(PATIENCE_SECONDS, common.note, [f"{summary(found)[0]} Working out the rest..."]))
        timers[0].start()

    try:
        return _review(entry, on_answer=tell_soon, **options)
    finally:
        for timer in timers:
            timer.cancel()


def _print(found: Review, where: Source | None, index: int, as_json: bool, brief: bool) -> None:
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
    from crewsolve.commands.saved_page import write_page
    from crewsolve.report.review.page import review_page

    write_page(review_page(found), path, timeout)
