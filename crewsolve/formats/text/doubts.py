"""Clauses that are not wholly understood. Each is refused, unless what is known of it repeats the record."""

import re
from collections.abc import Iterator

from crewsolve.formats.mission_file import LOGBOOK, logbook_mission
from crewsolve.formats.text.asides import Asides
from crewsolve.formats.text.facts import Fact
from crewsolve.formats.text.grammar import Meaning
from crewsolve.formats.text.lexicon import ME
from crewsolve.formats.text.outline import Topic
from crewsolve.formats.text.refusals import misspelling, refusal_of
from crewsolve.formats.text.sections import Sections
from crewsolve.formats.text.titles import game_of
from crewsolve.formats.text.words import DENIALS, TOKENS, Kind, Word, Words, has, kinds, only, without
from crewsolve.model.attempt import Attempt
from crewsolve.model.cards import Card
from crewsolve.model.game import Game
from crewsolve.model.games import DEEP_SEA
from crewsolve.model.mission import Owners
from crewsolve.model.referee import Status
from crewsolve.model.tricks import players_in_turn, winning_card

_PLAYS = kinds("PLAYS LEADS")
_HOLDS = kinds("HOLDS REVEALS")
_WINS = kinds("WINS TAKES_IT")
_TAKES = (*_WINS, *kinds("TAKES GETS MUST_WIN WON_BY"))
_ROLES = kinds("CHOSEN CHOOSES DUTY FIRST_TRICKS ROLES")
_IN_A_LOG = kinds("WON WINS LOST TRIES TIMES ATTEMPT NUMBER DONE UNDONE CARD")
_IN_A_GOAL = kinds("SUIT NUMBER NO NONE TRICKS TRICK LAST_TRICK DUTY PREDICTS")
_IN_AN_APOLOGY = kinds("SORRY UNKNOWN SMALL_TALK HOLDS NO THEY MODAL ASKS TO FACE_UP")
_CAN_CHANGE_HANDS = kinds("TASKS TOKENS SEATING HANDS DRAW GIVES LEFT RIGHT")
_NUMBERS = kinds("NUMBER TOKEN")
_POSITIONS = kinds("HIGHEST LOWEST ONLY")
_TRICK_TITLES = (Meaning.TRICK, Meaning.ITEM)
_PRESENT_TENSE = ("win", "wins", "we win", "lose")
_RANK = re.compile(r"(?i)\b(?:the|an?|his|her|my) [1-9]\b")
_CAN_BE_WON = kinds("PLAYER THEY CARD NUMBER TRICKS DUTY SUIT TASKS")


def refuse_doubts(sections: Sections, attempt: Attempt | None) -> None:
    """`attempt` is a reading of the record, if it has one."""
    refused = list(sections.attempt.outline.unclear)
    if sections.doubts:
        known = _Known(sections, attempt)
        asides = Asides(sections, is_borne_out=known.is_borne_out)
        for fact in sections.doubts:
            if not known.covers(fact) or misspelling(fact, sections) or asides.may_take_back(fact):
                refused.append(fact)
    told: dict[object, Fact] = {}  # One clause of each sentence: the first with an unknown word, if any has.
    for fact in sorted(refused, key=lambda fact: not fact.has(Kind.UNKNOWN)):
        told.setdefault(fact if fact.has(Kind.MISTYPED) else fact.sentence, fact)
    sections.findings.faults += [refusal_of(fact, sections) for fact in told.values()]


