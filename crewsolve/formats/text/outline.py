"""A typed record sorted by topic. A heading helps, but what a line holds decides."""

import re
from collections import defaultdict
from difflib import get_close_matches

from crewsolve.formats.text.facts import Facts, results_in, says_only_who_commands
from crewsolve.formats.text.findings import Findings, Statement
from crewsolve.formats.text.hands import CONTENT, FULL_HAND, LONGEST_HAND, HandList
from crewsolve.formats.text.labels import labelled_cards
from crewsolve.formats.text.lexicon import Lexicon
from crewsolve.formats.text.lines import MAX_LENGTH, Line, excerpt
from crewsolve.formats.text.names import DECORATION, JARVIS, aliases_in, marks_jarvis, name_in
from crewsolve.formats.text.seating import Seating
from crewsolve.formats.text.sorting import Sorter
from crewsolve.formats.text.talk import REMARK
from crewsolve.formats.text.topics import Topic, is_heading, named_topic, sentences
from crewsolve.formats.text.vocabulary import Kind
from crewsolve.formats.text.words import (
    PUNCTUATION,
    Word,
    Words,
    before_first,
    has,
    kind_at,
    named_cards,
    only,
    outside_brackets,
    without,
)
from crewsolve.model.mission import Mission
from crewsolve.model.referee import Status

_HEADINGS = [*map(str, Topic), "mission", "variant", "commander", "open", "result"]
# Labels of what a table may note down, and that changes nothing.
_ASIDES = re.compile(
    r"(?i)date|datum|day|time|when|where|place|location|host|title|game|group|crew|attempts?|try"
)
_LEFT_OVER = re.compile(r"(?i)\bleft(?! to)|leftover|remaining|still in|unplayed|restkarten|at the end")
_ROWS = (Kind.POSITION, Kind.UNDER, Kind.FACE_UP, Kind.FACE_DOWN)
_HANDS_HEADING = re.compile(r"(?i)(?:(?:dealt|left[ -]?over) )?(?:hands|hände)(?: [a-z ]{0,12})?:")
_ALL_HANDS = re.compile(r"(?i)hands|hände|\bdeal\b")
_DEALT = re.compile(r"(?i)\bdealt\b|starting|at the start")


