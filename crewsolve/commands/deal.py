"""`crewsolve deal`: print a random deal, or a blank form."""

import secrets
import shlex
from dataclasses import replace

import click
from click.core import ParameterSource

from crewsolve.analysis.estimate.drafts import Draft, SeededDeal, check_playable
from crewsolve.commands import common
from crewsolve.formats.json.form import attempt_to_json
from crewsolve.formats.mission_file import find_mission
from crewsolve.formats.text.template import blank_template, usual_names
from crewsolve.formats.text.writer import attempt_to_text
from crewsolve.model.attempt import Attempt
from crewsolve.model.dealing import deal
from crewsolve.model.mission import Mission
from crewsolve.report.text import plain

_DEFAULT_TASKS = 4


@click.command()
@click.option("--mission", metavar="N|FILE", help="A logbook mission, or your own mission file.")
@click.option("--tasks", type=int, metavar="N", help=f"Plain tasks instead.  [default: {_DEFAULT_TASKS}]")
@click.option("--players", default=4, show_default=True, metavar="N", help="2 (with JARVIS) to 5.")
@click.option("--challenge", is_flag=True, help="The challenge variant, for 2 or 3 players.")
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same deals.  [default: random]")
@click.option(
    "--index", type=click.IntRange(min=0), default=0, metavar="N", help="Which of the seed's deals."
)
@click.option(
    "--draft",
    type=click.Choice([str(draft) for draft in Draft]),
    help="Settle owners, roles and any draw as `estimate` does. best leaves owners and roles to the solver.",
)
@click.option("--count", type=click.IntRange(min=1), metavar="N", help="Print N deals, as JSON Lines.")
@click.option("--blank", is_flag=True, help="Print an empty form to fill in from the table.")
@common.json_option
@click.pass_context
def command(
    ctx: click.Context,
    mission: str | None,
    tasks: int | None,
    players: int,
    challenge: bool,
    seed: int | None,
    index: int,
    draft: str | None,
    count: int | None,
    blank: bool,
    as_json: bool,
) -> None:
    """Print a random deal in the typed form. Owners and roles are left open unless --draft settles them.

    \b
        crewsolve deal --mission 8 --players 4 | crewsolve solve -
    """
    if mission is not None and tasks is not None:
        raise click.UsageError("Give --mission or --tasks, not both: a mission says how many tasks it has.")
    rules = None if mission is None else find_mission(mission)
    goal: Mission | int = rules or (_DEFAULT_TASKS if tasks is None else tasks)
    check_playable(goal, players, challenge=challenge)
    if blank:
        for name in ("seed", "index", "draft", "count", "as_json"):
            if ctx.get_parameter_source(name) is not ParameterSource.DEFAULT:
                raise click.UsageError(
                    f"--blank deals no cards, so it takes no --{name.removeprefix('as_')}."
                )
        common.print_file(blank_template(rules, players, challenge=challenge))
        return
    picked, seed = seed is None, secrets.randbelow(1_000_000) if seed is None else seed

    def dealt(number: int) -> Attempt:
        if draft:
            attempt = SeededDeal(goal, players, seed, number, challenge=challenge).under(Draft(draft))
        else:
            attempt = deal(goal, players, seed, number, challenge=challenge)
        return replace(attempt, players=tuple(usual_names(players)))

    if as_json or count:
        if picked:
            common.note(f"Dealt with --seed {seed}.")
        for number in range(index, index + (count or 1)):
            print(common.json_line(attempt_to_json(replace(dealt(number), id=f"seed-{seed}-deal-{number}"))))
        return
    again = ["--tasks", str(goal)] if mission is None else ["--mission", mission]
    again += ["--players", str(players), *["--challenge"] * challenge, "--seed", str(seed)]
    again += [*(["--index", str(index)] if index else []), *(["--draft", draft] if draft else [])]
    common.print_file(f"# crewsolve deal {plain(shlex.join(again))}\n{attempt_to_text(dealt(index))}")
