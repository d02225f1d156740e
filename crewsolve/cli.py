"""The `crewsolve` command. Each subcommand is `command` in its module of `commands`, loaded when run."""

import importlib
import os
import sys
from contextlib import suppress
from difflib import get_close_matches
from typing import Any

import click

from crewsolve.report.text import plain
from crewsolve.support.errors import BadInput, WorkerDied
from crewsolve.support.inputs import noting_inputs
from crewsolve.support.process import collect_garbage_rarely
from crewsolve.support.streams import prepare_streams

_COMMANDS = {
    "solve": "Say whether a deal can be won, and show how.",
    "review": "Say whether a loss was doomed, or which card lost it.",
    "serve": "Open the app, for the browser and for phones.",
    "advise": "Say what to choose now, from one player's own cards.",
    "play": "Let the hidden-hand crew play a deal.",
    "puzzle": "Find the one card that keeps the win.",
    "enter": "Type in an attempt from the table, step by step.",
    "clean": "Print a typed record as it was understood, in the clean form.",
    "deal": "Print a random deal, or a blank form to fill in.",
    "missions": "List the missions, or explain one.",
    "tasks": "List Deep Sea's task cards, or find one by its words.",
    "estimate": "Measure how hard missions are, over many deals.",
    "logbook": "Show a group's attempts as the mission log.",
    "check": "Check the two engines against each other.",
}


class _LazyGroup(click.Group):
    def main(self, *args: Any, **options: Any) -> Any:
        try:
            prepare_streams()
        except BadInput as error:
            from crewsolve.commands.common import Exit, print_error

            print_error(error)
            sys.exit(Exit.BAD_INPUT)
        with noting_inputs():
            return super().main(*args, **options)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"crewsolve.commands.{cmd_name}").command
        command.name = cmd_name
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name = args[0]
        if name not in _COMMANDS and not name.startswith("-") and not ctx.resilient_parsing:
            close = [f"solve {name}"] if os.path.isfile(name) else get_close_matches(name, _COMMANDS, n=1)
            hint = f" Did you mean 'crewsolve {plain(close[0])}'?" if close else ""
            ctx.fail(f"No such command {name!r}.{hint}")
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(_COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        """Run the subcommand, and turn whatever stops it into a message and an exit status."""
        from crewsolve.commands.common import Exit, print_error  # It loads the rules, which --help can skip.

        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except (click.ClickException, click.exceptions.Exit):
            raise
        except BadInput as error:
            print_error(error)
            ctx.exit(Exit.BAD_INPUT)
        except (KeyboardInterrupt, click.Abort):
            click.echo("\nStopped.", err=True)
            ctx.exit(Exit.INTERRUPTED)
        except BrokenPipeError:
            _drop_unwritten_output()
            ctx.exit(Exit.CLOSED_PIPE)
        except Exception as error:
            if os.environ.get("CREWSOLVE_DEBUG"):
                raise
            print_error(_failure(error))
            _drop_unwritten_output()
            ctx.exit(Exit.FAILED)


def _drop_unwritten_output() -> None:
    """Python flushes standard output once more as it exits, and would complain again."""
    try:
        sys.stdout.flush()
    except OSError:
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _failure(error: Exception) -> str:
    if isinstance(error, WorkerDied):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."
    if isinstance(error, MemoryError):
        return "There is not enough memory."
    return f"crewsolve failed: {type(error).__name__}: {error} (Set CREWSOLVE_DEBUG=1 for the traceback.)"


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="crewsolve", prog_name="crewsolve")
def main() -> None:
    """An exact solver and deal analyzer for The Crew: The Quest for Planet Nine and Mission Deep Sea.

    "Winnable" always means with every hand open. To see it work:

    \b
        crewsolve deal --mission 8 --players 4 | crewsolve solve -
    """
    collect_garbage_rarely()
