"""Goals as people write them in TOML or JSON: `{cards = "blue", more_than = {cards = "pink"}}`.

A goal is a table with one key that names a measure and one that limits it, or else `all`, `any` or `order`.
"""

import re
from collections.abc import Callable, Collection, Sequence
from itertools import pairwise
from typing import Any, assert_never

from crewsolve.formats.fields import Value, path_text
from crewsolve.model.cards import FULL_DECK, ROCKETS, SUIT_CARDS, Card, Suit
from crewsolve.model.goals.algebra import (
    ANY_TRICK,
    ANYONE,
    CARD_FEATURES,
    COMMANDER,
    EACH_OTHER,
    EVERYONE,
    MOST_WAYS,
    OTHERS,
    OWNER,
    AllBut,
    AllOf,
    AnyOf,
    Balance,
    BySeats,
    Cards,
    Compare,
    Count,
    DealtTo,
    Goal,
    KeepsLead,
    Leads,
    LongestRun,
    Measure,
    Order,
    Party,
    Relation,
    TrickIs,
    Tricks,
    Who,
    all_of,
    measures_in,
    most_ways,
)
from crewsolve.model.tasks import MOST_TRICKS

_MOST_MEASURES = 12  # In one goal.
_MOST_DEPTH = 3
_OFFSETS = {"holder": 0, "left": 1, "right": -1}
_GROUPS = {
    "colours": FULL_DECK - ROCKETS,
    **{suit.word: SUIT_CARDS[suit] for suit in Suit if suit is not Suit.ROCKET},
    "rockets": ROCKETS,
    "submarines": ROCKETS,
    **{
        f"{rank}s": frozenset(card for card in FULL_DECK - ROCKETS if card.rank == rank)
        for rank in range(1, 10)
    },
}
# Other words for cards. Nothing is written with these.
_ALIASES = {
    "subs": ROCKETS,
    "red": SUIT_CARDS[Suit.PINK],
    "odd": frozenset(card for card in FULL_DECK - ROCKETS if card.rank % 2),
    "even": frozenset(card for card in FULL_DECK - ROCKETS if not card.rank % 2),
}
_COUNT_EXAMPLE = (
    'Three tricks are {tricks = "all", exactly = 3}, and the third is {tricks = [3], exactly = 1}.'
)
_OR_KIND = " Or give the condition a `kind`."
_MEASURES = ("cards", "tricks", "leads", "run")
_LIMITS = ("at_least", "at_most", "exactly", *Relation, "max_lead", "keeps_lead")


def read_goal(value: Value, player: Party, roles: Sequence[str] = ()) -> Goal[Who]:
    """`player` is meant where none is given: the owner in a task, and anyone in a condition."""
    goal = _read_goal(value, player, roles, _MOST_DEPTH)
    if len(measures_in(goal)) > _MOST_MEASURES:
        raise value.fault(f"A goal can count {_MOST_MEASURES} things at the most.")
    if most_ways(goal) > MOST_WAYS:
        raise value.fault(f"A goal can offer {MOST_WAYS} ways to meet it at the most.", "Use fewer `any`.")
    return goal


