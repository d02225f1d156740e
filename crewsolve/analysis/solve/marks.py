"""Marks for a board: which of the legal cards keep the open-hand win."""

from collections.abc import Mapping, Sequence

from crewsolve.analysis.engines import decide_cards, load_engine
from crewsolve.analysis.solve.chance import decide_before_draw
from crewsolve.model.answer import Engine, Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.game import Game
from crewsolve.model.referee import Status
from crewsolve.support.deadline import Deadline

Marks = dict[Card, Verdict]

# Every step gets a small share of the time before any gets more, so one hard step cannot blank a page.
_SHARES_OF_TIME_LEFT = (0.03, 0.3)


def cards_to_mark(position: Attempt) -> list[Card]:
    """The legal cards. There are none once the mission is over, or while something else must come first."""
    game = Game(position)
    waiting = position.has_open_choices or (position.awaits_draw and game.tricks)
    return [] if waiting or game.outcome is not Status.UNFINISHED else game.legal_cards()


def card_marks(position: Attempt, deadline: Deadline, engine: Engine = Engine.AUTO) -> Marks:
    """The verdict after each card that is legal now."""
    if not (cards := cards_to_mark(position)):
        return {}
    if not position.awaits_draw:
        decisions = decide_cards(position, deadline, engine=engine, lines=False)
        return {card: decision.verdict for card, decision in decisions.items()}
    marks = {}
    for done, card in enumerate(cards):
        after, time = position.with_plays([*position.plays, card]), deadline.share(1 / (len(cards) - done))
        marks[card] = decide_before_draw(after, time, odds=False)[0].verdict
    return marks


def line_marks(
    lines: Sequence[tuple[Attempt, Mapping[int, Mapping[Card, Verdict]], int]],
    timeout: float | None,
    engine: Engine = Engine.AUTO,
) -> list[dict[int, Marks]]:
    """The marks at each step of each line: its attempt, the marks already known, and the step to start with.

    Cards that are not judged within `timeout` seconds are unknown.
    """
    found = [_unknown_marks(attempt) for attempt, _, _ in lines]
    load_engine(engine)
    deadline = Deadline(timeout)
    for share in _SHARES_OF_TIME_LEFT:
        for (attempt, given, first), marks in zip(lines, found, strict=True):
            marks |= {step: dict(verdicts) for step, verdicts in given.items()}
            wanted = (
                [] if attempt.awaits_draw else sorted(marks.keys() - given, key=lambda at: (at != first, at))
            )
            for step in wanted:
                _settle(attempt, marks, step, deadline.share(share), engine)
    return found


def _unknown_marks(attempt: Attempt) -> dict[int, Marks]:
    plays, won = attempt.plays, Game(attempt).outcome is Status.WON
    marks = {}
    for step in range(len(plays) + 1):
        if cards := cards_to_mark(attempt.with_plays(plays[:step])):
            marks[step] = dict.fromkeys(cards, Verdict.UNKNOWN) | (
                {plays[step]: Verdict.WINNABLE} if won else {}
            )
    return marks


def _settle(attempt: Attempt, marks: dict[int, Marks], step: int, deadline: Deadline, engine: Engine) -> None:
    played = attempt.plays[:step]
    if any(marks.get(earlier, {}).get(card) is Verdict.DOOMED for earlier, card in enumerate(played)):
        marks[step] = dict.fromkeys(marks[step], Verdict.DOOMED)
    elif Verdict.UNKNOWN in marks[step].values() and not deadline.passed:
        verdicts = card_marks(attempt.with_plays(played), deadline, engine)
        marks[step] |= {card: verdict for card, verdict in verdicts.items() if verdict is not Verdict.UNKNOWN}
