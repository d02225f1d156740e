"""The tasks of a typed record: each card is bound to the name and the token beside it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from crewsolve.formats.text.cards import only_cards
from crewsolve.formats.text.findings import Findings, Statement
from crewsolve.formats.text.lines import Line, excerpt
from crewsolve.formats.text.names import Players
from crewsolve.formats.text.vocabulary import Kind, number_in, token_of
from crewsolve.formats.text.words import (
    DIVIDERS,
    PUNCTUATION,
    Word,
    Words,
    before_first,
    has,
    kind_at,
    only,
    outside_brackets,
    raise_mistyped,
    split,
    without,
)
from crewsolve.model.mission import Mission
from crewsolve.model.tasks import Task, Token
from crewsolve.support.errors import BadInput

_NUMBERS = [token for token in Token if token.isdigit()]
_IN_ORDER = re.compile(
    r"(?i)\bin (?:this |that |the following |strict |exact )*order\b"
    r"(?! (?:of )?(?:pick|draft|they|we|tak|cho))|[0-9][^\W\d]* first,? (?:and )?then\b"
)
_CHANGE = re.compile(r"(?i)swap|switch|exchang|\bmoved?\b|tausch")
_AS_LAID_OUT = re.compile(
    r"(?i)laid out|original|initial|at first|as (?:drawn|dealt)|before (?:the |any |we )"
)


@dataclass
class _TypedTask:
    line: Line
    word: Word
    owner: int | None = None
    token: Token | None = None
    item: int | None = None  # Its number in a list, which may be a token or only a count.
    is_open: bool = False  # It is said to have no owner.


class TaskReader:
    def __init__(self, players: Players, mission: Mission | None, findings: Findings) -> None:
        self.players, self.mission, self.findings = players, mission, findings
        self.face_down: list[Token | None] = []
        self._tasks: list[_TypedTask] = []
        self._above: int | None = None  # The owner that a line without cards named.
        self._decided: int | None = None  # Who gets all the tasks.
        self._is_open = self._is_in_order = self._is_as_laid_out = False
        self._last: tuple[Line, int | None] | None = None  # The last statement with cards, and its owner.
        self._unnamed: list[list[_TypedTask]] = []  # The tasks of each line that names nobody.

    def read(self, statements: Sequence[Statement], *, is_played: bool = False) -> tuple[Task, ...]:
        for statement in statements:
            self._is_as_laid_out |= not self._tasks and bool(_AS_LAID_OUT.search(statement.line.text))
            self._is_in_order |= bool(_IN_ORDER.search(statement.line.text))
            with self.findings.at(statement.line):
                if self._tasks and self._changes_tokens(statement):
                    self.findings.used.add(statement.number)
                elif self._is_remark(statement.words):
                    self.findings.note(statement.line, f"{excerpt(statement.text)} is taken as a remark.")
                elif has(statement.words, Kind.CARD, Kind.MISTYPED):
                    self._add(statement)
                elif self._add_prose(statement):
                    self.findings.used.add(statement.number)
        for task in self._tasks:
            task.owner = self._decided if task.owner is None else task.owner
        self._settle_lone_ranks()
        self._settle_items()
        self._settle_unnamed(is_played)
        self.face_down = [task.token for task in self._tasks if not task.word.card]
        face_up = [(task, task.word.card) for task in self._tasks if task.word.card]
        self.findings.places |= {("tasks", index): task.line.place for index, (task, _) in enumerate(face_up)}
        return tuple(Task(card, task.owner, task.token) for task, card in face_up)

    def _is_remark(self, words: Words) -> bool:
        """Whether a sentence only speaks of tasks that have their owners: "Nobody wanted the Y9"."""
        owned = {task.word.card for task in self._tasks if task.owner is not None}
        cards = {word.card for word in only(words, Kind.CARD)}
        is_news = has(words, Kind.GIVES, Kind.GETS, Kind.TAKES, Kind.TO, Kind.FROM, Kind.TOKEN, Kind.NUMBER)
        return bool(cards) and cards <= owned and has(words, Kind.NO, Kind.HANDS, Kind.ASIDE) and not is_news

    def _changes_tokens(self, statement: Statement) -> bool:
        """Take "we swapped the tokens of G4 and P8". It applies to tasks that were given as laid out."""
        words, text = statement.words, statement.line.text
        cards = [word.card for word in only(words, Kind.CARD)]
        changed = [task for task in self._tasks if task.word.card in cards]
        is_change = self.mission and self.mission.token_change and _CHANGE.search(statement.text)
        if not is_change or not (len(changed) == len(cards) <= 2) or words[-1].kind is Kind.COLON:
            return False
        if not self._is_as_laid_out:
            self.findings.note(statement.line, "The tokens are taken to be given as they were after this.")
            return True
        named = {token_of(word.text) for word in only(words, Kind.NUMBER, Kind.TOKEN)}
        changed += [
            task for task in self._tasks if task.token and task.token in named and task not in changed
        ]
        if len(changed) != 2:
            hint = "Give each task with the token that it had in the end."
            raise BadInput(f"It is not clear which tokens {excerpt(text)} changes.", hint=hint)
        changed[0].token, changed[1].token = changed[1].token, changed[0].token
        return True

    def _add_prose(self, statement: Statement) -> bool:
        words, names = statement.words, only(statement.words, Kind.NAME)
        kinds = {word.kind for word in without(words, *PUNCTUATION, Kind.COMMANDER)}
        unowned = [task for task in self._tasks if task.owner is None]
        is_decision = has(words, Kind.TAKES, Kind.GETS, Kind.GIVES, Kind.TO, Kind.ROLES) and not has(
            words, Kind.NO
        )
        if not names:
            if kinds == {Kind.TOKEN} and self._tasks and not self._tasks[-1].token:
                self._tasks[-1].token = self._token(only(words, Kind.TOKEN)[0])
            elif kinds <= {Kind.NO} and self._above is None:
                self._unnamed.append([])
            elif has(words, Kind.OPEN, Kind.TASKS):
                self._above, self._is_open, self._last = None, has(words, Kind.OPEN), None
            return not has(words, Kind.OTHER, Kind.NUMBER)
        seat = self.players.seat(names[-1].name)
        if (
            is_decision
            and unowned
            and (has(words, Kind.ALL) or words[0].text.lower() == "owner" or self._is_decision)
        ):
            for task in unowned:
                task.owner = seat
        elif len(names) == 1 and (
            (kinds == {Kind.NAME} and not has(words, Kind.DASH)) or words[-1].kind is Kind.COLON
        ):
            self._above, self._is_open = seat, False
        elif is_decision and not self._tasks and (has(words, Kind.ALL) or self._is_decision):
            self._decided = seat
        else:
            return kinds <= {Kind.NAME, Kind.NO, Kind.TASKS, Kind.HOLDS, Kind.GETS}
        return True

    @property
    def _is_decision(self) -> bool:
        return bool(self.mission and self.mission.owners == "decision")

    def _add(self, statement: Statement) -> None:
        line, words = statement.line, self._with_players(statement.words)
        words = [word._replace(kind=Kind.TO) if word.kind is Kind.WON_BY else word for word in words]
        raise_mistyped(words)
        self._refuse_strangers(words)
        tasks = {word: _TypedTask(line, word, is_open=self._is_open) for word in only(words, Kind.CARD)}
        if has(words, Kind.OPEN) and not has(words, Kind.NAME):
            self._above, self._is_open = None, True
        self._bind_tokens(words, tasks)
        if has(words, Kind.NAME):
            self._bind_owners(words, tasks)
            self._above, self._is_open = None, False
        else:
            owner = self._unnamed_owner(statement)
            for task in tasks.values():
                task.owner, task.is_open = owner, self._is_open
            if owner is None and not self._is_open:
                self._unnamed.append(list(tasks.values()))
        if has(words, Kind.BEFORE, Kind.AFTER) and not self.mission and not has(words, Kind.TOKEN):
            raise BadInput(
                "The order of these tasks is not clear.", hint="Use tokens: G4(>) P8(>>), or G4(1)."
            )
        for task in tasks.values():
            self._merge(task, is_moved=has(words, Kind.GIVES, Kind.GETS, Kind.TO, Kind.FROM))
        self._last = line, list(tasks.values())[-1].owner

    def _with_players(self, words: Words) -> list[Word]:
        """Where players are called P1 to P4, such a word is a player if it begins each part."""
        if (
            has(words, Kind.NAME, Kind.OPEN)
            or self._is_open
            or self._above is not None
            or not any(word.name for word in words)
        ):
            return list(words)
        parts = [only(part, Kind.CARD, Kind.NUMBER) for part in split(words, Kind.COMMA, Kind.BREAK)]
        owners = [part[0] for part in parts if len(part) > 1 and part[0].name]
        if len(owners) < len(parts) or any(word.name for part in parts for word in part[1:]):
            doubtful = next(word for word in words if word.name)
            cause = f"{doubtful.text} could be a player or a card."
            raise BadInput(
                cause, hint=f"Put a colon after the owner, as in '{doubtful.text}: G4', or 'open:' first."
            )
        return [word._replace(kind=Kind.NAME, card=None) if word in owners else word for word in words]

    def _refuse_strangers(self, words: Words) -> None:
        """An unknown word where an owner would stand may be a mistyped name, whose task would go astray."""
        for part in split(words, Kind.COMMA, Kind.BREAK):
            if has(part, Kind.NAME) or not has(part, Kind.CARD):
                continue
            self.players.refuse_stranger(part)
            for word in only(part, Kind.OTHER, Kind.ME):
                is_close = get_close_matches(word.text.title()[:40], self.players.names, cutoff=0.65)
                is_alone = (
                    len(only(part, Kind.OTHER, Kind.ME)) == 1
                    and word.text[0].isupper()
                    and not word.text.isupper()
                )
                if (
                    is_close
                    or is_alone
                    or word.kind is Kind.ME
                    or (word is part[0] and kind_at(part, 1) is Kind.CARD and has(words, Kind.NAME))
                ):
                    raise self.players.nobody(word.text)

    def _unnamed_owner(self, statement: Statement) -> int | None:
        line, words = statement.line, statement.words
        known = {task.word.card for task in self._tasks}
        if self._is_open or all(word.card and word.card in known for word in only(words, Kind.CARD)):
            return None
        is_own = line.speaker and len(only(words, Kind.CARD)) <= 2 and "tasks" not in line.text.lower()
        if subject := statement.subject or (line.speaker if is_own and line.typed != line.text else ""):
            return self.players.seat(subject)
        if self._above is not None:
            return self._above
        if self._last and self._last[1] is not None and not has(words, Kind.TASKS):
            if self._last[0] is line:
                return self._last[1]
            name = self.players.names[self._last[1]]
            cause = f"{excerpt(line.text)} could be {name}'s, or have no owner yet."
            raise BadInput(cause, hint=f"Begin the line with '{name}:' or 'open:'.")
        return None

    def _bind_owners(self, words: Words, tasks: dict[Word, _TypedTask]) -> None:
        """A card is the name's before it or, where a card comes first, the name's after it."""
        parts = split(words, Kind.COMMA, Kind.BREAK)
        if not all(has(part, Kind.CARD) and has(part, Kind.NAME, Kind.OPEN) for part in parts):
            parts = [list(words)]
        for part in parts:
            marks = [
                (word, kind_at(part, index - 1) if kind_at(part, index - 1) is not Kind.BRACKET else None)
                for index, word in enumerate(part)
                if word.kind in (Kind.CARD, Kind.OPEN)
                or (word.kind is Kind.NAME and kind_at(part, index - 1) is not Kind.FROM)
            ]
            names_first, owner = marks[0][0].kind is not Kind.CARD, None
            waiting: list[_TypedTask] = []
            for index, (word, before) in enumerate(marks):
                if word.kind is Kind.CARD:
                    tasks[word].owner, tasks[word].is_open = owner, names_first and owner is None
                    waiting.append(tasks[word])
                    continue
                seat = None if word.kind is Kind.OPEN else self.players.seat(word.name)
                is_last = not any(later.kind is Kind.CARD for later, _ in marks[index:])
                is_receiver = before is Kind.TO and bool(waiting) and (is_last or has(part, Kind.GIVES))
                if not names_first or is_receiver:
                    for task in _handed_on(waiting, part, word) if names_first else waiting:
                        task.owner, task.is_open = seat, seat is None
                elif (
                    is_last
                    and waiting
                    and seat != owner
                    and not has(part[part.index(word) :], Kind.NO, Kind.OTHER, Kind.DASH)
                ):
                    cause = f"{waiting[-1].word.text} stands between two names."
                    raise BadInput(cause, hint="Give each task beside its owner only, as in 'North: G4'.")
                elif index and marks[index - 1][0].kind is Kind.NAME and before in (Kind.COMMA, Kind.NAME):
                    raise BadInput(
                        "It is not clear whose these tasks are.", hint="Give a line for each owner."
                    )
                else:
                    owner = seat
                waiting = []

    def _bind_tokens(self, words: Words, tasks: dict[Word, _TypedTask]) -> None:
        """A token is the card's before it or, where a token comes first, the card's after it."""
        last: _TypedTask | None = None
        ahead: Word | None = None
        follows_card = False
        for index, word in enumerate(words):
            is_item = word.kind is Kind.ITEM or (word.kind is Kind.TASKS and number_in(word.text) is not None)
            is_item |= word.kind is Kind.NUMBER and last is None
            if word.kind is Kind.CARD:
                last, follows_card = tasks[word], ahead is None
                if ahead and ahead.kind is not Kind.TOKEN and "(" not in ahead.text:
                    last.item = number_in(ahead.text)
                elif ahead:
                    last.token = self._token(ahead)
                ahead = None
            elif (
                word.kind in (Kind.TOKEN, Kind.NUMBER)
                or is_item
                or word.text.lower() in ("last trick", "final trick")
            ):
                rest = before_first(words[index + 1 :], Kind.COMMA, Kind.BREAK)
                has_card_ahead = has(rest, Kind.CARD) and (
                    not follows_card or kind_at(words, index - 1) in (Kind.NAME, Kind.COLON)
                )
                is_free = last is not None and last.token is None and not is_item
                if word.kind is Kind.NUMBER and kind_at(words, index - 1) is Kind.OTHER:
                    only_cards(words[index - 1 : index + 1])
                elif is_free and not has_card_ahead and last:
                    last.token = self._token(word)
                elif last and last.token is not None and last.token is token_of(word.text):
                    continue  # It is said twice: "G4 Ω (last)".
                elif ahead is None or ahead.kind is not Kind.TOKEN:
                    ahead = word
            elif word.kind in DIVIDERS[:2] and has(
                before_first(words[index + 1 :], Kind.COMMA, Kind.BREAK), Kind.CARD
            ):
                follows_card = False
        if ahead and self._token(ahead):
            raise BadInput(f"Token {excerpt(ahead.text)} follows no card.", hint="Write it like this: G4(1).")

    def _token(self, word: Word) -> Token | None:
        token = token_of(word.text)
        if (
            self.mission
            and token not in self.mission.tokens
            and word.text.lower() in ("first", "last", "second")
        ):
            return None  # Only who picked when.
        if token is None:
            hint = "Tokens are (1) to (5), (>) to (>>>>) and (omega)."
            raise BadInput(f"There is no token {excerpt(word.text.strip('()[] '))}.", hint=hint)
        return token

    def _merge(self, task: _TypedTask, *, is_moved: bool) -> None:
        """A task may be named again, to say who picked it or was handed it, or what its token is."""
        earlier = next(
            (each for each in self._tasks if task.word.card and each.word.card is task.word.card), None
        )
        may_repeat = (
            earlier
            and not task.word.is_lone_rank
            and not earlier.word.is_lone_rank
            and task.owner is not None
        )
        if (
            earlier
            and may_repeat
            and (
                earlier.owner is None
                or is_moved
                or (earlier.owner == task.owner and earlier.line is not task.line)
            )
        ):
            earlier.owner, earlier.token = task.owner, task.token or earlier.token
        elif earlier and task.owner is None and not earlier.token and (task.token or task.item):
            earlier.token, earlier.item = task.token, task.item
        else:
            self._tasks.append(task)

    def _settle_lone_ranks(self) -> None:
        """The 1 of "G4 1" is a token if the mission has a task too many without that, and else green 1."""
        lone = [task for task in self._tasks[1:] if task.word.is_lone_rank and task.word.text[-1] <= "5"]
        digits = sorted(task.word.text[-1] for task in lone)
        spare = set(self.mission.tokens if self.mission else ()).difference(
            task.token for task in self._tasks
        )
        if not lone:
            return
        if self.mission and len(self._tasks) > self.mission.tasks and set(digits) <= spare:
            for task in lone:
                index = next(index for index, each in enumerate(self._tasks) if each is task)
                self._tasks[index - 1].token = Token(self._tasks.pop(index).word.text[-1])
        elif (
            not self.mission
            and digits == _NUMBERS[: len(lone)]
            and not any(task.token for task in self._tasks)
        ):
            line, digit = lone[0].line, lone[0].word.text[-1]
            self.findings.fault(
                line,
                f"In {excerpt(line.text)}, the {digit} could be a token or another task card.",
                f"Write a token in brackets, G4({digit}), and a card with its colour, G4 G{digit}.",
            )

    def _settle_items(self) -> None:
        """The numbers of a list are tokens where the mission has just those, and no others are given."""
        items = [task for task in self._tasks if task.item is not None and not task.token]
        first_only = self._is_in_order and all(task.token is Token.ONE for task in self._tasks[:1])
        if any(task.token in _NUMBERS for task in self._tasks[first_only:]):
            return
        wanted = (
            [token for token in self.mission.tokens if token.isdigit()]
            if self.mission
            else _NUMBERS[: len(items)]
        )
        if not items and self._is_in_order and self.mission and len(wanted) == len(self._tasks):
            for task, token in zip(self._tasks, wanted, strict=True):
                task.token = token
            self.findings.note(
                self._tasks[0].line, "The tasks are taken to be listed in the order of their tokens."
            )
        elif (
            not (items or self.mission)
            and self._is_in_order
            and self._tasks[1:]
            and not any(task.token for task in self._tasks)
        ):
            cause = "These tasks could be to do in this order, or only be listed so."
            self.findings.fault(self._tasks[0].line, cause, "Give the mission, or tokens as in G4(1).")
        elif items and sorted(str(task.item) for task in items) == wanted:
            if self.mission or self._is_in_order:
                for task in items:
                    task.token = Token(str(task.item))
            elif len(self._tasks) > 1 and not any(task.token for task in self._tasks):
                cause = "The numbers of these tasks could be their tokens, or only count them."
                self.findings.fault(
                    items[0].line, cause, "Give the mission, or write G4(1), or drop the numbers."
                )

    def _settle_unnamed(self, is_played: bool) -> None:
        """Lines that name nobody hold open tasks, unless there is just one for each seat."""
        unowned = [task for task in self._tasks if task.owner is None and not task.is_open]
        if not unowned:
            return
        if len(self._unnamed) != len(self.players) or len(unowned) < len(self._tasks):
            if not is_played:
                self.findings.note(unowned[0].line, "Tasks without a name are taken to have no owner yet.")
        elif is_played:
            for seat, tasks in enumerate(self._unnamed):
                for task in tasks:
                    task.owner = seat
            self.findings.note(
                unowned[0].line, "Each line of tasks is taken to be one seat's, in the order of the hands."
            )
        else:
            cause = "There is a line of tasks for each seat, but no names: they could be owned, or all open."
            hint = f"Begin each line with its owner, as in '{self.players.names[0]}: G4', or with 'open:'."
            self.findings.fault(unowned[0].line, cause, hint)


def _handed_on(tasks: list[_TypedTask], words: Words, taker: Word) -> list[_TypedTask]:
    """Those of a player's tasks that go on: "Anna gave G4 and P8 to Ben", "Anna G4, P8 (to Ben)"."""
    if taker not in outside_brackets(words):
        return tasks[-1:]
    verbs = [word for word in only(words, Kind.GIVES) if word.start < taker.start]
    if verbs:
        return [task for task in tasks if task.word.start > verbs[-1].start] or tasks[-1:]
    if len(tasks) > 2:
        raise BadInput(f"It is not clear which tasks go to {taker.text}.", hint="Give a line for each owner.")
    return tasks[-1:]
