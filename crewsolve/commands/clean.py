"""`crewsolve clean`"""

from dataclasses import replace

import click

from crewsolve.commands import common
from crewsolve.commands.batch import Batch, Source
from crewsolve.formats.files import Entry
from crewsolve.formats.text.writer import record_to_text, view_to_text
from crewsolve.records.readings import only_reading, readings_of
from crewsolve.records.record import Record


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
def command(files: tuple[str, ...]) -> None:
    """Print each record or view as it was understood, in the clean typed form.

    Use it to check that nothing was misread, or to tidy notes. A record that only one attempt fits is printed
    as that attempt, with the hands as dealt. - is standard input.
    """
    printed: list[Source] = []

    def show(source: Source, text: str) -> None:
        printed.append(source)
        heading = "" if batch.is_single else "\n" * (len(printed) > 1) + f"Game {len(printed)}\n"
        common.print_file(heading + text)

    batch = Batch.read(files)
    common.finish(batch.run(clean_text, show, as_json=False, workers=1))


def clean_text(entry: Entry) -> str:
    if entry.view:
        return view_to_text(entry.view, entry.told)
    record = entry.read()
    if record.endgame_leader is not None:
        only_reading(record)
    elif record.has_deal or not record.result:
        readings = readings_of(record, limit=1)
        if readings.count == 1 and readings.exact and not readings.slip:
            whole = Record.of(readings.attempts[0])
            record = replace(whole, result=record.result, distress_on=record.distress_on, date=record.date)
    return record_to_text(record)
