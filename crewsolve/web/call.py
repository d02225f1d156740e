"""What the function behind a route is given."""

from typing import Any, NamedTuple

from crewsolve.formats.fields import Value
from crewsolve.support.deadline import Deadline
from crewsolve.web.address import Address
from crewsolve.web.folder import Folder

Json = dict[str, Any]


class Call(NamedTuple):
    body: Value
    folder: Folder
    deadline: Deadline  # It passes at once when the asker leaves.
    address: Address

    def field(self, key: str) -> Value:
        fields = self.body.table()
        if key not in fields:
            raise self.body.fault(f"The field {key!r} is missing.")
        return fields[key]

    def has(self, key: str) -> bool:
        return key in self.body.table()

    @property
    def name(self) -> str:
        """The attempt that the call is about."""
        return self.field("name").text()
