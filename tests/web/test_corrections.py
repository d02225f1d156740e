"""Whatever is stored can be seen and changed. In a browser against the real server."""

from dataclasses import replace

import crewsolve
from crewsolve.formats.files import loads_entries
from tests.browser import SMALL, double_tap, press
from tests.web.served import EXAMPLES, begin, marked, open_part, pick, sample, saved, type_cards

LOST = crewsolve.load(EXAMPLES / "lost.crew")


def editing(phone, server, text, part, **options):
    tab = phone(f"enter/{server.add('a.crew', text)}?part={part}", **options)
    saved(tab)
    return tab


def form(server):
    return server.ask("entry", name=server.only_file().name).json()["form"]


def trick(tab, number):
    return tab.get_by_role("group", name=f"Trick {number}", exact=True)


def test_a_wrong_commander_goes_when_rocket_4_is_placed_or_else_stays_in_view(phone, server):
    tab = phone(size=SMALL)
    begin(tab, 3, hands="Left over")
    question, keypad = tab.get_by_role("group", name="Who was the commander?"), tab.locator(".dock")
    assert question.bounding_box()["y"] + question.bounding_box()["height"] < keypad.bounding_box()["y"]
    pick(tab, "Who was the commander?", "West")
    type_cards(tab, "R4")
    assert form(server)["commander"] is None
    tab.keyboard.press("Backspace")
    saved(tab)
    assert form(server)["commander"] == 3
    tab = editing(phone, server, "commander: West\n" + sample("lost.crew"), "hands")
    press(tab.get_by_role("group", name="Who was the commander?"), "West", pressed=True)
    saved(tab)
    assert crewsolve.load(server.folder / "a.crew") == LOST


def test_played_by_goes_with_its_card_and_a_trick_can_be_inserted_or_removed(phone, server):
    text = crewsolve.dumps(LOST.with_plays(LOST.plays[:4] + LOST.plays[8:])) + "played: North P3\n"
    tab = editing(phone, server, text, "tricks")
    press(trick(tab, 1), "pink 3")
    type_cards(tab, "?")
    assert form(server)["played"] == {}
    press(trick(tab, 1), "unknown card")
    type_cards(tab, "P3")
    press(trick(tab, 2), "green 6")
    press(tab, "Insert a trick before")
    type_cards(tab, LOST.plays[4:8])
    assert crewsolve.load(server.only_file()) == LOST
    press(trick(tab, 2), "yellow 6")
    press(tab, "Remove this card")
    type_cards(tab, "Y6")
    press(trick(tab, 4), "yellow 7")
    press(tab, "Remove this trick")
    saved(tab)
    assert crewsolve.load(server.only_file()).plays == LOST.plays[:12]


def test_after_the_mission_is_changed_its_tasks_are_in_view_and_its_tokens_are_gone(phone, server):
    tab = editing(phone, server, sample("lost.crew"), "setup")
    tab.get_by_role("combobox", name="Mission").select_option(label="Mission 9")
    open_part(tab, "Tasks")
    saved(tab)
    assert [task.get("token") for task in form(server)["tasks"]] == [None, None]
    for name, card in ("South", "yellow 3"), ("West", "yellow 7"):
        press(tab, name, exact=True)
        press(tab, f"Remove task {card}")
    saved(tab)
    assert crewsolve.load(server.only_file()).rules.number == 9
    for _ in range(3):
        press(tab, "Undo")
    saved(tab)
    assert crewsolve.load(server.only_file()) == LOST


def test_a_card_is_removed_from_a_whole_record_and_from_an_endgame(phone, server):
    for text, card, held in (sample("lost.crew"), "pink 3", 9), (sample("endgame.crew"), "pink 9", 1):
        tab = editing(phone, server, text, "hands")
        press(tab, f"Remove {card}")
        saved(tab)
        assert len(form(server)["hands"][0]) == held == tab.locator(".row.aimed .card").count()
        press(tab, "Undo")
        saved(tab)
        assert (tab.inner_text(".dock .trouble"), server.only_file().read_text().split()) == (
            "",
            text.split(),
        )
    press(tab, "Tricks")
    press(tab, "Next: Review")
    tab.get_by_text("It can be won").wait_for()
    assert "crewsolve" not in tab.get_by_text("Read as:").inner_text()
    tab.click('[data-choice="P1"][data-mark="doomed"]')
    tab.get_by_role("button", name="Your line").wait_for()
    tab.keyboard.press("Home")
    assert (tab.locator(".played .card").count(), tab.locator(".tricks tbody tr").count()) == (0, 1)


