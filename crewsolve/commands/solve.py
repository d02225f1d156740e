"""`crewsolve solve`: say whether a deal can be won, and show how."""

import os
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, nullcontext
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain, islice
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING, Any

import click

from crewsolve.analysis.engines import Engine, load_engine
from crewsolve.commands import common
from crewsolve.commands.common import Exit
from crewsolve.commands.solve_job import Job, Reply
from crewsolve.formats.files import Entry, Parser, attempt_from_options, read_lazily
from crewsolve.records.record import Record
from crewsolve.support.errors import BadInput

if TYPE_CHECKING:
    from rich.console import Console

_MAX_BYTES_COUNTED = 100_000_000


@click.command()
@click.argument("files", nargs=-1, metavar="[FILE]...")
@common.json_option
@common.html_option
@click.option("--distress", is_flag=True, help="Find a distress pass, if the deal needs one.")
@click.option("--moves", is_flag=True, help="Mark each card that is legal now as keeping or losing the win.")
@click.option("--shortest", is_flag=True, help="Find the win in the fewest tricks.")
@click.option("--verify", is_flag=True, help="Have the other engine confirm the verdict.")
@click.option("--full", is_flag=True, help="In a batch, print each attempt's whole report.")
@common.engine_option
@common.timeout_option
@common.workers_option
@click.option("--hand", "hands", multiple=True, metavar="'[NAME:] CARDS'", help="A hand, in clockwise order.")
@click.option(
    "--task", "tasks", multiple=True, metavar="'[NAME:] CARD'", help="A task, such as 'East: G4(1)'."
)
@click.option("--mission", metavar="N|FILE", help="The mission of these hands.")
@click.option("--role", "roles", multiple=True, metavar="'ROLE: NAME'", help="Who has a role.")
@click.option("--trick", "tricks", multiple=True, metavar="'CARDS'", help="A trick played, from its leader.")
@click.option("--challenge", is_flag=True, help="These hands are the challenge variant.")
def command(
    files: tuple[str, ...],
    as_json: bool,
    html: Path | None,
    distress: bool,
    moves: bool,
    shortest: bool,
    verify: bool,
    full: bool,
    engine: Engine,
    timeout: float,
    workers: int,
    **deal: Any,
) -> None:
    """Say whether an attempt can be won from its last recorded card, with every hand open, and show how.

    FILE is typed text, JSON, or JSON Lines for a batch; - is standard input. Owners, roles and token changes
    that are left open are chosen for you. Instead of a file, give the deal as options:

    \b
        crewsolve solve --hand "North: P26 B69 G2369 R34" \\
          --hand "East: P389 B348 G1 Y37 R2" --hand "South: P145 B27 G457 Y19" \\
          --hand "West: rest" --task "North: G4" --task P8

    Exit status: 0 answered (doomed is an answer), 2 bad input, 3 unknown, 1 a dispute or a failure.
    """
    job = Job(engine, timeout, distress, shortest, moves, verify, as_json, full)
    entries = _entries(files, deal)
    first = list(islice(entries, 2))
    if len(first) == 1:
        statuses = _solve_one(job, first[0], html, files or (deal["mission"] or "-",))
    elif html:
        raise BadInput("--html writes the page of one attempt, and this is a batch.")
    else:
        statuses = _solve_batch(job, chain(first, entries), workers, files)
    common.finish(
        failed=Exit.FAILED in statuses,
        bad_input=Exit.BAD_INPUT in statuses,
        unknown=Exit.UNKNOWN in statuses,
    )


def _entries(files: tuple[str, ...], deal: dict[str, Any]) -> Iterator[Parser]:
    given = [f"--{name.removesuffix('s')}" for name, value in deal.items() if value]
    if given and (files or not deal["hands"]):
        raise click.UsageError(f"{given[0]} is for a deal given by --hand options. A file has its own.")
    if given:
        return iter([partial(Entry, "", None, Record.of(attempt_from_options(**deal)))])
    if not files and sys.stdin.isatty():
        raise click.UsageError("Give a file, - for standard input, or --hand and --task options.")
    return chain.from_iterable(map(read_lazily, files or ["-"]))


def _solve_one(job: Job, read: Parser, html: Path | None, inputs: tuple[str, ...]) -> set[Exit]:
    if html:
        common.check_page_output(html, inputs)
    reply = replace(job, full=True).run(read, before_solving=partial(common.announce_compiling, job.engine))
    _Printer(job, in_batch=False).show(reply)
    if html and reply.result:
        from crewsolve.report.solve.page import solve_page

        page = solve_page(reply.result, distress=job.distress, timeout=job.timeout, engine=job.engine)
        common.write_output(html, page)
        common.note(f"Wrote {html}.")
    return {reply.status}


def _solve_batch(job: Job, entries: Iterable[Parser], workers: int, files: tuple[str, ...]) -> set[Exit]:
    from crewsolve.analysis.parallel import ordered_map

    common.announce_compiling(job.engine)
    counts, statuses, start = Counter[str](), set(), perf_counter()
    replies = ordered_map(job.run, entries, workers=workers, prepare=partial(load_engine, job.engine))
    printer = _Printer(job, in_batch=True)
    with closing(replies), common.progress(_count_attempts(files), delay=0) as bar:
        shares_the_screen = not bar.disable and sys.stdout.isatty()
        for reply in replies:
            with bar.external_write_mode() if shares_the_screen else nullcontext():
                printer.show(reply)
            counts[reply.kind] += 1
            statuses.add(reply.status)
            bar.update()
    printer.summary(counts, perf_counter() - start)
    return statuses


def _count_attempts(files: tuple[str, ...]) -> int | None:
    """The length of the progress bar, if there is one and the input can be read twice in a moment."""
    if not (files and sys.stderr.isatty() and all(map(os.path.isfile, files))) or "-" in files:
        return None
    if sum(map(os.path.getsize, files)) > _MAX_BYTES_COUNTED:
        return None
    return sum(1 for file in files for _ in read_lazily(file))


@dataclass
class _Printer:
    """Prints replies: as JSON, as whole reports, or a line each."""

    job: Job
    in_batch: bool

    @cached_property
    def console(self) -> "Console":
        from crewsolve.report.terminal import make_console

        return make_console()

    def show(self, reply: Reply) -> None:
        for warning in reply.warnings:
            common.warn(warning, reply.place)
        if reply.error:
            common.print_error(reply.error)
        if self.job.as_json:
            common.print_line(reply.text)
            return
        from crewsolve.report.solve.terminal import batch_line, solve_report
        from crewsolve.report.terminal import sentence, show

        if reply.result:
            if self.in_batch:
                self.console.rule(sentence(reply.label), align="left", style="dim")
            show(self.console, *solve_report(reply.result, distress=self.job.distress))
            if self.in_batch:
                self.console.print()
        elif self.in_batch:
            common.print_line(batch_line(self.console, reply.label, reply.kind, reply.text))

    def summary(self, counts: Counter[str], seconds: float) -> None:
        if not self.job.as_json:
            from crewsolve.report.solve.terminal import batch_summary

            self.console.print()
            self.console.print(batch_summary(counts, seconds))
