"""The cards that change hands: the distress pass, and the draw of mission 12."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from crewsolve.formats.text.findings import Findings, Statement
from crewsolve.formats.text.lines import Line
from crewsolve.formats.text.names import Players
from crewsolve.formats.text.vocabulary import Kind
from crewsolve.formats.text.words import (
    PUNCTUATION,
    Word,
    Words,
    has,
    kind_at,
    raise_mistyped,
    split,
    without,
)
from crewsolve.model.attempt import Direction
from crewsolve.model.cards import Card
from crewsolve.support.errors import BadInput, Field

_WAYS = {
    Kind.LEFT: Direction.LEFT,
    Kind.CLOCKWISE: Direction.LEFT,
    Kind.RIGHT: Direction.RIGHT,
    Kind.ANTICLOCKWISE: Direction.RIGHT,
}
_ONE_EACH = "Give the card that left each player's hand, as in 'North: P2'."


class Moves(NamedTuple):
    """The card that left each seat. None is one that was not seen, and a seat may have been left out."""

    cards: dict[int, Card | None]
    line: Line
    direction: Direction | None = None
    is_by_verb: bool = False  # If not, each name could also be that of the player who got the card.
    beneath: Card | None = None  # The card on the pile from which JARVIS lost one.


@dataclass
class _Move:
    line: Line
    card: Card | None
    giver: int | None = None
    taker: int | None = None


class MoveReader:
    def __init__(self, players: Players, findings: Findings) -> None:
        self.players, self.findings = players, findings
        self._takes: bool | None = None  # Whether the last verb was one of getting, not of giving.
        self._beneath: Card | None = None

    def distress(self, statements: Sequence[Statement]) -> Moves | None:
        """None if the signal is not used. It may be used with no cards given."""
        moves, words = self._moves(statements), [word for each in statements for word in each.words]
        direction = _direction(words)
        is_used = direction or any(_says_used(each.words) for each in statements)
        self.findings.used.update(
            each.number for each in statements if has(each.words, Kind.DISTRESS, Kind.GIVES, *_WAYS)
        )
        if not moves:
            return Moves({}, statements[0].line, direction) if is_used else None
        steps = {
            (move.taker - move.giver) % len(self.players)
            for move in moves
            if move.giver is not None and move.taker is not None
        }
        direction = direction or next(
            (way for way in Direction if way.step % len(self.players) in steps), None
        )
        if not direction:
            hint = "Write 'left' or 'right', then the card that each player passed."
            self.findings.fault(moves[0].line, "The distress signal has no direction.", hint)
            return None
        return Moves(self._by_giver(moves, direction, ("distress", "cards")), moves[-1].line, direction, True)

    def draw(self, statements: Sequence[Statement]) -> Moves | None:
        self.findings.used.update(
            each.number for each in statements if has(each.words, Kind.DRAW, Kind.GIVES)
        )
        if not (moves := self._moves(statements)):
            return None
        cards = self._by_giver(moves, Direction.LEFT, ("draw",))
        return Moves(cards, moves[-1].line, Direction.LEFT, self._takes is not None, self._beneath)

    def _moves(self, statements: Sequence[Statement]) -> list[_Move]:
        self._takes = None
        moves: list[_Move] = []
        for statement in statements:
            with self.findings.at(statement.line):
                if has(statement.words, Kind.CARD, Kind.MISTYPED):
                    raise_mistyped(statement.words)
                    for part in split(statement.words, Kind.COMMA, Kind.BREAK):
                        self.players.refuse_stranger(part)
                    moves += self._moves_in(statement)
        return moves

    def _moves_in(self, statement: Statement) -> Iterator[_Move]:
        """A move is a card with the names around it. "To", "from" and the verb say who gave and got it."""
        line = statement.line
        words = [
            word._replace(kind=Kind.TO) if word.kind is Kind.WON_BY else word for word in statement.words
        ]
        speaker = statement.subject or (line.speaker if len(words) < 6 and not has(words, Kind.NAME) else "")
        subject = self.players.seat(speaker) if speaker else None
        for segment in _segments(words):
            plain: list[int] = []
            move = _Move(line, None)
            for index, word in enumerate(segment):
                before = kind_at(segment, index - 1)
                if word.kind is Kind.CARD and before is Kind.UNDER:
                    self._beneath = word.card
                elif word.kind is Kind.CARD:
                    move.card = word.card
                elif word.kind in (Kind.GIVES, Kind.LOST):
                    self._takes = False
                elif word.kind in (Kind.GETS, Kind.TAKES) or (word.kind is Kind.DRAW and before is Kind.NAME):
                    self._takes = not word.text.lower().startswith(("swap", "exchang"))
                elif (word.kind is Kind.NAME and before is Kind.FROM) or (
                    before is Kind.TO and segment[index - 1].text[0] in "<←" and word.kind is Kind.NAME
                ):
                    move.giver = self.players.seat(word.name)
                elif word.kind is Kind.NAME and before is Kind.TO:
                    move.taker = self.players.seat(word.name)
                elif word.kind is Kind.NAME:
                    plain.append(self.players.seat(word.name))
            if plain:
                subject = plain[0]
            elif not has(segment, Kind.GIVES, Kind.GETS, Kind.TAKES, Kind.DRAW, Kind.LOST) and not speaker:
                subject = None
            other = plain[1] if plain[1:] else None
            if move.giver is not None or (self._takes and move.taker is None):
                move.taker, move.giver = (
                    subject if move.taker is None else move.taker,
                    other if move.giver is None else move.giver,
                )
            else:
                move.giver, move.taker = subject, other if move.taker is None else move.taker
            yield move

    def _by_giver(self, moves: Sequence[_Move], direction: Direction, field: Field) -> dict[int, Card | None]:
        seats, names = len(self.players), self.players.names
        cards: dict[int, Card | None] = {}
        for move in moves:
            with self.findings.at(move.line):
                by_taker = None if move.taker is None else (move.taker - direction.step) % seats
                giver = next(seat for seat in (move.giver, by_taker, len(cards)) if seat is not None)
                if by_taker not in (None, giver):
                    taker = (giver + direction.step) % seats
                    cause = f"Cards go {direction}, so {names[giver]}'s goes to {names[taker]}."
                    raise BadInput(
                        cause, hint="Check the direction, and that the hands are listed clockwise."
                    )
                if giver >= seats:
                    raise BadInput(f"There are more than {seats} cards here.", hint=_ONE_EACH)
                if cards.setdefault(giver, move.card) is not move.card:
                    raise BadInput(f"{names[giver]} has two cards here.", hint=_ONE_EACH)
                self.findings.places[(*field, giver)] = move.line.place
        return cards


def one_each(moves: Moves, players: Players) -> tuple[Card, ...]:
    """The cards in the order of the seats, where all have to be known."""
    for seat, name in enumerate(players.names):
        if not moves.cards.get(seat):
            raise BadInput(
                f"There is no card for {name}.", hint="Give one for each player.", place=moves.line.place
            )
    return tuple(card for _, card in sorted(moves.cards.items()) if card)


def _segments(words: Words) -> Iterator[Words]:
    """The words in runs of one card each."""
    segment: list[Word] = []
    marks = [word.kind for word in words if word.kind in (Kind.NAME, Kind.CARD)]
    cards_first = marks[0] is Kind.CARD
    for index, word in enumerate(words):
        is_bound = kind_at(words, index - 1) in (Kind.TO, Kind.FROM, Kind.UNDER)
        begins = word.kind in (Kind.COMMA, Kind.BREAK) or (word.kind is Kind.CARD and not is_bound)
        begins |= not cards_first and not is_bound and word.kind in (Kind.NAME, Kind.GETS, Kind.GIVES)
        if begins and has(segment, Kind.CARD) and has(words[index:], Kind.CARD):
            yield without(segment, *PUNCTUATION)
            segment = []
        segment.append(word)
    yield without(segment, *PUNCTUATION)


def _direction(words: Words) -> Direction | None:
    for index, word in enumerate(words):
        if way := _WAYS.get(word.kind):
            is_source = has(words[max(index - 3, 0) : index], Kind.FROM) and not has(
                words[max(index - 3, 0) : index], Kind.NAME
            )
            return next(other for other in Direction if other is not way) if is_source else way
    return None


def _says_used(words: Words) -> bool:
    said = without(words, Kind.DISTRESS, *PUNCTUATION)
    is_mentioned = has(words, Kind.DISTRESS) and words[-1].kind not in (Kind.COLON, Kind.DASH)
    return (
        is_mentioned
        and not has(said[:3], Kind.NO, Kind.ASIDE)
        and not has(said[-2:], Kind.NO) > has(said, Kind.YES)
    )
