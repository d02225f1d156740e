"""The `sensible` draft: owners and roles as a crew might choose them without showing a card.

A player's opinion is a function of the cards in their own hand. In a draft they act on it; otherwise all that
the others hear of it is yes or no. Tokens stay where they lie.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import CARDS, ROCKETS, SUIT_CARDS, Card
from crewsolve.model.conditions import Collects, NeverTakes, NeverWinWith, TrickCount, WinsTricks
from crewsolve.model.mission import Owners
from crewsolve.model.tasks import card_tasks

Hand = frozenset[Card]

CONFIDENT = 9  # A player says yes to tasks that average this rating: what a 9 of the colour is worth.
# The 12 cards that are counted as a trick each. A deal has 8 to 13 tricks.
TRICK_TAKERS = ROCKETS | {card for card in CARDS if card.rank >= 8}


def with_sensible_choices(attempt: Attempt) -> Attempt:
    """Fill the owners and roles of a fresh deal, in which all are open."""
    rules = attempt.rules
    face_down = attempt.jarvis.covers.values() if attempt.jarvis else ()
    hands = [hand.difference(face_down) for hand in attempt.hands]
    clockwise = [(attempt.commander + step) % attempt.seats for step in range(attempt.seats)]
    useless = [each.cards for each in rules.conditions if isinstance(each, NeverWinWith) and not each.player]
    useful = [hand.difference(*useless) for hand in hands]
    owners = _WAYS[rules.owners](card_tasks(attempt.tasks), useful, clockwise)
    if rules.handover and attempt.seats == 5:
        owners |= _handover(owners, useful, clockwise)
    tasks = tuple(
        task._replace(owner=owners[card])
        for task, card in zip(attempt.tasks, card_tasks(attempt.tasks), strict=True)
    )
    return replace(attempt, tasks=tasks, roles=_fill_roles(attempt, hands, clockwise))


def task_rating(hand: Hand, task: Card) -> int:
    """How well a hand is placed to win a task card: the rank it would win with, plus what backs that up."""
    colour = hand & SUIT_CARDS[task.suit]
    if task in hand:
        return task.rank + len(colour) - 1  # In a long colour even a low card wins in the end.
    return max((card.rank for card in colour if card > task), default=0) + len(hand & ROCKETS)


def wants_tasks(hand: Hand, tasks: Sequence[Card]) -> bool:
    return sum(task_rating(hand, task) for task in tasks) >= CONFIDENT * len(tasks)


def wants_role(hand: Hand, role: str, attempt: Attempt) -> bool:
    """Whether the hand fits the role, or at least fits it better than an average hand.

    Of `attempt` only the mission, the deck and the size of the table are looked at.
    """
    deck, size = attempt.deck, attempt.total_tricks

    def misses(seen: Hand) -> float:
        def held(cards: Hand) -> float:
            # Cards that are not seen, such as JARVIS's face-down ones, count as average cards.
            return len(seen & cards) + max(0, size - len(seen)) * len(cards & deck) / len(deck)

        return _expected_misses(held, role, attempt)

    return misses(hand) == 0 or misses(hand) < misses(frozenset())


def _expected_misses(held: Callable[[Hand], float], role: str, attempt: Attempt) -> float:
    """The tricks that a hand expects too many or too few, plus its cards that may not win."""
    fewest, most, barred = 0, math.inf, 0.0
    for condition in attempt.rules.conditions:
        match condition:
            case TrickCount(player, at_least, at_most) if player == role:
                fewest, most = max(fewest, at_least), min(most, math.inf if at_most is None else at_most)
            case WinsTricks(player, tricks, only) if player == role:
                fewest, most = max(fewest, len(tricks)), min(most, len(tricks) if only else math.inf)
            case Collects(player, cards) if player == role:
                fewest = max(fewest, math.ceil(len(cards) / attempt.seats))
            case NeverWinWith(cards, player) | NeverTakes(cards, player) if player == role:
                barred += held(cards)
    if most == 0:
        barred += held(ROCKETS)  # An 8 or a 9 can be thrown away, but a rocket has to be overtrumped.
    expected = held(TRICK_TAKERS)
    return max(fewest - expected, expected - most, 0) + barred


def _first_yes(seats: Sequence[int], answers: Sequence[bool]) -> int:
    """The first of `seats` that said yes, or the first of all if none did."""
    return next((seat for seat in seats if answers[seat]), seats[0])


def _draft(tasks: list[Card], hands: list[Hand], clockwise: list[int]) -> dict[Card, int]:
    owners: dict[Card, int] = {}
    for turn in range(len(tasks)):
        seat = clockwise[turn % len(clockwise)]
        ratings = {task: task_rating(hands[seat], task) for task in tasks if task not in owners}
        owners[max(ratings, key=ratings.__getitem__)] = seat
    return owners


def _decide(tasks: list[Card], hands: list[Hand], clockwise: list[int]) -> dict[Card, int]:
    return dict.fromkeys(tasks, _first_yes(clockwise[1:], [wants_tasks(hand, tasks) for hand in hands]))


def _distribute(tasks: list[Card], hands: list[Hand], clockwise: list[int]) -> dict[Card, int]:
    each, extra = divmod(len(tasks), len(hands))
    owners: dict[Card, int] = {}
    counts = [0] * len(hands)
    for task in tasks:
        limit = each + (sum(count > each for count in counts) < extra)
        with_room = sorted((seat for seat in clockwise if counts[seat] < limit), key=counts.__getitem__)
        owners[task] = _first_yes(with_room, [wants_tasks(hand, [task]) for hand in hands])
        counts[owners[task]] += 1
    return owners


def _handover(owners: dict[Card, int], hands: list[Hand], clockwise: list[int]) -> dict[Card, int]:
    """The last task handed out that its owner says no to and another player says yes to, if there is one."""
    for task, owner in reversed(owners.items()):
        answers = [wants_tasks(hand, [task]) for hand in hands]
        if any(answers) and not answers[owner]:
            return {task: _first_yes(clockwise, answers)}
    return {}


_WAYS = {Owners.DRAFT: _draft, Owners.DECISION: _decide, Owners.DISTRIBUTION: _distribute}


def _fill_roles(attempt: Attempt, hands: list[Hand], clockwise: list[int]) -> dict[str, int]:
    free = clockwise[:] if attempt.rules.commander_takes_role else clockwise[1:]
    roles = {}
    for role in attempt.rules.roles:
        roles[role] = _first_yes(free, [wants_role(hand, role, attempt) for hand in hands])
        free.remove(roles[role])
    return roles
