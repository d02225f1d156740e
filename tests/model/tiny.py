"""Deals of a few cards, small enough to check by eye. The referee needs no full deck."""

import re

from crewsolve.formats.mission_file import logbook_mission
from crewsolve.model.attempt import Attempt, Jarvis
from crewsolve.model.cards import Card
from crewsolve.model.game import replay
from crewsolve.model.tasks import Task, Token

NAMES = ("North", "East", "South", "West", "Centre")
NORTH, EAST, SOUTH, WEST, CENTRE = range(5)


def cards(text):
    return tuple(Card[name] for name in text.split())


def tasks_of(text):
    """ "N:P1(1) B2" is North's task P1 with token 1, and the open task B2."""
    found = re.findall(r"(?:(\w):)?(\w\d)(?:\((\S+)\))?", text)
    return tuple(
        Task(Card[card], "NESWC".index(owner) if owner else None, Token(token) if token else None)
        for owner, card, token in found
    )


def tiny(hands, tricks="", tasks="", mission=None, **fields):
    """Hands, clockwise from North, and tricks are split by "|". Whoever holds R4 leads."""
    dealt = tuple(frozenset(cards(hand)) for hand in hands.split("|"))
    return Attempt(
        hands=dealt,
        tasks=tasks_of(tasks),
        mission=logbook_mission(mission) if isinstance(mission, int) else mission,
        players=NAMES[: len(dealt)],
        tricks=tuple(cards(trick) for trick in tricks.split("|") if trick),
        **fields,
    )


def piles(seat, text):
    """ "P1/B2" is P1 face up on B2."""
    return Jarvis(seat, dict(cards(pile.replace("/", " ")) for pile in text.split()))


def outcome(*args, **fields):
    """The referee's word on a tiny deal: "won in 2", "lost in 1: why" or "unfinished"."""
    status, trick, reason = replay(tiny(*args, **fields))
    return f"{status} in {trick}" + (f": {reason}" if reason else "") if trick else str(status)
