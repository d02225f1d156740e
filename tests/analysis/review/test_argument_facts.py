"""An argument can reach a true doom by an untrue word. So its sentences are read back and checked."""

import re
from collections import Counter
from dataclasses import replace

from crewsolve.analysis.review.causes.tasks_to_blame import with_goals
from crewsolve.analysis.review.explain import arguments
from crewsolve.model.answer import Verdict
from crewsolve.model.cards import Card, Suit
from crewsolve.model.conditions import TrickCount
from crewsolve.model.demands import all_goals
from crewsolve.model.game import Game
from crewsolve.model.games import DEEP_SEA
from crewsolve.model.goals.algebra import Leads, parts_of
from crewsolve.model.standings import task_label
from crewsolve.model.tasks import task_order
from tests.analysis.review.games import NAMES, verdict
from tests.analysis.review.test_explain import between_tricks, dive_positions, house_rules

SUITS = {suit.word: suit for suit in Suit}
SUIT = "|".join(SUITS)
PARTS = {
    "NAME": f"({'|'.join(NAMES)}|JARVIS|Tonoja)",
    "COLOUR": f"({SUIT})",
    "CARDS": rf"((?:{SUIT})s? \d(?:(?:,| and| or) (?:(?:{SUIT}) )?\d)*)",
}


def cards(words):
    found = set()
    for word in re.findall(rf"{SUIT}|\d", words):
        if word in SUITS:
            suit = SUITS[word]
        else:
            found |= {card for card in Card if (card.suit, card.rank) == (suit, int(word))}
    return found


def facts(position):
    """Each kind of statement, and whether it is true."""
    game, seat = Game(position), position.players.index
    owned = {(task.owner, task.card) for task in position.tasks}

    def held(name, colour=None, below=10):
        hand = game.hands[seat(name)]
        return {card for card in hand if colour in (None, card.suit.word) and card.rank < below}

    def barred(name):
        goals = [part for goal in all_goals(position) for part in parts_of(goal)]
        limits = [goal.measure for goal in goals if getattr(goal, "high", None) == 0]
        own = [measure for measure in limits if seat(name) in measure.who and not isinstance(measure, Leads)]
        return set().union(*(getattr(it, "cards", None) or it.kind.won_with or () for it in own))

    def needs(name, tricks, label):
        task = [card for card, _, _ in position.tasks if task_label(position, card) == DEEP_SEA.says(label)]
        return must_win(name, tricks, task)

    def must_win(name, tricks, tasks=()):
        most = sum(trick.winner == seat(name) for trick in game.tricks) + int(tricks) - 1
        alone = with_goals(position, tasks, [TrickCount("x", at_most=most)])
        rules = replace(alone.rules, number=None, roles=("x",), commander_takes_role=True)
        return verdict(replace(alone, mission=rules, roles={"x": seat(name)})) is Verdict.DOOMED

    def lower(own, name, colour, words):
        return held(name, colour, min(cards(own)).rank) == cards(words or "")

    def in_order(first, then):
        before = {task.card: set() for task in position.tasks}
        for earlier, later in task_order(position.tasks):
            before[later].add(earlier)
        return cards(first) <= before[min(cards(then))]

    return {
        "NAME holds CARDS": lambda name, words: cards(words) <= held(name),
        "NAME holds their own task, CARDS": lambda name, words: all(
            (seat(name), card) in owned and card in held(name) for card in cards(words)
        ),
        r"NAME has no (?:colour )?(\d)(?: left)? to win": lambda name, rank: all(
            card.rank != int(rank) for card in held(name) - held(name, "rocket")
        ),
        "NAME does not hold CARDS": lambda name, words: cards(words).isdisjoint(held(name)),
        "NAME does not hold CARDS, and has no higher rocket": lambda name, words: all(
            card < min(cards(words)) for card in held(name, "rocket")
        ),
        "NAME has to lead, and has nothing to lead but CARDS": lambda name, words: (
            game.leader == seat(name) and set(game.legal_cards()) == cards(words)
        ),
        r'NAME needs at least (\d+) (?:more )?tricks? for "([^"]+)"': needs,
        r"there (?:is|are) only (\d+) trick": lambda left: (
            int(left) == position.total_tricks - len(game.tricks)
        ),
        "NAME has no rocket": lambda name: not held(name, "rocket"),
        r"NAME has no rocket and no COLOUR above (\d)": lambda name, colour, rank: (
            held(name, colour) == held(name, colour, int(rank))
        ),
        r"NAME has no COLOUR below (\d)(?: but the tasks CARDS)?": lambda name, colour, rank, words: (
            held(name, colour, int(rank)) == cards(words or "")
        ),
        r"NAME's only COLOUR below (\d) is the task CARDS": lambda name, colour, rank, words: (
            held(name, colour, int(rank)) == cards(words)
        ),
        "NAME's only COLOUR is CARDS": lambda name, colour, words: held(name, colour) == cards(words),
        r"own task, CARDS, so [^.]*\. NAME has no lower COLOUR(?: but CARDS)?": lower,
        r"own task, CARDS, so [^.]*\. NAME's only lower COLOUR is CARDS": lower,
        "CARDS before CARDS": in_order,
        r"NAME wins at least (\d)": must_win,
        "NAME wins [^.]*, but may not win with CARDS": lambda name, words: cards(words) <= barred(name),
        "NAME wins [^.]*, but may not win with a rocket": lambda name: (
            cards("rockets 1, 2, 3 and 4") & position.deck <= barred(name)
        ),
    }


def test_what_an_argument_says_of_the_hands_the_tokens_and_the_rules_is_true():
    positions = [each for index in range(200) for each in house_rules(index)]
    for mission in 4, 22, 41, 47, 49:
        positions += [each for index in range(24) for each in between_tricks(mission, index)]
    positions += [each for index in range(110) for each in dive_positions(index)]
    checked = Counter()
    for position in positions:
        for text in {argument.text for argument in arguments(position)}:
            assert not re.search(r"But the tokens[^.]*\. But the tokens", text)
            for statement, is_true in facts(position).items():
                pattern = re.sub("|".join(PARTS), lambda found: PARTS[found[0]], statement)
                for said in re.finditer(pattern, text):
                    assert is_true(*said.groups()), (said[0], text)
                    checked[statement] += 1
    assert checked.keys() == facts(positions[0]).keys()
