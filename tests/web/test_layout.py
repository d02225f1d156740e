"""Five players on small screens, on their side, and with large text."""

import re

import pytest

import crewsolve
from tests.browser import SMALL, fits_sideways, is_uncovered
from tests.web.served import ROOT

SIDEWAYS = (667, 320)


@pytest.mark.parametrize(("screen", "hand"), [("board", ".seat .hand"), ("enter", ".row .hand")])
def test_the_fifth_hand_shows_and_the_page_is_no_wider_than_the_screen(phone, server, screen, hand):
    name = server.add("five.crew", crewsolve.dumps(crewsolve.deal(47, players=5, seed=3, draft="sensible")))
    tab = phone(f"{screen}/{name}", SMALL)
    fifth = tab.locator(hand).nth(4)
    fifth.wait_for()
    covers = ".tray" if screen == "board" else ".dock"
    box = fifth.bounding_box()
    assert box["y"] + box["height"] <= tab.locator(covers).bounding_box()["y"]
    for size, percent in (SMALL, 200), (SIDEWAYS, 100):
        tab.set_viewport_size({"width": size[0], "height": size[1]})
        tab.evaluate(f"document.documentElement.style.fontSize = '{percent}%'")
        assert fits_sideways(tab)
    fifth.scroll_into_view_if_needed()
    assert is_uncovered(fifth.locator("xpath=.."))


def test_no_style_gives_its_content_an_alternative_text_which_older_browsers_drop():
    styles = [path.read_text("utf-8") for path in (ROOT / "crewsolve").rglob("*.css")]
    contents = [content for style in styles for content in re.findall(r"(?<!-)content:([^;]*);", style)]
    assert contents
    assert [content for content in contents if re.search(r'"\s*/\s*"', content)] == []
