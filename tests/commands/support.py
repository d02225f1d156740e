import json
from pathlib import Path

from click.testing import CliRunner

from crewsolve.cli import main

CORPUS = Path(__file__).parents[1] / "corpus"
HANDS = {
    "North": "P2 P6 B6 B9 G2 G3 G6 G9 R3 R4",
    "East": "P3 P8 P9 B3 B4 B8 G1 Y3 Y7 R2",
    "South": "P1 P4 P5 B2 B7 G4 G5 G7 Y1 Y9",
    "West": "P7 B1 B5 G8 Y2 Y4 Y5 Y6 Y8 R1",
}


def run(*args, stdin=None, **options):
    env = {"COLUMNS": "80", "FORCE_COLOR": None, "NO_COLOR": None, "CREWSOLVE_DEBUG": None}
    runner = CliRunner(env=env | options.pop("env", {}), **options)
    return runner.invoke(main, list(map(str, args)), input=stdin, catch_exceptions=False)


def objects(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def words(result):
    """Standard output without its line breaks and alignment."""
    return " ".join(result.stdout.split())


def corpus(name):
    return (CORPUS / f"{name}.jsonl").read_text().splitlines()


def typed(tasks="North: G4(1)\n East: P8(2)\n South: Y9(3)", more=""):
    hands = "\n".join(f" {name}: {cards}" for name, cards in HANDS.items())
    return f"hands:\n{hands}\ntasks:\n {tasks}\n{more}\n"
