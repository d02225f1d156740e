"""The order of the seats: as the hands are listed, as a list of players says, or as only the play allows."""

from dataclasses import replace
from itertools import permutations

from crewsolve.formats.text.facts import Fact
from crewsolve.formats.text.hands import TypedHand
from crewsolve.formats.text.lexicon import ROBOTS
from crewsolve.formats.text.moves import NotClockwise
from crewsolve.formats.text.names import shown_names
from crewsolve.formats.text.outline import Topic
from crewsolve.formats.text.record import record_of
from crewsolve.formats.text.sections import Sections
from crewsolve.formats.text.sorting import Sorted
from crewsolve.formats.text.words import Kind
from crewsolve.records.habits import legal_reading
from crewsolve.records.record import Record


def seated(attempt: Sorted) -> Sections:
    hands, seating = attempt.hands, attempt.titles.seating
    order = _as_listed(attempt, seating) if seating and hands else hands
    ways = [*attempt.outline.facts[Topic.SEATS], *filter(None, [seating])]
    is_reversed = any(fact.has(Kind.ANTICLOCKWISE) for fact in ways)
    order = order[:1] + order[:0:-1] if is_reversed else order
    is_as_given = any(order[start:] + order[:start] == hands for start in range(len(order)))
    sections = Sections(attempt, hands if is_as_given else order)
    is_mere_list = seating and not (is_reversed or seating.has(Kind.SEATING, Kind.CLOCKWISE, Kind.IN_ORDER))
    if (
        is_mere_list
        and not (is_as_given or sections.tricks)
        and hands
        and all(hand in hands for hand in order)
    ):
        cause = "The players are listed in one order and their hands in another."
        sections.findings.fault(hands[0].line, cause, "List both clockwise.")
    return sections


def _as_listed(attempt: Sorted, seating: Fact) -> list[TypedHand]:
    """If one player has no hand, it is the rest. If more have none, theirs were not seen."""
    hands, names = attempt.hands, list(dict.fromkeys(seating.names))
    by_name = {hand.name: hand for hand in hands}
    if len(names) == len(hands) and not any(by_name):
        return [replace(hand, name=name) for hand, name in zip(hands, names, strict=True)]
    if len(names) == 2 < len(hands) or len(by_name) < len(hands):
        return hands
    names += [hand.name for hand in hands if hand.is_jarvis and hand.name not in names]
    if not set(by_name) <= set(names):
        return hands
    shown = sum(len(hand.named) > 2 and not hand.is_jarvis for hand in hands)
    is_rest = len(names) == len(hands) + 1 and shown > 1 and not any(None in hand.cards for hand in hands)
    for name in (name for name in names if name not in by_name):
        by_name[name] = TypedHand(
            seating.line, name, name in ROBOTS.values(), is_rest, [None] * (not is_rest)
        )
        if is_rest:
            attempt.findings.note(seating.line, f"{shown_names([name])[0]} is taken to hold the rest.")
    return [by_name[name] for name in names]


def reseated(record: Record, sections: Sections) -> tuple[Record, Sections] | None:
    """The one other order of the seats that the play fits. One trick cannot tell that from a slip."""
    (first, *others), listed = sections.hands, sections.attempt.hands
    if not all(isinstance(fault, NotClockwise) for fault in sections.findings.faults):
        return None
    is_told = not record.left_over or len(record.played_by) >= len(others)
    orders = [[first, *order] for order in permutations(others) if is_told][1:]
    is_another = listed != sections.hands and all(hand in listed for hand in sections.hands)
    tried = (Sections(sections.attempt, hands) for hands in [listed] * is_another + orders)
    fitting = [
        (found, each)
        for each in tried
        if legal_reading(found := record_of(each)) and not each.findings.faults
    ]
    if not fitting or fitting[0][1].hands == listed:
        return next(iter(fitting), None)
    order, cards = ", ".join(fitting[0][1].players.names), sum(len(trick.cards) for trick in record.tricks)
    if len(fitting) == 1 and (cards >= 2 * len(sections.hands) or record.played_by):
        fitting[0][1].findings.notes.append(
            f"The hands are not listed clockwise. The play fits only {order}."
        )
        return fitting[0]
    if cards >= len(sections.hands):
        cause = f"The hands are not listed clockwise (the play fits {order}), or trick 1 is out of order."
        sections.findings.fault(
            first.line, cause, "List the hands clockwise, and each trick from its leader."
        )
    return None
