"""The lines and sections of a review, for the terminal and the board alike."""

from dataclasses import replace
from typing import Literal

from crewsolve.analysis.review.findings import Cause, Rescue, Review
from crewsolve.analysis.review.judgements import Hindsight
from crewsolve.model.answer import Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.model.game import Game
from crewsolve.model.referee import Status
from crewsolve.model.setup import said
from crewsolve.model.words import counted
from crewsolve.report.page.content import Line, Section
from crewsolve.report.review.changes import PREDICTION, choice_name
from crewsolve.report.review.doubt import doubt_section, readings_words
from crewsolve.report.review.words import summary
from crewsolve.report.text import percent


def tone(review: Review) -> Literal["good", "bad", "neutral"]:
    if review.outcome is Status.WON or (review.now is Verdict.WINNABLE and not (review.cause or review.slip)):
        return "good"
    return "bad" if review.now is Verdict.DOOMED or review.outcome is Status.LOST else "neutral"


def laid_out(review: Review) -> Review:
    """The review whose cards are laid out."""
    return review.doubt.example if review.doubt and review.doubt.example else review


def review_sections(review: Review) -> list[Section]:
    sections, shown = [], laid_out(review)
    if review.doubt and (shares := doubt_section(review, review.doubt)):
        sections.append(shares)
    if review.doubt:
        heading = f"The cards shown are one of the {readings_words(review, review.doubt)} readings"
        told = summary(review)
        # The paragraph that names a losing card shared by all would only be said again in other words.
        more = [
            each
            for each in summary(replace(shown, slip=None, left_out=(), curve=None))[bool(review.blamed) :]
            if each not in told
        ]
        sections.append(Section(heading, ["In that reading:", *more] if more and shown is not review else ()))
    if shown.hindsight:
        sections.append(_hindsight_section(shown.attempt, shown.hindsight))
    return sections


def _hindsight_section(attempt: Attempt, hindsight: Hindsight) -> Section:
    name = attempt.name(hindsight.player)
    if hindsight.fitting == 1:
        deals = f"in the only deal that fits what {name} knew"
    elif hindsight.exact:
        deals = f"in all {hindsight.deals:,} deals that fit what {name} knew"
    else:
        deals = f"in {counted(hindsight.deals, 'random deal')} that fit what {name} knew"
    basis = (
        f"A crew of bots, each seeing only its own hand, played on from each card. Every card was also "
        f"tried with open hands and perfect play, {deals}: the same that the bots played."
    )
    rows, comparison = [], hindsight.comparison
    for card in sorted(
        hindsight.wins, key=lambda card: (card not in comparison.options, -hindsight.wins[card])
    ):
        notes = ["played"] * (card is hindsight.card) + ["clearly better"] * (card in hindsight.better)
        notes += [f"{hindsight.undecided[card]} undecided"] * bool(hindsight.undecided[card])
        chance = percent(comparison.chance(card)) if card in comparison.options else ""
        rows.append([card.name, chance, percent(hindsight.share(card)), ", ".join(notes)])
    heading, basis = (said(attempt, each) for each in (f"Could {name} have known?", basis))
    return Section(heading, [basis], ["Card", "Bots win", "Winnable", ""], rows)


def review_lines(review: Review) -> list[Line]:
    """What was played, then each way to win."""
    played, *wins = _lines(laid_out(review))
    return [replace(played, label="One reading") if review.doubt else played, *wins]


def _lines(review: Review) -> list[Line]:
    attempt, mistake, hindsight = review.attempt, review.blamed, review.hindsight
    played = Line("As played" if attempt.tricks else "The deal", attempt)
    if mistake:
        played = replace(played, start=mistake.step, mistake=mistake.step)
        if review.first_trick:
            legal = Game(replace(attempt, draw=None).with_plays(attempt.plays[: mistake.step])).legal_cards()
            marks = dict.fromkeys(legal, Verdict.DOOMED) | dict.fromkeys(mistake.instead, Verdict.CHANCE)
            played = replace(
                played, marks={mistake.step: marks | dict.fromkeys(mistake.undecided, Verdict.UNKNOWN)}
            )
        if hindsight:
            name = attempt.name(hindsight.player)
            note = f"Under each card: how often a crew of bots wins after it, from what {name} knew."
            shares = {card: hindsight.comparison.chance(card) for card in hindsight.wins}
            played = replace(played, notes={mistake.step: said(attempt, note)}, shares={mistake.step: shares})
        return [played, Line("Winning line", mistake.line, start=mistake.step)]
    if review.line:
        step = len(attempt.plays)
        return [replace(played, start=step), Line("Winning line", review.line, start=step)]
    doom = review.doom
    rescues = doom and {
        _draft_label(attempt, doom.draft): doom.draft,
        _pass_label(review): doom.distress,
        "With both": doom.both,
    }
    wins = [Line(label, each.solution) for label, each in (rescues or {}).items() if each and each.solution]
    return [played, *wins]


def _draft_label(attempt: Attempt, rescue: Rescue | None) -> str:
    if rescue and rescue.solution and choice_name(attempt, rescue.solution) == PREDICTION:
        return "Another prediction"
    return "Other choices" if attempt.rules.roles else "Another draft"


def _pass_label(review: Review) -> str:
    if review.cause is Cause.PASS:
        return "Without the pass"
    return "Another pass" if review.attempt.distress else "With a pass"
