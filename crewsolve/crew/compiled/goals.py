"""Whether a trick wins or loses the mission. model/referee.py says the same in words."""

from crewsolve.crew.compiled.world import LOST, MAX_QUOTAS, NO_LIMIT, UNFINISHED, WON, Duty, Table
from crewsolve.model.bits import members
from crewsolve.model.tasks import Token, no_later_than
from crewsolve.support.compiling import compiled

TOKENS = (None, *Token)
# For each token, the set of tokens whose tasks must be done no later.
_EARLIER_TOKENS = tuple(
    sum(no_later_than(other, token) << place for place, other in enumerate(TOKENS)) for token in TOKENS
)


@compiled
def order_tasks(table: Table) -> None:
    """Work out what the tokens of the face-up tasks ask."""
    table.last_trick_tasks = 0
    for task in members(table.tasks):
        token, earlier = table.tokens[task], 0
        for other in members(table.tasks & ~(1 << task)):
            if _EARLIER_TOKENS[token] >> table.tokens[other] & 1:
                earlier |= 1 << other
        table.earlier_tasks[task] = earlier
        table.last_trick_tasks |= (table.last_trick_tokens >> token & 1) << task


@compiled
def add_duty(duty: Duty, more: Duty) -> None:
    duty.collects |= more.collects
    duty.shuns |= more.shuns
    duty.never_wins_with |= more.never_wins_with
    duty.must_win_tricks |= more.must_win_tricks
    duty.barred_tricks |= more.barred_tricks
    duty.min_wins = max(duty.min_wins, more.min_wins)
    duty.max_wins = min(duty.max_wins, more.max_wins)


@compiled
def waits_for(table: Table, card: int) -> int:
    """The live cards that may not come after this one."""
    return (table.earlier_tasks[card] | table.earlier_wins[card]) & table.live


@compiled
def too_early(table: Table, trick: int) -> bool:
    """Whether a trick of these cards breaks an order, whoever wins it."""
    if trick & table.last_trick_tasks and table.tricks_done + 1 < table.total_tricks:
        return True
    awaited = 0
    for card in members(trick & (table.tasks | table.must_win)):
        awaited |= waits_for(table, card)
    return awaited & ~trick != 0


@compiled
def fewest_wins(table: Table) -> int:
    fewest = NO_LIMIT
    for seat in range(table.seats):
        fewest = min(fewest, table.players[seat].wins)
    return fewest


@compiled
def may_take(table: Table, winner: int, trick: int) -> bool:
    """Whether that seat may win the current trick if it holds these cards."""
    player, number = table.players[winner], table.tricks_done
    if trick & player.duty.shuns or player.duty.barred_tricks >> number & 1:
        return False
    if player.wins >= player.duty.max_wins:
        return False
    for seat in range(table.seats):
        other = table.players[seat]
        if seat != winner and (
            trick & (other.tasks | other.duty.collects)
            or other.duty.must_win_tricks >> number & 1
            or player.wins - other.wins >= table.max_lead
        ):
            return False
    return True


@compiled
def loses(table: Table, trick: int, best: int, winner: int) -> bool:
    """Whether the mission is lost at once if the current trick ends like this."""
    if table.players[winner].duty.never_wins_with >> best & 1 or trick & table.must_win & ~(1 << best):
        return True
    return too_early(table, trick) or not may_take(table, winner, trick)


@compiled
def standing(table: Table) -> int:
    """The outcome after a trick that did not lose at once."""
    met = not table.live & (table.tasks | table.must_win)
    for quota in range(MAX_QUOTAS):
        met &= table.quota_left[quota] <= 0
    for seat in range(table.seats):
        player = table.players[seat]
        met &= player.wins >= player.duty.min_wins and not player.duty.must_win_tricks >> table.tricks_done
    if table.tricks_done == table.total_tricks:
        return WON if met else LOST
    return WON if met and not table.to_the_end and not table.live & table.awaited else UNFINISHED
