"""What `solve` found, for the terminal."""

from collections import Counter

from rich.console import Console, Group, RenderableType
from rich.style import Style
from rich.text import Text

from crewsolve.analysis.solve.result import Result
from crewsolve.model.answer import Verdict
from crewsolve.model.game import Game
from crewsolve.report.facts import draw_words, moves_words
from crewsolve.report.solve import words as solve_words
from crewsolve.report.solve.choices import choices_made
from crewsolve.report.terminal import VERDICT_STYLES, deal_view, fact_list, line_table, sentence
from crewsolve.report.text import counted, duration, plain


def solve_report(result: Result, *, distress: bool = False) -> list[RenderableType | None]:
    """Blocks for `show`: the verdict, the deal as understood, the choices, and the line."""
    attempt, line = result.attempt, solve_words.shown_line(result)
    verdict = Text.assemble(
        (f"{solve_words.title(result)}.", VERDICT_STYLES[result.verdict]),
        sentence(" " + " ".join(solve_words.headline(result, distress=distress))),
    )
    blocks: list[RenderableType | None] = [verdict, _moves(result), deal_view(attempt)]
    if line and (choices := choices_made(attempt, line)):
        blocks.append(Group(Text("Before trick 1", "bold"), fact_list(choices)))
    if line and len(line.plays) > len(attempt.plays):
        heading = Text("A winning line", "bold")
        if attempt.awaits_draw and line.draw:
            heading = Text.assemble(heading, sentence(f", if after trick 1 {draw_words(line)}"))
        blocks.append(Group(heading, line_table(line, recorded=len(attempt.plays))))
    elif attempt.tricks:
        blocks.append(Group(Text("As played", "bold"), line_table(attempt)))
    closing = [solve_words.provenance(result), _advice(result, distress)]
    if line:
        closing.append(solve_words.OPEN_HANDS)
    return [*blocks, Text("\n".join(filter(None, closing)), "dim") if any(closing) else None]


def _moves(result: Result) -> Text | None:
    if not result.moves:
        return None
    attempt = result.attempt
    game, line = Game(attempt), solve_words.shown_line(result)
    given = ", after the choices below" if line and choices_made(attempt, line) else ""
    turn = f"{attempt.name(game.turn)} to {'play' if game.current else 'lead'}{given}: "
    return Text.assemble(sentence(turn, "bold"), sentence(" ".join(moves_words(result.moves))))


def _advice(result: Result, distress: bool) -> str:
    attempt = result.attempt
    if result.verdict is not Verdict.DOOMED or result.disputed:
        return ""
    if attempt.tricks:
        return "`crewsolve review` says whether the deal or a card lost it."
    if distress or attempt.distress:
        return "" if attempt.has_open_choices else "`crewsolve review` says more."
    why = "" if attempt.has_open_choices else "`crewsolve review` says more; "
    return f"{why}--distress tries the distress signal."


def batch_line(console: Console, label: str, kind: str, remark: str) -> str:
    """One attempt of a batch, where `kind` is its verdict or whatever else befell it.

    It is a string, since laying out a Text takes longer than most solves.
    """
    word = kind
    if console.color_system and not console.no_color and not console.legacy_windows:
        word = Style.parse(VERDICT_STYLES[Verdict(kind)] if kind in list(Verdict) else "bold").render(kind)
    return f"{word}{' ' * (10 - len(kind))} {plain(label)}" + (f": {remark}" if remark else "")


def batch_summary(counts: Counter[str], seconds: float) -> Text:
    """`counts` has the number of attempts for each verdict, and for anything else that befell them."""
    order = [*Verdict, *(kind for kind in counts if kind not in list(Verdict))]
    parts = ", ".join(f"{counts[kind]:,} {kind}" for kind in order if counts[kind])
    summary = Text.assemble(
        (f"{counted(counts.total(), 'attempt')} in {duration(seconds)}: {parts}.", "bold")
    )
    return summary.append(f"\n{solve_words.OPEN_HANDS}", "dim")
