"""The options that the commands of the hidden-hand crew share."""

import click

from crewsolve.crew.evidence import DEFAULT_SAMPLES, MAX_SAMPLES

samples_option = click.option(
    "--samples",
    type=click.IntRange(0, MAX_SAMPLES),
    default=DEFAULT_SAMPLES,
    show_default=True,
    metavar="N",
    help="The most deals on which a choice is played out. 0 is the policy alone.",
)
seed_option = click.option(
    "--seed", default=0, show_default=True, metavar="N", help="The same seed gives the same result."
)
distress_option = click.option("--distress", is_flag=True, help="The crew may use the distress signal.")
