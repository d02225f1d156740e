"""`crewsolve puzzle`"""

import datetime

import click

from crewsolve.analysis.puzzles.answering import refute_obvious, reply
from crewsolve.analysis.puzzles.finding import daily_seed, puzzle_from_loss, seeded_puzzle
from crewsolve.analysis.puzzles.puzzle import Grade, Puzzle, Refutation
from crewsolve.commands import common
from crewsolve.formats.files import load
from crewsolve.model.cards import Card
from crewsolve.model.games import PLANET_NINE, Edition
from crewsolve.report.puzzle.json import puzzle_to_json, refutation_to_json
from crewsolve.support.errors import BadInput


@click.command()
@click.argument("file", required=False)
@common.game_option
@click.option("--seed", type=int, help="Which puzzle.  [default: today's date, as 20270131]")
@click.option("--grade", type=click.Choice([str(grade) for grade in Grade]), help="[default: medium]")
@click.option(
    "--one-hand", is_flag=True, help="Show one hand: find the card that wins in every deal that fits."
)
@click.option("--try", "tried", metavar="CARD", help="Try a card, such as P4. A wrong one is refuted.")
@click.option("--answer", is_flag=True, help="Show the solution.")
@common.json_option
def command(
    file: str | None,
    game: Edition | None,
    seed: int | None,
    grade: str | None,
    one_hand: bool,
    tried: str | None,
    answer: bool,
    as_json: bool,
) -> None:
    """Print a position in which only one card keeps the win, and it is not the obvious one.

    Without options it is today's puzzle. With FILE it comes from that lost attempt.

    \b
        crewsolve puzzle --game deep-sea --grade hard
        crewsolve puzzle --seed 7 --try P4
    """
    if file and (game or grade or one_hand or seed is not None):
        raise click.UsageError("A file has its own puzzle: leave out --game, --seed, --grade and --one-hand.")
    card = Card.named(tried) if tried is not None else None
    common.announce_compiling()
    if file:
        puzzle = _from_file(file)
    else:
        seed = daily_seed(datetime.date.today()) if seed is None else seed
        puzzle = seeded_puzzle(seed, game or PLANET_NINE, Grade(grade or Grade.MEDIUM), one_hand=one_hand)
    refutation = reply(puzzle, puzzle.attempt, card).refutation if card else None
    if not as_json:
        _print(puzzle, seed, refutation, is_right=bool(card) and not refutation, answer=answer)
        return
    fields = {"seed": seed} | puzzle_to_json(puzzle, refute_obvious(puzzle))
    common.print_json(
        fields | ({"refutation": refutation and refutation_to_json(puzzle, refutation)} if card else {})
    )


def _from_file(file: str) -> Puzzle:
    if not (puzzle := puzzle_from_loss(load(file))):
        hint = "A puzzle needs an attempt that a card lost, and a place in it where only one card wins."
        raise BadInput("No puzzle was found in this attempt.", hint=hint, place=file)
    return puzzle


def _print(
    puzzle: Puzzle, seed: int | None, refutation: Refutation | None, *, is_right: bool, answer: bool
) -> None:
    from crewsolve.report.puzzle.terminal import puzzle_view, refutation_view, solution_view
    from crewsolve.report.terminal import make_console, sentence, show

    blocks = puzzle_view(puzzle) + (refutation_view(puzzle, refutation) if refutation else [])
    if is_right or answer:
        blocks += [sentence("Right.", "bold green") if is_right else None]
        blocks += solution_view(puzzle, refute_obvious(puzzle))
    else:
        again = "" if seed is None else f"This is --seed {seed}. "
        blocks.append(sentence(f"{again}Add --try CARD, or --answer.", "dim"))
    show(make_console(), *blocks)
