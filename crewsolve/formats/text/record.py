"""The record that a typed attempt's sections make."""

import re
from dataclasses import replace

from crewsolve.formats.parts import hand_of
from crewsolve.formats.text.grammar import Meaning
from crewsolve.formats.text.lines import excerpt
from crewsolve.formats.text.moves import one_each
from crewsolve.formats.text.sections import Sections
from crewsolve.formats.text.tricks import FORGOTTEN_TRICK
from crewsolve.model.attempt import Attempt, Jarvis, Pass
from crewsolve.model.cards import Card
from crewsolve.model.choices import legal_splits, split_of
from crewsolve.model.tasks import card_tasks
from crewsolve.model.validation import attempt_faults
from crewsolve.records.habits import legal_reading, time_of
from crewsolve.records.left_over import before_the_pass, hands_are_left_over, with_rest_filled
from crewsolve.records.record import Record
from crewsolve.support.errors import BadInput


def record_of(sections: Sections, *, is_finished: bool = True) -> Record:
    """Faults are kept in the sections' findings, and the record is then only what could be read."""
    hands, findings = sections.hands, sections.findings
    held = []
    for seat, hand in enumerate(hands):
        held.append(frozenset(hand.named))
        with findings.at(hand.line):
            hand_of(hand.cards, seat)
            if seat == sections.jarvis and None in hand.cards:
                raise BadInput("JARVIS's cards have to be known.", hint="Turn its face-down cards over.")
    if sections.face_down:
        place = findings.places.get(("tasks",), "")
        findings.faults.append(BadInput("Each task's card has to be known.", place=place))
    _refuse_missing_jarvis(sections)
    jarvis = None
    if sections.jarvis is not None:
        covers = hands[sections.jarvis].covers
        jarvis = Jarvis(sections.jarvis, {top: under for top, under in covers.items() if under})
    radio = tuple(each.signal for each in sections.signals)
    record = Record(
        Attempt(tuple(held), jarvis=jarvis, radio=radio, **sections.shared()),
        sections.tricks,
        forgotten={seat: hand.cards.count(None) for seat, hand in enumerate(hands) if None in hand.cards},
        rest=next((seat for seat, hand in enumerate(hands) if hand.is_rest), None),
        commander=sections.commander,
        played_by=sections.played_by,
        result=sections.result,
        date=sections.attempt.titles.date,
    )
    for other in [hand for hand in hands if hand.is_rest][1:]:
        findings.fault(other.line, "Only one hand may be 'rest'.", "Type this hand's cards.")
    if is_finished and (endgame := _as_endgame(record, sections)):
        return endgame
    if sections.play.tricks and sections.play.starts_at != 1:
        cause = f"This is numbered {sections.play.starts_at}, but it is trick 1."
        findings.fault(sections.play.tricks[0].line, cause, FORGOTTEN_TRICK)
    if record.commander is None and sections.leader is not None:
        record = replace(record, commander=sections.leader)
        findings.places["commander",] = findings.places["leader",]
    for step in (_with_stage, _with_pass, _with_draw):
        with findings.at():
            record = step(record, sections)
    return record


def _refuse_missing_jarvis(sections: Sections) -> None:
    """Three hands of which one is meant to be JARVIS's must not pass for three players."""
    if len(sections.hands) != 3 or sections.jarvis is not None:
        return
    for hand in sections.hands:
        if re.match(r"(?i)jarvis\b", hand.name):
            cause = f"{excerpt(hand.name)} could be JARVIS, or a third player."
            sections.findings.fault(hand.line, cause, "Write just JARVIS, or a player's name in quotes.")


def _with_stage(record: Record, sections: Sections) -> Record:
    said = sections.attempt.left_over
    return replace(record, left_over=hands_are_left_over(record) if said is None else said)


def _with_pass(record: Record, sections: Sections) -> Record:
    if not (moves := sections.distress):
        return record
    if not moves.cards or not moves.direction:
        if moves.line.text.lower().replace(" ", "") != "distress:on":
            sections.findings.note(moves.line, "No pass is given, so the hands are taken to be after it.")
        return replace(record, distress_on=True)
    passed = Pass(moves.direction, one_each(moves, sections.players))
    record = replace(record, setup=replace(record.setup, distress=passed))
    return record if record.left_over else before_the_pass(record)


def _with_draw(record: Record, sections: Sections) -> Record:
    if not (moves := sections.draw):
        return record
    cards, hands = one_each(moves, sections.players), with_rest_filled(record).setup.hands
    is_settled = moves.is_by_verb or record.left_over or record.setup.distress
    if cards and not is_settled and all(card in hands[seat - 1] for seat, card in enumerate(cards)):
        sections.findings.note(moves.line, "Each card of the draw is taken to be the one that was got.")
        cards = (*cards[1:], cards[0])
    return replace(record, setup=replace(record.setup, draw=cards))


