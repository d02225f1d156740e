"""Entry by tapping, in a browser against the real server."""

import re
from dataclasses import replace

import pytest

import crewsolve
from crewsolve.formats.files import load_record
from crewsolve.model.attempt import Direction, Pass, Position, Signal
from crewsolve.model.cards import Card
from crewsolve.model.choices import passable_cards
from crewsolve.model.dealing import with_random_choices, with_random_draw
from crewsolve.model.game import Game
from crewsolve.model.radio import true_position
from crewsolve.support.dice import Dice
from tests.browser import DESKTOP, SMALL, fits_sideways, press, values
from tests.commands.support import run
from tests.web.served import EXAMPLES, Server, begin, marked, open_part, pick, saved, tap, type_cards

LOST = crewsolve.load(EXAMPLES / "lost.crew")


def played_out(attempt, cards):
    game = Game(attempt)
    for _ in range(cards):
        game.play(game.legal_cards()[0])
    return game.attempt


def dealt(mission, players, seed=1):
    attempt = crewsolve.deal(mission, players=players, seed=seed)
    return with_random_draw(with_random_choices(attempt, Dice(seed)), Dice(seed))


def same(stored, attempt):
    """Whether they are equal but for the names and the order of the tasks."""
    return replace(stored, players=(), tasks=set(stored.tasks)) == replace(
        attempt, players=(), tasks=set(attempt.tasks)
    )


def type_hands(tab, attempt):
    """All but the last."""
    people = list(attempt.hands)
    if attempt.jarvis:
        type_cards(tab, [*attempt.jarvis.covers, *attempt.jarvis.covers.values()])
        del people[attempt.jarvis.seat]
    for hand in people[:-1]:
        type_cards(tab, sorted(hand))


def type_tasks(tab, attempt):
    seats = [(attempt.commander + place) % attempt.seats for place in range(attempt.seats)]
    type_cards(tab, [task.card for seat in seats for task in attempt.tasks if task.owner == seat])
    type_cards(
        tab, [task.card for token in attempt.rules.tokens for task in attempt.tasks if task.token is token]
    )


@pytest.mark.also_on_site
def test_a_loss_in_trick_4_takes_under_70_taps_to_its_verdict(phone, server):
    tab = phone()
    tab.evaluate("window.taps = 0; addEventListener('click', () => taps++, true)")
    tab.get_by_role("link", name="Enter an attempt").click()
    tab.get_by_role("combobox", name="Mission").select_option(
        label="Mission 3"
    )  # Two taps that are no clicks.
    press(tab, "Start")
    for hand in LOST.hands[:3]:
        tap(tab, sorted(hand))
    saved(tab)
    tap(tab, "Y3 Y7 Y7 Y3")
    tap(tab, LOST.plays)
    saved(tab)
    assert tab.inner_text(".prompt").startswith("Lost in trick 4")
    press(tab, "Next: Review")
    marked(tab)
    assert ("trick 2" in tab.inner_text("h1"), tab.evaluate("taps") + 2) == (True, 55)
    assert crewsolve.load(server.only_file()) == LOST
    assert "yellow 4" in run("review", server.only_file(), "--brief", "--samples", 0).stdout


@pytest.mark.also_on_site
def test_a_slip_is_caught_at_the_tap_and_can_be_insisted_on_and_undone(phone, server):
    tab = phone(
        f"enter/{server.add('a.crew', crewsolve.dumps(LOST.with_plays(LOST.plays[:6])))}?part=tricks", DESKTOP
    )
    saved(tab)
    assert values(tab, ".pad.free", "data-key") == ["Y2", "Y7", "?"]
    type_cards(tab, "G1")
    assert "West plays green 1 but must follow yellow" in tab.inner_text(".dock .trouble")
    assert len(crewsolve.load(server.only_file()).plays) == 6
    press(tab, "It did happen")
    saved(tab)
    assert load_record(server.only_file()).tricks[1].cards[-1] is Card.G1
    tab.reload()
    saved(tab)
    tab.keyboard.press("Backspace")
    saved(tab)
    assert crewsolve.load(server.only_file()).plays == LOST.plays[:6]


@pytest.mark.parametrize(("mission", "players"), [(7, 2), (50, 5)])
def test_two_and_five_players_with_piles_and_roles(phone, server, mission, players):
    attempt, tab = played_out(dealt(mission, players), 7), phone(size=SMALL)
    begin(tab, mission, players)
    type_hands(tab, attempt)
    type_tasks(tab, attempt)
    for role, seat in attempt.roles.items():
        pick(tab, f"Who has the role “{role}”?", ["North", "East", "South", "West", "Centre"][seat])
    open_part(tab, "Tricks")
    type_cards(tab, attempt.plays)
    assert fits_sideways(tab)
    assert same(crewsolve.load(server.only_file()), attempt)


def test_a_pass_radio_and_the_draw(phone, server):
    start = dealt(12, 4)
    cards = tuple(options[0] for options in passable_cards(start))
    start = replace(start, distress=Pass(Direction.RIGHT, cards))
    hand = Game(start).hands[1]
    shown = next(card for card in sorted(hand) if true_position(card, hand) is Position.LOWEST)
    attempt = played_out(replace(start, radio=(Signal(1, 1, shown, Position.LOWEST),)), 6)
    tab = phone()
    begin(tab, 12)
    type_hands(tab, attempt)
    type_tasks(tab, attempt)
    open_part(tab, "More")
    press(tab, "Pass right")
    saved(tab)
    type_cards(tab, cards)
    pick(tab, "Radio: who showed a card?", "East")
    type_cards(tab, [shown])
    assert "it is their lowest" in tab.inner_text(".dock .trouble")
    tab.get_by_label("As their").select_option(label="Lowest")
    type_cards(tab, [shown])
    open_part(tab, "Tricks")
    type_cards(tab, [*attempt.plays[:4], *attempt.draw, *attempt.plays[4:]])
    assert same(crewsolve.load(server.only_file()), attempt)


