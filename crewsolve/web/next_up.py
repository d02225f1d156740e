"""The mission that is up, and the way through the logbook.

What is settled for the coming attempt lies in the folder as a form without cards, so every phone sees it.
"""

import datetime
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Literal, NamedTuple, TypedDict

from crewsolve.analysis.logbook import keeping as log
from crewsolve.analysis.logbook.rows import Logged, LogRow
from crewsolve.formats.mission_file import LOGBOOKS, last_mission, logbook_mission
from crewsolve.model.attempt import Attempt
from crewsolve.model.games import PLANET_NINE, Edition
from crewsolve.model.mission import Mission, Sonar
from crewsolve.model.referee import Status
from crewsolve.records.record import Record
from crewsolve.report.page.lines import task_data
from crewsolve.report.page.shapes import TaskData
from crewsolve.report.text import counted, plain
from crewsolve.support.errors import BadInput
from crewsolve.web import bots
from crewsolve.web.entry import meaning
from crewsolve.web.entry.form import Form
from crewsolve.web.entry.needs import needs
from crewsolve.web.entry.slips import only_game
from crewsolve.web.items import Item
from crewsolve.web.missions import MissionData, mission_data

_FEW = 5


class StageData(TypedDict):
    """One mission on the way through the logbook."""

    number: int
    attempts: int
    won: bool
    expected: float | None  # The bots' attempts.


class LastData(TypedDict):
    """The latest attempt, if it is a result that still lacks its cards. Undoing it brings it up again."""

    name: str
    result: Status
    mission: MissionData
    attempt: int
    distress: Literal["off", "on", "paid"]


class EnteringData(TypedDict):
    """The latest attempt, while its cards are being entered."""

    name: str
    title: str
    part: str  # Where the next tap belongs.


class UpData(TypedDict):
    folder: str
    played: int  # The attempts that count.
    mission: MissionData
    ahead: list[MissionData]  # Those that follow it, win by win, for a phone whose taps have to wait.
    isFinished: bool  # The logbook has no further mission.
    attempt: int
    players: int
    names: list[str]
    expected: float | None
    distress: Literal["off", "on", "paid"]  # It is paid for if an earlier attempt had it.
    distressAdvice: bots.DistressData | None
    begun: str | None  # The file of the coming attempt.
    tasks: list[TaskData]
    mayDraw: bool
    sonar: Sonar | None
    last: LastData | None
    entering: EnteringData | None
    way: list[StageData]
    wayWords: str


class Campaign(NamedTuple):
    """One game's part of the folder."""

    game: Edition
    rows: list[LogRow]
    played: list[tuple[Item, Logged]]  # The latest last.
    begun: Item | None
    coming: Form  # The begun attempt, or else a blank one at the last table.
    entering: Item | None  # The latest attempt, if some of its cards are in and some are not.

    @classmethod
    def of(cls, standings: list[tuple[Item, Logged | BadInput]], game: Edition | None) -> "Campaign":
        """Without a game, it is the one that was played last."""
        logged = {
            item.name: each._replace(place=item.name)
            for item, each in standings
            if isinstance(each, Logged) and not each.in_progress
        }
        coming = {
            item.name: form for item, _ in standings if item.name not in logged and (form := _coming(item))
        }
        # The app dates all that it writes.
        dated = sorted((item for item, _ in standings), key=lambda item: item.date or datetime.date.min)
        items = [item for item in dated if item.name in logged or item.name in coming]

        def game_of(item: Item) -> Edition:
            return coming[item.name].setup.game if item.name in coming else logged[item.name].game

        game = game or (game_of(items[-1]) if items else PLANET_NINE)
        own = [item for item in items if game_of(item) is game]
        rows = log.logbook(each for each in logged.values() if each.game is game)
        played = [(item, logged[item.name]) for item in own if item.name in logged]
        begun = own[-1] if own and own[-1].name in coming else None
        latest = [item for item in dated if item is not begun][-1:]
        entering = next((item for item in latest if _part_to_enter(item, game)), None)
        if begun:
            return cls(game, rows, played, begun, coming[begun.name], entering)
        mission = _mission_after([each for _, each in played], game)
        return cls(game, rows, played, None, _blank((own or items)[-1:], mission), entering)

    def turned_to(self, mission: Mission) -> "Campaign":
        """With another mission up, at the same table."""
        table = [self.begun] if self.begun else [item for item, _ in self.played[-1:]]
        return self._replace(begun=None, coming=_blank(table, mission))

    @property
    def players(self) -> int:
        return self.coming.setup.seats - (self.coming.jarvis is not None)


