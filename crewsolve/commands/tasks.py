"""`crewsolve tasks`: list Deep Sea's task cards, or find one."""

import click

from crewsolve.commands import common
from crewsolve.formats.task_cards import deep_sea_tasks, task_card_data
from crewsolve.formats.text.task_words import find_tasks
from crewsolve.model.games import DEEP_SEA
from crewsolve.support.errors import BadInput


@click.command()
@click.argument("words", nargs=-1)
@common.json_option
def command(words: tuple[str, ...], as_json: bool) -> None:
    """List Mission Deep Sea's 96 task cards, or find those that WORDS could mean.

    \b
        crewsolve tasks exactly 2 green
    """
    from crewsolve.report.catalogue import task_list
    from crewsolve.report.terminal import make_console, show

    cards = list(deep_sea_tasks().values())
    if words and not (cards := find_tasks(" ".join(words), cards)):
        raise BadInput("No task card fits these words.", hint="'crewsolve tasks' alone lists them all.")
    if as_json:
        for card in cards:
            common.print_json({"id": card.id, "words": DEEP_SEA.says(card.words), **task_card_data(card)})
    else:
        show(make_console(), task_list(cards))
