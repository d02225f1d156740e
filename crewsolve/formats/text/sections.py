"""An attempt's facts, read for one order of the seats. A record or a view is then made from them."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from crewsolve.formats.text.facts import Fact
from crewsolve.formats.text.grammar import Meaning
from crewsolve.formats.text.hands import TypedHand
from crewsolve.formats.text.lexicon import read_literal
from crewsolve.formats.text.lines import excerpt
from crewsolve.formats.text.moves import read_distress, read_draw
from crewsolve.formats.text.names import Players, shown_names, usual_seat_names
from crewsolve.formats.text.outline import Topic
from crewsolve.formats.text.signals import read_signals
from crewsolve.formats.text.sorting import Sorted
from crewsolve.formats.text.talk import read_talk
from crewsolve.formats.text.tasks import TaskReader
from crewsolve.formats.text.titles import one_value
from crewsolve.formats.text.tricks import TrickReader, read_played
from crewsolve.formats.text.words import Kind
from crewsolve.model.cards import CHALLENGE_DECK
from crewsolve.model.mission import Owners
from crewsolve.model.referee import Status
from crewsolve.support.errors import BadInput


def result_of(fact: Fact) -> Status:
    return Status.LOST if fact.has(Kind.LOST, Kind.UNDONE) else Status.WON


class Sections:
    def __init__(self, attempt: Sorted, hands: Sequence[TypedHand]) -> None:
        self.attempt, self.hands, self.mission = attempt, list(hands), attempt.titles.mission
        self.findings = findings = attempt.findings.copy()
        robots = [seat for seat, hand in enumerate(hands) if hand.is_jarvis]
        self.jarvis = next((seat for seat in robots if len(hands) <= 3 or hands[seat].covers), None)
        typed = [hand.name or f"Seat {seat}" for seat, hand in enumerate(hands)]
        self.players = players = Players(typed, shown_names(typed))
        for seat, hand in enumerate(hands):
            findings.places["hands", seat] = findings.places["players", seat] = hand.line.place
            if seat == self.jarvis:
                findings.places["jarvis",] = hand.line.place
        facts = attempt.outline.facts
        self.doubts = list(facts[Topic.DOUBTS])
        self.play = TrickReader(players, findings)
        self.tricks = self.play.read(facts[Topic.TRICKS])
        self.played_by = self.play.played_by | read_played(facts[Topic.PLAYED], players, findings)
        tasks = TaskReader(players, attempt.titles.rules, findings)
        self.tasks = tasks.read(facts[Topic.TASKS], is_played=bool(self.tricks))
        self.face_down, self.predictions = tuple(tasks.face_down), tasks.predictions
        self.distress = read_distress(facts[Topic.DISTRESS], players, findings)
        self.draw = read_draw(facts[Topic.DRAW], players, findings)
        self.signals = read_signals(facts[Topic.RADIO], self.play.tricks, players, findings)
        self.talk = read_talk(facts[Topic.TALK], attempt.lexicon, players, attempt.titles.rules, findings)
        self.roles: dict[str, int] = {}
        for fact in facts[Topic.ROLES]:
            with findings.at(fact.line):
                self._add_role(fact)
        self.commander = self._seat_of("commander", Meaning.COMMANDER)
        self.leader = self._seat_of("leader", Meaning.LEADER, Meaning.TURN)
        results = [(fact, result_of(fact)) for fact in facts[Topic.RESULTS] if fact.meaning is Meaning.RESULT]
        self.result = one_value("result", results, findings) if hands else None

    def shared(self) -> dict[str, Any]:
        """Keyword arguments for an `Attempt` or a `View`."""
        titles = self.attempt.titles
        usual = usual_seat_names(len(self.hands), self.jarvis, titles.game)
        is_named = self.players.names != usual or any(hand.name.startswith('"') for hand in self.hands)
        return {
            "id": titles.id,
            "game": titles.game,
            "sonar": titles.sonar,
            "timer": titles.timer,
            "predictions": self.predictions,
            "mission": self.mission,
            "challenge": self.is_challenge,
            "players": tuple(self.players.names) if is_named else (),
            "tasks": self.tasks,
            "roles": self.roles,
            "talk": self.talk,
        }

    @property
    def has_all_tasks(self) -> bool:
        tasks = [task.card for task in self.tasks] + [None] * len(self.face_down)
        return self.attempt.titles.has_all(tasks, len(self.hands))

    @cached_property
    def is_challenge(self) -> bool:
        titles = self.attempt.titles
        if titles.challenge is not None:
            return titles.challenge
        cards = {card for hand in self.hands for card in hand.named}
        cards.update(*(trick.named for trick in self.tricks))
        is_whole = cards == CHALLENGE_DECK and not any(hand.is_rest for hand in self.hands)
        return len(self.hands) == 3 and cards <= CHALLENGE_DECK and (titles.mentions_challenge or is_whole)

    def _add_role(self, fact: Fact) -> None:
        """A sentence about a role that the mission lacks, or that the play has settled, is in doubt."""
        rules, role = self.attempt.titles.rules, fact.meaning.name.lower()
        if fact.meaning is Meaning.ROLE:
            role = read_literal(fact.words[0].text) or fact.words[0].text.lower()
        elif fact.meaning is Meaning.CHOSEN and len(rules.roles) == 1:
            role = rules.roles[0]
        name = fact.names[-1] if fact.names else fact.player
        is_line = fact.value or (fact.line.text.lower().startswith(f"{role}:") and not fact.has(Kind.UNKNOWN))
        is_implied = rules.owners is Owners.DECISION or rules.silent_player
        is_meant = role in rules.roles or (is_line and not is_implied)
        is_late = role in self.roles and any(trick.sentence < fact.sentence for trick in self.play.tricks)
        if not (name and is_meant) or (fact.asides and not self.tricks) or (is_late and not fact.corrects):
            self.doubts.append(fact)
        elif self.roles.get(role, seat := self.players.seat(name)) != seat and not fact.corrects:
            raise BadInput(f"The role {excerpt(role)} is given twice.", hint="Keep one of them.")
        else:
            self.roles[role], self.findings.places["roles", role] = seat, fact.line.place

    def _seat_of(self, what: str, *meanings: Meaning) -> int | None:
        facts = [fact for fact in self.attempt.outline.facts[Topic.SEATS] if fact.meaning in meanings]
        if name := one_value(what, [(fact, fact.who) for fact in facts if fact.who], self.findings):
            with self.findings.at(facts[-1].line):
                return self.players.seat(name)
        return None
