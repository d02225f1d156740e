"""A real `crewsolve serve`, and what a user does in its pages."""

import os
import re
import subprocess
import sys
from pathlib import Path

import crewsolve
from crewsolve.model.cards import Card
from tests.browser import press

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"
INPUTS = Path(__file__).parent / "inputs"

# Each property test tries so many times its usual seeds.
MORE_SEEDS = int(os.environ.get("CREWSOLVE_MORE_SEEDS", "1"))


def sample(name):
    """The text of the input or the example of that name."""
    return ((INPUTS if (INPUTS / name).exists() else EXAMPLES) / name).read_text("utf-8")


def own_first_turns(mission, players):
    """The seeds of practice games in which the person is the commander."""
    return (seed for seed in range(99) if crewsolve.deal(mission, players=players, seed=seed).commander == 0)


def own_first_turn(mission, players):
    return next(own_first_turns(mission, players))


class Server:
    """The command in a process of its own. It is only ever reached at the loopback address."""

    def __init__(self, folder, *options, port=0):
        self.folder = folder
        command = [
            sys.executable,
            "-m",
            "crewsolve",
            "serve",
            folder,
            "--no-browser",
            "--port",
            port,
            *options,
        ]
        self.process = subprocess.Popen(
            list(map(str, command)), stdout=subprocess.PIPE, encoding="utf-8", cwd=ROOT
        )
        self.printed = ""
        for line in self.process.stdout:
            self.printed += line
            if line.startswith("Serving"):
                break
        self.port = int(re.search(r"http://127\.0\.0\.1:(\d+)/", self.printed)[1])
        self.url = f"http://127.0.0.1:{self.port}/"

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.kill()

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def ask(self, call, **body):
        import httpx

        # Plain HTTP needs no certificates, and loading them takes longer than the call.
        return httpx.post(f"{self.url}api/{call}", json=body, timeout=60, trust_env=False, verify=False)

    def add(self, name, text=None):
        """Put a file in the folder: this text, or else the sample of that name."""
        (self.folder / name).write_text(text or sample(name), encoding="utf-8")
        return name

    def only_file(self, within=""):
        (path,) = (self.folder / within).glob("*.crew")
        return path


def names(cards):
    return cards.split() if isinstance(cards, str) else [Card(card).name for card in cards]


def tap(tab, cards):
    for card in names(cards):
        tab.click(f'[data-key="{card}"]')


def type_cards(tab, cards):
    """The keyboard is much the quicker way to the same keypad."""
    tab.keyboard.type("".join(names(cards)).lower())
    saved(tab)


def saved(tab):
    tab.wait_for_selector('[data-saved="true"]')


def pick(tab, question, answer):
    press(tab.get_by_role("group", name=question, exact=True), answer, exact=True)


def open_part(tab, title):
    press(tab.get_by_role("group", name="Parts of the attempt"), title)


def begin(tab, mission, players=4, hands="As dealt"):
    """From the logbook to the keypad."""
    tab.get_by_role("link", name="Enter an attempt").click()
    tab.get_by_role("combobox", name="Mission").select_option(
        label=f"Mission {mission}" if mission else "No mission, just tasks"
    )
    pick(tab, "Players", str(players))
    pick(tab, "The hands that you have", hands)
    press(tab, "Start")
    saved(tab)


def marked(tab):
    """Wait until the cards of the position have their marks."""
    tab.wait_for_selector(".choice[data-mark]")