def _coming(item: Item) -> Form | None:
    """The form of an attempt at a mission that has no cards yet, or whose one hand is being played today."""
    with suppress(BadInput):
        form = item.stored.form()
        is_live = form.seat is not None and not form.record.result and item.date == datetime.date.today()
        return form if form.setup.mission and (is_live or meaning.is_begun(form)) else None
    return None


def _part_to_enter(item: Item, game: Edition | None = None) -> str | None:
    """Where its entry goes on, if it has some cards of every hand's record and lacks others."""
    with suppress(BadInput):
        if not item.stored.unfinished and item.date != datetime.date.today():
            return None
        form = item.stored.form()
        if form.seat is None and meaning.has_cards(form) and game in (None, form.setup.game):
            if lacking := needs(form):
                return lacking[0].part
            position = only_game(form)
            return "tricks" if position and position.outcome is Status.UNFINISHED else None
    return None


def _mission_after(played: list[Logged], game: Edition) -> Mission:
    """The last one until it is won, and then the next that has not been."""
    if played and played[-1].outcome is not Status.WON and isinstance(played[-1].goal, Mission):
        return played[-1].goal
    numbered = [(each.goal.number, each.outcome) for each in played if isinstance(each.goal, Mission)]
    won = {number for number, outcome in numbered if outcome is Status.WON}
    number, outcome = next(((n, outcome) for n, outcome in reversed(numbered) if n), (1, Status.LOST))
    if outcome is Status.WON:
        number = next((n for n in range(number, last_mission(game)) if n not in won), last_mission(game))
    return logbook_mission(number, game)


def _ahead(campaign: Campaign) -> Iterator[Mission]:
    """Each follows a win in the one before, to the logbook's end or a few missions past it."""
    played, mission = [each for _, each in campaign.played], campaign.coming.setup.rules
    won = {
        each.goal.number for each in played if isinstance(each.goal, Mission) and each.outcome is Status.WON
    }
    if not mission.number:  # A mission of one's own leaves the logbook where it was.
        numbered = [each for each in played if isinstance(each.goal, Mission) and each.goal.number]
        yield (mission := _mission_after(numbered, campaign.game))
    first = (mission.number or 0) + 1
    last = min(max(LOGBOOKS[campaign.game][-1], first + _FEW), last_mission(campaign.game))
    for number in range(first, last + 1):
        if number not in won or number == last_mission(campaign.game):
            yield logbook_mission(number, campaign.game)


def _blank(earlier: list[Item], mission: Mission) -> Form:
    table = Form(Record(Attempt((frozenset(),) * 4)))
    for item in earlier:
        with suppress(BadInput):
            table = item.form()
    setup, game = table.setup, mission.game
    names = tuple(game.robot if seat == table.jarvis else name for seat, name in enumerate(setup.players))
    blank = Attempt((frozenset(),) * setup.seats, mission=mission, players=names, game=game)
    blank = replace(blank, challenge=setup.challenge and game is PLANET_NINE)
    return Form(Record(blank, left_over=table.record.left_over and table.seat is None), table.jarvis).padded()


