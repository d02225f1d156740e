"""The kernels as WebAssembly answer as the native ones do."""

import json
from collections import Counter
from pathlib import Path

import pytest

import crewsolve
from crewsolve.formats.mission_file import LOGBOOKS, logbook_mission
from crewsolve.formats.task_cards import deep_sea_tasks
from crewsolve.model.dealing import deal, with_random_choices, with_random_draw
from crewsolve.model.deep_sea_dealing import deal_deep_sea
from crewsolve.model.games import DEEP_SEA, PLANET_NINE
from crewsolve.support.dice import Dice
from tests.browser import PHONE, new_tab
from tests.static_site import probe
from tests.static_site.hosted import Host

START = """async ([files, source]) => {
  window.python = await (await import(`${files}browser/python.js`)).startPython();
  python.runPython(source);
}"""


@pytest.fixture(scope="module")
def in_browser(site, browser):
    with Host(site) as host:
        tab = new_tab(browser, PHONE, problems := [], host.url)
        tab.set_default_timeout(120_000)
        tab.goto(f"{host.files}python/licences.txt")
        tab.evaluate(START, [host.files, Path(probe.__file__).read_text()])
        yield lambda name, line: json.loads(
            tab.evaluate("([name, line]) => python.globals.get(name)(line)", [name, line])
        )
        assert problems == []


def played_at_random(game, index):
    missions, dice = list(LOGBOOKS[game]), Dice("site", index)
    mission, players = logbook_mission(missions[index % len(missions)], game), 2 + (index + index // 50) % 4
    cards = list(deep_sea_tasks().values())
    dealt = (
        deal_deep_sea(mission, cards, players, 0, index)
        if game is DEEP_SEA
        else deal(mission, players, index)
    )
    settled = with_random_choices(dealt, dice)
    play = crewsolve.Game(with_random_draw(settled, dice) if settled.awaits_draw else settled)
    while play.outcome == "unfinished":
        play.play(dice.choice(play.legal_cards()))
    return crewsolve.dumps(play.attempt, form="json")


@pytest.mark.parametrize("game", [PLANET_NINE, DEEP_SEA], ids=["planet-nine", "deep-sea"])
def test_verdicts_losing_cards_and_node_counts(in_browser, game):
    seen = Counter()
    for line in (played_at_random(game, index) for index in range(100)):
        native = json.loads(probe.findings(line))
        assert in_browser("findings", line) == native, line
        seen.update([native["verdict"], *["losing card"] * bool(native["losing"])])
    print(dict(seen))
    assert min(seen["losing card"], 10 * seen["doomed"], 100 - 5 * seen["unknown"]) >= 30


@pytest.mark.parametrize("game", [PLANET_NINE, DEEP_SEA], ids=["planet-nine", "deep-sea"])
def test_the_crew_s_preferences(in_browser, game):
    """They differ in the last digits, since WebAssembly rounds a product before it adds it."""
    for line in (played_at_random(game, index) for index in range(0, 100, 13)):
        assert in_browser("chances", line) == pytest.approx(json.loads(probe.chances(line)), abs=1e-3)
