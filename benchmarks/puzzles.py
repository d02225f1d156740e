"""How long a new puzzle takes, in CPU time after start-up: python -m benchmarks.puzzles [SEEDS]"""

import sys
from itertools import product
from statistics import median
from time import process_time

from crewsolve.analysis.puzzles.finding import seeded_puzzle
from crewsolve.analysis.puzzles.puzzle import Grade
from crewsolve.model.games import Edition


def main(seeds: int = 50) -> None:
    for game in Edition:
        seeded_puzzle(-1, game)
    for one_hand in False, True:
        times = []
        for game, grade, seed in product(Edition, Grade, range(seeds)):
            start = process_time()
            seeded_puzzle(seed, game, grade, one_hand=one_hand)
            times.append(process_time() - start)
        kind, slow = "one hand" if one_hand else "open hands", sum(each >= 1 for each in times)
        print(
            f"{kind}: median {median(times):.2f} s, most {max(times):.2f} s, {slow} of {len(times)} over 1 s"
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
