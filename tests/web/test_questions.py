"""The board's questions about a record with gaps."""

import random
import re
from dataclasses import replace

import pytest

import crewsolve
from crewsolve.formats.text.writer import record_to_text
from crewsolve.model.attempt import Jarvis
from crewsolve.model.cards import Card
from crewsolve.model.game import Game
from crewsolve.records.record import Record, RecordedTrick
from tests.browser import press
from tests.web.direct import Refused
from tests.web.served import MORE_SEEDS, sample

NAMES = ("Ann", "Ben", "Cleo", "Dan", "Eve")
ORDINALS = ["first", "second", "third", "fourth", "fifth"]


def lost_game(dice):
    """A loss by random play in tricks 2 to 4."""
    while True:
        players = dice.choice([2, 3, 4, 4, 5])
        attempt = crewsolve.deal(
            dice.choice([2, 3, 4, 6]), players=players, seed=dice.randrange(10**6), draft="random"
        )
        game = Game(replace(attempt, players=(*NAMES[:players], "JARVIS")[: attempt.seats]))
        while game.outcome == "unfinished":
            game.play(dice.choice(game.legal_cards()))
        if game.outcome == "lost" and 2 <= len(game.tricks) <= 4:
            return game


def half_remembered(game, dice):
    setup, left_over = game.setup, dice.random() < 0.6
    hands = list(map(frozenset, game.hands if left_over else setup.hands))
    if left_over and setup.jarvis:
        setup = replace(setup, jarvis=Jarvis(setup.jarvis.seat, dict(game.covers)))
    tricks = []
    for trick in game.tricks:
        cards, ordered = [None if dice.random() < 0.2 else card for card in trick.cards], dice.random() < 0.5
        cards = cards if ordered else dice.sample(cards, len(cards))
        tricks.append(
            RecordedTrick(tuple(cards), ordered, winner=trick.winner if dice.random() < 0.3 else None)
        )
    people = [seat for seat in range(setup.seats) if not (setup.jarvis and setup.jarvis.seat == seat)]
    forgotten, rest = {}, None
    if dice.random() < 0.3:
        for seat in dice.sample(people, 2):
            hands[seat], forgotten[seat] = hands[seat] - {dice.choice(sorted(hands[seat]))}, 1
    elif dice.random() < 0.3:
        hands[rest := dice.choice(people)] = frozenset()
    commander = setup.commander if dice.random() < 0.5 or all(each.is_certain for each in tricks) else None
    return Record(replace(setup, hands=tuple(hands)), tuple(tricks), left_over, forgotten, rest, commander)


def true_answer(game, question):
    """From the question's words, as a player would answer."""
    setup = game.setup
    card = next((card for card in Card if card.words in question), None)
    trick = game.tricks[int(found[1]) - 1] if (found := re.search(r"trick (\d+)", question)) else None
    fell_in = next((each for each in game.tricks if card in each.cards), None)
    if "commander" in question:
        return setup.name(setup.commander)
    if question.startswith("Who won"):
        return setup.name(trick.winner)
    if question.startswith("Who played"):
        return setup.name((fell_in.leader + fell_in.cards.index(card)) % setup.seats)
    if question.startswith("In which trick"):
        return str(game.tricks.index(fell_in) + 1)
    if question.startswith("Who still holds"):
        return next(setup.name(seat) for seat, hand in enumerate(game.hands) if card in hand)
    if question.startswith("Who was dealt"):
        return setup.name(setup.dealt_to(card))
    if "beneath" in question:
        return setup.jarvis.covers[card].name if card in setup.jarvis.covers else "none"
    if found := re.match(r"Which card did (\w+) play", question):
        return trick.cards[(setup.players.index(found[1]) - trick.leader) % setup.seats].name
    return trick.cards[ORDINALS.index(question.split()[4])].name


def verdict(source):
    found = crewsolve.review(source, samples=0)
    blamed = found.blamed and (found.blamed.trick, found.blamed.seat, found.blamed.card)
    return found.outcome, found.start, found.lost_to, blamed


@pytest.mark.parametrize("seed", [42, *range(3 * MORE_SEEDS)])
def test_true_answers_always_reach_the_true_verdict(app, seed):
    dice = random.Random(seed)
    game = lost_game(dice)
    truth = verdict(game.attempt)
    name = app.add("a.crew", "# Half remembered\n" + record_to_text(half_remembered(game, dice)))
    piles = {}
    for _ in range(40):
        review = app.ask("review", name=name, piles=piles)
        if not review["questions"]:
            break
        line = review["page"]["lines"][0]
        if line["mistake"] is not None:  # Whoever is named before it is settled has to be the one.
            assert line["plays"][line["mistake"]] == truth[3][2].name
        question = dice.choice(review["questions"][:2])  # The first is not always remembered.
        said = true_answer(game, question["text"])
        assert said in question["answers"], question
        piles = app.ask("answer", name=name, question=question["text"], answer=said, piles=piles)
    assert verdict(app.path / name) == truth
    assert app.text(name).startswith("# Half remembered\n")


