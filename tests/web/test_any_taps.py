"""Whatever goes wrong during entry, the file ends as that of a clean entry. In a real browser."""

import random
from dataclasses import replace

import pytest

import crewsolve
from crewsolve.formats.files import load_record
from crewsolve.formats.text.writer import record_to_text
from crewsolve.model.game import Game
from crewsolve.records.readings import only_reading
from tests.browser import PHONE, press, values, watched
from tests.web.served import MORE_SEEDS, open_part, saved

NAMES = ("Ann", "Ben", "Cleo", "Dan", "Eve")
OWN_TEXT = ["Friday at the cabin", "# It went wrong. Or did it?", "# second try", "Lovely tea."]
START = "{0}\n{1}\nmission: {mission}   {2}\nplayers: {players}\nresult: lost\n\n{3}\n"
NETWORKS = ["down", "answers lost", 403, 500, 503]


class Table:
    """One person with one phone, who enters `attempt` and has every kind of mishap on the way."""

    def __init__(self, browser, home, app, attempt, dice):
        self.home, self.app, self.attempt, self.dice = home, app, attempt, dice
        self.phone = browser.new_context(viewport={"width": PHONE[0], "height": PHONE[1]})
        self.phone.route("**/api/**", self.carry)
        self.network, self.problems, self.tab = "up", [], None
        self.can_undo = 0
        self.open_tab()

    def carry(self, route):
        if isinstance(self.network, int):
            return route.fulfill(status=self.network, body="Not now.")
        if self.network != "down":
            status, text = self.app.respond(route.request.url.split("/api/")[1], route.request.post_data)
        return route.fulfill(status=status, body=text) if self.network == "up" else route.abort()

    def open_tab(self):
        """The taps that wait are sent from the first screen, where a new QR code leads."""
        if self.tab:
            self.tab.close()
        self.tab, self.can_undo = watched(self.phone.new_page(), self.problems, self.home), 0
        self.tab.goto(self.home)
        self.network = "up"
        self.tab.wait_for_function("() => !JSON.parse(localStorage.taps ?? '[]').length")
        self.tab.goto(f"{self.home}#/enter/a.crew")
        saved(self.tab)

    def steps(self):
        """Each tap of a clean entry: the part, the row to aim at, and the card."""
        attempt = self.attempt
        for name, hand in list(zip(attempt.players, attempt.hands, strict=True))[:-1]:
            yield from (("Hands", name, card.name) for card in self.dice.sample(sorted(hand), len(hand)))
        yield from (("Tasks", attempt.name(task.owner), task.card.name) for task in attempt.tasks)
        yield from (("Tricks", None, card.name) for card in attempt.plays)

    def aim(self, part, row):
        if self.tab.get_attribute(".part", "data-part") != part.lower():
            open_part(self.tab, part)
        if row and self.tab.locator(f'.row.aimed[aria-label="{row}"]').count() == 0:
            self.tab.get_by_role("button", name=row, exact=True).dispatch_event("click")

    def tap(self, card):
        """Whether it was taken, and not refused as a slip."""
        self.tab.keyboard.type(card.lower())
        if self.network == "up":
            saved(self.tab)
        return not self.tab.get_by_role("button", name="It did happen").count()

    def wrong_tap(self, part, row, right):
        """Returns whether the right card has been put in its place."""
        self.aim(part, row)
        taken = {task.card.name for task in self.attempt.tasks} if part == "Tasks" else set()
        cards = sorted({*values(self.tab, ".pad:not(.gone)", "data-key")} - {right, *taken})
        if not cards or not self.tap(wrong := self.dice.choice(cards)):
            return False
        if self.dice.random() < 0.5 or wrong == "?":
            self.tab.keyboard.press("Backspace")
            return False
        self.aim(part, row)
        words, self.can_undo = crewsolve.Card[wrong].words, 0
        if part != "Tricks":
            press(self.tab, f"Remove {'task ' * (part == 'Tasks')}{words}")
            return False
        self.tab.locator(f'.trick .place[aria-label$="{words}"]').click()
        if self.dice.random() < 0.5:
            return self.tap(right)
        press(self.tab, "Remove this card")
        return False

    def enter(self):
        steps, place = list(self.steps()), 0
        while place < len(steps):
            part, row, card = steps[place]
            mishap = self.dice.choices(
                ["none", "wrong", "undo", "network", "reload", "restart", "close"], [20, 5, 2, 3, 1, 1, 1]
            )[0]
            if mishap == "none":
                self.aim(part, row)
                assert self.tap(card), self.tab.inner_text(".dock .trouble")
                place, self.can_undo = place + 1, self.can_undo + 1
            elif mishap == "wrong":
                place += self.wrong_tap(part, row, card)
            elif mishap == "undo" and self.can_undo:
                self.tab.keyboard.press("Backspace")
                place, self.can_undo = place - 1, self.can_undo - 1
            elif mishap == "network":
                self.network = self.dice.choice(NETWORKS) if self.network == "up" else "up"
            elif mishap == "reload":
                self.tab.reload()
                self.network = "up"
                saved(self.tab)
            elif mishap == "restart":
                self.app.restart()
            elif mishap == "close":
                self.open_tab()
        self.network = "up"
        saved(self.tab)


@pytest.mark.parametrize("seed", range(MORE_SEEDS))
def test_the_file_always_ends_as_the_clean_entry_with_its_own_text(browser, server, app, seed):
    dice = random.Random(seed)
    mission, players = dice.choice([1, 2, 4, 9]), dice.choice([3, 4, 5])
    game = Game(crewsolve.deal(mission, players=players, seed=seed, draft="random"))
    for _ in range(dice.randrange(3, 12)):
        game.play(dice.choice(game.legal_cards()))
    attempt = replace(game.attempt, players=NAMES[:players])
    app.add("a.crew", START.format(*OWN_TEXT, mission=mission, players=", ".join(attempt.players)))
    table = Table(browser, server.url, app, attempt, dice)
    try:
        table.enter()
    finally:
        table.phone.close()
    text, record = app.text("a.crew"), load_record(app.path / "a.crew")
    assert (only_reading(record), record.result, table.problems) == (attempt, "lost", [])
    assert [text.count(words) for words in OWN_TEXT] == [1] * 4
    for words in OWN_TEXT:
        text = text.replace(words, "")
    assert text.split() == record_to_text(record).split()
