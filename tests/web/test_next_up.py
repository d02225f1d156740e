"""The first screen: the mission that is up, and the taps of a game night."""

from dataclasses import replace

import pytest

import crewsolve
from crewsolve.web.bots import distress_advice
from tests.browser import DESKTOP, SMALL, fits_sideways, is_uncovered, press
from tests.commands.support import objects, run, typed
from tests.web.direct import Refused
from tests.web.served import pick, saved, tap


def up(app, **body):
    return app.ask("logbook", **body)["up"]


def about(found):
    return {"game": found["mission"]["game"], "mission": found["mission"]["value"], "played": found["played"]}


def mark(app, game="planet-nine", **change):
    return app.ask("campaign/mark", **about(up(app, game=game)), **change)["up"]


def draw(app, game="planet-nine"):
    app.ask("campaign/draw", **about(up(app, game=game)))
    return up(app, game=game)


def standing(found):
    return found["mission"]["value"], found["attempt"], found["distress"]


def test_the_next_mission_follows_a_win_and_the_signal_counts_once(app):
    assert standing(up(app)) == (1, 1, "off")
    assert standing(mark(app, result="won")) == (2, 1, "off")
    assert standing(mark(app, distress=True)) == (2, 1, "on")
    assert (app.logbook()["score"], app.logbook()["going"]) == (1, [])
    assert standing(mark(app, result="lost")) == (2, 2, "paid")
    app.restart()
    assert standing(mark(app, result="won")) == (3, 1, "off")
    rows = objects(run("logbook", *app.path.glob("*.crew"), "--json"))
    assert app.logbook()["score"] == sum(row["score"] for row in rows) == 4


def test_two_phones_count_an_attempt_once_and_a_tap_that_differs_is_not_dropped(app):
    seen = about(up(app))
    for change in [{"distress": True}, {"result": "won"}] * 2:
        assert "clash" not in app.ask("campaign/mark", **seen, **change)
    assert "“Lost” for mission 1" in app.ask("campaign/mark", **seen, result="lost")["clash"]
    assert app.logbook()["score"] == 2
    app.ask("campaign/mark", **seen, result="lost", insist=True)
    assert [(row["title"], row["won"]) for row in app.logbook()["rows"]] == [
        ("Mission 1", True),
        ("Mission 1", False),
    ]


@pytest.mark.parametrize("result", ["won", "lost"])
def test_an_undo_counts_once_and_puts_aside_what_was_settled_for_the_next_attempt(app, result):
    mark(app, result="lost")
    before = mark(app, distress=True)
    last = mark(app, result=result)["last"]
    assert standing(last) == standing(before) == (1, 2, "on")
    draw(app)
    for _ in range(2):
        assert app.ask("campaign/undo", **about(before), result=result, sure=True) == {"up": before}
    assert (app.logbook()["going"], len(app.logbook()["discarded"])) == ([], 1)


def test_an_undo_asks_before_it_takes_what_may_be_another_phones_result(app):
    first, second = about(up(app)), about(mark(app, result="lost"))
    mark(app, result="won")
    assert "clash" not in app.ask("campaign/undo", **second, result="lost", sure=True)
    assert "“Won” for mission 1" in app.ask("campaign/undo", **second, result="won")["clash"]
    assert "clash" in app.ask("campaign/undo", **first, result="lost", sure=True)
    assert app.logbook()["score"] == 2
    app.ask("campaign/undo", **first, result="lost", insist=True)
    assert [(row["won"], row["score"]) for row in app.logbook()["rows"]] == [(True, 1)]


def test_the_missions_ahead_are_those_that_wins_lead_to(app):
    app.add("old.crew", "mission: 48\nresult: won\n\nmission: 46\nresult: lost\n")
    ahead = [mission["value"] for mission in up(app)["ahead"]]
    assert ahead == [mark(app, result="won")["mission"]["value"] for _ in ahead] == [47, 49, 50]


