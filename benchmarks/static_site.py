"""The static site in Chromium: python -m benchmarks.static_site FOLDER

FOLDER is a build. It is served on the loopback address, with gzip. This needs the test extra, and Linux.
"""

import random
from pathlib import Path

import click
import psutil

import crewsolve
from benchmarks.app import MISSIONS, spread, tap_times
from tests.browser import chromium
from tests.static_site.hosted import Device, Host, until

VISITS = 7
# When each of these is first on the page, in milliseconds from the start of the visit.
MILESTONES = """window.reached = {};
const wanted = { screen: ".score", engines: "[data-engines=ready]" };
new MutationObserver(() => {
  for (const name in wanted) if (document.querySelector(wanted[name])) reached[name] ??= performance.now();
}).observe(document, { subtree: true, childList: true, attributes: true });"""
TIMED_REVIEW = """(name) => new Promise((resolve) => {
  const start = performance.now();
  new MutationObserver(() => document.querySelector(".verdict") && resolve(performance.now() - start))
    .observe(document.body, { subtree: true, childList: true });
  location.hash = `#/board/${name}`;
})"""


def losses(seed):
    """Random play loses early, and such a loss has the most left to search."""
    for index, mission in enumerate(MISSIONS * 2):
        dealt = crewsolve.deal(mission, players=2 + index % 4, seed=seed, index=index, draft="sensible")
        game, dice = crewsolve.Game(dealt), random.Random(index)
        while game.outcome == "unfinished":
            game.play(dice.choice(game.legal_cards()))
        yield game.attempt


def review_times(device, tab, seed):
    for index, attempt in enumerate(losses(seed)):
        tab.goto(f"{device.url}#/missions")
        tab.wait_for_selector(".verdict", state="detached")
        yield tab.evaluate(TIMED_REVIEW, device.add(f"loss-{index}.crew", crewsolve.dumps(attempt)))


def later_visits(device):
    """In a browser of its own, with 50 attempts in the logbook."""
    for number in range(50):
        device.add(
            f"{number}.crew", f"mission: {number // 2 + 1}\nresult: {'won' if number % 2 else 'lost'}\n"
        )
    until(tab := device.open(), "offline")
    tab.add_init_script(MILESTONES)
    for _ in range(VISITS):
        tab.wait_for_timeout(5000)
        tab.goto("about:blank")
        tab.goto(device.url)
        until(tab, "engines")
        tab.wait_for_selector(".score")
        yield tab.evaluate("reached")


def memory():
    """In MB, of the page's process with its workers: resident at its peak, and mapped files in that."""
    children = psutil.Process().children(recursive=True)
    pages = [each for each in children if "--type=renderer" in " ".join(each.cmdline())]
    return max(
        [int(status.split(field)[1].split()[0]) * 1024 / 1e6 for field in ("VmHWM:", "RssFile:")]
        for status in (Path(f"/proc/{each.pid}/status").read_text() for each in pages)
    )


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False))
@click.option("--seed", default=0, show_default=True)
def main(folder, seed):
    with Host(folder) as host, chromium() as browser:
        device = Device(browser, host, None)
        until(tab := device.open("missions"), "offline")
        print(f"Downloaded on the first visit: {host.sent / 1e6:.1f} MB")
        print(f"A tap on the board until its marks show: {spread(list(tap_times(device, tab, seed)))}")
        print(f"A review until its verdict shows: {spread(list(review_times(device, tab, seed)))}")
        print("Memory at its peak: {:.0f} MB, of which {:.0f} MB is Chromium's own code".format(*memory()))
        tab.close()
        visits = list(later_visits(device))
        for name, words in ("screen", "the logbook with its score"), ("engines", "the engines"):
            times = [visit[name] for visit in visits]
            print(f"A later visit until {words}: {spread(times)}")
        assert not device.problems, device.problems


if __name__ == "__main__":
    main()