def up_data(campaign: Campaign, folder: str) -> UpData:
    form, players = campaign.coming, campaign.players
    setup, mission = form.setup, form.setup.rules
    rows = [row for row in campaign.rows if row.goal == mission]
    row = next((row for row in rows if not row.won), LogRow(mission))
    usual = bots.at_table(mission, players)
    way = _way(campaign)
    return {
        "folder": folder,
        "played": len(campaign.played),
        "mission": mission_data(mission),
        "ahead": list(map(mission_data, _ahead(campaign))),
        "isFinished": mission.number == last_mission(campaign.game) and bool(rows) and rows[-1].won,
        "attempt": row.attempts + 1,
        "players": players,
        "names": [plain(name) for seat, name in enumerate(setup.players) if seat != form.jarvis],
        "expected": usual and usual["attempts"],
        "distress": "paid" if row.distress else "on" if form.record.distress_on or form.direction else "off",
        "distressAdvice": bots.distress_advice(usual, bots.at_table(mission, players, distress=True)),
        "begun": campaign.begun and campaign.begun.name,
        "tasks": [task_data(setup, task) for task in setup.tasks],
        "mayDraw": may_draw(form),
        "sonar": setup.sonar,
        "last": _last(campaign),
        "entering": _entering(campaign.entering),
        "way": way,
        "wayWords": _way_words(way, players),
    }


def may_draw(form: Form) -> bool:
    rules = form.setup.rules
    is_random = rules.difficulty > 0 or rules.tasks > len(rules.fixed_tasks)
    return is_random and meaning.is_begun(form) and all(task.owner is None for task in form.setup.tasks)


def _last(campaign: Campaign) -> LastData | None:
    for item, logged in campaign.played[-1:]:
        with suppress(BadInput):
            if meaning.is_result_alone(form := item.stored.form()):
                row = next(row for row in campaign.rows if logged in row.logged)
                earlier = row.logged[: row.logged.index(logged)]
                is_paid = any(each.distress for each in earlier)
                return {
                    "name": item.name,
                    "result": logged.outcome,
                    "mission": mission_data(form.setup.rules),
                    "attempt": len(earlier) + 1,
                    "distress": "paid" if is_paid else "on" if logged.distress else "off",
                }
    return None


def _entering(item: Item | None) -> EnteringData | None:
    if not item or not (part := _part_to_enter(item)):
        return None
    mission = item.form().setup.mission
    return {"name": item.name, "title": plain(mission.title) if mission else "an attempt", "part": part}


def _way(campaign: Campaign) -> list[StageData]:
    """A mission that is played again after its win counts as it was first won."""
    rows = {row.goal.number: row for row in reversed(campaign.rows) if isinstance(row.goal, Mission)}
    last = max(LOGBOOKS[campaign.game][-1], campaign.coming.setup.rules.number or 0, *(n or 0 for n in rows))
    way: list[StageData] = []
    for number in range(1, last + 1):
        row = rows.get(number, LogRow(0))
        usual = bots.at_table(logbook_mission(number, campaign.game), campaign.players)
        way.append(
            {
                "number": number,
                "attempts": row.attempts,
                "won": row.won,
                "expected": usual and usual["attempts"],
            }
        )
    return way


def _way_words(way: list[StageData], players: int) -> str:
    won = [(stage["attempts"], stage["expected"]) for stage in way if stage["won"] and stage["expected"]]
    ahead = [stage["expected"] for stage in way if not stage["won"] and stage["expected"]]
    sentences = []
    if won:
        taken, expected = map(sum, zip(*won, strict=True))
        sentences.append(
            f"You took {counted(taken, 'attempt')} for {counted(len(won), 'win')}, "
            f"where {players} bots take {expected:.1f}."
        )
    if ahead:
        who = "They" if won else f"{players} bots"
        sentences.append(
            f"{who} take {sum(ahead):.0f} for the {counted(len(ahead), 'mission')} still to win."
        )
    return " ".join(sentences)