def test_left_over_hands_with_unordered_tricks_and_a_forgotten_card(phone, server):
    record, tab = load_record(EXAMPLES / "after-a-loss.crew"), phone()
    begin(tab, 6, hands="Left over")
    for hand in record.setup.hands[:3]:
        type_cards(tab, sorted(hand))
        press(tab, "Next: ")
    for name, task in zip(["North", "East", "West"], record.setup.tasks, strict=True):
        press(tab, name, exact=True)
        type_cards(tab, [task.card])
    type_cards(tab, "B1 B3")
    for trick in record.tricks:
        type_cards(tab, trick.cards)
        pick(tab, "Who won it?", record.setup.name(trick.winner))
    open_part(tab, "Hands")
    pick(tab, "Who was the commander?", "West")
    saved(tab)
    assert crewsolve.review(server.only_file(), samples=0).readings == 144
    open_part(tab, "Tricks")
    press(tab.get_by_role("group", name="Trick 3", exact=True), "yellow 1")
    type_cards(tab, "?")
    assert re.search(r"\{\? Y5 Y7 Y8\} won by North", server.only_file().read_text())


def test_two_phones_fill_in_one_attempt(phone, server):
    first = phone()
    begin(first, 3)
    opening, *rest = sorted(LOST.hands[0])
    first.keyboard.type(opening.name)  # Without a card it is only the mission that is up.
    saved(first)
    second = phone("logbook", size=DESKTOP)
    second.get_by_role("link", name="Join in").click()
    press(second, "South", exact=True)
    for ours, theirs in zip(["", *map(str, rest)], sorted(LOST.hands[2]), strict=True):
        first.keyboard.type(ours)
        second.keyboard.type(theirs.name)
    for tab in first, second:
        tab.wait_for_function("() => document.querySelectorAll('.row .card').length === 20")
    assert values(first, ".pad.gone", "data-key") == [
        card.name for card in sorted(LOST.hands[0] | LOST.hands[2])
    ]
    press(first, "Undo")  # Each phone takes back its own tap.
    saved(first)
    hands = server.ask("entry", name=server.only_file().name).json()["form"]["hands"]
    assert list(map(len, hands)) == [9, 0, 10, 0]


def test_a_server_killed_during_entry_loses_nothing(phone, tmp_path):
    piles = dealt(7, 2).jarvis.covers
    with Server(tmp_path) as first:
        tab = phone(at=first)
        begin(tab, 7, 2)
        type_cards(tab, [*piles, *list(piles.values())[:3]])
    tab.keyboard.type(list(piles.values())[3].name)
    tab.locator(".dock").get_by_text("1 tap waits").wait_for()
    with Server(tmp_path, port=first.port) as second:
        saved(tab)
        other = phone(tab.url.split("#/")[1], at=second)
        saved(other)
        assert values(other, ".place .card", "data-card") == [
            card.name for card in [*piles, *piles.values()][:11]
        ]


def test_a_tap_that_is_sent_twice_counts_once_and_a_clash_is_refused(server):
    name = server.ask("create", form={"mission": 1, "hands": [[]] * 4}).json()["name"]
    answers = [
        server.ask("edit", name=name, changes={"hand0": {"was": [], "now": [card]}}).json()
        for card in ("P1", "P1", "P2")
    ]
    assert [each["form"]["hands"][0] for each in answers[:2]] == [["P1"], ["P1"]]
    assert "another phone" in answers[2]["error"]


def test_names_are_remembered_and_stay_text(phone, server):
    markup, tab = "<img src=x onerror=alert(1)>", phone("new", SMALL)
    tab.get_by_label("Player 2").fill(markup)
    press(tab, "Start")
    saved(tab)
    assert (tab.locator("main img").count(), tab.locator(".name").nth(1).inner_text()) == (0, markup)
    assert phone("new").get_by_label("Player 2").input_value() == markup


def test_pasted_text_and_files_are_reviewed_or_refused_with_the_cause(phone, server, tmp_path):
    text, tab = (EXAMPLES / "lost.crew").read_text(), phone("text")
    tab.get_by_role("textbox").fill(text.replace("R3", "R7"))
    tab.get_by_text("Line 5").wait_for()
    tab.get_by_role("textbox").fill(text.replace("R3", "R2"))
    tab.get_by_text("R2 is dealt twice").wait_for()
    assert not list(server.folder.iterdir())
    (tmp_path / "notepad.txt").write_bytes(text.replace("North", "Jörg").encode("utf-16"))
    tab.get_by_label("Open a file").set_input_files(tmp_path / "notepad.txt")
    tab.get_by_text("As it is read").wait_for()
    press(tab, "Save and review")
    marked(tab)
    assert tab.locator(".name").first.inner_text() == "Jörg"
    assert server.only_file().read_text("utf-8") == text.replace("North", "Jörg")
