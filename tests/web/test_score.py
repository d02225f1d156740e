"""The campaign's score, as the app's logbook counts it."""

import pytest

import crewsolve
from crewsolve.formats.files import loads_record
from crewsolve.web.disk import Disk
from crewsolve.web.skimming import skimmed
from tests.commands.support import objects, run
from tests.corpus import corpus
from tests.web.served import sample


def command_score(app):
    return sum(
        row["score"] for row in objects(run("logbook", *app.path.glob("*.crew"), "--json", "--samples", 0))
    )


def test_the_score_needs_no_review_and_an_idle_poll_reads_no_file(app, monkeypatch):
    for number in range(12):
        app.add(f"{number}.crew", sample("lost.crew"))
    monkeypatch.setattr("crewsolve.analysis.logbook.keeping.review", None)
    log = app.logbook()
    assert (log["score"], log["unreviewed"]) == (12, 12)
    read, real_read = [], Disk.read
    monkeypatch.setattr(
        Disk, "read", lambda disk, name, most: read.append(name) or real_read(disk, name, most)
    )
    assert (app.ask("logbook", version=log["version"]), read) == (None, [])
    app.add("3.crew", "mission: 3\nresult: won\ndistress: on\n")
    assert (app.ask("logbook", version=log["version"])["score"], read) == (13, ["3.crew"])


def test_no_score_is_shown_before_every_file_is_read(app, monkeypatch):
    for number in range(3):
        app.add(f"{number}.crew", "mission: 3\nresult: lost\n")
    monkeypatch.setattr("crewsolve.web.campaign.PROGRESS_SECONDS", 0)
    logs = [app.ask("logbook") for _ in range(3)]
    assert [(log["unread"], log["score"]) for log in logs] == [(2, 0), (1, 0), (0, 3)]


@pytest.mark.parametrize("players", [["Ann", "Ben", "Cleo", "Dan"], ["Ann", "JARVIS", "Ben"]])
def test_a_bare_result_counts_with_its_pass(app, players):
    form = {
        "mission": 2,
        "players": players,
        "hands": [[]] * len(players),
        "jarvis": 1 if "JARVIS" in players else None,
    }
    name = app.ask("create", form=form)["name"]
    app.edit(name, result="won")
    assert (app.logbook()["score"], app.form(name)["jarvis"]) == (1, form["jarvis"])
    app.edit(name, direction="left")
    assert (app.logbook()["score"], command_score(app), app.form(name)["direction"]) == (2, 2, "left")


def test_a_typed_result_for_two_players_opens(app):
    assert app.form(app.add("a.crew", "mission: 2\nplayers: Ann, Ben\nresult: won\n"))["jarvis"] == 2


def test_a_result_goes_on_counting_while_its_cards_are_added(app):
    name = app.add("a.crew", "mission: 2\nresult: lost\n")
    app.edit(name, hand0=["P1"])
    ((attempt,),) = (row["attempts"] for row in app.logbook()["rows"])
    assert (attempt["outcome"], attempt["screen"]) == ("lost", "enter")


@pytest.mark.parametrize("tricks", [0, 1])
def test_one_hand_counts_only_once_the_attempt_has_ended(app, tricks):
    name = app.add("my-hand.crew")
    app.edit(name, tricks=app.form(name)["tricks"][:tricks], radio=[])
    log = app.logbook()
    assert (log["rows"], [each["name"] for each in log["going"]], command_score(app)) == ([], [name], 0)
    app.edit(name, result="lost")
    assert app.logbook()["score"] == command_score(app) == 1


def test_any_name_counts_and_opens(phone, server):
    server.add("game 19:30, 50% + ü?#.CREW", sample("lost.crew"))
    tab = phone()
    tab.get_by_role("link", name="Attempt 1").click()
    tab.wait_for_selector(".choice.mistake")


def test_a_changed_mission_file_is_read_again(app):
    app.add("house-rule.crew")
    assert len(app.logbook()["faulty"]) == 1
    app.add("house-rule.toml")
    assert (app.logbook()["faulty"], app.logbook()["score"]) == ([], 1)


def test_a_correction_on_one_phone_reaches_the_score_on_another(phone, server):
    server.add("1.crew", "mission: 3\nresult: lost\n")
    server.add("2.crew", "mission: 3\nresult: won\n")
    tab = phone()
    tab.get_by_text("Won, score 2").wait_for()
    server.ask("edit", name="1.crew", changes={"distress_on": {"was": False, "now": True}})
    tab.get_by_text("Won, score 3, with distress").wait_for()


def test_a_skimmed_file_is_what_the_reader_reads():
    texts = [crewsolve.dumps(attempt) for attempt, _ in corpus("reviews", 12, "start")]
    texts += [sample(name) for name in ("lost.crew", "after-a-loss.crew")] + ["mission: 3\nresult: won\n"]
    for text in texts:
        assert skimmed(text) == loads_record(text), text
    lost = sample("lost.crew")
    assert [skimmed(text) for text in (lost + lost, lost + "won\n", lost.replace("R3", "R3 no"))] == [
        None
    ] * 3
