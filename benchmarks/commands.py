"""Time whole commands as a user runs them: start-up, a review, and batches by size and number of workers.

python benchmarks/commands.py
"""

import os
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from engines import print_table

CREWSOLVE = [sys.executable, "-m", "crewsolve"]
EXAMPLES = Path(__file__).parents[1] / "examples"
BATCH = ["deal", "--mission", "31", "--players", "4", "--draft", "random", "--seed", "1", "--count"]


def run(*arguments: object, times: int = 3, **variables: str) -> list[object]:
    """The median seconds, and the peak MB of the largest process."""
    seconds, memory = [], 0
    for _ in range(times):
        start = perf_counter()
        command = [*CREWSOLVE, *map(str, arguments)]
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, env=os.environ | variables)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"{command} failed")
        seconds.append(perf_counter() - start)
        memory = max(memory, usage.ru_maxrss // 1024)
    return [median(seconds), memory]


def main() -> None:
    deal = EXAMPLES / "deal.crew"
    with TemporaryDirectory() as folder:
        rows = [
            ["`solve`, first run", *run("solve", deal, times=1, CREWSOLVE_CACHE=folder)],
            ["`solve`, later runs", *run("solve", deal, times=5)],
            ["`--help`", *run("--help", times=5)],
        ]
        for name in ("lost.crew", "doomed.crew", "after-a-loss.crew"):
            rows.append([f"`review examples/{name}`", *run("review", EXAMPLES / name, times=5)])
        for count, workers in [(5_000, 1), (50_000, 1), (50_000, 2)]:
            batch = Path(folder, f"{count}.jsonl")
            if not batch.exists():
                batch.write_bytes(subprocess.check_output([*CREWSOLVE, *BATCH, str(count)]))
            figures = run("solve", batch, "--json", "--workers", workers, times=3 if count < 10_000 else 1)
            rows.append([f"`solve --json --workers {workers}`, {count:,} deals", *figures])
    print_table("Commands", ["Command", "Seconds", "Peak MB"], rows)


if __name__ == "__main__":
    main()
