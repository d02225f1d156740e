"""Whether a trick wins or loses the mission. Card tasks are judged by masks, and all else by checks.

It never ends a mission before model/referee.py does, which may see a few losses sooner.
"""

from crewsolve.crew.compiled.book import CARD_TO_COME, NO_TASK, Book, Offer, Progress
from crewsolve.crew.compiled.world import (
    LOST,
    MAX_SEATS,
    NOBODY,
    OUT_OF_ORDER,
    UNFINISHED,
    WON,
    Table,
    World,
    card_tasks,
    open_role,
)
from crewsolve.model.bits import lowest_index, members
from crewsolve.model.goals.tallies import (
    FAILED,
    LEADS,
    MET,
    NOTHING,
    OPEN,
    VALUE_BITS,
    Check,
    Played,
    standing,
    tallied,
)
from crewsolve.model.tasks import Token, no_later_than
from crewsolve.support.compiling import compiled

TOKENS = (None, *Token)
# For each token, the set of tokens whose tasks must be done no later.
_EARLIER_TOKENS = tuple(
    sum(no_later_than(other, token) << place for place, other in enumerate(TOKENS)) for token in TOKENS
)

# What a trick does, as bits. With LOSES, the table's `failure` lies above them.
LOSES, WINS, TOO_EARLY, COMPLETES, ADVANCES, USES_ROOM, USES_SLACK = (1 << bit for bit in range(7))
EFFECTS = 7


@compiled
def settle_goals(book: Book, table: Table) -> None:
    """Before trick 1: work out what is asked, by the tokens, owners, roles and predictions so far."""
    _order_tasks(table)
    table.check_count = 0
    for seat in range(table.seats):
        for task in members(table.players[seat].tasks & table.goal_tasks):
            offer = table.task_offers[task * MAX_SEATS + seat]
            for entry in range(offer.first, offer.first + offer.count):
                _put_in_play(table, entry + table.predictions[task], task)
    for entry in range(table.crew_offer.first, table.crew_offer.first + table.crew_offer.count):
        _put_in_play(table, entry, NO_TASK)
    if open_role(table) == NOBODY:
        seats = 0
        for role in range(table.role_count):
            seats |= table.role_seats[role] << 3 * role
        for entry in entries_of(table.role_offer):
            if book.entries[entry].role_seats == seats:
                _put_in_play(table, entry, NO_TASK)


@compiled
def entries_of(offer: Offer) -> range:
    return range(offer.first + 0, offer.first + offer.count)


@compiled
def _put_in_play(table: Table, entry: int, task: int) -> None:
    progress = table.checks[table.check_count]
    progress.entry, progress.task, progress.standing, progress.matters = entry, task, OPEN, 1
    progress.plus = progress.minus = 0
    table.check_count += 1


@compiled
def _order_tasks(table: Table) -> None:
    cards = table.tasks & ~table.goal_tasks
    table.tokened = table.last_trick_tasks = 0
    for task in members(cards):
        table.tokened |= (table.tokens[task] != 0) << task
        table.last_trick_tasks |= (table.last_trick_tokens >> table.tokens[task] & 1) << task
    for task in members(cards if table.tokened else 0):
        earlier = 0
        for other in members(cards & ~(1 << task)):
            if _EARLIER_TOKENS[table.tokens[task]] >> table.tokens[other] & 1:
                earlier |= 1 << other
        table.earlier_tasks[task] = earlier


@compiled
def waits_for(table: Table, task: int) -> int:
    """The live task cards that may not come after this one."""
    return table.earlier_tasks[task] & table.live if table.tokened else 0


@compiled
def check_of(book: Book, table: Table, progress: Progress, predictions: list[int]) -> Check:
    """`predictions` has the hidden ones that are known."""
    is_secret = table.secret_tasks >> progress.task & 1
    return book.entries[progress.entry + (predictions[progress.task] if is_secret else 0)].check


@compiled
def margin(plus: int, minus: int) -> int:
    """What a check limits, for these states of its tallies."""
    return (plus & VALUE_BITS) - (minus & VALUE_BITS)


@compiled
def imagine_trick(
    table: Table, played: Played, cards: int, lead: int, best: int, winner: int, last: int
) -> None:
    """Fill in `played` with one way for the current trick to end."""
    played.number, played.leader, played.winner = table.tricks_done, table.leader, winner
    played.cards, played.live = cards, table.live & ~cards
    played.first, played.top, played.last = 1 << lead, 1 << best | CARD_TO_COME, 1 << last


@compiled
def _standing_after(check: Check, plus: int, minus: int, played: Played, total: int) -> int:
    done = played.number + 1
    found = standing(check, plus, minus, played.live, done, total)
    is_short = check.patient and done < total and not check.always and margin(plus, minus) <= check.high
    return OPEN if found == FAILED and is_short else found


