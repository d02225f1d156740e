"""A file's lines divided into attempts. The mission, the date and the players carry on to the next."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from crewsolve.formats.text.facts import mission_of
from crewsolve.formats.text.lexicon import Lexicon
from crewsolve.formats.text.lines import Line
from crewsolve.formats.text.outline import Outline
from crewsolve.formats.text.spelling import Spelling
from crewsolve.formats.text.vocabulary import Kind, number_in
from crewsolve.formats.text.words import PUNCTUATION, before_first, has, only, without
from crewsolve.model.mission import Mission
from crewsolve.support.errors import BadInput

MAX_LINES = 500  # Of one attempt, less blank lines and comments.


class Evening:
    def __init__(self, lines: Sequence[Line], spelling: Spelling, folder: Path) -> None:
        self.lines, self.spelling, self.folder = lines, spelling, folder
        self._last: Outline | None = None

    def outlines(self) -> Iterator[Outline]:
        """Each attempt's. Its lines are read again once its names and mission are known."""
        start = 0
        while start < len(self.lines) or self._last is None:
            first, end = self._look(start, len(self.lines))
            if end < len(self.lines):
                first, _ = self._look(start, end, to_the_end=True)
            outline = Outline(first.lexicon, self._mission(first))
            outline.hand_list.expected = len(first.hand_list.hands)
            for line in self.lines[start:end]:
                outline.add(line)
            self._carry_on(outline)
            yield outline
            self._last, start = outline, end

    def _carry_on(self, outline: Outline) -> None:
        if not (last := self._last):
            return
        outline.facts.date = outline.facts.date or last.facts.date
        if not outline.facts.missions:
            outline.facts.missions = last.facts.missions
        if not outline.seating.names:
            outline.seating.carry_on(last.seating, [hand.name for hand in outline.hand_list.hands])

    def _mission(self, outline: Outline) -> Mission | None:
        with suppress(BadInput):
            if mention := outline.facts.mention() or (self._last and self._last.facts.mention()):
                return mission_of(mention.text, self.folder)
        return None

    def _look(self, start: int, end: int, *, to_the_end: bool = False) -> tuple[Outline, int]:
        """Read on until a line belongs to another attempt, and return the index at which that one begins."""
        is_listed = self._last and self._last.seating.names
        lexicon = self._last.lexicon.with_names(()) if self._last and is_listed else Lexicon(self.spelling)
        outline = Outline(lexicon, None)
        outline.sorter.mission = self._mission(outline)
        boundary, count = _Boundary(outline, has_mission=bool(self._last)), 0
        for index in range(start, end):
            line, mentions = self.lines[index], len(outline.facts.missions)
            if (count := count + bool(line.text)) > MAX_LINES:
                raise BadInput(f"This attempt has over {MAX_LINES} lines.", place=line.place)
            boundary.before(index, line)
            outline.add(line)
            if len(outline.facts.missions) > mentions:
                outline.sorter.mission = self._mission(outline) or outline.sorter.mission
            if not to_the_end and (cut := boundary.after(index)) is not None:
                return outline, cut
        return outline, end


class _Boundary:
    """Another attempt is under way once a deal or a result comes again. It began at the titles above."""

    def __init__(self, outline: Outline, *, has_mission: bool) -> None:
        self.outline, self._has_mission = outline, has_mission
        self._title: int | None = None  # The first title since the attempt's last cards or result.
        self._is_next = False  # Whether a title since then names another mission or attempt.
        self._numbers: dict[Kind, int | None] = {}
        self._counts = (0, 0, 0)

    def _count(self) -> tuple[int, int, int]:
        outline = self.outline
        cards = sum(len(hand.cards) + hand.is_rest for hand in outline.hand_list.hands)
        others = sum(has(each.words, Kind.CARD) for topic in outline.statements.values() for each in topic)
        return cards, others, len(outline.facts.results)

    def before(self, index: int, line: Line) -> None:
        hands, _, results = self._counts = self._count()
        words = without(self.outline.lexicon.words(line.text[:200]), Kind.FILLER, Kind.ITEM, *PUNCTUATION)
        if [word.kind for word in words[:2]] == [Kind.NAME, Kind.MISSION]:
            words = words[1:]
        has_result = has(words, Kind.WINS, Kind.LOST)
        # A mission that is named after cards is a remark: the cards belong to this attempt.
        titles = only(before_first(words, Kind.CARD), Kind.MISSION, Kind.ATTEMPT)
        is_title = has(words[:1], Kind.MISSION, Kind.ATTEMPT, Kind.PLAYERS) or (
            bool(titles) and not (has_result and hands)
        )
        is_title |= bool(line.date and not line.speaker) or bool(re.match(r"(?i)id ?:|mission ?:", line.text))
        if is_title and (hands or (results and (self._has_mission or Kind.MISSION in self._numbers))):
            self._title = index if self._title is None else self._title
            for word in titles:
                differs = self._numbers.get(word.kind, 1 if word.kind is Kind.ATTEMPT else None) != number_in(
                    word.text
                )
                is_known = word.kind in self._numbers or (
                    word.kind is Kind.ATTEMPT and not has_result and hands > 0
                )
                is_again = not hands or not has_result
                self._is_next |= (is_known or self._has_mission) and (differs or is_again)
        else:
            self._numbers |= {word.kind: number_in(word.text) for word in titles}

    def after(self, index: int) -> int | None:
        outline, (hands, others, results), now = self.outline, self._counts, self._count()
        is_over = results or outline.sorter.played
        has_cards, has_result = now[:2] != (hands, others), now[2] > results
        is_logged = results and not hands and (self._has_mission or Kind.MISSION in self._numbers)
        is_bare = (
            has_result and is_logged and not has(outline.prose[-1].words if outline.prose else [], Kind.OTHER)
        )
        if outline.repeats_a_hand or is_bare or (self._is_next and (has_result or (has_cards and is_over))):
            return index if self._title is None else self._title
        if has_cards or has_result:
            self._title, self._is_next = None, False
        return None
