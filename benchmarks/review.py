"""How often the review marks a choice as costly, and how long it takes: python -m benchmarks.review"""

from statistics import median
from time import perf_counter

import click

from benchmarks.plain_player import plain_player
from crewsolve.analysis.advise.playing import play_valid
from crewsolve.analysis.review.judgements import Judgement
from crewsolve.analysis.review.reviewing import review
from crewsolve.model.dealing import deal

TASKS = (3, 6, 9)


@click.command(help=__doc__)
@click.option(
    "--games", default=30, show_default=True, help="For each crew: 4 players, 3, 6 and 9 tasks in turn."
)
@click.option("--seed", default=0, show_default=True)
def main(games: int, seed: int) -> None:
    for name, bots in ("The crew", {}), ("Rules of thumb", dict.fromkeys(range(4), plain_player)):
        marks, judgements, seconds = [], [], []
        for index in range(games):
            played = play_valid(deal(TASKS[index % len(TASKS)], 4, seed, index), bots).attempt
            start = perf_counter()
            found = review(played, timeout=None)
            seconds.append(perf_counter() - start)
            marks += [moment.costly for moment in found.curve or () if len(moment.comparison.options) > 1]
            judgements += [each.judgement for each in (found.hindsight, found.second_hindsight) if each]
        click.echo(
            f"{name}: {sum(marks)} of {len(marks):,} choices marked; "
            f"{judgements.count(Judgement.AVOIDABLE)} of {len(judgements)} losing cards called avoidable; "
            f"a review takes {median(seconds):.1f} s, at most {max(seconds):.1f} s"
        )


if __name__ == "__main__":
    main()