@compiled
def _effects_on_cards(table: Table, played: Played) -> int:
    done = played.cards & card_tasks(table)
    effects = COMPLETES | ADVANCES if done else 0
    for task in members(done):
        is_early = table.last_trick_tasks >> task & 1 and played.number + 1 < table.total_tricks
        if is_early or waits_for(table, task) & played.live:
            effects = LOSES | TOO_EARLY | (task + OUT_OF_ORDER) << EFFECTS
    missed = done & ~table.players[played.winner].tasks
    if missed:
        return effects & TOO_EARLY | LOSES | lowest_index(missed) << EFFECTS
    left = card_tasks(table) & played.live
    if left and played.number + 1 == table.total_tricks:
        return effects & TOO_EARLY | LOSES | lowest_index(left) << EFFECTS
    return effects if left or effects & LOSES else effects | WINS


@compiled
def effects_of(book: Book, table: Table, predictions: list[int], played: Played) -> int:
    """What the trick would do to the goals."""
    effects = _effects_on_cards(table, played)
    way, goal = MET, FAILED
    for index in range(table.check_count):
        progress = table.checks[index]
        found, entry = progress.standing + 0, book.entries[progress.entry]
        if progress.matters:
            check = check_of(book, table, progress, predictions)
            plus, minus = (
                tallied(check.plus, progress.plus, played),
                tallied(check.minus, progress.minus, played),
            )
            found = _standing_after(check, plus, minus, played, table.total_tricks)
            before, after = margin(progress.plus, progress.minus), margin(plus, minus)
            effects |= _change(check, before, after, played) | (COMPLETES if found == MET else 0)
            effects |= TOO_EARLY if found == FAILED and check.plus.too_soon_for else 0
        way = _with_check(way, found)
        if entry.ends_way:
            way, goal = MET, _with_way(goal, way)
        if entry.ends_goal:
            if goal == FAILED and not effects & LOSES:
                effects |= LOSES | progress.task + 0 << EFFECTS
            if goal != MET:
                effects &= ~WINS
            goal = FAILED
    return effects


@compiled
def _with_check(way: int, check: int) -> int:
    return check if way == MET or check == FAILED else way


@compiled
def _with_way(goal: int, way: int) -> int:
    return way if goal == FAILED or way == MET else goal


@compiled
def _change(check: Check, before: int, after: int, played: Played) -> int:
    if after == before:
        is_scarce = check.plus.cards < 0 or check.plus.cards & played.cards
        return USES_SLACK if before < check.low and is_scarce else 0
    if after > before:
        return ADVANCES if before < check.low else USES_ROOM if check.high < 40 else 0
    return ADVANCES if before > check.high else USES_ROOM if check.low > -40 else 0


@compiled
def judge_trick(book: Book, world: World, last: int) -> None:
    """The table's trick is full, and not yet cleared away."""
    table, played = world.table, world.played
    imagine_trick(table, played, table.trick, table.lead, table.best, table.winner, last)
    effects = effects_of(book, table, world.predictions, played)
    if table.outcome == UNFINISHED and effects & (LOSES | WINS):
        table.outcome, table.failure = LOST if effects & LOSES else WON, effects >> EFFECTS
    way, goal, way_start, goal_start = MET, FAILED, 0, 0
    for index in range(table.check_count):
        progress = table.checks[index]
        entry = book.entries[progress.entry]
        if progress.matters:
            check = entry.check  # Without hidden predictions, which the table must not give away.
            progress.plus = tallied(check.plus, progress.plus, played)
            progress.minus = tallied(check.minus, progress.minus, played)
            progress.standing = _standing_after(
                check, progress.plus, progress.minus, played, table.total_tricks
            )
            progress.matters = progress.standing == OPEN
        way = _with_check(way, progress.standing + 0)
        if entry.ends_way:
            _drop_checks(table, way_start if way == FAILED else index + 1, index + 1)
            way, goal, way_start = MET, _with_way(goal, way), index + 1
        if entry.ends_goal:
            _drop_checks(table, goal_start if goal == MET else index + 1, index + 1)
            goal, goal_start = FAILED, index + 1


@compiled
def _drop_checks(table: Table, start: int, stop: int) -> None:
    for index in range(start, stop):
        table.checks[index].matters = 0


@compiled
def barred_lead(book: Book, table: Table, card: int) -> int:
    """The task that the leader fails at once by leading this card, or NO_TASK for a condition. Else -1."""
    for index in range(table.check_count):
        progress = table.checks[index]
        entry = book.entries[progress.entry]
        tally = entry.check.plus
        is_limit = tally.kind == LEADS and entry.check.minus.kind == NOTHING and not entry.has_other_ways
        if (
            is_limit
            and tally.who >> table.leader & tally.cards >> card & 1
            and progress.plus >= entry.check.high
        ):
            return progress.task + 0
    return -1


@compiled
def judge_lead(book: Book, table: Table, card: int) -> None:
    task = barred_lead(book, table, card)
    if table.outcome == UNFINISHED and task >= 0:
        table.outcome, table.failure = LOST, task
