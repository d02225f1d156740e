"""What the function behind a route is given."""

from collections.abc import Mapping
from typing import NamedTuple, TypedDict

from crewsolve.formats.fields import Value
from crewsolve.support.deadline import Deadline
from crewsolve.web.folder import Folder


class Call(NamedTuple):
    body: Value
    folder: Folder
    deadline: Deadline  # It passes at once when the asker leaves.
    invitations: Mapping[str, str]  # For each of this machine's hosts that other phones can reach, its URL.

    def field(self, key: str) -> Value:
        fields = self.body.table()
        if key not in fields:
            raise self.body.fault(f"The field {key!r} is missing.")
        return fields[key]

    def has(self, key: str) -> bool:
        return key in self.body.table()

    def gives(self, key: str, value: object) -> bool:
        return self.has(key) and self.field(key).raw == value

    @property
    def name(self) -> str:
        """The attempt that the call is about."""
        return self.field("name").text()


class NameData(TypedDict):
    name: str
