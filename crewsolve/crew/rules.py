"""A mission's goals, written onto the simulator's table."""

from collections.abc import Callable, Iterable
from typing import assert_never

from crewsolve.crew.compiled.goals import TOKENS
from crewsolve.crew.compiled.world import (
    DECISION,
    DISTRIBUTION,
    DRAFT,
    NO_LIMIT,
    NOBODY,
    Duty,
    Table,
)
from crewsolve.model.cards import Card
from crewsolve.model.conditions import (
    Balance,
    Collects,
    Condition,
    DealtTo,
    InLastTrick,
    NeverTakes,
    NeverWinWith,
    TrickCount,
    Who,
    WinsTricks,
    WinWith,
)
from crewsolve.model.mission import Mission, Owners

_OWNERS = {Owners.DRAFT: DRAFT, Owners.DECISION: DECISION, Owners.DISTRIBUTION: DISTRIBUTION}


def as_bits(members: Iterable[int]) -> int:
    """A set of cards or of seats."""
    return sum(1 << member for member in set(members))


def write_rules(table: Table, rules: Mission, dealt_to: Callable[[Card], int]) -> None:
    """The table must already have its seats and its cards."""
    table.owners = _OWNERS[rules.owners]
    table.commander_takes_role, table.dead_zone = rules.commander_takes_role, rules.dead_zone
    table.radio_from, table.draw = rules.radio_from - 1, rules.draw
    table.max_lead, table.role_count = NO_LIMIT, len(rules.roles)
    for seat in range(table.seats):
        table.players[seat].duty.max_wins = NO_LIMIT
    for role in range(table.role_count):
        table.role_duties[role].max_wins, table.role_seats[role] = NO_LIMIT, NOBODY

    def duty_of(who: Who) -> Duty:
        if isinstance(who, str):
            return table.role_duties[rules.roles.index(who)]
        assert isinstance(who, DealtTo)
        return table.players[(dealt_to(who.card) + who.offset) % table.seats].duty

    for condition in rules.plain_conditions(table.seats):
        _write_condition(table, condition, duty_of)


def _write_condition(table: Table, rule: Condition, duty_of: Callable[[Who], Duty]) -> None:
    match rule:
        case Collects():
            duty_of(rule.player).collects |= as_bits(rule.cards)
            table.awaited |= as_bits(rule.cards)
        case NeverTakes():
            duty_of(rule.player).shuns |= as_bits(rule.cards)
            table.awaited |= as_bits(rule.cards)
        case NeverWinWith():
            everyone = [player.duty for player in table.players[: table.seats]]
            for duty in everyone if rule.player is None else [duty_of(rule.player)]:
                duty.never_wins_with |= as_bits(rule.cards)
            table.awaited |= as_bits(rule.cards)
        case WinWith():
            _write_win_with(table, rule)
        case WinsTricks():
            duty, numbers = duty_of(rule.player), rule.numbers(table.total_tricks)
            tricks = as_bits(number - 1 for number in numbers)
            duty.must_win_tricks |= tricks
            if rule.only:
                duty.barred_tricks |= (1 << table.total_tricks) - 1 & ~tricks
                table.to_the_end = True
        case TrickCount():
            duty = duty_of(rule.player)
            duty.min_wins = max(duty.min_wins, rule.at_least)
            if rule.at_most is not None:
                duty.max_wins = min(duty.max_wins, rule.at_most)
                table.to_the_end = True
        case Balance():
            table.max_lead = min(table.max_lead, rule.max_lead)
            table.to_the_end = True
        case InLastTrick():
            table.last_trick_tokens |= 1 << TOKENS.index(rule.token)
        case _:
            assert_never(rule)


def _write_win_with(table: Table, rule: WinWith) -> None:
    cards = as_bits(rule.cards) & table.live
    if rule.at_least is not None:
        quota = table.quota_left[:].index(0)
        table.quota_cards[quota], table.quota_left[quota] = cards, rule.at_least
        return
    table.must_win |= cards
    if rule.rising:
        for card in rule.cards:
            table.earlier_wins[card] |= as_bits(other for other in rule.cards if other.rank < card.rank)
