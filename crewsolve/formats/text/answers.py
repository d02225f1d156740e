"""One line read on its own, where it is known what it is about: an answer in guided entry."""

import re
from collections.abc import Sequence
from dataclasses import replace

from crewsolve.formats.text.cards import Cards, not_a_card, only_cards
from crewsolve.formats.text.findings import Findings, Statement
from crewsolve.formats.text.hands import TypedHand
from crewsolve.formats.text.lexicon import Lexicon
from crewsolve.formats.text.lines import MAX_LENGTH, Line, excerpt, plain
from crewsolve.formats.text.moves import MoveReader, one_each
from crewsolve.formats.text.names import JARVIS, Players
from crewsolve.formats.text.spelling import Spelling
from crewsolve.formats.text.tasks import TaskReader
from crewsolve.formats.text.tricks import TrickReader
from crewsolve.formats.text.vocabulary import Kind
from crewsolve.formats.text.words import Word, has, only, without
from crewsolve.model.attempt import Pass
from crewsolve.model.cards import Card
from crewsolve.model.mission import Mission
from crewsolve.model.tasks import Task
from crewsolve.records.record import Origin, RecordedTrick
from crewsolve.support.errors import BadInput

_SPELLING = Spelling(rockets="t")


def is_nothing(text: str) -> bool:
    return bool(re.fullmatch(r"(?i)|[-–—]+|no|none|empty|keine|leer", text.strip()))


def read_cards(text: str) -> Cards:
    """Cards in the order typed. Raises BadInput for anything else, and for what can be read two ways."""
    words = _words(text, Lexicon(_SPELLING))
    cards = only_cards(words)
    for word in only(words, Kind.OTHER, Kind.REST):
        raise not_a_card(word.text, word.text)
    return cards


def read_piles(text: str) -> tuple[dict[Card, Card], list[Card]]:
    """JARVIS's hand: each face-up card with the one beneath it, and all the cards."""
    hand = TypedHand(Line("", text), JARVIS, is_jarvis=True)
    hand.add(_words(text, Lexicon(_SPELLING)))
    if None in hand.cards:
        raise BadInput("JARVIS's cards have to be known.", hint="Turn its face-down cards over.")
    return {top: under for top, under in hand.covers.items() if under}, hand.named


class Answers:
    """Each method raises BadInput."""

    def __init__(self, names: Sequence[str]) -> None:
        self.players, self._lexicon, self._findings = Players(names), Lexicon(_SPELLING, names), Findings()

    def seat(self, text: str) -> int:
        return self.players.seat(self._lexicon.find(text) or text)

    def tasks(self, text: str, mission: Mission | None, earlier: int) -> tuple[Task, ...]:
        """Tasks without their owner. `earlier` of the mission's have been given already."""
        rest = mission and replace(mission, tasks=mission.tasks - earlier)
        statements = self._statements(text, needs_cards=not is_nothing(text))
        reader = TaskReader(self.players, rest, self._findings)
        tasks = reader.read(
            [
                each._replace(words=[Word(Kind.OPEN, ""), *without(each.words, Kind.NAME)])
                for each in statements
            ]
        )
        self._findings.raise_faults(Origin())
        if reader.face_down:
            raise BadInput("Each task's card has to be known.")
        return tasks

    def distress(self, text: str) -> Pass | None:
        if is_nothing(text):
            return None
        moves = MoveReader(self.players, self._findings).distress(self._statements(text))
        self._findings.raise_faults(Origin())
        assert moves
        assert moves.direction
        return Pass(moves.direction, one_each(moves, self.players))

    def draw(self, text: str) -> tuple[Card, ...]:
        moves = MoveReader(self.players, self._findings).draw(self._statements(text))
        self._findings.raise_faults(Origin())
        assert moves
        return one_each(moves, self.players)

    def trick(self, text: str, number: int) -> tuple[RecordedTrick, dict[Card, int]]:
        """The trick, and who is said to have played which card."""
        reader = TrickReader(self.players, self._findings, earlier=number - 1)
        tricks = reader.read(self._statements(text))
        self._findings.raise_faults(Origin())
        if len(tricks) != 1 or reader.starts_at != number:
            raise BadInput(f"This is not just trick {number}.", hint="Give each trick a line of its own.")
        return tricks[0], reader.played_by

    def _statements(self, text: str, *, needs_cards: bool = True) -> list[Statement]:
        words = _words(text, self._lexicon)
        if needs_cards and not has(words, Kind.CARD, Kind.MISTYPED):
            only_cards(words)
            raise BadInput(f"There is no card in {excerpt(text)}.", hint="Type cards such as G4 P8.")
        return [Statement(Line("", plain(text)), words)] if needs_cards else []


def _words(text: str, lexicon: Lexicon) -> list[Word]:
    if len(text) > MAX_LENGTH:
        raise BadInput("This line is far too long.", hint="The deck has 40 cards.")
    return without(lexicon.words(plain(text)), Kind.FILLER, Kind.STOP)
