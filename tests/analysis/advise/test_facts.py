"""Every fact in a sentence of advice, checked against the true deal."""

import re
from collections import Counter

from crewsolve.analysis.advise.advising import advise_view
from crewsolve.model.cards import CARDS, ROCKETS, SUIT_CARDS, Suit
from crewsolve.model.game import Game
from crewsolve.model.standings import condition_label, task_label
from crewsolve.model.tasks import task_order
from crewsolve.model.tricks import winning_card
from crewsolve.report.advise.json import advice_to_json
from crewsolve.report.advise.words import advice_text, question_words
from crewsolve.support.dice import Dice
from tests.crew.games import random_match, turns
from tests.crew.test_simulator import by_policy

WHO, CARD, SUIT = r"(you|Seat \d|JARVIS|Tonoja)", r"(\w+ \d)", r"(\w+)"
ANSWERS = ("yes", "no")
BY_WORDS = {card.words: card for card in CARDS}


def cards_in(text):
    """As in "pink 2, 4 and 9" or "pink 2 and rockets 1 and 2"."""
    runs = re.findall(r"(pink|blue|green|yellow|rocket)s? (\d(?:(?:, | and )\d)*)", text)
    return {BY_WORDS[f"{suit} {rank}"] for suit, ranks in runs for rank in re.findall(r"\d", ranks)}


class Truth:
    def __init__(self, attempt, view, part):
        self.attempt, self.game, self.view, self.part = attempt, Game(attempt), view, part
        self.seats = {"you": view.seat, "your": view.seat} | {
            view.name(seat): seat for seat in range(view.seats)
        }
        self.hand, self.left = self.game.face_up(part.turn.seat), view.deck - set(view.plays)
        self.owners = {task.card: task.owner for task in attempt.tasks}

    def held(self, who):
        return self.game.face_up(self.seats[who])

    def suit(self, word):
        return SUIT_CARDS[Suit[word.upper()]]

    def winners(self):
        """Of the trick, however it is finished."""
        after = self.game.copy()
        after.play(self.part.best.card)
        return {
            (end.tricks[-1].winner, end.tricks[-1].winning_card)
            for end in after.played_through(len(self.game.tricks) + 1)
        }

    def ahead(self):
        trick = [*self.game.current, self.part.best.card]
        return (self.game.leader + trick.index(winning_card(trick))) % self.attempt.seats, winning_card(trick)

    def live_tasks(self, word):
        return self.suit(word) & self.owners.keys() & self.left.union(self.game.current)