@pytest.mark.parametrize("is_counted_first", [False, True])
def test_an_attempt_that_is_being_entered_is_shown_and_counts_once(app, is_counted_first):
    if is_counted_first:
        name = mark(app, result="lost")["last"]["name"]
    else:
        name = app.ask("create", form={"mission": 1, "hands": [[]] * 4})["name"]
    assert up(app)["entering"] is None
    app.edit(name, hand0=["P1"])
    assert up(app)["entering"] == {"name": name, "title": "mission 1", "part": "hands"}
    if not is_counted_first:
        mark(app, result="lost")
    assert (app.logbook()["score"], app.form(name)["result"], up(app)["attempt"]) == (1, "lost", 2)
    assert mark(app, result="won")["entering"] is None


def test_each_game_has_its_own_campaign_at_the_same_table(app):
    app.add("old.crew", "mission: 7\nplayers: Ann, Ben\nresult: won\n")
    dive = mark(app, "deep-sea", result="won")
    assert (dive["mission"]["value"], dive["names"], dive["players"]) == (2, ["Ann", "Ben"], 2)
    assert "Tonoja" in app.text(dive["last"]["name"])
    assert up(app)["mission"]["game"] == "deep-sea"
    assert standing(up(app, game="planet-nine")) == (8, 1, "off")
    assert [app.ask("logbook", game=game)["score"] for game in ("planet-nine", "deep-sea")] == [1, 1]


@pytest.mark.parametrize(
    ("results", "number", "is_finished"),
    [("4 won, 5 won, 3 won", 6, False), ("9 won, 3 lost", 3, False), ("50 won", 50, True)],
)
def test_which_mission_is_up(app, results, number, is_finished):
    for place, result in enumerate(results.split(", ")):
        app.add(f"{place}.crew", "mission: {}\nresult: {}\n".format(*result.split()))
    assert (up(app)["mission"]["value"], up(app)["isFinished"]) == (number, is_finished)


def test_drawn_tasks_and_the_signal_go_into_the_attempt_whose_cards_are_entered(app):
    mark(app, "deep-sea", distress=True)
    coming = draw(app, "deep-sea")
    form = {"game": "deep-sea", "mission": 1, "hands": [[]] * 4}
    other = app.ask("create", form=form | {"mission": 2}, begun=coming["begun"])["name"]
    name = app.ask("create", form=form, begun=coming["begun"])["name"]
    tasks = [task["card"] for task in app.form(name)["tasks"]]
    assert other != name == coming["begun"]
    assert (tasks, app.form(name)["distress_on"]) == ([task["card"] for task in coming["tasks"]], True)


def test_a_result_goes_to_the_game_that_one_hand_is_following_and_keeps_its_signal(app):
    form = {"mission": 1, "hands": [[]] * 4, "seat": 0}
    name = app.ask("create", form=form, begun=mark(app, distress=True)["begun"])["name"]
    app.edit(name, hand0=["P1"])
    assert (standing(up(app)), len(app.logbook()["going"])) == ((1, 1, "on"), 1)
    with pytest.raises(Refused, match="handed out"):
        draw(app)
    assert standing(mark(app, result="won")) == (2, 1, "off")
    assert (app.logbook()["score"], app.logbook()["going"], app.form(name)["hands"][0]) == (2, [], ["P1"])


@pytest.mark.parametrize(
    ("plain", "helped", "repays"),
    [
        (0.8, None, "no"),
        (0.3, 0.2, "no"),
        (0.2, None, "unclear"),
        (0.2, 0.5, "yes"),
        (0.4, 0.5, "no"),
        (1 / 3, 0.5, "unclear"),
    ],
)
def test_the_signal_repays_if_it_saves_more_than_an_attempt(plain, helped, repays):
    def row(share):
        return share and {"share": share, "low": share - 0.02, "high": share + 0.02, "attempts": 1 / share}

    advice = distress_advice(row(plain), row(helped))
    assert (advice["repays"], "no better" in advice["words"]) == (repays, bool(helped and helped <= plain))


