"""What only the static site does, in a browser."""

import shutil
from zipfile import ZipFile

import pytest

import crewsolve
from tests.browser import SMALL, UNHURRIED, fits_sideways, press
from tests.commands.support import run
from tests.static_site.hosted import until
from tests.web.served import EXAMPLES, begin, marked, saved, tap, type_cards

LOST = crewsolve.load(EXAMPLES / "lost.crew")
# Calls the transport as the screens do, and gives the status and the answer.
ASK = """async ([files, route, body]) => {
  const { status, text } = await (await import(`${files}transport.js`)).send(route, JSON.stringify(body));
  return [status, JSON.parse(text)];
}"""
# Lists what becomes of each review that the worker is given.
NOTE_REVIEWS = """() => {
  const { postMessage } = Worker.prototype;
  window.reviews = [];
  Worker.prototype.postMessage = function (job) {
    if (job.route === "review") {
      const place = reviews.push("running") - 1;
      const note = ({ data }) => (reviews[place] = data.response.stopped ? "stopped" : "finished");
      this.addEventListener("message", note, { once: true });
    }
    postMessage.call(this, job);
  };
}"""


def enter_the_loss(tab):
    begin(tab, 3)
    type_cards(tab, [card for hand in LOST.hands[:3] for card in sorted(hand)])
    tap(tab, "Y3 Y7 Y7 Y3")
    type_cards(tab, LOST.plays)
    press(tab, "Next: Review")
    marked(tab)


def second_tab(server, tab, address=""):
    """In the same browser."""
    with tab.context.expect_page() as opened:
        tab.evaluate("url => { open(url, '_blank', 'noopener') }", f"{server.url}#/{address}")
    opened.value.add_init_script(UNHURRIED)
    return opened.value


def test_offline_a_loss_is_entered_and_reviewed(phone, server):
    until(tab := phone(), "offline")
    server.host.stop()
    tab.context.set_offline(True)
    tab.reload()
    enter_the_loss(tab)
    assert "trick 2" in tab.inner_text("h1")
    assert crewsolve.load(server.only_file()) == LOST


@pytest.mark.parametrize("stalls", [False, True])
def test_a_first_download_that_breaks_off_is_finished_without_a_reload(phone, server, stalls):
    server.host.hitches, server.host.stalls = ["licences.txt"] * (1 if stalls else 3), stalls
    until(tab := phone(), "offline")
    assert server.host.hitches == []
    server.host.stop()
    tab.reload()
    until(tab, "engines")


def test_a_practice_game_is_played_with_a_hint_and_outlasts_a_reload(phone, server):
    seed = next(seed for seed in range(99) if crewsolve.deal(9, seed=seed).commander == 0)
    tab = phone(f"practice?mission=9&seed={seed}")
    press(tab, "Deal")
    press(tab, "Hint")
    card = tab.get_attribute(".choice.best", "data-choice")
    tab.click(".choice.best")
    tab.wait_for_selector(".story:has-text('trick 1')")
    tab.reload()
    tab.wait_for_selector(".story:has-text('trick 1')")
    plays = crewsolve.load(server.only_file("practice")).plays
    assert (plays[0].name, len(plays) >= 4) == (card, True)


def test_the_first_screens_take_taps_while_the_engines_load(phone, server):
    server.host.held_back = "pyodide.asm.wasm"
    tab = phone(size=SMALL)
    tab.get_by_role("link", name="Enter an attempt").click()
    tab.get_by_label("Mission").select_option(label="Mission 47")
    tab.wait_for_function("() => document.querySelector('[role=progressbar]').ariaValueNow > 30")
    assert (tab.get_by_role("progressbar").is_visible(), fits_sideways(tab)) == (True, True)
    press(tab, "Start")
    server.host.release.set()
    saved(tab)
    assert "mission: 47" in server.only_file().read_text()


def test_a_campaign_is_exported_cleared_and_imported(phone, server, tmp_path):
    for name in "lost.crew", "house-rule.crew", "house-rule.toml":
        server.add(name)
    tab = phone()
    before = server.texts()
    press(tab, "Share and back up")
    with tab.expect_download() as download:
        press(tab, "Export a zip")
    ZipFile(exported := download.value.path()).extractall(tmp_path / "unpacked")
    assert "yellow 4" in run("review", tmp_path / "unpacked" / "lost.crew", "--samples", 0).stdout

    origin = tab.evaluate("origin")
    tab.context.new_cdp_session(tab).send(
        "Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"}
    )
    tab.keyboard.press("Escape")
    tab.get_by_text("The logbook is empty").wait_for()  # Even without a reload.
    press(tab, "Share and back up")
    with tab.expect_file_chooser() as chooser:
        press(tab, "Import a zip")
    chooser.value.set_files(exported)
    tab.get_by_text("Added 3 files.").wait_for()
    tab.get_by_text("The logbook is empty").wait_for(state="detached")
    assert server.texts() == before


