"""`crewsolve deal`: print a random deal, or a blank form."""

import secrets
import shlex
from dataclasses import replace

import click
from click.core import ParameterSource

from crewsolve.analysis.deals import check_playable, deal
from crewsolve.analysis.estimate.drafts import Draft, SeededDeal
from crewsolve.commands import common
from crewsolve.formats.arguments import goal_from
from crewsolve.formats.json.form import attempt_to_json
from crewsolve.formats.text.template import blank_template, usual_names
from crewsolve.formats.text.writer import attempt_to_text
from crewsolve.model.attempt import Attempt
from crewsolve.model.games import DEEP_SEA, Edition
from crewsolve.model.mission import Mission, game_of
from crewsolve.report.text import plain

_DEFAULT_TASKS = 4
_DEFAULT_DIFFICULTY = 6


@click.command()
@click.option("--mission", metavar="N|FILE", help="A logbook mission, or your own mission file.")
@click.option("--tasks", type=int, metavar="N", help=f"Plain tasks instead.  [default: {_DEFAULT_TASKS}]")
@click.option(
    "--difficulty", type=int, metavar="N", help=f"Deep Sea's tasks instead.  [default: {_DEFAULT_DIFFICULTY}]"
)
@common.game_option
@click.option("--players", default=4, show_default=True, metavar="N", help="2 (with JARVIS or Tonoja) to 5.")
@click.option("--timer", is_flag=True, help="Against the timer, in a mission of Deep Sea that allows it.")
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
    difficulty: int | None,
    game: Edition | None,
    players: int,
    timer: bool,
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
        crewsolve deal --game deep-sea --difficulty 8
    """
    if mission is not None and tasks is not None:
        raise click.UsageError("Give --mission or --tasks, not both: a mission says how many tasks it has.")
    if mission is None and tasks is None and difficulty is None:
        tasks, difficulty = (None, _DEFAULT_DIFFICULTY) if game is DEEP_SEA else (_DEFAULT_TASKS, None)
    goal = goal_from(mission, tasks, difficulty, game)
    rules, game = goal if isinstance(goal, Mission) else None, game_of(goal)
    check_playable(goal, players, challenge=challenge, timer=timer)
    if blank:
        for name in ("seed", "index", "draft", "count", "as_json"):
            if ctx.get_parameter_source(name) is not ParameterSource.DEFAULT:
                raise click.UsageError(
                    f"--blank deals no cards, so it takes no --{name.removeprefix('as_')}."
                )
        common.print_file(blank_template(rules, players, challenge=challenge, game=game, timer=timer))
        return
    picked, seed = seed is None, secrets.randbelow(1_000_000) if seed is None else seed

    def dealt(number: int) -> Attempt:
        if draft:
            seeded = SeededDeal(goal, players, seed, number, challenge=challenge, timer=timer)
            attempt = seeded.under(Draft(draft))
        else:
            attempt = deal(goal, players, seed, number, challenge=challenge, timer=timer)
        return replace(attempt, players=usual_names(players, game_of(goal)))

    if as_json or count:
        if picked:
            common.note(f"Dealt with --seed {seed}.")
        for number in range(index, index + (count or 1)):
            print(common.json_line(attempt_to_json(replace(dealt(number), id=f"seed-{seed}-deal-{number}"))))
        return
    given = {"game": game if game is DEEP_SEA else None, "mission": mission, "tasks": tasks}
    given |= {"difficulty": difficulty, "players": players}
    again = [word for name, value in given.items() if value is not None for word in (f"--{name}", str(value))]
    again += [*["--challenge"] * challenge, *["--timer"] * timer, "--seed", str(seed)]
    again += [*(["--index", str(index)] if index else []), *(["--draft", draft] if draft else [])]
    common.print_file(f"# crewsolve deal {plain(shlex.join(again))}\n{attempt_to_text(dealt(index))}")
