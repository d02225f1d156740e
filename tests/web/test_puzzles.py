"""Puzzles in the app."""

import datetime
import json

import pytest

from crewsolve.analysis.puzzles.finding import daily_seed, seeded_puzzle
from crewsolve.analysis.puzzles.puzzle import Grade
from crewsolve.model.game import Game
from crewsolve.model.games import DEEP_SEA, PLANET_NINE
from tests.browser import DESKTOP, PHONE, SMALL, fits_sideways, press
from tests.web.direct import Refused
from tests.web.served import pick


def own_cards(puzzle):
    """The solver's cards of the puzzle's win."""
    game, cards = Game(puzzle.attempt), []
    for card in puzzle.line.plays[len(game.plays) :]:
        cards += [card.name] * (game.turn == puzzle.seat)
        game.play(card)
    return cards


@pytest.mark.parametrize("game", [PLANET_NINE, DEEP_SEA])
@pytest.mark.parametrize("one_hand", [False, True])
def test_only_the_solution_is_solved_and_nothing_gives_it_away(app, game, one_hand):
    puzzle = seeded_puzzle(3, game, Grade.EASY, one_hand=one_hand)

    def after(*plays, **more):
        return app.ask("puzzle", name="3", game=game, grade="easy", oneHand=one_hand, plays=plays, **more)

    line = after()["line"]
    assert (line["plays"], line["steps"][-1]["marks"]) == ([card.name for card in puzzle.attempt.plays], {})
    hands = Game(puzzle.attempt).hands
    others = [card.name for seat, hand in enumerate(hands) if seat != puzzle.seat for card in hand]
    assert [card in json.dumps(line["steps"][-1]["hands"]) for card in others] == [not one_hand] * len(others)
    refuted = after(puzzle.obvious.name)
    assert (refuted["state"], refuted["line"]["steps"][-1]["outcome"]) == ("refuted", "lost")
    solved = after(*own_cards(puzzle))
    assert (solved["state"], solved["words"]) == ("solved", after(show=True)["words"])
    assert game.says(puzzle.cards[0].words) in solved["words"][0]


def test_a_day_names_its_puzzle_and_nonsense_names_none(app):
    kind = {"game": "planet-nine", "grade": "easy"}
    seed = daily_seed(datetime.date(2027, 1, 31))
    assert app.ask("puzzle", name="2027-01-31", **kind) == app.ask("puzzle", name=str(seed), **kind)
    for name in "", "2027-13-01", "x":
        with pytest.raises(Refused, match="not the address"):
            app.ask("puzzle", name=name, **kind)


def test_a_loss_to_a_card_comes_back_as_a_puzzle_and_a_doomed_deal_does_not(app):
    app.add("lost.crew"), app.add("doomed.crew")
    while (own := app.ask("puzzle/own"))["untried"]:
        pass
    assert [each["name"] for each in own["puzzles"]] == ["lost.crew"]
    assert app.ask("puzzle", name="lost.crew")["state"] == "open"
    with pytest.raises(Refused, match="gives no puzzle"):
        app.ask("puzzle", name="doomed.crew")


@pytest.mark.also_on_site
@pytest.mark.parametrize("size", [PHONE, DESKTOP])
def test_a_wrong_card_is_refuted_and_the_line_is_finished(phone, size):
    tab = phone("puzzles", size)
    today = tab.get_by_role("link", name="Today's puzzle")
    assert datetime.date.today().isoformat() in today.get_attribute("href")
    puzzle = seeded_puzzle(3, PLANET_NINE, Grade.EASY)
    tab.evaluate("location.hash = '#/puzzle/3?grade=easy'")
    tab.click(f'[data-choice="{puzzle.obvious.name}"]')
    tab.get_by_text(f"Not {puzzle.obvious.words}").wait_for()
    press(tab, "Try again")
    for card in own_cards(puzzle):
        tab.wait_for_selector('[data-state="open"]')
        tab.click(f'[data-choice="{card}"]')
    tab.get_by_text("Solved!").wait_for()
    assert ("may look natural" in tab.inner_text(".headline"), fits_sideways(tab)) == (True, True)
    press(tab, "Next puzzle")
    tab.wait_for_selector('[data-state="open"] .choice')


@pytest.mark.parametrize("size", [SMALL, DESKTOP])
def test_todays_puzzle_of_one_hand_and_one_from_a_loss_are_explained(phone, server, size):
    server.add("lost.crew")
    tab = phone("puzzles", size)
    pick(tab, "Game", "Deep Sea")
    pick(tab, "You see", "Only your own")
    for link, is_one_hand in ("Today's puzzle", True), ("Mission 3", False):
        tab.get_by_role("link", name=link).click()
        tab.wait_for_selector('[data-state="open"] .choice')
        assert (tab.locator(".hand .unseen").count() > 0, fits_sideways(tab)) == (is_one_hand, True)
        assert ("Deep Sea" if is_one_hand else "your own loss") in tab.inner_text(".deal")
        press(tab, "Show the solution")
        assert "may look natural" in tab.inner_text(".headline")
        tab.get_by_role("link", name="Other puzzles").click()
