"""Any goal in words, made from the goal itself, so that people's own read like the games'."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple, assert_never

from crewsolve.model.cards import FULL_DECK, ROCKETS, SUIT_CARDS, Card, Suit
from crewsolve.model.goals.algebra import (
    ANY_TRICK,
    ANYONE,
    COMMANDER,
    EVERYONE,
    OWNER,
    AllBut,
    AllOf,
    AnyOf,
    Balance,
    BySeats,
    Cards,
    Compare,
    Count,
    Goal,
    KeepsLead,
    Leads,
    LongestRun,
    Measure,
    Order,
    Party,
    Relation,
    Seats,
    TrickIs,
    Tricks,
    Who,
    parts_of,
)
from crewsolve.model.words import counted, listing, spoken

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_COLOURS = FULL_DECK - ROCKETS
_PARTIES = {OWNER: "the owner", ANYONE: "the crew", Party.OTHERS: "the others together"}
_RELATIONS = {
    Relation.MORE: ("more", "than"),
    Relation.FEWER: ("fewer", "than"),
    Relation.SAME: ("exactly as many", "as"),
}


class Deed(NamedTuple):
    """Something that `who` has to do, or never do: "win" and "pink 3"."""

    who: Who
    verb: str
    rest: str
    never: bool = False


class Wording(NamedTuple):
    """How to say goals. With no table in mind, players are described and not named."""

    name_of: Callable[[Who], str | None] = lambda _: None
    seats: int | None = None
    deck: frozenset[Card] = FULL_DECK

    def label(self, goal: Goal[Who]) -> str:
        """As on a task card: "win at least 5 pink cards", "never lead a pink or green card"."""
        return self._said(goal, self._bidding)

    def demand(self, goal: Goal[Who]) -> str:
        """As a rule: "North must win at least 5 pink cards", "nobody may win a trick with a 9"."""
        return self._said(goal, self._demanding)

    def aim(self, goal: Goal[Who]) -> str:
        """To follow "there was no way": "for North to win at least 5 pink cards"."""
        return self._said(goal, self._aiming)

    def lapse(self, goal: Goal[Who], *, over: bool) -> str:
        """As the cause of a loss: "North could no longer win a 6" or, once play is `over`, "failed to"."""

        def say(deed: Deed, again: bool) -> str:
            act = self._aiming(deed, again=True).removeprefix("to ")
            return (
                act
                if again
                else f"{self.player(deed.who)} {'failed to' if over else 'could no longer'} {act}"
            )

        return self._said(goal, say)

    def _bidding(self, deed: Deed, again: bool) -> str:
        return self._plainly(deed) if deed.who is OWNER else self._demanding(deed, again)

    def _demanding(self, deed: Deed, again: bool) -> str:
        act = f"{deed.verb} {deed.rest}"
        if deed.never and deed.who in (ANYONE, EVERYONE):
            return f"nobody may {act}"
        if again:
            return f"may not {act}" if deed.never else f"must {act}"
        return f"{self.player(deed.who)} {'may not' if deed.never else 'must'} {act}"

    def _aiming(self, deed: Deed, again: bool) -> str:
        whom = "" if again or deed.who is ANYONE else f"for {self.player(deed.who)} "
        doing = {"win": "winning", "lead": "leading", "play": "playing"}.get(deed.verb)
        return f"{whom}to avoid {doing} {deed.rest}" if deed.never else f"{whom}to {deed.verb} {deed.rest}"

    def _plainly(self, deed: Deed) -> str:
        return f"{'never ' * deed.never}{deed.verb} {deed.rest}"

    def _said(self, goal: Goal[Who], say: Callable[[Deed, bool], str]) -> str:
        if isinstance(goal, AnyOf):
            if deed := self._any_colour(goal):
                return say(deed, False)
            return "either " + ", or else ".join(self._said(part, say) for part in goal.goals)
        choices = [part for part in parts_of(goal) if isinstance(part, AnyOf)]
        deeds = self._deeds([part for part in parts_of(goal) if not isinstance(part, AnyOf)])
        clauses = [
            say(deed, index > 0 and deeds[index - 1].who == deed.who) for index, deed in enumerate(deeds)
        ]
        return ", and ".join(clauses + [self._said(part, say) for part in choices]) or "play a trick"

    def player(self, who: Who) -> str:
        if name := self.name_of(who):
            return name
        if isinstance(who, Party):
            return _PARTIES.get(who, who.value)
        if isinstance(who, AllBut):
            return f"everyone but {self.player(who.player)}"
        if isinstance(who, str):
            return f'the "{who}" player'
        holder = "the commander" if who.card is COMMANDER.card else f"the holder of {who.card.words}"
        return f"the player {'left' if who.offset > 0 else 'right'} of {holder}" if who.offset else holder

    # Several goals of one kind are often one thing to a player.

    def _deeds(self, goals: list[Goal[Who]]) -> list[Deed]:
        if whole := self._one_run(goals) or self._each_wins(goals) or self._only_these(goals):
            return [whole]
        if len(goals) == 2 and isinstance(goals[0], Compare) and goals[1] == Count(goals[0].left, 1):
            deed = self._deed(goals[0])
            return [deed._replace(rest=f"{deed.rest}, and at least one")]
        joined = []
        for (who, verb, never), alike in groupby(
            map(self._deed, goals), lambda it: (it.who, it.verb, it.never)
        ):
            joined.append(
                Deed(who, verb, listing((it.rest for it in alike), "or" if never else "and"), never)
            )
        return joined

    def _one_run(self, goals: list[Goal[Who]]) -> Deed | None:
        match goals:
            case [Count(LongestRun(who), low, None), Count(tricks, total, most)] if (
                tricks == Tricks(who) and low == total == most
            ):
                return Deed(who, "win", f"{low} tricks in a row, and no other")
        return None

    def _each_wins(self, goals: list[Goal[Who]]) -> Deed | None:
        counts = [goal for goal in goals if not isinstance(goal, Order)]
        winners = [
            card
            for goal in counts
            if isinstance(goal, Count) and isinstance(goal.measure, Tricks)
            for card in goal.measure.kind.won_with or ()
            if goal == Count(Tricks(ANYONE, TrickIs(won_with=frozenset({card}))), 1)
        ]
        if not len(winners) == len(counts) > 1:
            return None
        rising = {Order(low, high) for low in winners for high in winners if low.rank < high.rank}
        if (orders := set(goals).difference(counts)) not in (set(), rising):
            return None
        each = self.group(winners, "every") if self.noun(winners) else f"each of {spoken(winners)}"
        return Deed(ANYONE, "win", f"a trick with {each}{', in rising order' * bool(orders)}")

    def _only_these(self, goals: list[Goal[Who]]) -> Deed | None:
        match goals:
            case [Count(Tricks(who, TrickIs(at=frozenset() as at))) as wanted, others] if others == Count(
                Tricks(who, TrickIs(not_at=at)), 0, 0
            ):
                deed = self._deed(wanted)
                return deed._replace(rest=f"{deed.rest}, and no other")
            case [Count(Cards(who, cards)) as wanted, Count(Cards(same, rest), 0, 0)] if (
                who == same and cards.isdisjoint(rest) and (noun := self.noun(cards | rest))
            ):
                deed = self._deed(wanted)
                return deed._replace(rest=f"{deed.rest}, and no other {noun}")
        return None

    def _any_colour(self, goal: AnyOf[Who]) -> Deed | None:
        match goal.goals[0]:
            case Count(Cards(who), low, high) as first:
                if set(goal.goals) == {replace(first, measure=Cards(who, suit)) for suit in SUIT_CARDS[:4]}:
                    amount = "every card" if low == 9 else _amount(low, high, "card")
                    return Deed(who, "win", f"{amount} of one colour")
        return None

    # One goal.

    def _deed(self, goal: Goal[Who]) -> Deed:
        match goal:
            case Count():
                return self._count(goal)
            case Compare():
                return self._comparison(goal)
            case Order():
                return Deed(ANYONE, "play", f"{goal.second.words} before {goal.first.words}", never=True)
            case Balance():
                gap = self.counting(goal.measure, counted(goal.max_lead, "{}"), goal.max_lead != 1)
                return Deed(ANYONE, "keep", f"everyone within {gap} of each other at all times")
            case KeepsLead():
                things = self.counting(goal.measure, "{}s", plural=True)
                return Deed(
                    ANYONE, "keep", f"the winner of trick 1 ahead of everyone in {things} at all times"
                )
            case AllOf() | AnyOf():
                return Deed(ANYONE, "see to it that", self.demand(goal))
            case _:
                assert_never(goal)

    def _count(self, goal: Count[Who]) -> Deed:
        measure, low, high = goal.measure, goal.low, goal.high
        who, verb = measure.who, "lead" if isinstance(measure, Leads) else "win"
        match measure:
            case Cards(AllBut(player), cards) if high == 0:
                return Deed(player, verb, self.group(cards, "every"))
            case Cards(_, cards) | Leads(_, cards):
                if high == 0:
                    return Deed(who, verb, self.group(cards, "a"), never=True)
                if low == len(cards) and (high is None or high >= low):
                    return Deed(who, verb, self.group(cards, "every"))
                if (low, high) == (1, None):
                    return Deed(who, verb, self.group(cards, "a"))
            case Tricks(_, kind):
                if (
                    (low, high) == (1, None)
                    and kind.at
                    and kind.holds
                    and kind == TrickIs(kind.at, holds=kind.holds)
                ):
                    return Deed(who, verb, f"{self.group(kind.holds, 'a')} in {_numbered(kind.at, 'or')}")
                if (
                    (low, high) == (1, None)
                    and kind.at
                    and kind.ends_with
                    and kind == TrickIs(kind.at, ends_with=kind.ends_with)
                    and who is ANYONE
                ):
                    return Deed(
                        who, "end", f"{_numbered(kind.at, 'or')} with {self.group(kind.ends_with, 'a')}"
                    )
                if kind.at and (high == 0 or (low == len(kind.at) and high is None)):
                    tricks = _numbered(kind.at, "or" if high == 0 else "and")
                    rest = replace(kind, at=None)
                    features = (
                        self._features(rest, plural=True, which=", which must")
                        if low
                        else self._features(rest)
                    )
                    return Deed(who, verb, tricks + features, never=high == 0)
                if high == 0 or (low, high) == (1, None):
                    return Deed(who, verb, "a trick" + self._features(kind), never=high == 0)
            case LongestRun():
                if high is None or not low:
                    run = low if high is None else high + 1
                    tricks = "a trick" if run == 1 else f"{run} tricks in a row"
                    return Deed(who, verb, tricks, never=high is not None)
                return Deed(who, verb, f"a longest run of {_amount(low, high, 'trick')}")
        plural = (low if high is None else high) != 1
        return Deed(who, verb, self.counting(measure, _amount(low, high, "{}"), plural))

    def _comparison(self, goal: Compare[Who]) -> Deed:
        left, right, (how, than) = goal.left, goal.right, _RELATIONS[goal.relation]
        mine, theirs = self.counting(left, "{}s", plural=True), self.counting(right, "{}s", plural=True)
        if isinstance(left, Leads) != isinstance(right, Leads):
            theirs += " led" if isinstance(right, Leads) else " won"
        if left.who != right.who:
            theirs = self.player(right.who) + ("" if theirs == mine else f" has {theirs}")
        return Deed(left.who, "lead" if isinstance(left, Leads) else "win", f"{how} {mine} {than} {theirs}")

    def counting(self, measure: Measure[Who] | Measure[Seats], amount: str, plural: bool) -> str:
        """What a measure counts. `amount` has {} for the noun: "5 {}s" gives "5 pink cards"."""
        match measure:
            case Cards(_, cards) | Leads(_, cards):
                noun = self.noun(cards)
                if noun and noun[-1].isdigit():  # "Two 7s" is easier to read than "2 7s".
                    amount = re.sub(r"\b\d\b", lambda digit: _NUMBERS[int(digit[0])], amount)
                return amount.format(noun) if noun else f"{amount.format('card')} of {spoken(cards)}"
            case Tricks(_, kind):
                return amount.format("trick") + self._features(kind, plural)
            case LongestRun():
                return amount.format("trick") + " in a row"
            case _:
                assert_never(measure)

    def _features(self, kind: TrickIs, plural: bool = False, which: str = " that") -> str:
        """What follows "a trick", with a space before it."""
        if kind == ANY_TRICK:
            return ""
        s = "" if plural else "s"
        clauses = [
            kind.holds and f"hold{s} {self.group(kind.holds, 'a')}",
            kind.ends_with and f"end{s} with {self.group(kind.ends_with, 'a')}",
            kind.has_sum and f"add{s} up to {self._sum(kind)} without a rocket",
            kind.same_count and f"hold{s} {self._as_many(*kind.same_count)}",
        ]
        parts = [
            kind.at and f"among {_numbered(kind.at, 'and')}",
            kind.not_at and f"other than {_numbered(kind.not_at, 'or')}",
            kind.only and f"of nothing but {self._plural(kind.only)}",
            kind.won_with and f"with {self.group(kind.won_with, 'a')}",
        ]
        ending = f"{which} {listing(filter(None, clauses))}" if any(clauses) else ""
        caught = f", catching {self._caught(kind.catches, kind.won_with)}" if kind.catches else ""
        return "".join(f" {part}" for part in parts if part) + ending + caught

    def _caught(self, cards: frozenset[Card], winners: frozenset[Card] | None) -> str:
        noun = self.noun(cards)
        return f"another {noun}" if noun and cards == winners else self.group(cards, "a")

    def _as_many(self, first: frozenset[Card], second: frozenset[Card]) -> str:
        return f"exactly as many {self._plural(first)} as {self._plural(second)}, and at least one"

    def _sum(self, kind: TrickIs) -> str:
        low, high = self._by_seats(kind.sum_at_least), self._by_seats(kind.sum_at_most)
        to = "or" if low.isdigit() and str(int(low) + 1) == high else "to"
        words = f"{low} {to} {high}" if low and high else f"{low} or more" if low else f"{high} or less"
        return (low if low == high else words) + " (3/4/5 hands)" * ("/" in words)

    def _by_seats(self, numbers: BySeats | None) -> str:
        if not numbers:
            return ""
        return str(numbers[self.seats - 3]) if self.seats else "/".join(map(str, _distinct_or_all(numbers)))

    # Cards.

    def group(self, cards: Collection[Card], article: str) -> str:
        """With "every" or "a": "every pink card", "a colour 1", "pink 2 or 9"."""
        if noun := self.noun(cards):
            is_vowel = article == "a" and noun.startswith(("8", "even", "odd"))
            return f"{'an' if is_vowel else article} {noun}"
        return spoken(self.deck.intersection(cards) or cards, "or" if article == "a" else "and")

    def _plural(self, cards: frozenset[Card]) -> str:
        noun = self.noun(cards)
        if noun and noun[-1].isdigit():
            return "colour cards " + noun.removeprefix("colour ")
        return f"{noun}s" if noun else spoken(cards)

    def noun(self, group: Collection[Card]) -> str | None:
        """What each of the cards is, if they are whole suits or whole ranks: "pink card", "colour 1"."""
        if len(cards := self.deck.intersection(group)) < 2:
            return None
        suits, ranks = sorted({card.suit for card in cards}), sorted({card.rank for card in cards})
        if cards == {card for card in self.deck if card.suit in suits}:
            if suits == [Suit.ROCKET] or cards == self.deck:
                return "rocket" if len(suits) == 1 else "card"
            colours = listing((suit.word for suit in suits if suit is not Suit.ROCKET), "or")
            return (
                "colour card"
                if cards == self.deck - ROCKETS
                else f"{colours} card{' or rocket' * (Suit.ROCKET in suits)}"
            )
        if cards != {card for card in self.deck & _COLOURS if card.rank in ranks}:
            return None
        if ranks in ([2, 4, 6, 8], [1, 3, 5, 7, 9]):
            return f"{'odd' if ranks[0] == 1 else 'even'} colour card"
        is_span = len(ranks) > 3 and ranks[-1] - ranks[0] == len(ranks) - 1
        numbers = f"{ranks[0]} to {ranks[-1]}" if is_span else listing(ranks, "or")
        return (
            f"colour {numbers}" if ranks[0] <= len(ROCKETS) else numbers
        )  # A rocket may have that rank too.


def _distinct_or_all(numbers: BySeats) -> Iterable[int]:
    return numbers[:1] if len(set(numbers)) == 1 else numbers


def _amount(low: int, high: int | None, noun: str) -> str:
    if high is None:
        return f"at least {counted(low, noun)}"
    if low == high:
        return f"exactly {counted(high, noun)}"
    return f"{low} to {high} {noun}s" if low else f"at most {counted(high, noun)}"


def _numbered(tricks: frozenset[int], last: str) -> str:
    """As in "tricks 1 and 2", "any of the first 3 tricks" or "the last trick"."""
    early, late = sorted(n for n in tricks if n > 0), sorted(n for n in tricks if n < 0)
    if len(early) > 1 and early[-1] == len(early):
        parts = [f"{'any of ' * (last == 'or')}the first {len(early)} tricks"]
    elif early == [1]:
        parts = ["the first trick"]
    else:
        parts = [f"trick{'s' * (len(early) > 1 and last == 'and')} {listing(early, last)}"] if early else []
    return listing(parts + ["the last trick" + f" but {-1 - n}" * (n < -1) for n in late], last)
