"""True facts that bear on a signal, or on a choice before trick 1."""

from collections.abc import Iterator
from itertools import islice

from crewsolve.analysis.advise.speaker import Speaker, above, first_few, named_cards
from crewsolve.model.cards import ROCKETS, SUIT_CARDS, Card
from crewsolve.model.talk import Topic
from crewsolve.model.tasks import TaskCard, TaskId
from crewsolve.model.turns import Ask, Choice
from crewsolve.model.words import counted, spoken

_HIGH = 8


def setup_facts(speaker: Speaker, choice: Choice) -> list[str]:
    return first_few(_facts(speaker, choice))


def _facts(speaker: Speaker, choice: Choice) -> Iterator[str]:
    ask, task = speaker.turn.ask, speaker.turn.task
    if len(speaker.turn.choices) == 1:
        yield "there is no other choice"
    elif ask in (Ask.RADIO, Ask.PASS):
        if isinstance(choice.card, Card):
            yield from _of_card_in_hand(speaker, choice.card)
        else:
            yield "the radio keeps for a later trick"
    elif choice.seat is not None and choice.seat != speaker.mover and ask is not Ask.HANDOVER:
        yield from _of_seat(speaker, choice.seat)
    elif (card := task if choice.card is None else choice.card) is not None:
        yield from _of_task(speaker, card)
    else:
        yield _strength(speaker)


def _of_task(speaker: Speaker, task: TaskId) -> Iterator[str]:
    """How well the mover's hand is placed to do it."""
    if isinstance(task, TaskCard):
        if held := named_cards(task.goal) & speaker.hand:
            yield f"{speaker.does(speaker.mover, 'hold')} {spoken(held)}"
        yield _strength(speaker)
        return
    hold, colour = speaker.does(speaker.mover, "hold"), SUIT_CARDS[task.suit] & speaker.hand
    higher = above(task, colour)
    if task in colour:
        yield f"{hold} {task.words}" + (f" with {spoken(colour - {task})}" if len(colour) > 1 else " alone")
        yield from speaker.standing(task)
    elif higher:
        yield f"{hold} {spoken(higher)} to win {task.words} with"
    else:
        yield f"{hold} no {task.suit.word}" + (f" above {task.rank}" if colour else "")
    if not higher and (rockets := ROCKETS & speaker.hand):
        yield f"{speaker.does(speaker.mover, 'have')} {counted(len(rockets), 'rocket')}"
    yield from speaker.waits(task)


def _of_card_in_hand(speaker: Speaker, card: Card) -> Iterator[str]:
    yield from map(speaker.is_task, [card] if card in speaker.tasks else speaker.tasks_in(card.suit)[:1])
    yield from islice(speaker.goals_about([card]), 1)
    yield from speaker.is_alone(card)
    yield from speaker.standing(card)
    if speaker.tasks and not speaker.tasks_in(card.suit):
        yield f"no task is left in {card.suit.word}"
    if others := SUIT_CARDS[card.suit] & speaker.hand - {card}:
        yield f"{speaker.does(speaker.mover, 'hold')} {spoken(others)} beside it"


def _of_seat(speaker: Speaker, seat: int) -> Iterator[str]:
    topic = {Ask.OWNER: Topic.TASKS, Ask.ROLE: Topic.ROLES}.get(speaker.turn.ask)
    answers = [
        remark.says
        for remark in speaker.view.talk
        if (remark.seat, remark.topic, remark.card) == (seat, topic, speaker.turn.task)
    ]
    if answers:
        yield f"{speaker.name(seat)} said {answers[-1]}"
    if speaker.turn.task is not None:
        yield from _of_task(speaker, speaker.turn.task)
    elif not answers and topic:
        yield f"{speaker.name(seat)} gave no answer"
    elif not topic:
        owned = sum(task.owner == seat for task in speaker.view.tasks)
        yield f"{speaker.does(seat, 'have')} {counted(owned, 'task')}"


def _strength(speaker: Speaker) -> str:
    rockets = len(ROCKETS & speaker.hand)
    high = sum(card.rank >= _HIGH for card in speaker.hand)
    cards = f"{counted(rockets, 'rocket')} and {counted(high, 'card')} of 8 or 9"
    return f"{speaker.does(speaker.mover, 'hold')} {cards}"
