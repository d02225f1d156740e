"""An attempt that is being entered: what is answered so far, and its typed file."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path
from typing import Any, NamedTuple, Self

from crewsolve.formats.text.reader import unfinished_record
from crewsolve.formats.text.writer import record_to_text
from crewsolve.model.attempt import Attempt, Jarvis
from crewsolve.model.cards import Card
from crewsolve.model.games import DEEP_SEA, PLANET_NINE, Edition
from crewsolve.model.mission import Sonar
from crewsolve.model.tasks import TaskCard
from crewsolve.records.left_over import with_rest_filled
from crewsolve.records.record import NOWHERE, Record
from crewsolve.support.errors import BadInput

_UNFINISHED = "# Not finished: 'crewsolve enter' carries on with this file."


class Topic(Enum):
    MISSION = auto()
    NAMES = auto()
    VARIANT = auto()
    TIMER = auto()
    SONAR = auto()
    STAGE = auto()  # Whether the hands are as dealt or left over.
    HAND = auto()
    COMMANDER = auto()
    TASKS = auto()
    OPEN_TASKS = auto()
    PREDICTION = auto()
    ROLE = auto()
    DISTRESS = auto()
    TRICK = auto()
    DRAW = auto()
    RESULT = auto()


class Item(NamedTuple):
    """One thing to ask. `number` is its seat, task, role or trick, from 0."""

    topic: Topic
    number: int = 0


@dataclass(frozen=True)
class Form:
    folder: Path  # The file's, from which a mission file is looked for.
    record: Record = Record(Attempt(()))  # noqa: RUF009 (it is frozen)
    answered: tuple[Item, ...] = ()
    mission_text: str = ""
    notes: tuple[str, ...] = ()
    play_is_over: bool = False
    first_game: Edition = PLANET_NINE  # The game before the answer about the mission, which may name another.

    @classmethod
    def blank(cls, folder: Path, game: Edition) -> Self:
        return cls(folder, Record(Attempt((), game=game)), first_game=game)

    @classmethod
    def from_text(cls, text: str, path: Path) -> Self:
        """Carry on with a typed attempt. Whatever comes before its last answer counts as answered."""
        try:
            record, mission, comments = unfinished_record(text, path.parent)
        except BadInput as error:
            error.place = f"{path}, {error.place}".removesuffix(", ")
            raise
        notes = tuple(note for note in comments if note != _UNFINISHED)
        form = cls(path.parent, replace(record, origin=NOWHERE), (), mission, notes)
        items = list(form.items())
        filled = [item for item in items if form.without(item).record != form.record]
        earlier = items[: items.index(filled[-1]) + 1] if filled else []
        may_be_empty = {Topic.MISSION, Topic.VARIANT, Topic.STAGE, Topic.TASKS, Topic.DISTRESS}
        may_be_empty |= {
            Topic.TIMER,
            Topic.SONAR,
            Topic.PREDICTION,
            *[Topic.OPEN_TASKS] * bool(record.tricks),
        }
        may_be_empty |= {Topic.HAND, Topic.COMMANDER} if record.left_over and record.tricks else set()
        answered = [item for item in earlier if item in filled or item.topic in may_be_empty]
        return replace(form, answered=tuple(answered))

    def text(self) -> str:
        head = [*([] if self.next_item() is None else [_UNFINISHED]), *self.notes]
        head += [f"mission: {self.mission_text}"] if self.mission_text else []
        body = record_to_text(self.changed(mission=None).record)
        gap = [""] if head and body.split("\n")[0].endswith("hands:") else []
        return "\n".join([*head, *gap, body])

    @property
    def setup(self) -> Attempt:
        return self.record.setup

    def changed(self, **setup: Any) -> Self:
        return self.noting(setup=replace(self.setup, **setup))

    def noting(self, **record: Any) -> Self:
        return replace(self, record=replace(self.record, **record))

    @property
    def hand_order(self) -> list[int]:
        """JARVIS comes first, so that the last hand, which is filled in, is a player's."""
        jarvis = self.setup.jarvis
        return sorted(range(self.setup.seats), key=lambda seat: not jarvis or seat != jarvis.seat)

    @property
    def commander(self) -> int | None:
        hands = (self.record if self.record.left_over else with_rest_filled(self.record)).setup.hands
        moves = self.record.left_over and self.setup.rules.draw
        holder = next((seat for seat, hand in enumerate(hands) if Card.R4 in hand and not moves), None)
        return holder if self.record.commander is None else self.record.commander

    def items(self) -> Iterator[Item]:
        """What to ask, in order, as far as the answers so far tell."""
        record, setup, rules = self.record, self.setup, self.setup.rules
        yield from map(Item, (Topic.MISSION, Topic.NAMES))
        if setup.seats == 3 and setup.game is not DEEP_SEA:
            yield Item(Topic.VARIANT)
        if rules.timed_difficulty:
            yield Item(Topic.TIMER)
        if setup.mission and rules.sonar is Sonar.UNFAMILIAR:
            yield Item(Topic.SONAR)
        yield Item(Topic.STAGE)
        for seat in self.hand_order:
            if record.left_over or seat != record.rest:
                yield Item(Topic.HAND, seat)
        if record.left_over and (record.commander is not None or self.commander is None):
            yield Item(Topic.COMMANDER)
        for owner in [*range(setup.seats), *([] if record.left_over else [None])]:
            owned = any(task.owner == owner for task in setup.tasks)
            if owned or self._may_have_more_tasks(owner):
                yield Item(Topic.OPEN_TASKS) if owner is None else Item(Topic.TASKS, owner)
        for number, (card, owner, _) in enumerate(setup.tasks):
            if isinstance(card, TaskCard) and card.predicts and owner is not None:
                item = Item(Topic.PREDICTION, number)
                if card not in setup.predictions or item in self.answered:  # Else it came with its task.
                    yield item
        yield from (Item(Topic.ROLE, number) for number in range(len(rules.roles)))
        yield Item(Topic.DISTRESS)
        if setup.has_open_choices and not record.tricks:
            return
        for number in range(len(record.tricks) + (not self.play_is_over)):
            yield Item(Topic.TRICK, number)
            if rules.draw and number == 0 and record.tricks and len(record.tricks[0].cards) == setup.seats:
                yield Item(Topic.DRAW)
        if self.play_is_over and not record.tricks:
            yield Item(Topic.RESULT)

    @property
    def difficulty_left(self) -> int:
        """What the tasks so far leave of a Deep Sea mission's difficulty."""
        setup = self.setup
        given = sum(card.cost(setup.seats) for card, _, _ in setup.tasks if isinstance(card, TaskCard))
        return setup.rules.difficulty_with(setup.timer) - given

    def _may_have_more_tasks(self, owner: int | None) -> bool:
        """Deep Sea's difficulties are not certain, so each player is asked even once they add up."""
        setup, rules = self.setup, self.setup.rules
        if not setup.mission or len(setup.tasks) < max(rules.tasks, len(rules.fixed_tasks)):
            return True
        return bool(rules.difficulty) and (owner is not None or self.difficulty_left > 0)

    def next_item(self) -> Item | None:
        return next((item for item in self.items() if item not in self.answered), None)

    def undone(self) -> Self:
        """The form without its last answer."""
        if not self.answered:
            return self
        return replace(self.without(self.answered[-1]), answered=self.answered[:-1], play_is_over=False)

    def without(self, item: Item) -> Self:
        record, setup, number = self.record, self.setup, item.number
        match item.topic:
            case Topic.MISSION:
                return replace(self.changed(mission=None, game=self.first_game), mission_text="")
            case Topic.NAMES:
                return self.changed(players=(), hands=(), jarvis=None)
            case Topic.VARIANT:
                return self.changed(challenge=False)
            case Topic.TIMER:
                return self.changed(timer=False)
            case Topic.SONAR:
                return self.changed(sonar=None)
            case Topic.PREDICTION:
                card = setup.tasks[number].card
                return self.changed(predictions={it: n for it, n in setup.predictions.items() if it != card})
            case Topic.STAGE:
                return self.noting(left_over=False)
            case Topic.HAND:
                return self._without_hand(number)
            case Topic.COMMANDER:
                return self.noting(commander=None)
            case Topic.TASKS | Topic.OPEN_TASKS:
                owner = number if item.topic is Topic.TASKS else None
                tasks = tuple(task for task in setup.tasks if task.owner != owner)
                kept = {task.card for task in tasks}
                predictions = {card: tricks for card, tricks in setup.predictions.items() if card in kept}
                return self.changed(tasks=tasks, predictions=predictions)
            case Topic.ROLE:
                gone = setup.rules.roles[number]
                return self.changed(roles={role: seat for role, seat in setup.roles.items() if role != gone})
            case Topic.DISTRESS:
                return self.changed(distress=None).noting(distress_on=False)
            case Topic.TRICK:
                undone = {card for trick in record.tricks[number:] for card in trick.named}
                played_by = {card: seat for card, seat in record.played_by.items() if card not in undone}
                return self.noting(tricks=record.tricks[:number], played_by=played_by)
            case Topic.DRAW:
                return self.changed(draw=None)
            case Topic.RESULT:
                return self.noting(result=None)

    def _without_hand(self, seat: int) -> Self:
        record, jarvis = self.record, self.setup.jarvis
        hands = tuple(frozenset() if each == seat else hand for each, hand in enumerate(self.setup.hands))
        was_filled = record.rest == seat or (not record.left_over and self.setup.hands[seat])
        return self.changed(
            hands=hands, jarvis=Jarvis(seat, {}) if jarvis and jarvis.seat == seat else jarvis
        ).noting(
            forgotten={each: count for each, count in record.forgotten.items() if each != seat},
            rest=None if was_filled else record.rest,
        )

    def unplaced(self) -> frozenset[Card]:
        """The cards in no hand and, with left-over hands, in no trick."""
        played = [trick.named for trick in self.record.tricks] if self.record.left_over else []
        return self.setup.deck.difference(*self.setup.hands, *played)
