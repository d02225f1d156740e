"""The calls behind a tap on the board. Each is told the whole position, so the server keeps no state."""

from contextlib import suppress
from dataclasses import replace
from typing import TypedDict

from crewsolve.analysis.engines import decide
from crewsolve.analysis.solve.chance import decide_before_draw
from crewsolve.analysis.solve.marks import card_marks, cards_to_mark
from crewsolve.formats.json.form import attempt_from_json, attempt_to_json
from crewsolve.formats.json.shared import card_names, read_cards
from crewsolve.model.answer import Verdict
from crewsolve.model.attempt import Attempt
from crewsolve.model.choices import token_choices
from crewsolve.model.dealing import with_random_draw
from crewsolve.model.game import Game
from crewsolve.model.validation import validate, warnings
from crewsolve.report.page.content import Line
from crewsolve.report.page.lines import line_data, setup_of
from crewsolve.report.page.shapes import LineData
from crewsolve.report.review.page import changes_sentence
from crewsolve.support.dice import Dice
from crewsolve.support.errors import BadInput
from crewsolve.web.call import Call


class WinData(TypedDict):
    verdict: Verdict
    plays: list[str]


def position(call: Call) -> Attempt:
    """The `attempt` with other `choices` before trick 1, if any, and `plays` in place of its cards."""
    real = attempt_from_json(call.field("attempt").raw)
    plays = list(read_cards(call.field("plays")))
    attempt = real
    if call.has("choices"):
        chosen = {
            key: each.raw for key, each in call.field("choices").table(["tasks", "roles", "distress"]).items()
        }
        dealt = replace(setup_of(real), distress=None, draw=None)
        attempt = attempt_from_json(attempt_to_json(dealt) | chosen)
    parted = next(
        (step for step, pair in enumerate(zip(plays, real.plays, strict=False)) if len({*pair}) > 1), None
    )
    last_trick = (len(plays) if parted is None else parted) // real.seats + 1
    radio = tuple(signal for signal in attempt.radio if signal.before_trick <= last_trick)
    attempt = replace(attempt, radio=radio).with_plays(plays)
    if attempt.draw and not _allows_its_draw(attempt):
        attempt = replace(attempt, draw=None)
    if attempt.awaits_draw and len(plays) >= attempt.seats:
        validate(first := attempt.with_plays(plays[: attempt.seats]))
        attempt = replace(attempt, draw=with_random_draw(first, Dice("branch")).draw)
    validate(attempt)
    return attempt


def _allows_its_draw(attempt: Attempt) -> bool:
    """Whether trick 1 has left the drawn cards in hand, and can still be finished so."""
    first = attempt.with_plays(attempt.plays[: attempt.seats])
    with suppress(BadInput):
        validate(first)
        return len(first.plays) == attempt.seats or bool(Game(first).legal_cards())
    return False


def as_the_table_knew(attempt: Attempt) -> Attempt:
    """Without a draw that is still to come."""
    return replace(attempt, draw=None) if len(attempt.plays) < attempt.seats else attempt


def line(call: Call) -> LineData:
    """A line of the user's own, with its choices compared with the `real` ones."""
    attempt = position(call)
    real = attempt_from_json(call.field("real").raw)
    if [task.card for task in real.tasks] != [task.card for task in attempt.tasks]:
        raise call.field("real").fault("The two attempts have different tasks.")
    undrafted = replace(real, tasks=tuple(task._replace(owner=None) for task in real.tasks))
    if tuple(task._replace(owner=None) for task in attempt.tasks) not in token_choices(undrafted):
        raise BadInput("The mission does not allow that change to the tokens.", hint="At most one is made.")
    slips = warnings(attempt) if call.has("choices") else []
    changes = " ".join([changes_sentence(real, attempt), *slips]).strip()
    first = call.field("first").number(0, len(attempt.plays)) if call.has("first") else 0
    return line_data(Line("Your line", attempt, changes=changes, first=first), real)


def win(call: Call) -> WinData:
    """The cards of a win that passes through the position, if there is one."""
    attempt = position(call)
    if attempt.has_open_choices:
        raise BadInput("Hand out the tasks and roles first.")
    if attempt.awaits_draw:
        raise BadInput("The draw is not known yet.", hint="Play trick 1 first.")
    decision = decide(attempt, call.deadline)
    return {
        "verdict": decision.verdict,
        "plays": card_names(decision.solution.plays if decision.solution else ()),
    }


def marks(call: Call) -> dict[str, Verdict]:
    """Whether each legal card keeps the open-hand win. One that is drawn later is judged over every draw."""
    attempt = position(call)
    found, undrawn = card_marks(attempt, call.deadline), as_the_table_knew(attempt)
    for card in cards_to_mark(undrawn):
        if card not in found:
            after = undrawn.with_plays([*attempt.plays, card])
            found[card] = decide_before_draw(after, call.deadline.share(0.3), odds=False)[0].verdict
    return {card.name: verdict for card, verdict in found.items()}