class _Known:
    """What the record says, to hold a clause against."""

    def __init__(self, sections: Sections, attempt: Attempt | None) -> None:
        self.sections, self.rules = sections, sections.attempt.titles.rules
        self.seats = {name: seat for seat, name in enumerate(sections.players.typed)}
        self.tasks, self.tricks = {task.card: task for task in sections.tasks}, sections.play.tricks
        hands = attempt.hands if attempt else [hand.named for hand in sections.hands]
        self.holder = {card: seat for seat, hand in enumerate(hands) for card in hand}
        self.commander = self.holder.get(Card.R4, sections.commander)
        tricks = attempt.tricks if attempt else [trick.named for trick in sections.tricks]
        self.player = {} if self.commander is None else players_in_turn(tricks, self.commander, len(hands))
        self.winner = {card: self.player.get(winning_card(cards)) for cards in tricks for card in cards}
        self.outcome = Game(attempt).outcome if attempt and self.tricks else None
        self._lacks_a_role = len(sections.roles) < len(self.rules.roles)

    @property
    def is_borne_out(self) -> bool:
        """Whether the play ends as the text says that it did."""
        is_lost = any(fact.has(Kind.LOST) and not fact.has(Kind.MODAL) for fact in self.sections.doubts)
        return self.outcome is (self.sections.result or (is_lost and Status.LOST))

    def covers(self, fact: Fact) -> bool:
        """Whether all that is known of this clause is in the record."""
        words = [word for word in fact.words if word.kind is not Kind.PLAYER or word.name in self.seats]
        opening = fact.earlier[0] if fact.earlier else fact
        if fact.corrects or has([*fact.words, *opening.words[:1]], Kind.CORRECTION, Kind.SORRY):
            is_apology = not opening.has(Kind.CORRECTION)
            return is_apology and all(word.name == ME for word in without(words, *_IN_AN_APOLOGY))
        if fact.meaning is Meaning.NEIGHBOUR:
            one, other = (self.seats.get(name) for name in (fact.subject, fact.names[-1]))
            step = -1 if fact.has(Kind.RIGHT) else 1
            return one is None or other is None or one == (other + step) % len(self.seats)
        if fact.has(Kind.MISTYPED, Kind.GOAL, Kind.ANTICLOCKWISE) or not all(self._titles_fit(fact)):
            return False
        if not self.seats:
            return not fact.has(*_IN_A_LOG)
        if self._is_a_gloss(fact):
            return self._result_fits(fact)
        if self._may_fill_a_gap(fact) or not self._players_fit(fact, words):
            return False
        cards_fit = all(self._card_fits(fact, words, word) for word in only(words, Kind.CARD))
        return cards_fit and self._result_fits(fact) and self._moves_fit(fact) and self._parts_fit(fact)

    def _is_a_gloss(self, fact: Fact) -> bool:
        """Whether it only says what the mission is like: "Mission 27, the one with the yellow 5"."""
        is_title = fact.line.place == self.sections.findings.places.get(("mission",))
        is_about_the_deal = fact.names or fact.cards[1:] or self._is_below_hands(fact)
        return is_title and self.sections.has_all_tasks and not is_about_the_deal

    def _may_fill_a_gap(self, fact: Fact) -> bool:
        """Whether it may say what the record lacks: a card of the last trick, a role, a task, the mission."""
        if self._may_go_on(fact) and fact.has(Kind.NUMBER, Kind.SUIT):
            return True
        if self._lacks_a_role and fact.has(*_ROLES, Kind.NTH, Kind.LAST):
            return True
        is_settled = self.sections.has_all_tasks or self._is_in_play(fact) or fact.meaning is Meaning.ECHO
        if not is_settled and self._may_be_a_task(fact):
            return True
        numbers = [word.number for word in only(fact.words, *_NUMBERS) if not word.text.isalpha()]
        return self.sections.attempt.titles.mission_text is None and any(map(self._may_be_mission, numbers))

    def _may_be_a_task(self, fact: Fact) -> bool:
        """Whether it goes on from a task or its owner or, in Deep Sea, has the words of a goal."""
        tasks = self.sections.attempt.outline.facts[Topic.TASKS]
        earlier = [each for each in tasks if each.sentence <= fact.sentence]
        is_an_aside = any(each.items and each.sentence == fact.sentence for each in earlier)
        if is_an_aside or (earlier and fact.subject in self.seats):
            return True
        is_a_goal = self.rules.game is DEEP_SEA and fact.has(*_IN_A_GOAL)
        return is_a_goal and bool(fact.subject or fact.names or self._is_below_hands(fact))

    def _may_be_mission(self, number: int | None) -> bool:
        if number is None or number not in LOGBOOK:
            return False
        return self.rules.game is DEEP_SEA or logbook_mission(number).tasks == len(self.tasks)

    def _is_below_hands(self, fact: Fact) -> bool:
        return fact.line.number >= self.sections.hands[0].line.number

    def _is_in_play(self, fact: Fact) -> bool:
        return bool(self.tricks) and self.tricks[0].sentence <= fact.sentence

    def _may_go_on(self, fact: Fact) -> bool:
        """Whether it stands where the next card of an unfinished trick would."""
        last = self.sections.play.last_line
        is_next = last is not None and fact.line.number - last.number in (0, 1) and not fact.has(*DENIALS)
        return is_next and len(self.tricks[-1].cards) < len(self.seats)

    def _titles_fit(self, fact: Fact) -> Iterator[bool]:
        titles = self.sections.attempt.titles
        is_labelled = any(each.has(Kind.THE_MISSION) for each in (*fact.earlier[-1:], fact))
        if fact.has(Kind.MISSION) or (is_labelled and fact.has(Kind.NUMBER, Kind.TOKEN)):
            yield titles.mission_text is not None
        for word in fact.words:
            is_so = {
                Kind.MISSION: word.number == self.rules.number,
                Kind.GAME: game_of(word.text) is titles.game,
                Kind.SONAR: self.rules.sonar_with(titles.sonar, titles.timer) in word.text.lower(),
                Kind.TIMER: titles.timer if self.rules.timed_difficulty else None,
                Kind.DISTRESS: self.sections.distress is not None,
                Kind.CHALLENGE: self.sections.is_challenge,
                Kind.PREDICTS: fact.number in self.sections.predictions.values() if fact.number else None,
            }.get(word.kind)
            if is_so is not None:
                yield is_so != fact.has(*DENIALS) and (is_so or not fact.has(Kind.YES))

    def _card_fits(self, fact: Fact, words: list[Word], word: Word) -> bool:
        """Whether the record has the card where the nearest name and verb would put it."""
        if not (card := word.card):
            return all(trick.is_certain for trick in self.sections.tricks[-1:])
        at, is_in_play = words.index(word), self._is_in_play(fact)
        is_unplayed = card not in self.winner and not fact.has(Kind.HOLDS, Kind.INSTEAD, Kind.ASKS)
        is_a_signal = fact.has(Kind.RADIO) or (fact.has(*_POSITIONS) and fact.has(Kind.COLON, Kind.BEFORE))
        is_a_task = card in self.tasks and (fact.has(*TOKENS) or not self.sections.has_all_tasks)
        if is_a_signal or (is_unplayed and self._may_go_on(fact)) or (is_a_task and not is_in_play):
            return False
        said = only([*reversed(words[:at]), *words[at + 1 :]], Kind.PLAYER, *_PLAYS, *_HOLDS, *_TAKES)
        names = [each.name for each in only(said, Kind.PLAYER)] or [fact.player]
        seat, *others = map(self.seats.get, names)
        is_a_trick = fact.cards[2:] or any(each.meaning in _TRICK_TITLES for each in fact.earlier[-1:])
        if is_in_play and has(words[:at], Kind.MODAL) and has(said, *_PLAYS, *_TAKES):
            return not is_a_trick  # "Ben should have led P2" says only what did not happen.
        if fact.has(*DENIALS):  # "Ben had not done the P2"
            is_won = seat is not None and self.winner.get(card) == seat
            is_failure = has(words[:at], *DENIALS) and has(words[:at], Kind.DONE, Kind.GETS, *_WINS)
            return is_in_play and is_failure and not is_won
        fitting = self._seats_for(card, said[0].kind if said else Kind.PLAYER, is_in_play)
        also = [*fitting, self.winner.get(card)] if is_in_play else fitting
        return bool(fitting) and seat in (None, *fitting) and all(other in also for other in others)

    def _seats_for(self, card: Card, verb: Kind, is_in_play: bool) -> list[int | None]:
        """Of whom the record says that they did this with the card. With no verb, `verb` is PLAYER."""
        task, is_played = self.tasks.get(card), is_in_play and card in self.winner
        cannot_be_a_task = self.sections.has_all_tasks or self.rules.game is DEEP_SEA
        seats: list[int | None] = [task.owner] if task and verb not in _PLAYS else []
        if is_played and (verb in (*_PLAYS, *_WINS) or (verb is Kind.PLAYER and not task)):
            seats.append(self.player.get(card))
        if is_played and verb in _TAKES and (task or cannot_be_a_task):
            seats.append(self.winner[card])
        if verb in _HOLDS and (cannot_be_a_task or is_in_play or card is Card.R4):
            seats.append(self.holder.get(card))
        return seats

    def _players_fit(self, fact: Fact, words: Words) -> bool:
        """Whether what it says of its players is in the record, where it names no card."""
        names = [word.name for word in only(words, Kind.PLAYER)] or [fact.player] * fact.has(*_ROLES)
        seats = {self.seats[name] for name in names if name in self.seats}
        owners, is_denied = {task.owner for task in self.tasks.values()}, fact.has(*DENIALS)
        is_the_writer = names == [ME] and not fact.has(*_ROLES, *_TAKES, Kind.NUMBER)
        if not seats or is_the_writer or fact.has(Kind.CARD):
            return True
        if self._lacks_a_role or None in owners:
            return False  # It may fill what the solver would take to be open.
        if is_denied and not fact.has(Kind.UNKNOWN, *_WINS, *_PLAYS, Kind.DUTY, Kind.RADIO, Kind.SUIT):
            return fact.has(Kind.TASKS, Kind.GETS) and seats.isdisjoint(owners)
        if self.sections.roles and fact.has(*_ROLES):
            return seats <= set(self.sections.roles.values()) and not is_denied
        if fact.has(Kind.COMMANDER):
            return self.commander in seats and not is_denied
        is_a_token = fact.has(Kind.NUMBER, *TOKENS) and any(task.token for task in self.tasks.values())
        if (is_a_token and not self._is_in_play(fact)) or (fact.has(Kind.RADIO) and not is_denied):
            return False
        if len(seats) > 1 or fact.has(Kind.DRAW):
            return not fact.has(*_CAN_CHANGE_HANDS)
        return is_denied or not fact.has(Kind.TASKS) or seats <= owners

    def _moves_fit(self, fact: Fact) -> bool:
        """Whether it cannot be a pass, a draw or a swap of tokens that the record lacks."""
        if fact.has(Kind.TOKENS, Kind.TOKEN):
            tasks = [each for each in self.sections.attempt.outline.facts[Topic.TASKS] if each.items]
            is_below_tasks = tasks and tasks[0].sentence < fact.sentence and not fact.cards
            return not is_below_tasks or (self._is_in_play(fact) and not fact.has(Kind.DRAW, Kind.TOKENS))
        has_moves = self.sections.draw or self.sections.distress or self.rules.owners is not Owners.DRAFT
        is_a_move = fact.has(Kind.DRAW, Kind.GIVES) and not fact.has(Kind.PLAYER, *DENIALS)
        return not (is_a_move and self._is_below_hands(fact)) or bool(has_moves)

    def _result_fits(self, fact: Fact) -> bool:
        """Where a player, a trick or a card is named, it is those that are won or lost."""
        results = (Kind.WON,) if fact.has(*_CAN_BE_WON) else (Kind.WON, Kind.WINS, Kind.LOST)
        past = [word for word in only(fact.words, *results) if word.text.lower() not in _PRESENT_TENSE]
        is_history = fact.has(Kind.TIMES, Kind.NUMBER) and not self._is_below_hands(fact)
        if not past or is_history or (fact.has(Kind.MODAL) and fact.has(Kind.HOLDS)):
            return True
        claims = {Status.LOST if word.kind is Kind.LOST else Status.WON for word in past}
        return (claims == {self.sections.result or self.outcome}) != fact.has(*DENIALS)

    def _parts_fit(self, fact: Fact) -> bool:
        """Whether "the 4" or "led a blue" is a card of the trick before it or, above the play, a task."""
        tricks = [trick.named for trick in self.tricks if trick.sentence <= fact.sentence]
        if tricks and fact.has(Kind.MODAL, Kind.HOLDS, Kind.TRICKS, *DENIALS):
            return True
        if not tricks and (self.rules.game is DEEP_SEA or not self._is_below_hands(fact)):
            return True
        cards = tricks[-1] if tricks else [card for card in self.tasks if isinstance(card, Card)]
        is_play = bool(tricks) and fact.has(*_PLAYS)
        ranks = [word.number for word in only(fact.words, Kind.NUMBER) if is_play or _RANK.search(fact.text)]
        suits = {word.suit for word in only(fact.words, Kind.SUIT) if is_play}
        fitting = [card for card in cards if card.rank in ranks or not ranks]
        return not (ranks or suits) or (len(ranks) < 2 and any(suits <= {card.suit} for card in fitting))
