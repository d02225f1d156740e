"""The attempt as its players saw it: every choice as a chart and a table."""

from collections.abc import Sequence
from itertools import groupby

from rich.console import Group, RenderableType
from rich.text import Text

from crewsolve.analysis.review.judgements import Moment
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.turns import Ask
from crewsolve.model.words import in_person
from crewsolve.report.terminal import card_text, grid, name_text, sentence
from crewsolve.report.text import plain

BASIS = (
    "The chance that a crew of bots wins from there, seeing only what that player saw. It rises and falls "
    "from one player to the next because they knew different things."
)
_ONE_PLAYER = "The chance that a crew of bots wins from there, seeing only what {} saw."
_HEIGHT = 5  # Lines of the chart. A character is half full or full.


def curve_view(attempt: Attempt, curve: Sequence[Moment]) -> RenderableType:
    key = "before>after, in per cent, where another choice was better   ! costly"
    heading, basis = "As the players saw it", BASIS
    if len(players := {moment.player for moment in curve}) == 1:
        name = attempt.name(players.pop())
        heading, basis = (in_person(each.format(name), [name]) for each in ("As {} saw it", _ONE_PLAYER))
    parts = [sentence(heading, "bold"), sentence(basis), Text(), _chart(curve), Text()]
    return Group(*parts, _table(attempt, curve), Text(key, "dim"))


def _chart(curve: Sequence[Moment]) -> RenderableType:
    """A bar for each moment, up to the chance after it. Above a costly one, what it gave up is shaded."""
    tricks = [(trick, list(moments)) for trick, moments in groupby(curve, lambda moment: moment.trick)]
    lines = []
    for level in reversed(range(_HEIGHT)):
        line = Text({_HEIGHT - 1: "100%", 0: "0%"}.get(level, "").rjust(4), "dim")
        bars = (Text("").join(_bar(moment, level) for moment in moments) for _, moments in tricks)
        lines.append(Text(" ").join([line, *bars]))
    marks = ("".join("!" if moment.costly else " " for moment in moments) for _, moments in tricks)
    labels = (_label(trick, len(moments)) for trick, moments in tricks)
    if any(moment.costly for moment in curve):
        lines.append(Text(" ".join(["    ", *marks]), "bold red"))
    lines.append(Text(" ".join(["    ", *labels]), "dim"))
    for line in lines:
        line.no_wrap, line.overflow = True, "crop"
    return Group(*lines)


def _label(trick: int, width: int) -> str:
    label = str(trick or "pick")
    return (label if len(label) <= width else "").ljust(width)


def _bar(moment: Moment, level: int) -> Text:
    halves = round(2 * _HEIGHT * moment.after) - 2 * level
    if halves > 0:
        return Text("█" if halves > 1 else "▄", "red" if moment.costly else "cyan")
    return Text("░" if moment.costly and _HEIGHT * moment.before > level else " ", "red")


def _table(attempt: Attempt, curve: Sequence[Moment]) -> RenderableType:
    seats = sorted({moment.seat for moment in curve})
    table = grid("Trick", *(name_text(attempt, seat, 12) for seat in seats), padding=(0, 2, 0, 0))
    table.columns[0].justify = "right"
    for (trick, ask), group in groupby(curve, lambda moment: (moment.trick, moment.ask)):
        moments = list(group)
        cells = (Text("\n").join(_cell(each) for each in moments if each.seat == seat) for seat in seats)
        table.add_row({Ask.TASK: "pick", Ask.RADIO: attempt.game.says("radio")}.get(ask, str(trick)), *cells)
    return table


def _cell(moment: Moment) -> Text:
    before = f"{100 * moment.before:.0f}>" * (moment.best is not moment.card)
    chances = f" {before}{100 * moment.after:.0f}{'!' * moment.costly}"
    name = card_text(moment.card) if isinstance(moment.card, Card) else Text(plain(moment.card))
    return Text.assemble(name, (chances, "bold red" if moment.costly else ""))
