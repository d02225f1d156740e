"""Practice and advice. Nothing here depends on how well the bots play."""

import json
import re
from dataclasses import replace

import pytest

import crewsolve
from crewsolve.formats.files import loads_entries
from crewsolve.model.cards import Card
from crewsolve.model.validation import warnings
from tests.browser import (
    DESKTOP,
    PHONE,
    SMALL,
    double_tap,
    fits_sideways,
    is_uncovered,
    on_table,
    press,
    step,
    values,
)
from tests.web.served import (
    EXAMPLES,
    begin,
    marked,
    open_part,
    own_first_turn,
    own_first_turns,
    pick,
    saved,
    type_cards,
)

LOST = crewsolve.load(EXAMPLES / "lost.crew")


def stored(server):
    return crewsolve.load(server.only_file("practice"))


def cards_in(answer):
    """Every card that an answer names, in letters or in words, but for the mission's own rules."""
    text = json.dumps({key: value for key, value in answer.items() if key != "mission"})
    return {card for card in Card if re.search(rf"\b({card.name}|{card.words})\b", text, re.IGNORECASE)}


def seen_cards(view):
    piles = view.jarvis.covers if view.jarvis else {}
    moved = [*(view.distress.cards if view.distress else ()), *(view.draw or ())]
    shown = [each.card for each in (*view.tasks, *view.radio)]
    return {*view.hand, *view.plays, *piles, *piles.values(), *moved, *shown, *view.holders}


@pytest.mark.parametrize(("mission", "players"), [(12, 2), (27, 5), (24, 3), (50, 4)])
def test_no_hidden_card_is_sent_before_the_game_is_over(server, mission, players):
    """The person always takes the last choice, which with the distress signal is a pass."""
    name = server.ask(
        "practice/start",
        mission=mission,
        players=players,
        distress=True,
        seed=own_first_turn(mission, players),
    ).json()["name"]
    game = server.ask("practice/game", name=name).json()
    hinted = set()
    for _ in range(99):
        if game["next"] == "over" or len(game["line"]["plays"]) > max(players, 3):
            break
        answers = [game]
        if game["next"] == "you" and game["turns"][0]["ask"] not in hinted:
            hinted.add(game["turns"][0]["ask"])
            answers.append(server.ask("practice/hint", name=name).json())
        seen = seen_cards(crewsolve.Game(stored(server)).view(0))
        assert all(cards_in(answer) <= seen for answer in answers)
        if game["next"] == "you":
            turn = game["turns"][0]
            move = {"moves": game["moves"], "ask": turn["ask"], "choice": len(turn["choices"]) - 1}
            game = server.ask("practice/choose", name=name, **move).json()
        else:
            game = server.ask("practice/advance", name=name).json()
        if game["next"] != "over":
            assert "stay hidden" in server.ask("review", name=name).text + server.ask("entry", name=name).text
    assert stored(server).distress
    assert stored(server).plays
    assert warnings(stored(server)) == []


def test_a_game_with_radio_and_a_hint_survives_a_reload_and_is_reviewed(phone, server):
    tab = phone("practice?mission=2&seed=5", SMALL)
    press(tab, "Deal")
    tray = tab.get_by_role("group", name="Your choices")
    while (
        not tab.wait_for_selector(".tray:is([data-next=you], [data-next=pause])")
        or "task" in tray.inner_text()
    ):
        with tab.expect_response("**/choose"):
            tray.get_by_role("button").first.click()
        tab.get_by_text("Which task").wait_for(state="detached")
    press(tab, "Radio")
    card = tab.get_attribute(".choice", "data-choice")
    tab.click(".choice")
    tab.get_by_role("group", name="You", exact=True).get_by_role("img", name="radio").wait_for()
    assert [signal.card.name for signal in stored(server).radio if signal.seat == 0] == [card]
    tab.wait_for_selector("[data-next=you]")
    tab.reload()
    press(tab, "Hint")
    advised = tab.get_attribute(".choice.best", "data-choice")
    assert Card[advised].words in tab.inner_text(".hint").lower()
    assert (tab.locator(".hand .card:not(.unseen)").count(), fits_sideways(tab)) == (10, True)
    with tab.expect_response("**/choose"):
        tab.click(".choice.best")
    assert Card[advised] in stored(server).plays
    tab.once("dialog", lambda dialog: dialog.accept())
    tab.wait_for_selector("body:not(.busy)")
    press(tab, "Give up")
    tab.get_by_role("link", name="Review the game").click()
    tab.wait_for_selector(".counter")
    assert tab.locator(".unseen").count() == 0
    assert server.ask("logbook").json()["rows"] == []


def test_a_bots_move_that_arrives_after_giving_up_does_not_reopen_the_game(phone):
    seed = next(seed for seed in range(99) if crewsolve.deal(1, players=4, seed=seed).commander == 1)
    tab, held = phone(f"practice?mission=1&seed={seed}", SMALL), []
    tab.route("**/advance", lambda route: held.append((route, route.fetch())))
    with tab.expect_request("**/advance"):
        press(tab, "Deal")
    while not held:
        tab.wait_for_timeout(20)
    tab.once("dialog", lambda dialog: dialog.accept())
    press(tab, "Give up")
    tab.wait_for_selector("[data-next=over]")
    route, response = held[0]
    assert response.json()["next"] != "over"
    route.fulfill(response=response)
    tab.wait_for_timeout(1_200)  # Longer than the page holds a move back.
    assert tab.get_attribute(".tray", "data-next") == "over"


