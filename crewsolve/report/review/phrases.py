"""The parts of a review's sentences: plays, goals, losses and changes, as a player would say them."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import assert_never

from crewsolve.analysis.review.findings import Blocked
from crewsolve.analysis.words import counted, listing, spoken
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import ROCKETS, SUIT_CARDS, Card, Suit
from crewsolve.model.conditions import (
    EVERYONE,
    Balance,
    Collects,
    Condition,
    InLastTrick,
    NeverTakes,
    NeverWinWith,
    TrickCount,
    WinsTricks,
    WinWith,
)
from crewsolve.model.game import replay
from crewsolve.model.tasks import Task
from crewsolve.report.text import capitalised

_CARD_NAMES = re.compile(r"\b[PBGYR]\d(?: [PBGYR]\d)*\b")
_TOO_FEW_WINS = re.compile(r"(?P<needed>\d+) of (?P<cards>.+) had to win a trick, and (?P<won>\d+) did")


def loss_words(attempt: Attempt) -> str:
    """The referee's reason with its cards spelled out. Names go in last, as a player may be called "P1"."""
    blanks = tuple(f"{{{seat}}}" for seat in range(attempt.seats))
    reason = replay(replace(attempt, players=blanks)).reason
    if short := _TOO_FEW_WINS.fullmatch(reason):
        group = _group(attempt, frozenset(Card[name] for name in short["cards"].split()), "a")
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
        how_many = {1: "", 2: "both "}.get(len(tasks), "all of ")
        owner = tasks[0].owner
        if len(tasks) == len(attempt.tasks) > 3:
            goal = f"to do all {len(tasks)} tasks"
        elif owner is not None and all(task.owner == owner for task in tasks):
            goal = f"for {attempt.name(owner)} to win {how_many}{listing(task.card.words for task in tasks)}"
        else:
            goal = f"to do {how_many}{listing(_task_words(attempt, task) for task in tasks)}"
        goals.insert(0, goal + " in the tokens' order" * blocked.ordered)
    # After "for North to win pink 2", a goal of the whole crew would read as North's.
    goals.sort(key=lambda goal: goal.startswith("for "))
    return " and also ".join(goals) or "to play trick 1 and keep the cards that were drawn"


def _task_words(attempt: Attempt, task: Task) -> str:
    return task.card.words if task.owner is None else f"{attempt.name(task.owner)}'s {task.card.words}"


def condition_words(attempt: Attempt, rule: Condition) -> str:
    """A condition, to follow "there was no way"."""
    player = rule.player
    if player is EVERYONE:
        who = "everyone"
    elif isinstance(player, str) and player not in attempt.roles:
        who = f"the {player} player"
    else:
        who = "" if player is None else attempt.name(attempt.seat_of(player))
    match rule:
        case Collects():
            return f"for {who} to win {_group(attempt, rule.cards, 'every')}"
        case NeverTakes():
            return f"for {who} to avoid every trick that holds {_group(attempt, rule.cards, 'a')}"
        case WinWith(at_least=None):
            order = ", in rising order" if rule.rising else ""
            return f"to win a trick with {_group(attempt, rule.cards, 'every')}{order}"
        case WinWith():
            tricks = "a trick" if rule.at_least == 1 else f"{rule.at_least} tricks"
            return f"to win {tricks} with {_group(attempt, rule.cards, 'a')}"
        case NeverWinWith():
            whom = f"for {who} " if who else ""
            return f"{whom}to avoid winning a trick with {_group(attempt, rule.cards, 'a')}"
        case WinsTricks():
            numbers = sorted(rule.numbers(attempt.total_tricks))
            tricks = f"trick{'s' * (len(numbers) > 1)} {listing(numbers)}"
            return f"for {who} to win {tricks}{' and no other' * rule.only}"
        case TrickCount():
            return f"for {who} to {_trick_count(rule)}"
        case Balance():
            return f"to keep everyone within {counted(rule.max_lead, 'trick')} of each other"
        case InLastTrick():
            cards = [task.card.words for task in attempt.tasks if task.token is rule.token]
            return f"to keep {listing(cards) or f'the {rule.token} task'} for the last trick"
        case _:
            assert_never(rule)


def _trick_count(rule: TrickCount) -> str:
    if rule.at_most is None:
        return f"win at least {counted(rule.at_least, 'trick')}"
    if not rule.at_most:
        return "avoid winning a trick"
    how = {0: "at most", rule.at_most: "exactly"}.get(rule.at_least, f"{rule.at_least} to")
    return f"win {how} {counted(rule.at_most, 'trick')}"


def _group(attempt: Attempt, cards: frozenset[Card], article: str) -> str:
    """Such as "every pink card", "a colour 1" or "one of pink 2 and 9"."""
    deck = attempt.deck
    named = {SUIT_CARDS[suit] & deck: f"{suit.word} card" for suit in Suit} | {ROCKETS & deck: "rocket"}
    for rank in range(1, 10):
        ranked = frozenset(card for card in deck - ROCKETS if card.rank == rank)
        named[ranked] = f"colour {rank}" if rank <= len(ROCKETS) else str(rank)
    if name := named.get(cards & deck):
        return f"{'an' if (article, name) == ('a', '8') else article} {name}"
    return spoken(cards & deck, "or" if article == "a" else "and")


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
