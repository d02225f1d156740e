"""The saved page, in headless Chromium."""

import json
from dataclasses import replace

import pytest

import crewsolve
from crewsolve.analysis.solve.moves import Positions
from crewsolve.commands.saved_page import write_page
from crewsolve.formats.files import load, loads
from crewsolve.model.cards import Card
from crewsolve.model.game import Game
from crewsolve.report.page.content import Line, Page, Point, Section
from crewsolve.report.review.page import review_page
from crewsolve.support.deadline import Deadline
from tests.browser import (
    DESKTOP,
    SMALL,
    chromium,
    fits_sideways,
    marks,
    new_tab,
    on_table,
    press,
    step,
    values,
)
from tests.commands.support import corpus, run, typed
from tests.test_docs import ROOT

# North must win G5 before G4, and leads G6. South gives G4.
PLAYED = loads(typed("North: G5(1) G4(2)", "tricks:\n G2 G1 G7 G8\n B1 B9 B3 B2\n G6 Y3 G4 Y2\n G3 B4 G5 Y4"))
MISTAKE = 10
MARKUP = '</script><img src=x onerror="window.hacked=1"><b>&amp;{{7*7}}'
EXAMPLES = ROOT / "examples"


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def file(tmp_path):
    return tmp_path / "page.html"


@pytest.fixture
def visit(browser, file):
    """Opens the file, with this page if one is given. Afterwards checks that it had no error or request."""
    tabs, problems = [], []

    def opened(page=None, size=DESKTOP, seconds=10, **options):
        if page:
            write_page(page, file, seconds)
        tabs.append(new_tab(browser, size, problems, file.as_uri(), **options))
        tabs[-1].goto(file.as_uri())
        return tabs[-1]

    yield opened
    for tab in tabs:
        tab.close()
    assert problems == []


def lost_page(attempt=PLAYED, text="South's G4 lost it."):
    win = Positions(attempt, Deadline()).solution(attempt.plays[:MISTAKE])
    shares = {MISTAKE: {Card.G5: 0.9, Card.G4: 0.004}}
    played = Line("As played", attempt, MISTAKE, MISTAKE, notes={MISTAKE: text}, shares=shares)
    curve = [Point(0, 1, 0.8), Point(4, 2, 0.5, 0.8, text), Point(MISTAKE, 3, 0.9), Point(11, 3, 0)]
    sections = [Section(text, [text], [text], [[text]])]
    return Page(text, [text], [played, Line("Winning line", win, MISTAKE)], sections, curve=curve)


def test_the_page_opens_at_the_losing_card_with_marks_and_shares(visit):
    tab = visit(lost_page())
    assert (step(tab), on_table(tab)) == (MISTAKE, ["G6", "Y3"])
    assert marks(tab) == {"G5": "winnable", "G4": "doomed"}
    assert tab.get_attribute(".choice.mistake", "data-choice") == "G4"
    assert tab.locator(".share").all_inner_texts() == ["<1%", "90%"]
    assert tab.get_by_role("button", name="green 5, keeps the open-hand win, 90% chance").is_visible()
    assert len({values(tab, f".hand .{suit} path", "d")[0] for suit in "PBGYR"}) == 5
    press(tab, "Next card")
    assert set(marks(tab).values()) == {"doomed"}


def test_buttons_keys_the_curve_and_the_list_of_tricks_step(visit):
    tab = visit(lost_page())
    for button, expected in [("Next card", 11), ("Previous card", 10), ("Start", 0), ("End", 16)]:
        press(tab, button, exact=True)
        assert step(tab) == expected
    assert "lost in trick 3: task green 4 was done before task green 5" in tab.inner_text(".story")
    keys = ["ArrowRight", "ArrowLeft", "Shift+ArrowLeft", "Home", "ArrowLeft", "Shift+ArrowRight", "End", "m"]
    for key, expected in zip(keys, [16, 15, 12, 0, 0, 4, 16, MISTAKE], strict=True):
        tab.keyboard.press(key)
        assert step(tab) == expected
    press(tab, "blue 9, wins the trick")
    assert (step(tab), on_table(tab), list(marks(tab))) == (5, ["B1"], ["B6", "B9"])
    tab.click(".costly")
    assert (step(tab), tab.inner_text(".curve b")) == (4, "50%")
    press(tab.locator(".curve"), "The losing card")
    assert step(tab) == MISTAKE


def test_a_reload_keeps_the_place_and_back_returns(visit):
    tab = visit(lost_page())
    press(tab, "green 5, keeps")
    tab.reload()
    assert (step(tab), tab.inner_text(".tabs [aria-pressed=true]")) == (MISTAKE + 1, "Winning line")
    tab.go_back()
    assert (step(tab), tab.inner_text(".tabs [aria-pressed=true]")) == (MISTAKE, "As played")


def test_the_switch_goes_to_where_the_lines_part(visit):
    tab = visit(lost_page())
    tab.keyboard.press("End")
    press(tab, "Winning line")
    assert (step(tab), tab.get_attribute(".choice.next", "data-choice")) == (MISTAKE, "G5")
    tab.keyboard.press("End")
    assert (tab.locator(".who .chip.done").count(), marks(tab)) == (2, {})
    tab.keyboard.press("Home")
    tab.keyboard.press("s")
    assert (step(tab), tab.inner_text(".tabs [aria-pressed=true]")) == (0, "As played")


