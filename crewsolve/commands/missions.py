"""`crewsolve missions`: list the missions, or explain one."""

import click

from crewsolve.commands import common
from crewsolve.formats.mission_file import LOGBOOK, find_mission, logbook_mission, mission_fields


@click.command()
@click.argument("references", nargs=-1, metavar="[N|FILE]...")
@common.json_option
def command(references: tuple[str, ...], as_json: bool) -> None:
    """List the logbook's 50 missions, or explain one: a number, or your own mission file."""
    from crewsolve.report.missions import mission_list, mission_view
    from crewsolve.report.terminal import make_console, show

    missions = list(map(find_mission, references) if references else map(logbook_mission, LOGBOOK))
    if as_json:
        for mission in missions:
            common.print_json({"number": mission.number, "mission": mission_fields(mission)})
    elif references:
        show(make_console(), *map(mission_view, missions))
    else:
        show(make_console(), mission_list(missions))