def test_a_link_holds_the_attempt_and_the_position(phone, server):
    marked(sender := phone(f"board/{server.add('lost.crew')}"))
    sender.keyboard.press("ArrowLeft")
    step = sender.get_attribute(".counter", "data-step")
    press(sender, "Share and back up")
    receiver = phone(sender.get_by_label("The link").input_value().partition("#/")[2])
    marked(receiver)
    assert receiver.get_attribute(".counter", "data-step") == step
    assert crewsolve.load(server.only_file("shared")) == LOST
    assert not list(server.folder.glob("*.crew"))
    press(receiver, "Share and back up")
    press(receiver, "Add it to my campaign")
    receiver.get_by_text("It is in your campaign now.").wait_for()
    assert crewsolve.load(server.only_file()) == LOST


def test_two_tabs_lose_none_of_each_other_s_saves(phone, server):
    tabs = [first := phone(), second_tab(server, first)]
    one = f"({ASK})([files, 'create', {{form: {{mission: 1, hands: [[], [], []]}}}}])"
    create = f"(files) => {{ window.made = Promise.all([...Array(15)].map(() => {one})) }}"
    for tab in tabs:
        until(tab, "engines")
    for tab in tabs:
        tab.evaluate(create, server.host.files)
    names = [answer["name"] for tab in tabs for _, answer in tab.evaluate("made")]
    assert sorted(names) == sorted(server.texts())
    assert len(names) == 30


def test_full_and_refused_storage_are_said(phone, server):
    (tab := phone()).goto(f"{server.host.files}python/licences.txt")
    session, origin = tab.context.new_cdp_session(tab), tab.evaluate("origin")
    session.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"})
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    tab.goto(f"{server.url}#/new?mission=3")
    until(tab, "engines")
    press(tab, "Start")
    tab.get_by_text("storage is full").wait_for()
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    press(tab, "Start")
    saved(tab)
    assert len(server.texts()) == 1
    tab.get_by_role("link", name="Logbook").click()
    tab.get_by_text("would not promise to keep").wait_for()  # As Chromium treats a site that is new to it.


def test_a_tap_goes_before_thought_and_leaving_stops_it(phone, server):
    """Its review has to go through every draw, which takes a minute."""
    name = server.add("a.crew", crewsolve.dumps(crewsolve.deal(12, players=3)))
    until(tab := phone("practice"), "engines")
    tab.evaluate(NOTE_REVIEWS)
    tab.goto(f"{server.url}#/board/{name}")
    tab.wait_for_function("() => reviews.length == 1")
    assert tab.evaluate(ASK, [server.host.files, "last-table", {}])[0] == 200
    tab.wait_for_function("() => reviews.length == 2")
    tab.get_by_role("link", name="Missions").click()
    tab.wait_for_function("() => reviews[1] != 'running'")
    tab.evaluate(ASK, [server.host.files, "puzzle/own", {}])  # It would wait behind a third.
    assert tab.evaluate("reviews") == ["stopped", "stopped"]


def test_an_update_waits_for_the_other_tabs_and_keeps_the_campaign(phone, server, tmp_path):
    server.add("lost.crew")
    until(tab := phone(), "offline")
    old, other = server.host.files, second_tab(server, tab)
    (folder,) = shutil.copytree(server.host.site, tmp_path / "newer").glob("v-*")
    for name in "index.html", "service-worker.js":
        (folder.parent / name).write_text((folder.parent / name).read_text().replace(folder.name, "v-newer"))
    folder.rename(folder.with_name("v-newer"))
    server.host.site, fetched = folder.parent, []
    tab.on("request", lambda request: fetched.append(request.url))

    tab.reload()  # The host has the old files no more.
    tab.get_by_text("A new version is ready.").wait_for()
    assert {url for url in fetched if url.startswith(f"{server.url}v-") and not url.startswith(old)} == set()
    assert f"{old}app.js" in fetched
    press(tab, "Update")
    tab.get_by_text("Close this app's other tabs first.").wait_for()
    other.close()
    with tab.expect_navigation():
        press(tab, "Update")
    tab.wait_for_selector(".score")
    assert list(server.texts()) == ["lost.crew"]
    assert all("v-newer" in url for url in tab.evaluate("[...document.scripts].map((each) => each.src)"))
    assert [name.split()[-1] for name in tab.evaluate("caches.keys()")] == ["v-newer"]
