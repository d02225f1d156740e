"""The analysis board, in a browser against the real server and engines."""

import re

import pytest

import crewsolve
from crewsolve.formats.json.form import attempt_to_json
from crewsolve.model.cards import Card
from tests.browser import (
    DESKTOP,
    PHONE,
    SMALL,
    double_tap,
    fits_sideways,
    marks,
    on_table,
    press,
    step,
    values,
)
from tests.web.direct import Refused
from tests.web.served import EXAMPLES, marked, names, pick

LOST = crewsolve.load(EXAMPLES / "lost.crew")
MISTAKE = 7


def shown_line(tab):
    return tab.inner_text(".table .tabs [aria-pressed=true]")


def shows_no_card_code(tab):
    return not re.search(r"\b[PBGYR][1-9]\b|\\n", tab.inner_text("main"))


def arrive(tab, at):
    tab.wait_for_selector(f'.counter[data-step="{at}"]')
    marked(tab)


def solved_marks(attempt):
    return {card.name: verdict for card, verdict in crewsolve.solve(attempt, moves=True).moves.items()}


@pytest.mark.parametrize("size", [SMALL, DESKTOP])
def test_it_opens_on_the_losing_card_and_any_card_branches(phone, server, size):
    tab = phone(f"board/{server.add('lost.crew')}", size)
    arrive(tab, MISTAKE)
    assert marks(tab) == {"Y3": "doomed", "Y4": "doomed", "Y8": "winnable", "Y9": "winnable"}
    assert shows_no_card_code(tab)
    card, buttons = (tab.locator(each).bounding_box() for each in (".choice.mistake", ".controls"))
    assert 0 < card["y"] < card["y"] + card["height"] <= buttons["y"] + 1
    tab.keyboard.press("Home")
    tab.click("[data-choice=B7]")
    arrive(tab, 1)
    tab.focus("[data-choice=B9]")
    tab.keyboard.press("Enter")
    arrive(tab, 2)
    assert tab.evaluate("document.activeElement.closest('.tray') !== null")
    address = tab.url
    tab.reload()
    arrive(tab, 2)
    assert (shown_line(tab), on_table(tab), fits_sideways(tab)) == ("Your line", ["B7", "B9"], True)
    assert marks(tab) == solved_marks(LOST.with_plays([Card.B7, Card.B9]))
    tab.go_back()
    arrive(tab, 1)
    press(tab, "Losing card", exact=True)
    arrive(tab, MISTAKE)
    assert (shown_line(tab), tab.url != address) == ("As played", True)


@pytest.mark.also_on_site
def test_another_draft_or_pass_is_tried_and_played_to_a_win(phone, server):
    tab = phone(f"board/{server.add('doomed.crew')}")
    marked(tab)
    assert set(marks(tab).values()) == {"doomed"}
    assert tab.inner_text(".caption") == "East to lead. No win is left"
    assert shows_no_card_code(tab)
    press(tab, "Draft or pass")
    tab.get_by_label("task green 4").last.locator("xpath=ancestor::label/select").select_option(label="North")
    tab.get_by_label("task green 5").last.locator("xpath=ancestor::label/select").select_option(label="South")
    press(tab, "Try it")
    tab.wait_for_selector(".choice[data-mark=winnable]")
    assert tab.locator(".who .changed").count() == 2
    press(tab, "Show a win")
    tab.wait_for_selector(".choice.next")
    tab.keyboard.press("End")
    assert tab.inner_text(".caption") == "The mission is won."
    press(tab, "Draft or pass")
    pick(tab, "Distress pass", "To the left")
    press(tab, "Try it")
    arrive(tab, 0)
    assert values(tab, ".hand .changed", "data-card") == ["P1", "P8", "P2", "P3"]


def test_open_tasks_are_handed_out_on_the_board(phone, server):
    tab = phone(f"board/{server.add('open-draft.crew')}", SMALL)
    press(tab, "Hand them out")
    press(tab, "Try it")
    marked(tab)
    assert (tab.locator(".who .task").count(), tab.locator(".open-tasks").count()) == (5, 0)


