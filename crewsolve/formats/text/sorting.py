"""Which topic a statement with cards belongs to, when it is no hand."""

import re
from collections import defaultdict
from itertools import pairwise

from crewsolve.formats.text.findings import Statement
from crewsolve.formats.text.hands import FULL_HAND, HandList
from crewsolve.formats.text.topics import Topic, clauses, named_topic
from crewsolve.formats.text.vocabulary import Kind
from crewsolve.formats.text.words import (
    PUNCTUATION,
    Word,
    Words,
    before_first,
    bracketed,
    has,
    kind_at,
    named_cards,
    only,
    split,
    without,
)
from crewsolve.model.cards import ROCKETS, Card
from crewsolve.model.mission import Mission, Owners

_OF_A_TRICK = (Kind.PLAYS, Kind.LEADS, Kind.LED_BY, Kind.WON_BY, Kind.BRACE)
_OF_A_TASK = (Kind.TAKES, Kind.MUST_WIN, Kind.GETS)
_DIRECTIONS = (Kind.LEFT, Kind.RIGHT, Kind.CLOCKWISE, Kind.ANTICLOCKWISE)

_CHOOSES = re.compile(r"(?i)deci[ds]|\bcho(?:se|ice|oses)|\bpick|\ball\b|\bboth\b")

_Part = tuple[Topic | None, list[Word]]


