"""The options that the commands of the hidden-hand crew share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from crewsolve.crew.evidence import DEFAULT_SAMPLES, MAX_SAMPLES

F = TypeVar("F", bound=Callable[..., Any])


def samples_option(default: int = DEFAULT_SAMPLES) -> Callable[[F], F]:
    return click.option(
        "--samples",
        type=click.IntRange(0, MAX_SAMPLES),
        default=default,
        show_default=True,
        metavar="N",
        help="The most deals on which the bots play a choice out. 0 is their policy alone.",
    )


seed_option = click.option(
    "--seed", default=0, show_default=True, metavar="N", help="The same seed gives the same result."
)
distress_option = click.option("--distress", is_flag=True, help="The crew may use the distress signal.")
