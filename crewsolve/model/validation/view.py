"""Whether a view is one that a seat can have. Whether any deal fits it is for the sampler to find."""

from collections.abc import Sequence
from itertools import cycle, islice

from crewsolve.model import radio
from crewsolve.model.attempt import Signal
from crewsolve.model.cards import SUIT_CARDS, Card, Suit, card_list
from crewsolve.model.choices import draft_order, may_pass_in_draft, split_of
from crewsolve.model.mission import Owners
from crewsolve.model.setup import reworded
from crewsolve.model.tricks import winning_card
from crewsolve.model.validation import shape
from crewsolve.model.validation.setup import check_setup, owner_rule
from crewsolve.model.view import View, announced_cards
from crewsolve.support.errors import BadInput, Field, IllegalPlay


def validate_view(view: View) -> None:
    """Raise BadInput at the first fault."""
    try:
        _check(view)
    except BadInput as fault:
        raise reworded(view, fault) from None


def _check(view: View) -> None:
    jarvis = view.jarvis.seat if view.jarvis else None
    shape.check_table(view, jarvis)
    shape.check_seat(view, view.seat, ("seat",))
    shape.check_seat(view, view.commander, ("commander",))
    _check_hands(view)
    check_setup(view, playing=bool(view.tricks), face_down=view.face_down)
    _check_open_choices(view)
    shape.check_draw_is_given(view, view.draw, view.tricks)
    if fault := shape.misshapen_trick(view, view.tricks):
        raise fault
    for index, signal in enumerate(view.radio):
        if broken := radio.broken_rule(view, index, jarvis):
            raise BadInput(radio.objection(view, signal, broken), field=("radio", index))
    _Watcher(view).watch()


def _check_hands(view: View) -> None:
    name, field = view.name(view.seat), ("hands", view.seat)
    if view.jarvis and view.jarvis.seat == view.seat:
        hint = "The commander decides for it: give the commander's."
        raise BadInput("JARVIS has no view of its own.", hint=hint, field=("seat",))
    shape.check_in_deck(view, view.hand, field)
    shape.check_dealt_sizes(view, view.sizes)
    if len(view.hand) != view.sizes[view.seat]:
        raise BadInput(f"This is {name}'s view, so all of {name}'s cards have to be known.", field=field)
    if view.jarvis:
        seat, covers, _ = view.jarvis
        shape.check_jarvis_hand(view, seat, view.sizes[seat], seat == view.commander)
        if len(covers) != shape.pile_count(view):
            cause = f"JARVIS is dealt {shape.pile_count(view)} piles, not {len(covers)}."
            raise BadInput(
                cause, hint="Give each as it was dealt: P3/? G2/Y1 ...", field=("jarvis", "covers")
            )
    announced = announced_cards(view.rules)
    for card in view.holders.keys() ^ announced:
        said = "everyone knows" if card in announced else "nobody says"
        hint = f"Put it in that player's hand, as in 'East: {card} ?'." if card in announced else ""
        raise BadInput(f"In {view.rules.title} {said} who was dealt {card}.", hint=hint, field=("holders",))


def _check_open_choices(view: View) -> None:
    way, owned = view.rules.owners, split_of(view)
    open_tasks = len(view.tasks) - sum(owned)
    if view.face_down and (way is Owners.DRAFT or view.tricks or (way is Owners.DECISION and view.tasks)):
        raise BadInput("No task lies face down at this point.", hint="Give each card.", field=("tasks",))
    if view.face_down and way is Owners.DISTRIBUTION and not open_tasks:
        hint = "Give its card, without an owner."
        raise BadInput("The next task has to be turned up.", hint=hint, field=("tasks",))
    if open_tasks and way is Owners.DRAFT and not may_pass_in_draft(view):
        turns = list(islice(cycle(draft_order(view)), sum(owned)))
        for seat, count in enumerate(owned):
            if count > turns.count(seat):
                cause = f"{view.name(seat)} has picked a task out of turn."
                raise BadInput(cause, hint=owner_rule(view.rules), field=("tasks",))
    is_open = open_tasks or view.face_down or len(view.roles) < len(view.rules.roles)
    if is_open and (view.radio or view.distress):
        what, key = ("radio", "radio") if view.radio else ("distress pass", "distress")
        raise BadInput(f"The {what} comes only after tasks and roles are handed out.", field=(key,))


