"""The hands in the order of the seats."""

from collections.abc import Sequence
from dataclasses import replace

from crewsolve.formats.text.facts import Fact
from crewsolve.formats.text.findings import Findings
from crewsolve.formats.text.hands import TypedHand
from crewsolve.formats.text.lexicon import JARVIS
from crewsolve.formats.text.names import shown_names
from crewsolve.formats.text.words import Kind


def clockwise(
    hands: Sequence[TypedHand], seating: Fact | None, findings: Findings, *, is_reversed: bool
) -> list[TypedHand]:
    """By the list of players, if there is one that fits the hands. It may name a player who has no hand."""
    names = list(dict.fromkeys(seating.names)) if seating else []
    by_name = {hand.name: hand for hand in hands}
    if len(names) == 2:
        names += [hand.name for hand in hands if hand.is_jarvis and hand.name not in names]
    if len(names) == len(hands) and not any(by_name):
        listed = [replace(hand, name=name) for hand, name in zip(hands, names, strict=True)]
    elif not seating or not hands or not set(by_name) <= set(names) or len(by_name) < len(hands):
        listed = list(hands)
    else:
        listed = [by_name.get(name) or _missing(name, hands, len(names), seating, findings) for name in names]
    if is_reversed:
        listed = listed[:1] + listed[:0:-1]
    is_as_given = any(listed[start:] + listed[:start] == hands for start in range(len(listed)))
    return list(hands) if is_as_given or (seating and len(seating.names) == 2 < len(hands)) else listed


def says_where_they_sit(seating: Fact) -> bool:
    """A mere list of players may be in any order."""
    return seating.has(Kind.SEATING, Kind.CLOCKWISE, Kind.ANTICLOCKWISE, Kind.IN_ORDER)


def _missing(
    name: str, hands: Sequence[TypedHand], seats: int, seating: Fact, findings: Findings
) -> TypedHand:
    """The one hand that is missing holds the rest. If more are, they were not seen."""
    shown = sum(len(hand.named) > 2 and not hand.is_jarvis for hand in hands)
    is_rest = seats == len(hands) + 1 and shown > 1 and not any(None in hand.cards for hand in hands)
    if is_rest:
        findings.note(seating.line, f"{shown_names([name])[0]} has no hand, and is taken to hold the rest.")
    return TypedHand(seating.line, name, name == JARVIS, is_rest, [] if is_rest else [None])