@pytest.mark.parametrize(("players", "size"), [(2, DESKTOP), (5, PHONE)])
def test_two_and_five_players_get_the_solver_s_marks(phone, server, players, size):
    attempt = crewsolve.deal(4, players=players, seed=3, draft="sensible")
    tab = phone(f"board/{server.add('deal.crew', crewsolve.dumps(attempt))}", size)
    for cards in range(attempt.seats + 1):
        arrive(tab, cards)
        assert marks(tab) == solved_marks(attempt)
        card = max(card for card, mark in marks(tab).items() if mark == "winnable")
        tab.click(f"[data-choice={card}]")
        attempt = attempt.with_plays([*attempt.plays, Card[card]])


def test_after_a_failed_request_the_position_stays_and_the_same_tap_works(phone, server):
    tab = phone(f"board/{server.add('lost.crew')}")
    arrive(tab, MISTAKE)
    card = next(
        card
        for card in ("Y9", "Y8")
        if card != server.ask("review", name="lost.crew").json()["page"]["lines"][1]["plays"][MISTAKE]
    )
    tab.route("**/api/line", lambda route: route.abort(), times=1)
    tab.click(f"[data-choice={card}]")
    tab.locator(".tray").get_by_text("does not answer").wait_for()
    assert (step(tab), on_table(tab)) == (MISTAKE, ["Y5", "Y6", "Y2"])
    tab.click(f"[data-choice={card}]")
    arrive(tab, MISTAKE + 1)
    assert (on_table(tab)[0], tab.locator(".tray .fault").count()) == (card, 0)


def test_a_double_tap_plays_one_card_and_a_held_arrow_key_writes_few_addresses(phone, server):
    tab = phone(f"board/{server.add('lost.crew')}?step=0")
    arrive(tab, 0)
    double_tap(tab, tab.locator(".choice.next"))
    assert step(tab) == 1
    writes = tab.evaluate("""() => {
      let writes = 0;
      performance.now = () => 0; // However slow the machine, the keys come at once.
      for (const name of ["pushState", "replaceState"]) {
        const write = history[name].bind(history);
        history[name] = (...parts) => { writes++; write(...parts); };
      }
      for (let press = 0; press < 121; press++)
        dispatchEvent(new KeyboardEvent("keydown", { key: press % 2 ? "ArrowLeft" : "ArrowRight" }));
      return writes;
    }""")
    assert (writes < 100, step(tab)) == (True, 2)
    tab.wait_for_url("**step=2*")


def test_in_trick_1_a_card_that_is_drawn_later_can_be_tried(app):
    review = app.ask("review", name=app.add("mission-12.crew"))
    attempt, start = review["attempts"][0], review["page"]["lines"][0]["steps"][0]
    assert "R3" in start["legal"]
    assert app.ask("marks", attempt=attempt, plays=[]).keys() == set(start["legal"])
    line = app.ask("line", attempt=attempt, real=attempt, plays=["R3", "R1", "R2"])
    assert (line["steps"][-1]["winner"], "a draw picked" in line["changes"]) == (1, True)


def test_a_draw_is_told_without_card_codes(phone, server):
    marked(tab := phone(f"board/{server.add('mission-12.crew')}"))
    assert shows_no_card_code(tab)


def test_mission_40_takes_one_token_move_and_not_two(app):
    attempt = attempt_to_json(crewsolve.deal(40, players=4, seed=1, draft="random"))
    tasks = [dict(task) for task in attempt["tasks"]]
    with_token, without = ([task for task in tasks if ("token" in task) is has] for has in (True, False))
    body = {"attempt": attempt, "real": attempt, "plays": [], "choices": {"tasks": tasks}}
    without[0]["token"] = with_token[0].pop("token")
    assert "token" in app.ask("line", **body)["changes"]
    without[1]["token"] = with_token[1].pop("token")
    with pytest.raises(Refused, match="At most one"):
        app.ask("line", **body)


def test_a_task_that_is_done_out_of_order_is_failed(app):
    attempt = attempt_to_json(LOST)
    line = app.ask("line", attempt=attempt, real=attempt, plays=[*names(LOST.plays[:MISTAKE]), "Y3"])
    assert line["steps"][-1]["tasks"] == {"Y3": False}
    assert "taking" not in line["steps"][-1]["story"]
