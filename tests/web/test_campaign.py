"""The logbook and the missions."""

import pytest

from tests.browser import DESKTOP, SMALL, fits_sideways, press
from tests.commands.support import objects, run
from tests.web.served import EXAMPLES, begin, marked, open_part, pick, saved


@pytest.mark.also_on_site
def test_the_logbook_agrees_with_the_command_and_leads_to_each_attempt(phone, server):
    lost = (EXAMPLES / "lost.crew").read_text()
    server.add("try-2.crew", lost)
    server.add("try-10.crew", "mission: 3\nresult: won\ndistress: on\n")
    server.add("try-1.crew", "mission: 3\nresult: lost\n")
    (row,) = objects(run("logbook", *sorted(server.folder.iterdir()), "--json", "--samples", 0))
    server.add("<b>broken.crew", lost.replace("R3", "R7"))
    tab = phone(size=SMALL)
    tab.get_by_text(f"Won, score {row['score']}, with distress").wait_for()
    tab.get_by_text("The crew", exact=True).wait_for()
    titles = [title.split(":")[0] for title in tab.locator(".list b").all_inner_texts()]
    assert titles == ["<b>broken.crew", "Won", "Lost in the play", "Lost, with no tricks entered"]
    assert (row["score"], "line 5" in tab.inner_text("main"), fits_sideways(tab)) == (4, True, True)
    tab.get_by_role("link", name="Attempt 2").click()
    marked(tab)
    tab.go_back()
    tab.get_by_text("Could we have won").wait_for()


def test_one_hand_counts_in_the_logbook_and_an_edit_keeps_its_result(server):
    told = "date: 2021-03-04\nresult: won\ndistress: on\n"
    name = server.add("mine.crew", told + (EXAMPLES / "my-hand.crew").read_text())
    was = server.ask("entry", name=name).json()["form"]["radio"]
    server.ask("edit", name=name, changes={"radio": {"was": was, "now": []}})
    (row,) = objects(run("logbook", server.only_file(), "--json"))
    (shown,) = server.ask("logbook").json()["rows"]
    assert (shown["won"], shown["score"]) == (row["won"], row["score"]) == (True, 2)
    assert told in server.only_file().read_text()
    assert "radio" not in server.only_file().read_text()


def test_a_bare_result_counts_and_a_discarded_attempt_is_kept_aside(phone, server):
    tab = phone()
    begin(tab, 9)
    open_part(tab, "More")
    pick(tab, "Result, if the tricks do not show it", "Won")
    saved(tab)
    press(tab, "Next: Done")
    tab.get_by_role("link", name="Attempt 1").click()
    assert objects(run("logbook", server.only_file(), "--json"))[0]["won"]
    open_part(tab, "Setup")
    press(tab, "Discard")
    tab.get_by_text("The logbook is empty").wait_for()
    assert "result: won" in server.only_file("discarded").read_text()


def test_each_mission_has_its_rules_and_difficulty(phone, server):
    server.add("house-rule.toml")
    tab = phone("missions", DESKTOP)
    tab.wait_for_selector(".list a")
    assert tab.locator(".list a").count() == 51
    tab.locator(".list a").nth(43).click()
    tab.get_by_text("with every rocket, in rising order.").wait_for()
    assert [row.split()[0] for row in tab.locator(".shares tbody tr").all_inner_texts()] == list("2345")
    assert all(share.endswith("%") for share in tab.locator(".meter").all_inner_texts())
    tab.get_by_role("link", name="Practise it").click()
    assert tab.get_by_role("combobox", name="Mission").locator("option:checked").inner_text() == "Mission 44"
