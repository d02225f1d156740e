"""The app, end to end: python benchmarks/app.py

It starts `crewsolve serve` on the loopback address, and needs the test extra and Chromium on PATH.
"""

import random
import statistics
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from time import perf_counter, process_time

import click
import httpx

import crewsolve
from crewsolve.formats.files import load_record
from crewsolve.model.cards import Card

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.browser import PHONE, chromium, new_tab, press
from tests.web.direct import App
from tests.web.served import Server, marked, pick, saved, tap

# From the click on a card until the next position is drawn with its marks. Without a next one: null.
TIMED_TAP = """card => new Promise((resolve) => {
  const step = () => document.querySelector(".counter").dataset.step;
  const [before, start] = [step(), performance.now()];
  const watcher = new MutationObserver(() => {
    const choice = document.querySelector(".choice");
    if (step() === before || (choice && !choice.dataset.mark)) return;
    watcher.disconnect();
    resolve(choice ? performance.now() - start : null);
  });
  watcher.observe(document.body, { subtree: true, childList: true, attributes: true });
  document.querySelector(`[data-choice=${card}]`).click();
})"""
TAPS_A_DEAL = 12
MISSIONS = (4, 10, 15, 22, 26, 31, 39, 42, 44, 47, 49, 50)


def deals(seed):
    for index, mission in enumerate(MISSIONS):
        yield crewsolve.deal(mission, players=2 + index % 4, seed=seed, draft="sensible")


def tap_times(server, tab, seed):
    """Milliseconds. A card that keeps the win is tapped if there is one, so that the game goes on."""
    dice = random.Random(seed)
    for index, attempt in enumerate(deals(seed)):
        tab.goto(f"{server.url}#/board/{server.add(f'{index}.crew', crewsolve.dumps(attempt))}")
        tab.get_by_text(f"Mission {attempt.mission.number},").wait_for()
        marked(tab)
        for _ in range(TAPS_A_DEAL):
            cards = tab.locator(".choice[data-mark=winnable]").all() or tab.locator(".choice").all()
            if (time := tab.evaluate(TIMED_TAP, dice.choice(cards).get_attribute("data-choice"))) is None:
                break
            yield time


def asker(server, client):
    def ask(call, **body):
        return client.post(f"{server.url}api/{call}", json=body).raise_for_status().json()

    return ask


def crew_times(ask, mission, players, seed, most):
    """Whether it was a hint, and milliseconds: for each hint, and each choice of a bot that shows."""
    name = ask("practice/start", mission=mission, players=players, distress=False, seed=seed)["name"]
    game, start = ask("practice/game", name=name), perf_counter()
    while game["next"] != "over" and game["moves"] < most:
        moves, is_hint = game["moves"], game["next"] == "you"
        if is_hint:
            start = perf_counter()
            part = ask("practice/hint", name=name)["parts"][0]
            game = ask("practice/choose", name=name, moves=moves, ask=part["ask"], choice=part["best"])
        else:
            game = ask("practice/advance", name=name)
        if game.get("moves") != moves:  # A bot's silence on the radio counts towards the next choice.
            yield is_hint, 1000 * (perf_counter() - start)
            start = perf_counter()


def busy_client(server, index, attempt, shared):
    """Enters a hand of a shared form, reviews and tries cards, and practises. Returns its requests."""
    requests = []
    with httpx.Client(timeout=60, trust_env=False, event_hooks={"request": [requests.append]}) as client:
        ask, hand = asker(server, client), []
        for card in sorted(attempt.hands[index])[:-1]:
            ask(
                "edit",
                name=shared,
                changes={f"hand{index}": {"was": hand, "now": (hand := [*hand, card.name])}},
            )
        position = {"attempt": ask("review", name=f"{index}.crew", whole=True)["attempts"][0], "plays": []}
        while len(position["plays"]) < 8 and (cards := list(ask("marks", **position))):
            ask("chances", **position)
            position["plays"].append(cards[0])
        list(crew_times(ask, 10, 4, index, most=12))
    return len(requests)


def five_clients(server, ask, seed):
    attempt = crewsolve.deal(1, players=5, seed=seed)
    shared = ask("create", form={"mission": 1, "hands": [[]] * 5})["name"]
    with ThreadPoolExecutor(5) as threads:
        requests = sum(threads.map(lambda index: busy_client(server, index, attempt, shared), range(5)))
    hands = ask("entry", name=shared)["form"]["hands"]
    assert hands == [[card.name for card in sorted(hand)[:-1]] for hand in attempt.hands], "a tap was lost"
    return requests


