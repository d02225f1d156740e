"""The taps that keep the campaign going: won, lost, undo, the distress signal, new tasks.

A tap names the attempt that it is about, by its `mission` and by how many were `played` before it. So it can
wait on a phone, be sent twice or be made on two phones, and still count once.
"""

import datetime
from contextlib import suppress
from dataclasses import replace
from typing import NotRequired, TypedDict

from crewsolve.analysis.logbook.rows import Logged
from crewsolve.model.mission import Mission
from crewsolve.model.referee import Status
from crewsolve.report.text import plain
from crewsolve.support.errors import BadInput
from crewsolve.web.call import Call
from crewsolve.web.editing import check_folder
from crewsolve.web.entry import meaning
from crewsolve.web.entry.form import Form
from crewsolve.web.entry.saving import form_text
from crewsolve.web.folder import DISCARDED
from crewsolve.web.items import Item, read_items
from crewsolve.web.missions import mission_in
from crewsolve.web.next_up import Campaign, UpData, may_draw, up_data
from crewsolve.web.task_cards import drawn


class MarkedData(TypedDict):
    up: UpData
    clash: NotRequired[str]  # Why the tap was not counted. Its maker may `insist`.


def mark(call: Call) -> MarkedData:
    """Give an attempt its `result`, or its `distress` signal."""
    check_folder(call)
    mission, before = mission_in(call), call.field("played").number(0, 10**6)
    with call.folder.changing():
        campaign = _campaign(call, mission)
        is_up = campaign.coming.setup.rules.title == mission.title
        if (is_up and before == len(campaign.played)) or call.gives("insist", True):
            _mark(call, campaign if is_up else campaign.turned_to(mission))
        elif not any(_fits(call, mission, *counted) for counted in campaign.played[before:][:1]):
            clash = f"{_tap_words(call)} for {plain(mission.title)} does not fit: the logbook has changed."
            return {"up": up_data(campaign, call.folder.id), "clash": clash}
        return {"up": up_data(_campaign(call, mission), call.folder.id)}


def undo(call: Call) -> MarkedData:
    """Take back an attempt's `result`, if it has been counted and has no cards.

    A phone that never heard whether its own tap was counted is not `sure`: the result may be another's.
    """
    check_folder(call)
    mission, before = mission_in(call), call.field("played").number(0, 10**6)
    with call.folder.changing():
        campaign = _campaign(call, mission)
        for item, logged in campaign.played[before:][:1]:
            if not _fits(call, mission, item, logged) or not meaning.is_result_alone(item.stored.form()):
                continue
            is_latest = before + 1 == len(campaign.played)
            if not (call.gives("insist", True) or (call.gives("sure", True) and is_latest)):
                clash = f"Another phone may have counted {_tap_words(call)} for {plain(mission.title)}."
                return {"up": up_data(campaign, call.folder.id), "clash": clash}
            if is_latest:
                _bring_up_again(call, campaign, item)
            else:
                call.folder.move(item.name, DISCARDED)
        return {"up": up_data(_campaign(call, mission), call.folder.id)}


def _bring_up_again(call: Call, campaign: Campaign, item: Item) -> None:
    """What was settled for the attempt after it is put aside, or that one would stay up."""
    if campaign.begun and meaning.is_begun(campaign.coming):
        call.folder.move(campaign.begun.name, DISCARDED)
    form = item.stored.form()
    open_again = replace(form, record=replace(form.record, result=None))
    call.folder.write(item.name, form_text(open_again, call.folder.path, item.stored.text, form))


def draw(call: Call) -> None:
    """Draw the coming attempt's tasks."""
    mission = mission_in(call)
    with call.folder.changing():
        campaign = _campaign(call, mission)
        form, setup = campaign.coming, campaign.coming.setup
        if setup.rules.title != mission.title:
            raise BadInput("The campaign has moved on since, perhaps on another phone.", hint="Look again.")
        if not may_draw(form):
            raise BadInput("The tasks are being handed out already.")
        dealt = drawn(setup.rules, campaign.players, challenge=setup.challenge, timer=setup.timer)
        _save(call, campaign, form.with_setup(tasks=dealt.tasks, sonar=dealt.sonar, predictions={}, talk=()))


def _campaign(call: Call, mission: Mission) -> Campaign:
    return Campaign.of(read_items(call).standings, mission.game)


def _fits(call: Call, mission: Mission, item: Item, logged: Logged) -> bool:
    """Whether an attempt that is counted already agrees with the tap. A signal that it lacks is added."""
    if not isinstance(logged.goal, Mission) or logged.goal.title != mission.title:
        return False
    if call.gives("distress", True) and not logged.distress:
        form = item.stored.form()
        signalled = replace(form, record=replace(form.record, distress_on=True))
        call.folder.write(item.name, form_text(signalled, call.folder.path, item.stored.text, form))
        return True
    return call.gives("result", logged.outcome) or call.gives("distress", logged.distress)


def _tap_words(call: Call) -> str:
    if call.has("result"):
        return "“Won”" if call.gives("result", "won") else "“Lost”"
    return "The distress signal" if call.gives("distress", True) else "No distress signal"


def _mark(call: Call, campaign: Campaign) -> None:
    if call.gives("result", "lost"):
        campaign = _with_entered_loss(campaign)
    form = campaign.coming
    record = form.record
    if call.has("distress"):
        record = replace(record, distress_on=call.field("distress").flag())
        form = form if record.distress_on else replace(form, direction=None, passed=())
    if call.has("result"):
        record = replace(record, result=Status.WON if call.gives("result", "won") else Status.LOST)
    _save(call, campaign, replace(form, record=record))


def _with_entered_loss(campaign: Campaign) -> Campaign:
    """A loss whose cards are being entered today, and which does not count yet, is the one that is meant."""
    item = campaign.entering
    if item and not campaign.begun and item.date == datetime.date.today():
        with suppress(BadInput):
            form = item.stored.form()
            is_counted = any(each is item for each, _ in campaign.played)
            if not is_counted and form.setup.rules == campaign.coming.setup.rules:
                return campaign._replace(begun=item, coming=form)
    return campaign


def _save(call: Call, campaign: Campaign, form: Form) -> None:
    form = replace(form, record=replace(form.record, date=datetime.date.today()))
    if begun := campaign.begun:
        call.folder.write(begun.name, form_text(form, call.folder.path, begun.stored.text, campaign.coming))
    else:
        call.folder.add(form_text(form, call.folder.path))
