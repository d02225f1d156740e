"""The order of the seats: as the hands are listed, as a list of players says, or as only the play allows."""

from dataclasses import replace
from itertools import permutations

from crewsolve.formats.text.facts import Fact
from crewsolve.formats.text.hands import TypedHand
from crewsolve.formats.text.lexicon import ROBOTS
from crewsolve.formats.text.moves import NotClockwise
from crewsolve.formats.text.outline import Topic
from crewsolve.formats.text.record import record_of
from crewsolve.formats.text.sections import Sections
from crewsolve.formats.text.sorting import Sorted
from crewsolve.formats.text.words import Kind
from crewsolve.records.habits import legal_reading
from crewsolve.records.record import Record


def seated(attempt: Sorted) -> Sections:
    hands, seating = attempt.hands, attempt.titles.seating
    order = _as_listed(hands, seating) if seating and hands else hands
    ways = [*attempt.outline.facts[Topic.SEATS], *filter(None, [seating])]
    is_reversed = any(fact.has(Kind.ANTICLOCKWISE) for fact in ways)
    order = order[:1] + order[:0:-1] if is_reversed else order
    is_as_given = any(order[start:] + order[:start] == hands for start in range(len(order)))
    sections = Sections(attempt, hands if is_as_given else order)
    is_mere_list = seating and not (is_reversed or seating.has(Kind.SEATING, Kind.CLOCKWISE, Kind.IN_ORDER))
    if is_mere_list and hands and len(order) == len(hands) and hands[0].name and not is_as_given:
        cause = "The players are listed in one order and their hands in another."
        sections.findings.fault(hands[0].line, cause, "List both clockwise.")
    return sections


def _as_listed(hands: list[TypedHand], seating: Fact) -> list[TypedHand]:
    """The hands in the order of a list of players. Whoever has none has one that was not seen."""
    names = list(dict.fromkeys(seating.names))
    by_name = {hand.name: hand for hand in hands}
    if len(names) == len(hands) and not any(by_name):
        return [replace(hand, name=name) for hand, name in zip(hands, names, strict=True)]
    is_whole = len(names) > 2 or len(hands) <= 2  # Two names do not say where JARVIS sits.
    if not is_whole or len(by_name) < len(hands):
        return hands
    names += [hand.name for hand in hands if hand.is_jarvis and hand.name not in names]
    if not set(by_name) <= set(names):
        return hands
    unseen = {name: TypedHand(seating.line, name, name in ROBOTS.values(), cards=[None]) for name in names}
    return list((unseen | by_name).values())


def reseated(record: Record, sections: Sections) -> tuple[Record, Sections] | None:
    """The one other order of the seats that the play fits. One trick cannot tell that from a slip."""
    first, *others = sections.hands
    if not all(isinstance(fault, NotClockwise) for fault in sections.findings.faults):
        return None
    cards = sum(len(trick.cards) for trick in record.tricks)
    is_told = not record.left_over and cards >= 2 * len(sections.hands)
    if not is_told and len(record.played_by) < len(others):
        return None
    fitting = []
    for order in list(permutations(others))[1:]:
        other = Sections(sections.attempt, [first, *order])
        if legal_reading(found := record_of(other)) and not other.findings.faults:
            note = f"The hands are not listed clockwise. The play fits only {', '.join(other.players.names)}."
            other.findings.notes.append(note)
            fitting.append((found, other))
    return fitting[0] if len(fitting) == 1 else None
