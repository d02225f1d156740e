"""A practice game: one person among bots. It is rebuilt from its file for each request."""

import json
from dataclasses import dataclass, field, replace
from typing import Self

from crewsolve.analysis.advise.weighing import weigh
from crewsolve.crew.match import Match
from crewsolve.formats.fields import Value
from crewsolve.formats.json.parsing import parse_json
from crewsolve.formats.json.shared import Fields, read_seat
from crewsolve.formats.text.writer import attempt_to_text
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.turns import NOTHING, Ask, Choice, Turn
from crewsolve.report.advise.words import news_words
from crewsolve.support.deadline import Deadline
from crewsolve.support.errors import BadInput
from crewsolve.web.folder import IN_PLAY
from crewsolve.web.stored import Stored


@dataclass(frozen=True)
class Practice:
    """The attempt, and what a record leaves out. That goes into the file's first line."""

    attempt: Attempt
    seat: int
    distress: bool = False  # Whether the crew may choose a pass.
    passing: dict[Card, int] = field(default_factory=dict)  # The person's part of a pass, before the bots'.
    quiet_at: int = -1  # The bots chose silence when so many cards and signals had been given.
    news: tuple[str, ...] = ()  # The choices that all have heard, and that a record does not show.

    @classmethod
    def from_file(cls, stored: Stored) -> Self:
        note = stored.text.removeprefix(IN_PLAY).partition("\n")[0]
        fields = Fields(Value(parse_json(note)).table(required=["seat", "distress", "quiet_at"]))
        attempt, seat = stored.entry(0).attempt(), read_seat(fields["seat"])
        if seat >= attempt.seats:
            raise BadInput(f"There is no seat {seat}.")
        distress, quiet_at = fields["distress"].flag(), fields["quiet_at"].number(-1, 50)
        news = tuple(each.text() for each in fields.listed("news"))
        return cls(attempt, seat, distress, fields.seats_by_card("passing"), quiet_at, news)

    def text(self) -> str:
        """Once the game is over, it is an attempt like any other."""
        passing = {card.name: seat for card, seat in self.passing.items()}
        note = {"seat": self.seat, "distress": self.distress, "passing": passing, "quiet_at": self.quiet_at}
        note |= {"news": self.news}
        return f"{IN_PLAY}{json.dumps(note)}\n" * bool(self._match().turn) + attempt_to_text(self.attempt)

    def _match(self) -> Match:
        match = Match(self.attempt, distress=self.distress)
        for card, seat in self.passing.items():
            match.out_of_turn(seat, Ask.PASS)
            match.choose(Choice(card))
        return match

    @property
    def _events(self) -> int:
        return len(self.attempt.plays) + len(self.attempt.radio)

    def is_mine(self, turn: Turn) -> bool:
        return self.attempt.decider(turn.seat) == self.seat

    def _next(self, match: Match) -> Turn | None:
        """The person passes first, and is never asked about the radio: they use it when they like."""
        while (turn := match.turn) and turn.ask is Ask.RADIO:
            if not self.is_mine(turn) and self.quiet_at != self._events:
                return turn
            match.choose(NOTHING)
        if turn and turn.ask is Ask.PASS:
            for seat in range(self.attempt.seats):
                if self.attempt.decider(seat) == self.seat and (mine := match.out_of_turn(seat, Ask.PASS)):
                    return mine
        return turn

    @property
    def turn(self) -> Turn | None:
        """Whose choice the game waits for. None once it is over."""
        return self._next(self._match())

    @property
    def my_turns(self) -> list[Turn]:
        """What the person may choose now."""
        turn = self.turn
        radio = self._match().out_of_turn(self.seat, Ask.RADIO) if turn and turn.ask is Ask.CARD else None
        signals = [radio] if radio and radio.choices != (NOTHING,) else []
        return [turn, *signals] if turn and self.is_mine(turn) else signals

    def after(self, turn: Turn, choice: Choice) -> Self:
        """The game after one of `my_turns`."""
        match = self._match()
        if turn.ask is Ask.PASS and isinstance(choice.card, Card):
            return replace(self, passing=self.passing | {choice.card: turn.seat})
        if turn.ask is Ask.RADIO:
            match.out_of_turn(turn.seat, turn.ask)
        else:
            self._next(match)
        return self._choose(match, turn, choice)

    def _choose(self, match: Match, turn: Turn, choice: Choice) -> Self:
        told = news_words(match.view(self.seat), turn, choice)
        match.choose(choice)
        return replace(self, attempt=match.attempt, news=(*self.news, told) if told else self.news)

    def after_bots(self, deadline: Deadline) -> Self:
        """The game after the bots' next choice that shows, or after their silence."""
        match = self._match()
        before, asked_about_radio = match.attempt, False
        while (turn := self._next(match)) and not self.is_mine(turn):
            if turn.ask is Ask.CARD and asked_about_radio:
                break  # The person may still want to signal.
            asked_about_radio = turn.ask is Ask.RADIO
            after = self._choose(match, turn, self._bots_choice(match, turn, deadline))
            if after.attempt != before:
                return replace(after, passing={}, quiet_at=-1)
        return replace(self, quiet_at=self._events)

    def _bots_choice(self, match: Match, turn: Turn, deadline: Deadline) -> Choice:
        if len(turn.choices) == 1:
            return turn.choices[0]
        return weigh(match.view(turn.seat), turn, distress=self.distress, deadline=deadline)[0].choice
