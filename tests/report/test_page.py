"""The page, in headless Chromium."""

import json
import shutil
from dataclasses import replace

import pytest

from crewsolve.analysis.solve.moves import Positions
from crewsolve.formats.files import loads
from crewsolve.model.cards import Card
from crewsolve.report.page.document import Line, Section, render_page
from crewsolve.support.deadline import Deadline
from tests.commands.support import corpus, run, typed
from tests.optional import need, unavailable

# North must win G5 before G4, and leads G6. South gives G4.
PLAYED = loads(typed("North: G5(1) G4(2)", "tricks:\n G2 G1 G7 G8\n B1 B9 B3 B2\n G6 Y3 G4 Y2\n G3 B4 G5 Y4"))
MISTAKE = 10
MARKUP = '</script><img src=x onerror="window.hacked=1"><b>&amp;{{7*7}}'


@pytest.fixture(scope="module")
def browser():
    need("playwright")
    from playwright.sync_api import sync_playwright

    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not path:
        unavailable("Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a page, and afterwards checks that it raised no error and asked for nothing."""
    tabs, problems = [], []

    def opened(html, width=1200, **options):
        file = tmp_path / "page.html"
        file.write_text(html, encoding="utf-8")
        tab = browser.new_page(viewport={"width": width, "height": 900}, **options)
        tab.on("pageerror", lambda error: problems.append(error))
        tab.on("console", lambda message: problems.append(message.text))
        tab.on("request", lambda request: request.url == file.as_uri() or problems.append(request.url))
        tab.goto(file.as_uri())
        tabs.append(tab)
        return tab

    yield opened
    for tab in tabs:
        tab.close()
    assert problems == []


def review_page(attempt=PLAYED, text="South's G4 lost it.", **options):
    win = Positions(attempt, Deadline()).solution(attempt.plays[:MISTAKE])
    shares = {MISTAKE: {Card.G5: 0.9, Card.G4: 0.004}}
    played = Line("As played", attempt, MISTAKE, MISTAKE, notes={MISTAKE: text}, shares=shares)
    lines = [played, Line("Winning line", win, MISTAKE)]
    return render_page(text, [text], lines, [Section(text, [text], [text], [[text]])], **options)


def step(tab):
    return int(tab.inner_text("#counter").splitlines()[1].split()[0])


def on_table(tab):
    return [card.get_attribute("data-card") for card in tab.locator(".played[data-card]").all()]


def marks(tab):
    return {
        card.get_attribute("data-card"): card.get_attribute("data-mark")
        for card in tab.locator("[data-mark]").all()
    }


def test_the_page_opens_at_the_losing_card_with_marks_and_shares(visit):
    tab = visit(review_page())
    assert (step(tab), on_table(tab)) == (MISTAKE, ["G6", "Y3"])
    assert marks(tab) == {"G5": "winnable", "G4": "doomed"}
    assert tab.get_attribute(".hand .mistake", "data-card") == "G4"
    assert tab.locator(".share").all_inner_texts() == ["<1%", "90%"]
    assert tab.get_by_role("img", name="green 5, task card, keeps the win").is_visible()
    assert tab.get_attribute("[data-card=G5] use", "href") == "#G"
    tab.click("#forward")
    assert set(marks(tab).values()) == {"doomed"}
    assert not tab.is_visible("#note")


def test_buttons_keys_and_the_list_of_tricks_step(visit):
    tab = visit(review_page())
    for button, expected in [("forward", 11), ("back", 10), ("first", 0), ("last", 16)]:
        tab.click(f"#{button}")
        assert step(tab) == expected
    assert "lost in trick 3: task G4 was done before task G5" in tab.inner_text("#story")
    keys = ["ArrowRight", "ArrowLeft", "Shift+ArrowLeft", "Home", "ArrowLeft", "Shift+ArrowRight", "End"]
    for key, expected in zip(keys, [16, 15, 12, 0, 0, 4, 16], strict=True):
        tab.keyboard.press(key)
        assert step(tab) == expected
    tab.get_by_role("button", name="blue 9, wins the trick").click()
    assert (step(tab), on_table(tab), list(marks(tab))) == (5, ["B1"], ["B6", "B9"])


def test_the_switch_goes_to_where_the_lines_part(visit):
    tab = visit(review_page())
    tab.click("#last")
    tab.get_by_role("button", name="Winning line").click()
    assert (step(tab), tab.get_attribute(".hand .next", "data-card")) == (MISTAKE, "G5")
    assert tab.locator(".record:visible h2").all_inner_texts() == ["Winning line"]
    tab.click("#last")
    assert "The mission is won" in tab.inner_text("#story")
    assert (tab.locator(".chip.task.done").count(), marks(tab)) == (2, {})
    tab.keyboard.press("Home")
    tab.keyboard.press("s")
    assert (step(tab), tab.inner_text("#switch [aria-pressed=true]")) == (0, "As played")


def test_cards_that_there_was_no_time_for_are_marked_unknown(visit):
    tab = visit(review_page(timeout=0))
    assert marks(tab) == {"G5": "unknown", "G4": "unknown"}
    assert tab.is_visible("#key-unknown")


def test_markup_stays_text(visit):
    tab = visit(review_page(replace(PLAYED, players=("North", "East", MARKUP, "<!--<script>")), MARKUP), 360)
    assert tab.locator(".name").all_text_contents()[2:] == [MARKUP, "<!--<script>"]
    for place in ["h1", ".headline", "#next", "#note", ".extra h2", ".extra td", ".tricks thead"]:
        assert MARKUP in tab.text_content(place)
    assert tab.locator("img").count() == 0
    assert tab.evaluate("[window.hacked ?? 0, document.documentElement.scrollWidth]") == [0, 360]


@pytest.mark.parametrize(("players", "down"), [(2, 7), (3, 0), (5, 0)])
def test_a_whole_deal_fits_a_phone(visit, tmp_path, players, down):
    deal = run("deal", "--mission", 49, "--players", players, "--seed", 2).stdout
    run("solve", "--html", tmp_path / "solved.html", stdin=deal)
    tab = visit((tmp_path / "solved.html").read_text(encoding="utf-8"), 320, color_scheme="dark")
    assert (tab.locator(".hand .card").count(), tab.locator(".card.down").count()) == (40, down)
    assert tab.evaluate("document.documentElement.scrollWidth") == 320


def test_a_doomed_deal_is_shown_without_a_line(visit, tmp_path):
    deal = json.loads(corpus("distress")[0])
    run("solve", "--html", tmp_path / "solved.html", stdin=json.dumps(deal))
    tab = visit((tmp_path / "solved.html").read_text(encoding="utf-8"))
    assert (tab.inner_text("h1"), set(marks(tab).values())) == ("Doomed", {"doomed"})
    assert not tab.is_visible("#controls")


def test_without_scripts_the_hands_and_both_lines_can_be_read(visit):
    tab = visit(review_page(), java_script_enabled=False)
    assert tab.locator(".record:visible h2").all_inner_texts() == ["As played", "Winning line"]
    assert "North: P2 P6 B6" in tab.inner_text("main")
