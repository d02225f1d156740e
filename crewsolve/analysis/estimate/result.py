"""What `estimate` finds. Reports read this, so it imports no engine."""

from dataclasses import dataclass
from typing import Any

Row = dict[str, Any]


@dataclass(frozen=True, slots=True, repr=False)
class Estimate:
    """Two lists of flat dictionaries, each ready for `pandas.DataFrame`."""

    summary: list[Row]  # One for each goal, player count and draft, as `crewsolve estimate --json` prints.
    rows: list[Row]  # One a deal, as `--out` keeps them.

    def __repr__(self) -> str:
        return f"<Estimate: {len(self.summary):,} in summary, {len(self.rows):,} in rows>"
