"""The tasks of a typed record, with their owners and tokens."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from crewsolve.formats.text.facts import Fact
from crewsolve.formats.text.findings import Findings, NotUnderstood
from crewsolve.formats.text.grammar import Meaning
from crewsolve.formats.text.lines import Line, excerpt
from crewsolve.formats.text.names import Players
from crewsolve.formats.text.words import TOKENS, Kind, Word, only
from crewsolve.model.games import DEEP_SEA
from crewsolve.model.mission import Mission
from crewsolve.model.tasks import MOST_TRICKS, Task, TaskCard, TaskId, Token
from crewsolve.support.errors import BadInput

_TOKEN_HINT = "Tokens are (1) to (5), (>) to (>>>>) and (omega)."
_OWNER_HINT = "Begin each line with its owner, as in 'North: G4', or with 'open:'."


@dataclass(eq=False)
class _Typed:
    line: Line
    word: Word
    owner: int | None = None
    token: Token | None = None
    is_open: bool = False  # It is said to have no owner.
    listed_as: int | None = None  # The number before it, which may be a token or just its place in a list.

    @property
    def card(self) -> TaskId | None:
        return self.word.task or self.word.card


def token_of(word: Word) -> Token:
    arrows = len(re.findall("[>›»]", word.text)) + word.text.count("»")
    if re.search("(?i)arrow|chevron|pfeil", word.text):
        arrows = word.number or 1
    typed = ">" * min(arrows, 5) if arrows else Token.OMEGA if word.kind is Kind.LAST else str(word.number)
    if typed not in list(Token):
        raise BadInput(f"There is no token {excerpt(word.text)}.", hint=_TOKEN_HINT)
    return Token(typed)


class TaskReader:
    def __init__(self, players: Players, rules: Mission, findings: Findings) -> None:
        self._players, self._rules, self._findings = players, rules, findings
        self.predictions: dict[TaskCard, int] = {}
        self.face_down: list[Token | None] = []  # The token of each task that is a "?".
        self._typed: list[_Typed] = []
        self._last: list[_Typed] = []  # Those of the last fact with cards.
        self._number: Fact | None = None
        self._owner: int | None = None  # Of all that have no other.
        self._is_open = self._ranks_are_tokens = False

    def read(self, facts: Sequence[Fact], *, is_played: bool = False) -> tuple[Task, ...]:
        cards = [word for fact in facts for word in fact.items if fact.meaning is not Meaning.SWAP]
        self._ranks_are_tokens = self._are_tokens(cards, facts)
        for fact in facts:
            with self._findings.at(fact.line):
                self._add(fact)
        self._add_tokens_by_place(facts)
        self._add_owners(is_played)
        for index, each in enumerate(each for each in self._typed if each.card):
            self._findings.places["tasks", index] = each.line.place
        self.face_down = [each.token for each in self._typed if not each.card]
        return tuple(Task(each.card, each.owner, each.token) for each in self._typed if each.card)

    def _are_tokens(self, cards: Sequence[Word], facts: Sequence[Fact]) -> bool:
        """Whether the 1 of "G4 1" is a token. If not, it is green 1."""
        ranks = sorted(word.card.rank for word in cards if word.is_lone_rank and word.card)
        if self._rules.tasks:
            return len(cards) - len(ranks) == self._rules.tasks
        for fact in facts:
            if ranks == list(range(1, len(ranks) + 1)) and any(word.is_lone_rank for word in fact.items):
                cause = "A number after a task could be its token, or another card of its colour."
                self._findings.fault(fact.line, cause, "Write a token as G4(1), and a card as G1.")
        return False

    def _add(self, fact: Fact) -> None:
        if fact.meaning in (Meaning.TASKS, Meaning.OPEN):
            self._findings.places.setdefault(("tasks",), fact.line.place)
            self._is_open = fact.meaning is Meaning.OPEN
            self._number = fact if fact.has(Kind.TASK_NUMBER) else None
        elif fact.meaning is Meaning.ITEM:
            if fact.has(Kind.NTH) and not self._rules.tasks and self._rules.game is not DEEP_SEA:
                raise NotUnderstood(f"{excerpt(fact.text)} may or may not be a token.", hint=_TOKEN_HINT)
            self._number = fact
        elif fact.meaning is Meaning.OWNER:
            self._owner = self._players.seat(fact.names[-1])
            for each in self._typed:
                self._set_owner(each, self._owner, fact)
        elif fact.meaning in (Meaning.PLAYER, Meaning.WINNER):
            for each in self._last:
                self._set_owner(each, self._players.seat(fact.who), fact)
        elif fact.meaning is Meaning.PREDICTION:
            self._add_prediction(fact)
        elif fact.meaning is Meaning.SWAP:
            one, other = (self._find(card, fact) for card in fact.cards)
            one.token, other.token = other.token, one.token
        elif fact.meaning is Meaning.TOKEN and fact.subject and not fact.is_beside(Meaning.CARDS):
            owner = self._players.seat(fact.subject)
            self._set_token([each for each in self._typed if each.owner == owner], fact.words[0], fact)
        elif fact.meaning is Meaning.TOKEN:
            self._set_token(self._last, fact.words[0], fact)
        else:
            self._add_cards(fact)

    def _add_cards(self, fact: Fact) -> None:
        words = only(fact.words, Kind.CARD, Kind.GOAL, Kind.NUMBER, *TOKENS)
        name = fact.names[-1] if fact.names else fact.player
        number = self._number.number if self._number else None
        if fact.has(Kind.THEY, Kind.FROM):
            raise NotUnderstood(f"It is not clear who has {excerpt(fact.text)}.", hint="Write: North: G4")
        if not name and (fact.meaning is not Meaning.CARDS or fact.has(Kind.GOAL)):
            name = fact.subject
        if not name and words[0].name and words[1:]:  # A player who is called P2.
            name, words = words[0].name, words[1:]
        if not name and fact.line.text.startswith(f"{number}:") and f"Seat {number}" in self._players.typed:
            name, number = f"Seat {number}", None
        owner = self._players.seat(name) if name else self._owner
        leads = words[0].kind in TOKENS  # "1st G4 2nd P8" has each token before its card.
        self._last, self._number, pending = [], None, None
        for word in words:
            if word.kind in (Kind.CARD, Kind.GOAL) and not (word.is_lone_rank and self._ranks_are_tokens):
                self._last.append(task := self._task(word, fact))
                task.is_open, task.listed_as, number = self._is_open and owner is None, number, None
                if owner is not None:
                    self._set_owner(task, owner, fact)
                if pending:
                    self._set_token([task], pending, fact)
                pending = None
            elif leads and word is not words[-1]:
                pending = word
            else:
                self._set_token(self._last, word._replace(number=word.card.rank) if word.card else word, fact)

    def _task(self, word: Word, fact: Fact) -> _Typed:
        """A card that is named again, in another sentence, is the same task."""
        if word.card and self._rules.game is DEEP_SEA:
            hint = f"'crewsolve tasks {word.card}' lists those with it. Put 'tricks:' above the tricks."
            raise BadInput(f"{word.card} alone is no task of Deep Sea.", hint=hint)
        if word.task and word.number is not None:
            self._predict(word.task, word.number, fact)
        if fact.corrects:
            return self._find(word.task or word.card, fact)
        known = [each for each in self._typed if each.card and each not in self._last]
        if not (task := next((each for each in known if each.card is (word.task or word.card)), None)):
            self._typed.append(task := _Typed(fact.line, word))
        return task

    def _find(self, card: TaskId | None, fact: Fact) -> _Typed:
        if task := next((each for each in self._typed if each.card is card), None):
            return task
        raise NotUnderstood(f"{excerpt(fact.text)} is about {card}, which is no task.", hint="Mend the line.")

    def _set_owner(self, task: _Typed, owner: int, fact: Fact) -> None:
        if task.owner not in (None, owner) and not fact.corrects:
            first, second = (self._players.names[seat or 0] for seat in (task.owner, owner))
            raise BadInput(f"{task.word.text} is given to both {first} and {second}.", hint="Keep one.")
        task.owner = owner

    def _set_token(self, tasks: Sequence[_Typed], word: Word, fact: Fact) -> None:
        """Deep Sea has no tokens. There the number is a prediction, or the card's difficulty."""
        goal = tasks[-1].word.task if tasks and self._rules.game is DEEP_SEA else None
        if goal and goal.predicts and word.number is not None:
            self._predict(goal, word.number, fact)
        elif goal and word.number not in goal.difficulty:
            raise BadInput(f"{excerpt(word.text)} is not the difficulty of {goal}.", hint="Leave it out.")
        elif not tasks or (not goal and tasks[-1].token not in (None, token_of(word)) and not fact.corrects):
            raise NotUnderstood(f"The token {excerpt(word.text)} follows no card.", hint="Write: G4(1)")
        elif not goal:
            tasks[-1].token = token_of(word)

    def _add_prediction(self, fact: Fact) -> None:
        owner = self._players.seat(fact.who) if fact.who else None
        goals = [each.word.task for each in self._typed if owner in (None, each.owner)]
        cards = [goal for goal in goals if goal and goal.predicts]
        if self._last and self._last[-1].line is fact.line and self._last[-1].word.task in cards:
            cards = [card for card in cards if card is self._last[-1].word.task]
        if len(cards) != 1:
            hint = "Write it like this: North: predict-open (predicts 2)"
            raise NotUnderstood(f"It is not clear which task {excerpt(fact.text)} is about.", hint=hint)
        self._predict(cards[0], fact.number or 0, fact)

    def _predict(self, card: TaskCard, tricks: int, fact: Fact) -> None:
        if tricks > MOST_TRICKS:
            raise BadInput(f"Nobody can win {tricks} tricks.", hint=f"A prediction is 0 to {MOST_TRICKS}.")
        if self.predictions.get(card, tricks) != tricks and not fact.corrects:
            raise BadInput(f"{card} is given two predictions.", hint="Keep one.")
        self.predictions[card] = tricks

    def _add_tokens_by_place(self, facts: Sequence[Fact]) -> None:
        """The numbered tokens, where the tasks are numbered or are said to be in order."""
        given = [each.token for each in self._typed if each.token and each.token.isdigit()]
        is_chained = given == [Token.ONE] and any(", then " in fact.line.text for fact in facts)
        in_order = is_chained or any(fact.has(Kind.IN_ORDER) for fact in facts)
        is_uncounted = in_order and not self._rules.tasks
        numbered = list(Token)[: len(self._typed)] if is_uncounted else self._rules.tokens
        tokens = [token for token in numbered if token.isdigit()]
        if in_order and tokens and len(tokens) == len(self._typed) and given in ([], [self._typed[0].token]):
            for place, each in enumerate(self._typed, 1):
                each.listed_as, each.token, given = each.listed_as or place, None, []
        for each in self._typed if not given else ():
            each.token = each.token or next((token for token in tokens if int(token) == each.listed_as), None)

    def _add_owners(self, is_played: bool) -> None:
        unowned = [each for each in self._typed if each.owner is None and not each.is_open]
        owners = [self._players.names[each.owner] for each in self._typed if each.owner is not None]
        lines = list(dict.fromkeys(each.line for each in unowned))
        has_line_each = lines and len(lines) == len(self._players)
        if unowned and owners:
            cause = f"{unowned[0].word.text} could be {owners[0]}'s, or have no owner."
            self._findings.fault(lines[0], cause, _OWNER_HINT)
        elif has_line_each and is_played:
            for each in unowned:
                each.owner = lines.index(each.line)
        elif has_line_each and not any(each.listed_as or each.token for each in unowned):
            cause = "There is a line of tasks for each seat, but no names: they could be owned, or all open."
            self._findings.fault(lines[0], cause, _OWNER_HINT)