def _as_endgame(record: Record, sections: Sections) -> Record | None:
    """The record as an endgame, if its hands and tricks are short of a deal, and a leader is known."""
    setup, tricks = record.setup, record.tricks
    held = frozenset[Card]().union(*setup.hands)
    played = [card for trick in tricks for card in trick.named]
    is_short = len(held | set(played)) <= len(setup.deck) - setup.seats and record.rest is None
    if not (is_short and record.is_complete and setup.seats >= 3):
        return None
    first = tricks[0] if tricks and played else None
    said = (sections.leader, first and first.leader, first and record.played_by.get(played[0]))
    leader = next((seat for seat in said if isinstance(seat, int)), None)
    if played and held.issuperset(played):
        leader = setup.dealt_to(played[0]) if leader is None else leader
    elif played:
        if leader is None or len(played) >= setup.seats or not held.isdisjoint(played):
            return None
        if any(fact.meaning is Meaning.TURN and "lead" not in fact.text for fact in sections.attempt.facts):
            leader = (leader - len(played)) % setup.seats
        on_the_table = {(leader + place) % setup.seats: {card} for place, card in enumerate(played)}
        setup = replace(
            setup, hands=tuple(hand | on_the_table.get(seat, set()) for seat, hand in enumerate(setup.hands))
        )
    sizes = [len(hand) for hand in setup.hands]
    if leader is None and 0 < min(sizes) >= max(sizes) - 1 and not played:
        cause = f"The hands have only {sum(sizes)} of the {len(setup.deck)} cards."
        hint = "Add the tricks that were played or, for an endgame, say who leads: leader: NAME"
        sections.findings.fault(sections.hands[0].line, cause, hint)
    if leader is None or max(sizes) - min(sizes) > 1:
        return None
    count = len(setup.deck) // setup.seats - min(sizes)
    sections.findings.notes.append(
        f"This is read as an endgame. The {count} tricks before it are made up, and change no verdict."
    )
    return replace(record, setup=setup, commander=None, endgame_leader=leader)


def with_times(record: Record, sections: Sections) -> Record:
    """The record with a time for each signal that has none."""
    if all(each.is_timed for each in sections.signals):
        return record
    silent = replace(record, setup=replace(record.setup, radio=()))
    attempt = legal_reading(silent) if record.is_complete else None
    radio = []
    for line, signal, is_timed in sections.signals:
        if not is_timed:
            earliest = max(signal.before_trick, record.setup.rules.radio_from)
            number = time_of(signal, attempt) if attempt else earliest
            signal = signal._replace(before_trick=number)
            sections.findings.note(line, f"{signal.card} is taken to be shown before trick {number}.")
        radio.append(signal)
    return replace(record, setup=replace(record.setup, radio=tuple(radio)))


def add_faults_of_the_game(record: Record, sections: Sections) -> None:
    """Add what the rules have against a deal that is given whole, so that all faults are told at once.

    A single one is left for the record's own check, which may read it as a slip in the play.
    """
    findings, filled = sections.findings, with_rest_filled(record)
    if record.left_over or record.forgotten or record.endgame_leader is not None:
        return
    plays = [card for trick in record.tricks for card in trick.named] if record.is_complete else []
    told = {fault.place for fault in findings.faults}
    if not told <= set(findings.places.values()):
        return  # A line that could not be read may hold what seems to be missing.
    faulty = {field[0] for field, place in findings.places.items() if place in told}
    if faulty or any(len(trick.cards) != filled.setup.seats for trick in record.tricks[:-1]):
        faulty.add("tricks")
    found = attempt_faults(filled.setup.with_plays(plays))
    faults = [fault for fault in found if fault.field and fault.field[0] not in faulty]
    for fault in faults if told or len(faults) > 1 else ():
        place = findings.origin().line_of(fault.field)
        findings.faults.append(BadInput(fault.cause, hint=fault.hint, place=place))


def refuse_hidden_trick(attempt: Attempt, sections: Sections) -> None:
    """Without a mission nothing counts the tasks, so "North: G9 G1 G4 G8" below them could be a trick."""
    is_headed = ("tasks",) in sections.findings.places
    if attempt.mission or attempt.tricks or (is_headed and split_of(attempt) in legal_splits(attempt)):
        return
    in_turn = [(attempt.commander + step) % attempt.seats for step in range(attempt.seats)]
    for start in range(1, len(attempt.tasks)):
        tasks = attempt.tasks[start : start + attempt.seats]
        is_led = [task.owner for task in tasks] in (in_turn, in_turn[:1] * attempt.seats)
        if is_led and [attempt.dealt_to(card) for card in card_tasks(tasks)] == in_turn:
            hint = "Put 'tricks:' above the tricks, or give the mission."
            place = sections.findings.places["tasks", start]
            raise BadInput("This could be tasks or a trick.", hint=hint, place=place)
