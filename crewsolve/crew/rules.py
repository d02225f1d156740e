"""A mission's goals, written onto the simulator's table."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import assert_never

from crewsolve.crew.compiled.goals import TOKENS
from crewsolve.crew.compiled.world import (
    DECISION,
    DISTRIBUTION,
    DRAFT,
    MAX_QUOTAS,
    NO_LIMIT,
    NOBODY,
    Duty,
    Table,
)
from crewsolve.model.cards import Card
from crewsolve.model.conditions import (
    Balance,
    Collects,
    InLastTrick,
    NeverTakes,
    NeverWinWith,
    Shorthand,
    TrickCount,
    WinsTricks,
    WinWith,
)
from crewsolve.model.games import PLANET_NINE
from crewsolve.model.goals.algebra import EVERYONE, DealtTo, Who
from crewsolve.model.mission import Mission, Owners
from crewsolve.support.errors import BadInput

_OWNERS = {Owners.DRAFT: DRAFT, Owners.DECISION: DECISION, Owners.DISTRIBUTION: DISTRIBUTION}


def as_bits(members: Iterable[int]) -> int:
    """A set of cards or of seats."""
    return sum(1 << member for member in set(members))


def write_rules(table: Table, rules: Mission, dealt_to: Callable[[Card], int]) -> None:
    """The table must already have its seats and its cards."""
    shorthands = [each for each in rules.conditions if isinstance(each, Shorthand)]
    quotas = sum(isinstance(each, WinWith) and each.at_least is not None for each in shorthands)
    has_other_goals = rules.own_tasks or len(shorthands) < len(rules.conditions) or quotas > MAX_QUOTAS
    if rules.game is not PLANET_NINE or has_other_goals or rules.owners not in _OWNERS:
        raise BadInput("The hidden-hand crew cannot play these rules.", field=("mission",))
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

    for rule in shorthands:
        if isinstance(rule, NeverTakes | TrickCount) and rule.player is EVERYONE:
            for offset in range(table.seats):
                _write_condition(table, replace(rule, player=DealtTo(Card.R4, offset)), duty_of)
        else:
            _write_condition(table, rule, duty_of)


def _write_condition(table: Table, rule: Shorthand, duty_of: Callable[[Who], Duty]) -> None:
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
            duty, numbers = (
                duty_of(rule.player),
                [n if n > 0 else table.total_tricks + 1 + n for n in rule.tricks],
            )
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