@pytest.mark.parametrize(("players", "size", "hidden"), [(2, DESKTOP, 13 + 7), (5, PHONE, 4 * 8)])
def test_two_and_five_players_practise(phone, server, players, size, hidden):
    seed = own_first_turn(1, players)
    tab = phone(f"practice?mission=1&seed={seed}", size)
    pick(tab, "Players", str(players))
    press(tab, "Deal")
    tab.get_by_text("Which card?").or_(tab.get_by_text("Which task?")).wait_for()
    assert tab.locator(".hand .unseen").count() == hidden
    for _ in range(9):
        tab.wait_for_selector("body:not(.busy) .tray:not([data-next=bots])")
        if stored(server).plays:
            break
        tab.locator(".tray button").first.click()
    assert len(stored(server).plays) >= stored(server).seats - 1
    assert fits_sideways(tab)


def test_the_mistake_is_retried_from_that_player_s_view(phone, server):
    tab = phone(f"board/{server.add('lost.crew')}", DESKTOP)
    marked(tab)
    tab.wait_for_selector(".curve .line")
    tab.wait_for_function(
        "() => [...document.querySelectorAll('.share')].every(each => each.textContent.includes('%'))"
    )
    press(tab, "Retry with bots")
    tab.wait_for_selector("[data-next=you]")
    assert (on_table(tab), values(tab, ".choice", "data-choice")) == (
        ["Y5", "Y6", "Y2"],
        ["Y3", "Y4", "Y8", "Y9"],
    )
    assert tab.locator(".hand .unseen").count() == 24
    tab.click("[data-choice=Y3]")  # South wins it before West's task.
    tab.get_by_text("The mission is lost.", exact=True).wait_for()
    assert stored(server).plays == [*LOST.plays[:7], Card.Y3]
    tab.go_back()
    marked(tab)


@pytest.mark.also_on_site
def test_one_hand_gets_advice_at_each_tap_and_a_review(phone, server):
    tab = phone(size=SMALL)
    begin(tab, 3, hands="Only mine")
    type_cards(tab, sorted(LOST.hands[0]))
    pick(tab, "Who was the commander?", "South")
    saved(tab)
    open_part(tab, "Tasks")
    type_cards(tab, "Y3 Y7 Y7 Y3")
    type_cards(tab, LOST.plays[:7])
    press(tab, re.compile(r"Play yellow \d"))
    assert sorted(tab.locator("dialog th").all_inner_texts()) == [
        f"Play yellow {rank}" for rank in (3, 4, 8, 9)
    ]
    tab.keyboard.press("Escape")
    view = crewsolve.Game(LOST.with_plays(LOST.plays[:7])).view(0)
    assert replace(loads_entries(server.only_file().read_text())[0].view, id=None) == view
    type_cards(tab, "B2")
    assert "must follow yellow" in tab.inner_text(".dock .trouble")
    type_cards(tab, LOST.plays[7:])
    press(tab, "Next: Review")
    tab.wait_for_selector(".curve .line")
    assert step(tab) == len(LOST.plays)
    tab.keyboard.press("Home")
    assert values(tab, ".choice", "data-choice") == ["P7"]
    assert (tab.locator(".hand .unseen").count(), tab.locator("[data-mark]").count()) == (30, 0)


def test_leaving_the_tokens_is_in_view_and_the_choice_is_told(phone):
    tab = phone(f"practice?mission=23&seed={own_first_turn(23, 4)}", SMALL)
    press(tab, "Deal")
    assert is_uncovered(tab.get_by_role("button", name="Leave the tokens"))
    tab.get_by_role("button", name="Swap").first.click()
    tab.get_by_text("You chose to swap the tokens of").wait_for()


def game_at_the_pass(app, seed):
    """Mission 27, in which the person takes the last of each choice."""
    name = app.ask("practice/start", mission=27, players=5, distress=True, seed=seed)["name"]
    game = app.ask("practice/game", name=name)
    while game["next"] != "you" or (turn := game["turns"][0])["ask"] != "pass":
        if game["next"] == "you":
            game = app.ask(
                "practice/choose",
                name=name,
                moves=game["moves"],
                ask=turn["ask"],
                choice=len(turn["choices"]) - 1,
            )
        else:
            game = app.ask("practice/advance", name=name)
    return game


def test_an_offer_and_its_answer_are_told_and_a_pass_names_its_receiver(app):
    games = (game_at_the_pass(app, seed) for seed in own_first_turns(27, 5))
    game = next(game for game in games if game["news"])  # The bots need not make an offer.
    assert re.fullmatch(
        r"\w+ offered \w+ \d to \w+\. \w+ (accepted|refused) it\.", " ".join(game["news"][:2])
    )
    assert game["turns"][0]["question"] == "Which card to pass to Io?"


def test_the_commander_chooses_a_player_in_plain_words(app):
    name = app.ask("practice/start", mission=5, players=3, distress=False, seed=own_first_turn(5, 3))["name"]
    while (game := app.ask("practice/advance", name=name))["next"] != "you":
        pass
    assert [choice["words"] for choice in game["turns"][0]["choices"]] == ["Choose Luna", "Choose Titan"]


def test_with_the_radio_open_a_tap_in_the_hand_shows_the_card_and_a_double_tap_plays_none(phone, server):
    tab = phone(f"practice?mission=9&seed={own_first_turn(9, 4)}")
    press(tab, "Deal")
    tab.wait_for_selector("[data-next=you]")
    press(tab, "Radio")
    double_tap(tab, tab.locator(".hand .legal").first)
    tab.get_by_role("group", name="You", exact=True).get_by_role("img", name="radio").wait_for()
    assert stored(server).plays == []