@pytest.mark.also_on_site
@pytest.mark.parametrize("size", [SMALL, DESKTOP])
def test_a_game_night_is_a_tap_for_each_result_and_cards_come_later(phone, server, size):
    tab = phone(size=size)
    tab.get_by_role("link", name="Change mission or players").click()
    tab.get_by_role("combobox", name="Mission").select_option(label="Mission 3")
    pick(tab, "Players", "3")
    press(tab, "Save")
    tab.get_by_text("these tasks come first").wait_for()
    assert "3 bots take" in tab.get_by_role("region", name="The campaign").inner_text()
    tab.evaluate("scrollTo(0, 0)")
    assert all(is_uncovered(tab.get_by_role("button", name=name)) for name in ("Won", "Lost", "Distress"))
    press(tab, "Won")
    tab.get_by_role("heading", name="Mission 4", level=1).wait_for()
    press(tab, "Undo this result")
    tab.get_by_role("heading", name="Mission 3", level=1).wait_for()
    press(tab, "Distress signal")
    tab.get_by_role("button", name="Distress signal", pressed=True).wait_for()
    press(tab, "Lost")
    tab.get_by_text("Not won, score 2, with distress").wait_for()
    assert (tab.locator(".way .column").count(), fits_sideways(tab)) == (50, True)
    tab.get_by_role("link", name="Add the cards").click()
    tap(tab, "P1")
    saved(tab)
    assert all(words in server.only_file().read_text() for words in ("North: P1", "result: lost"))


def test_a_night_without_the_server_waits_on_the_phone_and_a_clash_is_asked_about(phone, server):
    tab = phone(size=SMALL)
    tab.get_by_text("Attempt 1").wait_for()
    tab.route("**/api/**", lambda route: route.abort())
    for name in "Won", "Won", "Undo this result", "Distress signal", "Lost", "Lost":
        press(tab, name)
    tab.get_by_text("4 taps wait on this phone").wait_for()
    assert (tab.inner_text("h1"), tab.inner_text(".standing")) == ("Mission 2", "Attempt 3")
    assert is_uncovered(tab.get_by_role("button", name="Lost"))
    for played, result in enumerate(["won", "won"]):  # Another phone has no signal, and a wrong tap.
        server.ask("campaign/mark", game="planet-nine", mission=played + 1, played=played, result=result)
    tab.unroute("**/api/**")
    tab.reload()
    tab.get_by_text("“Lost” for mission 2").wait_for()
    press(tab, "Count it anyway")
    tab.get_by_text("Not won, score 2").wait_for()
    rows = server.ask("logbook").json()["rows"]
    assert [(row["score"], row["distress"]) for row in rows] == [(1, False), (2, True), (2, False)]


def test_an_undo_holds_wherever_its_result_has_got_to(phone, server):
    tab, held = phone(size=DESKTOP), []
    tab.route("**/campaign/mark", lambda route: held.append((route, route.fetch())))

    def counted_and_undone():
        """The server has the result, and its answer is still on the way."""
        press(tab, "Won")
        while not held:
            tab.wait_for_timeout(10)
        press(tab, "Undo this result")
        assert tab.inner_text("h1") == "Mission 1"
        return held.pop()

    def settled():
        tab.wait_for_function("() => localStorage.taps === '[]'")
        return tab.inner_text("h1"), server.ask("logbook").json()["score"]

    route, answer = counted_and_undone()
    route.fulfill(response=answer)
    assert settled() == ("Mission 1", 0)
    counted_and_undone()[0].abort()
    press(tab, "Undo it anyway")
    assert settled() == ("Mission 1", 0)
    tab.unroute("**/campaign/mark")
    press(tab, "Won")
    assert settled() == ("Mission 2", 1)
    tab.route("**/api/**", lambda route: route.abort())
    for name in "Undo this result", "Lost":
        press(tab, name)
    assert (tab.inner_text("h1"), tab.inner_text(".standing")) == ("Mission 1", "Attempt 2")
    tab.unroute("**/api/**")
    assert settled() == ("Mission 1", 1)


@pytest.mark.parametrize("size", [SMALL, DESKTOP])
def test_a_recurring_slip_is_a_lesson_whose_example_opens_the_board(phone, server, size):
    slip = replace(
        crewsolve.loads(typed("West: G4", "tricks:\n G9 G1 G4 G8")), players=("A", "B", "Cleo", "D")
    )
    for name in "1.crew", "2.crew":
        server.add(name, crewsolve.dumps(slip))
    tab = phone(size=size)
    lessons = tab.get_by_role("group", name="Cleo")
    lessons.get_by_text("Waiting with a task card").click()
    assert fits_sideways(tab)
    lessons.get_by_role("link", name="attempt 2").click()
    assert "green 4, by Cleo" in tab.inner_text(".tray .caption")
