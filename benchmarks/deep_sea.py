"""Deep Sea's slow tail: every mission, then the marks after a tap, and reviews. It needs an idle machine.

python -m benchmarks.deep_sea
"""

import resource
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from time import perf_counter
from typing import TypeVar

import click

from crewsolve.analysis.engines import decide, load_general_search
from crewsolve.analysis.estimate.drafts import Draft, SeededDeal
from crewsolve.analysis.review.reviewing import review
from crewsolve.analysis.solve.marks import card_marks
from crewsolve.analysis.solve.solving import DEFAULT_TIMEOUT
from crewsolve.formats.mission_file import LOGBOOKS, logbook_mission
from crewsolve.model.answer import Engine, Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.model.game import Game
from crewsolve.model.games import DEEP_SEA
from crewsolve.model.referee import Status
from crewsolve.support.deadline import Deadline
from crewsolve.support.dice import Dice

T = TypeVar("T")


def timed(work: Callable[[], T]) -> tuple[T, float]:
    start = perf_counter()
    return work(), perf_counter() - start


def spread(seconds: list[float]) -> str:
    ordered = sorted(seconds)
    shares = {"median": 0.5, "95%": 0.95, "99.5%": 0.995}
    parts = [f"{name} {1000 * ordered[int(share * len(ordered))]:,.1f}" for name, share in shares.items()]
    return f"{len(ordered):,}: {', '.join(parts)}, worst {1000 * ordered[-1]:,.0f} ms"


def deals(count: int, seed: int) -> Iterator[SeededDeal]:
    for index, number, players in product(range(count), LOGBOOKS[DEEP_SEA], range(2, 6)):
        yield SeededDeal(logbook_mission(number, DEEP_SEA), players, seed, index)


def careless_game(attempt: Attempt, dice: Dice) -> Attempt:
    """Two tricks of a winning line if there is one, and then random cards until the mission ends."""
    win = decide(attempt, Deadline()).solution
    game = Game(attempt.with_plays(win.plays[: 2 * attempt.seats] if win else []))
    while game.outcome is Status.UNFINISHED:
        game.play(dice.choice(game.legal_cards()))
    return game.attempt


@click.command(help=__doc__)
@click.option(
    "--deals", "count", default=100, show_default=True, help="For each mission and number of players."
)
@click.option("--reviews", default=1, show_default=True, help="Likewise.")
@click.option("--seed", default=0, show_default=True)
def main(count: int, reviews: int, seed: int) -> None:
    load_general_search()
    for draft in (Draft.RANDOM, Draft.BEST) if count else ():
        attempts = (each.under(draft) for each in deals(count, seed))
        runs = [
            timed(partial(decide, it, Deadline(DEFAULT_TIMEOUT), engine=Engine.SEARCH)) for it in attempts
        ]
        seconds, unknown = [each for _, each in runs], sum(it.verdict is Verdict.UNKNOWN for it, _ in runs)
        slow = sum(each > 1 for each in seconds)
        click.echo(f"The search alone, {draft} owners, {spread(seconds)}; {slow} over 1 s, {unknown} unknown")
    games = [careless_game(each.under(Draft.RANDOM), each.dice("play")) for each in deals(reviews, seed)]
    if games:
        positions = [game.with_plays(game.plays[:step]) for game in games for step in range(len(game.plays))]
        click.echo(f"Marks, {spread([timed(partial(card_marks, it, Deadline()))[1] for it in positions])}")
        review(games[0])  # This loads the crew.
        click.echo(f"Reviews, {spread([timed(partial(review, game))[1] for game in games])}")
    click.echo(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    main()
