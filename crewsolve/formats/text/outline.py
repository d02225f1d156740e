"""An attempt's facts by topic. Cards alone do not say whether they are tasks, a pass or a trick."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum

from crewsolve.formats.text.facts import Fact
from crewsolve.formats.text.grammar import Meaning, meanings
from crewsolve.formats.text.hands import TypedHand
from crewsolve.formats.text.words import TOKENS, Kind, kinds
from crewsolve.model.mission import Mission, Owners
from crewsolve.model.tasks import TaskId


class Topic(Enum):
    """Each with the meanings that have it, unless their place says otherwise."""

    HANDS = "hands"
    TASKS = "tasks open owner task swap prediction token"
    ROLES = "chosen first last role"
    DISTRESS = "distress no_distress way gives"
    DRAW = "draw draws"
    RADIO = "radio signal marked time"
    TRICKS = "tricks trick leads plays winner unordered replace"
    PLAYED = ""
    TALK = "talk"
    RESULTS = "result tries verdict attempt tick"
    SEATS = "commander leader turn"  # Also which way round the table.
    DOUBTS = "doubt echo neighbour face_up face_down rest notes"


_TOPIC = {meaning: topic for topic in Topic for meaning in meanings(topic.value)}
_BARE = meanings("cards piles takes gets holds")
_HEADINGS = meanings("hands tasks open owner distress way gives draw radio tricks trick")
_BARE_CLAIMS = meanings("result tries tick distress no_distress")
_MOVES = (Topic.DISTRESS, Topic.DRAW)
_OF_A_PILE = kinds("BRACKET OVER UNDER FACE_DOWN")


class Outline:
    """Each topic's facts, in the order of the file."""

    def __init__(self, facts: Sequence[Fact], hands: Sequence[TypedHand], mission: Mission | None) -> None:
        self.facts: dict[Topic, list[Fact]] = defaultdict(list)
        self.unclear: list[Fact] = []  # Understood word by word, but not as a whole.
        self._seats, self._names = len(hands), {hand.name for hand in hands} - {""}
        self._mission = mission
        self._is_play_headed = any(fact.meaning is Meaning.TRICKS and fact.has(Kind.TRICKS) for fact in facts)
        self._is_chat = len({fact.line.speaker for fact in facts} - {""}) > 2
        self._section: Topic | None = None
        self._heading: Fact | None = None  # Of the section, unless its cards were on the heading's own line.
        self._block = ""  # A player named on a line of their own.
        self._item: Fact | None = None  # A list's number, with no cards yet.
        self._last: Fact | None = None  # The last cards that were taken.
        self._given: Fact | None = None  # The last task or role, unless other cards came after it.
        self._cards: dict[Topic, set[TaskId | None]] = defaultdict(set)
        for fact in facts:
            self._add(fact)

    def _add(self, fact: Fact) -> None:
        if self._ends_the_heading(fact):
            self._heading = None
        if fact.meaning is Meaning.ITEM and (fact.next_cards or not fact.later):
            self._item = fact
        if not (topic := self._topic_of(fact)):
            return
        topic = topic if self._is_borne_out(fact, topic) else Topic.DOUBTS
        if topic is Topic.DOUBTS:
            self._add_doubt(fact)
        elif fact.items:
            fact = self._take(fact, topic)
            self._given = fact if topic in (Topic.TASKS, Topic.ROLES) else None
        elif topic is Topic.ROLES:
            self._given = fact
        elif fact.meaning in _HEADINGS:
            is_a_mention = fact.meaning is Meaning.DISTRESS and not (fact.later or fact.line.text[-1] == ":")
            heads_a_block = fact.meaning is Meaning.TASKS and fact.names and not fact.later
            self._section, self._heading = None if is_a_mention else topic, fact
            self._block = fact.names[0] if heads_a_block else ""
        self.facts[topic].append(fact)

    def _ends_the_heading(self, fact: Fact) -> bool:
        """A heading with cards on its own line, or with "none", heads only those."""
        if self._heading and self._last and self._is_inline(self._last):
            return fact.sentence not in (self._last.sentence, self._heading.sentence)
        return fact.meaning is Meaning.NONE and self._is_inline(fact)

    def _add_doubt(self, doubt: Fact) -> None:
        if doubt.meaning is Meaning.NOTES:
            self._section, self._heading, self._block = Topic.DOUBTS, doubt, ""
        given = self._given
        is_idle = doubt.cards or doubt.meaning is Meaning.ECHO or doubt.has(Kind.NONE, Kind.SMALL_TALK)
        is_next = given and doubt.line.number <= given.line.number + 1 and not is_idle
        if given and is_next and self._names.intersection(doubt.names) - {*given.names, given.player}:
            self.unclear.append(doubt)  # "Anna: G4 (make it Ben)"

    def _take(self, fact: Fact, topic: Topic) -> Fact:
        """Let the cards set the section, and give them the player that their place implies."""
        self.facts[topic] += [self._item] if self._item else []
        if topic is not self._section and fact.meaning is not Meaning.SIGNAL:
            self._section, self._heading, self._block = topic, None, ""
        self._item, self._last = None, fact
        items = fact.items[:1] if fact.has(Kind.UNDER) else fact.items
        if topic is Topic.TASKS:  # The 1 of "G4 1" may be a token.
            items = [word for word in items if not (word.is_lone_rank and len(word.text) == 2)]
        self._cards[topic] |= {word.task or word.card for word in items}
        player = self._block
        if self._heading and self._is_inline(fact):
            player = self._heading.subject if self._heading.meaning is Meaning.TASKS else ""
        elif self._is_chat and len(fact.items) == 1:
            player = fact.line.speaker
        return fact if fact.player or fact.names else replace(fact, player=player)

    def _is_inline(self, fact: Fact) -> bool:
        return self._heading is not None and self._heading.line is fact.line

    def _goes_on(self, fact: Fact) -> bool:
        """Whether cards of this sentence have been taken already."""
        return self._last is not None and self._last.sentence == fact.sentence

    def _topic_of(self, fact: Fact) -> Topic | None:
        section, played = self._section, self._cards[Topic.TRICKS]
        match fact.meaning:
            case meaning if meaning in _BARE:
                return self._topic_of_cards(fact)
            case Meaning.PLAYER:
                return self._topic_of_name(fact)
            case Meaning.TRICKS if fact.text.lower() == "played" and self._is_play_headed:
                return Topic.PLAYED
            case Meaning.WAY | Meaning.GIVES | Meaning.DRAWS | Meaning.WINNER if section in _MOVES:
                return section
            case Meaning.WAY if not (fact.has(Kind.GIVES) or (self.facts[Topic.DISTRESS] and not section)):
                return Topic.SEATS if fact.has(Kind.CLOCKWISE, Kind.ANTICLOCKWISE) else Topic.DOUBTS
            case Meaning.GIVES if fact.items and "pass" not in fact.text.lower():
                is_handed_out = self._mission and self._mission.owners is not Owners.DRAFT
                return Topic.TASKS if is_handed_out else Topic.DISTRESS
            case Meaning.LEADER | Meaning.TURN if played or fact.is_beside(Meaning.TRICK):
                return Topic.TRICKS
            case Meaning.WINNER if section is Topic.TASKS:
                return section
        return Topic.DOUBTS if self._is_misplaced(fact) else _TOPIC.get(fact.meaning)

    def _is_misplaced(self, fact: Fact) -> bool:
        """Whether a fact cannot mean here what its rule says."""
        match fact.meaning:
            case Meaning.TASK:
                return not self._is_task_by_verb(fact)
            case Meaning.TOKEN | Meaning.WINNER:
                return self._section is not _TOPIC[fact.meaning] or not self._cards[_TOPIC[fact.meaning]]
            case Meaning.MARKED:
                return not (self._section is Topic.RADIO or fact.has(Kind.BEFORE, Kind.AFTER, Kind.AT_START))
            case Meaning.RESULT:
                return fact.has(Kind.WINS) and self._goes_on(fact)  # It may be the trick that was won.
            case Meaning.DRAW:  # "Their hands are swapped" heads nothing.
                return bool(fact.earlier) and fact.earlier[-1].meaning is Meaning.HANDS
            case Meaning.PLAYS:  # "Mira wins with the pink 1"
                return fact.has(Kind.WINS, Kind.TAKES_IT) and self._cards[Topic.TRICKS] >= set(fact.cards)
        return fact.corrects and fact.meaning in (Meaning.NONE, Meaning.SEATING)

    def _topic_of_name(self, fact: Fact) -> Topic | None:
        """A name on its own is the subject of what follows, ends the cards before it, or heads a block."""
        cards = fact.next_cards
        if cards and not cards.names:
            return None
        if self._goes_on(fact) and (cards or not fact.asides):
            return self._section
        if cards and cards is fact.later[0] and ":" not in fact.line.text[fact.words[-1].end :][:1]:
            self.unclear.append(replace(cards, words=[*fact.words, *cards.words]))  # "Dan and Ann: G3"
        elif not (fact.later or fact.earlier):
            is_stranger = self._seats and fact.player not in self._names
            self.unclear += [fact] if is_stranger and fact.line.text.endswith(":") else []
            self._block = fact.player
        return Topic.DOUBTS if fact.corrects or fact.is_led_in else None

    def _topic_of_cards(self, fact: Fact) -> Topic:
        section, is_in_line = self._section, self._is_inline(fact) or self._goes_on(fact)
        if fact.has(Kind.GOAL):
            return Topic.TASKS
        if section is Topic.DOUBTS or self._is_retold(fact):
            return Topic.DOUBTS
        if section and section in _MOVES and not fact.has(*TOKENS):
            count = 1 if fact.has(Kind.UNDER) else len(fact.cards)
            moved = len(self._cards[section] - {None})
            if is_in_line or (moved + count <= self._seats and (count == 1 or not moved)):
                return section
        if fact.meaning in (Meaning.TAKES, Meaning.GETS, Meaning.HOLDS):
            return Topic.TASKS if self._is_task_by_verb(fact) else Topic.DOUBTS
        is_one = len(fact.cards) == 1 and not fact.next_cards
        is_listed = section is Topic.PLAYED or (section is Topic.RADIO and is_one)
        if section and section is not Topic.HANDS and (is_in_line or (is_listed and self._heading)):
            return section
        if fact.has(Kind.TOKEN, Kind.NTH, Kind.LAST, Kind.NUMBER):
            return Topic.TRICKS if section is Topic.TRICKS and self._heading else Topic.TASKS
        return Topic.TRICKS if section is Topic.TRICKS or self._begins_the_play(fact) else Topic.TASKS

    def _is_retold(self, fact: Fact) -> bool:
        """Whether these cards are said in passing: "(+G4)", "Anna takes it and her G4"."""
        if fact.meaning is Meaning.PILES and fact.has(*_OF_A_PILE):
            return True
        if self._section is Topic.TRICKS and re.search(r"'s\b.* was\b", fact.clause):
            return True  # "Anna's was the R4" may put a card right.
        if fact.is_bracketed:
            is_after_cards = self._last and self._goes_on(fact) and not self._last.is_bracketed
            return fact.meaning is Meaning.HOLDS or bool(is_after_cards)
        is_played = len(fact.cards) == 1 and fact.cards[0] in self._cards[Topic.TRICKS] - {None}
        after_winner = any(each.meaning in (Meaning.WINNER, Meaning.RESULT) for each in fact.earlier[-1:])
        return is_played and self._section is Topic.TRICKS and after_winner

    def _is_task_by_verb(self, fact: Fact) -> bool:
        """ "Anna took G4" may also say who won a card, and "Anna had G4" who held it."""
        is_among_tasks = self._section is Topic.TASKS
        if fact.meaning is Meaning.HOLDS:
            return is_among_tasks and bool(self._heading or self._lacks_tasks)
        is_won = not self._cards[Topic.TRICKS].isdisjoint(fact.cards) and not fact.has(Kind.TASKS)
        has_tasks = self._mission or self._cards[Topic.TASKS]
        return is_among_tasks or self._lacks_tasks or not (is_won and has_tasks)

    @property
    def _lacks_tasks(self) -> bool:
        return self._mission is not None and len(self._cards[Topic.TASKS]) < self._mission.tasks

    def _begins_the_play(self, fact: Fact) -> bool:
        """Whether cards with no heading of their own are the first trick, and not more tasks."""
        count = sum(len(each.cards) for each in (fact, *fact.later) if each.meaning in _BARE)
        is_headed, tasks = self._section is Topic.TASKS and self._heading, self._cards[Topic.TASKS]
        if fact.has(Kind.BRACE) or (fact.is_beside(Meaning.WINNER) and count == self._seats):
            return True
        if self._lacks_tasks or (is_headed and (self._is_play_headed or not tasks)):
            return False
        if self._mission:
            return count > 1 or not is_headed
        if not tasks or count < 2:
            return False
        if not fact.who:
            return bool(self.facts[Topic.TASKS][-1].who) or count == self._seats
        return self._section is not Topic.TASKS or (self._item is not None and self._item.number == 1)

    def _is_borne_out(self, fact: Fact, topic: Topic) -> bool:
        """A clause in doubt may qualify the others of its sentence: "Ideally, Ben takes G4", "won (almost)".

        Such a fact counts only where the rules of the game will check it.
        """
        if fact.corrects and fact.items and topic is not Topic.TASKS:
            return fact.meaning is Meaning.REPLACE
        if fact.meaning in _BARE_CLAIMS:  # A word or two, such as "just kidding", can only be about them.
            return not fact.is_led_in and all(len(each.words) > 2 for each in fact.asides)
        if not fact.items and topic is not Topic.ROLES:
            return True
        return not (fact.is_led_in and not self._goes_on(fact)) and not (topic is Topic.RADIO and fact.asides)