def test_cards_that_there_was_no_time_for_are_marked_unknown(visit):
    tab = visit(lost_page(), seconds=0)
    assert marks(tab) == {"G5": "unknown", "G4": "unknown"}
    assert "not settled" in tab.inner_text(".table .key")


def test_markup_stays_text(visit):
    tab = visit(lost_page(replace(PLAYED, players=("North", "East", MARKUP, "<!--<script>")), MARKUP), SMALL)
    assert tab.locator(".name").all_text_contents()[2:] == [MARKUP, "<!--<script>"]
    for place in ["h1", ".headline", ".story", ".extra h2", ".extra td", ".tricks thead"]:
        assert MARKUP in tab.text_content(place)
    assert (tab.locator("img").count(), tab.evaluate("window.hacked"), fits_sideways(tab)) == (0, None, True)


@pytest.mark.parametrize(("players", "down"), [(2, 7), (3, 0), (5, 0)])
def test_a_small_phone_shows_every_card_with_large_targets_that_stay_put(visit, file, players, down):
    run("solve", "--html", file, stdin=run("deal", "--mission", 49, "--players", players, "--seed", 2).stdout)
    tab = visit(size=SMALL, color_scheme="dark")
    assert (tab.locator(".hand .card").count(), tab.locator(".under").count()) == (40 - down, down)
    boxes = "all => all.map(each => each.getBoundingClientRect().toJSON())"
    smallest = 43 if players < 5 else 37  # Eight cards share one row, so that the fifth hand stays in view.
    targets = tab.locator(".choice, .controls button").evaluate_all(boxes)
    assert min(min(box["width"], box["height"]) for box in targets) >= smallest
    buttons, seats = tab.locator(".controls button"), tab.locator(".seats")
    before = buttons.evaluate_all(boxes), seats.bounding_box()["height"], True
    for _ in range(12):
        tab.keyboard.press("ArrowRight")
        assert (buttons.evaluate_all(boxes), seats.bounding_box()["height"], fits_sideways(tab)) == before


def test_the_losing_moment_is_on_the_first_screen_and_the_win_plays_the_advised_card(visit):
    found = crewsolve.review(EXAMPLES / "lost.crew", samples=16)
    tab = visit(review_page(found), SMALL)
    card, buttons = (tab.locator(each).bounding_box() for each in (".choice.mistake", ".controls"))
    assert 0 < card["y"] < card["y"] + card["height"] <= buttons["y"] + 1
    press(tab, "Why?")
    assert 0 <= tab.locator(".headline").bounding_box()["y"] < 50
    press(tab, "Winning line")
    assert tab.get_attribute(".choice.next", "data-choice") == found.hindsight.rival.name


def test_long_names_are_whole_on_a_small_phone(visit):
    names = ("Alexandra", "Maximilian", "P1", "Bartholomew")
    tab = visit(lost_page(replace(PLAYED, players=names), "P1 plays G4."), SMALL)
    lines = """all => all.map((each) => {
      const range = document.createRange();
      range.selectNodeContents(each);
      return each.scrollWidth <= each.clientWidth + 1 && range.getClientRects().length;
    })"""
    assert tab.locator(".name, .tricks bdi").evaluate_all(lines) == [1] * 8
    assert tab.inner_text(".story") == "P1 plays green 4."


def test_jarvis_keeps_the_card_that_it_uncovers(visit):
    game = Game(load(EXAMPLES / "two-players.crew"))
    game.play_all([Card.P1, Card.P4, Card.P3])  # JARVIS plays P4, which lies on B6.
    tab = visit(Page("Title", [], [Line("Line", game.attempt, start=2)]))
    assert "face down: blue 6" in tab.get_attribute(".piles", "aria-label")
    press(tab, "Next card")
    assert values(tab, ".pile .card", "data-card")[0] == "B6"


def test_a_rescue_marks_what_it_changed(visit, file):
    run("review", EXAMPLES / "doomed.crew", "--html", file)
    tab = visit()
    assert tab.locator(".changed").count() == 0
    press(tab, "Another draft")
    assert tab.locator(".who .changed").count() == tab.inner_text(".changes").count("taking") > 0
    press(tab, "With a pass")
    assert (tab.locator(".hand .changed").count(), tab.locator(".who .changed").count()) == (4, 0)


def test_a_guessed_reading_is_not_called_as_played(visit, file):
    run("review", EXAMPLES / "after-a-loss.crew", "--html", file, "--samples", 0)
    assert visit().inner_text(".tabs [aria-pressed=true]") == "One reading"


def test_a_doomed_deal_is_shown_without_a_line(visit, file):
    run("solve", "--html", file, stdin=json.dumps(json.loads(corpus("distress")[0])))
    tab = visit()
    assert (tab.inner_text("h1"), set(marks(tab).values())) == ("Doomed", {"doomed"})


def test_without_scripts_the_hands_and_both_lines_can_be_read(visit):
    tab = visit(lost_page(), java_script_enabled=False)
    assert tab.locator("h2").all_inner_texts() == ["Hands", "As played", "Winning line"]
    assert "North: P2 P6 B6" in tab.inner_text("main")
