"""The questions to ask the table that tell a record's readings apart, and the record after each answer.

A question is asked only if the record has a way to say every answer to it. Together they reach every gap.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from enum import Enum
from typing import NamedTuple

from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.game import Game
from crewsolve.model.setup import said
from crewsolve.records.left_over import hand_sizes, with_rest_filled
from crewsolve.records.record import Record, RecordedTrick

NONE = "none"  # What lay beneath a card that was not on top of a pile.
_ORDINALS = ("first", "second", "third", "fourth", "fifth")


class Kind(Enum):
    """A question, how to type its answer, and how hard that is to recall."""

    COMMANDER = "Who was the commander?", "Add the line 'commander: NAME'.", 0
    WINNER = "Who won trick {trick}?", "Add 'won by NAME' after trick {trick}.", 0
    PLAYER = "Who played {card.words}?", "Add the line 'played: NAME {card}'.", 0
    TRICK = "In which trick was {card.words} played?", "Put {card} in place of a ? there.", 0
    HOLDER = "Who still holds {card.words}?", "Add {card} to that hand.", 0
    DEALT = "Who was dealt {card.words}?", "Add {card} to that hand.", 0
    NTH_CARD = "Which card was played {nth} in trick {trick}?", "Put it in place of that ?.", 1
    SEATS_CARD = (
        "Which card did {name} play in trick {trick}?",
        "Put it in that trick, and add the line 'played: NAME CARD'.",
        1,
    )
    BENEATH = (
        "Which card lay beneath JARVIS's {card.words}?",
        "Give all of JARVIS's piles as they were dealt.",
        2,
    )


class About(NamedTuple):
    kind: Kind
    card: Card | None = None
    trick: int = 0  # From 1.
    place: int = 0  # In the trick's play order, or else a seat.


class Question(NamedTuple):
    text: str  # "Who played green 8?"
    how_to_answer: str  # A sentence that says what to add to the typed record.
    answers: dict[str, list[int]]  # Each answer that a reading gives, and the indices of those that do.
    about: About


def best_question(record: Record, attempts: Sequence[Attempt], groups: Sequence[Hashable]) -> Question | None:
    return next(iter(questions(record, attempts, groups)), None)


def questions(record: Record, attempts: Sequence[Attempt], groups: Sequence[Hashable]) -> list[Question]:
    """Those on which the readings differ, led by the one that says most about the group of the true one.

    `groups` has a label, such as its verdict, for each of the first attempts. One group needs none.
    """
    if len(set(groups)) < 2:
        return []
    asked: dict[About, dict[str, list[int]]] = {about: defaultdict(list) for about in _open_points(record)}
    for index, attempt in enumerate(attempts):
        facts = facts_of(attempt)
        for about in asked.keys() & facts:
            asked[about][facts[about]].append(index)
    if attempts[0].jarvis and record.left_over:
        asked |= _beneath(attempts)
    found = [
        Question(*_words(about, attempts[0]), dict(answers), about)
        for about, answers in asked.items()
        if len(answers) > 1 and sum(map(len, answers.values())) == len(attempts)
    ]
    if any(each.about.kind in (Kind.NTH_CARD, Kind.SEATS_CARD) for each in found):
        found = [each for each in found if each.about.kind is not Kind.HOLDER]  # It may have been played.
    doubt_now = _doubt_left([range(len(groups))], groups)

    def rank(question: Question) -> tuple[bool, bool, int, float]:
        doubt, kind = _doubt_left(list(question.answers.values()), groups), question.about.kind
        return kind is Kind.BENEATH, doubt >= doubt_now, kind.value[2], doubt

    return sorted(found, key=rank)


def _words(about: About, attempt: Attempt) -> tuple[str, str]:
    fields = about._asdict() | {"nth": _ORDINALS[about.place], "name": attempt.name(about.place)}
    text, how, _ = about.kind.value
    return said(attempt, text.format(**fields)), said(attempt, how.format(**fields))


def _doubt_left(parts: Sequence[Sequence[int]], groups: Sequence[Hashable]) -> float:
    """Gini impurity after the answer. Rounded, so that of equally good questions the first is asked."""
    doubt = 0.0
    for readings in parts:
        if sizes := Counter(groups[index] for index in readings if index < len(groups)).values():
            doubt += sum(sizes) - sum(size * size for size in sizes) / sum(sizes)
    return round(doubt, 6)


def _open_points(record: Record) -> Iterator[About]:
    """What the record does not say, and could. The easiest to recall are first."""
    record = with_rest_filled(record)
    setup, tricks = record.setup, list(enumerate(record.tricks, 1))
    named = [card for trick in record.tricks for card in trick.named]
    unplaced = sorted(setup.deck.difference(named, *setup.hands))
    gapped = [(number, trick) for number, trick in tricks if None in trick.cards]
    surely_played = unplaced if record.left_over and not record.forgotten and record.rest is None else []

    yield About(Kind.COMMANDER)
    yield from (About(Kind.WINNER, trick=number) for number, _ in tricks)
    yield from (About(Kind.PLAYER, card) for card in named + surely_played)
    if all(_takes_any_card(trick, setup.seats) for _, trick in gapped):
        yield from (About(Kind.TRICK, card) for card in surely_played)
    if record.forgotten:
        yield from (About(Kind.HOLDER if record.left_over else Kind.DEALT, card) for card in unplaced)
    for number, trick in gapped:
        if trick.ordered:
            gaps = (place for place, card in enumerate(trick.cards) if card is None)
            yield from (About(Kind.NTH_CARD, trick=number, place=place) for place in gaps)
        else:
            yield from (About(Kind.SEATS_CARD, trick=number, place=seat) for seat in range(setup.seats))


def _takes_any_card(trick: RecordedTrick, seats: int) -> bool:
    """Whether a card can be added without its place in the order."""
    return not trick.ordered or trick.cards.count(None) in (1, seats)


def facts_of(attempt: Attempt) -> dict[About, str]:
    """This attempt's answer to each question: a player's name, a card's name or a trick's number."""
    game, name = Game(attempt), attempt.name
    facts = {About(Kind.COMMANDER): name(attempt.commander)}
    facts |= {About(Kind.WINNER, trick=number): name(won.winner) for number, won in enumerate(game.tricks, 1)}
    tricks = [(won.leader, won.cards) for won in game.tricks] + [(game.leader, tuple(game.current))]
    for number, (leader, cards) in enumerate(tricks, 1):
        for place, card in enumerate(cards):
            seat = (leader + place) % attempt.seats
            facts[About(Kind.PLAYER, card)] = name(seat)
            facts[About(Kind.TRICK, card)] = str(number)
            facts[About(Kind.NTH_CARD, trick=number, place=place)] = card.name
            facts[About(Kind.SEATS_CARD, trick=number, place=seat)] = card.name
    for kind, hands in (Kind.HOLDER, game.hands), (Kind.DEALT, attempt.hands):
        facts |= {About(kind, card): name(seat) for seat, hand in enumerate(hands) for card in hand}
    return facts


def _beneath(attempts: Sequence[Attempt]) -> dict[About, dict[str, list[int]]]:
    piles = [attempt.jarvis.covers for attempt in attempts if attempt.jarvis]
    asked: dict[About, dict[str, list[int]]] = {}
    for top in sorted(set().union(*piles)):
        answers = asked[About(Kind.BENEATH, top)] = defaultdict(list)
        for index, covers in enumerate(piles):
            answers[covers[top].name if top in covers else NONE].append(index)
    return asked


def answered_records(record: Record, about: About) -> dict[str, Record]:
    """Each answer that the record has room for, and the record with it. No reading may fit some of them.

    There is none for JARVIS's piles, which a record holds only all at once.
    """
    setup, card = record.setup, about.card
    seats = {setup.name(seat): seat for seat in range(setup.seats)}
    match about.kind:
        case Kind.COMMANDER:
            return {name: replace(record, commander=seat) for name, seat in seats.items()}
        case Kind.WINNER:
            trick = record.tricks[about.trick - 1]
            return {
                name: _with_trick(record, about.trick, trick._replace(winner=seat))
                for name, seat in seats.items()
            }
        case Kind.PLAYER if card:
            return {name: _with_player(record, card, seat) for name, seat in seats.items()}
        case Kind.TRICK if card:
            gapped = (number for number, trick in enumerate(record.tricks, 1) if None in trick.cards)
            return {str(number): _with_card(record, number, card) for number in gapped}
        case Kind.HOLDER | Kind.DEALT if card:
            record = _without_rest(record)
            return {
                name: _with_held(record, card, seat)
                for name, seat in seats.items()
                if seat in record.forgotten
            }
        case Kind.NTH_CARD:
            return {each.name: _with_card(record, about.trick, each, about.place) for each in _loose(record)}
        case Kind.SEATS_CARD:
            filled = dict.fromkeys(record.tricks[about.trick - 1].named, record)
            filled |= {each: _with_card(record, about.trick, each) for each in _loose(record)}
            return {
                each.name: _with_player(filled[each], each, about.place)
                for each in sorted(filled)
                if record.played_by.get(each, about.place) == about.place
            }
    return {}


def _loose(record: Record) -> list[Card]:
    """The cards that a ? in a trick could be. JARVIS's piles may be given with their played cards."""
    setup, jarvis = record.setup, record.setup.jarvis
    held = [
        hand
        for seat, hand in enumerate(setup.hands)
        if record.left_over and not (jarvis and jarvis.seat == seat)
    ]
    return sorted(setup.deck.difference(*held, *(trick.named for trick in record.tricks)))


