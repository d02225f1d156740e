"""Seeded deals and play for the review's tests."""

import json
from dataclasses import replace
from pathlib import Path

from crewsolve.analysis.engines import decide
from crewsolve.analysis.review.budget import Budget
from crewsolve.formats.json.form import attempt_from_json
from crewsolve.formats.mission_file import logbook_mission
from crewsolve.formats.task_cards import deep_sea_tasks
from crewsolve.model.answer import Engine
from crewsolve.model.attempt import Attempt, Direction, Pass, Signal
from crewsolve.model.choices import passable_cards
from crewsolve.model.dealing import deal, with_random_choices, with_random_draw
from crewsolve.model.deep_sea_dealing import deal_deep_sea
from crewsolve.model.demands import unpredicted
from crewsolve.model.game import Game
from crewsolve.model.games import DEEP_SEA
from crewsolve.model.radio import true_position
from crewsolve.model.referee import Status, judge
from crewsolve.support.deadline import Deadline
from crewsolve.support.dice import Dice

CORPUS = Path(__file__).parents[2] / "corpus"
INPUTS = Path(__file__).parent / "inputs"
NAMES = ("North", "East", "South", "West", "Centre")


def corpus():
    """Each lost attempt of the corpus, with its expected review."""
    attempts, answers = (
        map(json.loads, (CORPUS / name).read_text().splitlines())
        for name in ("reviews.jsonl", "reviews.expected.jsonl")
    )
    return list(zip(map(attempt_from_json, attempts), answers, strict=True))


def verdict(attempt, **options):
    return decide(attempt, Deadline(), **options).verdict


def patience():
    return Budget(Deadline(), Engine.AUTO)


def drafted(mission, players, index, *, challenge=False):
    """A random deal with random owners and roles. A draw is left open."""
    dealt = deal(logbook_mission(mission), players, 1, index, challenge=challenge)
    names = ("North", "East", "JARVIS") if dealt.jarvis else NAMES[:players]
    return replace(with_random_choices(dealt, Dice("choices", index)), players=names)


def with_pass(attempt, dice):
    cards = tuple(map(dice.choice, passable_cards(attempt)))
    return replace(attempt, distress=Pass(dice.choice(list(Direction)), cards))


def played(attempt: Attempt, dice, cards=40, *, careful=False, to_the_end=False, radio=False):
    """Play at random until the mission ends. `careful` tries for tricks that do not end it."""
    plays, signals = [], []
    while len(plays) < cards:
        if attempt.awaits_draw and len(plays) == attempt.seats:
            attempt = with_random_draw(attempt.with_plays(plays), dice)
        game = Game(attempt.with_plays(plays))
        if game.over or not (to_the_end or game.outcome is Status.UNFINISHED):
            break
        if radio:
            signals += _signal(game, dice, {signal.seat for signal in signals})
        for _ in range(12 if careful else 1):
            trial = game.copy()
            for _ in range(attempt.seats):
                trial.play(dice.choice(trial.legal_cards()))
            if judge(attempt, trial.tricks).status is Status.UNFINISHED:
                break
        plays += trial.tricks[-1].cards
    if len(plays[:cards]) >= attempt.seats:
        attempt = with_random_draw(attempt.with_plays(plays[: attempt.seats]), dice)
    return replace(attempt.with_plays(plays[:cards]), radio=tuple(signals))


def _signal(game, dice, done):
    attempt, seat = game.setup, dice.choice(range(len(game.hands)))
    cards = [card for card in sorted(game.hands[seat]) if true_position(card, game.hands[seat])]
    if seat in done or not cards or (attempt.jarvis and attempt.jarvis.seat == seat) or dice.random() < 0.4:
        return []
    card = dice.choice(cards)
    position = None if attempt.rules.dead_zone else true_position(card, game.hands[seat])
    return [Signal(seat, len(game.tricks) + 1, card, position)]


def dived(index, missions=range(1, 33)):
    """A random deal of Deep Sea, with random owners and predictions."""
    dice = Dice("deep sea", index)
    mission, players = logbook_mission(dice.choice(missions), DEEP_SEA), dice.choice([2, 3, 4, 4, 5])
    dealt = deal_deep_sea(mission, list(deep_sea_tasks().values()), players, 1, index)
    names = ("North", "East", "Tonoja") if dealt.jarvis else NAMES[:players]
    predictions = {task.card: dice.choice(range(4)) for task in unpredicted(dealt)}
    return replace(with_random_choices(dealt, dice), players=names, predictions=predictions)
