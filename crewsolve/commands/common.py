"""What the commands share: options, messages, exit statuses, progress and output files."""

import json
import math
import os
import sys
from collections.abc import Iterable
from enum import IntEnum
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

import click

from crewsolve.analysis import engines
from crewsolve.analysis.advise.loading import crew_needs_compiling
from crewsolve.analysis.solve.solving import DEFAULT_TIMEOUT
from crewsolve.formats.arguments import game_from
from crewsolve.model.answer import Engine
from crewsolve.report.text import plain
from crewsolve.support.errors import BadInput
from crewsolve.support.inputs import check_not_input

if TYPE_CHECKING:
    from tqdm import tqdm


class Exit(IntEnum):
    ANSWERED = 0
    FAILED = 1  # The engines disagree, or the program itself failed.
    BAD_INPUT = 2
    UNKNOWN = 3
    INTERRUPTED = 130
    CLOSED_PIPE = 141


def gravest(*statuses: Exit) -> Exit:
    return max(statuses, key=[Exit.ANSWERED, Exit.UNKNOWN, Exit.BAD_INPUT, Exit.FAILED].index)


def finish(status: Exit = Exit.ANSWERED, *, unknown: bool = False) -> NoReturn:
    """End the command with the status of the gravest thing that happened."""
    raise click.exceptions.Exit(int(gravest(status, Exit.UNKNOWN) if unknown else status))


def _seconds(ctx: click.Context, param: click.Parameter, value: float) -> float:
    if math.isnan(value) or value <= 0:
        raise click.BadParameter("give a number of seconds above 0, or inf for no limit.")
    return value


json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
engine_option = click.option(
    "--engine",
    type=click.Choice([str(engine) for engine in Engine]),
    default=str(Engine.AUTO),
    show_default=True,
    callback=lambda ctx, param, value: Engine(value),
    help="auto is the search, which hands the rare stubborn deal to CP-SAT.",
)
game_option = click.option(
    "--game",
    metavar="NAME",
    callback=lambda ctx, param, value: game_from(value),
    help="planet-nine or deep-sea.  [default: planet-nine]",
)
timeout_option = click.option(
    "--timeout",
    type=float,
    default=DEFAULT_TIMEOUT,
    show_default=True,
    metavar="SECONDS",
    callback=_seconds,
    help="Time for each attempt. When it runs out the answer is unknown.",
)
workers_option = click.option(
    "--workers",
    type=click.IntRange(min=1),
    metavar="N",
    help="Processes for a batch.  [default: all cores]",
)
html_option = click.option(
    "--html",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="Also write a page that steps through the play.",
)


def print_error(error: BadInput | str) -> None:
    """Print an error on standard error, with its hint on the next line."""
    if isinstance(error, str):
        error = BadInput(error)
    _tell("Error", "red", f"{error.place}: {error.cause}" if error.place else error.cause, error.hint)


def warn(message: str, place: str = "") -> None:
    _tell("Warning", "yellow", f"{place}: {message}" if place else message)


def note(message: str) -> None:
    """Tell the user something on standard error."""
    click.echo(plain(message), err=True)


def _tell(label: str, colour: str, message: str, hint: str = "") -> None:
    label = f"{label}:" if os.environ.get("NO_COLOR") else click.style(f"{label}:", fg=colour, bold=True)
    lines = f"{message}\n{hint}".rstrip("\n").split("\n")
    if sys.stderr.isatty() and "tqdm" in sys.modules:
        click.echo("\r\x1b[K", err=True, nl=False)  # Wipe the progress bar, which draws itself again.
    click.echo(f"{label} " + "\n  ".join(map(plain, lines)), err=True)


def json_line(value: object) -> str:
    return json.dumps(value)


def print_json(value: object) -> None:
    print_line(json_line(value))


def print_line(text: str) -> None:
    """Print a line at once and in one piece, so that a reader never sees half of it."""
    sys.stdout.write(f"{text}\n")
    sys.stdout.flush()


def print_file(text: str) -> None:
    """Print what is meant to be saved: in UTF-8 whatever the console's encoding, so that names are kept."""
    click.echo(text.encode(errors="replace"), nl=False)


def announce_compiling(engine: Engine = Engine.AUTO) -> None:
    """Say so if the search is about to be compiled. Call this before the first solve."""
    engines.before_compiling.add(_announce_general_search)
    if engine is not Engine.CPSAT and engines.needs_compiling():
        note("Compiling the search for this machine. This happens once and takes about half a minute.")


def _announce_general_search() -> None:
    note("Compiling the search for these tasks. This happens once and takes about half a minute.")


def announce_compiling_crew() -> None:
    """As `announce_compiling`, for the hidden-hand crew."""
    if crew_needs_compiling():
        note("Compiling the crew for this machine. This happens once and takes about half a minute.")


def progress(total: int | None = None, unit: str = "attempt", **options: Any) -> "tqdm[NoReturn]":
    """A tqdm bar on standard error, drawn only on a terminal and only once the work has taken a moment."""
    from tqdm import tqdm

    defaults: dict[str, Any] = {
        "disable": None,
        "leave": False,
        "delay": 0.5,
        "miniters": 1,
        "dynamic_ncols": True,
    }
    return tqdm(total=total, unit=f" {unit}s", file=sys.stderr, **defaults | options)


def check_output(path: Path, inputs: Iterable[str | Path] = ()) -> None:
    """Raise BadInput if `path` cannot be written, or holds input. Call this before the work starts."""
    if os.path.isdir(path):
        raise BadInput(f"{path} is a folder.", hint="Choose another name for the output.")
    if not os.path.isdir(path.parent):
        raise BadInput(f"{path} cannot be written: there is no folder {path.parent}.")
    if not os.access(path if os.path.exists(path) else path.parent, os.W_OK):
        raise BadInput(f"{path} cannot be written: permission denied.")
    check_not_input(path, inputs)


def check_page_output(path: Path, inputs: Iterable[str | Path] = ()) -> None:
    """As `check_output`, for `--html`. It also spares a file that is not a page, as in `--html *.crew`."""
    check_output(path, inputs)
    if os.path.isfile(path) and path.suffix.lower() not in (".html", ".htm"):
        with path.open("rb") as file:
            if not b"<!doctype html>".startswith(file.read(15).lower()):
                raise BadInput(
                    f"{path} is not a web page, and would be overwritten.",
                    hint="--html takes the name of the page to write, such as page.html.",
                )


def write_output(path: Path, content: str | bytes) -> None:
    """Write a file whole, or leave what was there."""
    check_not_input(path)  # A mission file may have been read since `check_output`.
    data = content.encode() if isinstance(content, str) else content
    try:
        if os.path.exists(path) and not path.is_file():  # A pipe or a device cannot be replaced.
            path.write_bytes(data)
            return
        target = path.resolve()
        temporary = target.with_name(f".crewsolve-{os.getpid()}.tmp")
        try:
            temporary.write_bytes(data)
            if target.exists():
                temporary.chmod(target.stat().st_mode)
            temporary.replace(target)
        finally:
            temporary.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise BadInput(f"{path} cannot be written: {error.strerror}.") from None
