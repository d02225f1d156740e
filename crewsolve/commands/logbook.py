"""`crewsolve logbook`"""

from functools import partial
from typing import Any

import click

from crewsolve.analysis.logbook.file_order import in_played_order
from crewsolve.analysis.logbook.keeping import log_attempt, logbook
from crewsolve.analysis.logbook.rows import Logged
from crewsolve.analysis.review.judgements import DEFAULT_SAMPLES
from crewsolve.commands import common
from crewsolve.commands.batch import Batch, Source
from crewsolve.commands.common import Exit
from crewsolve.commands.review import SAMPLES_HELP, files_argument, preparation, seed_option
from crewsolve.formats.files import Entry


@click.command()
@files_argument
@common.json_option
@click.option(
    "--samples",
    type=click.IntRange(min=0),
    default=DEFAULT_SAMPLES,
    show_default=True,
    metavar="N",
    help=SAMPLES_HELP,
)
@seed_option
@common.timeout_option
@common.workers_option
def command(
    files: tuple[str, ...], as_json: bool, samples: int, seed: int, timeout: float, workers: int | None
) -> None:
    """Show a group's attempts as the mission log, and what the losses came down to, and what to learn.

    Attempts count by their dates, and else in the order given, with attempt-10 after attempt-2. One file may
    hold several. A mission's score is its number of attempts, plus one if the distress signal was used. An
    attempt without tricks counts as a loss, unless it says "result: won".

    \b
        crewsolve logbook campaign/*.crew
    """
    from crewsolve.report.review.logbook import print_logbook, rows_to_json
    from crewsolve.report.terminal import make_console

    attempts: list[Logged] = []
    left_out: list[Source] = []

    def keep(source: Source, logged: Logged) -> Exit | None:
        for warning in [*logged.warnings, *["Time ran out on this attempt."] * logged.timed_out]:
            common.warn(warning, source.place)
        if logged.in_progress:
            common.warn("This is one hand of a game that has not ended, so it does not count.", source.place)
        attempts.append(logged._replace(place=source.place))
        return Exit.UNKNOWN if logged.timed_out else None

    status = Batch.read(in_played_order(files)).run(
        partial(_log, timeout=timeout, seed=seed, samples=samples),
        keep,
        as_json=as_json,
        workers=workers,
        prepare=preparation(samples),
        show_refusal=lambda source, _: left_out.append(source),
    )
    rows = logbook(attempts)
    if as_json:
        for fields in rows_to_json(rows):
            common.print_json(fields)
    elif rows:
        print_logbook(make_console(), rows)
    if left_out and rows:
        common.warn(f"The log leaves out {len(left_out)} of the attempts, which could not be read.")
    common.finish(status)


def _log(entry: Entry, **options: Any) -> Logged:
    return log_attempt(entry.view or entry.read(), told=entry.told, **options)