def test_with_four_forgotten_tricks_each_question_has_answers_and_nobody_is_accused(app):
    name = app.add("four-forgotten-tricks.crew")
    first = app.ask("review", name=name)
    asked = "In which trick was blue 3 played?"
    assert next(each["answers"] for each in first["questions"] if each["text"] == asked) == [
        "1",
        "2",
        "3",
        "4",
    ]
    app.ask("answer", name=name, question=asked, answer="3")
    for review in first, app.ask("review", name=name):
        assert min(len(question["answers"]) for question in review["questions"]) > 1
        assert [line["mistake"] for line in review["page"]["lines"]] == [None]
        assert "osing card" not in str(review["page"])
    assert "{B3 ? ? ?}" in app.text(name)


def test_an_answer_to_a_record_that_has_changed_is_refused(app):
    name = app.add("lost.crew")
    with pytest.raises(Refused, match="has changed"):
        app.ask("answer", name=name, question="Who won trick 1?", answer="East")


def test_what_is_not_remembered_is_not_asked_again_and_an_answer_can_be_removed(phone, server):
    text = sample("after-a-loss.crew").replace("P2} won by West", "P2}")
    tab = phone(f"board/{server.add('vague.crew', text)}")
    question, asked = tab.get_by_role("region", name="A question"), []
    assert tab.inner_text(".table .tabs [aria-pressed=true]") == "One reading"
    while not (words := question.locator("p > b").inner_text()).startswith("Who played"):
        assert words not in asked
        asked.append(words)
        press(question, "Don't remember")
    with tab.expect_response("**/api/answer"):
        question.get_by_role("button").first.click()
    before, after = (crewsolve.review(each, samples=0).readings for each in (text, server.only_file()))
    assert (before > after, "played:" in server.only_file().read_text()) == (True, True)
    tab.get_by_role("link", name="Edit the record").click()
    with tab.expect_response("**/api/edit"):
        press(tab, re.compile(r"Remove: \w+ played"))
    assert server.only_file().read_text() == text


def with_piles_as_they_lie(seed):
    """A long two-player loss, and its record, which lacks nothing but JARVIS's piles as they were dealt."""
    dice = random.Random(seed)
    attempt = crewsolve.deal(dice.choice([2, 3, 4, 6]), players=2, seed=seed, draft="random")
    game = Game(replace(attempt, players=("Ann", "Ben", "JARVIS")))
    while game.outcome == "unfinished":
        game.play(dice.choice(game.legal_cards()))
    setup = replace(game.setup, jarvis=Jarvis(2, dict(game.covers)), hands=tuple(map(frozenset, game.hands)))
    tricks = tuple(RecordedTrick(trick.cards) for trick in game.tricks)
    return game, record_to_text(Record(setup, tricks, left_over=True, commander=game.setup.commander))


def test_jarvis_s_piles_are_found_even_if_no_reading_of_the_sample_has_them(app):
    game, text = with_piles_as_they_lie(30)  # It has 28,350 readings.
    name, piles = app.add("a.crew", text), {}
    while questions := app.ask("review", name=name, piles=piles)["questions"]:
        assert app.text(name) == text
        asked = questions[0]["text"]
        piles = app.ask("answer", name=name, question=asked, answer=true_answer(game, asked), piles=piles)
    assert (crewsolve.load(app.path / name), piles) == (game.attempt, {})


def test_jarvis_s_piles_are_tapped_in_one_by_one_through_a_wrong_tap(phone, server):
    game, text = with_piles_as_they_lie(2)
    tab = phone(f"board/{server.add('a.crew', text)}")
    question = tab.get_by_role("region", name="A question")
    question.get_by_role("button").first.click()
    press(question, "Start the piles again")
    question.get_by_text("Start the piles again").wait_for(state="detached")
    while server.only_file().read_text() == text:
        said = true_answer(game, question.locator("p > b").inner_text())
        with tab.expect_response("**/api/review"):
            press(question, "Nothing" if said == "none" else Card[said].words)
        tab.wait_for_selector(".counter")
    assert crewsolve.load(server.only_file()) == game.attempt
