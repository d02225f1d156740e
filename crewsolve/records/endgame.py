"""An endgame: hands, tasks and a leader. The engines play whole deals, so earlier tricks are made up."""

from dataclasses import replace

from crewsolve.model.attempt import Attempt, Jarvis
from crewsolve.model.cards import ROCKETS, SUIT_CARDS, Card, Suit
from crewsolve.model.conditions import goal_of
from crewsolve.model.game import Game
from crewsolve.model.goals.algebra import ANYONE, EVERYONE, Count, Goal, Leads, TrickIs, Tricks, Who, parts_of
from crewsolve.model.mission import Mission
from crewsolve.model.referee import Status
from crewsolve.model.tasks import card_tasks
from crewsolve.model.tricks import winning_card
from crewsolve.model.validation import shape
from crewsolve.records.record import Record, RecordedTrick
from crewsolve.support.dice import Dice
from crewsolve.support.errors import BadInput, IllegalPlay

_TRIES = 3000


def with_made_up_tricks(record: Record) -> Record:
    """The record of a whole deal that reaches the endgame. Its earlier tricks change no verdict."""
    setup, leader = record.setup, record.endgame_leader
    assert leader is not None
    _check(setup, leader)
    setup = replace(
        setup, mission=_rest_of_the_mission(setup), roles={}, distress=None, draw=None, radio=(), talk=()
    )
    dice = Dice("endgame")
    for _ in range(_TRIES):
        if (dealt := _Rewind(setup, leader, dice).to_the_deal()) and _is_undecided(dealt):
            tricks = (*map(RecordedTrick, dealt.tricks), *record.tricks)
            places = {
                ("tricks", int(field[1]) + len(dealt.tricks))
                if field[0] == "tricks" and field[1:]
                else field: place
                for field, place in (record.origin.places or {}).items()
            }
            origin = record.origin._replace(places=places)
            return replace(
                record, setup=dealt.with_plays([]), tricks=tricks, endgame_leader=None, origin=origin
            )
    raise BadInput(
        "No earlier play was found that leaves these hands.",
        hint="The other cards have to make whole tricks in which everyone follows suit. Check the hands.",
        field=("hands",),
    )


def _check(setup: Attempt, leader: int) -> None:
    shape.check_table(setup, setup.jarvis.seat if setup.jarvis else None)
    shape.check_seat(setup, leader, ("leader",))
    if len(card_tasks(setup.tasks)) < len(setup.tasks):
        cause = "For these tasks it matters how the earlier tricks went."
        raise BadInput(cause, hint="Give them, with ? for any card that nobody remembers.", field=("tricks",))
    sizes, held = [len(hand) for hand in setup.hands], set[Card]()
    extra = len(setup.deck) % setup.seats
    if not min(sizes) or sum(sizes) != min(sizes) * setup.seats + extra:
        hint = "Give the hands as they are between two tricks." + " One of three has a card more." * extra
        raise BadInput(
            f"The hands of this endgame have {', '.join(map(str, sizes))} cards.", hint=hint, field=("hands",)
        )
    for seat, hand in enumerate(setup.hands):
        shape.check_in_deck(setup, hand, ("hands", seat))
        if held & hand:
            raise BadInput(f"{min(held & hand)} is in two hands.", field=("hands", seat))
        held |= hand
    for index, task in enumerate(setup.tasks):
        if task.card not in held:
            hint = "In an endgame, give only the tasks that are still to do."
            raise BadInput(f"Task {task.card} is in no hand.", hint=hint, field=("tasks", index))


def _rest_of_the_mission(setup: Attempt) -> Mission | None:
    """The conditions that are left, which may not depend on who won the earlier tricks."""
    conditions = setup.rules.conditions
    goals = [part for each in conditions for part in parts_of(goal_of(each, setup.deck, setup.tasks))]
    if not all(map(_forgets_the_past, goals)):
        cause = f"In {setup.rules.title} it matters how the earlier tricks went."
        raise BadInput(cause, hint="Give them, or leave the mission out.", field=("mission",))
    tokens = tuple(task.token for task in setup.tasks if task.token)
    name = f"the end of {setup.rules.title}"
    return (
        Mission(name=name, tasks=len(setup.tasks), tokens=tokens, conditions=conditions, game=setup.game)
        if conditions
        else None
    )


