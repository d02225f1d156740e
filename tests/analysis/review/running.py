"""Run a command as a user does."""

import json
from dataclasses import replace

from click.testing import CliRunner

from crewsolve.cli import main
from tests.analysis.review.games import NAMES, corpus

MISPLAYED = replace(corpus()[2][0], players=NAMES[:4], id=None)  # Mission 1.


def run(*arguments, text=None):
    return CliRunner().invoke(main, [*map(str, arguments), "--workers", "1"], input=text)


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]
