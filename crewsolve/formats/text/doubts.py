"""Clauses that are not wholly understood. Each is refused, unless what is known of it repeats the record."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cached_property

from crewsolve.formats.mission_file import LOGBOOK, logbook_mission
from crewsolve.formats.text.cards import CARD_HINT, suit_like
from crewsolve.formats.text.facts import Fact
from crewsolve.formats.text.findings import NotUnderstood
from crewsolve.formats.text.grammar import Meaning
from crewsolve.formats.text.lexicon import ME
from crewsolve.formats.text.lines import excerpt
from crewsolve.formats.text.sections import Sections
from crewsolve.formats.text.words import TOKENS, Kind, Word, Words, has, only, without
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.game import Game
from crewsolve.model.games import DEEP_SEA
from crewsolve.model.mission import Owners
from crewsolve.model.referee import Status
from crewsolve.model.tricks import winning_card
from crewsolve.support.errors import BadInput

_HEADINGS = (
    "mission",
    "variant",
    "hands",
    "commander",
    "tasks",
    "roles",
    "distress",
    "radio",
    "tricks",
    "result",
)
_PLAYS = (Kind.PLAYS, Kind.LEADS)
_HOLDS = (Kind.HOLDS, Kind.REVEALS)
_TAKES = (Kind.TAKES, Kind.GETS, Kind.MUST_WIN, Kind.WON_BY, Kind.WINS, Kind.TAKES_IT)
_ROLES = (Kind.CHOSEN, Kind.CHOOSES, Kind.DUTY, Kind.FIRST_TRICKS, Kind.ROLES)
_RESULTS = (Kind.WON, Kind.WINS, Kind.LOST)
_COUNTS = (*_RESULTS, Kind.TRIES, Kind.TIMES, Kind.ATTEMPT, Kind.NUMBER, Kind.DONE, Kind.UNDONE)
_EXCHANGES = (Kind.TASKS, Kind.TOKENS, Kind.SEATING, Kind.HANDS, Kind.DRAW, Kind.GIVES, Kind.LEFT, Kind.RIGHT)
_OF_THE_GAME = (
    Kind.CARD,
    Kind.GOAL,
    Kind.PLAYER,
    Kind.MISSION,
    Kind.DISTRESS,
    Kind.TASKS,
    Kind.TRICK,
    Kind.TRICKS,
    Kind.LAST_TRICK,
    *_COUNTS,
    *TOKENS,
)
_HINTS = {
    Kind.CARD: "Write a task as 'North: G4', and a trick as 'G9 G1 G4 G8'",
    Kind.MISSION: "Write the mission as 'mission: 8'",
    Kind.DISTRESS: "Write 'distress: no', or 'distress: left' and the cards",
    **dict.fromkeys(_COUNTS, "Write a result as 'lost' or 'lost twice, then won'"),
}


def refuse_doubts(sections: Sections, attempt: Attempt | None, outcome: Status | None = None) -> None:
    """`attempt` is a reading of the record, if it has one."""
    known = _Known(sections, attempt)
    outline = sections.attempt.outline
    for fact in outline.unclear + ([] if sections.has_all_tasks else outline.hedged_tasks):
        sections.findings.faults.append(_fault(fact, sections))
    for fact in sections.doubts:
        if not known.is_repeated_by(fact) or _misspelt(fact, sections):
            sections.findings.faults.append(_fault(fact, sections))


class _Known:
    """What the record says, to hold a clause against."""

    def __init__(self, sections: Sections, attempt: Attempt | None) -> None:
        self.sections, self.attempt = sections, attempt
        self.rules = sections.attempt.titles.rules
        self.seats = {name: seat for seat, name in enumerate(sections.players.typed)}
        self.tasks = {task.card: task for task in sections.tasks}
        hands = attempt.hands if attempt else [hand.named for hand in sections.hands]
        self.holder = {card: seat for seat, hand in enumerate(hands) for card in hand}
        self.commander = self.holder.get(Card.R4, sections.commander)
        self.player: dict[Card, int | None] = {}
        self.winner: dict[Card, int | None] = {}
        leader = self.commander
        for cards in attempt.tricks if attempt else [trick.named for trick in sections.tricks]:
            for place, card in enumerate(cards):
                self.player[card] = None if leader is None else (leader + place) % len(hands)
            leader = self.player[winning_card(cards)] if cards else None
            self.winner |= dict.fromkeys(cards, leader)

    @cached_property
    def outcome(self) -> Status | None:
        return self.sections.result or (
            Game(self.attempt).outcome if self.attempt and self.attempt.tricks else None
        )

    def is_repeated_by(self, fact: Fact) -> bool:
        words = [word for word in fact.words if word.kind is not Kind.PLAYER or word.name in self.seats]
        if fact.corrects or fact.has(Kind.CORRECTION):
            return not has([word for word in words if word.name != ME], *_OF_THE_GAME)
        if fact.meaning is Meaning.NEIGHBOUR:
            return self._sits_so(fact)
        if fact.has(Kind.MISTYPED, Kind.GOAL, Kind.ANTICLOCKWISE) or not all(self._titles_fit(fact)):
            return False
        if not self.sections.hands:
            return not fact.has(*_COUNTS, Kind.CARD)
        cards = (
            self._card_fits(fact, words, index) for index, word in enumerate(words) if word.kind is Kind.CARD
        )
        return (
            all(cards)
            and self._players_fit(fact, words)
            and self._result_fits(words)
            and self._numbers_fit(fact)
        )

    def _titles_fit(self, fact: Fact) -> Iterator[bool]:
        sections, is_denied = self.sections, fact.has(Kind.NO)
        for word in only(fact.words, Kind.MISSION):
            yield word.number == self.rules.number and not is_denied
        if fact.has(Kind.THE_MISSION) and not sections.mission:
            yield not fact.has(Kind.NUMBER, *TOKENS)
        if fact.has(Kind.DISTRESS):
            yield (sections.distress is None) == is_denied
        titles = sections.attempt.titles
        for word in only(fact.words, Kind.GAME):
            yield ("planet" in word.text.lower()) != (titles.game is DEEP_SEA) and not is_denied
        for word in only(fact.words, Kind.SONAR):
            yield self.rules.sonar_with(titles.sonar, titles.timer) in word.text.lower() and not is_denied
        if fact.has(Kind.TIMER) and self.rules.timed_difficulty is not None:
            yield titles.timer != is_denied
        if fact.has(Kind.PREDICTS) and any(getattr(task, "predicts", None) for task in self.tasks):
            yield {word.number for word in only(fact.words, Kind.NUMBER, Kind.DUTY)} <= set(
                sections.predictions.values()
            )
        if fact.has(Kind.CHALLENGE):
            yield sections.shared()["challenge"] != is_denied

    def _card_fits(self, fact: Fact, words: Words, index: int) -> bool:
        """Whether the record has the card where the nearest name and verb would put it."""
        card = words[index].card
        if not card or (self.attempt and card not in self.attempt.deck):
            return card is not None or not self.sections.tricks or self.sections.tricks[-1].is_certain
        near = [*reversed(words[:index]), *words[index + 1 :]]
        said = only(near, Kind.PLAYER, *_PLAYS, *_HOLDS, *_TAKES)
        verb = next((word.kind for word in said[:1] if word.kind is not Kind.PLAYER), None)
        names = [word.name for word in only(said, Kind.PLAYER)] or [fact.player] * (fact.player in self.seats)
        seat, *others = [self.seats.get(name) for name in names or [""]]
        if fact.has(Kind.NO) and not fact.has(Kind.DONE, Kind.WINS):
            return False
        if fact.has(Kind.RADIO) and not fact.has(Kind.PLAYS):
            return any(
                each.signal.card is card and seat in (None, each.signal.seat)
                for each in self.sections.signals
            )
        task, tricks = self.tasks.get(card), self.sections.play.tricks
        is_played = card in self.player and tricks[0].sentence <= fact.sentence
        for token in only(words[max(index - 1, 0) : index + 3], Kind.TOKEN, Kind.NTH, Kind.LAST):
            if task and not is_played and str(token.number or "omega") != task.token:
                return False
        fitting: list[int | None] = [task.owner] if task else []
        if is_played and (verb in (*_PLAYS, Kind.WINS, Kind.TAKES_IT) or (verb is None and not task)):
            fitting = [self.player[card], *fitting * (verb not in _PLAYS)]
        elif verb in _PLAYS:
            return False
        if (
            is_played
            and verb in _TAKES
            and (task or self.sections.has_all_tasks or self.rules.game is DEEP_SEA)
        ):
            fitting.append(self.winner[card])
        if verb in _HOLDS and (
            self.sections.has_all_tasks or card is Card.R4 or (tricks and tricks[0].sentence <= fact.sentence)
        ):
            fitting.append(self.holder.get(card))
        also = [*fitting, self.winner[card]] if is_played else fitting
        return bool(fitting) and seat in (None, *fitting) and all(other in also for other in others)

    def _players_fit(self, fact: Fact, words: Words) -> bool:
        seats = {self.seats[word.name] for word in only(words, Kind.PLAYER)}
        roles = self.sections.roles
        if not seats and fact.player in self.seats and has(words, *_ROLES):
            seats = {self.seats[fact.player]}
        if not seats or (seats == {self.seats.get(ME)} and not has(words, *_ROLES, *_TAKES)):
            return True
        if len(roles) < len(self.rules.roles) or any(task.owner is None for task in self.tasks.values()):
            return has(words, Kind.CARD)  # It may fill what the solver would take to be open.
        is_early = all(fact.sentence < trick.sentence for trick in self.sections.play.tricks[:1])
        if self.rules.game is DEEP_SEA and is_early and not self.sections.has_all_tasks:
            return not has(
                words, Kind.SUIT, Kind.NUMBER, Kind.NO, Kind.TRICKS, Kind.TRICK, Kind.LAST_TRICK, Kind.DUTY
            )
        if has(words, *_ROLES) and roles:
            return seats <= {*roles.values(), self.commander} and (
                has(words, Kind.DUTY) or not fact.has(Kind.NO)
            )
        if has(words, Kind.COMMANDER):
            return self.commander in seats and not fact.has(Kind.NO)
        if has(words, Kind.TASKS) and fact.has(Kind.NO):
            return seats.isdisjoint(task.owner for task in self.tasks.values()) or has(
                words, Kind.DONE, *_TAKES
            )
        return len(seats) == 1 or has(words, Kind.CARD) or not has(words, *_EXCHANGES)

    def _result_fits(self, words: Words) -> bool:
        """Where a player, a trick or a card is named, it is those that are won or lost."""
        if has(
            words,
            Kind.PLAYER,
            Kind.THEY,
            Kind.CARD,
            Kind.NUMBER,
            Kind.TRICKS,
            Kind.DUTY,
            Kind.SUIT,
            Kind.TASKS,
        ):
            return not has(words, Kind.WON) or self.outcome is Status.WON
        said = [word for word in only(words, *_RESULTS) if word.text.lower() not in ("win", "wins", "lose")]
        claims = {Status.LOST if word.kind is Kind.LOST else Status.WON for word in said}
        return not claims or (claims == {self.outcome}) != has(words, Kind.NO)

    def _numbers_fit(self, fact: Fact) -> bool:
        """A number or a colour may be a card that the last trick lacks, and a number may be the mission."""
        numbers, tricks = only(fact.words, Kind.NUMBER), self.sections.play.tricks
        if tricks and len(tricks[-1].cards) < len(self.seats) and fact.has(Kind.NUMBER, Kind.SUIT):
            last = self.sections.play.last_line
            if fact.line is last or (last and fact.subject and 0 < fact.line.number - last.number <= 1):
                return False
        if fact.has(*_PLAYS) and numbers and not fact.has(Kind.CARD, Kind.TRICKS, Kind.PLAYERS):
            is_count = fact.sentence < min((trick.sentence for trick in tricks), default=0)
            return is_count or (
                len(numbers) == 1 and any(card.rank == numbers[0].number for card in self.player)
            )
        return self.sections.attempt.titles.mission_text is not None or not any(
            map(self._may_be_mission, numbers)
        )

    def _may_be_mission(self, word: Word) -> bool:
        if word.number not in LOGBOOK or not word.text.isdigit():
            return False
        rules = logbook_mission(word.number)
        matters = rules.conditions or rules.draw or rules.owners is not Owners.DRAFT
        return bool(matters) and rules.tasks == len(self.tasks)

    def _sits_so(self, fact: Fact) -> bool:
        one, other = (self.seats.get(name) for name in (fact.subject, fact.names[-1]))
        step = -1 if fact.has(Kind.RIGHT) else 1
        return one is None or other is None or one == (other + step) % len(self.seats)


def _misspelt(fact: Fact, sections: Sections) -> BadInput | None:
    """A word that is close to a heading or to a card."""
    words, text = fact.words, fact.line.text
    if (label := re.match(r"([^\W\d]+) ?:", text)) and [word.text for word in words] == [label[1]]:
        close = get_close_matches(label[1].lower(), _HEADINGS, 1, 0.75)
        is_clean = any(line.text == "hands:" for line in sections.attempt.lines)
        if close or (is_clean and words[0].kind is Kind.UNKNOWN and not re.search("[1-9]", text)):
            hint = f"Did you mean '{close[0]}:'?" if close else "If it is a remark, begin the line with #."
            return NotUnderstood(f"There is no section {excerpt(label[1])}.", hint=hint)
    for word in only(words, Kind.UNKNOWN):
        if found := re.match(r"([^\W\d]+) ?[0-9]\b", text[word.start :]):
            suit = suit_like(found[1])
            is_among_cards = any(
                each.has(Kind.CARD) and each.line is fact.line for each in sections.attempt.facts
            )
            if suit or (is_among_cards and found[0] == word.text):
                return NotUnderstood(
                    f"{excerpt(found[0])} is not a card.", hint=f"Did you mean {suit}?" if suit else CARD_HINT
                )
    return None


def _fault(fact: Fact, sections: Sections) -> BadInput:
    fault = _misspelt(fact, sections) or _stranger(fact, sections) or not_understood(fact)
    fault.place = fact.line.place
    return fault


def _stranger(fact: Fact, sections: Sections) -> BadInput | None:
    words = sections.attempt.lexicon.words(fact.line.text)
    if [word.kind for word in words[:3]] in (
        [Kind.UNKNOWN, Kind.COLON, Kind.CARD],
        [Kind.COMMANDER, Kind.COLON, Kind.UNKNOWN],
    ):
        return sections.players.nobody(only(words, Kind.UNKNOWN)[0].text)
    return None


def not_understood(fact: Fact) -> BadInput:
    if mistyped := [word.fault for word in fact.words if word.fault]:
        return BadInput(" ".join(dict.fromkeys(each.cause for each in mistyped[:5])), hint=mistyped[0].hint)
    unknown = only(fact.words, Kind.UNKNOWN)
    lone = (
        only(fact.words, Kind.SUIT, Kind.NUMBER)
        if fact.cards
        and not without(fact.words, Kind.PLAYER, Kind.COLON, Kind.COMMA, Kind.CARD, Kind.SUIT, Kind.NUMBER)
        else []
    )
    if lone:
        cause = (
            f"{lone[0].text} has no number."
            if lone[0].kind is Kind.SUIT
            else f"{excerpt(lone[0].text)} has no colour."
        )
        return NotUnderstood(cause, hint=CARD_HINT)
    what = f"{excerpt(unknown[0].text)} is not understood" if unknown else "This is not clear"
    how = next(
        (_HINTS[word.kind] for word in fact.words if word.kind in _HINTS),
        "Write it as 'crewsolve clean' does",
    )
    cause = f"{what}, and {excerpt(fact.text, 60)} may change the record."
    return NotUnderstood(cause, hint=f"{how}. If it is only a remark, put # before it.")