def _without_rest(record: Record) -> Record:
    """With a ? for each card of the hand that is `rest`, so that its cards can be named one by one."""
    if record.rest is None:
        return record
    played = sum(len(trick.cards) for trick in record.tricks) if record.left_over else 0
    count = len(record.setup.deck) - sum(hand_sizes(record).values()) - played
    return replace(record, rest=None, forgotten=record.forgotten | {record.rest: count})


def _with_trick(record: Record, number: int, trick: RecordedTrick) -> Record:
    return replace(record, tricks=(*record.tricks[: number - 1], trick, *record.tricks[number:]))


def _with_card(record: Record, number: int, card: Card, place: int | None = None) -> Record:
    trick = record.tricks[number - 1]
    cards = list(trick.cards)
    ordered = trick.ordered and (place is not None or cards.count(None) == 1)
    cards[cards.index(None) if place is None else place] = card
    return _with_trick(record, number, trick._replace(cards=tuple(cards), ordered=ordered))


def _with_player(record: Record, card: Card, seat: int) -> Record:
    return replace(record, played_by=record.played_by | {card: seat})


def _with_held(record: Record, card: Card, seat: int) -> Record:
    hands = tuple(hand | {card} if each == seat else hand for each, hand in enumerate(record.setup.hands))
    counts = record.forgotten | {seat: record.forgotten[seat] - 1}
    forgotten = {each: count for each, count in counts.items() if count}
    return replace(record, setup=replace(record.setup, hands=hands), forgotten=forgotten)
