"""An outline's statements read for one order of the seats. A record or a view is then made from them."""

from collections.abc import Sequence
from typing import Any

from crewsolve.formats.text.by_player import trick_by_trick
from crewsolve.formats.text.hands import TypedHand
from crewsolve.formats.text.lines import Line
from crewsolve.formats.text.moves import MoveReader
from crewsolve.formats.text.names import JARVIS, Players, shown_names
from crewsolve.formats.text.outline import Outline
from crewsolve.formats.text.roles import RoleReader
from crewsolve.formats.text.signals import read_signals
from crewsolve.formats.text.talk import read_talk
from crewsolve.formats.text.tasks import TaskReader
from crewsolve.formats.text.topics import Topic
from crewsolve.formats.text.tricks import TrickReader, read_played
from crewsolve.model.cards import CHALLENGE_DECK, Card
from crewsolve.model.mission import Mission


class Sections:
    def __init__(self, outline: Outline, hands: Sequence[TypedHand], mission: Mission | None) -> None:
        self.outline, self.hands, self.mission = outline, list(hands), mission
        self.findings = findings = outline.findings.copy()
        self.jarvis = next(
            (seat for seat, hand in enumerate(hands) if hand.is_jarvis and (len(hands) <= 3 or hand.covers)),
            None,
        )
        self.players = players = _players(hands)
        statements = outline.statements
        for seat, hand in enumerate(hands):
            findings.places["hands", seat] = findings.places["players", seat] = hand.line.place
            if seat == self.jarvis:
                findings.places["jarvis",] = hand.line.place
        self.play = TrickReader(players, findings)
        self.tricks = self.play.read(trick_by_trick(statements[Topic.TRICKS], hands))
        self.played_by = self.play.played_by | read_played(statements[Topic.PLAYED], players, findings)
        tasks = TaskReader(players, mission, findings)
        self.tasks = tasks.read(statements[Topic.TASKS], is_played=bool(self.tricks))
        self.face_down = tuple(tasks.face_down)
        self.distress = MoveReader(players, findings).distress(statements[Topic.DISTRESS])
        self.draw = MoveReader(players, findings).draw(statements[Topic.DRAW])
        self.signals = read_signals(statements[Topic.RADIO], self.play.tricks, players, findings)
        self.talk = read_talk(statements[Topic.TALK], outline.lexicon, players, findings)
        first_play = self.play.tricks[0].statement if self.tricks else 10**9
        prose = sorted([*outline.labels, *outline.prose], key=lambda statement: statement.number)
        self.roles = RoleReader(outline.lexicon, players, mission, findings).read(
            statements[Topic.ROLES], prose, first_play
        )
        self.commander = self._seat_called("commander", outline.facts.commanders)
        self.leader = self._seat_called("leader", outline.facts.leaders)

    def shared(self) -> dict[str, Any]:
        """Keyword arguments for an `Attempt` or a `View`."""
        usual = [JARVIS if seat == self.jarvis else f"Seat {seat}" for seat in range(len(self.hands))]
        is_named = self.players.names != usual or any(hand.name.startswith('"') for hand in self.hands)
        return {
            "id": self.outline.facts.id,
            "mission": self.mission,
            "challenge": self._is_challenge(),
            "players": tuple(self.players.names) if is_named else (),
            "tasks": self.tasks,
            "roles": self.roles,
            "talk": self.talk,
        }

    def _is_challenge(self) -> bool:
        facts = self.outline.facts
        if facts.challenge is not None:
            return facts.challenge
        cards = set[Card]().union(
            *(hand.named for hand in self.hands), *(trick.named for trick in self.tricks)
        )
        return (
            len(self.hands) == 3
            and cards <= CHALLENGE_DECK
            and (
                facts.mentions_challenge
                or (cards == CHALLENGE_DECK and not any(hand.is_rest for hand in self.hands))
            )
        )

    def _seat_called(self, what: str, claims: Sequence[tuple[Line, str]]) -> int | None:
        seats: list[int] = []
        for line, name in claims:
            with self.findings.at(line):
                seat = self.players.seat(name)
                if seats and seat != seats[0]:
                    names = f"{self.players.names[seats[0]]} and {self.players.names[seat]}"
                    self.findings.fault(line, f"Both {names} are called the {what}.", "Keep one.")
                self.findings.places.setdefault((what,), line.place)
                seats.append(seat)
        return seats[0] if seats else None


def _players(hands: Sequence[TypedHand]) -> Players:
    typed = [hand.name or f"Seat {seat}" for seat, hand in enumerate(hands)]
    return Players(typed, shown_names(typed))
