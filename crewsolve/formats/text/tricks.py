"""The tricks of a typed record: a trick or a card a line, with or without who played, led and won."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from crewsolve.formats.text.cards import Cards, only_cards
from crewsolve.formats.text.findings import Findings, Statement
from crewsolve.formats.text.lines import Line, excerpt
from crewsolve.formats.text.names import Players
from crewsolve.formats.text.vocabulary import Kind, number_in
from crewsolve.formats.text.words import (
    BRACKETS,
    PUNCTUATION,
    Word,
    Words,
    before_first,
    bracketed,
    has,
    kind_at,
    named_cards,
    only,
    raise_mistyped,
    split,
    without,
)
from crewsolve.model.cards import SUIT_CARDS, Card
from crewsolve.records.record import RecordedTrick
from crewsolve.support.errors import BadInput

_QUESTION = re.compile(r"(?i)\b(?:what|which)\b.{0,20}\b(?:should|must|now|next|to play)\b.*\?")
_ITEMS = (Kind.ITEM, Kind.NUMBER, Kind.TOKEN)
_PLAYING = (Kind.PLAYS, Kind.LEADS, Kind.LED_BY)
_REMARKING = (Kind.ASIDE, Kind.HOLDS, Kind.MUST_WIN)
_TALKING = (
    Kind.OTHER,
    Kind.TASKS,
    Kind.DONE,
    Kind.LOST,
    Kind.TAKES,
    Kind.GETS,
    Kind.WINS,
    Kind.GIVES,
    *_REMARKING,
)


@dataclass
class TypedTrick:
    line: Line
    statement: int  # The number of the one that began it.
    cards: Cards = field(default_factory=list)
    ordered: bool = True
    leader: int | None = None
    winner: int | None = None
    is_closed: bool = False


class TrickReader:
    def __init__(self, players: Players, findings: Findings, *, earlier: int = 0) -> None:
        self.players, self.findings = players, findings
        self.tricks: list[TypedTrick] = []
        self.played_by: dict[Card, int] = {}
        self.columns: list[int] = []  # The seats, where a heading says in which order each trick is given.
        self.by_seat = False  # A heading says that tricks are in the order of the seats.
        self.first_number = 1 + earlier
        self.starts_at = 1 + earlier
        self._may_start_late = not earlier
        self._unordered = self._has_letter_labels = False
        self._number: int | None = None  # Said of the next trick.
        self._leader: int | None = None  # Likewise.

    def read(self, statements: Sequence[Statement]) -> tuple[RecordedTrick, ...]:
        for statement in statements:
            count = len(self.tricks)
            before = len(self.findings.faults)
            with self.findings.at(statement.line):
                for words in self._pieces(statement.words):
                    self._add(statement._replace(words=words))
            if len(self.findings.faults) > before and len(self.tricks) == count and self._number is not None:
                self.tricks.append(TypedTrick(statement.line, statement.number, is_closed=True))
                self._number = None  # It keeps the numbers of the later tricks right.
        self._drop_the_card_asked_for(statements)
        self.findings.places |= {
            ("tricks", index): trick.line.place for index, trick in enumerate(self.tricks)
        }
        return tuple(
            RecordedTrick(tuple(each.cards), each.ordered, each.leader, each.winner) for each in self.tricks
        )

    def _drop_the_card_asked_for(self, statements: Sequence[Statement]) -> None:
        """A last ? is no forgotten card where a question follows, such as "What should Anna play?"."""
        cards = self.tricks[-1].cards if self.tricks else []
        asked = [each for each in statements if _QUESTION.search(each.line.text)]
        if asked and any(cards) and cards[-1] is None and asked[-1].number >= self.tricks[-1].statement:
            while cards[-1] is None:
                cards.pop()
            self.findings.note(self.tricks[-1].line, "The last ? is taken as a card still to be played.")

    @property
    def _open(self) -> TypedTrick | None:
        last = self.tricks[-1] if self.tricks else None
        return last if last and not last.is_closed and len(last.cards) < len(self.players) else None

    def _pieces(self, words: list[Word]) -> Iterator[list[Word]]:
        """A line may hold several tricks: numbered, divided, or just one after the other."""
        seats, piece = len(self.players), list[Word]()
        fresh = len(set(named_cards(words))) + sum(word.kind is Kind.CARD and not word.card for word in words)
        for index, word in enumerate(words):
            count = len(only(piece, Kind.CARD))
            rest = words[index:]
            is_number = word.kind is Kind.TRICK or (word.kind in _ITEMS and count >= seats)
            is_divider = word.kind in (Kind.BREAK, Kind.SLASH, Kind.BRACE) or (
                fresh >= 2 * seats and word.kind is Kind.CARD
            )
            if (
                count
                and has(rest, Kind.CARD)
                and (is_number or (is_divider and count >= seats and not has(rest, Kind.OTHER)))
            ):
                # With a name to each card, the last one before this card belongs to it.
                named = len(only(piece, Kind.NAME)) > seats and word.kind is Kind.CARD
                cut = (
                    max(at for at, each in enumerate(piece) if each.kind is Kind.NAME)
                    if named
                    else len(piece)
                )
                yield piece[:cut]
                piece = piece[cut:]
            piece.append(word)
        yield piece

    def _add(self, statement: Statement) -> None:
        words = without(statement.words, Kind.COMMANDER, Kind.TRICKS) if statement.words else []
        words = self._less_number(self._with_number(words))
        if not has(words, Kind.CARD, Kind.MISTYPED) and not (self._open and self._is_bare_rank(words)):
            if self._add_prose(statement, words):
                self.findings.used.add(statement.number)
            return
        if not has(words, Kind.OTHER) or has(words[:3], Kind.CARD, Kind.MISTYPED):
            raise_mistyped(words)
        if not has(words, *_TALKING[1:], Kind.NAME) and len(only(words, Kind.OTHER)) <= 1:
            only_cards(before_first(words, Kind.BRACKET))
            self.players.refuse_stranger(words)
        plays = self._plays(words)
        skipped = [
            word.text
            for word in only(words, Kind.CARD)
            if word.card and word.start not in {play.start for play in plays}
        ]
        if plays:
            self._add_plays(statement, words, plays)
        if plays or not has(words, Kind.ASIDE, Kind.TRICK):
            self._add_claims(words, plays)
        if fresh := [
            word for word in only(words, Kind.CARD) if word.text in skipped and word.card not in self._played
        ]:
            self.findings.note(
                statement.line, f"{excerpt(fresh[0].text)} is taken as a remark, not as a card played."
            )

    @property
    def _played(self) -> set[Card | None]:
        return {card for trick in self.tricks for card in trick.cards if card}

    def _with_number(self, words: list[Word]) -> list[Word]:
        """Any label with the number that is due is the trick's: "Hand 2:", or R2 before a whole trick."""
        due, label = self.first_number + len(self.tricks), before_first(words, Kind.COLON)
        kinds = [word.kind for word in label]
        if kinds in ([Kind.OTHER], [Kind.OTHER, Kind.NUMBER]) and number_in(label[-1].text) == due:
            return [label[-1]._replace(kind=Kind.TRICK), *words[len(label) :]]
        if words and words[0].text.lower() in (f"r{due}", f"t{due}"):
            self._has_letter_labels |= len(set(named_cards(words[1:]))) == len(self.players) and due == 1
            if self._has_letter_labels:
                return [Word(Kind.TRICK, words[0].text, words[0].start), *words[1:]]
        return words

    def _less_number(self, words: list[Word]) -> list[Word]:
        """Take the trick's number from the start of the words."""
        start = next(
            (index for index, word in enumerate(words) if word.kind not in (*PUNCTUATION, Kind.OVER)),
            len(words),
        )
        first = words[start] if start < len(words) else None
        if not first:
            return []
        is_seat = (
            first.kind is Kind.NAME
            and first.text.strip("| ").isdigit()
            and first.name != first.text.strip("| ")
        )
        is_item = first.kind in _ITEMS or is_seat
        if first.kind is Kind.TRICK or (
            is_item and (has(words, Kind.CARD) or len(without(words, *PUNCTUATION)) == 1)
        ):
            number, count = number_in(first.text), len(only(words, Kind.CARD))
            is_current = number == self.first_number + len(self.tricks) - 1
            if (is_item and count == 1 and self.tricks) or (is_current and self._open):
                return words[start + 1 :]  # It counts the cards, or stands before each of them.
            is_past = number is not None and number < self.first_number + len(self.tricks)
            if (
                is_past
                and (not count or has(words, *_TALKING, Kind.PLAYS))
                and self._played.issuperset(named_cards(words))
            ):
                return words[start + 1 :] if is_current else words[start:]
            self._number = number
            if self.tricks and (count or not has(words, Kind.OTHER)):
                self.tricks[-1].is_closed = True
            return words[start + 1 :] or words[start : start + 1]
        return words[start:]

    def _is_bare_rank(self, words: Words) -> bool:
        return [word.kind for word in without(words, *PUNCTUATION, Kind.PLAYS)][:2] == [
            Kind.NAME,
            Kind.NUMBER,
        ]

    def _add_prose(self, statement: Statement, words: list[Word]) -> bool:
        names = [word.name for word in only(words, Kind.NAME)]
        if (
            not self.tricks
            and len(set(names)) == len(names) == len(self.players)
            and not has(words, Kind.TRICK)
        ):
            self.columns = list(map(self.players.seat, names))
            return True
        if not names and (has(words, Kind.UNORDERED) or "seat order" in statement.line.text.lower()):
            self._unordered |= has(words, Kind.UNORDERED)
            self.by_seat |= not has(words, Kind.UNORDERED)
            return True
        is_about_earlier = any(
            number_in(word.text) not in (None, self.first_number + len(self.tricks) - 1)
            for word in only(words, Kind.TRICK)
        )
        if names and not has(words, Kind.ASIDE, Kind.NO) and not is_about_earlier:
            return self._add_claims(words, [])
        return not has(words, Kind.OTHER, Kind.NAME, Kind.NUMBER)

    def _plays(self, words: list[Word]) -> list[Word]:
        """The cards among the words that are played now. Others are only spoken of."""
        seats, played = len(self.players), self._played
        so_far = list(self._open.cards) if self._open else []
        is_prose = has(words, *_TALKING) or (has(words, Kind.PLAYS) and self._number is None and not so_far)
        is_sure = self._number is not None or len(set(named_cards(words)) - played) >= seats
        plays: list[Word] = []
        for run, is_inside in bracketed(words):
            if is_inside and has(run, *_TALKING, Kind.NO) and not has(run, Kind.PLAYS):
                continue
            is_remark = False
            for part in split(run, Kind.COMMA, Kind.BREAK, Kind.DASH):
                for index, word in enumerate(part):
                    cards = [*so_far, *(play.card for play in plays)]
                    lead = part[:index]
                    word = (
                        _with_led_suit(word, lead, part[index + 1 :], cards) if len(cards) < seats else word
                    )
                    if word.kind is not Kind.CARD:
                        continue
                    verbs = only(lead, *_REMARKING, *_PLAYING)
                    goes_on = is_remark and not cards and not without(lead, Kind.CARD)  # "had B6, B9 and R4"
                    is_remark = goes_on or has(lead, Kind.ASIDE) or has(verbs[-1:], *_REMARKING)
                    is_listed = kind_at(lead, index - 1) in (
                        None,
                        Kind.CARD,
                        Kind.NAME,
                        Kind.COLON,
                        Kind.BRACE,
                    )
                    is_repeated = word.card is not None and word.card in (*played, *cards)
                    may_begin = (
                        is_sure
                        or has(lead, *_PLAYING)
                        or not has(part, *_TALKING)
                        or kind_at(part, index + 1) is Kind.CARD
                    )
                    if not is_prose and not (is_inside and is_repeated):
                        plays.append(word)
                    elif is_remark or (not cards and not may_begin) or (not word.card and not is_listed):
                        continue
                    elif (
                        len(cards) < seats
                        and (
                            not is_repeated
                            or (word.card not in cards and is_listed and (bool(plays) or is_sure))
                        )
                    ) or (
                        not is_repeated and (has(lead, *_PLAYING) or (is_listed and not has(part, *_TALKING)))
                    ):
                        plays.append(word)
        return plays

    def _add_plays(self, statement: Statement, words: list[Word], plays: list[Word]) -> None:
        seats = len(self.players)
        players = self._players_of(words, plays)
        if len(plays) == 1 and not players and statement.line.speaker and len(words) <= 2:
            players = {plays[0].start: self.players.seat(statement.line.speaker)}
        is_by_card = len(plays) == 1 or len(players) > 1 or (bool(self._open) and has(words, Kind.PLAYS))
        is_whole = has(words, Kind.BRACE, Kind.UNORDERED) or (
            len(plays) >= seats and not (is_by_card and has(words, Kind.PLAYS))
        )
        is_same_line = bool(self._open and self._open.line is statement.line)
        if self._open and (
            is_whole
            or not (
                is_by_card or is_same_line or (len(self._open.cards) == 1 and self._open.leader is not None)
            )
        ):
            self._open.is_closed = True
        braces = [word.kind for word in words if word.kind in (Kind.BRACE, Kind.END_BRACE) or word in plays]
        if has(words, Kind.BRACE, Kind.END_BRACE) and braces != [
            Kind.BRACE,
            *[Kind.CARD] * len(plays),
            Kind.END_BRACE,
        ]:
            hint = "Write a whole trick in one pair, on a line of its own: {G1 G4 G8 G9} won by North"
            raise BadInput(
                f"The braces in {excerpt(statement.line.text)} do not enclose one trick.", hint=hint
            )
        trick = self._open or self._begin(statement)
        trick.ordered &= not (self._unordered or has(words, Kind.BRACE, Kind.UNORDERED))
        for place, play in enumerate(plays):
            if is_by_card and len(trick.cards) == seats and play.start in players:
                trick = self._begin(statement)
            seat = players.get(play.start)
            if seat is None and len(plays) == seats == len(self.columns) and not players:
                seat = self.columns[place]
            elif seat is not None and not is_by_card and not trick.cards:
                trick.leader, seat = seat, None
            if play.card and seat is not None:
                self.played_by.setdefault(play.card, seat)
                self.findings.places["played", play.card.name] = statement.line.place
            trick.cards.append(play.card)

    def _begin(self, statement: Statement) -> TypedTrick:
        number, self._number = self._number, None
        if number and not self.tricks and self._may_start_late:
            self.first_number = self.starts_at = number
        expected = self.first_number + len(self.tricks)
        self.tricks.append(TypedTrick(statement.line, statement.number, leader=self._leader))
        self._leader = None
        if number not in (None, expected):
            self.first_number += (number or 0) - expected
            hint = "For a trick that nobody remembers, write a ? for each card."
            self.findings.fault(
                statement.line, f"This is numbered {number}, but it is trick {expected}.", hint
            )
        return self.tricks[-1]

    def _players_of(self, words: list[Word], plays: list[Word]) -> dict[int, int]:
        """The seat named for each play, by the play's position. Names stand before all or after all."""
        kept = without(words, *PUNCTUATION, Kind.BRACE, Kind.END_BRACE)
        starts = [play.start for play in plays]
        marks = [
            (index, word) for index, word in enumerate(kept) if word.kind is Kind.NAME or word.start in starts
        ]
        followed = {
            word.start: kept[index + 1]
            for index, word in marks
            if word.start in starts
            and kind_at(kept, index + 1) is Kind.NAME
            and kind_at(kept, index + 2) is not Kind.WINS
        }
        first = next(index for index, word in marks if word.start in starts)
        if (
            not has(kept[:first], Kind.NAME)
            and len(followed) >= min(2, len(plays))
            and (len(plays) > 1 or len(kept) == 2)
        ):
            return {start: self.players.seat(name.name) for start, name in followed.items()}
        players: dict[int, int] = {}
        name = None
        for index, word in marks:
            if kind_at(kept, index - 1) is Kind.FROM and index > 1 and kept[index - 2].start in starts:
                if word.kind is Kind.NAME:  # "P1 from Cleo"
                    players[kept[index - 2].start] = self.players.seat(word.name)
            elif word.start in starts:
                players |= {word.start: self.players.seat(name.name)} if name else {}
                name = None
            elif _role_of(kept, index) is None or _wins_with(kept, index, starts):
                is_object = name is not None and kind_at(kept, index - 1) in (Kind.OTHER, Kind.PLAYS, Kind.TO)
                name = name if is_object else word
        return players

    def _add_claims(self, words: list[Word], plays: list[Word]) -> bool:
        """Take who is said to lead and to win, and return whether anyone is."""
        kept = without(words, *PUNCTUATION, Kind.END_BRACE)
        last_play = max((index for index, word in enumerate(kept) if word in plays), default=None)
        trick = self.tricks[-1] if self.tricks else None
        is_full = bool(trick and len(trick.cards) >= len(self.players)) and self._number is None
        said = False
        for index, word in enumerate(kept):
            if word.kind is not Kind.NAME or has(kept[max(index - 2, 0) : index], Kind.ASIDE, Kind.NO):
                continue
            role, seat = _role_of(kept, index), self.players.seat(word.name)
            is_trailing = last_play == index - 1 and not has(
                kept[index + 1 : index + 2],
                Kind.OTHER,
                Kind.POSITION,
                *_REMARKING,
                *_PLAYING,
                Kind.TASKS,
                Kind.CARD,
                Kind.LOST,
                Kind.NO,
            )
            is_own = is_trailing and bool(plays) and self.played_by.get(plays[-1].card or Card.P1) == seat
            if (
                role is Kind.LEADS
                and (last_play is None or index > last_play)
                and (not plays or word is not kept[-2:][0] or "leads" in words[-1].text)
            ):
                self._leader = seat if not self._open else self._leader
            elif role is Kind.LEADS and trick:
                trick.leader = seat
            elif (
                trick
                and trick.winner is None
                and (role is Kind.WINS or (role is None and is_trailing and not is_own))
            ):
                if is_full or (
                    plays and len(plays) > 1 and role is Kind.WINS and not has(words, Kind.PLAYS, Kind.LEADS)
                ):
                    trick.winner = seat
            else:
                continue
            said = True
        return said