def loss_in_trick_4(seed):
    """Of mission 49, which has the most tasks and tokens."""
    while True:
        game, dice = crewsolve.Game(crewsolve.deal(49, seed=seed, draft="random")), random.Random(seed)
        while game.outcome == "unfinished":
            game.play(dice.choice(game.legal_cards()))
        if len(game.tricks) == 4:
            return game
        seed += 1


def enter_as_dealt(tab, game):
    attempt = game.attempt
    press(tab, "Start")
    tap(tab, [card for hand in attempt.hands[:3] for card in sorted(hand)])
    saved(tab)
    tasks = sorted(attempt.tasks, key=lambda task: (task.owner - attempt.commander) % 4)
    tap(tab, [task.card for task in tasks])
    tap(tab, [*(task.card for task in attempt.tasks if task.token), *attempt.plays])


def enter_as_left_over(tab, game):
    attempt, names = game.attempt, ["North", "East", "South", "West"]
    pick(tab, "The hands that you have", "Left over")
    press(tab, "Start")
    saved(tab)
    if not any(Card.R4 in hand for hand in game.hands):
        pick(tab, "Who was the commander?", names[attempt.commander])
    for hand in game.hands[:3]:
        tap(tab, sorted(hand))
        press(tab, "Next: ")
    for seat, name in enumerate(names):
        press(tab, name, exact=True)
        tap(tab, [task.card for task in attempt.tasks if task.owner == seat])
    tap(tab, [task.card for task in attempt.tasks if task.token])
    for trick in game.tricks:
        tap(tab, sorted(trick.cards))
        pick(tab, "Who won it?", names[trick.winner])


def taps_to_enter(server, tab, game, enter):
    """From the first screen to the verdict. The menu of missions counts as two taps."""
    tab.goto(server.url)
    tab.evaluate("window.taps = 2; document.onclick = () => { taps++ }")
    tab.get_by_role("link", name="Enter an attempt").click()
    tab.get_by_role("combobox", name="Mission").select_option(label="Mission 49")
    enter(tab, game)
    press(tab, "Next: Review")
    tab.wait_for_selector(".verdict.bad")
    taps = tab.evaluate("taps")
    tab.goto("about:blank")
    assert len(load_record(server.only_file()).tricks) == 4
    server.only_file().unlink()
    return taps


def score_seconds(count, seed):
    """The CPU time until a folder of so many losses, read for the first time, has its score."""
    texts = [crewsolve.dumps(loss_in_trick_4(seed + 1000 * index).attempt) for index in range(20)]
    with tempfile.TemporaryDirectory() as folder:
        app = App(Path(folder))
        for index in range(count):
            app.add(f"{index}.crew", texts[index % len(texts)])
        start = process_time()
        assert app.logbook()["score"] == count
        return process_time() - start


def spread(times):
    percentile = statistics.quantiles(times, n=20, method="inclusive")[-1]
    median, most = statistics.median(times), max(times)
    return f"median {median:.0f} ms, 95% {percentile:.0f} ms, most {most:.0f} ms ({len(times)} times)"


@click.command()
@click.option("--seed", default=0, show_default=True)
def main(seed):
    problems = []
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder)) as server,
        chromium() as browser,
        httpx.Client(timeout=60, trust_env=False) as client,
    ):
        tab, ask = new_tab(browser, PHONE, problems, server.url), asker(server, client)
        for how, enter in ("as dealt", enter_as_dealt), ("left over", enter_as_left_over):
            taps = taps_to_enter(server, tab, loss_in_trick_4(seed), enter)
            print(f"Taps to enter a four-player loss in trick 4, hands {how}: {taps}")
        print(f"A tap on the board until its marks show: {spread(list(tap_times(server, tab, seed)))}")
        tab.close()
        times = [
            time
            for players, mission in enumerate((47, 25, 49, 24), start=2)
            for time in crew_times(ask, mission, players, seed, most=50)
        ]
        print(f"A bot's choice: {spread([time for is_hint, time in times if not is_hint])}")
        print(f"A hint: {spread([time for is_hint, time in times if is_hint])}")
        print(f"Five clients at once: {five_clients(server, ask, seed)} requests, none failed")
    for count in 200, 2000:
        print(f"The score of {count:,} attempts: {score_seconds(count, seed):.1f} s")
    assert not problems, problems


if __name__ == "__main__":
    main()
