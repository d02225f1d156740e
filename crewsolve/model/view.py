"""A view: what one seat knows. It can exist without the true deal."""

from dataclasses import dataclass, field
from typing import NamedTuple

from crewsolve.model.attempt import Attempt, Direction, Signal
from crewsolve.model.cards import CHALLENGE_DECK, FULL_DECK, Card, card_list
from crewsolve.model.conditions import goal_of
from crewsolve.model.games import PLANET_NINE, Edition
from crewsolve.model.goals.binding import anchors
from crewsolve.model.mission import NO_MISSION, Mission, Owners, Sonar
from crewsolve.model.setup import Setup
from crewsolve.model.talk import Remark
from crewsolve.model.tasks import Prediction, Task, TaskCard, Token
from crewsolve.model.tricks import winning_card


class SeenPiles(NamedTuple):
    """JARVIS's piles as dealt: each face-up card, and the card beneath it once that has been seen."""

    seat: int
    covers: dict[Card, Card | None]
    drawn_from: Card | None = None  # The card that was dealt on top of the one that it lost in the draw.


class SeenPass(NamedTuple):
    """The card that each seat passed, where it was seen."""

    direction: Direction
    cards: tuple[Card | None, ...]


@dataclass(frozen=True, slots=True, repr=False)
class View:
    """The record of an attempt, less all that `seat` has not seen. Fields are as in `Attempt`."""

    seat: int
    commander: int
    hand: frozenset[Card]  # As dealt, before any pass.
    sizes: tuple[int, ...]  # Of each hand, as dealt.
    tasks: tuple[Task, ...] = ()  # Those that lie face up.
    face_down: tuple[Token | None, ...] = ()  # The tokens of the tasks that are still to be turned up.
    mission: Mission | None = None
    challenge: bool = False
    players: tuple[str, ...] = ()
    jarvis: SeenPiles | None = None
    roles: dict[str, int] = field(default_factory=dict)
    holders: dict[Card, int] = field(default_factory=dict)  # Who was dealt each of `announced_cards`.
    talk: tuple[Remark, ...] = ()
    distress: SeenPass | None = None
    draw: tuple[Card | None, ...] | None = None  # Given once trick 1 is over.
    radio: tuple[Signal, ...] = ()
    tricks: tuple[tuple[Card, ...], ...] = ()
    id: str | int | None = None
    game: Edition = PLANET_NINE
    predictions: dict[TaskCard, int] = field(default_factory=dict)  # Less others' hidden ones.
    sonar: Sonar | None = None  # The one that was drawn, in unfamiliar terrain.
    timer: bool = False

    def __repr__(self) -> str:
        return (
            f"<View of {self.name(self.seat)}: dealt {card_list(self.hand)}, {len(self.plays)} cards played>"
        )

    @property
    def rules(self) -> Mission:
        return self.mission or NO_MISSION[self.game]

    @property
    def signalling(self) -> Sonar:
        """How the crew may signal in this attempt, in either game."""
        return self.rules.sonar_with(self.sonar, self.timer)

    @property
    def seats(self) -> int:
        return len(self.sizes)

    @property
    def deck(self) -> frozenset[Card]:
        return CHALLENGE_DECK if self.challenge else FULL_DECK

    @property
    def total_tricks(self) -> int:
        return min(self.sizes)

    @property
    def plays(self) -> list[Card]:
        return [card for trick in self.tricks for card in trick]

    @property
    def cards_by_seat(self) -> list[list[Card]]:
        """What each seat has played, in order."""
        played: list[list[Card]] = [[] for _ in self.sizes]
        leader = self.commander
        for trick in self.tricks:
            for step, card in enumerate(trick):
                played[(leader + step) % self.seats].append(card)
            leader += trick.index(winning_card(trick))
        return played

    @property
    def awaits_draw(self) -> bool:
        """Whether trick 1 is over and the draw that follows it is not given."""
        return self.rules.draw and self.draw is None and len(self.plays) >= self.seats

    def dealt_to(self, card: Card) -> int:
        """For rocket 4 and the `announced_cards`."""
        return self.commander if card is Card.R4 else self.holders[card]

    def name(self, seat: int) -> str:
        if self.players:
            return self.players[seat]
        return self.game.robot if self.jarvis and self.jarvis.seat == seat else f"Seat {seat}"