def _role_of(words: Words, index: int) -> Kind | None:
    """Whether the name is said to lead or to win, in words that have no punctuation."""
    before, after = kind_at(words, index - 1), kind_at(words, index + 1)
    if (
        before is Kind.WON_BY
        or after is Kind.WINS
        or (before is Kind.WINS and kind_at(words, index - 2) is not Kind.NAME)
    ):
        return Kind.WINS
    takes_trick = after is Kind.TAKES and not has(words[index + 2 : index + 3], Kind.OTHER)
    is_pointed_at = before is Kind.TO and after is not Kind.CARD and not words[index - 1].text.isalpha()
    if takes_trick or is_pointed_at or (after is Kind.WON_BY and kind_at(words, index + 2) is not Kind.NAME):
        return Kind.WINS
    is_before_cards = kind_at(words, index + 2) is Kind.CARD or (before is Kind.LED_BY and after is Kind.CARD)
    return Kind.LEADS if (before is Kind.LED_BY or after is Kind.LEADS) and not is_before_cards else None


def _wins_with(words: Words, index: int, starts: list[int]) -> bool:
    """Whether the name is that of "Dan wins with R2", a play too, and not of "Dan won: G9 G1 ..."."""
    cards = [word.start in starts for word in words[index + 2 : index + 4]]
    return (
        kind_at(words, index + 1) in (Kind.WINS, Kind.TAKES) and cards[:1] == [True] and cards[1:] != [True]
    )