class _Watcher:
    """Follows the play from the view's seat, with all that it knows of where the cards are."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.jarvis = view.jarvis.seat if view.jarvis else None
        self.piles = dict(view.jarvis.covers) if view.jarvis else {}  # Those that still have two cards.
        self.turned_up: set[Card] = set()
        self.holder = dict.fromkeys(view.hand, view.seat)
        self.gone: set[Card] = set()
        self.voids: dict[tuple[int, Suit], int] = {}  # The trick in which a seat failed to follow a suit.
        for card in (*self.piles, *filter(None, self.piles.values())):
            if card in self.holder:
                cause = f"{card} is dealt twice, to {view.name(self.holder[card])} and JARVIS."
                raise BadInput(cause, field=("jarvis", "covers"))
            self._place(card, self.jarvis or 0, "was dealt", ("jarvis", "covers"))
        self._place(Card.R4, view.commander, "is the commander, and so was dealt", ("commander",))
        for card, seat in view.holders.items():
            shape.check_seat(view, seat, ("holders",))
            self._place(card, seat, "was dealt", ("holders",))

    def watch(self) -> None:
        view, leader, number = self.view, self.view.commander, 1
        if view.distress:
            self._hand_on("distress", view.distress.cards, view.distress.direction.step)
        self._hear_radio(number)
        for trick in view.tricks:
            for place in range(len(trick)):
                self._play(trick, place, (leader + place) % view.seats, number)
            if len(trick) < view.seats:
                break
            leader = (leader + trick.index(winning_card(trick))) % view.seats
            if view.draw is not None and number == 1:
                self._hand_on("draw", view.draw, 1)
            self._turn_up(trick)
            number += 1
            self._hear_radio(number)
        if view.draw is not None and number == 1:
            raise BadInput("The draw is seen only after trick 1.", hint="Leave it out.", field=("draw",))
        for index, signal in enumerate(view.radio):
            if signal.before_trick > min(number, view.total_tricks):
                raise BadInput(radio.objection(view, signal, radio.UNREACHED), field=("radio", index))
        for top, under in self.piles.items():
            if under and under not in (view.draw or ()):
                cause = f"{under} still lies face down, beneath {top}."
                raise BadInput(cause, hint="A view has ? in its place.", field=("jarvis", "covers"))

    def _hand(self, seat: int) -> set[Card]:
        """The cards that a seat is known to have face up."""
        if seat == self.jarvis:
            return (self.piles.keys() | self.turned_up) - self.gone
        return {card for card, holder in self.holder.items() if holder == seat}

    def _doubt(self, card: Card, seat: int) -> str | None:
        """A clause that says why the seat cannot hold the card now."""
        if card not in self.view.deck:
            return f"{card} is not in this deck"
        if card in self.gone:
            return f"{card} was played before"
        if (holder := self.holder.get(card, seat)) != seat:
            return f"{card} is in {self.view.name(holder)}'s hand"
        if seat == self.view.seat and card not in self.holder:
            return f"{card} is not in {self.view.name(seat)}'s hand"
        if trick := self.voids.get((seat, card.suit)):
            return f"{self.view.name(seat)} had no {card.suit.word} card in trick {trick}"
        return None

    def _place(self, card: Card, seat: int, does: str, field: Field) -> None:
        if doubt := self._doubt(card, seat):
            raise BadInput(f"{self.view.name(seat)} {does} {card}, but {doubt}.", field=field)
        self.holder[card] = seat

    def _hear_radio(self, number: int) -> None:
        for index, signal in enumerate(self.view.radio):
            if signal.before_trick == number:
                if fault := self._signal_fault(signal):
                    raise BadInput(radio.objection(self.view, signal, fault), field=("radio", index))
                self.holder[signal.card] = signal.seat

    def _signal_fault(self, signal: Signal) -> str | None:
        if signal.seat == self.view.seat:
            return radio.untruth(signal, self._hand(signal.seat))
        return self._doubt(signal.card, signal.seat)

    def _play(self, trick: Sequence[Card], place: int, seat: int, number: int) -> None:
        view, card, led = self.view, trick[place], trick[0].suit
        name, field = view.name(seat), ("tricks", number - 1, place)
        doubt = self._doubt(card, seat)
        if seat == self.jarvis and not doubt and card not in self._hand(seat):
            doubt = f"{card} is not among its face-up cards"
        if doubt:
            leader = view.name((seat - place) % view.seats)
            hint = f"List a trick in play order, from its leader, here {leader}."
            raise IllegalPlay(f"Trick {number}: it is {name}'s turn, but {doubt}.", hint=hint, field=field)
        if card.suit is not led:
            if held := self._hand(seat) & SUIT_CARDS[led]:
                cause = f"Trick {number}: {name} plays {card} but must follow {led.word}."
                raise IllegalPlay(cause, hint=f"{name} still holds {card_list(held)}.", field=field)
            if seat not in (view.seat, self.jarvis):
                self.voids[seat, led] = number
        self.holder.pop(card, None)
        self.gone.add(card)

    def _turn_up(self, trick: Sequence[Card]) -> None:
        awaits_draw = self.view.rules.draw and self.view.draw is None
        for top in self.piles.keys() & set(trick):
            if under := self.piles.pop(top):
                self.turned_up.add(under)
            elif not awaits_draw:
                cause = f"JARVIS has played {top}, so the card beneath it is face up."
                raise BadInput(cause, hint="Give it in place of the ?.", field=("jarvis", "covers"))

    def _hand_on(self, key: str, cards: Sequence[Card | None], step: int) -> None:
        """Follow the "distress" pass or the "draw", in which each seat's card goes `step` seats on."""
        view, does = self.view, "passes" if key == "distress" else "loses"
        shape.check_one_each(view, key, cards)
        watched = {view.seat, self.jarvis if key == "distress" else None}
        for giver, card in enumerate(cards):
            taker = (giver + step) % view.seats
            field = (key, "cards", giver) if key == "distress" else (key, giver)
            way = f"the card that went from {view.name(giver)} to {view.name(taker)}"
            if card is None and watched & {giver, taker}:
                raise BadInput(f"{view.name(view.seat)} saw {way}.", hint="Give it.", field=field)
            if card and not watched & {giver, taker} and taker != self.jarvis:
                hint = "A view has ? in its place."
                raise BadInput(f"{view.name(view.seat)} did not see {way}.", hint=hint, field=field)
            if card:
                self._place(card, giver, does, field)
        if self.jarvis is not None:
            self._swap_in_piles(key, cards[self.jarvis], cards[(self.jarvis - step) % view.seats])
        unseen = {giver for giver, card in enumerate(cards) if card is None and giver != self.jarvis}
        self.holder = {
            card: seat
            for card, seat in self.holder.items()
            if seat not in unseen or (key == "distress" and card.suit is Suit.ROCKET)
        }
        self.holder |= {card: (giver + step) % view.seats for giver, card in enumerate(cards) if card}
        self.voids.clear()

    def _swap_in_piles(self, key: str, lost: Card | None, gained: Card | None) -> None:
        assert self.view.jarvis
        if key == "distress":
            if lost not in self.piles or gained is None:
                raise BadInput(f"JARVIS passes {lost}, which is not face up.", field=("distress",))
            self.piles[gained] = self.piles.pop(lost)
            return
        dealt, top = self.view.jarvis.covers, self.view.jarvis.drawn_from
        if top not in dealt or dealt[top] is not lost:
            hint = "Name the face-up card that was dealt on it. The card beneath that one is the card drawn."
            raise BadInput("Which of JARVIS's piles lost a card in the draw?", hint=hint, field=("draw",))
        if top not in self.piles and (passed := self.view.distress):
            top = passed.cards[(self.view.jarvis.seat - passed.direction.step) % self.view.seats] or top
        self.piles[top] = gained
