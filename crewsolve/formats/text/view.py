"""The view that a typed attempt's sections make, when they show only one player's hand."""

from collections.abc import Sequence

from crewsolve.formats.parts import completed_view, hand_of
from crewsolve.formats.text.hands import TypedHand
from crewsolve.formats.text.moves import Moves
from crewsolve.formats.text.sections import Sections
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.tricks import players_in_turn
from crewsolve.model.validation.shape import pile_count
from crewsolve.model.view import SeenPass, SeenPiles, View
from crewsolve.records.checks import check_players_named
from crewsolve.support.errors import BadInput


def viewer(hands: Sequence[TypedHand]) -> int | None:
    """The seat whose hand is the only one shown. The others may show R4 and an announced card."""
    people = {seat: hand for seat, hand in enumerate(hands) if not (hand.is_jarvis and len(hands) == 3)}
    shown = [
        seat for seat, hand in people.items() if hand.is_rest or None not in hand.cards or len(hand.named) > 2
    ]
    if len(shown) != 1 or len(hands) < 3 or not hands[shown[0]].named or None in hands[shown[0]].cards:
        return None
    sizes = [len(hand.cards) for hand in people.values()]
    # With as many ? as cards, these are the forgotten cards of hands that are left over.
    return None if max(sizes) - min(sizes) <= 1 and max(sizes) < 8 else shown[0]


def view_of(sections: Sections, seat: int) -> View:
    """The valid view, or BadInput with a field."""
    shared, hands = sections.shared(), sections.hands
    table = Attempt((frozenset(),) * len(hands), **shared)
    for index, trick in enumerate(sections.tricks):
        if not trick.is_certain:
            cause = f"A view needs each card of trick {index + 1}, in play order."
            raise BadInput(cause, hint="With gaps, give more of the hands.", field=("tricks", index))
    lines = [trick.line.number for trick in sections.play.tricks]
    for line, _, is_timed in sections.signals:
        if lines and not (is_timed or lines[0] < line.number < lines[-1]):
            raise BadInput("A view needs each signal's time.", hint="Add: before trick 1", place=line.place)
    tricks, commander = tuple(tuple(trick.named) for trick in sections.tricks), _commander(sections)
    passed, drawn, jarvis = sections.distress, sections.draw, sections.jarvis
    distress = SeenPass(passed.direction, _seen(passed, len(hands))) if passed and passed.direction else None
    draw = _seen(drawn, len(hands)) if drawn else None
    named = [hand_of(hand.cards, holder) for holder, hand in enumerate(hands)]
    named[seat] = _as_dealt(named[seat], seat, players_in_turn(tricks, commander, len(hands)))
    for moves in (drawn, passed):
        named[seat] = _before(moves, named[seat], seat, len(hands))
    covers = {} if jarvis is None else _covers(hands[jarvis], pile_count(table))
    view = View(
        seat=seat,
        commander=commander,
        hand=named[seat],
        sizes=_sizes(sections, seat, len(named[seat]), len(table.deck)),
        face_down=sections.face_down,
        jarvis=None if jarvis is None else SeenPiles(jarvis, covers, drawn and drawn.beneath),
        distress=distress,
        draw=draw,
        radio=tuple(each.signal for each in sections.signals),
        tricks=tricks,
        **shared,
    )
    view = completed_view(view, named)
    check_players_named(view, sections.tricks, sections.played_by, tricks)
    return view


def _covers(hand: TypedHand, piles: int) -> dict[Card, Card | None]:
    """A face-up card may be given alone. Beside all the piles, such a card is one that was announced."""
    alone = [card for card in hand.named if card not in hand.covers.values()]
    return hand.covers if len(hand.covers) >= piles else dict.fromkeys(alone) | hand.covers


def _seen(moves: Moves, seats: int) -> tuple[Card | None, ...]:
    return tuple(moves.cards.get(seat) for seat in range(seats))


def _commander(sections: Sections) -> int:
    first = sections.tricks[0] if sections.tricks else None
    holder = next((seat for seat, hand in enumerate(sections.hands) if Card.R4 in hand.cards), None)
    leads = (first.leader, sections.played_by.get(first.named[0])) if first else ()
    said = (sections.commander, holder, sections.leader, *leads)
    if (seat := next((seat for seat in said if isinstance(seat, int)), None)) is None:
        raise BadInput("Who is the commander?", hint="Add the line 'commander: NAME'.", field=("hands",))
    return seat


def _as_dealt(hand: frozenset[Card], seat: int, players: dict[Card, int]) -> frozenset[Card]:
    """The hand as it was dealt, if it is given without the cards that it has played."""
    whole = hand | {card for card, player in players.items() if player == seat}
    return whole if hand.isdisjoint(players) and len(whole) in (8, 10, 13, 14) else hand


def _before(moves: Moves | None, hand: frozenset[Card], seat: int, seats: int) -> frozenset[Card]:
    """The hand before a pass or a draw, if it is given as it was after it."""
    if not (moves and moves.direction):
        return hand
    lost, got = moves.cards.get(seat), moves.cards.get((seat - moves.direction.step) % seats)
    return hand - {got} | {lost} if lost and lost not in hand and got in hand else hand


def _sizes(sections: Sections, seat: int, own: int, deck: int) -> tuple[int, ...]:
    """How many cards each seat was dealt. A single ? does not tell which of three has a card more."""
    hands = sections.hands
    each, extra = divmod(deck, len(hands))
    counts = [hand.size or len(hand.cards) for hand in hands]
    said = {other: count for other, count in enumerate(counts) if count >= each} | {seat: own}
    if sections.jarvis is not None:
        said[sections.jarvis] = each + extra
    unsaid = [other for other in range(len(hands)) if other not in said]
    if extra and unsaid and max(said.values()) == each:
        said[unsaid[0]] = each + 1
        if unsaid[1:]:
            name, other = (sections.players.names[each] for each in unsaid[:2])
            sections.findings.notes.append(
                f"{name} is taken to have the 14th card. If not, write '{other}: ? (14 cards)'."
            )
    return tuple(said.get(other, each) for other in range(len(hands)))
