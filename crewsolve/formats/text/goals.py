"""Task cards among the words of a line. This is where Deep Sea's notes differ from Planet Nine's."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from crewsolve.formats.text.lines import excerpt
from crewsolve.formats.text.names import FULL_HAND
from crewsolve.formats.text.task_words import Said, find_tasks, speaks_of_a_task, tasks_said
from crewsolve.formats.text.words import BETWEEN_CLAUSES, HANDS, Kind, Word, Words, has, kind_at, only
from crewsolve.model.tasks import TaskCard
from crewsolve.support.errors import BadInput

_PIECE = re.compile(r"(?:(?!(?<!-)\band\b| [-–—/] |[-=]>|\. )[^,;:|()\[\]&→•])+|\band\b", re.IGNORECASE)
_LONGEST = 7  # Pieces of one task: "win a pink card, a blue card, a green card and a yellow card".
_MOST_CANDIDATES = 6
_OTHER_HEADINGS = (*HANDS, Kind.TRICKS, Kind.PLAYS, Kind.RESULT)
_BEGINS_A_ROW = (Kind.ITEM, Kind.NUMBER, Kind.NTH, Kind.CARD)
_BARE = (Kind.CARD, Kind.PLAYER, Kind.REST, Kind.OPEN, Kind.GAME, Kind.STOP, *BETWEEN_CLAUSES)
_SPARE = re.compile(r"(?i)none|nothing|no tasks?|[0-9]+|(?:predict|bid|sai)\w*(?: of)? ?[0-9]+(?: tricks?)?")


class _Piece(NamedTuple):
    start: int
    end: int
    follows_comma: bool


class Goals:
    """Finds task cards line by line: under a heading for tasks, or beside a name before the play begins."""

    def __init__(self, cards: Sequence[TaskCard]) -> None:
        self._cards = cards
        self._ids = {card.id.casefold() for card in cards}
        self._is_headed = self._is_played = self._has_tasks = False

    def among(self, words: Words, text: str) -> list[Word]:
        """The words, with a GOAL in place of each task, and a MISTYPED for one that is unclear."""
        self._follow(words)
        found: list[Word] = []
        for start, end, is_owned in self._stretches(words, text):
            own = [word for word in words if start <= word.start < end]
            is_bare = _is_bare(own) or len(only(own, Kind.CARD)) >= FULL_HAND
            is_expected = self._is_headed and not is_bare and (is_owned or start > 0 or ":" not in text)
            if self._is_headed or (is_owned and not (self._is_played or is_bare)):
                found += self._goals(text, start, end, is_expected=is_expected)
        if found and has(words[:1], Kind.PLAYER) and has(words[:3], Kind.TASKS):
            self._is_headed = False  # "Anna's task: ..." heads only its own line.
        self._has_tasks |= bool(found)
        kept = [word for word in words if not any(goal.start <= word.start < goal.end for goal in found)]
        return sorted([*kept, *found], key=lambda word: word.start)

    def _follow(self, words: Words) -> None:
        cards = len(only(words, Kind.CARD))
        is_label = len(words) == 1 or has(words[1:2], Kind.COLON, Kind.COMMA, Kind.BRACKET)
        is_row = cards >= (4 if self._is_headed else 3) and has(words[:1], *_BEGINS_A_ROW)
        is_row |= cards == len(only(words, Kind.PLAYER)) > 2 and self._has_tasks and _is_bare(words)
        is_play = is_row or (cards and has(words[:2], Kind.LEADS, Kind.PLAYS, Kind.TRICK))
        headings = [index for index in range(len(words)) if _is_heading(words, index)]
        if any(index < 3 or kind_at(words, index + 1) is Kind.COLON for index in headings):
            self._is_headed = True
        elif is_play or (is_label and has(words[:1], *_OTHER_HEADINGS)):
            self._is_headed, self._is_played = False, not has(words[:1], *HANDS)
        elif cards >= FULL_HAND or has(words[:3], Kind.RADIO, Kind.DISTRESS):
            self._is_headed = False

    def _stretches(self, words: Words, text: str) -> Iterator[tuple[int, int, bool]]:
        """The text between names and headings, and whether a name is beside it."""
        start, is_owned = 0, False
        for index, word in enumerate(words):
            is_name = word.kind is Kind.PLAYER and not (index and word.text == "I")  # "Anna: I will win..."
            is_in_an_id = re.match(r"-\w", text[word.end :])
            if (is_name or _is_heading(words, index) or word.kind is Kind.ITEM) and not is_in_an_id:
                yield start, word.start, is_owned or is_name
                start, is_owned = word.end, is_name or (is_owned and kind_at(words, index - 1) is Kind.PLAYER)
        yield start, len(text), is_owned

    def _goals(self, text: str, start: int, end: int, *, is_expected: bool) -> Iterator[Word]:
        pieces = list(self._pieces(text, start, end))[:100]

        @cache
        def best(index: int) -> tuple[tuple[int, int], list[tuple[int, int, list[Said]]]]:
            """The tasks that take the most pieces from here on. A comma parts them, and "and" joins."""
            if index == len(pieces):
                return (0, 0), []
            ways = [best(index + 1)]
            for last in range(index, min(index + _LONGEST, len(pieces))):
                if said := tasks_said(text[pieces[index].start : pieces[last].end], self._cards):
                    (taken, score), later = best(last + 1)
                    parting = 1 if pieces[index].follows_comma else -1
                    ways.append(((taken + last + 1 - index, score + parting), [(index, last, said), *later]))
            return max(ways, key=lambda way: way[0])

        unread = set(range(len(pieces)))
        for first, last, said in best(0)[1]:
            unread -= set(range(first, last + 1))
            typed = text[pieces[first].start : pieces[last].end]
            typed += ")" * (typed.count("(") > typed.count(")"))
            if len(said) == 1:
                yield Word(Kind.GOAL, typed, pieces[first].start, said[0].prediction, task=said[0].card)
            else:
                yield self._unclear(typed, pieces[first].start)
        for piece in (pieces[index] for index in sorted(unread)):
            typed = text[piece.start : piece.end]
            is_bracketed = text[: piece.start].endswith(("(", "["))
            if is_expected and speaks_of_a_task(typed) and not (is_bracketed or _SPARE.fullmatch(typed)):
                yield self._unclear(typed, piece.start)

    def _pieces(self, text: str, start: int, end: int) -> Iterator[_Piece]:
        for found in _PIECE.finditer(text, start, end):
            typed = found[0].strip(" .-–—>!/")
            is_ids = self._ids.issuperset(typed.casefold().split())
            for part in re.finditer(r"\S+" if is_ids else r".+", typed):
                at = text.index(typed, found.start()) + part.start()
                if part[0].lower() != "and":
                    yield _Piece(at, at + len(part[0]), is_ids or text[:at].rstrip().endswith((",", ";")))

    def _unclear(self, typed: str, start: int) -> Word:
        ids = [card.id for card in find_tasks(typed, self._cards)]
        listed = ", ".join(ids[:_MOST_CANDIDATES]) + ", ..." * (len(ids) > _MOST_CANDIDATES)
        cause = excerpt(typed) + (" fits several tasks." if ids[1:] else " is no task, or not all of one.")
        hint = f"It could be: {listed}. Write the id." if ids else "'crewsolve tasks' lists them."
        return Word(Kind.MISTYPED, typed, start, fault=BadInput(cause, hint=hint))


def _is_bare(words: Words) -> bool:
    return all(word.kind in _BARE for word in words)


def _is_heading(words: Words, index: int) -> bool:
    word = words[index]
    is_label = index == len(words) - 1 or kind_at(words, index + 1) in (Kind.COLON, Kind.DASH, Kind.BRACKET)
    if word.kind is Kind.ALL:
        return kind_at(words, index + 1) in (Kind.TASKS, Kind.PLAYER)
    return word.kind in (Kind.TASKS, Kind.TASK_NUMBER) or (word.kind is Kind.OPEN and is_label and not index)
