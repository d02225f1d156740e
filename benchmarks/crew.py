"""The figures of docs/crew.md, for four players and plain tasks: python -m benchmarks.crew --help"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import fmean, median
from time import process_time

import click

from benchmarks.plain_player import plain_player
from crewsolve import Choice, Turn, View, win_rate
from crewsolve.analysis.advise.advising import advise_view
from crewsolve.crew.evidence import DEFAULT_SAMPLES
from crewsolve.crew.match import Match
from crewsolve.crew.thinking import weigh
from crewsolve.model.dealing import deal
from crewsolve.model.referee import Status
from crewsolve.support.workers import ordered_map

TASKS = (2, 6, 10)
games_option = partial(click.option, "--games", show_default=True, help="For each number of tasks.")
seed_option = click.option("--seed", default=0, show_default=True)


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@games_option(default=500)
@seed_option
@click.option("--samples", default=DEFAULT_SAMPLES, show_default=True)
@click.option("--workers", type=int)
def strength(games: int, seed: int, samples: int, workers: int | None) -> None:
    """The share won, the time that it takes, and whether the stated chances come true."""
    stated: list[tuple[float, bool]] = []
    for tasks in TASKS:
        results = list(
            ordered_map(partial(_watched_game, tasks, seed, samples), range(games), workers=workers)
        )
        stated += [(chance, won) for won, chances, _ in results for chance in chances]
        seconds = [each for _, _, times in results for each in times]
        click.echo(
            f"{tasks} tasks: won {fmean(won for won, _, _ in results):.1%}, "
            f"{sum(seconds) / games:.3f} s a game; "
            f"a choice takes {1000 * median(seconds):.1f} ms, at most {1000 * max(seconds):.0f} ms"
        )
    for line in _calibration(stated):
        click.echo(line)


def _watched_game(tasks: int, seed: int, samples: int, index: int) -> tuple[bool, list[float], list[float]]:
    """Whether it was won, and each choice's stated chance and CPU time."""
    match, chances, seconds = Match(deal(tasks, 4, seed, index)), [], []
    while turn := match.turn:
        choice = turn.choices[0]
        if len(turn.choices) > 1:
            start = process_time()
            choice, _, chance, *_ = weigh(match.view(turn.seat), turn, samples=samples)[0]
            chances.append(chance)
            seconds.append(process_time() - start)
        match.choose(choice)
    return match.outcome is Status.WON, chances, seconds


def _calibration(stated: list[tuple[float, bool]]) -> Iterator[str]:
    yield f"{len(stated):,} positions\nTenth  Positions  Stated    Won"
    for tenth in range(10):
        if inside := [(chance, won) for chance, won in stated if min(9, int(10 * chance)) == tenth]:
            chances, wins = zip(*inside, strict=True)
            yield f"{tenth + 1:5}  {len(inside):9,}  {fmean(chances):6.1%}  {fmean(wins):5.1%}"


@main.command()
@click.argument("other", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@games_option(default=2000)
@seed_option
def partners(other: Path, games: int, seed: int) -> None:
    """Six tasks beside OTHER, the weights of a separate run, and beside a plain player. Policies alone."""

    def other_crew(view: View, turn: Turn) -> Choice:
        return weigh(view, turn, samples=0, weights=other)[0].choice

    click.echo(f"The crew alone: {win_rate(tasks=6, games=games, seed=seed)}")
    for name, bot in ("the other crew", other_crew), ("the plain player", plain_player):
        for seats in (0,), (0, 2), (0, 1, 2), (0, 1, 2, 3):
            rate = win_rate(dict.fromkeys(seats, bot), tasks=6, games=games, seed=seed)
            click.echo(f"{len(seats)} of {name}: {rate}")


@main.command()
@click.option("--deals", default=20, show_default=True)
def latency(deals: int) -> None:
    """The slowest advice: the first pick, and the first lead with its signal."""
    for players in range(2, 6):
        seconds = []
        for index in range(deals):
            match = Match(deal(10, players, 0, index))
            while (turn := match.turn) and not match.attempt.plays:
                view, start = match.view(turn.seat), process_time()
                if turn.seat == view.commander:
                    advise_view(view)
                    seconds.append(process_time() - start)
                match.choose(weigh(view, turn, samples=0)[0].choice)
        click.echo(f"{players} players: median {median(seconds):.2f} s, at most {max(seconds):.2f} s")


if __name__ == "__main__":
    main()
