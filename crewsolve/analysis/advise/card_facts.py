"""True facts that bear on a card, the most telling first. They are not the network's own reasons."""

from collections.abc import Iterator
from itertools import islice

from crewsolve.analysis.advise.speaker import Speaker, first_few
from crewsolve.model.cards import ROCKETS, SUIT_CARDS, Card
from crewsolve.model.tricks import winning_card
from crewsolve.model.turns import Choice


def card_facts(speaker: Speaker, choice: Choice) -> list[str]:
    assert isinstance(choice.card, Card)
    if len(speaker.turn.choices) == 1:
        return ["no other card may be played"]
    return first_few((_following if speaker.trick else _leading)(speaker, choice.card))


def _leading(speaker: Speaker, card: Card) -> Iterator[str]:
    yield from islice(speaker.goals_about([card]), 1)
    tasks = [card] if card in speaker.tasks else speaker.tasks_in(card.suit)
    yield from speaker.signals_in(card.suit) if tasks else ()
    for task in tasks[:1]:
        yield speaker.is_task(task)
        yield from speaker.waits(task)
    if not tasks and speaker.tasks:
        yield speaker.is_task(
            min(
                speaker.tasks,
                key=lambda task: (any(speaker.waits(task)), speaker.tasks[task] != speaker.mover),
            )
        )
        yield from [f"no {card.suit.word} task is left to lose"] * (card not in ROCKETS)
    yield from speaker.standing(card)
    yield from speaker.voids_in(card.suit, _still_to_play(speaker))


def _following(speaker: Speaker, card: Card) -> Iterator[str]:
    trick, later = (*speaker.trick, card), _still_to_play(speaker)
    best = winning_card(trick)
    winner = (speaker.known.leader + trick.index(best)) % speaker.view.seats
    at_stake = [each for each in trick if each in speaker.tasks]
    yield from islice(speaker.goals_about(trick), 1)
    yield from map(speaker.is_task, at_stake[:2])
    if not at_stake and later and (coming := speaker.tasks_in(trick[0].suit)):
        yield from speaker.signals_in(trick[0].suit)  # They say whether a task may yet fall.
        yield speaker.is_task(card if card in coming else coming[0])
    is_safe = not any(_may_beat(speaker, seat, trick) for seat in later)
    if best is card:
        yield f"{card.words} {'wins the trick' if is_safe else 'is the best card of the trick so far'}"
    elif is_safe:
        yield f"{speaker.does(winner, 'win')} the trick with {best.words}"
    else:
        yield f"{speaker.does(winner, 'are')} winning so far with {best.words}"
    for owner in (speaker.tasks[task] for task in at_stake):
        if owner is not None and owner in later:
            yield f"{speaker.does(owner, 'are')} still to play"
    if not at_stake:
        yield from map(speaker.is_task, (speaker.tasks_in(card.suit) or sorted(speaker.tasks))[:1])
    yield from speaker.signals_in(trick[0].suit)


def _still_to_play(speaker: Speaker) -> list[int]:
    seats = speaker.view.seats
    return [(speaker.mover + step) % seats for step in range(1, seats - len(speaker.trick))]


def _may_beat(speaker: Speaker, seat: int, trick: tuple[Card, ...]) -> bool:
    led, cards = SUIT_CARDS[trick[0].suit], speaker.known.may_hold[seat]
    playable = cards & led if speaker.known.holds[seat] & led else cards
    return any(winning_card((*trick, card)) is card for card in playable)
