"""Mission Deep Sea in entry and on the board, and the tasks that are goals."""

import json
import re

import pytest

import crewsolve
from crewsolve.formats.files import loads_record
from crewsolve.formats.task_cards import deep_sea_tasks
from crewsolve.model.game import Game
from crewsolve.model.goals.algebra import OWNER
from crewsolve.model.goals.samples import random_goal
from crewsolve.model.tasks import TaskCard
from crewsolve.report.page.pictures import task_picture
from crewsolve.support.dice import Dice
from crewsolve.web.skimming import skimmed
from tests.browser import DESKTOP, PHONE, SMALL, fits_sideways, press, values
from tests.web.direct import Refused
from tests.web.served import marked, open_part, pick, sample, saved, tap

LOST = crewsolve.loads(sample("dive.crew"))
KINDS = {
    "cards": "Given cards",
    "none": "None of",
    "amounts": "So many cards",
    "trick": "A special trick",
    "timing": "First, last, in a row",
    "tricks": "So many tricks",
}


def deck(app, **body):
    return {card["id"]: card for card in app.ask("tasks", **{"game": "deep-sea", "seats": 4} | body)}


def is_tidy(tab):
    """Whether the page fits the screen, and has none of the other game's words."""
    return fits_sideways(tab) and not re.search("rocket|commander|radio", tab.inner_text("main").lower())


def test_each_of_the_96_has_a_picture_of_its_own_and_is_in_a_short_list(app):
    cards = deck(app).values()
    assert len({json.dumps(card["picture"]) for card in cards}) == len(cards) == 96
    sizes = [sum(card["group"] == group for card in cards) for group in KINDS]
    assert (sum(sizes), max(sizes)) == (96, 21)


@pytest.mark.parametrize(
    ("task", "seats", "drawn"),
    [
        ("win-P1-G7", 4, "card:P1 card:G7"),
        ("no-8s-9s", 4, "-card:8 -card:9"),
        ("min-5-pink", 4, "sign:≥5 card:P"),
        ("5-with-7", 4, "winner:7 card:5"),
        ("sum-high", 3, "trick: sign:Σ≥24"),
        ("sum-high", 5, "trick: sign:Σ≥32"),
        ("no-run-2", 4, "run: -run:"),
        ("fewer-than-captain", 4, "trick: sign:< captain:"),
    ],
)
def test_a_picture_says_what_the_goal_does(task, seats, drawn):
    glyphs = task_picture(deep_sea_tasks()[task], seats)
    assert [
        f"{'-' * each['struck']}{each['shape']}:{each['suit']}{each['text']}" for each in glyphs
    ] == drawn.split()


def test_any_goal_of_ones_own_gets_a_picture():
    dice = Dice("pictures")
    assert all(
        task_picture(TaskCard("own", random_goal(dice, sorted(LOST.deck), OWNER)), 4) for _ in range(300)
    )


@pytest.mark.parametrize(("mission", "players"), [(7, 2), (14, 3), (22, 4), (32, 5), (12, 4)])
def test_a_form_holds_all_of_an_attempt_and_its_file_stays_clean(app, mission, players):
    dealt = crewsolve.deal(
        mission, game="deep-sea", players=players, seed=1, draft="random", timer=mission == 14
    )
    game = Game(dealt)
    game.play(game.legal_cards()[0])
    name = app.add("a.crew", text := crewsolve.dumps(game.attempt))
    assert skimmed(text) == loads_record(text)
    assert app.edit(name, tricks=[])["needs"] == []
    assert app.text(name).split() == crewsolve.dumps(dealt).split()


def test_a_prediction_is_kept_and_faults_are_told_in_the_games_words(app):
    name = app.add("dive.crew")
    tasks = [{"card": "predict-open", "owner": 1, "prediction": 2}]
    app.edit(name, tasks=tasks)
    assert (app.form(name)["tasks"], "predict-open (predicts 2)" in app.text(name)) == (tasks, True)
    assert skimmed(app.text(name)) == loads_record(app.text(name))
    (need,) = app.edit(name, tasks=[{"card": "same-as-captain", "owner": LOST.commander}])["needs"]
    assert (need["part"], "is the captain" in need["words"]) == ("tasks", True)
    with pytest.raises(Refused, match="Submarine 4 cannot be in both"):
        app.edit(name, hand1=["R4"], hand2=["R4"])