def _with_led_suit(word: Word, before: Words, after: Words, trick: Cards) -> Word:
    """The 4 of "Ben followed with the 4", as a card, if the trick has only one suit so far."""
    suits = {card.suit for card in trick if card}
    rank = number_in(word.text) if word.kind is Kind.NUMBER else None
    follows = kind_at(before, len(before) - 1) in (Kind.NAME, Kind.PLAYS, Kind.COLON, Kind.WINS, Kind.TAKES)
    if not rank or len(suits) != 1 or not follows or kind_at(after, 0) in (Kind.OTHER, Kind.TASKS):
        return word
    card = next((card for card in SUIT_CARDS[suits.pop()] if card.rank == rank), None)
    return word._replace(kind=Kind.CARD, card=card) if card else word


def read_played(statements: Sequence[Statement], players: Players, findings: Findings) -> dict[Card, int]:
    """Who played cards whose place in a trick is not known: "played: West G8"."""
    played: dict[Card, int] = {}
    for statement in statements:
        with findings.at(statement.line):
            raise_mistyped(statement.words)
            seat = None
            for word in without(statement.words, *BRACKETS):
                seat = players.seat(word.name) if word.kind is Kind.NAME else seat
                if word.card and seat is None:
                    raise BadInput("This names no player.", hint="Write it like this: played: West G8")
                if word.card and seat is not None:
                    if played.setdefault(word.card, seat) != seat:
                        raise BadInput(f"Two players are said to have played {word.text}.", hint="Keep one.")
                    findings.places["played", word.card.name] = statement.line.place
    return played
