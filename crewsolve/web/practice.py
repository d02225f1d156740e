"""The calls of a practice game. Until it is over, their answers hold only what the person's seat has seen."""

import secrets
from dataclasses import replace

from crewsolve.analysis.advise.advising import advise_view
from crewsolve.analysis.estimate.drafts import check_playable
from crewsolve.crew.match import with_true_radio
from crewsolve.formats.json.form import record_from_json
from crewsolve.formats.text.writer import attempt_to_text
from crewsolve.model.attempt import Attempt
from crewsolve.model.dealing import deal
from crewsolve.model.game import Game
from crewsolve.model.referee import Status
from crewsolve.model.turns import Ask
from crewsolve.model.view import seen_by
from crewsolve.report.facts import deal_title
from crewsolve.report.page.content import Line
from crewsolve.report.page.lines import line_data
from crewsolve.report.text import plain
from crewsolve.support.deadline import Deadline
from crewsolve.support.errors import BadInput
from crewsolve.web.advice import advice_data, turn_data
from crewsolve.web.board import position
from crewsolve.web.call import Call, Json
from crewsolve.web.folder import IN_PLAY, PRACTICE
from crewsolve.web.missions import mission_data
from crewsolve.web.practice_game import Practice

NAMES = ("You", "Luna", "Titan", "Rhea", "Io")
# Each answer comes within a second, a lead with the silence before it. On a slow machine the bots think less.
RADIO_SECONDS, CHOICE_SECONDS, HINT_SECONDS = 0.2, 0.55, 0.7
GAMES_LISTED = 20


def start(call: Call) -> Json:
    """Deal a mission. The same `seed` gives the same deal."""
    mission = record_from_json({"mission": call.field("mission").raw, "hands": []}).setup.rules
    players, challenge = call.field("players").number(2, 5), call.has("variant")
    check_playable(mission, players, challenge=challenge)
    seed = call.field("seed").number(0, 2**63) if call.has("seed") else secrets.randbits(63)
    dealt = deal(mission, players, seed, challenge=challenge)
    attempt = replace(dealt, players=(*NAMES[:players], "JARVIS")[: dealt.seats])
    return {"name": call.folder.add(Practice(attempt, 0, call.field("distress").flag()).text(), PRACTICE)}


def retry(call: Call) -> Json:
    """Play on from a position of the board, as the player on turn and seeing only what they saw."""
    attempt = with_true_radio(position(call))
    if len(attempt.plays) < attempt.seats:
        attempt = replace(attempt, draw=None)
    game = Game(attempt)
    if game.outcome is not Status.UNFINISHED:
        raise BadInput("The mission is over by then.", hint="Step back to a card first.")
    return {"name": call.folder.add(Practice(attempt, attempt.decider(game.turn)).text(), PRACTICE)}


def games(call: Call) -> Json:
    listed = []
    for name in reversed(call.folder.files(PRACTICE)[-GAMES_LISTED:]):
        try:
            text = call.folder.secret_text(name)
            attempt = call.folder.entry(name, text).attempt()
        except BadInput:
            continue
        outcome = "playing" if text.startswith(IN_PLAY) else Game(attempt).outcome
        listed.append({"name": name, "title": plain(deal_title(attempt)), "outcome": outcome})
    return {"games": listed}


def game(call: Call) -> Json:
    """The `PracticeGame` of static/practice/types.js."""
    text = call.folder.secret_text(call.name)
    if not text.startswith(IN_PLAY):
        return _table(call.folder.entry(call.name, text).attempt(), None) | {"next": "over"}
    practice = Practice.from_text(text)
    attempt, turn, mine = practice.attempt, practice.turn, practice.my_turns
    view = seen_by(attempt, practice.seat)
    # Before a bot leads, the game waits for as long as the person could still use the radio.
    waits = "you" if turn and practice.is_mine(turn) else "pause" if mine else "bots"
    return _table(attempt, practice.seat) | {
        "next": waits,
        # That a bot is weighing a signal or its card to pass is not for the table to see.
        "mover": turn.seat if turn and (waits == "you" or turn.ask not in (Ask.RADIO, Ask.PASS)) else None,
        "turns": [turn_data(view, each) for each in mine],
        "moves": _moves(practice),
    }


def _table(attempt: Attempt, seat: int | None) -> Json:
    return {
        "mission": mission_data(attempt.rules),
        "line": line_data(Line("The tricks", attempt), attempt, seat),
        "mover": None,
        "turns": [],
    }


def _moves(practice: Practice) -> int:
    """A count that each choice raises, so that an answer to an earlier position is known."""
    attempt = practice.attempt
    owned = sum(task.owner is not None for task in attempt.tasks)
    passed = attempt.seats if attempt.distress else len(practice.passing)
    return owned + passed + sum(map(len, (attempt.roles, attempt.talk, attempt.radio, attempt.plays)))


def _in_play(call: Call) -> tuple[Practice, str]:
    text = call.folder.secret_text(call.name)
    if not text.startswith(IN_PLAY):
        raise BadInput("This game is over.")
    return Practice.from_text(text), text


def _save(call: Call, earlier: str, text: str) -> Json:
    """Nothing changes if another browser has moved meanwhile."""
    with call.folder.lock:
        if call.folder.secret_text(call.name) == earlier:
            call.folder.write(call.name, text)
    return game(call)


def choose(call: Call) -> Json:
    practice, text = _in_play(call)
    turn = next((each for each in practice.my_turns if each.ask == call.field("ask").text()), None)
    if not turn or call.field("moves").raw != _moves(practice):
        return game(call)
    choice = turn.choices[call.field("choice").number(0, len(turn.choices) - 1)]
    return _save(call, text, practice.after(turn, choice).text())


def _within(call: Call, seconds: float) -> Deadline:
    return call.deadline.share(seconds / max(call.deadline.remaining, seconds))


def advance(call: Call) -> Json:
    """Let the bots make their next choice."""
    practice, text = _in_play(call)
    is_radio = (turn := practice.turn) and turn.ask is Ask.RADIO
    thinking = _within(call, RADIO_SECONDS if is_radio else CHOICE_SECONDS)
    return _save(call, text, practice.after_bots(thinking).text())


def hint(call: Call) -> Json:
    practice, _ = _in_play(call)
    view = seen_by(practice.attempt, practice.seat)
    found = advise_view(view, distress=practice.distress, deadline=_within(call, HINT_SECONDS))
    found.parts = [part for turn in practice.my_turns for part in found.parts if part.turn == turn]
    return advice_data(found)


def give_up(call: Call) -> Json:
    practice, text = _in_play(call)
    return _save(call, text, attempt_to_text(practice.attempt))