def test_drawn_tasks_add_up_to_the_missions_difficulty(app):
    drawn, cards = app.ask("tasks/draw", game="deep-sea", mission=22, players=2), deck(app, seats=3)
    assert sum(cards[task["card"]]["cost"] for task in drawn["tasks"]) == 11
    assert drawn["sonar"] in ("normal", "currents", "rapture")


@pytest.mark.also_on_site
def test_a_loss_in_trick_4_with_four_tasks_takes_at_most_75_taps(phone, server):
    tab = phone()
    tab.evaluate("window.taps = 0; addEventListener('click', () => taps++, true)")
    tab.get_by_role("link", name="Enter an attempt").click()
    pick(tab, "Game", "Deep Sea")
    tab.get_by_role("combobox", name="Mission").select_option(
        label="Mission 7"
    )  # Two taps that are no clicks.
    press(tab, "Start")
    for hand in LOST.hands[:3]:
        tap(tab, sorted(hand))
    for kind, task in zip(
        ("None of", "Given cards", "So many cards", "So many tricks"), LOST.tasks, strict=True
    ):
        press(tab, kind)
        tab.click(f'[data-task="{task.card}"]')
    tap(tab, LOST.plays)
    saved(tab)
    assert tab.inner_text(".prompt").startswith("Lost in trick 4")
    press(tab, "Next: Review")
    marked(tab)
    assert tab.evaluate("taps") + 2 == 60
    assert crewsolve.load(server.only_file()) == LOST
    assert is_tidy(tab)


@pytest.mark.parametrize("size", [SMALL, DESKTOP])
def test_the_board_shows_each_tasks_progress_and_tries_another_draft(phone, server, size):
    tab = phone(f"board/{server.add('dive.crew')}", size)
    marked(tab)
    assert "0 of 2 cards" in tab.get_by_role("group", name="North", exact=True).inner_text()
    tab.keyboard.press("End")
    assert (tab.locator(".seat .goal .picture").count(), tab.locator(".goal.failed").count()) == (4, 1)
    press(tab, "Draft or pass")
    for task, name in ("Never win a 9", "West"), ("Win pink 3", "South"):
        tab.get_by_role("combobox", name=task).select_option(label=name)
    press(tab, "Try it")
    tab.get_by_role("group", name="West", exact=True).get_by_label("Never win a 9, changed").wait_for()
    assert is_tidy(tab)


@pytest.mark.parametrize("size", [SMALL, DESKTOP])
def test_its_campaign_stands_beside_the_other_and_a_mission_is_practised(phone, server, size):
    server.add("old.crew", "mission: 7\nresult: won\n")
    tab = phone(size=size)
    tab.get_by_role("link", name="Deep Sea").click()
    tab.get_by_role("heading", name="Mission 1", level=1).wait_for()
    press(tab, "Draw the tasks")
    tab.wait_for_selector(".drawn .picture")
    assert ("bots need" in tab.inner_text(".standing"), "bots" in tab.inner_text(".distress")) == (True, True)
    press(tab, "Won")
    tab.get_by_role("img", name="1 of 32 missions won").wait_for()
    assert (tab.inner_text("h1"), tab.locator(".way i").count() > 20, is_tidy(tab)) == (
        "Mission 2",
        True,
        True,
    )
    tab.get_by_role("link", name="Missions").click()
    pick(tab, "Game", "Deep Sea")
    tab.locator(".list a").nth(3).click()
    tab.get_by_text("Difficulty, for a crew of bots").wait_for()
    assert is_tidy(tab)
    seed = next(
        seed
        for seed in range(99)
        if (dealt := crewsolve.deal(4, game="deep-sea", seed=seed)).commander == 0 and len(dealt.tasks) == 1
    )
    tab.goto(f"{server.url}{tab.get_by_role('link', name='Practise it').get_attribute('href')}&seed={seed}")
    press(tab, "Deal")
    tab.locator(".tray .pick").first.click()
    tab.wait_for_selector(".tray .choice")
    press(tab, "Hint")
    assert (tab.get_by_role("button", name="Sonar").count(), is_tidy(tab)) == (1, True)
    with tab.expect_response("**/choose"):
        tab.click(".choice.best")
    played = crewsolve.load(server.only_file("practice"))
    assert (played.game, played.tasks[0].owner, len(played.plays) > 0) == ("deep-sea", 0, True)


