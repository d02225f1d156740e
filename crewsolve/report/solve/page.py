"""What `solve` found, as a web page."""

from crewsolve.analysis.solve.result import Result
from crewsolve.model.answer import Verdict
from crewsolve.model.game import Game, replay
from crewsolve.model.referee import Status
from crewsolve.report.page.content import Line, Page
from crewsolve.report.solve import words as solve_words
from crewsolve.report.solve.choices import choices_made


def solve_page(result: Result, *, distress: bool) -> Page:
    attempt, win = result.attempt, solve_words.shown_line(result)
    headline, now = solve_words.headline(result, distress=distress), len(attempt.plays)
    if win:
        headline += [f"{label}: {words}" for label, words in choices_made(attempt, win)]
        if attempt.awaits_draw:
            headline.append("The line and its marks are for one draw that leaves a win.")
        line = Line("Winning line", win, start=now)
    else:
        stuck = result.verdict is Verdict.DOOMED and replay(attempt).status is Status.UNFINISHED
        marks = {now: dict.fromkeys(Game(attempt).legal_cards(), Verdict.DOOMED)} if stuck else {}
        line = Line("As played" if now else "The deal", attempt, start=now, marks=marks)
    return Page(
        solve_words.title(result),
        headline,
        [line],
        tone="good" if result.solution else "bad" if result.verdict is Verdict.DOOMED else "neutral",
    )
