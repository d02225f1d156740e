"""An attempt's facts by topic. Cards alone do not say whether they are tasks, a pass or a trick."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from itertools import groupby

from crewsolve.formats.text.facts import Fact
from crewsolve.formats.text.grammar import Meaning
from crewsolve.formats.text.hands import TypedHand
from crewsolve.formats.text.words import TOKENS, Kind, has, without
from crewsolve.model.cards import Card
from crewsolve.model.mission import Mission, Owners
from crewsolve.model.tasks import TaskId


class Topic(Enum):
    HANDS = auto()
    TASKS = auto()
    ROLES = auto()
    DISTRESS = auto()
    DRAW = auto()
    RADIO = auto()
    TRICKS = auto()
    PLAYED = auto()
    TALK = auto()
    RESULTS = auto()
    SEATS = auto()  # Who commands, who leads, and which way round the table.
    DOUBTS = auto()


# A fact with one of these meanings has that topic, and so have the cards that follow it.
_OPENS = {
    Topic.HANDS: (Meaning.HANDS,),
    Topic.TASKS: (Meaning.TASKS, Meaning.OPEN, Meaning.OWNER, Meaning.TASK, Meaning.SWAP),
    Topic.DISTRESS: (Meaning.DISTRESS, Meaning.WAY, Meaning.GIVES),
    Topic.DRAW: (Meaning.DRAW, Meaning.DRAWS),
    Topic.RADIO: (Meaning.RADIO,),
    Topic.TRICKS: (Meaning.TRICKS, Meaning.TRICK, Meaning.LEADS, Meaning.PLAYS),
    Topic.PLAYED: (Meaning.TRICKS,),
}
# These stand alone.
_BELONGS = {
    Topic.ROLES: (Meaning.CHOSEN, Meaning.FIRST, Meaning.LAST, Meaning.ROLE),
    Topic.TASKS: (Meaning.PREDICTION,),
    Topic.DISTRESS: (Meaning.NO_DISTRESS,),
    Topic.RADIO: (Meaning.SIGNAL, Meaning.TIME),
    Topic.TRICKS: (Meaning.UNORDERED,),
    Topic.TALK: (Meaning.TALK,),
    Topic.RESULTS: (Meaning.RESULT, Meaning.TRIES, Meaning.ATTEMPT, Meaning.TICK),
    Topic.SEATS: (Meaning.COMMANDER,),
    Topic.DOUBTS: (Meaning.DOUBT, Meaning.ECHO, Meaning.NEIGHBOUR, Meaning.FACE_UP, Meaning.REST),
}
_TOPIC = {
    meaning: topic
    for table in (_OPENS, _BELONGS)
    for topic, meanings in table.items()
    for meaning in meanings
}
_BARE = (Meaning.CARDS, Meaning.PILES, Meaning.TAKES, Meaning.GETS, Meaning.HOLDS)
_MOVES = (Topic.DISTRESS, Topic.DRAW)


class Outline:
    """Each topic's facts, in the order of the file."""

    def __init__(self, facts: Sequence[Fact], hands: Sequence[TypedHand], mission: Mission | None) -> None:
        self.facts: dict[Topic, list[Fact]] = defaultdict(list)
        self.unclear: list[Fact] = []  # Understood word by word, but not as a whole.
        self.hedged_tasks: list[
            Fact
        ] = []  # Doubts among the tasks. Only the mission's count can settle them.
        self._hands, self._mission = hands, mission
        self._has_tricks_heading = any(
            fact.meaning is Meaning.TRICKS and fact.has(Kind.TRICKS) for fact in facts
        )
        self._has_chat = len({fact.line.speaker for fact in facts} - {""}) > 2
        self._section: Topic | None = None
        self._heading: Fact | None = None  # Of the section, until cards have followed it on its own line.
        self._block = ""  # A player named on a line of their own.
        self._item: Fact | None = None  # A list's number, with no cards yet.
        self._cards: dict[Topic, set[TaskId | None]] = defaultdict(set)
        for _, group in groupby(facts, key=lambda fact: fact.sentence):
            self._sentence = list(group)
            self._taken: list[Fact] = []  # Its facts with cards that are not in doubt.
            for fact in self._sentence:
                self._add(fact)
            if self._heading and self._taken and self._heading.line is self._taken[0].line:
                self._heading = None

    def _add(self, fact: Fact) -> None:
        if fact.meaning is Meaning.ITEM:
            self._item = (
                fact
                if fact.text[0].isdigit() and (self._cards_after(fact) or len(self._sentence) == 1)
                else None
            )
        elif fact.meaning is Meaning.NOTES:
            self._section = Topic.DOUBTS
        elif topic := self._topic_of(fact):
            if not self._is_borne_out(fact, topic):
                topic = Topic.DOUBTS
            elif topic is not Topic.DOUBTS and (fact.items or fact.meaning in _OPENS.get(topic, ())):
                fact = self._open(fact, topic)
            if topic is Topic.DOUBTS and self._section is Topic.TASKS and fact.subject and self._heading:
                self.hedged_tasks.append(fact)
            elif topic is Topic.TASKS and fact.items:
                self.hedged_tasks += fact.asides
            self.facts[topic].append(fact)

    def _open(self, fact: Fact, topic: Topic) -> Fact:
        """Let the fact set the section, and give it the player that its place implies."""
        if not fact.items:
            self._block = ""
            is_closed = (
                fact.meaning is Meaning.DISTRESS
                and not fact.line.text.endswith(":")
                and fact is self._sentence[-1]
            )
            self._section, self._heading = (None, None) if is_closed else (topic, fact)
            return fact
        if self._item:
            self.facts[topic].append(self._item)
        if fact.meaning is not Meaning.SIGNAL and topic is not self._section:
            self._section, self._heading, self._block = topic, None, ""
        self._item = None
        self._taken.append(fact)
        self._cards[topic].update(
            word.task or word.card
            for word in fact.items[: 1 if fact.has(Kind.UNDER) else None]
            if not (topic is Topic.TASKS and word.is_lone_rank and len(word.text) == 2)
        )
        is_spoken = self._has_chat and len(fact.items) == 1 and not self._is_inline(fact)
        implied = self._block or (fact.line.speaker if is_spoken else "")
        if (
            topic is Topic.TASKS
            and self._is_inline(fact)
            and self._heading
            and self._heading.meaning is Meaning.TASKS
        ):
            implied = self._heading.subject or implied
        return fact if fact.player or fact.names else replace(fact, player=implied)

    def _is_inline(self, fact: Fact) -> bool:
        return self._heading is not None and self._heading.line is fact.line

    def _topic_of(self, fact: Fact) -> Topic | None:
        meaning, section = fact.meaning, self._section
        if meaning in _BARE:
            return self._topic_of_cards(fact)
        if meaning is Meaning.PLAYER:
            return self._topic_of_name(fact)
        if meaning is Meaning.TRICKS:
            return (
                Topic.PLAYED if fact.text.lower() == "played" and self._has_tricks_heading else Topic.TRICKS
            )
        if meaning is Meaning.NONE and self._is_inline(fact):
            self._heading = None
        if (
            meaning in (Meaning.TASKS, Meaning.HANDS, Meaning.OPEN)
            and self._taken
            and not self._cards_after(fact)
        ):
            return None  # "(task for Ben)"
        if meaning is Meaning.TASK and not self._is_task_by_verb(fact):
            return Topic.DOUBTS
        if (
            meaning is Meaning.TRICK
            and (self._follows(Meaning.MISSION) or fact.is_bracketed)
            and not self._cards_after(fact)
        ):
            return None
        if meaning is Meaning.MARKED:
            is_timed = fact.has(Kind.BEFORE, Kind.AFTER, Kind.AT_START)
            return (
                Topic.RADIO
                if is_timed or Topic.RADIO is section or self._follows(Meaning.RADIO)
                else Topic.DOUBTS
            )
        is_signalled = self.facts[Topic.DISTRESS] and section is None
        if meaning is Meaning.WAY and section not in _MOVES and not (fact.has(Kind.GIVES) or is_signalled):
            return Topic.SEATS if fact.has(Kind.CLOCKWISE, Kind.ANTICLOCKWISE) else Topic.DOUBTS
        if meaning in (Meaning.WAY, Meaning.GIVES, Meaning.DRAWS) and section in _MOVES:
            return section
        if (
            meaning is Meaning.GIVES
            and fact.items
            and self._mission
            and self._mission.owners is not Owners.DRAFT
        ):
            return Topic.DISTRESS if "pass" in fact.text.lower() else Topic.TASKS
        if meaning in (Meaning.LEADER, Meaning.TURN):
            return Topic.TRICKS if self._cards[Topic.TRICKS] or self._follows(Meaning.TRICK) else Topic.SEATS
        if meaning in (Meaning.WINNER, Meaning.TOKEN):
            fits = (Topic.TASKS,) if meaning is Meaning.TOKEN else (Topic.TASKS, Topic.TRICKS, *_MOVES)
            return section if section and section in fits and self._cards[section] else Topic.DOUBTS
        if meaning is Meaning.REPLACE:
            return (
                Topic.TRICKS
                if fact.cards[1] in self._cards[Topic.TRICKS] or fact.has(Kind.PLAYS, Kind.LEADS)
                else Topic.TASKS
            )
        if (
            meaning is Meaning.PLAYS
            and self._taken
            and set(fact.cards) <= self._cards[Topic.TRICKS]
            and fact.has(Kind.WINS, Kind.TAKES_IT)
        ):
            return Topic.DOUBTS  # "Mira wins with the pink 1"
        return (
            Topic.DOUBTS
            if fact.corrects and meaning in (Meaning.NONE, Meaning.SEATING)
            else _TOPIC.get(meaning)
        )

    def _follows(self, meaning: Meaning) -> bool:
        return any(fact.meaning is meaning for fact in self._sentence)

    def _cards_after(self, fact: Fact) -> Fact | None:
        later = self._sentence[self._sentence.index(fact) + 1 :]
        return next((each for each in later if each.items and each.meaning is not Meaning.DOUBT), None)

    def _topic_of_name(self, fact: Fact) -> Topic | None:
        """A name on its own heads a block, ends the cards before it, or is the subject of what follows."""
        later = self._sentence[self._sentence.index(fact) + 1 :]
        next_cards = self._cards_after(fact)
        if next_cards and not next_cards.names:
            return None
        if self._taken and not (later and later[0].meaning is Meaning.DOUBT and not next_cards):
            return self._section
        if next_cards and next_cards is later[0] and not fact.line.text[fact.words[-1].end :].startswith(":"):
            self.unclear.append(
                replace(next_cards, words=[*fact.words, *next_cards.words])
            )  # "Dan and Ann: G3"
        self._block = fact.player if not later else self._block
        if len(self._sentence) == 1 and self._hands and all(hand.name != fact.player for hand in self._hands):
            self.unclear += [fact] * fact.line.text.endswith(":")
        return Topic.DOUBTS if fact.corrects else None

    def _topic_of_cards(self, fact: Fact) -> Topic:
        section, is_inline, cards = self._section, self._is_inline(fact), set(fact.cards)
        is_odd_pile = fact.meaning is Meaning.PILES and fact.has(
            Kind.BRACKET, Kind.OVER, Kind.UNDER, Kind.FACE_DOWN
        )
        is_aside = fact.is_bracketed and (
            fact.meaning is Meaning.HOLDS or any(not each.is_bracketed for each in self._taken)
        )
        before = self._sentence[: self._sentence.index(fact)]
        is_retold = (
            len(cards) == 1
            and cards - {None}
            and cards <= self._cards[Topic.TRICKS]
            and section is Topic.TRICKS
        )
        is_retold = is_retold and (
            fact.has(Kind.WON_BY, Kind.TO)
            or [each.meaning for each in before[-1:]] in ([Meaning.WINNER], [Meaning.RESULT])
        )
        if fact.has(Kind.GOAL):
            return Topic.TASKS
        if (
            section is Topic.DOUBTS
            or is_odd_pile
            or is_aside
            or (is_retold and fact.meaning is Meaning.CARDS)
        ):
            return Topic.DOUBTS
        if section in _MOVES and not fact.has(*TOKENS) and section:
            cards = set(fact.cards[:1]) if fact.has(Kind.UNDER) else cards
            has_room = len(self._cards[section] - {None}) + len(cards) <= len(self._hands)
            if is_inline or self._taken or (has_room and (len(cards) == 1 or not self._cards[section])):
                return section
        if fact.meaning in (Meaning.TAKES, Meaning.GETS, Meaning.HOLDS):
            return Topic.TASKS if self._is_task_by_verb(fact) else Topic.DOUBTS
        if (
            section in (Topic.TASKS, Topic.TRICKS, Topic.RADIO, Topic.PLAYED)
            and section
            and (is_inline or self._taken)
        ):
            return section
        is_signal = section is Topic.RADIO and sum(len(each.items) for each in self._sentence) == 1
        if section and self._heading and fact.player and (is_signal or section is Topic.PLAYED):
            return section
        if fact.has(Kind.TOKEN, Kind.NTH, Kind.LAST, Kind.NUMBER) and not (
            section is Topic.TRICKS and self._heading
        ):
            return Topic.TASKS
        return Topic.TRICKS if section is Topic.TRICKS or self._is_play(fact) else Topic.TASKS

    def _is_task_by_verb(self, fact: Fact) -> bool:
        """ "Anna took G4" may also say who won a card, and "Anna had G4" who held it."""
        is_among_tasks = self._section is Topic.TASKS
        if fact.meaning is Meaning.HOLDS:
            return fact.has(*TOKENS) or (is_among_tasks and (bool(self._heading) or self._lacks_tasks))
        is_played = not self._cards[Topic.TRICKS].isdisjoint(fact.cards)
        return (
            is_among_tasks
            or not is_played
            or self._lacks_tasks
            or not (self._mission or self._cards[Topic.TASKS])
        )

    @property
    def _lacks_tasks(self) -> bool:
        return self._mission is not None and len(self._cards[Topic.TASKS]) < self._mission.tasks

    def _is_play(self, fact: Fact) -> bool:
        """Whether cards with no heading of their own begin the play."""
        facts = [each for each in self._sentence if each.meaning in _BARE]
        cards = [card for each in facts for card in each.cards]
        is_headed = self._section is Topic.TASKS and self._heading is not None
        if (
            fact.has(Kind.BRACE)
            or (is_headed and fact.items[0].name)
            or (is_headed and (self._has_tricks_heading or not self._cards[Topic.TASKS]))
        ):
            return fact.has(Kind.BRACE)
        if self._mission and cards and not self._lacks_tasks:
            return len(cards) > 1 or not is_headed or self._holder(cards[0]) in (fact.player, None)
        if self._mission or not self._cards[Topic.TASKS] or len(cards) < 2:
            return self._follows(Meaning.WINNER) and len(cards) == len(self._hands)
        if not (fact.player or fact.names):
            return bool(self.facts[Topic.TASKS][-1].player or self.facts[Topic.TASKS][-1].names) or len(
                cards
            ) == len(self._hands)
        is_first_item = self._item is not None and self._item.number == 1
        return is_first_item or self._follows(Meaning.WINNER) or self._section is not Topic.TASKS

    def _holder(self, card: Card | None) -> str | None:
        rest = next((hand.name for hand in self._hands if hand.is_rest), None)
        return next((hand.name for hand in self._hands if card in hand.cards), rest)

    def _is_borne_out(self, fact: Fact, topic: Topic) -> bool:
        """A clause in doubt may qualify the others of its sentence: "Ideally, Ben takes G4".

        Such a fact counts only where the rules of the game will check it.
        """
        is_led_in = fact.is_led_in and not self._taken
        if fact.corrects and topic in (Topic.TRICKS, Topic.RADIO, *_MOVES) and fact.items:
            return fact.meaning is Meaning.REPLACE or self._follows(Meaning.TRICK)
        if (
            not (fact.is_led_in or fact.asides)
            or topic in (Topic.HANDS, Topic.SEATS)
            or fact.meaning is Meaning.ATTEMPT
        ):
            return True
        if topic is Topic.RESULTS or fact.meaning in (Meaning.DISTRESS, Meaning.NO_DISTRESS):
            is_labelled = fact.has(Kind.RESULT, Kind.TRIES)
            return not fact.is_led_in and not any(
                _may_qualify(aside) for aside in fact.asides[: not is_labelled or 9]
            )
        if topic is Topic.TRICKS or (not fact.items and topic is not Topic.ROLES):
            return not is_led_in or not fact.items
        return not is_led_in and topic is not Topic.RADIO


def _may_qualify(aside: Fact) -> bool:
    """A word or two, such as "almost" or "just kidding", can only be about what stands beside them."""
    return (
        len(aside.words) <= 2
        and not has(aside.words, Kind.PLAYER)
        and bool(without(aside.words, Kind.NUMBER))
    )
