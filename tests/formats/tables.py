"""Random attempts, and the records that a table might keep of them."""

import json
from dataclasses import replace
from pathlib import Path

from crewsolve.formats.json.form import attempt_from_json
from crewsolve.formats.mission_file import logbook_mission
from crewsolve.model.attempt import Direction, Jarvis, Pass
from crewsolve.model.choices import passable_cards
from crewsolve.model.dealing import deal, with_random_choices, with_random_draw
from crewsolve.model.game import Game
from crewsolve.records.record import Record, RecordedTrick
from crewsolve.support.dice import Dice

INPUTS = Path(__file__).parent / "inputs"
CLEAN = (INPUTS / "same" / "clean.crew").read_text()
CLEAN_ATTEMPT = attempt_from_json(json.loads((INPUTS / "same" / "clean.json").read_text()))


def corpus(name):
    lines = (Path(__file__).parents[1] / "corpus" / f"{name}.jsonl").read_text().splitlines()
    return [attempt_from_json(json.loads(line)) for line in lines]


def played_at_random(seed, players, cards, *, mission=4, challenge=False, distress=False):
    """An attempt with up to that many legal cards played."""
    dice = Dice("test", seed)
    attempt = with_random_choices(deal(logbook_mission(mission), players, seed, challenge=challenge), dice)
    if distress:
        passed = Pass(dice.choice(list(Direction)), tuple(map(dice.choice, passable_cards(attempt))))
        attempt = replace(attempt, distress=passed)
    game, plays = Game.at_start(attempt), []
    for _ in range(cards):
        if game.over:
            break
        plays.append(dice.choice(game.legal_cards()))
        game.play(plays[-1])
        if len(plays) == attempt.seats and attempt.awaits_draw:
            attempt = with_random_draw(attempt.with_plays(plays), dice)
            game = Game(attempt)
    return with_random_draw(attempt.with_plays(plays), dice)


def left_over(attempt, *, dealt_piles=False):
    """The record with the hands as they lie after the tricks."""
    game, record = Game(attempt), Record.of(attempt)
    hands, jarvis = [frozenset(hand) for hand in game.hands], attempt.jarvis
    if jarvis and dealt_piles:
        hands[jarvis.seat] = attempt.hands[jarvis.seat]
    elif jarvis:
        covers = {top: under for top, under in game.covers.items() if top in hands[jarvis.seat]}
        jarvis = Jarvis(jarvis.seat, covers)
    setup = replace(record.setup, hands=tuple(hands), jarvis=jarvis)
    return replace(record, setup=setup, left_over=bool(attempt.tricks)) if attempt.tricks else record


def unordered(record, attempt, *, winners=False, only=None):
    """The record with the order within its tricks forgotten."""
    won = [trick.winner if winners else None for trick in Game(attempt).tricks] + [None]
    tricks = [
        RecordedTrick(tuple(sorted(trick.cards, key=str)), False, None, won[index])
        if only is None or index in only
        else trick
        for index, trick in enumerate(record.tricks)
    ]
    return replace(record, tricks=tuple(tricks))


def forgetting(record, cards):
    """The record with a ? for each of these cards, in the tricks and in the players' hands."""
    setup = record.setup
    tricks = [
        trick._replace(cards=tuple(None if card in cards else card for card in trick.cards))
        for trick in record.tricks
    ]
    lost = [
        frozenset() if setup.jarvis and seat == setup.jarvis.seat else hand.intersection(cards)
        for seat, hand in enumerate(setup.hands)
    ]
    return replace(
        record,
        setup=replace(setup, hands=tuple(hand - gone for hand, gone in zip(setup.hands, lost, strict=True))),
        tricks=tuple(tricks),
        forgotten={seat: len(gone) for seat, gone in enumerate(lost) if gone},
    )


def with_rest(record, seat):
    hands = tuple(frozenset() if each == seat else hand for each, hand in enumerate(record.setup.hands))
    forgotten = {each: count for each, count in record.forgotten.items() if each != seat}
    return replace(record, setup=replace(record.setup, hands=hands), rest=seat, forgotten=forgotten)
