"""`crewsolve play`"""

from functools import partial
from typing import Any, NamedTuple

import click

from crewsolve.analysis.advise.advice import Played
from crewsolve.analysis.advise.loading import compile_crew
from crewsolve.commands import common, crew_options
from crewsolve.commands.batch import Batch, Source
from crewsolve.formats.files import Entry
from crewsolve.model.radio import radio_faults
from crewsolve.model.referee import Status
from crewsolve.report.advise.json import played_to_json
from crewsolve.report.text import counted, plain


class _Reply(NamedTuple):
    played: Played
    recorded: int  # The cards that were played before.
    warnings: list[str]


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@crew_options.distress_option
@crew_options.samples_option()
@crew_options.seed_option
@common.json_option
@common.workers_option
def command(files: tuple[str, ...], as_json: bool, workers: int | None, **options: Any) -> None:
    """Let bots that each see only their own cards finish an attempt: open choices, radio and tricks.

    \b
        crewsolve deal --mission 8 --players 4 | crewsolve play -
    """
    batch, outcomes = Batch.read(files), list[Status]()

    def show(source: Source, reply: _Reply) -> None:
        outcomes.append(reply.played.outcome)
        for warning in reply.warnings:
            common.warn(warning, source.place)
        if as_json:
            common.print_json(played_to_json(reply.played))
        elif batch.is_single:
            from crewsolve.report.advise.terminal import played_report
            from crewsolve.report.terminal import make_console, show

            show(make_console(), *played_report(reply.played, reply.recorded))
        else:
            common.print_line(f"{reply.played.outcome:<5}{plain(source.label)}")

    common.announce_compiling_crew()
    status = batch.run(
        partial(_play, **options), show, as_json=as_json, workers=workers, prepare=compile_crew
    )
    if not (as_json or batch.is_single):
        common.print_line(
            f"\nThe bots won {outcomes.count(Status.WON):,} of {counted(len(outcomes), 'game')}."
        )
    common.finish(status)


def _play(entry: Entry, **options: Any) -> _Reply:
    from crewsolve.analysis.advise.playing import play_valid

    attempt = entry.attempt()
    return _Reply(play_valid(attempt, **options), len(attempt.plays), radio_faults(attempt))
