"""The figures of docs/crew.md, for four players: python -m benchmarks.crew --help"""

from collections.abc import Iterator
from functools import partial
from statistics import fmean, median
from time import process_time

import click

from benchmarks.plain_player import plain_player
from crewsolve import Attempt, win_rate
from crewsolve.analysis.advise.advising import advise_view
from crewsolve.analysis.advise.weighing import choose, weigh
from crewsolve.analysis.deals import deal
from crewsolve.crew.evidence import DEFAULT_SAMPLES
from crewsolve.crew.match import Match
from crewsolve.model.mission import Difficulty
from crewsolve.model.referee import Status
from crewsolve.support.dice import Dice
from crewsolve.support.workers import ordered_map

TARGETS: dict[str, int | Difficulty] = {f"{tasks} tasks": tasks for tasks in (2, 6, 10)} | {
    f"difficulty {points}": Difficulty(points) for points in (5, 10, 15)
}
Watched = tuple[
    bool, list[float], list[float]
]  # Whether it was won; each choice's stated chance and CPU time.

games_option = partial(click.option, "--games", show_default=True, help="For each row.")
seed_option = click.option("--seed", default=0, show_default=True)
samples_option = click.option("--samples", default=DEFAULT_SAMPLES, show_default=True)
workers_option = click.option("--workers", type=int)


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@games_option(default=500)
@seed_option
@samples_option
@workers_option
def strength(games: int, seed: int, samples: int, workers: int | None) -> None:
    """The share won, the time that it takes, and whether the stated chances come true."""
    everything: list[Watched] = []
    for name, target in TARGETS.items():
        results = list(ordered_map(partial(own_game, target, seed, samples), range(games), workers=workers))
        everything += results
        seconds = [each for _, _, times in results for each in times]
        click.echo(
            f"{name}: won {fmean(won for won, _, _ in results):.1%}, {sum(seconds) / games:.3f} s a game; "
            f"a choice takes {1000 * median(seconds):.1f} ms, at most {1000 * max(seconds):.0f} ms"
        )
    click.echo("\n".join(_calibration([(each, won) for won, chances, _ in everything for each in chances])))


@main.command()
@games_option(default=1000)
@seed_option
@samples_option
@workers_option
def takeover(games: int, seed: int, samples: int, workers: int | None) -> None:
    """Whether the first chance that the crew states comes true, where plain players have begun six tasks."""
    results = ordered_map(partial(game_taken_over, seed, samples), range(games), workers=workers)
    click.echo("\n".join(_calibration([(chances[0], won) for won, chances, _ in results if chances])))


def own_game(target: int | Difficulty, seed: int, samples: int, index: int) -> Watched:
    return watched(deal(target, 4, seed, index), samples)


def game_taken_over(seed: int, samples: int, index: int) -> Watched:
    match, cards = Match(deal(6, 4, seed, index)), Dice("takeover", seed, index).choice(range(1, 17))
    while (turn := match.turn) and len(match.attempt.plays) < cards:
        match.choose(plain_player(match.view(turn.seat), turn))
    return watched(match.attempt, samples)


def watched(attempt: Attempt, samples: int) -> Watched:
    match, chances, seconds = Match(attempt), [], []
    while turn := match.turn:
        choice = turn.choices[0]
        if len(turn.choices) > 1:
            start = process_time()
            best = weigh(match.view(turn.seat), turn, samples=samples)[0]
            choice = best.choice
            chances.append(best.chance or 0.0)
            seconds.append(process_time() - start)
        match.choose(choice)
    return match.outcome is Status.WON, chances, seconds


def _calibration(stated: list[tuple[float, bool]]) -> Iterator[str]:
    means = (fmean(column) for column in zip(*stated, strict=True))
    yield "{:,} positions: stated {:.1%}, won {:.1%}".format(len(stated), *means)
    yield "Tenth  Positions  Stated    Won"
    for tenth in range(10):
        if inside := [(chance, won) for chance, won in stated if min(9, int(10 * chance)) == tenth]:
            chances, wins = zip(*inside, strict=True)
            yield f"{tenth + 1:5}  {len(inside):9,}  {fmean(chances):6.1%}  {fmean(wins):5.1%}"


@main.command()
@games_option(default=2000)
@seed_option
def partners(games: int, seed: int) -> None:
    """Six tasks, with the policy alone beside plain players."""
    for seats in (), (0,), (0, 2), (0, 1, 2), (0, 1, 2, 3):
        rate = win_rate(dict.fromkeys(seats, plain_player), tasks=6, games=games, seed=seed)
        click.echo(f"{len(seats)} of the plain player: {rate}")


@main.command()
@click.option("--deals", default=10, show_default=True)
def latency(deals: int) -> None:
    """The slowest advice: the first pick, and the first lead with its signal."""
    for players in range(2, 6):
        seconds = []
        for index in range(deals):
            match = Match(deal(Difficulty(15) if index % 2 else 10, players, 0, index))
            while (turn := match.turn) and not match.attempt.plays:
                view, start = match.view(turn.seat), process_time()
                if turn.seat == view.commander:
                    advise_view(view)
                    seconds.append(process_time() - start)
                match.choose(choose(view, turn, samples=0))
        click.echo(f"{players} players: median {median(seconds):.2f} s, at most {max(seconds):.2f} s")


if __name__ == "__main__":
    main()