CHECKS = {
    rf"{CARD} is (your|Seat \d|JARVIS)(?:'s)? task": lambda t, c, w: t.owners[BY_WORDS[c]] == t.seats[w],
    rf"{CARD} is the highest {SUIT} left": lambda t, c, s: max(t.left & t.suit(s)) is BY_WORDS[c],
    rf"{CARD} is the lowest {SUIT} left": lambda t, c, s: min(t.left & t.suit(s)) is BY_WORDS[c],
    rf"{CARD} is your only {SUIT}": lambda t, c, s: t.held("you") & t.suit(s) == {BY_WORDS[c]},
    rf"{CARD} wins the trick": lambda t, c: t.winners() == {(t.part.turn.seat, BY_WORDS[c])},
    rf"{CARD} is the best card of the trick so far": lambda t, c: t.ahead()[1] is BY_WORDS[c],
    rf"{CARD} has to wait for (.*)": lambda t, c, rest: all(
        (first, BY_WORDS[c]) in task_order(t.attempt.tasks) for first in cards_in(rest)
    ),
    r'(your|Seat \d|Tonoja)(?:\'s)? task is "(.*)"(?: \(.*\))?': lambda t, w, label: any(
        (task.owner, task_label(t.view, task.card)) == (t.seats[w], label) for task in t.attempt.tasks
    ),
    rf"{WHO} wins? the trick with {CARD}": lambda t, w, c: t.winners() == {(t.seats[w], BY_WORDS[c])},
    rf"{WHO} (?:is|are) winning so far with {CARD}": lambda t, w, c: t.ahead() == (t.seats[w], BY_WORDS[c]),
    rf"{WHO} (?:is|are) still to play": lambda t, w: (
        (t.seats[w] - t.game.leader) % t.attempt.seats > len(t.game.current)
    ),
    rf"{WHO} showed {CARD}(?: as \w+ (\w+) \w+)?": lambda t, w, c, position: (
        BY_WORDS[c] in t.held(w)
        and any((s.seat, s.card, s.position) == (t.seats[w], BY_WORDS[c], position) for s in t.attempt.radio)
    ),
    rf"{WHO} (?:has|have|holds?) no {SUIT}(?: to play)?": lambda t, w, s: not t.held(w) & t.suit(s),
    rf"{WHO} holds? no {SUIT} above (\d)": lambda t, w, s, n: max(t.held(w) & t.suit(s)).rank < int(n),
    rf"{WHO} (?:has|have) (\d) rockets?": lambda t, w, n: len(t.held(w) & ROCKETS) == int(n),
    rf"{WHO} (?:has|have) (\d) tasks?": lambda t, w, n: list(t.owners.values()).count(t.seats[w]) == int(n),
    rf"{WHO} holds? (\d) rockets? and (\d) cards? of 8 or 9": lambda t, w, n, high: (
        (int(n), int(high)) == (len(t.held(w) & ROCKETS), sum(card.rank > 7 for card in t.held(w)))
    ),
    rf"{WHO} holds? (.*) to win {CARD} with": lambda t, w, rest, c: (
        cards_in(rest) <= t.held(w) and min(cards_in(rest)) > BY_WORDS[c]
    ),
    rf"{WHO} holds? {CARD} alone": lambda t, w, c: t.held(w) & SUIT_CARDS[BY_WORDS[c].suit] == {BY_WORDS[c]},
    rf"{WHO} (?:holds?|keeps?) (.*\d.*)": lambda t, w, rest: cards_in(rest) <= t.held(w),
    rf"{WHO} said (\w+)": lambda t, w, word: any(
        (r.seat, r.says) == (t.seats[w], word) for r in t.attempt.talk
    ),
    rf"{WHO} gave no answer": lambda t, w: (
        not any(
            r.seat == t.seats[w] and r.card == t.part.turn.task and r.says in ANSWERS
            for r in t.attempt.talk[-4:]
        )
    ),
    rf"no {SUIT} task is left to lose": lambda t, s: not t.live_tasks(s),
    rf"no task is left in {SUIT}": lambda t, s: not t.live_tasks(s),
    r"no other card may be played|there is no other choice": lambda t: len(t.part.turn.choices) == 1,
    r"the radio keeps for a later trick": lambda t: t.part.best.card is None,
}


def test_every_fact_is_true_of_the_real_deal():
    seen = Counter()
    for index in range(40):
        match, distress = random_match(index)
        for turn in turns(match, Dice(index), by_policy(match, distress)):
            advice = advise_view(view := match.view(turn.seat), samples=0, distress=distress)
            assert "None" not in advice_text(advice) + advice_to_json(advice)["reason"]
            part = next(part for part in advice.parts if part.turn == turn)
            assert question_words(view, turn).endswith("?")
            conditions = tuple(condition_label(view, each) for each in view.rules.conditions)
            for fact in (fact for fact in part.facts if not fact.startswith(conditions)):
                pattern = next((each for each in CHECKS if re.fullmatch(each, fact)), None)
                assert pattern, fact
                assert CHECKS[pattern](
                    Truth(match.attempt, view, part), *re.fullmatch(pattern, fact).groups()
                ), fact
                seen[pattern] += 1
            seen["none"] += not part.facts
    assert len(seen) >= len(CHECKS) - 2
    assert seen["none"] < seen.total() / 50
