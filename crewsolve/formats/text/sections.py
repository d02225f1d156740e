"""The sections of a typed attempt that follow the hands."""

import re
from collections.abc import Iterator

from crewsolve.formats.text.cards import (
    are_cards,
    excerpt,
    is_nothing,
    is_suit,
    loose_digits,
    read_cards,
    read_named_cards,
    read_tasks,
)
from crewsolve.formats.text.lines import OPEN, Line, read_literal, split_label, trimmed
from crewsolve.formats.text.players import Players
from crewsolve.model.attempt import Direction, Pass, Position, Signal
from crewsolve.model.cards import Card
from crewsolve.model.mission import Mission
from crewsolve.model.tasks import Task
from crewsolve.records.record import RecordedTrick
from crewsolve.support.errors import BadInput, Field

_DIRECTIONS = {
    "left": Direction.LEFT,
    "links": Direction.LEFT,
    "right": Direction.RIGHT,
    "rechts": Direction.RIGHT,
}
_TRICK_NUMBER = re.compile(
    r"(?:trick|stich)\s*([0-9]{1,3})[.):]?|([0-9]{1,3})(?:[):]|\.(?=\s))", re.IGNORECASE
)
_WON_BY = re.compile(r"\b(?:(?:won|taken)[\s,;]+by|gewonnen[\s,;]+von)\b[\s,;:]*", re.IGNORECASE)
# The second three say where the radio token lies on the card.
_POSITIONS = {
    **{position.value: position for position in Position},
    **{"top": Position.HIGHEST, "middle": Position.ONLY, "bottom": Position.LOWEST},
}
_SIGNAL = re.compile(
    rf"(?P<card>.+?)[\s,;(]*(?P<position>{'|'.join(_POSITIONS)})?[\s,;)]*"
    r"(?P<when>before|after)[\s,;]+trick[\s,;]*(?P<trick>[0-9]{1,2})",
    re.IGNORECASE,
)
_HANDING_ON = re.compile(r"\b(?:drew|draws|got|gets|gave|gives|passed|passes|to|from)\b|->|→", re.IGNORECASE)