class Sorter:
    def __init__(self, mission: Mission | None, hand_list: HandList) -> None:
        self.mission = mission
        self.statements: defaultdict[Topic, list[Statement]] = defaultdict(list)
        self.section: Topic | None = None  # Of the last heading, or the last statement.
        self.skips_hands = False  # They are being listed again, as they were later.
        self._hand_list = hand_list
        self._cards: defaultdict[Topic, set[Card]] = defaultdict(set)
        self._tasks_follow_hands = False  # Each player's stand below their hand.
        self._line_topic: Topic | None = None

    @property
    def played(self) -> set[Card]:
        return self._cards[Topic.TRICKS]

    @property
    def _seats(self) -> int:
        return max(len(self._hand_list.hands), min(len(self._hand_list.lexicon.names), 5), 3)

    def awaits_tasks(self, words: Words) -> bool:
        """Whether these cards are tasks under their heading, even if they are as many as a hand has."""
        return (
            self.section is Topic.TASKS
            and not self._tasks_are_full
            and not has(words, Kind.HANDS, Kind.OTHER, Kind.REST)
            and ROCKETS.isdisjoint(named_cards(words))
        )

    def begin_line(self) -> None:
        self._line_topic = None

    def add(self, statement: Statement) -> bool:
        """File each part of the statement, and return whether all of its cards found a topic."""
        is_placed = True
        for named, words in self._parts(statement.words):
            if not (topic := named or self._topic_by_content(words)):
                is_placed &= not has(words, Kind.CARD, Kind.MISTYPED)
                continue
            part = statement._replace(words=words)
            if topic is Topic.TASKS and self._is_of_the_hand_above(words):
                part = part._replace(subject=self._hand_list.hands[-1].name)
            elif not (self.section is Topic.TRICKS and has(words, Kind.NAME) and topic is Topic.RADIO):
                self.section = topic
            self.statements[topic].append(part)
            self._cards[topic].update(self._counted(topic, words))
            self._line_topic = topic
        return is_placed

    def _counted(self, topic: Topic, words: Words) -> list[Card]:
        """The cards, less the 1 of a task "G4 1", which may be a token, and the top of "P2 under B9"."""
        tokens = self.mission.tokens if self.mission and topic is Topic.TASKS else ()
        return [
            word.card
            for index, word in enumerate(words)
            if word.card
            and not (word.is_lone_rank and word.text[-1] in tokens and not has(words, Kind.TOKEN))
            and kind_at(words, index - 1) is not Kind.UNDER
        ]

    def add_prose(self, statement: Statement, topic: Topic | None) -> None:
        """File a statement without cards. It may say who won a trick, or which way cards were passed."""
        words = statement.words
        if kind_at(words, 0) is Kind.TRICK and not has(words, Kind.NAME, Kind.OTHER):
            self.section = Topic.TRICKS
        is_of_play = self.played and has(words, Kind.WINS, Kind.WON_BY, Kind.LEADS, Kind.LED_BY, Kind.TAKES)
        topic = Topic.TRICKS if is_of_play and self.section is not Topic.NOTES else topic or self.section
        if has(words, Kind.DISTRESS):
            topic = Topic.DISTRESS
        is_decision = bool(self.mission and self.mission.owners is Owners.DECISION) and not self.played
        if is_decision and has(words, Kind.NAME) and _CHOOSES.search(statement.text):
            topic = Topic.TASKS
        elif _heads_columns(statement) and not self.played and self._cards[Topic.TASKS]:
            topic = Topic.TRICKS
        is_dealt = self.section is Topic.HANDS and len(self._hand_list.hands) >= self._hand_list.expected
        if topic is Topic.TASKS and is_dealt and self.mission and not self._tasks_are_full:
            self.section = topic
        if topic in (Topic.TASKS, Topic.DISTRESS, Topic.DRAW, Topic.RADIO, Topic.TRICKS):
            self.statements[topic].append(statement)

    def topic_of_prose(self, words: Words) -> Topic | None:
        topic = named_topic(words)
        if topic is Topic.DRAW and not self._has_draw(words):
            return Topic.TASKS if has(words, Kind.TASKS) else None
        return Topic.DRAW if topic is Topic.DISTRESS and self._is_draw_time(words) else topic

    def beside_a_hand(self, words: Words) -> tuple[list[Word], list[tuple[Topic, list[Word]]]]:
        """A hand's words, and the tasks, signal or passed card that stand on its line."""
        parts = self._parts(_with_tasks_named(words), beside_a_hand=True)
        others: list[tuple[Topic, list[Word]]] = [
            (topic, part) for topic, part in parts if topic and topic is not Topic.HANDS
        ]
        for topic, part in others:
            self._cards[topic].update(named_cards(part))
        return [word for topic, part in parts if topic in (None, Topic.HANDS) for word in part], others

    def _is_of_the_hand_above(self, words: Words) -> bool:
        hands = self._hand_list.hands
        if self.section is not Topic.HANDS or not hands or has(words, Kind.NAME, Kind.OPEN):
            return False
        self._tasks_follow_hands |= len(hands) < self._hand_list.expected
        return self._tasks_follow_hands

    def _parts(self, words: Words, *, beside_a_hand: bool = False) -> list[_Part]:
        """The statement cut where its words bring in another topic."""
        in_play = bool(self.played) or self.section is Topic.TRICKS or has(words[:1], Kind.TRICK)
        in_play &= not beside_a_hand
        parts: list[_Part] = [(None, [])]
        lifted: list[_Part] = []
        for run, is_inside in bracketed(words):
            if is_inside:
                topic = self._topic_by_name(run[1:-1], in_play) if has(run, Kind.CARD) else None
                if (
                    topic
                    and topic is not parts[-1][0]
                    and not (topic is Topic.DISTRESS and self._is_handover(run))
                ):
                    lifted.append((topic, run[1:-1]))
                else:
                    parts[-1][1].extend(run)
                continue
            for clause in clauses(run):
                topic, (current, so_far) = self._topic_by_name(clause, in_play), parts[-1]
                if (
                    topic is Topic.DISTRESS
                    and current in (Topic.TASKS, Topic.DRAW)
                    and not has(clause, Kind.DISTRESS)
                ):
                    topic = None
                if (topic, current) == (Topic.TASKS, Topic.DISTRESS) and not has(clause, Kind.TASKS):
                    topic = None  # A card that is passed may also be a task.
                if topic and not current and not has(so_far, Kind.CARD, Kind.REST):
                    parts[-1] = topic, [*so_far, *clause]
                elif (topic and topic is not current) or (current is Topic.RADIO and _ends_radio(clause)):
                    parts.append((topic, clause))
                else:
                    so_far.extend(clause)
        return [(topic, part) for topic, part in (*parts, *lifted) if part]

    def _topic_by_name(self, words: Words, in_play: bool) -> Topic | None:
        kept = without(words, Kind.COMMA, Kind.BREAK, Kind.DASH)
        topic = named_topic(
            only(kept, *{word.kind for word in kept} - {Kind.PLAYERS, Kind.ROLES, Kind.NOTES, *_VERBS})
        )
        is_label = bool(kept) and named_topic(kept[:1]) is topic and has(kept[1:4], Kind.COLON)
        if has(kept, Kind.ASIDE, Kind.NO) and not is_label and in_play:
            return None
        match topic:
            case Topic.DISTRESS | Topic.RADIO:
                return topic
            case Topic.DRAW if self._has_draw(kept):
                return topic
            case Topic.TASKS if not self._notes_a_trick(kept, in_play):
                is_late = not self._cards[Topic.TASKS] and not has(kept, *_OF_A_TRICK, Kind.WINS)
                return topic if not in_play or is_label or is_late else None
            case Topic.TRICKS if is_label and self._lie_on_the_table(kept):
                return Topic.TASKS
            case Topic.TRICKS if is_label:
                return topic
            case Topic.HANDS if not in_play and has(kept, Kind.COLON) and not has(kept, Kind.GIVES):
                return topic
        if has(kept, Kind.GIVES) and self._is_draw_time(kept):
            return Topic.DRAW
        if has(kept, Kind.GIVES) and not in_play and self.section is not Topic.DRAW:
            return Topic.TASKS if self._is_handover(kept) else Topic.DISTRESS
        return None

    def _lie_on_the_table(self, words: Words) -> bool:
        """Before the mission's tasks are given, they are what is "on the table"."""
        is_awaited = bool(self.mission) and not (self._tasks_are_full or self.played)
        return is_awaited and words[0].text.lower() == "on the table"

    def _notes_a_trick(self, words: Words, in_play: bool) -> bool:
        """Whether words that speak of tasks only comment on play: "task G4 done", "G9 G1 G4 <- task"."""
        cards, tasks = set(named_cards(words)), self._cards[Topic.TASKS]
        is_settled = bool(cards) and cards <= tasks & self.played and not has(words, Kind.NAME)
        is_over = (in_play or self._tasks_are_full) and has(words, Kind.DONE, Kind.LOST)
        follows_trick = (
            self._tasks_are_full and len(named_cards(before_first(words, Kind.TASKS))) >= self._seats
        )
        before = before_first(words, Kind.TASKS)
        follows_play = has(before_first(before, Kind.CARD), Kind.PLAYS, Kind.LEADS) and has(before, Kind.CARD)
        return is_settled or is_over or follows_trick or (follows_play and cards == set(named_cards(before)))

    def _has_draw(self, words: Words) -> bool:
        is_label = bool(words) and words[0].text.lower() == "draw" and kind_at(words, 1) is Kind.COLON
        return is_label or bool(self.mission and self.mission.draw)

    def _is_draw_time(self, words: Words) -> bool:
        is_due = 0 < len(self.played) <= self._seats or self.section is Topic.DRAW
        return is_due and self._has_draw(()) and not has(words, Kind.DISTRESS) and bool(self.played)

    def _is_handover(self, words: Words) -> bool:
        """Whether what is given to someone is a task, and no card of a distress pass."""
        if self.section is Topic.DISTRESS or self._line_topic is Topic.DISTRESS or has(words, *_DIRECTIONS):
            return False
        if self.mission and self.mission.owners is not Owners.DRAFT and not self._tasks_are_full:
            return True
        may_hand_over = self._seats == 5 or not any(word.text.lower().startswith("pass") for word in words)
        is_first = not self._cards[Topic.DISTRESS] and self.section is Topic.TASKS
        return (
            may_hand_over
            and is_first
            and (
                self._cards[Topic.TASKS] >= set(named_cards(words))
                or (not self._tasks_are_full and bool(self.mission))
            )
        )

    @property
    def _tasks_are_full(self) -> bool:
        return bool(self.mission and len(self._cards[Topic.TASKS]) >= self.mission.tasks)

    def _topic_by_content(self, words: Words) -> Topic | None:
        cards, head = only(words, Kind.CARD, Kind.MISTYPED), before_first(words, Kind.CARD, Kind.MISTYPED)
        is_prose = has(words, Kind.OTHER, Kind.ASIDE)
        if not has(words, Kind.CARD) and (is_prose or self.section in (None, Topic.HANDS)):
            return None
        if is_prose and self.section is None and len(cards) < 3 and not has(words, Kind.NAME, Kind.TOKEN):
            return None  # Before the deal, it is said of the rules: "we play without the 1 rocket".
        if (
            self.section is None
            and has(words, Kind.MISSION)
            and len(cards) == 1
            and not has(words, *_OF_A_TASK)
        ):
            return None  # "M3, 2p + JARVIS" counts the players.
        if self.section is Topic.TASKS and self.mission and not self._tasks_are_full:
            words = [
                word for run, inside in bracketed(words) for word in run if not (inside and _is_remark(run))
            ]
        if self.section is Topic.PLAYED or (
            self.section is Topic.RADIO and has(words, Kind.BEFORE, Kind.AFTER)
        ):
            return self.section
        is_between_tricks = len(self.played) % self._seats == 0 or has(words, Kind.BEFORE, Kind.AFTER)
        is_task = self.section is Topic.TASKS and not self._tasks_are_full and has(words, Kind.TOKEN)
        has_positions = len(only(words, Kind.POSITION)) == len(cards)
        is_played = has(words, *_OF_A_TRICK) and not has(head, Kind.BEFORE)
        is_hindsight = is_prose and self.played.issuperset(named_cards(words))  # "G6 was my only green."
        if has_positions and is_between_tricks and not (is_task or is_played or is_hindsight):
            return Topic.RADIO
        if self.section in (Topic.DISTRESS, Topic.DRAW) and self._fits_moves(self.section, words):
            return self.section
        is_moved = _moves_between_players(words) and not has(words, *_OF_A_TRICK, Kind.TRICK)
        is_moved &= len(self.played) % self._seats == 0 and not has(words, Kind.HOLDS)
        if self._is_draw_time(words) and (is_moved or (has(words, Kind.FROM) and has(words, *_OF_A_TASK))):
            return Topic.DRAW
        if is_moved and self._tasks_are_full and not self.played and not self._is_handover(words):
            return Topic.DISTRESS
        if has(words, Kind.MISSION) and not has(words, Kind.NAME) and not self.played:
            return None
        is_drafted = (
            bool(self.mission) and not self._tasks_are_full and not has(words, Kind.PLAYS, Kind.LEADS)
        )
        is_chosen = has(words, *_OF_A_TASK) and not self.played and (len(cards) < self._seats or is_drafted)
        is_chosen &= not (self._tasks_are_full and has(head, Kind.LEADS, Kind.PLAYS))
        is_chosen |= is_drafted and not self.played and len(only(words, Kind.WON_BY)) == len(cards)
        is_chosen |= is_drafted and any("tasks" in word.text.lower() for word in only(head, Kind.COUNT))
        is_chosen |= self.section is Topic.TASKS and len(cards) == 1 and has(words, Kind.BRACE)  # YAML.
        if (has(head, Kind.TRICK) and self.section is not Topic.RADIO) or (
            has(words, *_OF_A_TRICK) and not is_chosen
        ):
            return Topic.TRICKS
        if (
            self.section is Topic.RADIO
            and len(cards) <= max(1, len(only(words, Kind.NAME)))
            and self._fits_radio(words)
        ):
            return Topic.RADIO
        if self.section is not Topic.TRICKS and self._fits_tasks(words):
            return Topic.TASKS
        may_begin = len(cards) >= 3 or (
            not is_prose and not has(words, Kind.HOLDS) and bool(self._hand_list.hands)
        )
        return Topic.TRICKS if self.section is Topic.TRICKS or self.played or may_begin else None

    def _fits_moves(self, topic: Topic, words: Words) -> bool:
        if has(words, Kind.TRICK, *_OF_A_TRICK) and not has(words, Kind.AFTER):
            return False
        said = [word for statement in self.statements[topic] for word in statement.words]
        is_awaited = (
            has(words, Kind.NAME) or has(said, *_DIRECTIONS) or kind_at(said, len(said) - 1) is Kind.COLON
        )
        is_awaited |= topic is Topic.DRAW or not said
        if has(said, Kind.YES) and not has([*said, *words], *_DIRECTIONS, Kind.GIVES, Kind.GETS):
            is_awaited = _moves_between_players(words)  # "distress: yes" may be all that is told.
        given = self._cards[topic].union(self._counted(topic, words))
        unseen = sum(word.kind is Kind.CARD and not word.card for word in said)
        is_full = len(self._cards[topic]) + unseen >= self._seats
        return is_awaited and len(given) <= self._seats and (not is_full or has(words, Kind.GETS, Kind.FROM))

    def _fits_radio(self, words: Words) -> bool:
        """Without its position, a card is a signal only as long as the others have none either."""
        said = [word for statement in self.statements[Topic.RADIO] for word in statement.words]
        is_alike = not has(said, Kind.POSITION) and ROCKETS.isdisjoint(named_cards(words))
        is_few = len(only(words, Kind.CARD)) < self._seats and not has(words, Kind.ITEM)
        return has(words, Kind.POSITION) or (is_few and is_alike)

    def _fits_tasks(self, words: Words) -> bool:
        cards, tasks = named_cards(words), self._cards[Topic.TASKS]
        names, is_headed = only(words, Kind.NAME), self.section is Topic.TASKS
        earlier = [word for statement in self.statements[Topic.TASKS] for word in statement.words]
        is_new_list = kind_at(words, 0) is Kind.ITEM and bool(tasks) and not has(earlier, Kind.ITEM)
        if is_new_list and (self._tasks_are_full or not self.mission) and not has(words, Kind.TAKES):
            return False
        if (is_headed and tasks and tasks.issuperset(cards) and len(cards) != self._seats) or (
            is_headed and len(names) > 1 and tasks.issuperset(cards)
        ):
            return True
        if self.mission and not self.mission.tasks:
            return is_headed and len(cards) < self._seats
        is_numbered = kind_at(words, 0) in (Kind.ITEM, Kind.NUMBER, Kind.TOKEN)
        is_marked = has(words[1:], Kind.TOKEN, Kind.MUST_WIN) and not has(words, Kind.WINS)
        is_trick_sized = len(only(words, Kind.CARD)) == self._seats and not is_marked
        if is_trick_sized and tasks and len(names) < 2 and not ROCKETS.isdisjoint(cards):
            return False  # No task is a rocket.
        if self._tasks_are_full:
            return is_headed and len(cards) <= len(names) < self._seats and not is_numbered
        if self.mission:
            return (is_headed or bool(names) or is_marked) and not (
                is_trick_sized and is_numbered and len(names) < 2
            )
        if is_trick_sized and tasks:
            follows_owners = (
                has(earlier, Kind.NAME) and not has(earlier, Kind.OPEN) and earlier[-1].kind is not Kind.COLON
            )
            if is_numbered or not is_headed or (follows_owners and not names):
                return False
        is_aside = has(words, Kind.ASIDE) or len(only(words, Kind.OTHER)) > 2 * len(cards)
        is_past = bool(self.played) or (bool(tasks) and self.section in (Topic.DISTRESS, Topic.RADIO))
        return is_headed or ((bool(names) or is_marked) and not is_aside and not is_past)