def announced_cards(rules: Mission) -> list[Card]:
    """The cards besides rocket 4 whose holders must say so, because a condition counts seats from them."""
    cards = {card for condition in rules.conditions for card in anchors(goal_of(condition, FULL_DECK))}
    return sorted(cards - {Card.R4})


def seen_by(attempt: Attempt, seat: int) -> View:
    """What `seat` knows after the attempt's last card. This is the only way from a deal to a view."""
    seat, rules, seats = attempt.decider(seat), attempt.rules, attempt.seats
    finished = [trick for trick in attempt.tricks if len(trick) == seats]
    face_up = face_up_tasks(attempt)
    piles, uncovered = _seen_piles(attempt, seat, finished)
    watched = {seat, piles.seat} if piles else {seat}
    distress = draw = None
    if attempt.distress:
        direction, cards = attempt.distress
        seen = [watched & {giver, (giver + direction.step) % seats} for giver in range(seats)]
        distress = SeenPass(
            direction, tuple(card if saw else None for card, saw in zip(cards, seen, strict=True))
        )
    if attempt.draw and finished:
        draw = tuple(
            card if seat in (giver, (giver + 1) % seats) or card in uncovered else None
            for giver, card in enumerate(attempt.draw)
        )
    radio = tuple(
        signal._replace(position=None) if attempt.signalling is Sonar.CURRENTS else signal
        for signal in attempt.radio
        if signal.before_trick <= len(finished) + 1
    )
    return View(
        seat=seat,
        commander=attempt.commander,
        hand=attempt.hands[seat],
        sizes=tuple(map(len, attempt.hands)),
        tasks=face_up,
        face_down=tuple(task.token for task in attempt.tasks if task not in face_up),
        mission=attempt.mission,
        challenge=attempt.challenge,
        players=attempt.players,
        jarvis=piles,
        roles=attempt.roles,
        holders={card: attempt.dealt_to(card) for card in announced_cards(rules)},
        talk=attempt.talk,
        distress=distress,
        draw=draw,
        radio=radio,
        tricks=attempt.tricks,
        id=attempt.id,
        game=attempt.game,
        predictions=_known_predictions(attempt, seat),
        sonar=attempt.sonar,
        timer=attempt.timer,
    )


def _known_predictions(attempt: Attempt, seat: int) -> dict[TaskCard, int]:
    own = [
        task.card for task in attempt.tasks if task.owner is not None and attempt.decider(task.owner) == seat
    ]
    told = attempt.predictions.items()
    return {card: tricks for card, tricks in told if card.predicts is Prediction.OPEN or card in own}


def face_up_tasks(attempt: Setup) -> tuple[Task, ...]:
    """A decision is made with the tasks face down. In a distribution they are turned up one at a time."""
    way, unowned = attempt.rules.owners, [task for task in attempt.tasks if task.owner is None]
    if way is Owners.DECISION and len(unowned) == len(attempt.tasks):
        return ()
    if way is Owners.DISTRIBUTION:
        return tuple(task for task in attempt.tasks if task not in unowned[1:])
    return attempt.tasks


def _seen_piles(
    attempt: Attempt, seat: int, finished: list[tuple[Card, ...]]
) -> tuple[SeenPiles | None, set[Card]]:
    """JARVIS's piles as `seat` knows them, and the cards that have been turned up in them."""
    if not attempt.jarvis:
        return None, set()
    jarvis, dealt = attempt.jarvis
    replaced: dict[Card, Card] = {}
    if attempt.distress:
        direction, cards = attempt.distress
        replaced[cards[jarvis]] = cards[(jarvis - direction.step) % attempt.seats]
    played = {card for trick in finished for card in trick}
    covers: dict[Card, Card | None] = {}
    drawn_from, uncovered = None, set()
    for top, under in sorted(dealt.items()):
        lying, seen = under, replaced.get(top, top) in played
        known = seen
        if attempt.draw and finished and under is attempt.draw[jarvis]:
            drawn_from, lying = top, attempt.draw[jarvis - 1]
            known = seat == (jarvis + 1) % attempt.seats
        if seen:
            uncovered.add(lying)
        covers[top] = under if known else None
    return SeenPiles(jarvis, covers, drawn_from), uncovered