def _read_goal(value: Value, player: Party, roles: Sequence[str], depth: int) -> Goal[Who]:
    if not isinstance(value.raw, dict):
        raise value.expected('a goal, such as {cards = "blue", at_least = 3}')
    keys = value.table(["all", "any", "order", *_MEASURES, "player", *_FEATURES, *_LIMITS])
    for key in ("all", "any"):
        if key in keys:
            if not depth or not (items := value.table([key])[key].items()):
                raise keys[key].expected(f"a list of goals, at most {_MOST_DEPTH} lists deep")
            parts = [_read_goal(item, player, roles, depth - 1) for item in items]
            return all_of(parts) if key == "all" else AnyOf(tuple(parts))
    if "order" in keys:
        cards = [item.card() for item in value.table(["order"])["order"].items()]
        if not 2 <= len(set(cards)) == len(cards) <= _MOST_MEASURES:
            raise keys["order"].expected(f"a list of 2 to {_MOST_MEASURES} different cards")
        return all_of([Order(first, second) for first, second in pairwise(cards)])
    if "tricks" in keys and keys["tricks"].raw != "all" and not isinstance(keys["tricks"].raw, list):
        raise keys["tricks"].expected('"all", or a list in which -1 is the last trick', _COUNT_EXAMPLE)
    limits = [key for key in _LIMITS if key in keys]
    if len(limits) != 1 and limits != ["at_least", "at_most"]:
        hint = f"They are: {', '.join(_LIMITS)}." + _OR_KIND * (player is ANYONE)
        cause = f"{path_text(value.field)} needs one limit, and has {len(limits) or 'none'}."
        raise value.fault(cause, "To set several, list them under `all`." if limits else hint)
    parties = list(Party) if player is OWNER else [ANYONE, EVERYONE]
    if (limit := limits[0]) in ("max_lead", "keeps_lead"):
        measure = _read_measure(value, ANYONE, roles, [ANYONE], limits)
        if measure.who is not ANYONE or (limit == "keeps_lead" and not keys[limit].flag()):
            raise keys[limit].fault(
                f"`{limit}` is about all players, so it takes no `player`, and is not false."
            )
        return KeepsLead(measure) if limit == "keeps_lead" else Balance(measure, keys[limit].number(1, 40))
    measure = _read_measure(value, player, roles, parties, limits)
    if limit in list(Relation):
        other = _read_measure(
            _other_side(keys, limit), measure.who, roles, [*parties, OTHERS, EACH_OTHER], []
        )
        if other.who in (OTHERS, EACH_OTHER) and measure.who in (ANYONE, OTHERS):
            raise keys[limit].fault("Only one player can be compared with the others.", "Give a `player`.")
        return Compare(measure, Relation(limit), other)
    numbers = {key: keys[key].number(0, len(FULL_DECK)) for key in limits}
    low, high = (
        numbers.get("at_least", numbers.get("exactly", 0)),
        numbers.get("at_most", numbers.get("exactly")),
    )
    if high is not None and low > high:
        raise value.fault("at_least is more than at_most.")
    if low > (most := _most_there_is(measure)):
        raise value.fault(f"{path_text(value.field)} asks for {low}, but there are only {most}.")
    return Count(measure, low, high)


def _most_there_is(measure: Measure[Who]) -> int:
    match measure:
        case Cards() | Leads():
            return len(measure.cards)
        case Tricks() | LongestRun():
            return MOST_TRICKS
        case _:
            assert_never(measure)


def _other_side(keys: dict[str, Value], relation: str) -> Value:
    """What is compared with. If it names only a player, it counts the same thing for that player."""
    other = keys[relation]
    if not isinstance(other.raw, dict):
        example = 'a table, such as {cards = "pink"} or {player = "commander"}'
        raise other.expected(example, "For a number, use at_least, at_most or exactly.")
    if set(other.raw) != {"player"}:
        return other
    same = {key: each.raw for key, each in keys.items() if key != relation}
    return Value(same | other.raw, other.field)


def _read_measure(
    value: Value, player: Who, roles: Sequence[str], parties: Collection[Party], limits: Sequence[str]
) -> Measure[Who]:
    if len(named := [key for key in _MEASURES if key in value.table()]) != 1:
        hint = f'Give one of: {", ".join(_MEASURES)}. A kind of trick goes with tricks = "all".'
        raise value.fault(f"{path_text(value.field)} must say what is counted.", hint)
    key = named[0]
    if key != "tricks" and (stray := [name for name in _FEATURES if name in value.table()]):
        hint = 'To count such tricks, write tricks = "all" in its place. `holds` names cards in them.'
        raise value.fault(f"`{stray[0]}` describes a trick, so it cannot go with `{key}`.", hint)
    keys = value.table([key, "player", *(_FEATURES if key == "tricks" else ()), *limits])
    who = read_player(keys["player"], roles, parties) if "player" in keys else player
    if key == "cards":
        return Cards(who, read_cards(keys[key]))
    if key == "leads":
        return Leads(who, read_cards(keys[key]))
    if key == "run":
        if keys[key].raw != "longest":
            raise keys[key].expected('"longest"')
        return LongestRun(who)
    features = {name: read(keys[name]) for name, read in _FEATURES.items() if name in keys}
    if keys[key].raw != "all":
        features["at"] = frozenset(read_tricks(keys[key]))
    return Tricks(who, TrickIs(**features)) if features else Tricks(who)


def read_player(value: Value, roles: Sequence[str], parties: Collection[Party]) -> Who:
    """A word that is none of `parties` is taken for a role, and left for the caller to check."""
    words = " ".join(word for word in value.text().lower().split() if word != "the") or value.text()
    if words in roles:
        return words
    words = re.sub(r"\bcaptain$", "commander", words)
    if found := re.fullmatch(r"(?:player )?(holder|left|right) of (\S+)", words):
        card = COMMANDER.card if found[2] == "commander" else Value(found[2], value.field).card()
        return DealtTo(card, _OFFSETS[found[1]])
    named: dict[str, Who] = {"commander": COMMANDER, **{party.value: party for party in parties}}
    return named.get(words, words)


