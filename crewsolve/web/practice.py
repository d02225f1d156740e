"""The calls of a practice game. Until it is over, their answers hold only what the person's seat has seen."""

import secrets
from collections.abc import Sized
from dataclasses import replace
from typing import Literal, TypedDict

from crewsolve.analysis.advise.advising import advise_view
from crewsolve.analysis.deals import check_playable, deal
from crewsolve.crew.match import with_true_radio
from crewsolve.formats.text.writer import attempt_to_text
from crewsolve.model.attempt import Attempt
from crewsolve.model.game import Game
from crewsolve.model.referee import Status
from crewsolve.model.turns import Ask
from crewsolve.model.view import seen_by
from crewsolve.report.facts import deal_title
from crewsolve.report.page.content import Line
from crewsolve.report.page.lines import line_data
from crewsolve.report.page.shapes import LineData
from crewsolve.report.text import plain
from crewsolve.support.errors import BadInput
from crewsolve.web.advice import AdviceData, TurnData, advice_data, turn_data
from crewsolve.web.board import as_the_table_knew, position
from crewsolve.web.call import Call, NameData
from crewsolve.web.folder import IN_PLAY, PRACTICE
from crewsolve.web.missions import MissionData, mission_data, mission_in
from crewsolve.web.practice_game import Practice

NAMES = ("You", "Luna", "Titan", "Rhea", "Io")
# Each answer comes within a second, a lead with the silence before it. On a slow machine the bots think less.
RADIO_SECONDS, CHOICE_SECONDS, HINT_SECONDS = 0.2, 0.55, 0.7
GAMES_LISTED = 20


class GameData(TypedDict):
    mission: MissionData
    line: LineData
    next: Literal["you", "bots", "pause", "over"]  # A pause is the person's moment to use the radio.
    mover: int | None
    turns: list[TurnData]  # What the person may choose.
    news: list[str]  # What was decided before trick 1, and does not show on the table.
    moves: int


class ListedGameData(TypedDict):
    name: str
    title: str
    outcome: Status | None  # None while it is being played.


def start(call: Call) -> NameData:
    """Deal a mission. The same `seed` gives the same deal."""
    mission = mission_in(call)
    players, challenge = call.field("players").number(2, 5), call.has("variant")
    check_playable(mission, players, challenge=challenge)
    seed = call.field("seed").number(0, 2**63) if call.has("seed") else secrets.randbits(63)
    dealt = deal(mission, players, seed, challenge=challenge)
    attempt = replace(dealt, players=(*NAMES[:players], mission.game.robot)[: dealt.seats])
    return {"name": call.folder.add(Practice(attempt, 0, call.field("distress").flag()).text(), PRACTICE)}


def retry(call: Call) -> NameData:
    """Play on from a position of the board, as the player on turn and seeing only what they saw."""
    attempt = with_true_radio(as_the_table_knew(position(call)))
    game = Game(attempt)
    if game.outcome is not Status.UNFINISHED:
        raise BadInput("The mission is over by then.", hint="Step back to a card first.")
    return {"name": call.folder.add(Practice(attempt, attempt.decider(game.turn)).text(), PRACTICE)}


def games(call: Call) -> list[ListedGameData]:
    listed: list[ListedGameData] = []
    for name in reversed(call.folder.files(PRACTICE)[-GAMES_LISTED:]):
        try:
            stored = call.folder.secret_file(name)
            attempt = stored.entry(0).attempt()
        except BadInput:
            continue
        outcome = None if stored.text.startswith(IN_PLAY) else Game(attempt).outcome
        listed.append({"name": name, "title": plain(deal_title(attempt)), "outcome": outcome})
    return listed


def game(call: Call) -> GameData:
    stored = call.folder.secret_file(call.name)
    if not stored.text.startswith(IN_PLAY):
        return _table(stored.entry(0).attempt(), None)
    practice = Practice.from_file(stored)
    attempt, turn, mine = practice.attempt, practice.turn, practice.my_turns
    view, table = seen_by(attempt, practice.seat), _table(attempt, practice.seat)
    # Before a bot leads, the game waits for as long as the person could still use the radio.
    table["next"] = "you" if turn and practice.is_mine(turn) else "pause" if mine else "bots"
    # That a bot is weighing a signal or its card to pass is not for the table to see.
    if turn and (table["next"] == "you" or turn.ask not in (Ask.RADIO, Ask.PASS)):
        table["mover"] = turn.seat
    table["turns"], table["moves"] = [turn_data(view, each) for each in mine], _moves(practice)
    if len(attempt.plays) < attempt.seats:
        passed = [words for label, words in table["line"]["facts"] if label == "Distress"]
        table["news"] = [*map(plain, practice.news), *passed]
    return table


def _table(attempt: Attempt, seat: int | None) -> GameData:
    return {
        "mission": mission_data(attempt.rules),
        "line": line_data(Line("The tricks", attempt), attempt, seat),
        "next": "over",
        "mover": None,
        "turns": [],
        "news": [],
        "moves": 0,
    }


def _moves(practice: Practice) -> int:
    """A count that each choice raises, so that an answer to an earlier position is known."""
    attempt = practice.attempt
    owned = sum(task.owner is not None for task in attempt.tasks)
    passed = attempt.seats if attempt.distress else len(practice.passing)
    made: tuple[Sized, ...] = (attempt.roles, attempt.predictions, attempt.talk, attempt.radio, attempt.plays)
    return owned + passed + sum(map(len, made))


def _in_play(call: Call) -> tuple[Practice, str]:
    stored = call.folder.secret_file(call.name)
    if not stored.text.startswith(IN_PLAY):
        raise BadInput("This game is over.")
    return Practice.from_file(stored), stored.text


def _save(call: Call, earlier: str, text: str) -> GameData:
    """Nothing changes if another browser has moved meanwhile."""
    with call.folder.changing():
        if call.folder.secret_file(call.name).text == earlier:
            call.folder.write(call.name, text)
    return game(call)


def choose(call: Call) -> GameData:
    practice, text = _in_play(call)
    turn = next((each for each in practice.my_turns if each.ask == call.field("ask").text()), None)
    if not turn or call.field("moves").raw != _moves(practice):
        return game(call)
    choice = turn.choices[call.field("choice").number(0, len(turn.choices) - 1)]
    return _save(call, text, practice.after(turn, choice).text())


def advance(call: Call) -> GameData:
    """Let the bots make their next choice."""
    practice, text = _in_play(call)
    is_radio = (turn := practice.turn) and turn.ask is Ask.RADIO
    thinking = call.deadline.within(RADIO_SECONDS if is_radio else CHOICE_SECONDS)
    return _save(call, text, practice.after_bots(thinking).text())


def hint(call: Call) -> AdviceData:
    practice, _ = _in_play(call)
    view = seen_by(practice.attempt, practice.seat)
    found = advise_view(view, distress=practice.distress, deadline=call.deadline.within(HINT_SECONDS))
    found.parts = [part for turn in practice.my_turns for part in found.parts if part.turn == turn]
    return advice_data(found)


def give_up(call: Call) -> GameData:
    practice, text = _in_play(call)
    return _save(call, text, attempt_to_text(practice.attempt))