@pytest.mark.parametrize("size", [PHONE, DESKTOP])
def test_a_task_is_found_by_a_few_letters_and_drawn_ones_are_handed_out(phone, server, size):
    name = server.add("a.crew", crewsolve.dumps(LOST.with_plays([])))
    server.ask(
        "edit",
        name=name,
        changes={"tasks": {"was": server.ask("entry", name=name).json()["form"]["tasks"], "now": []}},
    )
    tab = phone(f"enter/{name}?part=tasks", size)
    press(tab, "Search")
    for typed, found in ("no sub", "no-subs"), ("no rockets", "no-subs"), ("announ", "predict-open"):
        tab.get_by_label("Find a task").fill(typed)
        tab.wait_for_selector(f'[data-task="{found}"]')
        assert len(values(tab, ".found", "data-task")) <= 3
    tab.keyboard.press("Enter")
    pick(tab, f"How many tricks did {LOST.name(LOST.commander)} predict?", "3")
    saved(tab)
    assert (list(crewsolve.load(server.only_file()).predictions.values()), fits_sideways(tab)) == ([3], True)
    press(tab, "Undo")
    press(tab, "Undo")
    press(tab, "Draw the tasks here")
    tab.locator('.offered[aria-disabled="false"]').first.wait_for()
    drawn = tab.locator(".offered").count()
    press(tab, "East", exact=True)
    tab.locator('.offered[aria-disabled="false"]').first.click()
    open_part(tab, "Tasks")
    saved(tab)
    owners = [task.owner for task in loads_record(server.only_file().read_text()).setup.tasks]
    assert (len(owners), owners.count(1)) == (drawn, 1)


def test_a_missions_fixed_tasks_are_told_without_their_ids(app):
    rules = app.ask("entry", name=app.add("a.crew", "game: deep-sea\nmission: 32\nresult: won\n"))["mission"][
        "rules"
    ]
    assert ["Tasks", "Always: never win a trick."] in rules


def test_a_missions_own_tasks_can_be_tapped_in_too(app):
    app.add("own-tasks.toml")
    mission = app.ask("missions")[-1]
    dealt = crewsolve.deal(app.path / "own-tasks.toml", seed=1, draft="random")
    form = app.form(app.add("a.crew", crewsolve.dumps(dealt)))
    assert [task["card"] for task in form["tasks"]] == [task.card.name for task in dealt.tasks]
    own = deck(app, game=mission["game"], mission=mission["value"])
    assert [card for card in own if own[card]["group"] == "own"] == mission["own"] != []


@pytest.mark.parametrize(("mission", "players", "seed"), [(2, 4, 1), (14, 3, 1), (17, 2, 1)])
def test_a_practice_game_gets_from_its_tasks_to_its_first_card(app, monkeypatch, mission, players, seed):
    monkeypatch.setattr("crewsolve.web.practice.CHOICE_SECONDS", 0.01)
    monkeypatch.setattr("crewsolve.web.practice.RADIO_SECONDS", 0.01)
    name = app.ask(
        "practice/start", game="deep-sea", mission=mission, players=players, seed=seed, distress=False
    )["name"]
    game = app.ask("practice/game", name=name)
    for _ in range(60):
        if game["line"]["plays"]:
            break
        if game["next"] == "you":  # The last choice passes in the draft, where that is allowed.
            turn = game["turns"][0]
            last = len(turn["choices"]) - 1
            game = app.ask("practice/choose", name=name, moves=game["moves"], ask=turn["ask"], choice=last)
        else:
            game = app.ask("practice/advance", name=name)
    assert len(game["line"]["plays"]) == 1
    assert all(task["picture"] and task["owner"] is not None for task in game["line"]["tasks"])


def captains_hand(tasks):
    hands = [[card.name for card in LOST.hands[seat]] * (seat == LOST.commander) for seat in range(4)]
    return {"game": "deep-sea", "mission": 4, "hands": hands, "seat": LOST.commander, "tasks": tasks}


@pytest.mark.parametrize("size", [SMALL, DESKTOP])
def test_one_hand_gets_advice_on_its_pick(phone, server, size):
    form = captains_hand([{"card": "no-subs"}, {"card": "no-9s"}])
    tab = phone(f"enter/{server.ask('create', form=form).json()['name']}?part=tasks", size)
    press(tab, "Advice: ")
    options = tab.locator("dialog th").all_inner_texts()
    assert (len(options), sum("a 9" in words for words in options), is_tidy(tab)) == (3, 1, True)


def test_one_hand_gets_advice_on_its_prediction(app):
    form = captains_hand([{"card": "predict-hidden", "owner": LOST.commander}, {"card": "no-9s", "owner": 3}])
    prediction = app.ask("advice", name=app.ask("create", form=form)["name"])["parts"][0]
    assert [each["number"] for each in prediction["choices"]] == list(range(11))
