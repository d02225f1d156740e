"""The static site in Chromium: python -m benchmarks.static_site FOLDER

FOLDER is a build. It is served on the loopback address, with gzip. This needs the test extra, and Linux.
"""

import random
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

import click

import crewsolve
from benchmarks.app import MISSIONS, TIMED_TAP, spread
from benchmarks.plain_chromium import Tab
from tests.static_site.hosted import SAVE, Host
from tests.web.served import EXAMPLES

GAMES = {"planet-nine": MISSIONS, "deep-sea": (3, 5, 7, 10, 13, 15, 18, 22, 24, 28, 30, 32)}
TAPS_A_DEAL, VISITS = 6, 5
LONGEST_PAUSE = 0.4  # Seconds before a tap, so that it meets the work on the chances at any stage.
ENGINES = "[data-engines=ready]"
# When each of these is first on the page, in milliseconds from the start of the visit.
MILESTONES = """window.reached = {};
const wanted = { screen: ".score", engines: "[data-engines=ready]" };
new MutationObserver(() => {
  for (const name in wanted) if (document.querySelector(wanted[name])) reached[name] ??= performance.now();
}).observe(document, { subtree: true, childList: true, attributes: true });"""
TIMED_REVIEW = """(name) => new Promise((resolve) => {
  const start = performance.now();
  new MutationObserver((_, watcher) => {
    if (!document.querySelector(".verdict")) return;
    watcher.disconnect();
    resolve(performance.now() - start);
  }).observe(document.body, { subtree: true, childList: true });
  location.hash = `#/board/${name}`;
})"""
CARDS = """(selector) => [...document.querySelectorAll(selector)].map((each) => each.dataset.choice)"""


def deals(game, seed):
    for index, mission in enumerate(GAMES[game]):
        yield crewsolve.deal(mission, game=game, players=2 + index % 4, seed=seed, draft="sensible")


def played_at_random(attempt, dice):
    """That loses early, and such a loss has the most left to search."""
    game = crewsolve.Game(attempt)
    while game.outcome == "unfinished":
        game.play(dice.choice(game.legal_cards()))
    return game.attempt


def review_time(tab, host, text):
    tab.run("() => { location.hash = '#/practice' }")
    tab.wait_for("body:not(:has(.verdict))")
    tab.run(SAVE, [host.files, {(name := f"{abs(hash(text))}.crew"): text}])
    return tab.run(TIMED_REVIEW, name)


def tap_times(tab, dice, most):
    """A card that keeps the win is tapped if there is one, so that the game goes on."""
    for _ in range(most):
        tab.wait_for("body:not(:has(.choice:not([data-mark])))")
        sleep(dice.uniform(0, LONGEST_PAUSE))
        cards = tab.run(CARDS, ".choice[data-mark=winnable]") or tab.run(CARDS, ".choice")
        if not cards or (time := tab.run(TIMED_TAP, dice.choice(cards))) is None:
            break
        yield time


def first_visit(tab, host, seed):
    tab.open(host.url)
    tab.wait_for("[data-offline=ready]")
    print(f"Downloaded on the first visit: {host.sent / 1e6:.1f} MB")
    dice, taps, reviews = random.Random(seed), {game: [] for game in GAMES}, {game: [] for game in GAMES}
    memory = [tab.memory()]
    for game in GAMES:
        for attempt in deals(game, seed):
            review_time(tab, host, crewsolve.dumps(attempt))
            taps[game] += tap_times(tab, dice, TAPS_A_DEAL)
            memory.append(tab.memory())
            reviews[game].append(review_time(tab, host, crewsolve.dumps(played_at_random(attempt, dice))))
            taps[game] += tap_times(tab, dice, 1)  # While the rest of the review is worked out.
            memory.append(tab.memory())
    for words, times in ("A tap until its marks show", taps), ("A review until its verdict shows", reviews):
        print(f"{words}: {spread([time for each in times.values() for time in each])}")
        for game, each in times.items():
            print(f"  {game}: {spread(each)}")
    start = perf_counter()
    review_time(tab, host, (EXAMPLES / "lost.crew").read_text())
    tab.wait_for("body:not(:has(.curve .waiting))")
    print(f"The review of examples/lost.crew until all its chances show: {perf_counter() - start:.1f} s")
    peak, mapped = max(*memory, tab.memory())
    print(f"Memory at its peak: {peak:.0f} MB, of which {mapped:.0f} MB is Chromium's own code")


def later_visits(profile, host):
    """With 50 attempts in the logbook. The browser is started anew for each."""
    results = {f"{n}.crew": f"mission: {n // 2 + 1}\nresult: {('lost', 'won')[n % 2]}\n" for n in range(50)}
    with Tab(profile) as tab:
        tab.open(host.url)
        tab.wait_for("[data-offline=ready]")
        tab.run(SAVE, [host.files, results])
        tab.wait_for(".score")
        sleep(3)
    for _ in range(VISITS):
        with Tab(profile) as tab:
            tab.send("Page.enable")
            tab.send("Page.addScriptToEvaluateOnNewDocument", source=MILESTONES)
            sleep(1)  # The browser's own start.
            tab.open(host.url)
            tab.wait_for(f"{ENGINES} .score")
            yield tab.run("() => reached")


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False))
@click.option("--seed", default=0, show_default=True)
def main(folder, seed):
    with Host(folder) as host, TemporaryDirectory(ignore_cleanup_errors=True) as profiles:
        with Tab(f"{profiles}/first") as tab:
            first_visit(tab, host, seed)
        visits = list(later_visits(f"{profiles}/later", host))
    for name, words in ("screen", "the logbook with its score"), ("engines", "the engines"):
        print(f"A later visit until {words}: {spread([visit[name] for visit in visits])}")


if __name__ == "__main__":
    main()
