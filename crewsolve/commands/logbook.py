"""`crewsolve logbook`"""

from contextlib import closing
from functools import partial

import click

from crewsolve.analysis.review.hindsight import DEFAULT_SAMPLES
from crewsolve.analysis.review.logbook import log_attempt, logbook
from crewsolve.commands import common
from crewsolve.commands.review import (
    SAMPLES_HELP,
    answers,
    entries_of,
    files_argument,
    report_bad_input,
    seed_option,
)
from crewsolve.support.errors import BadInput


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
    files: tuple[str, ...], as_json: bool, samples: int, seed: int, timeout: float, workers: int
) -> None:
    """Show a group's attempts as the mission log, and what the losses came down to.

    Give the attempts in the order played. A mission's score is its number of attempts, plus one if the
    distress signal was used. An attempt without tricks counts as a loss, unless it says "result: won".

    \b
        crewsolve logbook campaign/*.crew
    """
    from crewsolve.report.review.logbook import print_logbook, row_to_json
    from crewsolve.report.terminal import make_console

    attempts, left_out = [], 0
    function = partial(log_attempt, timeout=timeout, seed=seed, samples=samples)
    with closing(answers(function, entries_of(files), workers)) as results:
        for where, logged in results:
            if isinstance(logged, BadInput):
                report_bad_input(where, logged, as_json)
                left_out += 1
                continue
            for warning in [*logged.warnings, *["Time ran out on this attempt."] * logged.timed_out]:
                common.warn(warning, where.place)
            attempts.append(logged)
    rows = logbook(attempts)
    if as_json:
        for row in rows:
            common.print_json(row_to_json(row))
    elif rows:
        print_logbook(make_console(), rows)
    if left_out and rows:
        common.warn(f"The log leaves out {left_out} of the attempts, which could not be read.")
    common.finish(bad_input=bool(left_out), unknown=any(attempt.timed_out for attempt in attempts))