def test_the_number_of_players_is_changed_and_changed_back(phone, server):
    tab = editing(phone, server, sample("lost.crew"), "setup")
    for players, seats in (5, 5), (2, 3):
        pick(tab, "Players", str(players))
        saved(tab)
        assert (len(form(server)["hands"]), tab.inner_text(".dock .trouble")) == (seats, "")
    press(tab, "Undo")
    press(tab, "Undo")
    saved(tab)
    assert crewsolve.load(server.only_file()) == LOST


def test_a_reload_keeps_the_aim_and_a_new_attempt_has_nothing_to_undo(phone, server):
    tab = phone()
    begin(tab, 3)
    type_cards(tab, "P3")
    tab.reload()
    saved(tab)
    type_cards(tab, "B2")
    assert form(server)["hands"][0] == ["P3", "B2"]
    server.only_file().unlink()
    tab.get_by_role("link", name="Logbook").click()
    begin(tab, 3)
    assert tab.get_by_role("button", name="Undo").is_disabled()


def test_only_mine_takes_the_cards_still_held(phone, server):
    tab, position = phone("new?hands=own&mission=3"), LOST.with_plays(LOST.plays[:8])
    pick(tab, "Your cards", "Those still held")
    press(tab, "Start")
    saved(tab)
    type_cards(tab, sorted(crewsolve.Game(position).hands[0]))
    pick(tab, "Who was the commander?", "South")
    open_part(tab, "Tasks")
    type_cards(tab, "Y3 Y7 Y7 Y3")
    type_cards(tab, LOST.plays[:12])  # The last trick takes a card out of the hand.
    view = crewsolve.Game(LOST.with_plays(LOST.plays[:12])).view(0)
    assert replace(loads_entries(server.only_file().read_text())[0].view, id=None) == view


def test_a_double_tap_enters_or_removes_one_card(phone, server):
    tab = editing(phone, server, crewsolve.dumps(LOST.with_plays([])), "tricks")
    double_tap(tab, tab.locator('[data-key="?"]'))
    open_part(tab, "Hands")
    double_tap(tab, tab.get_by_role("button", name="Remove pink 3"))
    saved(tab)
    assert (form(server)["tricks"][0]["cards"], len(form(server)["hands"][0])) == (["?"], 9)


def test_taps_wait_through_a_closed_tab_and_a_new_secret(browser, server):
    name = server.ask("create", form={"mission": 1, "hands": [[]] * 4}).json()["name"]
    with browser.new_context() as phone:
        # Before the page loads, since on a busy machine a later route may miss the first tap.
        phone.route("**/api/edit", lambda route: route.fulfill(status=403, body="Scan the code."))
        tab = phone.new_page()
        tab.goto(f"{server.url}#/enter/{name}")
        saved(tab)
        tab.keyboard.type("p12")
        tab.locator(".dock").get_by_text("2 taps wait on this phone. Scan the code.").wait_for()
        tab.close()
        tab = phone.new_page()
        tab.goto(server.url)
        tab.get_by_text("2 taps wait").wait_for()
        phone.unroute("**/api/edit")
        tab.get_by_text("taps wait").wait_for(state="detached")
        tab.wait_for_function("() => localStorage.taps === '[]'")
    assert form(server)["hands"][0] == ["P1", "P2"]


def test_a_stored_file_with_a_fault_is_mended_as_text(phone, server):
    server.add("evening.crew", sample("lost.crew") + "\n" + sample("doomed.crew").replace("R3", "R7"))
    tab = phone(size=SMALL)
    tab.get_by_role("link", name="evening.crew:2").click()
    press(tab, "Mend it")
    line = tab.get_by_role("textbox").evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)")
    tab.keyboard.insert_text(line.replace("R7", "R3"))
    tab.get_by_text("Attempt 2: Mission 15").wait_for()
    tab.reload()  # What is typed is kept.
    tab.get_by_text("Attempt 2: Mission 15").wait_for()
    press(tab, "Save and review")
    tab.get_by_text("in 2 attempts").wait_for()
    assert "\\n" not in tab.inner_text("main")


def test_a_doubtful_line_is_made_a_remark_before_saving(phone, server):
    tab, doubtful = phone("text"), "East swears that he saw an R7"
    tab.get_by_role("textbox").fill(sample("lost.crew").replace("tricks:", f"{doubtful}\ntricks:"))
    press(tab, "Make it a remark")
    tab.get_by_text("As it is read").wait_for()
    press(tab, "Save and review")
    marked(tab)
    assert (crewsolve.load(server.only_file()), f"# {doubtful}" in server.only_file().read_text()) == (
        LOST,
        True,
    )
