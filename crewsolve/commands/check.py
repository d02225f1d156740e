"""`crewsolve check`."""

import shlex
from contextlib import suppress
from functools import partial
from pathlib import Path

import click
from click.core import ParameterSource

from crewsolve.analysis.check.crosscheck import check_entry, check_trial
from crewsolve.analysis.check.findings import Comparison, Finding, Totals
from crewsolve.analysis.check.house_rules import random_missions
from crewsolve.analysis.check.trials import Trials
from crewsolve.analysis.engines import check_cpsat, compile_engine
from crewsolve.analysis.estimate.study import Cell, Study
from crewsolve.commands import common
from crewsolve.commands.batch import Batch, run_each
from crewsolve.commands.common import Exit
from crewsolve.formats.arguments import game_from
from crewsolve.formats.json.form import attempt_to_json
from crewsolve.formats.mission_file import LOGBOOKS
from crewsolve.model.games import DEEP_SEA, PLANET_NINE, Edition
from crewsolve.model.mission import Mission
from crewsolve.report.check import comparison_json, disagreement_words, totals_json, totals_view
from crewsolve.report.terminal import make_console, show
from crewsolve.support.errors import WorkerDied

_RANDOM_ONLY = ("mission", "tasks", "difficulty", "game", "house_rules", "players", "attempts", "seed")
_DEEP_SEA_HOUSE_RULES = 16


@click.command()
@click.argument("files", nargs=-1, metavar="[FILE]...")
@click.option(
    "--mission",
    multiple=True,
    metavar="LIST",
    help="Missions: numbers, ranges and mission files, such as 1-10,mine.toml.  [default: the logbook]",
)
@click.option("--tasks", multiple=True, metavar="LIST", help="Numbers of plain tasks, such as 5 or 1-10.")
@click.option("--difficulty", multiple=True, metavar="LIST", help="Difficulties of Deep Sea's tasks.")
@common.game_option
@click.option(
    "--house-rules",
    type=click.IntRange(0, 10_000),
    default=0,
    metavar="N",
    help="So many random missions, with conditions and own tasks of every kind.",
)
@click.option(
    "--players", multiple=True, default=["2-5"], show_default=True, metavar="LIST", help="Player counts."
)
@click.option(
    "--attempts",
    "--deals",
    type=click.IntRange(min=1),
    default=200,
    show_default=True,
    metavar="N",
    help="Random attempts in all, shared evenly among the missions and player counts.",
)
@click.option(
    "--seed", default=0, show_default=True, metavar="N", help="The same seed gives the same attempts."
)
@click.option(
    "--distress", is_flag=True, help="Let the engines choose a distress pass in the files' attempts."
)
@click.option("--shortest", is_flag=True, help="Also compare the fewest tricks that win (slow).")
@click.option(
    "--save",
    type=click.Path(path_type=Path, exists=True, file_okay=False),
    default=".",
    metavar="FOLDER",
    help="Where disagreements are saved.  [default: the current folder]",
)
@common.json_option
@common.timeout_option
@common.workers_option
def command(
    files: tuple[str, ...],
    mission: tuple[str, ...],
    tasks: tuple[str, ...],
    difficulty: tuple[str, ...],
    game: Edition | None,
    house_rules: int,
    players: tuple[str, ...],
    attempts: int,
    seed: int,
    distress: bool,
    shortest: bool,
    save: Path,
    as_json: bool,
    timeout: float,
    workers: int | None,
) -> None:
    """Check the search and CP-SAT against each other, on files or else on random deals and positions.

    A disagreement exits 1 and is saved as an attempt file. A timeout is counted apart and exits 3.

    \b
    Examples:
      crewsolve check --attempts 1000
      crewsolve check --game deep-sea
      crewsolve check --mission mine.toml --players 3,4
      crewsolve check friday.crew
    """
    if files:
        source = click.get_current_context().get_parameter_source
        if given := [name for name in _RANDOM_ONLY if source(name) is not ParameterSource.DEFAULT]:
            option = "--" + given[0].replace("_", "-")
            raise click.UsageError(f"{option} is for random attempts, so give it or files, not both.")
    elif distress:
        raise click.UsageError("--distress is for files. Random attempts already include passes.")
    check_cpsat()
    totals = Totals()

    def show_comparison(comparison: Comparison) -> Exit | None:
        totals.add(comparison)
        _report(comparison, save, shortest, as_json)
        return {Finding.DISAGREEMENT: Exit.FAILED, Finding.TIMEOUT: Exit.UNKNOWN}.get(comparison.finding)

    if files:
        work = partial(check_entry, timeout=timeout, distress=distress, shortest=shortest)
        run = partial(Batch.read(files).run, work, lambda _, found: show_comparison(found), as_json=as_json)
    else:
        cells = _cells(mission, tasks, difficulty, game, house_rules, players, seed)
        trial = partial(check_trial, Trials(cells, seed, timeout), shortest=shortest)
        run = partial(run_each, trial, range(attempts), show_comparison, total=attempts)
    common.announce_compiling()
    try:
        status = run(workers=workers, prepare=compile_engine)
    except (KeyboardInterrupt, WorkerDied):
        _print_totals(totals, as_json)
        raise
    _print_totals(totals, as_json)
    common.finish(status)


def _cells(
    mission: tuple[str, ...],
    tasks: tuple[str, ...],
    difficulty: tuple[str, ...],
    game: Edition | None,
    house_rules: int,
    players: tuple[str, ...],
    seed: int,
) -> list[Cell]:
    """With nothing named: the whole logbook and, for Deep Sea, some missions with random goals."""
    edition = game_from(game, has_difficulty=bool(difficulty)) or PLANET_NINE
    missions: list[int | str | Mission] = list(mission)
    if not (mission or tasks or difficulty or house_rules):
        missions += LOGBOOKS[edition]
        house_rules = _DEEP_SEA_HOUSE_RULES * (edition is DEEP_SEA)
    missions += random_missions(seed, house_rules, edition)
    return Study.of(missions, tasks, players, "random", game=game, difficulty=difficulty).cells


def _report(comparison: Comparison, folder: Path, shortest: bool, as_json: bool) -> None:
    saved = None
    if comparison.finding is Finding.DISAGREEMENT:
        common.print_error(disagreement_words(comparison))
        text = common.json_line(attempt_to_json(comparison.trial.attempt))
        try:
            saved = _save_as_new(folder, text)
        except OSError as error:
            common.note(f"  It cannot be saved in {folder}: {error.strerror}. The attempt is: {text}")
        else:
            flags = ["--distress"] * comparison.trial.distress + ["--shortest"] * shortest
            common.note(f"  Saved. To see it again: {shlex.join(['crewsolve', 'check', str(saved), *flags])}")
    if as_json:
        common.print_json(comparison_json(comparison, saved))


def _save_as_new(folder: Path, text: str) -> Path:
    number = 0
    while True:
        number += 1
        path = folder / f"disagreement-{number}.json"
        with suppress(FileExistsError), path.open("x", encoding="utf-8") as file:
            file.write(text + "\n")
            return path


def _print_totals(totals: Totals, as_json: bool) -> None:
    if as_json:
        common.print_json(totals_json(totals))
    elif totals.count():
        show(make_console(), *totals_view(totals))
