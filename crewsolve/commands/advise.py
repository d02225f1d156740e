"""`crewsolve advise`"""

from functools import partial
from typing import Any

import click

from crewsolve.analysis.advise.advice import Advice
from crewsolve.analysis.advise.loading import compile_crew
from crewsolve.commands import common, crew_options
from crewsolve.commands.batch import Batch, Source
from crewsolve.formats.files import Entry
from crewsolve.report.advise.json import advice_to_json


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--seat", metavar="NAME", help="Whose view to take of a record that shows every hand.")
@crew_options.samples_option()
@crew_options.seed_option
@crew_options.distress_option
@common.json_option
@common.workers_option
def command(files: tuple[str, ...], as_json: bool, workers: int | None, **options: Any) -> None:
    """Say what one player should choose now, from what that player can see: a task, a signal, a card.

    FILE gives one hand, and "?" for each of the others; - is standard input. With --seat it may give every
    hand, and nothing is used that the seat could not see.

    \b
        crewsolve advise examples/my-hand.crew
    """
    batch = Batch.read(files)

    def show(source: Source, advice: Advice | str) -> None:
        if isinstance(advice, str):
            common.print_line(advice)
            return
        from crewsolve.report.advise.terminal import advice_report
        from crewsolve.report.terminal import make_console, sentence, show

        heading = [] if batch.is_single else [sentence(source.label, "underline")]
        show(make_console(), *heading, *advice_report(advice))

    common.announce_compiling_crew()
    work = partial(_advise, as_json=as_json, **options)
    common.finish(batch.run(work, show, as_json=as_json, workers=workers, prepare=compile_crew))


def _advise(entry: Entry, *, as_json: bool, seat: str | None, **options: Any) -> Advice | str:
    from crewsolve.analysis.advise.advising import advise_view

    advice = advise_view(entry.seen_by(seat), **options)
    return common.json_line(advice_to_json(advice)) if as_json else advice