def read_cards(value: Value) -> frozenset[Card]:
    cards: set[Card] = set()
    for item in value.items() if isinstance(value.raw, list) else [value]:
        name = str(item.raw).strip()
        group = _GROUPS.get(name.lower()) or _ALIASES.get(name.lower())
        if not group and name.upper() not in Card.__members__:
            what = 'a card such as "P9", a colour, "rockets", or a rank such as "9s"'
            raise item.expected(what, 'Several go in a list: ["P1", "P2"].' * (" " in name))
        cards |= group or {Card[name.upper()]}
    if not cards:
        raise value.expected("at least one card")
    return frozenset(cards)


def read_tricks(value: Value) -> tuple[int, ...]:
    tricks = tuple(item.number(-MOST_TRICKS, MOST_TRICKS) for item in value.items())
    if not tricks or 0 in tricks:
        raise value.expected("a list of tricks, where 1 is the first and -1 the last")
    return tricks


def read_by_seats(value: Value, low: int, high: int) -> BySeats:
    """One number, or one each for three, four and five seats."""
    numbers = [
        item.number(low, high) for item in (value.items() if isinstance(value.raw, list) else [value] * 3)
    ]
    if len(numbers) != 3:
        raise value.expected("a number, or a list of three: for three, four and five hands")
    return numbers[0], numbers[1], numbers[2]


def _read_pair(value: Value) -> tuple[frozenset[Card], frozenset[Card]]:
    if len(items := value.items()) != 2:
        raise value.expected('two groups of cards, such as ["pink", "blue"]')
    return read_cards(items[0]), read_cards(items[1])


_FEATURES: dict[str, Callable[[Value], Any]] = {
    "not_at": lambda value: frozenset(read_tricks(value)),
    **dict.fromkeys(CARD_FEATURES, read_cards),
    **dict.fromkeys(("sum_at_least", "sum_at_most"), lambda value: read_by_seats(value, 0, 45)),
    "same_count": _read_pair,
}


def goal_data(goal: Goal[Who], player: Who) -> dict[str, Any]:
    """The table that `read_goal` reads back as this goal."""
    match goal:
        case AllOf() | AnyOf():
            return {"all" if isinstance(goal, AllOf) else "any": [goal_data(it, player) for it in goal.goals]}
        case Order():
            return {"order": [goal.first.name, goal.second.name]}
        case Count(measure, low, high):
            limits = {"exactly": low} if low == high else {"at_least": low, "at_most": high}
            return _measure_data(measure, player) | {key: n for key, n in limits.items() if n is not None}
        case Compare(left, relation, right):
            return {**_measure_data(left, player), str(relation): _measure_data(right, left.who)}
        case Balance():
            return {**_measure_data(goal.measure, ANYONE), "max_lead": goal.max_lead}
        case KeepsLead():
            return {**_measure_data(goal.measure, ANYONE), "keeps_lead": True}
        case _:
            assert_never(goal)


def _measure_data(measure: Measure[Who], player: Who) -> dict[str, Any]:
    whose = {} if measure.who == player else {"player": player_data(measure.who)}
    match measure:
        case Cards() | Leads():
            return {"cards" if isinstance(measure, Cards) else "leads": _cards_data(measure.cards), **whose}
        case LongestRun():
            return {"run": "longest", **whose}
        case Tricks(_, kind):
            given = [name for name in _FEATURES if getattr(kind, name) != getattr(ANY_TRICK, name)]
            features = {name: _feature_data(getattr(kind, name)) for name in given}
            return {"tricks": sorted(kind.at) if kind.at else "all", **features, **whose}
        case _:
            assert_never(measure)


def _feature_data(feature: object) -> object:
    if isinstance(feature, tuple):
        return [_feature_data(each) for each in feature]
    if isinstance(feature, frozenset):
        return _cards_data(feature) if isinstance(min(feature), Card) else sorted(feature)
    return feature


def _cards_data(cards: frozenset[Card]) -> list[str]:
    """By whole groups, where they make it up."""
    names: list[str] = []
    rest = cards
    for name, group in _GROUPS.items():
        if group <= rest:
            names, rest = [*names, name], rest - group
    return names + [card.name for card in sorted(rest)]


def player_data(who: Who) -> str:
    assert not isinstance(who, AllBut), "only a shorthand gives this"
    if not isinstance(who, DealtTo):
        return who if isinstance(who, str) else who.value
    side = next(word for word, offset in _OFFSETS.items() if offset == who.offset)
    return "commander" if who == COMMANDER else f"{side} of {who.card}"