def _forgets_the_past(goal: Goal[Who]) -> bool:
    """Whether all earlier play that has not lost leaves the same to do, whoever won which trick."""
    match goal:
        case Count(Tricks(who, kind), 0, 0):
            return who is ANYONE and kind == TrickIs(won_with=kind.won_with)
        case Count(Leads(who), 0, 0):
            return who in (ANYONE, EVERYONE)
        case Count(Tricks(who, kind)):
            return who is ANYONE and kind.at == frozenset({-1})
    return False


def _is_undecided(dealt: Attempt) -> bool:
    try:
        return Game(dealt).outcome is not Status.LOST
    except IllegalPlay:
        return False


class _Rewind:
    """One random try at giving the missing cards back, a trick at a time, from the last."""

    def __init__(self, setup: Attempt, leader: int, dice: Dice) -> None:
        self.setup, self.winner, self.dice = setup, leader, dice
        self.hands = [set(hand) for hand in setup.hands]
        self.jarvis = setup.jarvis.seat if setup.jarvis else None
        self.covers = dict(setup.jarvis.covers) if setup.jarvis else {}
        self.pool = set(setup.deck).difference(*setup.hands)
        self.plays: list[Card] = []

    def to_the_deal(self) -> Attempt | None:
        while self.pool:
            if not any(self._take_back() for _ in range(20)):
                return None
        if Card.R4 not in self.hands[self.winner] or self.winner == self.jarvis:
            return None
        jarvis = None if self.jarvis is None else Jarvis(self.jarvis, self.covers)
        return replace(self.setup, hands=tuple(map(frozenset, self.hands)), jarvis=jarvis).with_plays(
            self.plays
        )

    def _take_back(self) -> bool:
        """Voids only get fewer on the way back, so cards that make no whole trick of one suit go first."""
        seats, dice, pool = len(self.hands), self.dice, sorted(self.pool)
        odd = [suit for suit in Suit if len(self.pool & SUIT_CARDS[suit]) % seats]
        holders = [seat for seat, hand in enumerate(self.hands) if Card.R4 in hand]
        leader = holders[0] if holders and len(pool) == seats else dice.choice(range(seats))
        led = dice.choice([card for card in pool if card.suit in odd and dice.random() < 0.8] or pool)
        trick, covered = [led], self._card_to_cover()
        for seat in ((leader + step) % seats for step in range(1, seats)):
            face_up = self.hands[seat].difference(self.covers.values(), [covered])
            may_discard = odd and face_up.isdisjoint(SUIT_CARDS[led.suit])
            options = [
                card
                for card in pool
                if card not in trick and (card.suit is led.suit or (may_discard and card.suit in odd))
            ]
            if not options:
                return False
            trick.append(dice.choice(options))
        trick = self._won_by_winner(trick, leader)
        if not trick or (self.jarvis is not None and trick[(self.jarvis - leader) % seats] is Card.R4):
            return False
        for step, card in enumerate(trick):
            self.hands[(leader + step) % seats].add(card)
            if (leader + step) % seats == self.jarvis and covered:
                self.covers[card] = covered
        self.pool.difference_update(trick)
        self.plays[:0], self.winner = trick, leader
        return True

    def _won_by_winner(self, trick: list[Card], leader: int) -> list[Card]:
        """The trick with its best card swapped to the seat that has to win it; empty if that cannot be."""
        place, best = (self.winner - leader) % len(trick), trick.index(winning_card(trick))
        if trick[place].suit is not trick[best].suit and not (
            0 not in (place, best)
            and trick[0].suit not in (trick[place].suit, trick[best].suit)
            and trick[best] in ROCKETS
        ):
            return []
        trick[place], trick[best] = trick[best], trick[place]
        return trick

    def _card_to_cover(self) -> Card | None:
        """The single card of JARVIS's on which its card lay, or None if that was the last of its pile."""
        if self.jarvis is None:
            return None
        singles = sorted(self.hands[self.jarvis].difference(self.covers, self.covers.values()))
        has_room = len(singles) + len(self.covers) < shape.pile_count(self.setup)
        return None if not singles or (has_room and self.dice.random() < 0.5) else self.dice.choice(singles)