_VERBS = (Kind.HOLDS, Kind.TAKES, Kind.GIVES, Kind.PLAYS)


def _moves_between_players(words: Words) -> bool:
    """Whether each card goes from one name to another: "Y5 Anna -> Ben", "Anna Y5 to Ben"."""
    pairs = sum(first.kind is Kind.TO and second.kind is Kind.NAME for first, second in pairwise(words))
    return 2 * pairs == len(only(words, Kind.NAME)) == 2 * len(only(words, Kind.CARD))


def _with_tasks_named(words: Words) -> list[Word]:
    """A hand's line may set its tasks apart: in a cell after the whole hand, or in brackets with a token."""
    named: list[Word] = []
    for run, is_inside in bracketed(words):
        is_task = is_inside and has(run, Kind.TOKEN) and 0 < len(only(run, Kind.CARD)) < FULL_HAND
        for word in run:
            named.append(word)
            cell = (
                named_cards(split(named, Kind.BREAK)[-1])
                if word.text == "|" and has(named, Kind.CARD)
                else []
            )
            is_after_hand = len(cell) > FULL_HAND and len({card.suit for card in cell}) > 2
            is_after_hand = is_after_hand and len(named_cards(words)) - len(cell) < FULL_HAND - 2
            is_unnamed = not has(words, Kind.TASKS, Kind.RADIO, Kind.POSITION, Kind.GIVES)
            if is_unnamed and ((is_task and word is run[0]) or is_after_hand):
                named.append(Word(Kind.TASKS, "", word.start))
    return named


def _is_remark(words: Words) -> bool:
    return has(words, *_OF_A_TRICK, Kind.TRICK, Kind.POSITION) and not has(words, Kind.CARD, Kind.NAME)


def _heads_columns(statement: Statement) -> bool:
    kinds = [word.kind for word in without(statement.words, Kind.BREAK)]
    return len(kinds) >= 3 and set(kinds) == {Kind.NAME} and bool(re.search(r"  |[\t|]", statement.text))


def _ends_radio(clause: Words) -> bool:
    cards = only(without(clause, *PUNCTUATION), Kind.CARD)
    return has(clause, *_OF_A_TRICK) or (
        len(cards) > 1 and len(only(clause, Kind.POSITION, Kind.NAME)) < len(cards)
    )
