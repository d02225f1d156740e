"""What a sentence is about, as far as its own words tell."""

from collections.abc import Iterator
from enum import StrEnum

from crewsolve.formats.text.vocabulary import Kind
from crewsolve.formats.text.words import (
    PUNCTUATION,
    Word,
    Words,
    has,
    kind_at,
    only,
    outside_brackets,
    without,
)


class Topic(StrEnum):
    HANDS = "hands"
    TASKS = "tasks"
    ROLES = "roles"
    TALK = "talk"
    DISTRESS = "distress"
    DRAW = "draw"
    RADIO = "radio"
    TRICKS = "tricks"
    PLAYED = "played"
    PLAYERS = "players"
    NOTES = "notes"


_NOUNS = {
    Kind.HANDS: Topic.HANDS,
    Kind.TASKS: Topic.TASKS,
    Kind.OPEN: Topic.TASKS,
    Kind.ROLES: Topic.ROLES,
    Kind.DISTRESS: Topic.DISTRESS,
    Kind.DRAW: Topic.DRAW,
    Kind.RADIO: Topic.RADIO,
    Kind.TRICKS: Topic.TRICKS,
    Kind.PLAYERS: Topic.PLAYERS,
    Kind.NOTES: Topic.NOTES,
}
_VERBS = {
    Kind.HOLDS: Topic.HANDS,
    Kind.TAKES: Topic.TASKS,
    Kind.GIVES: Topic.DISTRESS,
    Kind.PLAYS: Topic.TRICKS,
}


def sentences(words: Words) -> Iterator[list[Word]]:
    """A sentence ends at a full stop, unless that stands between two cards or after "Trick 1"."""
    sentence: list[Word] = []
    for index, word in enumerate(words):
        if word.kind is Kind.STOP and kind_at(words, index - 1) is Kind.CARD is kind_at(words, index + 1):
            sentence.append(word._replace(kind=Kind.BREAK))
        elif word.kind is Kind.STOP and kind_at(words, index - 1) is not Kind.TRICK:
            yield from filter(None, [[*sentence, word] if word.text == "?" and sentence else sentence])
            sentence = []
        else:
            sentence.append(word)
    yield from filter(None, [sentence])


def named_topic(words: Words) -> Topic | None:
    """The topic of the first noun for one. In "cards passed" and "Play:" a verb tells."""
    words = outside_brackets(words) or words
    nouns = only(words, *_NOUNS)
    if nouns and nouns[0].text.lower() != "cards":
        return _NOUNS[nouns[0].kind]
    verbs = only(words, *_VERBS) if nouns or not has(words, Kind.OTHER, Kind.NAME, Kind.ME) else []
    if nouns[1:]:
        return _NOUNS[nouns[1].kind]
    return _VERBS[verbs[0].kind] if verbs else Topic.HANDS if nouns else None


def is_heading(words: Words) -> bool:
    """Whether a sentence without cards, which names a topic, says that the lines below are about it."""
    if words[-1].kind is Kind.COLON:
        is_named = has(outside_brackets(words), Kind.NAME) or words[0].text.upper() == "JARVIS"
        return not is_named or not has(words, Kind.HANDS)
    words = outside_brackets(words)
    ends = [
        index
        for index, word in enumerate(words)
        if word.kind in (Kind.COLON, Kind.DASH, Kind.COMMA, Kind.BREAK)
    ]
    head = without(words[: min(ends, default=len(words))], *PUNCTUATION)
    is_remark = has(head, Kind.NAME, Kind.NO, Kind.DONE, Kind.LOST, Kind.WINS, Kind.MISSION, Kind.ASIDE)
    is_empty = bool(ends) and kind_at(words, ends[0] + 1) is Kind.NO
    return (
        not is_remark and not is_empty and named_topic(head) is not None and len(only(head, Kind.OTHER)) <= 2
    )


def clauses(words: Words) -> Iterator[list[Word]]:
    """The words in runs that each begin at a divider, or at a word that brings in a topic after cards."""
    clause: list[Word] = []
    for word in words:
        brings_topic = (
            word.kind in (Kind.TASKS, Kind.RADIO, Kind.DISTRESS)
            and kind_at(clause, len(clause) - 1) is Kind.CARD
        )
        is_last = word is words[-1] or (brings_topic and not has(words[words.index(word) :], Kind.CARD))
        if clause and (word.kind in (Kind.COMMA, Kind.BREAK, Kind.DASH) or (brings_topic and not is_last)):
            yield clause
            clause = []
        clause.append(word)
    yield clause
