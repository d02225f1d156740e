"""`crewsolve solve`: say whether a deal can be won, and show how."""

import sys
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING, Any

import click

from crewsolve.analysis.engines import check_cpsat, compile_engine
from crewsolve.analysis.solve.result import Result
from crewsolve.commands import common
from crewsolve.commands.batch import Batch, Source
from crewsolve.commands.common import Exit
from crewsolve.commands.solve_job import Job, Reply
from crewsolve.formats.files import Entry, attempt_from_options
from crewsolve.model.answer import Engine
from crewsolve.records.record import Record
from crewsolve.support.errors import BadInput

if TYPE_CHECKING:
    from rich.console import Console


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
@common.game_option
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
    workers: int | None,
    **deal: Any,
) -> None:
    """Say whether an attempt can be won from its last recorded card, with every hand open, and show how.

    FILE is typed text, JSON, or JSON Lines for a batch; - is standard input. Owners, roles, predictions and
    token changes that are left open are chosen for you. Instead of a file, give the deal as options:

    \b
        crewsolve solve --hand "North: P26 B69 G2369 R34" \\
          --hand "East: P389 B348 G1 Y37 R2" --hand "South: P145 B27 G457 Y19" \\
          --hand "West: rest" --task "North: G4" --task P8

    Exit status: 0 answered (doomed is an answer), 2 bad input, 3 unknown, 1 a dispute or a failure.
    """
    if verify or engine is Engine.CPSAT:
        check_cpsat()
    batch = _batch(files, deal)
    if html:
        if not batch.is_single:
            raise BadInput("--html writes the page of one attempt, and this is a batch.")
        common.check_page_output(html, files or ["-"])
    job = Job(engine, timeout, distress, shortest, moves, verify, as_json, full or batch.is_single)
    printer, announce = _Printer(job, not batch.is_single, html), partial(common.announce_compiling, engine)
    if not batch.is_single:
        announce()
    status = batch.run(
        partial(job.run, before_solving=announce) if batch.is_single else job.run,
        printer.show,
        as_json=as_json,
        workers=workers,
        prepare=partial(compile_engine, engine),
        show_refusal=printer.show_refusal,
    )
    printer.summary()
    common.finish(status)


def _batch(files: tuple[str, ...], deal: dict[str, Any]) -> Batch:
    given = [f"--{name.removesuffix('s')}" for name, value in deal.items() if value]
    if given and (files or not deal["hands"]):
        raise click.UsageError(f"{given[0]} is for a deal given by --hand options. A file has its own.")
    if given:
        return Batch([partial(Entry, "", None, Record.of(attempt_from_options(**deal)))])
    if not files and sys.stdin.isatty():
        raise click.UsageError("Give a file, - for standard input, or --hand and --task options.")
    return Batch.read(files or ["-"])


@dataclass
class _Printer:
    """Prints replies: as JSON, as whole reports, or a line each."""

    job: Job
    in_batch: bool
    html: Path | None
    counts: Counter[str] = field(default_factory=Counter)
    start: float = field(default_factory=perf_counter)

    @cached_property
    def console(self) -> "Console":
        from crewsolve.report.terminal import make_console

        return make_console()

    def show(self, source: Source, reply: Reply) -> Exit:
        self.counts[reply.kind] += 1
        for warning in reply.warnings:
            common.warn(warning, source.place)
        if reply.dispute:
            common.print_error(BadInput(reply.dispute, place=source.place))
        if self.job.as_json:
            common.print_line(reply.text)
        elif reply.result:
            self._report(source, reply.result)
        else:
            self._line(source, reply.kind, reply.text)
        if self.html and reply.result:
            self._write_page(self.html, reply.result)
        return reply.status

    def show_refusal(self, source: Source, status: Exit) -> None:
        kind = "failed" if status is Exit.FAILED else "bad input"
        self.counts[kind] += 1
        if self.in_batch and not self.job.as_json:
            self._line(source, kind, "")

    def summary(self) -> None:
        if self.in_batch and not self.job.as_json:
            from crewsolve.report.solve.terminal import batch_summary

            self.console.print()
            self.console.print(batch_summary(self.counts, perf_counter() - self.start))

    def _line(self, source: Source, kind: str, remark: str) -> None:
        from crewsolve.report.solve.terminal import batch_line

        common.print_line(batch_line(self.console, source.label, kind, remark))

    def _report(self, source: Source, result: Result) -> None:
        from crewsolve.report.solve.terminal import solve_report
        from crewsolve.report.terminal import sentence, show

        if self.in_batch:
            self.console.rule(sentence(source.label), align="left", style="dim")
        show(self.console, *solve_report(result, distress=self.job.distress))
        if self.in_batch:
            self.console.print()

    def _write_page(self, path: Path, result: Result) -> None:
        from crewsolve.commands.saved_page import write_page
        from crewsolve.report.solve.page import solve_page

        write_page(solve_page(result, distress=self.job.distress), path, self.job.timeout, self.job.engine)