class Sections:
    """Reads each section, and notes in `places` the line that each field came from."""

    def __init__(self, players: Players) -> None:
        self.players = players
        self.places: dict[Field, str] = {}

    def tasks(self, lines: list[Line], mission: Mission | None) -> tuple[Task, ...]:
        tasks: list[Task] = []
        owner, above = None, None
        for line in map(self.players.labelled, lines):
            with line.blamed():
                if line.label is not None:
                    owner, above = None if line.label == OPEN else self._task_owner(line), line
                typed = read_tasks(line.text)
                if line.label is None and owner is not None and above and above.text:
                    name = self.players.names[owner]
                    cause = f"{excerpt(line.text)} could be {name}'s, or have no owner yet."
                    raise BadInput(cause, hint=f"Begin the line with '{name}:' or 'open:'.")
            for task in typed:
                self.places["tasks", len(tasks)] = line.place
                tasks.append(task._replace(owner=owner))
        _check_loose_digits(lines, tasks, mission)
        return tuple(tasks)

    def _task_owner(self, line: Line) -> int:
        assert line.label is not None
        if self.players.find(line.label) is None and self.players.find(line.text) is not None:
            raise BadInput("The owner comes first.", hint=f"Write: {line.text}: {line.label}")
        return self.players.owner(line)

    def roles(self, lines: list[Line]) -> dict[str, int]:
        roles: dict[str, int] = {}
        for label, line in (pair for typed in lines for pair in _role_lines(typed)):
            role = read_literal(label) or label.lower()
            if role in roles:
                raise line.fault(f"The role {excerpt(role)} is given twice.", "Keep one of them.")
            if self.players.find(line.text) is not None or not (is_nothing(line.text) or line.text == OPEN):
                with line.blamed():
                    roles[role] = self.players.seat(line.text)
                self.places["roles", role] = line.place
        return roles

    def distress(self, lines: list[Line]) -> Pass | None:
        if all(is_nothing(line.text) or line.text.lower() == "no" for line in lines):
            return None
        first = lines[0]
        whole = first.text if first.label is None else f"{first.label}: {first.text}"
        found = re.match(r"(?i)(?:to the |nach )?(left|right|links|rechts)\b[\s,;:]*", whole)
        if not found:
            hint = "Write 'left' or 'right', then the card that each player passed."
            raise first.fault("The distress signal has no direction.", hint)
        rows = [split_label(whole[found.end() :], first.place), *lines[1:]]
        return Pass(_DIRECTIONS[found[1].lower()], self.one_each(rows, ("distress", "cards")) or ())

    def one_each(self, lines: list[Line], field: Field) -> tuple[Card, ...] | None:
        """A card for each seat: by name, or else in the order of the hands."""
        cards: dict[int, Card] = {}
        for line in map(self.players.labelled, lines):
            with line.blamed():
                named = None if line.label is None else self.players.owner(line)
                if _HANDING_ON.search(line.text):
                    hint = "Give only the card that left each player's hand, as in 'North: P2'."
                    raise BadInput(f"{excerpt(line.text)} says more than a card.", hint=hint)
                for card in read_named_cards(line.text):
                    seat = len(cards) if named is None else named
                    if seat in cards:
                        raise BadInput(
                            f"{self.players.names[seat]} has two cards here.", hint="Give one each."
                        )
                    cards[seat] = card
                    self.places[(*field, seat)] = line.place
        if cards and (without := [name for seat, name in enumerate(self.players.names) if seat not in cards]):
            raise lines[-1].fault(f"There is no card for {without[0]}.", "Give one for each player.")
        return tuple(card for _, card in sorted(cards.items())) or None

    def radio(self, lines: list[Line]) -> tuple[Signal, ...]:
        signals: list[Signal] = []
        for line in map(self.players.labelled, lines):
            with line.blamed():
                seat = None if line.label is None else self.players.owner(line)
                if not is_nothing(line.text):
                    self.places["radio", len(signals)] = line.place
                    signals.append(_signal(seat, line.text))
        return tuple(signals)

    def played(self, lines: list[Line]) -> dict[Card, int]:
        played: dict[Card, int] = {}
        for line in map(self.players.labelled, lines):
            with line.blamed():
                if line.label is None:
                    raise BadInput("This names no player.", hint="Write it like this: played: West G8")
                seat = self.players.owner(line)
                for card in read_named_cards(line.text):
                    if played.setdefault(card, seat) != seat:
                        raise BadInput(f"Two players are said to have played {card}.", hint="Keep one.")
                    self.places["played", card.name] = line.place
        return played

    def tricks(self, lines: list[Line]) -> tuple[RecordedTrick, ...]:
        tricks: list[RecordedTrick] = []
        for line in lines:
            with line.blamed():
                for part in self._tricks_on(line):
                    self.places["tricks", len(tricks)] = line.place
                    if (trick := self.trick(part, len(tricks) + 1)).cards:
                        tricks.append(trick)
        return tuple(tricks)

    def _tricks_on(self, line: Line) -> list[Line]:
        """A line is one trick, unless semicolons or bars divide it into whole ones."""
        parts = [part for part in map(trimmed, re.split(r"[;|]", line.text)) if part]
        seats = len(self.players.names)
        if len(parts) > 1 and all(are_cards(re.sub("[{}]", " ", part), seats) for part in parts[:-1]):
            texts = parts if not _WON_BY.search(line.text) else [line.text]
            return [line._replace(text=texts[0]), *(Line(line.place, None, text) for text in texts[1:])]
        return [line]

    def trick(self, line: Line, number: int) -> RecordedTrick:
        """One trick, perhaps with its number and leader before it and its winner after it."""
        if line.label is None or self.players.find(line.label) is None or _is_numbered(line, self.players):
            whole = line.text if line.label is None else f"{line.label}: {line.text}"
            if found := _TRICK_NUMBER.match(whole):
                if int(found[1] or found[2]) != number and trimmed(whole[found.end() :]):
                    cause = f"This is numbered {found[1] or found[2]}, but it is trick {number}."
                    raise BadInput(cause, hint="For a trick that nobody remembers, write a ? for each card.")
                whole = trimmed(whole[found.end() :])
            line = split_label(whole, line.place)
            if line.label and _WON_BY.search(line.label):
                line = Line(line.place, None, whole)
        line = self.players.labelled(line)
        leader = None if line.label is None else self.players.owner(line)
        text, *winner = _WON_BY.split(line.text, maxsplit=1)
        text = trimmed(text)
        if winner and text.endswith("("):
            text, winner = trimmed(text[:-1]), [winner[0].removesuffix(")")]
        self._refuse_names(text)
        ordered = not (text.startswith("{") and text.endswith("}"))
        inner = text if ordered else text[1:-1]
        if "{" in inner or "}" in inner:
            hint = "Write a whole trick in one pair, on a line of its own: {G1 G4 G8 G9} won by North"
            raise BadInput(f"The braces in {excerpt(text)} do not enclose one trick.", hint=hint)
        won_by = self.players.seat(winner[0]) if winner else None
        return RecordedTrick(tuple(read_cards(inner)), ordered, leader, won_by)

    def _refuse_names(self, text: str) -> None:
        """A name among a trick's cards, as in "G9 G1 G4 G8 (North)", could be its leader or its winner."""
        if are_cards(re.sub("[{}]", " ", text)):
            return
        for word in re.findall(r"[^\W\d_]{2,}", text[:200]):
            if not is_suit(word) and (seat := self.players.find(word)) is not None:
                name = self.players.names[seat]
                hint = f"Put '{name}:' before a trick for its leader, or 'won by {name}' after it."
                raise BadInput(f"The name {name} stands among this trick's cards.", hint=hint)


