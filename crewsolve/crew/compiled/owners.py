"""Who may pick a task, and who may be given one. model/choices.py has the owners that can come of it."""

from crewsolve.crew.compiled.world import (
    AGREED,
    DECISION,
    DISTRIBUTION,
    FREE,
    NO,
    NO_CARD,
    NO_LIMIT,
    OFFERED,
    TWO_VOLUNTEERS,
    VOLUNTEER,
    YES,
    Table,
    open_tasks,
    people,
    seat_after,
)
from crewsolve.model.bits import lowest_index, size
from crewsolve.support.compiling import compiled


@compiled
def next_to_pick(table: Table) -> int:
    picker, fewest = table.commander, NO_LIMIT
    for step in range(table.seats):
        seat = seat_after(table, table.commander, step)
        if table.pickers >> seat & 1 and size(table.players[seat].tasks) < fewest:
            picker, fewest = seat, size(table.players[seat].tasks)
    return picker


@compiled
def picks(table: Table) -> int:
    """The mover's moves in a draft. Enough must be left for the commander, who may not own some tasks."""
    tasks, owned = open_tasks(table), table.players[table.commander].tasks
    unbarred, later = tasks & ~table.barred_tasks, table.pickers & ~_owners(table) & ~(1 << table.mover)
    may_pass = 1 << NO if table.may_pass and size(later) >= size(tasks) else 0
    if table.mover == table.commander:
        hardest = 0 if owned else tasks & table.hardest_tasks
        return hardest or unbarred | may_pass or tasks
    if table.pickers >> table.commander & 1 and not table.may_pass:
        commanders_share = -(-size(table.tasks) // table.seats)
        if size(unbarred) <= commanders_share - size(owned):
            return tasks & table.barred_tasks or tasks
    return tasks | may_pass


@compiled
def _owners(table: Table) -> int:
    seats = 0
    for seat in range(table.seats):
        seats |= (table.players[seat].tasks != 0) << seat
    return seats


@compiled
def seats_that_said(table: Table, word: int, task: int) -> int:
    """About one task or, with NO_CARD, about all of them."""
    seats = 0
    for seat in range(table.seats):
        player = table.players[seat]
        if task == NO_CARD:
            seats |= (player.said == word) << seat
        else:
            seats |= ((player.wanted if word == YES else player.unwanted) >> task & 1) << seat
    return seats


@compiled
def volunteers_wanted(table: Table) -> int:
    """How many more seats have to say yes, where the first to do so get the tasks."""
    wanted = 1 if table.owners == VOLUNTEER else 2 if table.owners == TWO_VOLUNTEERS else NO_LIMIT
    return wanted - size(seats_that_said(table, YES, NO_CARD) | _owners(table))


@compiled
def answers(table: Table) -> int:
    """The last seats to be asked for volunteers may have no choice."""
    needs_one = table.tasks & ~table.barred_tasks if table.owners == TWO_VOLUNTEERS else 0
    others = size(table.to_answer) - 1 + (needs_one != 0 or not table.barred_tasks)
    is_forced = table.subject == NO_CARD and others < volunteers_wanted(table) <= 2
    return 1 << YES if is_forced else 1 << NO | 1 << YES


@compiled
def asked_seats(table: Table) -> int:
    """Those who answer when the commander asks. JARVIS can volunteer, but has no opinion to give."""
    if table.subject == NO_CARD and table.owners in (VOLUNTEER, TWO_VOLUNTEERS):
        return (1 << table.seats) - 1 & ~(1 << table.commander)
    seats = people(table) & ~(1 << table.commander) if table.answers_heard else 0
    return seats & takers(table) if table.owners == TWO_VOLUNTEERS else seats


@compiled
def bring_up_task(table: Table) -> None:
    """Where face-up tasks are given out singly. Barred ones come first, so the commander can get a share."""
    tasks = open_tasks(table)
    if table.owners in (FREE, TWO_VOLUNTEERS) and tasks and table.subject == NO_CARD and not table.to_answer:
        table.subject = task = lowest_index(tasks & table.barred_tasks or tasks)
        answered = seats_that_said(table, YES, task) | seats_that_said(table, NO, task)
        table.to_answer = asked_seats(table) & ~answered


@compiled
def takers(table: Table) -> int:
    """The seats that may be given the task in question, or all the tasks."""
    everyone, commander, owners = (1 << table.seats) - 1, 1 << table.commander, _owners(table)
    at_stake = open_tasks(table) if table.subject == NO_CARD else 1 << table.subject
    allowed = everyone & ~commander if at_stake & table.barred_tasks or table.owners == DECISION else everyone
    seats = everyone
    if table.owners == DISTRIBUTION:
        seats = _seats_with_room(table)
    elif table.owners in (DECISION, AGREED):
        seats = owners & allowed or everyone
    elif table.owners == OFFERED:
        seats = owners or everyone & ~seats_that_said(table, NO, NO_CARD)
    elif table.owners != FREE:
        seats = owners | seats_that_said(table, YES, NO_CARD)
        if volunteers_wanted(table) > 0:
            seats |= everyone & ~seats_that_said(table, NO, NO_CARD)
        if table.owners == TWO_VOLUNTEERS and size(owners) == size(open_tasks(table)) == 1:
            seats &= ~owners
    return seats & allowed or allowed


@compiled
def _seats_with_room(table: Table) -> int:
    """In a distribution nobody may end with two tasks more than another."""
    each, extra = divmod(size(table.tasks) + table.face_down, table.seats)
    for seat in range(table.seats):
        extra -= size(table.players[seat].tasks) > each
    seats = 0
    for seat in range(table.seats):
        if size(table.players[seat].tasks) < each + (extra > 0):
            seats |= 1 << seat
    return seats
