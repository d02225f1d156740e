"""`crewsolve missions`: list the missions, or explain one."""

import click

from crewsolve.commands import common
from crewsolve.formats.arguments import mission_from
from crewsolve.formats.mission_file import LOGBOOKS, mission_fields
from crewsolve.model.games import PLANET_NINE, Edition


@click.command()
@click.argument("references", nargs=-1, metavar="[N|FILE]...")
@common.game_option
@common.json_option
def command(references: tuple[str, ...], game: Edition | None, as_json: bool) -> None:
    """List the logbook's missions, or explain one: a number, or your own mission file."""
    from crewsolve.report.catalogue import mission_list, mission_view
    from crewsolve.report.terminal import make_console, show

    missions = [mission_from(each, game) for each in references or LOGBOOKS[game or PLANET_NINE]]
    if as_json:
        for mission in missions:
            common.print_json({"number": mission.number, "mission": mission_fields(mission)})
    elif references:
        show(make_console(), *map(mission_view, missions))
    else:
        show(make_console(), mission_list(missions))