def _is_numbered(line: Line, players: Players) -> bool:
    """Whether the label is a trick's number. Seats without names are not called by bare numbers here."""
    return bool(line.label and line.label.isdigit() and line.label not in players.names)


def _role_lines(line: Line) -> Iterator[tuple[str, Line]]:
    """`chosen: East`, or `first North, last East`."""
    if line.label is not None:
        yield line.label, line
    elif not is_nothing(line.text):
        for part in filter(None, map(trimmed, re.split("[,;]", line.text))):
            role, *name = re.split(r"[\s=]+", part, maxsplit=1)
            if not name:
                raise line.fault(f"{excerpt(part)} is not a role and a name.", "Write: chosen: East")
            yield role, line._replace(text=name[0])


def _signal(seat: int | None, text: str) -> Signal:
    found = _SIGNAL.fullmatch(text) if len(text) < 200 else None
    cards = read_named_cards(found["card"]) if found else []
    trick = int(found["trick"]) + (found["when"].lower() == "after") if found else 0
    if seat is None or not found or len(cards) != 1 or not 1 <= trick <= 13:
        hint = "Write it like this: North: B8 lowest before trick 1"
        raise BadInput(f"{excerpt(text)} is not a radio signal.", hint=hint)
    return Signal(seat, trick, cards[0], _POSITIONS.get((found["position"] or "").casefold()))


def _check_loose_digits(lines: list[Line], tasks: list[Task], mission: Mission | None) -> None:
    """Refuse "G4 1" where the 1 could be a token as well as green 1."""
    if any(task.token for task in tasks) or (mission and not any(map(str.isdigit, mission.tokens))):
        return
    loose = [(digit, line) for line in lines for digit in loose_digits(line.text)]
    if loose and sorted(digit for digit, _ in loose) == list("12345"[: len(loose)]):
        digit, line = loose[0]
        raise line.fault(
            f"In {excerpt(line.text)}, the {digit} could be a token or another task card.",
            f"Write a token in brackets, as in G4({digit}), and a card with its colour, as in G4 G{digit}.",
        )