class Outline:
    """It reads line by line. `mission` and the lexicon's names come from an earlier look at the lines."""

    def __init__(self, lexicon: Lexicon, mission: Mission | None = None) -> None:
        self.lexicon = lexicon
        self.findings = Findings()
        self.facts = Facts(self.findings)
        self.seating = Seating(lexicon)
        self.hand_list = HandList(lexicon)
        self.sorter = Sorter(mission, self.hand_list)
        self.prose: list[Statement] = []  # Those without cards, and those that fit no topic.
        self.labels: list[Statement] = []  # What stands around the cards of each hand.
        self.left_over: bool | None = None  # If a heading says.
        self.repeats_a_hand = False  # Whether the last line had a whole hand of someone who has one.
        self.is_free_form = False  # Whether cards stood under no heading, or among other words.
        self._count = 0
        self._under_heading = False  # Of the hands.
        self._label: tuple[Line, str, list[str]] | None = None  # A line that may name the hand below it.
        self.lines: list[Line] = []

    @property
    def statements(self) -> defaultdict[Topic, list[Statement]]:
        return self.sorter.statements

    def add(self, line: Line) -> None:
        self.lines.append(line)
        self.facts.date = self.facts.date or line.date
        self.repeats_a_hand = False
        if not line.text or self.facts.read_value(line):
            return
        if len(line.text) > MAX_LENGTH:
            self.findings.fault(
                line, f"This line is over {MAX_LENGTH} characters long.", "The deck has 40 cards."
            )
        elif not self._is_formal(line):
            self.sorter.begin_line()
            self._learn_labels(line)
            position = 0
            while sentence := self._next_sentence(line, position):
                position = max(word.start for word in sentence) + 1
                self._add_sentence(line, sentence)

    def _learn_labels(self, line: Line) -> None:
        if self._is_row_of_jarvis(self.lexicon.words(line.text[:20])):
            return
        is_listed = self._under_heading and self.sorter.section is Topic.HANDS
        is_listed |= bool(_HANDS_HEADING.match(line.text))
        hands = self.hand_list.hands
        held = {card for hand in hands for card in hand.named}
        for name, words in labelled_cards(line.text, self.lexicon):
            is_whole = len(words) > FULL_HAND and self.sorter.section is not Topic.TRICKS
            is_short = (
                is_listed and (len(hands) < 3 or bool(words) or line.text[-1] == "-") and not self._label
            )
            is_bare = not has(words, Kind.CARD) and self.sorter.section in (None, Topic.HANDS, Topic.PLAYERS)
            is_bare &= has(words, Kind.REST) or line.text.rstrip(": ") == name
            if (is_whole or is_short or is_bare) and len(hands) < 5 and held.isdisjoint(named_cards(words)):
                self.lexicon.add(name)

    def _is_formal(self, line: Line) -> bool:
        """Take a line of the sections whose words are the mission's own, or are fixed."""
        label, colon, value = line.text.partition(":")
        label = label.strip().strip('"').lower()
        roles = self.sorter.mission.roles if self.sorter.mission else ()
        is_own_role = label in roles and (self.sorter.section is Topic.ROLES or not self.lexicon.find(label))
        if line.text.lower() in ("talk:", "talk"):
            self.sorter.section = Topic.TALK
        elif self.sorter.section is Topic.TALK and REMARK.fullmatch(line.text):
            self.statements[Topic.TALK].append(Statement(line, []))
        elif (
            is_own_role
            and colon
            and (self.lexicon.find(value.strip()) or not re.search("[0-9].*[0-9]", value))
        ):
            self.statements[Topic.ROLES].append(Statement(line, []))
        else:
            return False
        return True

    def _next_sentence(self, line: Line, position: int) -> list[Word]:
        """The sentence from that position, after learning the names of any hands in it."""

        def lexed(speaker: str) -> list[Word]:
            words = [word for word in self.lexicon.words(line.text, speaker) if word.start >= position]
            return next(sentences(words), [])

        if not (words := lexed(line.speaker)):
            return []
        may_be_new = not (self._is_row_of_jarvis(words) or _names_commander(words))
        if may_be_new and (new := self.hand_list.new_names(line, words)):
            trial = self.lexicon.with_names(name for name, _ in new)
            tried = [word for word in trial.words(line.text, line.speaker) if word.start >= position]
            if self._is_hand(Statement(line, without(next(sentences(tried)), Kind.FILLER))):
                for name, aliases in new:
                    self.lexicon.add(name, aliases)
                words = lexed(line.speaker)
        if has(words, Kind.ME) and [word.kind for word in words[:2]] == [Kind.NAME, Kind.COLON]:
            return lexed(words[0].name)
        return words

    def _is_row_of_jarvis(self, words: Words) -> bool:
        """Whether "top:" or "bottom:" is a row of JARVIS's cards, and no player at that side of the table."""
        hands = self.hand_list.hands
        is_jarvis = self._label[1].upper() == JARVIS if self._label else bool(hands) and hands[-1].is_jarvis
        is_awaited = bool(self._label) or (is_jarvis and not hands[-1].covers and len(hands[-1].cards) < 14)
        return is_jarvis and is_awaited and has(words[:1], *_ROWS)

    def _add_sentence(self, line: Line, sentence: list[Word]) -> None:
        words, subject = _less_speaker(without(sentence, Kind.FILLER))
        if not without(words, *PUNCTUATION):
            return
        self._count += 1
        statement = Statement(line, words, subject, self._count)
        if self.facts.read(statement, before_play=not self.sorter.played):
            self.findings.used.add(statement.number)
        is_list = kind_at(words, 0) is Kind.PLAYERS and len(named_cards(words)) <= 5  # It may be of P1 to P5.
        has_no_cards = is_list or _names_commander(words) or says_only_who_commands(words)
        if self.sorter.section is not Topic.NOTES or self._ends_notes(words):
            if self._is_hand(statement) and not has_no_cards:
                self._add_hand(statement)
                return
            if (
                has(words, Kind.CARD, Kind.MISTYPED)
                and not has_no_cards
                and kind_at(words, 0) is not Kind.NOTES
            ):
                self._add_cards(statement)
                return
        self._add_prose(statement, sentence)

    def _ends_notes(self, words: Words) -> bool:
        head = before_first(words, *CONTENT)
        is_plain = (
            not has(words, Kind.OTHER, Kind.ASIDE, Kind.HOLDS, Kind.PLAYS) and not self.sorter.skips_hands
        )
        return is_plain or (
            has(head, Kind.COLON) and (has(head, Kind.TRICK) or named_topic(head) is not None)
        )

    def _owner(self, statement: Statement) -> str:
        head = before_first(statement.words, *CONTENT)
        names = only(outside_brackets(head), Kind.NAME)
        if not names and not self._label and self._is_row_of_jarvis(statement.words):
            return self.hand_list.hands[-1].name
        return names[-1].name if names else statement.subject or (self._label[1] if self._label else "")

    def _is_hand(self, statement: Statement) -> bool:
        words, name = statement.words, self._owner(statement)
        if named_topic(words[:2]) is Topic.HANDS and kind_at(words, 1) is Kind.COLON and not name:
            words = words[2:]
        in_block = self.sorter.section in (None, Topic.HANDS, Topic.PLAYERS, Topic.ROLES)
        if not name and statement.line.speaker and len(named_cards(words)) >= FULL_HAND - 3:
            name = self.lexicon.find(statement.line.speaker) or statement.line.speaker
        is_labelled_above = bool(self._label) and in_block and not self.hand_list.of(name)
        under_heading = self._under_heading or (is_labelled_above and not has(words, Kind.NAME, Kind.OTHER))
        if name and _HANDS_HEADING.match(statement.line.text):
            under_heading = in_block = True
        elif not name and self.sorter.awaits_tasks(words):
            return False
        return self.hand_list.accepts(words, name, under_heading=under_heading, in_block=in_block)

    def _add_hand(self, statement: Statement) -> None:
        line, words = statement.line, statement.words
        subject = self._owner(statement)
        if self._label and subject == self._label[1]:
            subject = self.lexicon.add(subject, self._label[2])
        elif line.speaker and (
            subject == line.speaker
            or not (subject or (self.hand_list.hands and len(named_cards(words)) < FULL_HAND - 3))
        ):
            subject = self.lexicon.add(line.speaker)
        if self.sorter.section is not Topic.HANDS:
            self._under_heading = named_topic(words[:1]) is Topic.HANDS and not self._label
            self.findings.places.setdefault(("hands",), line.place)
        self._label, self.sorter.section = None, Topic.HANDS
        self.is_free_form |= not self._under_heading or has(words, Kind.OTHER)
        hand_words, others = self.sorter.beside_a_hand(words)
        self.labels.append(statement)
        with self.findings.at(line):
            self.hand_list.add(statement._replace(words=hand_words, subject=subject))
        for topic, part in others:
            self.statements[topic].append(
                statement._replace(words=part, subject=self.hand_list.hands[-1].name)
            )

    def _add_cards(self, statement: Statement) -> None:
        words, name = statement.words, self._owner(statement)
        cards = named_cards(words)
        hands = self.hand_list.hands
        is_nameless = len(hands) >= 3 and (not hands[0].name or bool(statement.line.speaker))
        was = self.hand_list.of(name) if name else is_nameless
        is_whole = (
            FULL_HAND <= len(cards) <= LONGEST_HAND + 2
            and len(only(words, Kind.NAME, Kind.BREAK, Kind.TRICK)) <= 5
        )
        is_unmarked = named_topic(before_first(words, *CONTENT)) in (None, Topic.HANDS) and not has(
            words, Kind.TRICK
        )
        in_play = self.sorter.section is Topic.TRICKS and self.sorter.played.isdisjoint(cards)
        is_unmarked &= bool(name) or not self.sorter.awaits_tasks(words)
        if was and is_whole and is_unmarked and len(only(words, Kind.NAME)) < 2:
            self.repeats_a_hand = True
            if self.sorter.section is Topic.HANDS and name:
                self._refuse_second_hand(statement.line, name)
                return
            self.repeats_a_hand = not in_play or bool(self.facts.results)
        if self._label and self.hand_list.of(self._label[1]):
            statement = statement._replace(subject=statement.subject or self._label[1])
        is_played = (
            re.match(r"(?i)played ?:", statement.line.text) and self.lexicon.spelling.has_tricks_heading
        )
        if is_played:
            self.sorter.section = Topic.PLAYED
        section = self.sorter.section
        if not self.sorter.add(statement):
            self.prose.append(statement)
            self.findings.used.discard(statement.number)
        self.is_free_form |= section is not self.sorter.section and kind_at(words, 1) is not Kind.COLON
        self.is_free_form |= has(words, Kind.OTHER, Kind.PLAYS, Kind.TAKES)
        self._add_results(statement)

    def _refuse_second_hand(self, line: Line, name: str) -> None:
        self.findings.fault(line, f"Two players are called {name}.", "Give each hand once.")

    def _add_prose(self, statement: Statement, sentence: list[Word]) -> None:
        words = statement.words
        self.prose.append(statement)
        is_one_hand = has(words, Kind.HANDS) and not _ALL_HANDS.search(statement.text)
        if not (is_one_hand and self.sorter.section in (None, Topic.HANDS)):
            self._label = None
        self._add_results(statement)
        if (
            has(words, Kind.REST)
            and self.sorter.section is Topic.HANDS
            and self.hand_list.of(name := self._owner(statement))
        ):
            self._refuse_second_hand(statement.line, name)
        if self.seating.read(statement, sentence, self.sorter.section):
            self.findings.used.add(statement.number)
        if has(words, Kind.CARD):
            return
        topic = self.sorter.topic_of_prose(words)
        if topic is Topic.HANDS and self._label:
            self.findings.used.add(statement.number)
        elif topic and is_heading(words):
            self._begin(topic, statement)
        elif self._begins_a_hand(statement, sentence):
            self.findings.used.add(statement.number)
            return
        elif not topic:
            self._check_label(statement)
        if topic or self.sorter.section:
            self.sorter.add_prose(statement, topic)

    def _begin(self, topic: Topic, statement: Statement) -> None:
        line, words = statement.line, statement.words
        self._label, self.sorter.skips_hands = None, False
        self.findings.places.setdefault((str(topic),), line.place)
        if (
            topic is Topic.TRICKS
            and re.match(r"(?i)played\b", line.text)
            and self.lexicon.spelling.has_tricks_heading
        ):
            topic = Topic.PLAYED
        if topic is Topic.HANDS:
            is_left_over = bool(_LEFT_OVER.search(line.text))
            if (
                len(self.hand_list.hands) >= 3
                and (is_left_over or has(words, Kind.AFTER))
                and self.left_over is not True
            ):
                self.sorter.section, self.sorter.skips_hands = Topic.NOTES, True
                return
            self.repeats_a_hand = len(self.hand_list.hands) >= 3
            self._under_heading = True
            if is_left_over != bool(_DEALT.search(line.text)):
                self.left_over = is_left_over
        is_whole = (
            topic in (Topic.NOTES, Topic.PLAYERS) and words[-1].kind is not Kind.COLON and len(words) > 1
        )
        is_done = topic is Topic.TASKS and has(words, Kind.DONE)
        if not is_whole:
            self.sorter.section = Topic.NOTES if is_done else topic
            self.findings.used.add(statement.number)

    def _begins_a_hand(self, statement: Statement, sentence: list[Word]) -> bool:
        """Take a line that is only a name. Its cards may follow, or else it has none."""
        line, label = statement.line, before_first(sentence, Kind.COLON)
        value = without(sentence[len(label) :], Kind.COLON)
        is_short = len(without(outside_brackets(label), *DECORATION)) <= 2 and not has(
            label, Kind.MISSION, Kind.ATTEMPT
        )
        if (
            self.sorter.section not in (None, Topic.HANDS, Topic.PLAYERS)
            or not is_short
            or without(value, Kind.DASH, Kind.NO)
        ):
            return False
        names, hands = only(outside_brackets(label), Kind.NAME), self.hand_list.hands
        if [word.kind for word in label] == [Kind.SUIT] and (self._label or self._lists_suits()):
            return True  # A void: "rockets: none".
        is_listed = (
            self.sorter.section is Topic.HANDS
            and len(label) < len(sentence)
            and (self._under_heading or bool(value))
        )
        name = names[0].name if names else name_in(label, line.text, is_whole=len(label) < len(sentence))
        is_dealt_out = len(hands) == 5 or sum(len(hand.cards) for hand in hands) >= 40
        if (
            not name
            or (not names and (is_dealt_out or _close_heading(name)))
            or (names and has(label, Kind.OTHER, Kind.ROLES, Kind.LEADS) and not has(label, Kind.BRACKET))
        ):
            return False
        self._label = line, name, aliases_in(label, line.text)
        self.labels.append(statement)
        if is_listed:
            if not self.hand_list.of(name := self.lexicon.add(*self._label[1:])):
                self.hand_list.start(line, name, is_jarvis=marks_jarvis(label))
            self._label = None
        return bool(names) or is_listed

    def _lists_suits(self) -> bool:
        """Whether the last hand has a line for each suit, or awaits its first card."""
        hands, suit = self.hand_list.hands, self.lexicon.spelling.suit
        is_awaited = bool(hands) and not hands[-1].cards and hands[-1].line.text.endswith(":")
        return is_awaited or any(
            suit(each.line.text.partition(":")[0].strip()) is not None for each in self.labels
        )

    def _check_label(self, statement: Statement) -> None:
        """Refuse what looks like a section of the form, and is none."""
        words, label = statement.words, statement.line.text.partition(":")[0].strip()
        if [word.kind for word in words[:2]] != [Kind.OTHER, Kind.COLON] or words[0].text != label:
            return
        is_section = len(words) == 2 and not self._label
        if statement.number in self.findings.used or self.seating.is_listed(label):
            return
        close = _close_heading(label)
        if close or ((label.islower() or is_section) and not _ASIDES.fullmatch(label)):
            hint = f"Did you mean '{close}:'?" if close else f"The headings are {', '.join(_HEADINGS)}, id."
            self.findings.fault(statement.line, f"There is no section {excerpt(label)}.", hint)

    def _add_results(self, statement: Statement) -> None:
        words = statement.words
        results = results_in(words, is_after_the_deal=bool(self.hand_list.hands))
        if has(words, Kind.CARD) and kind_at(words, 0) is not Kind.RESULT:
            is_lost = Status.LOST in results and self.sorter.section is Topic.TRICKS
            results = [Status.LOST] if is_lost else []
        self.facts.results += results
        if results and not has(words, Kind.CARD):
            self.findings.used.add(statement.number)
        elif not results and kind_at(words, 0) is Kind.RESULT and len(words) == 3 and words[2].text.islower():
            self.findings.fault(
                statement.line, f"There is no result {excerpt(words[2].text)}.", "It is 'won' or 'lost'."
            )


def _names_commander(words: Words) -> bool:
    """The name may look like a mistyped card until it is known: "commander: Bot2"."""
    return kind_at(words, 0) is Kind.COMMANDER and not has(words, Kind.CARD, Kind.REST)


def _close_heading(text: str) -> str | None:
    word = text.rstrip(": ")[:40].lower()
    if not word.isalpha():
        return None
    return next(iter(get_close_matches(word, _HEADINGS, n=1, cutoff=0.78)), None)


def _less_speaker(words: list[Word]) -> tuple[list[Word], str]:
    """In "Anna: Ben had P2" and "Anna: trick 2 ...", the label is only who says so."""
    if [word.kind for word in words[:2]] != [Kind.NAME, Kind.COLON]:
        return words, ""
    head = before_first(words[2:], *CONTENT, Kind.TO, Kind.FROM, Kind.WON_BY, Kind.GIVES, Kind.BRACKET)
    begins_topic = kind_at(words, 2) in (Kind.TRICK, Kind.TRICKS, Kind.TASKS, Kind.DISTRESS, Kind.MISSION)
    return (words[2:], words[0].name) if begins_topic or has(head, Kind.NAME) else (words, "")
