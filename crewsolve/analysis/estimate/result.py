"""What `estimate` finds. Reports read this, so it imports no engine."""

from dataclasses import dataclass, field
from typing import Any

Row = dict[str, Any]


@dataclass(frozen=True, slots=True, repr=False)
class Estimate:
    """Lists of flat dictionaries, each ready for `pandas.DataFrame`."""

    summary: list[Row]  # One for each goal, player count and draft, as `crewsolve estimate --json` prints.
    rows: list[Row]  # One a deal, as `--out` keeps them.
    by_task: list[Row] = field(default_factory=list)  # If asked for: as `--by-task --json` prints.

    def __repr__(self) -> str:
        return f"<Estimate: {len(self.summary):,} in summary, {len(self.rows):,} in rows>"
