"""Entry, the board and practice in Safari's engine."""

import pytest

import crewsolve
from tests.web.served import EXAMPLES, names, own_first_turn
from tests.webkit import webkit

LOST = crewsolve.load(EXAMPLES / "lost.crew")


@pytest.fixture(scope="module")
def launched():
    with webkit() as browser:
        yield browser


@pytest.fixture
def safari(launched, server):
    """On the first screen. Afterwards checks that no script has failed."""
    launched.call("url", url=server.url)
    launched.run("(window.errors = [], addEventListener('error', (event) => errors.push(event.message)))")
    yield launched
    assert launched.run("errors") == []
    launched.call("url", url="about:blank")


def test_an_attempt_is_entered_and_reviewed(safari, server):
    safari.run("location.hash = '#/new?mission=3'")
    safari.press("Start")
    safari.find(".keypad")
    hands = [card for hand in LOST.hands[:3] for card in names(sorted(hand))]
    safari.click(f"[data-key={hands[0]}]")
    safari.type("".join([*hands[1:], "Y3Y7Y7Y3", *names(LOST.plays)]).lower())
    safari.click("[aria-label='Next: Review']")
    safari.find(".choice.mistake[data-mark=doomed]")
    assert crewsolve.load(server.only_file()) == LOST


def test_the_board_outlasts_a_held_arrow_key_and_its_dialog_fits(safari, server):
    safari.run(f"location.hash = '#/board/{server.add('lost.crew')}'")
    safari.find(".choice[data-mark]")
    safari.run("""[...Array(161).keys()].forEach((press) =>
      dispatchEvent(new KeyboardEvent("keydown", { key: press % 2 ? "ArrowRight" : "ArrowLeft" })))""")
    safari.find("[data-step='6']")
    safari.click("[data-choice=Y7]")
    safari.find("[data-step='7']")
    safari.press("Draft or pass")
    outer, inner = safari.run(
        "['dialog', 'dialog > *'].map((part) => document.querySelector(part).offsetHeight)"
    )
    assert 100 < outer < inner + 50


def test_a_practice_game_is_played(safari, server):
    safari.run(f"location.hash = '#/practice?mission=9&seed={own_first_turn(9, 4)}'")
    safari.press("Deal")
    safari.find("[data-next=you]")
    safari.press("Hint")
    safari.click(".choice.best")
    safari.find("//*[@class='story'][contains(., 'trick 1')]")
    assert len(crewsolve.load(server.only_file("practice")).plays) >= 4
