"""Time this checkout beside an OTHER one, such as release b5f1f99, taking turns on the same work.

    git worktree add ../release 49aa9fa && python benchmarks/side_by_side.py ../release

Times are CPU seconds, the median over the runs. Name some ROWS to run only those.
"""

import os
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click
from engines import print_table

ROOT = Path(__file__).resolve().parents[1]
ROWS = {
    "first": "`solve`, first run, which compiles",
    "later": "`solve`, later runs",
    "sampling": "A review's open-hand sampling",
    "draw": "Mission 12 without its draw",
    "hard": "The search alone on the hard set",
}
SOLVE = ["-m", "crewsolve", "solve", str(ROOT / "examples" / "deal.crew")]


def measure(checkout: Path, row: str) -> tuple[float, int]:
    """CPU seconds, and the peak memory in MB."""
    whole_command = row in ("first", "later")
    arguments = SOLVE if whole_command else [str(ROOT / "benchmarks" / "workloads.py"), row]
    with TemporaryDirectory() as empty:
        variables = {"PYTHONPATH": str(checkout)} | ({"CREWSOLVE_CACHE": empty} if row == "first" else {})
        process = subprocess.Popen(
            [sys.executable, *arguments], cwd=checkout, env=os.environ | variables, stdout=subprocess.PIPE
        )
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise click.ClickException(f"{row} failed in {checkout}.")
    seconds = usage.ru_utime + usage.ru_stime if whole_command else float(process.communicate()[0])
    return seconds, usage.ru_maxrss // 1024


@click.command(help=__doc__)
@click.argument("other", type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path))
@click.argument("rows", nargs=-1, type=click.Choice(list(ROWS)))
@click.option("--runs", default=3, show_default=True)
def main(other: Path, rows: tuple[str, ...], runs: int) -> None:
    for checkout in (other, ROOT):
        measure(checkout, "later")  # Fills the cache of compiled code.
    table = []
    for row in rows or ROWS:
        pairs = [(measure(other, row), measure(ROOT, row)) for _ in range(runs)]
        theirs, ours = (median(seconds for seconds, _ in side) for side in zip(*pairs, strict=True))
        table.append([ROWS[row], theirs, ours, theirs / ours, max(memory for _, (_, memory) in pairs)])
    print_table("Side by side", ["Work", "Other, s", "This, s", "Times as fast", "Peak MB"], table)


if __name__ == "__main__":
    main()
