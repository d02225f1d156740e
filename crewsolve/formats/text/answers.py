"""One line read on its own, where it is known what it is about: an answer in guided entry."""

from collections.abc import Sequence
from dataclasses import replace

from crewsolve.formats.text.cards import Cards
from crewsolve.formats.text.facts import Fact, FactReader
from crewsolve.formats.text.findings import Findings
from crewsolve.formats.text.grammar import Meaning
from crewsolve.formats.text.hands import TypedHand
from crewsolve.formats.text.lexicon import JARVIS, Lexicon
from crewsolve.formats.text.lines import MAX_LENGTH, Line, excerpt, plain
from crewsolve.formats.text.moves import one_each, read_distress, read_draw
from crewsolve.formats.text.names import Players
from crewsolve.formats.text.refusals import not_understood
from crewsolve.formats.text.spelling import Spelling
from crewsolve.formats.text.tasks import TaskReader
from crewsolve.formats.text.titles import NOTHING, Titles
from crewsolve.formats.text.tricks import TrickReader
from crewsolve.model.attempt import Pass
from crewsolve.model.cards import Card
from crewsolve.model.games import PLANET_NINE, Edition
from crewsolve.model.mission import Mission
from crewsolve.model.tasks import Task, TaskCard
from crewsolve.records.record import RecordedTrick
from crewsolve.support.errors import BadInput

_SPELLING = Spelling(rockets="t")


def is_nothing(text: str) -> bool:
    return bool(NOTHING.fullmatch(text.strip()))


def read_cards(text: str) -> Cards:
    """Cards in the order typed. Raises BadInput for anything else, and for what can be read two ways."""
    return _hand(text, "").cards


def read_piles(text: str) -> tuple[dict[Card, Card], list[Card]]:
    """JARVIS's hand: each face-up card with the one beneath it, and all the cards."""
    hand = _hand(text, JARVIS)
    if None in hand.cards:
        raise BadInput("JARVIS's cards have to be known.", hint="Turn its face-down cards over.")
    return {top: under for top, under in hand.covers.items() if under}, hand.named


def _hand(text: str, name: str) -> TypedHand:
    hand = TypedHand(Line("", text), name, is_jarvis=name == JARVIS)
    for fact in [] if is_nothing(text) else _facts(text, Lexicon(_SPELLING)):
        hand.add(fact)
    return hand


class Answers:
    """Each method raises BadInput."""

    def __init__(self, names: Sequence[str], game: Edition = PLANET_NINE) -> None:
        self.predictions: dict[TaskCard, int] = {}  # Those that were typed with the last tasks.
        self._game = game
        self.players, self._lexicon, self._findings = Players(names), Lexicon(_SPELLING, names), Findings()

    def seat(self, text: str) -> int:
        return self.players.seat(self._lexicon.find(text) or text)

    def tasks(self, text: str, mission: Mission | None, earlier: int) -> tuple[Task, ...]:
        """Tasks without their owner. `earlier` of the mission's have been given already."""
        titles = Titles(game=self._game, mission=mission)
        rules = replace(titles.rules, tasks=max(titles.rules.tasks - earlier, 0))
        reader = TaskReader(self.players, rules, self._findings)
        facts = [] if is_nothing(text) else _facts(f"open: {text}", Lexicon(_SPELLING), titles.task_cards)
        tasks = reader.read(facts)
        self.predictions = reader.predictions
        self._findings.raise_faults()
        if reader.face_down:
            raise BadInput("Each task's card has to be known.")
        return tasks

    def distress(self, text: str) -> Pass | None:
        facts = [] if is_nothing(text) else _facts(text, self._lexicon)
        moves = read_distress(facts, self.players, self._findings)
        self._findings.raise_faults()
        return Pass(moves.direction, one_each(moves, self.players)) if moves and moves.direction else None

    def draw(self, text: str) -> tuple[Card, ...]:
        moves = read_draw(_facts(text, self._lexicon), self.players, self._findings)
        self._findings.raise_faults()
        assert moves
        return one_each(moves, self.players)

    def trick(self, text: str, number: int) -> tuple[RecordedTrick, dict[Card, int]]:
        """The trick, and who is said to have played which card."""
        reader = TrickReader(self.players, self._findings, earlier=number - 1)
        tricks = reader.read(_facts(text, self._lexicon))
        self._findings.raise_faults()
        if len(tricks) != 1 or reader.starts_at != number:
            raise BadInput(f"This is not just trick {number}.", hint="Give each trick a line of its own.")
        return tricks[0], reader.played_by


def _facts(text: str, lexicon: Lexicon, task_cards: Sequence[TaskCard] = ()) -> list[Fact]:
    """An answer has cards, and no remarks."""
    if len(text) > MAX_LENGTH:
        raise BadInput("This line is far too long.", hint="The deck has 40 cards.")
    facts = FactReader(lexicon, task_cards).read([Line("", plain(text))])
    for fact in facts:
        if fact.meaning is Meaning.DOUBT:
            raise not_understood(fact)
    if not any(fact.items for fact in facts):
        raise BadInput(f"There is no card in {excerpt(text)}.", hint="Type cards such as G4 P8.")
    return facts
