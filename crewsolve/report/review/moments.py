"""The choices of a review's curve, in words. Their chances are a bot's, and are always called so."""

from itertools import takewhile

from crewsolve.analysis.review.findings import Cause, Review, Stage
from crewsolve.analysis.review.judgements import Comparison, Moment
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.referee import Status
from crewsolve.model.turns import Ask
from crewsolve.model.words import counted
from crewsolve.report.review.phrases import joined, play_words
from crewsolve.report.tasks import tasks_words
from crewsolve.report.text import percent


def moment_words(attempt: Attempt, moment: Moment) -> str:
    """Such as "In trick 3 East led pink 5: a bot crew wins 31% from there, and 62% after blue 2"."""
    name, card, best = attempt.name(moment.player), tasks_words(attempt, [moment.card]), moment.best
    if moment.ask is Ask.TASK:
        whom = f" for {attempt.name(moment.seat)}" * (moment.seat != moment.player)
        deed = f"In the draft {name} took {card}{whom}"
    elif moment.ask is Ask.RADIO:
        deed = f"Before trick {moment.trick} {name} showed {card}"
    else:
        assert isinstance(moment.card, Card)
        deed = f"In trick {moment.trick} {play_words(attempt, moment.seat, moment.card)}"
    chance = f"{deed}: a bot crew wins {percent(moment.after)} from there"
    if best is moment.card:
        return f"{chance}."
    other = f"{'showing ' * (moment.ask is Ask.RADIO)}{tasks_words(attempt, [best])}"
    return joined([f"{chance}, and {percent(moment.before)} after {other}.", caveat(moment.comparison)])


def caveat(comparison: Comparison) -> str:
    return "That gap rests on guessing the hands from a bot's habits." * comparison.by_guessing


def costly_words(review: Review) -> str:
    """The costliest choices that the sentences have not named already. The chart marks them all."""
    moments = _while_it_mattered(review)
    seen_by = review.view.name(review.view.seat) if review.view else "the players"
    noun = "pick" if review.doom else "earlier choice" if review.blamed else "choice"
    if not (costly := [moment for moment in moments if moment.costly]):
        could_tell = any(moment.comparison.well_sampled for moment in moments)
        worth_saying = could_tell and not review.blamed and Stage.CURVE not in review.left_out
        return f"As {seen_by} saw it, no {noun} stands out as costly." if worth_saying else ""
    # Beside a losing card, a list of faults would help nobody.
    named = sorted(costly, key=lambda moment: moment.after - moment.before)[: 1 if review.blamed else 2]
    opening = f"As {seen_by} saw it, {counted(len(costly), noun)} may be worth a second look"
    if review.outcome is Status.WON:
        opening += ", though it all came right"
    elif review.blamed:
        opening += ", though the win was still there"
    most = len(costly) > len(named) and ("This mattered most." if len(named) == 1 else "These mattered most.")
    return joined(
        [f"{opening}.", most, *(moment_words(review.attempt, each) for each in costly if each in named)]
    )


def _while_it_mattered(review: Review) -> list[Moment]:
    """The choices that were made while a win was left, but for the losing card."""
    moments = review.curve or []
    if review.doom:
        return [moment for moment in moments if moment.ask is Ask.TASK and review.cause is Cause.DRAFT]
    if blamed := review.blamed:
        return list(takewhile(lambda moment: (moment.ask, moment.step) != (Ask.CARD, blamed.step), moments))
    return [moment for moment in moments if review.cause is not Cause.DRAW or moment.trick <= 1]
