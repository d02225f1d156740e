"""Advice and played games on the terminal."""

from rich.console import Group, RenderableType
from rich.text import Text

from crewsolve.analysis.advise.advice import Advice, Part, Played
from crewsolve.model.game import replay
from crewsolve.model.referee import Status
from crewsolve.model.setup import said
from crewsolve.model.turns import Option
from crewsolve.model.view import View
from crewsolve.report.advise import words
from crewsolve.report.terminal import deal_view, grid, line_table, sentence
from crewsolve.report.text import capitalised, listing, percent


def advice_report(advice: Advice) -> list[RenderableType]:
    if not advice.parts:
        return [sentence(words.nothing_words(advice))]
    blocks = [block for part in advice.parts for block in _part(advice.view, part)]
    return [*blocks, Text(words.WHOSE_CHANCE, "dim")]


def _part(view: View, part: Part) -> list[RenderableType]:
    played_out = part.options[0].low is not None
    table = grid(
        words.question_words(view, part.turn), "Chance", *["95% range", ""] if played_out else ["Liked"]
    )
    for column in table.columns[1:3]:
        column.justify = "right"
    few, others = words.telling_options(part)
    for place, option in enumerate(few):
        if option.low is not None and option.high is not None:
            is_estimate = not option.certain and not option.exact
            more = [f"{100 * option.low:.0f}-{100 * option.high:.0f}" * is_estimate, _mark(option, place)]
        else:
            more = [percent(option.preference)]
        choice = sentence(capitalised(words.choice_words(view, part.turn, option.choice)))
        table.add_row(choice, words.chance_words(option), *more, style="" if option.equal else "dim")
    equals = sum(option.equal for option in others)
    kinds = [
        f"{count} more {kind}"
        for count, kind in ((equals, "equal"), (len(others) - equals, "worse"))
        if count
    ]
    rest = [Text(f"Not shown: {listing(kinds)}.", "dim")] if others else []
    return [sentence(words.reason(view, part), "bold"), Group(table, *rest)]


def _mark(option: Option, place: int) -> str:
    if option.certain:
        return ("wins" if option.certain.wins else "loses") + " in all sampled deals" * bool(
            option.certain.sampled
        )
    return "" if not option.equal else "equal" if place else "best"


def played_report(played: Played, recorded: int) -> list[RenderableType]:
    """`recorded` cards were played before the crew took over."""
    outcome = replay(played.attempt)
    if played.outcome is Status.WON:
        headline = sentence(f"Won in trick {outcome.trick}.", "bold green")
    else:
        headline = sentence(
            said(played.attempt, f"Lost in trick {outcome.trick}: {outcome.reason}."), "bold red"
        )
    note = Text("Played by bots that each saw only their own cards.", "dim")
    return [Group(headline, note), deal_view(played.attempt), line_table(played.attempt, recorded=recorded)]
