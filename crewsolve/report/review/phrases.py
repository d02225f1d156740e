"""The parts of a review's sentences: plays, goals, losses and changes, as a player would say them."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace

from crewsolve.analysis.review.findings import Blocked
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.conditions import Condition, goal_of
from crewsolve.model.demands import wording_at
from crewsolve.model.game import replay
from crewsolve.model.words import spoken
from crewsolve.report.tasks import doing_words
from crewsolve.report.text import capitalised

_CARD_NAMES = re.compile(r"\b[PBGYR]\d(?: [PBGYR]\d)*\b")
_TOO_FEW_WINS = re.compile(r"(?P<needed>\d+) of (?P<cards>.+) had to win a trick, and (?P<won>\d+) did")


def loss_words(attempt: Attempt) -> str:
    """The referee's reason with its cards spelled out. Names go in last, as a player may be called "P1"."""
    blanks = tuple(f"{{{seat}}}" for seat in range(attempt.seats))
    reason = replay(replace(attempt, players=blanks)).reason
    if short := _TOO_FEW_WINS.fullmatch(reason):
        group = wording_at(attempt).group([Card[name] for name in short["cards"].split()], "a")
        tricks = "a trick" if short["needed"] == "1" else f"{short['needed']} tricks"
        won = {"0": "none was", "1": "only 1 was"}.get(short["won"], f"only {short['won']} were")
        return f"{tricks} had to be won with {group}, and {won}"
    reason = _CARD_NAMES.sub(lambda found: spoken(Card[name] for name in found[0].split()), reason)
    reason = reason.replace(", which is ", ", which was ")
    return reason.format(*map(attempt.name, range(attempt.seats)))


def play_words(attempt: Attempt, seat: int, card: Card) -> str:
    """Such as "East led pink 5", or "North, the commander, had JARVIS play pink 5"."""
    leads = any(trick[0] is card for trick in attempt.tricks)
    if (chooser := attempt.decider(seat)) != seat:
        verb = "lead" if leads else "play"
        return f"{attempt.name(chooser)}, the commander, had {attempt.name(seat)} {verb} {card.words}"
    return f"{attempt.name(seat)} {'led' if leads else 'played'} {card.words}"


def blocked_words(attempt: Attempt, blocked: Blocked) -> str:
    """What is impossible, to follow "there was no way": "for North to win green 4"."""
    goals = [condition_words(attempt, condition) for condition in blocked.conditions]
    if tasks := [task for task in attempt.tasks if task.card in blocked.tasks]:
        is_all = len(tasks) == len(attempt.tasks) > 3
        goal = f"to do all {len(tasks)} tasks" if is_all else doing_words(attempt, tasks)
        goals.insert(0, goal + " in the tokens' order" * blocked.ordered)
    # After "for North to win pink 2", a goal of the whole crew would read as North's.
    goals.sort(key=lambda goal: goal.startswith("for "))
    return " and also ".join(goals) or "to play trick 1 and keep the cards that were drawn"


def condition_words(attempt: Attempt, rule: Condition) -> str:
    """A condition, to follow "there was no way"."""
    return wording_at(attempt).aim(goal_of(rule, attempt.deck, attempt.tasks))


def cards_that(
    deed: str, cards: Collection[Card], legal: Collection[Card] | None, *, undecided: bool = False
) -> str:
    """A sentence on which of the `legal` cards do the `deed`, such as "would have kept the win".

    `legal` is None where the player would count other cards as legal than the record does.
    """
    others = [card for card in legal or () if card not in cards]
    if legal and not others:
        return (
            f"Any legal card {deed}." if len(cards) > 1 else f"The only legal card, {spoken(cards)}, {deed}."
        )
    if legal and not undecided:
        if len(cards) > max(3, 2 * len(others)):
            return f"Any legal card but {spoken(others, 'or')} {deed}."
        if len(cards) == 1 and len(legal) > 2:
            return f"Only {spoken(cards)} {deed}."
    return f"{capitalised(spoken(cards, 'or'))} {deed}."


def joined(sentences: Iterable[object]) -> str:
    """A paragraph. Whatever is empty or None is left out."""
    return " ".join(str(sentence) for sentence in sentences if sentence)
