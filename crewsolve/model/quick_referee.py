"""A compiled referee for the commonest lines: those whose goals fit in a `packed_deal`.

On an easy deal the plain referee takes longer than the search. This one can only confirm a win. Whatever it
does not confirm goes to the plain one, which knows every rule and says what is wrong. Importing it compiles
it, unless that is cached.
"""

from collections.abc import Iterable

from crewsolve.model.attempt import Attempt
from crewsolve.model.bits import members
from crewsolve.model.cards import Card
from crewsolve.model.packed_deal import END, packed_deal
from crewsolve.model.quick_play import Table, lay_out, packed_line, play_trick
from crewsolve.support.compiling import entry_point


def confirms_win(attempt: Attempt, plays: Iterable[Card], packed: bytes | None = None) -> bool:
    """True only if `plays`, from trick 1 on, are legal and win with their last trick.

    A caller that has the packed deal passes it on.
    """
    if not (packed := packed or packed_deal(attempt)):
        return False
    line, step = packed_line(attempt, plays)
    return _wins(packed + line, len(attempt.hands), step, Table())


@entry_point
def _wins(rows: bytes, seats: int, step: int, table: Table) -> bool:
    if not lay_out(table, rows, seats, step):
        return False
    set_up, trick = table.set_up, table.trick
    to_do = set_up.tasks
    while to_do:
        if not play_trick(table, rows, trick) or trick.cards & to_do & ~set_up.owned[trick.winner]:
            return False
        to_do &= ~trick.cards
        for task in members(trick.cards):
            if set_up.before[task] & to_do:
                return False
    return rows[table.at] == END
